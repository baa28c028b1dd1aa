// Ask from my own hand: advice, and what the rules allow, for a player who holds real cards.

import { button, make } from "../../display/web/cards.js";
import { Interview } from "./interview.js";
import { rulesInUse } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { figures, paragraph } from "./ui.js";

/** @returns {import("./address.js").Screen} */
export function askScreen() {
  const advising = new Errand();
  const advice = make("div", "advice");
  const about = () => ({ rules: rulesInUse() });
  const talk = new Interview("hand-step", about, advise);
  advice.ariaLive = "polite";
  talk.answer.append(advising.element, advice);

  /** @param {{hasAdvice?: boolean}} reply */
  async function advise({ hasAdvice }) {
    advising.cancel();
    advice.replaceChildren(...(hasAdvice ? [paragraph("Thinking…")] : []));
    if (!hasAdvice) return;
    const facts = talk.facts;
    const found = await advising.run("hand-advice", { ...about(), facts });
    if (facts !== talk.facts) return;
    if (!found) return advice.replaceChildren();
    talk.suggest(found.best);
    const estimates = "These are estimates, from deals that fit what you have told.";
    advice.replaceChildren(
      paragraph(found.status, "best"),
      ...[found.sure, found.reason, ...found.notes].filter(Boolean).map((each) => paragraph(each)),
      make(
        "details",
        "",
        make("summary", "", "Every choice"),
        figures(found.table),
        paragraph(estimates, "small"),
      ),
    );
  }

  const another = button("Another question", () => talk.set({ question: [], open: [] }));
  return talk.screen("ask", "Ask from my own hand", another);
}
