// Settle an argument: a real deal is tapped in as far as it is remembered, and then reviewed.

import { button, make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { Interview, toolsBar } from "./interview.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { action, paragraph } from "./ui.js";

/** @returns {import("./address.js").Screen} */
export function settleScreen() {
  const keeping = new Errand();
  const about = () => ({ rules: rulesInUse() });
  const review = action("Review the deal", showReview, "ttf-main");
  const opening = paragraph(
    "Tap in as much of one deal as you remember, and see which choices were mistakes.",
  );
  const talk = new Interview("dispute-step", about, ({ isReady, told }) => {
    keeping.cancel();
    [review.hidden, opening.hidden] = [!isReady, told.length > 0];
  });
  review.hidden = true;
  talk.element.prepend(opening);
  talk.answer.append(review, keeping.element);
  talk.controls.append(button("New deal", () => talk.set({}, true)));

  async function showReview() {
    const kept = await keeping.run("keep-dispute", { ...about(), facts: talk.facts });
    if (kept) go(addressOf("review", { evening: kept.evening }));
  }

  const aside = make(
    "div",
    "",
    talk.told,
    make("p", "small", "Tap a fact to tell or change it. The rules are ", rulesLink(), "."),
  );
  const title = make("h2", "ttf-spoken", "Settle an argument");
  const element = make(
    "div",
    "",
    toolsBar("settle"),
    title,
    make("div", "beside", talk.element, aside),
  );
  return { element, show: () => talk.open(""), tabFor: () => "score" };
}
