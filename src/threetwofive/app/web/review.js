// The app's reviews: a whole one with an address for each step, and a short one after a deal.

import { make, withCards } from "../../display/web/cards.js";
import { ReviewView } from "../../display/web/review.js";
import { addressOf, go } from "./address.js";
import { Errand } from "./server.js";
import { mistakesToPuzzles } from "./sets.js";
import { link, paragraph } from "./ui.js";

/**
 * @typedef {import("../../display/web/review.js").Moment} Moment
 * @typedef {import("../../display/web/review.js").Deal & {own: Moment[], names: string[] | null, quotas: number[] | null}} Deal
 * @typedef {import("../../display/web/review.js").Review & {deals: Deal[], rules: import("./address.js").Stated, standing: string}} Review
 */

/** @param {Deal} deal @param {Record<string, string>} source @param {Moment[]} moments */
function linked(deal, source, moments) {
  const items = moments.map(({ step, text }) => {
    const address = addressOf("review", { ...source, deal: deal.number, step });
    return make("li", "", ...withCards(text), " ", link("Show me", address, ""));
  });
  return make("ul", "", ...items);
}

/** A player's own worst choices first, and then the deal as a whole.
 * @param {Deal} deal @param {Record<string, string>} source */
export function shortReviewOf(deal, source) {
  const own = deal.own.length
    ? linked(deal, source, deal.own)
    : paragraph("From what you could see, none of your choices was wrong.", "good");
  const decided = deal.moments.length ? linked(deal, source, deal.moments) : paragraph(deal.none);
  return [own, make("details", "", make("summary", "", "What decided the deal"), decided)];
}

/** @returns {import("./address.js").Screen} */
export function reviewScreen() {
  /** @type {Record<string, string>} */
  let source = {};
  let [loaded, shownDeal] = ["", 0];
  /** @type {Review | null} */
  let review = null;
  const errand = new Errand();
  const view = new ReviewView((place) =>
    go(addressOf("review", { ...source, ...place }), place.deal !== shownDeal),
  );
  const [standing, ending] = [make("p", ""), make("div", "")];
  const body = make("div", "", standing, view.element, ending);

  /** @param {URLSearchParams} given */
  async function show(given) {
    const [match, evening] = [given.get("match"), given.get("evening") ?? ""];
    const place = { deal: Number(given.get("deal")) || 1, step: Number(given.get("step")) || 0 };
    source = match ? { match } : { evening, from: given.get("from") ?? "" };
    const asked = match ? { match, deal: place.deal } : source;
    const isArriving = JSON.stringify(asked) !== loaded;
    if (isArriving) {
      [body.hidden, loaded] = [true, ""];
      review = await errand.run("review", asked, "Reviewing every choice…");
      if (!review) return;
      loaded = JSON.stringify(asked);
      const rules = link(review.rules.name, addressOf("rules", { rules: review.rules }), "");
      standing.replaceChildren("The rules are ", rules, `. ${review.standing}`);
      ending.replaceChildren(
        match
          ? link("Back to the match", addressOf("play", { match }))
          : mistakesToPuzzles(() => ({ evening })),
        source.from ? link("Change what was told", "#settle") : "",
      );
    }
    if (!review) return;
    [body.hidden, shownDeal] = [false, place.deal];
    const before = view.show(review, place)?.before;
    /** @type {Deal[]} */
    const deals = review.deals;
    const { names, quotas } = deals.find(({ number }) => number === place.deal) ?? deals[0];
    const table = { names: names?.join("\n"), quotas: quotas?.join(), rules: review.rules };
    const another = addressOf("solve", { position: before, ...table });
    view.extras.replaceChildren(before ? link("Try another card here", another) : "");
    if (isArriving && place.step) view.element.querySelector(".ttf-board")?.scrollIntoView();
  }

  return {
    element: make("div", "", errand.element, body),
    show,
    tabFor: (given) => (given.has("match") ? "play" : given.has("from") ? "score" : "solve"),
  };
}
