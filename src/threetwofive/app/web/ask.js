// Ask from my own hand: advice, and what the rules allow, for a player who holds real cards.

import { button, make } from "../../display/web/cards.js";
import { Interview, toolsBar } from "./interview.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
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
  talk.controls.append(
    button("Another question", () => talk.set({ question: [], open: [] })),
    button("New deal", () => talk.set({}, true)),
  );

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

  const aside = make(
    "div",
    "",
    talk.told,
    make("p", "small", "Tap a fact to change it. The rules are ", rulesLink(), "."),
  );
  const title = make("h2", "ttf-spoken", "Ask from my own hand");
  const element = make(
    "div",
    "",
    toolsBar("ask"),
    title,
    make("div", "beside", talk.element, aside),
  );
  return { element, show: () => talk.open(""), tabFor: () => "score" };
}
