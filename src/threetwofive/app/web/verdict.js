// The checker's verdict: what goes wrong, shown on the table, and repairs that take one tap.

import { make } from "../../display/web/cards.js";
import { CardTable } from "../../display/web/table.js";
import { action, bullets, paragraph } from "./ui.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {object} Verdict
 * @property {boolean} isSound
 * @property {Stated} rules
 * @property {string} headline
 * @property {{text: string, scene: import("../../display/web/table.js").Scene | null}[]} examples
 * @property {string[]} conflicts
 * @property {{words: string, rules: Stated}[]} repairs
 * @property {string[]} remarks
 */

/** @param {Verdict} verdict @param {(rules: Stated) => void} onRepair */
export function drawnVerdict(
  { isSound, headline, examples, conflicts, repairs, remarks },
  onRepair,
) {
  const shown = examples.flatMap(({ text, scene }) => {
    if (!scene) return [paragraph(text)];
    const table = new CardTable(() => {});
    table.show(scene);
    return [paragraph(text), table.element];
  });
  const ways = repairs.map(({ words, rules }) =>
    action(`Play with ${words}`, () => onRepair(rules), "repair"),
  );
  return [
    paragraph(headline, isSound ? "good" : "bad"),
    ...shown,
    ...conflicts.map((text) => paragraph(text)),
    ...(ways.length ? [make("h3", "", "Any one of these repairs them"), ...ways] : []),
    ...(remarks.length ? [bullets(remarks)] : []),
  ];
}
