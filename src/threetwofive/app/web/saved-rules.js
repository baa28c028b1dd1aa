// The rulesets that the app knows, built in or saved. Rules are saved before they are used.

import { USUAL_RULES, nameOf, rulesInUse, useRules } from "./rules-in-use.js";
import { isSame } from "./ui.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {import("./address.js").Rules} Rules
 * @typedef {import("./server.js").Errand} Errand
 */

/** @type {{key: string, about: string, rules: Stated}[]} One that is built in has no key. */
export let known = [];

/** @param {Errand} errand */
export async function listRules(errand) {
  const lists = await errand.run("rulesets", {});
  known = lists?.rulesets ?? known;
  return lists;
}

/** @param {string} name */
export const knownAs = (name) => known.find(({ rules }) => rules.name === name);

/** @param {Rules} rules */
const inFull = (rules) => (typeof rules === "string" && knownAs(rules)?.rules) || rules;

/** @param {Rules} rules */
export const isInUse = (rules) => isSame(inFull(rules), inFull(rulesInUse()));

/** @param {Stated} rules */
export const isKnown = (rules) => isSame(knownAs(rules.name)?.rules, rules);

/** Under a name that no other rules have. @param {Stated} rules */
export function namedFreely(rules) {
  let named = rules;
  for (let number = 2; knownAs(named.name) && !isKnown(named); number++) {
    named = { ...rules, name: `${rules.name.slice(0, 70)}-${number}` };
  }
  return named;
}

/** Whether they are now saved. @param {Stated} rules @param {Errand} errand */
export async function saveRules(rules, errand) {
  if (isKnown(rules)) return true;
  const answer = await errand.run("save-rules", { rules });
  if (!answer?.isTaken) return Boolean(answer);
  if (confirm(`Replace the saved rules “${rules.name}” with these?`)) {
    return Boolean(await errand.run("save-rules", { rules, replace: true }));
  }
  errand.tell("Nothing was changed. To keep both, give these another name.");
  return false;
}

/** @param {string} key @param {Errand} errand */
export async function deleteRules(key, errand) {
  const name = known.find((each) => each.key === key)?.rules.name;
  const isUsed = name === nameOf(rulesInUse());
  const after = isUsed ? ` They are in use, so ${USUAL_RULES} will be used instead.` : "";
  if (!confirm(`Delete ${name ? `the saved rules “${name}”` : "this file"} for good?${after}`))
    return false;
  if (!(await errand.run("delete-rules", { key }))) return false;
  if (isUsed) useRules(USUAL_RULES);
  return true;
}
