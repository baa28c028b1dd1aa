// The Play screen: a match against two trained players. The server holds it, and sends one view.

import { enable, make, withCards } from "../../display/web/cards.js";
import { CardTable } from "../../display/web/table.js";
import { addressOf, go } from "./address.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { shortReviewOf } from "./review.js";
import { mistakesToPuzzles } from "./sets.js";
import {
  action,
  bullets,
  controls,
  download,
  field,
  figures,
  folded,
  keep,
  link,
  panel,
  paragraph,
  recalled,
  shelfOf,
  statusLine,
} from "./ui.js";

/**
 * @typedef {import("../../display/web/table.js").Scene} Scene
 * @typedef {{scene: Scene, status: string, ended: number | null}} Frame
 *
 * @typedef {object} State
 * @property {number} at How many moves have been made, by which a tab that is behind is known.
 * @property {Frame[]} frames What has happened since this player's last choice.
 * @property {Scene} scene
 * @property {string} status
 * @property {string} rules
 * @property {[string, string][]} buttons
 * @property {string[]} log
 * @property {string[][]} sheet
 * @property {number} deals Those that are over.
 * @property {boolean} isEarly The first trick is not over.
 * @property {boolean} isOver
 * @property {string} [notice]
 */

const [PACE, TO_READ] = [550, 1300];

function lobby() {
  const [starting, listing] = [new Errand(), new Errand()];
  const name = Object.assign(make("input", ""), { maxLength: 40, placeholder: "Guest" });
  name.value = recalled("localStorage", "name") ?? "";
  const rules = rulesLink();
  const list = make("div", "");

  async function start() {
    keep("localStorage", "name", name.value);
    const made = await starting.run(
      "new-match",
      { name: name.value, rules: rulesInUse() },
      "Dealing…",
    );
    if (made) go(addressOf("play", { match: made.match }));
  }

  /** @param {string} match */
  async function remove(match) {
    if (confirm("Delete this match for good?") && (await listing.run("delete-match", { match })))
      show();
  }

  async function show() {
    const matches = (await listing.run("matches", {}))?.matches ?? [];
    const open = (/** @type {string} */ match) => [link("Open", addressOf("play", { match }))];
    list.replaceChildren(shelfOf("Your matches", matches, open, remove));
  }

  const element = make(
    "div",
    "",
    make("h2", "", "Play a match"),
    make(
      "p",
      "",
      "You play Teen Do Paanch against two computer players, under the rules ",
      rules,
      ". If the game is new to you, ",
      link("begin with the course", "#learn", ""),
      ".",
    ),
    field("Your name", name),
    controls(action("Start a match", start, "ttf-main")),
    starting.element,
    listing.element,
    list,
  );
  return { element, show };
}

/** @returns {import("./address.js").Screen} */
export function playScreen() {
  let match = "";
  /** @type {State | null} The state in which a choice may now be made. */
  let state = null;
  let showing = 0;
  /** @type {(value?: unknown) => void} Ends the wait on the frame that is showing. */
  let goOn = () => {};
  const start = lobby();
  const [moving, hinting, reviewing, saving] = [0, 1, 2, 3].map(() => new Errand());
  const table = new CardTable(choose);
  const status = statusLine();
  const buttons = make("span", "ttf-controls");
  const hint = action("Hint", showHint);
  const advice = make("section", "panel");
  const [review, ending, sheet, log] = [0, 1, 2, 3].map(() => make("div", ""));
  const logPanel = folded("This deal so far", log);
  const playing = make(
    "div",
    "",
    table.element,
    status,
    controls(buttons, hint),
    moving.element,
    hinting.element,
    advice,
    ending,
    logPanel,
    reviewing.element,
    review,
    panel("The score", sheet),
    controls(link("All matches", "#play")),
  );

  /** @param {Scene} scene @param {string} words @param {...HTMLButtonElement} choices */
  function draw(scene, words, ...choices) {
    const wasPlaying = table.element.matches(":focus-within");
    table.show({ ...scene, deal: `${match} ${scene.deal}` });
    const hadFocus =
      buttons.matches(":focus-within") || (wasPlaying && !scene.seats[0].cards.length);
    status.replaceChildren(...withCards(words));
    buttons.replaceChildren(...choices);
    enable(hint, Boolean(state && !state.isOver));
    const isOffTheTable = hadFocus || hint.matches(":focus");
    if (isOffTheTable && !choices.length && scene.playable.length) table.moveFocus(1);
    else if (hadFocus || (isOffTheTable && choices.length))
      (choices[0] ?? hint).focus({ preventScroll: true });
  }

  /** @param {number} deal */
  async function showReview(deal) {
    const found = await reviewing.run("review", { match, deal }, `Reviewing deal ${deal}…`);
    if (!found) return;
    const whole = link("Walk through the deal", addressOf("review", { match, deal }));
    review.replaceChildren(
      panel(
        `Your play in deal ${deal}`,
        ...shortReviewOf(found.deals[0], { match }),
        controls(whole),
      ),
    );
  }

  /** @param {State} now */
  function drawScore(now) {
    const [headings, ...lines] = now.sheet;
    const linked = lines.map(([deal, ...cells], at) => [
      at < now.deals ? link(`Review ${deal}`, addressOf("review", { match, deal }), "") : deal,
      ...cells,
    ]);
    const key = `Each cell has the tricks taken of the quota, and the points. The rules are ${now.rules}.`;
    sheet.replaceChildren(figures([headings, ...linked]), make("p", "small", key));
  }

  /** Shows what has happened, move by move, and then waits for this player's choice.
   * @param {State} now */
  async function advance(now) {
    const turn = (showing += 1);
    state = null;
    goOn();
    advice.replaceChildren();
    hinting.cancel();
    for (const [at, { scene, status: words, ended }] of now.frames.entries()) {
      const isLast = at === now.frames.length - 1;
      if (ended) {
        logPanel.hidden = true;
        drawScore(now);
        showReview(ended);
      }
      if (isLast && (ended ? now.isOver : Boolean(scene.trick?.plays.length))) break;
      const pause = new Promise((wake) => (goOn = wake));
      draw(scene, words, ...(ended ? [action("Next deal", () => goOn(), "ttf-main")] : []));
      const timer = ended ? 0 : setTimeout(goOn, words ? TO_READ : PACE);
      await pause;
      clearTimeout(timer);
      if (turn !== showing) return;
      if (ended) {
        reviewing.cancel();
        review.replaceChildren();
      }
    }
    state = now;
    draw(
      now.scene,
      now.status,
      ...now.buttons.map(([choice, words]) => action(words, () => choose(choice))),
    );
    drawScore(now);
    log.replaceChildren(bullets(now.log));
    logPanel.hidden = false;
    const record = controls(action("Download the record", saveRecord), link("Play again", "#play"));
    const over = panel(
      "The match is over",
      record,
      saving.element,
      mistakesToPuzzles(() => ({ match })),
    );
    ending.replaceChildren(now.isOver ? over : "");
    moving.tell(now.notice ?? "");
  }

  /** @param {string} choice */
  async function choose(choice) {
    const before = state;
    if (!before || before.isOver) return;
    const isOffered = before.buttons.some(([each]) => each === choice);
    if (before.buttons.length && !isOffered) return moving.tell("Choose with the buttons first.");
    state = null;
    const turn = showing;
    const after = await moving.run("move", { match, at: before.at, choice });
    if (after) advance(after);
    else if (turn === showing) state = before;
  }

  async function showHint() {
    const before = state;
    if (!before) return;
    status.textContent = "Thinking…";
    const found = await hinting.run("hint", { match });
    if (state !== before) return;
    status.replaceChildren(...withCards(found?.status ?? before.status));
    if (!found) return;
    const marks = { ...before.scene.marks, [found.best]: "hint" };
    table.show({ ...before.scene, deal: `${match} ${before.scene.deal}`, marks });
    advice.replaceChildren(
      found.reason && paragraph(found.reason),
      figures(found.table),
      paragraph("These are estimates, from deals that fit what you have seen.", "small"),
    );
  }

  async function saveRecord() {
    const found = await saving.run("record", { match });
    if (found) download(`match-${match}.json`, found.text);
  }

  /** @param {URLSearchParams} given */
  async function show(given) {
    const other = given.get("match") ?? "";
    [start.element.hidden, playing.hidden] = [Boolean(other), !other];
    if (!other) return start.show();
    playing.classList.add("is-unread");
    [match, state, showing] = [other, null, showing + 1];
    reviewing.cancel();
    review.replaceChildren();
    const now = await moving.run("match", { match });
    if (!now) return;
    playing.classList.remove("is-unread");
    advance(now);
    // Whoever comes back between deals has not watched the pulls, and may want the last review.
    logPanel.open = now.isEarly && now.deals > 0;
    if (now.deals && (now.isEarly || now.isOver)) showReview(now.deals);
  }

  return { element: make("div", "", start.element, playing), show };
}
