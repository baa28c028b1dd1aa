// Settle an argument: a real deal is tapped in as far as it is remembered, and then reviewed.

import { addressOf, go } from "./address.js";
import { Interview } from "./interview.js";
import { rulesInUse } from "./rules-in-use.js";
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

  async function showReview() {
    const kept = await keeping.run("keep-dispute", { ...about(), facts: talk.facts });
    if (kept) go(addressOf("review", { evening: kept.evening, from: "settle" }));
  }

  return talk.screen("settle", "Settle an argument");
}
