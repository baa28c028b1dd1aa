// The Solve screen: a position on the table, with every card's value and every trump's result.

import { make, withCards } from "../../display/web/cards.js";
import { Stepper } from "../../display/web/stepper.js";
import { CardTable } from "../../display/web/table.js";
import { addressOf, go, rulesIn } from "./address.js";
import { nameOf } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { entering } from "./position-entry.js";
import {
  action,
  bullets,
  controls,
  figures,
  folded,
  link,
  panel,
  paragraph,
  statusLine,
} from "./ui.js";

const KEY =
  "Under each card, the upper number is the tricks that its player is guaranteed even if both " +
  "others gang up. The lower one is under best play, when all three play for themselves.";
const SHORT_KEY = ["Upper number: guaranteed", "Lower number: best play"];

/** @returns {import("./address.js").Screen} */
export function solveScreen() {
  /** The address: the start, and a line of cards of which the first `at` are played. */
  let state = { position: "", rules: rulesIn(new URLSearchParams()), trump: "", line: [""], at: 0 };
  /** @type {any} */
  let shown = null;
  let trumpsOf = "";
  const start = entering();
  const [valuing, trumping, reasoning] = [new Errand(), new Errand(), new Errand()];
  const table = new CardTable((card) => {
    stepper.stop();
    play(card);
  });
  const stepper = new Stepper(() => move({ at: state.at - 1 }), forward);
  const [status, rulesLine] = [statusLine(), make("p", "small")];
  const [results, trumps, reasons, notation] = [0, 1, 2, 3].map(() => make("div", ""));
  const resultPanel = panel("The result from here", results);
  const reasonPanel = panel("Each card, and why", reasons, reasoning.element);
  const edit = action("Edit cards", () => {
    if (shown) start.startFrom(shown.editable);
    go(addressOf("solve", { rules: state.rules }));
  });
  const solved = make(
    "div",
    "",
    table.element,
    controls(stepper.element, link("New deal", "#solve"), edit),
    status,
    valuing.element,
    make("div", "abreast", panel("Each trump", trumps, trumping.element), reasonPanel, resultPanel),
    paragraph(KEY, "small"),
    rulesLine,
    folded("This position as text", notation),
  );
  const element = make("div", "", start.element, solved);

  /** @param {Partial<typeof state>} change */
  function move(change) {
    const { position, rules, trump, line, at } = { ...state, ...change };
    const place = { trump, play: line.join("-"), at: at < line.length ? at : undefined };
    go(addressOf("solve", { position, ...place, rules }), !stepper.isRunning);
  }

  function asked(cards = state.line.slice(0, state.at)) {
    return { position: state.position, rules: state.rules, trump: state.trump, play: cards };
  }

  /** @param {string} card */
  function play(card) {
    if (!shown) return;
    const cards = [...state.line.slice(0, state.at), card];
    if (!shown.trump) valuing.tell("Choose a trump first, from those below.");
    else if (!shown.scene.playable.includes(card)) valuing.run("values", asked(cards));
    else move({ line: card === state.line[state.at] ? state.line : cards, at: state.at + 1 });
  }

  function forward() {
    if (element.hidden || solved.hidden) stepper.stop();
    else if (shown?.next) play(state.line[state.at] ?? shown.next);
  }

  async function drawTrumps() {
    const key = JSON.stringify([state.position, state.rules]);
    if (key !== trumpsOf) {
      trumpsOf = "";
      trumps.replaceChildren();
      /** @type {{trumps: {trump: string, word: string, cells: string[]}[]} | null} */
      const answer = await trumping.run("trumps", asked([]));
      if (!answer) return;
      trumpsOf = key;
      const lines = answer.trumps.map(({ trump, word, cells }) => {
        const choose = () =>
          node.ariaPressed === "true" || (stepper.stop(), move({ trump, line: [], at: 0 }));
        /** @type {HTMLButtonElement} */
        const node = action(word, choose);
        node.dataset.trump = trump;
        return [node, ...cells];
      });
      const note = paragraph(
        "Each seat's tricks from the start: guaranteed / under best play.",
        "small",
      );
      trumps.replaceChildren(figures([["Trump", "Seat 5", "Seat 3", "Seat 2"], ...lines]), note);
    }
    for (const node of trumps.querySelectorAll("button")) {
      node.ariaPressed = String(node.dataset.trump === shown?.trump);
    }
  }

  async function drawReasons() {
    reasoning.cancel();
    reasons.replaceChildren();
    const answer = shown.next && (await reasoning.run("reasons", asked()));
    if (answer) reasons.replaceChildren(bullets(answer.reasons));
  }

  /** @param {URLSearchParams} given */
  async function show(given) {
    const position = given.get("position") ?? "";
    [start.element.hidden, solved.hidden] = [Boolean(position), !position];
    if (!position) return start.show(rulesIn(given));
    const line = given.get("play")?.split("-") ?? [];
    const at = Math.max(0, Math.min(Number(given.get("at") ?? line.length) || 0, line.length));
    if (position !== state.position) solved.classList.add("is-unread");
    state = { position, rules: rulesIn(given), trump: given.get("trump") ?? "", line, at };
    shown = null;
    const answer = await valuing.run("values", asked());
    if (valuing.hasFailed) solved.classList.add("is-unread");
    if (!answer) return;
    solved.classList.remove("is-unread");
    shown = answer;
    const { scene, trump } = shown;
    const facts = trump ? [scene.facts[0], ...scene.facts.slice(2), ...SHORT_KEY] : scene.facts;
    table.show({
      ...scene,
      facts,
      deal: position,
      ...(trump ? {} : { values: null, trick: null }),
    });
    stepper.element.hidden = !trump;
    status.replaceChildren(...withCards(shown.status));
    results.replaceChildren(
      figures(shown.table),
      ...shown.stakes.map((/** @type {string} */ text) => paragraph(text)),
    );
    notation.replaceChildren(make("p", "", make("code", "", shown.notation)));
    rulesLine.textContent = `The rules are ${nameOf(state.rules)}.`;
    [resultPanel.hidden, reasonPanel.hidden] = [!shown.trump, !shown.next];
    stepper.show(at > 0, Boolean(shown.next), Boolean(shown.scene.trick.winner));
    drawTrumps();
    drawReasons();
  }

  return { element, show };
}
