// The address holds what a screen shows, so that reload, Back and a bookmark all work.

import { rulesInUse } from "./rules-in-use.js";

/**
 * @typedef {{name: string, settings: Record<string, string>, own_rules: Record<string, string>[]}} Stated
 * @typedef {string | Stated} Rules A built-in ruleset's name, or all that the rules state.
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(given: URLSearchParams) => unknown} show
 * @property {(given: URLSearchParams) => string} [tabFor] For a screen with no tab of its own.
 */

/** @param {string} screen @param {Record<string, string | number | Stated | undefined>} values */
export function addressOf(screen, values = {}) {
  const pairs = Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([name, value]) => [
      name,
      typeof value === "object" ? JSON.stringify(value) : String(value),
    ]);
  return `#${screen}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** @param {string} address @param {boolean} isAStep Whether Back should undo it. */
export function go(address, isAStep = true) {
  if (isAStep && address !== location.hash) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {URLSearchParams} given @returns {Rules} */
export function rulesIn(given) {
  const text = given.get("rules");
  try {
    return text?.startsWith("{") ? JSON.parse(text) : (text ?? rulesInUse());
  } catch {
    return text ?? ""; // The server will say that it is no ruleset.
  }
}
