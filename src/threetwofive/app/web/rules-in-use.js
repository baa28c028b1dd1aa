// The rules for whatever is begun next. Only this module keeps them, and all tabs share them.

import { keep, link, recalled } from "./ui.js";

/** @typedef {import("./address.js").Rules} Rules */

export const USUAL_RULES = "playmore";
/** @type {(() => void)[]} */
const watchers = [];
const tellWatchers = () => watchers.forEach((watcher) => watcher());

/** @returns {Rules} */
export function rulesInUse() {
  const kept = recalled("localStorage", "rules");
  return typeof (kept?.name ?? kept) === "string" ? kept : USUAL_RULES;
}

/** @param {Rules} rules They must have been proved sound. */
export function useRules(rules) {
  keep("localStorage", "rules", rules);
  tellWatchers();
}

/** It is called now, and whenever any tab changes the rules in use. @param {() => void} watcher */
export function watchRules(watcher) {
  watchers.push(watcher);
  watcher();
}

/** @param {Rules} rules */
export const nameOf = (rules) => (typeof rules === "string" ? rules : String(rules.name));

/** A link to the Rules screen that always names the rules in use. Make it once. */
export function rulesLink() {
  const node = link("", "#rules", "");
  watchRules(() => (node.textContent = nameOf(rulesInUse())));
  return node;
}

// The draft is kept under a name that ends so too.
window.addEventListener("storage", ({ key }) => (!key || key.endsWith("-rules")) && tellWatchers());
