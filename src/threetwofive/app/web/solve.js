// The Solve screen: a position on the table, with every card's value and every trump's result.

import { make, withCards } from "../../display/web/cards.js";
import { Stepper } from "../../display/web/stepper.js";
import { CardTable } from "../../display/web/table.js";
import { addressOf, go, rulesIn } from "./address.js";
import { sharer } from "./links.js";
import { differencesOf, drawnDifferences } from "./offered-rules.js";
import { entering } from "./position-entry.js";
import { nameOf } from "./rules-in-use.js";
import { Errand } from "./server.js";
import * as ui from "./ui.js";

const { action, controls, link, panel, paragraph } = ui;
const KEY =
  "Under each card, the upper number is the tricks that its player is guaranteed even if both " +
  "others gang up. The lower one is under best play, when all three play for themselves. " +
  "The best cards have their upper number in a yellow badge, and › plays one of them.";
const SHORT_KEY = ["Upper number: guaranteed", "Lower number: best play"];

/** The address: a start, the cards played since, and what a review or the form knew of it.
 * @param {URLSearchParams} given */
function stateIn(given) {
  const cards = (/** @type {string} */ name) => given.get(name)?.split("-") ?? [];
  return {
    position: given.get("position") ?? "",
    trump: given.get("trump") ?? "",
    play: cards("play"),
    guessed: cards("guessed"),
    names: given.get("names")?.split("\n") ?? [],
    quotas: given.get("quotas") ?? "",
    rules: rulesIn(given),
  };
}

/** @param {ReturnType<typeof stateIn>} state */
const addressOfState = ({ play, guessed, names, ...rest }, more = {}) =>
  addressOf("solve", {
    ...rest,
    play: play.join("-"),
    guessed: guessed.join("-"),
    names: names.join("\n"),
    ...more,
  });

/** @param {string[]} guessed */
const warningOf = (guessed) =>
  `${guessed.length > 1 ? `${guessed.length} cards were` : "One card was"} dealt at random. ` +
  "These figures hold for this one layout, and guarantee nothing if the cards lie otherwise.";

/** @returns {import("./address.js").Screen} */
export function solveScreen() {
  /** What is on the table. It changes only together with `shown`, once an answer has come. */
  let state = stateIn(new URLSearchParams());
  /** @type {any} */
  let shown = null;
  let [trumpsOf, isWaiting] = ["", false];
  const start = entering();
  const [valuing, trumping, reasoning] = [new Errand(), new Errand(), new Errand()];
  const table = new CardTable((card) => {
    stepper.stop();
    play(card);
  });
  const stepper = new Stepper(() => move({ play: state.play.slice(0, -1) }), forward);
  const share = sharer(() => addressOfState(state, { sent: 1 }));
  const [status, rulesLine, warning] = [ui.statusLine(), make("p", ""), make("p", "warning")];
  const [results, trumps, reasons, notation, sent] = [0, 1, 2, 3, 4].map(() => make("div", ""));
  const resultPanel = panel("The result from here", results);
  const reasonPanel = panel("Each card, and why", reasons, reasoning.element);
  const newDeal = action("New deal", () => (start.clearIfSolved(), go("#solve")));
  const solved = make(
    "div",
    "",
    warning,
    table.element,
    controls(stepper.element, newDeal, action("Edit cards", edit)),
    status,
  );
  const details = make(
    "div",
    "",
    make("div", "abreast", panel("Each trump", trumps, trumping.element), reasonPanel, resultPanel),
    paragraph(KEY, "small"),
    rulesLine,
    controls(share.button),
    share.element,
    ui.folded("This position as text", notation),
  );
  const element = make("div", "", start.element, sent, solved, valuing.element, details);

  /** @param {Partial<typeof state>} change */
  function move(change) {
    go(addressOfState({ ...state, ...change }), !stepper.isRunning);
  }

  /** Cards that were dealt at random are left out again. */
  function edit() {
    /** @type {import("./tapping.js").Tapped} */
    const form = structuredClone(state.guessed.length ? shown.tappedAtFirst : shown.tapped);
    for (const [place, cards] of Object.entries(form.cards)) {
      form.cards[place] = cards.filter((card) => !state.guessed.includes(card));
    }
    start.startFrom(form);
    go(addressOf("solve", { rules: state.rules }));
  }

  /** @param {string} card */
  function play(card) {
    const change = { play: [...state.play, card] };
    if (isWaiting && !valuing.hasFailed) return;
    if (!shown.trump) valuing.tell("Choose a trump first, from those below.");
    else if (shown.scene.playable.includes(card)) move(change);
    else valuing.run("values", { ...state, ...change });
  }

  function forward() {
    if (element.hidden || solved.hidden) stepper.stop();
    else if (shown.next) play(shown.next);
  }

  /** @param {{trump: string, word: string, cells: string[], isBest: boolean}} row */
  function trumpRow({ trump, word, cells, isBest }) {
    const node = action(isBest ? `★ ${word}` : word, () => {
      if (trump === shown.trump) return;
      stepper.stop();
      move({ trump, play: [] });
      solved.scrollIntoView({ block: "nearest" });
    });
    node.dataset.trump = trump;
    if (isBest) node.append(make("span", "ttf-spoken", ", the best"));
    return [node, ...cells];
  }

  async function drawTrumps() {
    const key = JSON.stringify([state.position, state.rules, state.names]);
    if (key !== trumpsOf) {
      trumpsOf = "";
      trumps.replaceChildren();
      const answer = await trumping.run("trumps", state);
      if (!answer) return;
      trumpsOf = key;
      const seats = state.names.length ? state.names : ["Seat 5", "Seat 3", "Seat 2"];
      const note = `Tricks from the start: guaranteed / under best play. ★ is best for ${seats[0]}.`;
      const rows = [["Trump", ...seats], ...answer.trumps.map(trumpRow)];
      const notes = [note, ...answer.notes].map((each) => paragraph(each, "small"));
      trumps.replaceChildren(ui.figures(rows), ...notes);
    }
    for (const node of trumps.querySelectorAll("button")) {
      node.ariaPressed = String(node.dataset.trump === shown.trump);
    }
  }

  async function drawReasons() {
    reasoning.cancel();
    reasons.replaceChildren();
    const answer = shown.next && (await reasoning.run("reasons", state));
    if (answer) reasons.replaceChildren(ui.bullets(answer.reasons));
  }

  function draw() {
    const { scene, trump, stakes } = shown;
    const { rules, guessed, position } = state;
    table.show({ ...scene, facts: [...scene.facts, ...(trump ? SHORT_KEY : [])], deal: position });
    stepper.element.hidden = resultPanel.hidden = !trump;
    reasonPanel.hidden = !shown.next;
    warning.textContent = guessed.length ? warningOf(guessed) : "";
    status.replaceChildren(...withCards(shown.status));
    results.replaceChildren(
      ui.figures(shown.table),
      ...stakes.map((/** @type {string} */ text) => paragraph(text)),
    );
    notation.replaceChildren(make("p", "", make("code", "", shown.notation)));
    const named = link(nameOf(rules), addressOf("rules", { rules }), "");
    rulesLine.replaceChildren("The rules are ", named, ".");
    share.hide();
    stepper.show(state.play.length > 0, Boolean(shown.next), Boolean(scene.trick?.winner));
    drawTrumps();
    drawReasons();
  }

  /** A link from someone else shows its rules first, unless they are those in use.
   * @param {typeof state} wanted */
  async function showWhatWasSent(wanted) {
    const [rows, address] = [await differencesOf(wanted.rules, valuing), addressOfState(wanted)];
    if (rows && !rows.length) go(address, false);
    else if (rows) {
      sent.append(
        make("h2", "", `This position comes with the rules ${nameOf(wanted.rules)}`),
        paragraph("They will hold for this position only. Here is how they differ."),
        drawnDifferences(rows),
        controls(action("Solve it under these rules", () => go(address), "ttf-main")),
      );
    }
  }

  /** @param {URLSearchParams} given */
  async function show(given) {
    const wanted = stateIn(given);
    valuing.cancel();
    sent.replaceChildren();
    start.element.hidden = Boolean(wanted.position);
    // While the next card is asked about, the table stays. Another position never shows in its place.
    const isAnother = !ui.isSame([wanted.position, wanted.rules], [state.position, state.rules]);
    if (!shown || isAnother || given.has("sent")) solved.hidden = details.hidden = true;
    if (!wanted.position) return start.show(wanted.rules);
    if (given.has("sent")) return showWhatWasSent(wanted);
    isWaiting = true;
    const answer = await valuing.run("values", wanted);
    if (answer || valuing.hasFailed) isWaiting = false;
    if (!answer) return;
    [state, shown, solved.hidden, details.hidden] = [wanted, answer, false, false];
    draw();
  }

  return { element, show };
}
