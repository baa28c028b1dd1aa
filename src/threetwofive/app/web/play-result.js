// The end of a deal: how it went, the review's graph, and after the last deal the match itself.

import { make } from "../../display/web/cards.js";
import { chancesGraph } from "../../display/web/chances.js";
import { addressOf, go } from "./address.js";
import { shortReviewOf } from "./review.js";
import { Errand } from "./server.js";
import { mistakesToPuzzles } from "./sets.js";
import { action, controls, download, link, paragraph } from "./ui.js";

/** @typedef {{deal: number, words: string, outlook: string[]}} Result */

export class DealResult {
  #reviewing = new Errand();
  #saving = new Errand();
  element = make("div", "result");

  clear() {
    this.#reviewing.cancel();
    this.element.replaceChildren();
  }

  /** @param {string} match @param {Result} result @param {boolean} isOver */
  async show(match, { deal, words, outlook }, isOver) {
    const review = make("div", "", this.#reviewing.element);
    this.element.replaceChildren(
      make("h2", "", words),
      isOver ? "" : paragraph(outlook.join(" ")),
      review,
      ...(isOver ? this.#afterTheMatch(match) : []),
    );
    const found = await this.#reviewing.run("review", { match, deal }, `Reviewing deal ${deal}…`);
    if (!found) return;
    const [reviewed] = found.deals;
    const goTo = (/** @type {number} */ step) => go(addressOf("review", { match, deal, step }));
    review.append(
      reviewed.graph ? chancesGraph(reviewed.graph, goTo) : "",
      ...shortReviewOf(reviewed, { match }),
      controls(link("Walk through the deal", addressOf("review", { match, deal }))),
    );
  }

  /** @param {string} match */
  #afterTheMatch(match) {
    const save = async () => {
      const found = await this.#saving.run("record", { match });
      if (found) download(`match-${match}.json`, found.text);
    };
    const record = controls(action("Download the record", save));
    return [record, this.#saving.element, mistakesToPuzzles(() => ({ match }))];
  }
}
