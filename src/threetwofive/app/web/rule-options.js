// The options of the rules as pickers, and the rulebook that they give.

import { make } from "../../display/web/cards.js";
import { bullets, field, folded, picker } from "./ui.js";

/**
 * @typedef {{name: string, title: string, value: string, isUnusual: boolean, values: string[][]}} Setting
 * @typedef {object} Described
 * @property {import("./address.js").Stated} rules
 * @property {Record<string, Setting[]>} options
 * @property {import("./rule-form.js").Choices[]} own
 * @property {Record<string, string[]>} book
 * @property {string} toml
 */

/** @param {Described} described */
export const chaptersOf = ({ book }) =>
  Object.entries(book).flatMap(([title, lines]) => [make("h3", "", title), bullets(lines)]);

/** @param {(chosen: Record<string, string>) => void} onChoose */
export function ruleOptions(onChoose) {
  /** @type {Map<string, HTMLSelectElement>} Made once, so that the keyboard keeps its place. */
  const pickers = new Map();
  const element = make("div", "");

  /** @param {Setting} setting */
  function fieldFor({ name, title }) {
    const node = picker([]);
    node.addEventListener("change", () => onChoose({ [name]: node.value }));
    pickers.set(name, node);
    return field(title, node);
  }

  /** @param {Described["options"]} groups */
  function show(groups) {
    Object.entries(groups).forEach(([title, settings], at) => {
      const group =
        element.children[at] ?? element.appendChild(folded(title, ...settings.map(fieldFor)));
      const unusual = settings.filter((each) => each.isUnusual).length;
      const note = unusual ? make("span", "small", ` · ${unusual} changed`) : "";
      group.children[0].replaceChildren(title, note);
      for (const { name, value, values, isUnusual } of settings) {
        const choices = values.map(([v, words]) => new Option(words, v, false, v === value));
        pickers.get(name)?.replaceChildren(...choices);
        pickers.get(name)?.classList.toggle("unusual", isUnusual);
      }
    });
  }
  return { element, show };
}
