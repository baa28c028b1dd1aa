// Another household's rules: merging with them, and which is fairer.

import { make } from "../../display/web/cards.js";
import { rulesIn } from "./address.js";
import { study } from "./comparison.js";
import { fileOpener } from "./files.js";
import { addressInside } from "./links.js";
import { merging } from "./merge.js";
import { known } from "./saved-rules.js";
import { Errand } from "./server.js";
import { action, controls, field, folded, isSame, keep, keptText, picker, recalled } from "./ui.js";

/** @typedef {import("./address.js").Stated} Stated */

const PASTED = "pasted";

/** @param {(rules: Stated) => unknown} onTake @param {(rules: Stated) => unknown} onMerged */
export function households(onTake, onMerged) {
  /** @type {Stated} */
  let ours;
  /** @type {Stated | typeof PASTED | null} Kept whole, so no change to the list can change it. */
  let chosen = recalled("sessionStorage", "other-household");
  /** @type {Stated[]} */
  let offered = [];
  const errand = new Errand();
  const other = picker([]);
  const box = keptText("their-rules", "Their file or link");
  const pasted = make("div", "", box, controls(fileOpener(box, errand)));
  const merge = merging(onMerged);
  const comparison = study("comparison", "Compare for fairness", async () => {
    const rules = await theirs();
    return rules && { other: rules };
  });
  const element = folded(
    "Another household",
    field("Their rules", other),
    pasted,
    controls(
      action("Merge with ours", beginAMerge),
      action("Take theirs", async () => await theirs().then((r) => r && onTake(r))),
    ),
    errand.element,
    merge.element,
    make("h3", "", "Which is fairer?"),
    comparison.element,
  );

  /** @returns {Promise<Stated | undefined>} */
  async function theirs() {
    if (!chosen) return void errand.tell("First choose their rules.");
    if (chosen !== PASTED) return chosen;
    const query = addressInside(box.value)?.replace(/^#\w+/, "");
    const answer = await (query
      ? errand.run("rulebook", { rules: rulesIn(new URLSearchParams(query)) })
      : errand.run("read-rules", { text: box.value }));
    return answer?.rules;
  }

  async function beginAMerge() {
    const rules = await theirs();
    if (!rules) return;
    await merge.begin({ rules: ours, other: rules });
    merge.element.scrollIntoView();
  }

  /** @param {boolean} isNew Whether they have just changed, so that no result is of them. */
  function drawResults(isNew) {
    const isUnknown = chosen === PASTED && !isNew;
    const other = typeof chosen === "object" && chosen ? chosen : undefined;
    const pair = isUnknown ? { rules: ours } : { rules: ours, other };
    merge.show(pair);
    comparison.show(pair);
  }

  /** @param {typeof chosen} given */
  function choose(given) {
    keep("sessionStorage", "other-household", (chosen = given));
    errand.cancel();
    drawPicker();
    drawResults(true);
  }

  function drawPicker() {
    offered = known.map(({ rules }) => rules);
    const isListed = offered.some((rules) => isSame(rules, chosen));
    if (chosen && chosen !== PASTED && !isListed) offered.push(chosen);
    other.replaceChildren(
      new Option("Choose…", ""),
      ...offered.map((r, at) => new Option(r.name, String(at), false, isSame(r, chosen))),
      new Option("From a file or a link", PASTED, false, chosen === PASTED),
    );
    pasted.hidden = chosen !== PASTED;
  }

  /** @param {Stated} rules */
  function show(rules) {
    ours = rules;
    drawPicker();
    drawResults(false);
  }

  /** @param {Stated} rules */
  function mergeWith(rules) {
    choose(rules);
    element.open = true;
    beginAMerge();
  }

  other.addEventListener("change", () =>
    choose(other.value === PASTED ? PASTED : (other.value && offered[Number(other.value)]) || null),
  );
  box.addEventListener("input", () => drawResults(true));
  return { element, show, mergeWith };
}
