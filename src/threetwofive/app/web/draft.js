// The one draft of the rules, and the drafts before it. All tabs share them, and they outlive a reload.

import { rulesInUse } from "./rules-in-use.js";
import { isSame, keep, recalled } from "./ui.js";

/** @typedef {import("./address.js").Rules} Rules */

const [KEPT_AS, MOST_KEPT] = ["drafts-of-rules", 30];

/** @returns {Rules[]} */
function drafts() {
  const kept = recalled("localStorage", KEPT_AS);
  return Array.isArray(kept) && kept.length ? kept : [rulesInUse()];
}

export const draft = () => drafts().at(-1) ?? rulesInUse();

/** @param {Rules} rules */
export function setDraft(rules) {
  if (isSame(rules, draft())) return;
  keep("localStorage", KEPT_AS, [...drafts(), rules].slice(-MOST_KEPT));
}

export const canUndo = () => drafts().length > 1;

export const undo = () => keep("localStorage", KEPT_AS, drafts().slice(0, -1));
