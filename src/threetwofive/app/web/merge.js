// A merge: each difference between two households, with ours and theirs to pick from.

import { make, withCards } from "../../display/web/cards.js";
import { Errand } from "./server.js";
import { action, controls, isSame, keep, paragraph, recalled } from "./ui.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {{side: string, words: string, settings: Stated["settings"], own_rules: Stated["own_rules"]}} Choice
 * @typedef {{title: string, choices: Choice[], suggested: string}} Topic
 * @typedef {{rules: Stated, other: Stated}} Pair
 */

const PICKED =
  "Where one household states a rule and the other just goes by the usual rules, " +
  "the stated one is picked already. You can pick the other.";

/** @param {(rules: Stated) => unknown} onMerged */
export function merging(onMerged) {
  /** @type {{pair: Pair, picks: Record<number, string>} | null} */
  let begun = recalled("sessionStorage", "merge");
  /** @type {Topic[]} */
  let topics = [];
  const errand = new Errand();
  const list = make("div", "merge");
  const element = make("div", "", list, errand.element);

  /** @param {Topic} topic @param {number} at */
  const pickOf = ({ choices, suggested }, at) =>
    choices.find(({ side }) => choices.length === 1 || side === (begun?.picks[at] ?? suggested));

  /** @param {Topic} topic @param {number} at */
  function drawnTopic(topic, at) {
    const ways = topic.choices.map((choice) => {
      const checked = choice === pickOf(topic, at);
      const dot = Object.assign(make("input", ""), { type: "radio", name: `topic-${at}`, checked });
      dot.addEventListener("change", () => {
        if (begun) begun.picks[at] = choice.side;
        keep("sessionStorage", "merge", begun);
        errand.tell("");
      });
      const words = make("span", "", make("b", "", `${choice.side}: `), ...withCards(choice.words));
      return make("label", "tick", dot, words);
    });
    return make("fieldset", "", make("legend", "", ...withCards(topic.title)), ...ways);
  }

  function merge() {
    const picks = topics.map(pickOf);
    const open = picks.findIndex((pick) => !pick);
    if (open >= 0) {
      errand.tell(`First pick ours or theirs for “${topics[open].title}”.`);
      return list.querySelectorAll("input").forEach((dot) => {
        if (dot.name === `topic-${open}` && !dot.closest("fieldset:focus-within")) dot.focus();
      });
    }
    onMerged({
      name: `${begun?.pair.rules.name.slice(0, 35)} and ${begun?.pair.other.name.slice(0, 35)}`,
      settings: Object.assign({}, ...picks.map((pick) => pick?.settings)),
      own_rules: picks.flatMap((pick) => pick?.own_rules ?? []),
    });
  }

  /** @param {Pair} pair */
  async function begin(pair) {
    if (!isSame(pair, begun?.pair)) begun = { pair, picks: {} };
    keep("sessionStorage", "merge", begun);
    list.replaceChildren();
    const answer = await errand.run("differences", pair);
    if (!answer) return;
    topics = answer.topics;
    const drawn = topics.flatMap((each, at) => (each.choices[1] ? [drawnTopic(each, at)] : []));
    if (!drawn.length) return list.append(paragraph("The two play by the same rules."));
    list.append(
      make("h3", "", drawn.length > 1 ? `${drawn.length} differences` : "One difference"),
      paragraph(PICKED, "small"),
      ...drawn,
      controls(action("Play by the merged rules", merge, "ttf-main")),
    );
  }

  /** A merge that was begun stays for as long as it is of these two. @param {Partial<Pair>} pair */
  function show(pair) {
    const isStale = !begun || !isSame({ ...begun.pair, ...pair }, begun.pair);
    if (isStale) {
      errand.cancel();
      list.replaceChildren();
    } else if (begun && !list.hasChildNodes()) {
      element.closest("details")?.setAttribute("open", "");
      begin(begun.pair);
    }
  }
  return { element, begin, show };
}
