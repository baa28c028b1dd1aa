// A match on the table. The app holds it, and sends one seat's view and what has just happened.

import { button, enable, make, withCards } from "../../display/web/cards.js";
import { CardTable } from "../../display/web/table.js";
import { MatchNotes } from "./play-notes.js";
import { DealResult } from "./play-result.js";
import { Errand } from "./server.js";
import { action, figures, keep, link, paragraph, recalled, statusLine } from "./ui.js";

/**
 * @typedef {import("../../display/web/table.js").Scene} Scene
 * @typedef {{scene: Scene, number: number, news: string[]}} Moment
 * @typedef {Moment & {result: import("./play-result.js").Result | null}} Frame
 *
 * @typedef {object} Choice
 * @property {number} at How many moves have been made, by which a tab that is behind is known.
 * @property {Frame[]} frames What has happened since this player's last choice.
 * @property {string} goal
 * @property {string[]} lessons The rules that bear on this moment.
 * @property {string} question
 * @property {[string, string][]} buttons
 * @property {Record<string, string>} barred Why each card may not be chosen.
 * @property {number} toTick So many cards are chosen together.
 * @property {boolean} isOver
 * @property {string} [notice]
 *
 * @typedef {Moment & Choice} State
 */

const [PACE, AFTER_A_TRICK, MOST_LESSONS_KEPT] = [550, 1100, 200];
const learnt = () => /** @type {string[]} */ (recalled("localStorage", "lessons") ?? []);

export class MatchTable {
  #match = "";
  /** @type {State | null} The state in which a choice may now be made. */
  #state = null;
  /** Counts the states that have come, so that an older one stops being shown. */
  #turn = 0;
  /** Ends the wait on the frame that is showing. */
  #goOn = () => {};
  /** @type {string[]} */
  #ticked = [];
  #suggested = "";
  #moving = new Errand();
  #hinting = new Errand();
  #notes = new MatchNotes();
  #result = new DealResult();
  #table = new CardTable((card) => this.#pick(card));
  #title = make("strong", "");
  #goal = make("small", "");
  #news = make("p", "news");
  #lessons = make("div", "lessons");
  #advice = make("div", "hint");
  #talk = make("section", "talk", this.#advice, this.#news, this.#lessons, this.#result.element);
  #question = statusLine();
  #choices = make("div", "choices");
  #hint = action("Hint", () => this.#showHint());
  element = make("div", "match");

  constructor() {
    const back = Object.assign(link("‹", "#play"), { ariaLabel: "All matches" });
    const bar = make(
      "div",
      "match-bar",
      back,
      make("p", "", this.#title, " ", this.#goal),
      button("Score", () => this.#notes.showScore(this.#match)),
      button("Rules", () => this.#notes.showRules(this.#match)),
    );
    this.#news.ariaLive = this.#advice.ariaLive = "polite";
    Object.assign(this.#talk, { tabIndex: 0, ariaLabel: "What has happened" });
    const errands = [this.#moving.element, this.#hinting.element];
    const asking = make("div", "asking", ...errands, this.#question, this.#hint, this.#choices);
    this.element.append(bar, this.#talk, asking, this.#table.element, this.#notes.element);
    // A key that is held down would make each choice as it came.
    this.element.addEventListener(
      "keydown",
      (e) => e.repeat && e.key === "Enter" && e.preventDefault(),
    );
  }

  /** @param {string} match */
  async open(match) {
    [this.#match, this.#state] = [match, null];
    this.#begin();
    this.element.classList.add("is-unopened");
    const now = await this.#moving.run("match", { match });
    if (!now) return;
    this.element.classList.remove("is-unopened");
    this.#advance(now, false);
  }

  /** Puts away all that was about the last state. */
  #begin() {
    this.#turn += 1;
    this.#goOn();
    this.#hinting.cancel();
    this.#result.clear();
    [this.#state, this.#ticked, this.#suggested] = [null, [], ""];
    this.#advice.replaceChildren();
    this.#lessons.replaceChildren();
    return this.#turn;
  }

  /** Shows what has happened, and then waits for this player's choice.
   * @param {State} now @param {boolean} isLive Whether it is shown move by move. */
  async #advance(now, isLive) {
    const [turn, place] = [this.#begin(), `${this.#match} ${now.at}`];
    const isResultSeen = !isLive && recalled("localStorage", "result-seen") === place;
    this.#goal.textContent = now.goal;
    this.#moving.tell(now.notice ?? "");
    for (const frame of now.frames) {
      if (frame.result && now.isOver) return this.#showResult(frame, frame.result, true);
      if (frame.result ? isResultSeen : !isLive || frame === now.frames.at(-1)) continue;
      const pause = new Promise((wake) => (this.#goOn = () => wake(null)));
      if (frame.result) this.#showResult(frame, frame.result, false);
      else this.#draw(frame, "");
      const time = frame.scene.trick?.winner ? AFTER_A_TRICK : PACE;
      const timer = frame.result ? 0 : setTimeout(this.#goOn, time);
      await pause;
      clearTimeout(timer);
      if (turn !== this.#turn) return;
      if (frame.result) {
        keep("localStorage", "result-seen", place);
        this.#result.clear();
        isLive = true;
      }
    }
    this.#state = now;
    const fresh = now.lessons.filter((each) => !learnt().includes(each));
    this.#lessons.replaceChildren(...fresh.map((each) => paragraph(each)));
    this.#offer(now);
    this.#talk.scrollTo(0, 0);
  }

  /** @param {Frame} frame @param {import("./play-result.js").Result} result @param {boolean} isOver */
  #showResult(frame, result, isOver) {
    const next = isOver
      ? link("Play again", "#play", "ttf-button ttf-main")
      : action("Next deal", () => this.#goOn(), "ttf-main");
    this.#result.show(this.#match, result, isOver);
    this.#draw(
      { ...frame, news: [] },
      isOver ? result.outlook[0] : `Deal ${result.deal} is over.`,
      next,
    );
    this.#talk.scrollTo(0, 0);
  }

  /** @param {State} now */
  #offer(now) {
    const marks = { ...now.scene.marks, [this.#suggested]: "hint" };
    for (const card of this.#ticked) marks[card] = "picked";
    const buttons = now.buttons.map(([choice, words]) =>
      action(words, () => this.#choose(choice), choice === this.#suggested ? "is-suggested" : ""),
    );
    if (now.toTick) {
      buttons.push(button("Put them away", () => this.#putAway(now), "ttf-main"));
      enable(buttons[0], this.#ticked.length === now.toTick);
    }
    const scene = { ...now.scene, marks, isPicking: now.toTick > 0 };
    this.#draw({ ...now, scene }, now.question, ...buttons);
  }

  /** @param {Moment} moment @param {string} question @param {...HTMLElement} choices */
  #draw({ scene, number, news }, question, ...choices) {
    this.#title.textContent = `Deal ${number}`;
    this.#table.show({ ...scene, deal: `${this.#match} ${scene.deal}` });
    // Only what is new is added, so that a screen reader does not begin again with each card.
    const told = [...this.#news.children].map((each) => each.getAttribute("data-line"));
    const kept = told.every((line, at) => line === news[at]) ? told.length : 0;
    if (!kept) this.#news.replaceChildren();
    for (const line of news.slice(kept)) {
      this.#news.appendChild(make("span", "", ...withCards(`${line} `))).dataset.line = line;
    }
    this.#question.replaceChildren(...withCards(question));
    this.#choices.replaceChildren(...choices);
    enable(this.#hint, Boolean(this.#state));
    this.#keepFocus(scene, choices);
  }

  /** The keyboard goes to the choice, unless it is there or has been taken somewhere else.
   * @param {Scene} scene @param {HTMLElement[]} choices */
  #keepFocus(scene, choices) {
    const focus = document.activeElement;
    const isOnACard = focus?.matches(".ttf-card") ?? false;
    const isAdrift = !focus?.matches("a, button, summary, dialog *, .talk") || isOnACard;
    if (!this.element.offsetParent || !(isAdrift || focus === this.#hint)) return;
    const star = this.element.querySelector('.is-suggested, [data-mark="hint"]');
    if (star instanceof HTMLElement && !isOnACard) star.focus();
    else if (!scene.playable.length) choices[0]?.focus({ preventScroll: true });
    else if (focus?.ariaDisabled !== "false" || !isOnACard) this.#table.moveFocus(1);
  }

  /** @param {string} card */
  #pick(card) {
    const now = this.#state;
    if (!now) return;
    if (!now.scene.playable.includes(card)) {
      this.#moving.tell(now.barred[card] ?? "Choose with the buttons first.");
    } else if (now.toTick) {
      const others = this.#ticked.filter((each) => each !== card);
      this.#ticked = this.#ticked.includes(card) ? others : [...others, card].slice(-now.toTick);
      const isHinted = this.#advice.hasChildNodes();
      this.#suggested = "";
      this.#hinting.cancel();
      this.#advice.replaceChildren();
      this.#offer(now);
      if (isHinted && this.#ticked.length < now.toTick) this.#showHint();
    } else this.#choose(card);
  }

  /** @param {State} now */
  #putAway(now) {
    if (this.#ticked.length === now.toTick) this.#choose(this.#ticked.join(" "));
  }

  /** @param {string} choice */
  async #choose(choice) {
    const before = this.#state;
    if (!before) return;
    const lessons = [...new Set([...learnt(), ...before.lessons])];
    keep("localStorage", "lessons", lessons.slice(-MOST_LESSONS_KEPT));
    const turn = this.#begin();
    this.#draw({ ...before, scene: whileWaiting(before.scene, choice) }, "");
    const after = await this.#moving.run("move", { match: this.#match, at: before.at, choice });
    if (turn !== this.#turn) return;
    if (after) this.#advance(after, !after.notice);
    else this.#offer((this.#state = before));
  }

  async #showHint() {
    const now = this.#state;
    if (!now) return;
    this.#advice.replaceChildren(paragraph("Thinking…"));
    const ticked = this.#ticked;
    const found = await this.#hinting.run("hint", { match: this.#match, at: now.at, ticked });
    if (this.#state !== now || this.#ticked !== ticked) return;
    this.#advice.replaceChildren();
    if (!found) return;
    if (found.notice) return this.#advance(found, false);
    const why = button("Why?", () =>
      this.#notes.show(
        "The hint",
        paragraph([found.status, found.sure, found.reason].join(" ")),
        figures(found.table),
        paragraph("These are estimates, from deals that fit what you have seen.", "small"),
      ),
    );
    this.#advice.append(paragraph(found.status), why);
    this.#suggested = found.best;
    this.#offer(now);
    this.#talk.scrollTo(0, 0);
  }
}

/** A card that is played goes to the table at once, while the others think.
 * @param {Scene} scene @param {string} choice @returns {Scene} */
function whileWaiting(scene, choice) {
  const [me, ...others] = scene.seats;
  const still = { ...scene, playable: [], onTurn: null };
  if (!scene.trick) return still;
  const earlier = scene.trick.winner ? [] : scene.trick.plays;
  return {
    ...still,
    seats: [{ ...me, cards: me.cards.filter((card) => card !== choice) }, ...others],
    trick: { plays: [...earlier, [me.seat, choice]], winner: "" },
  };
}
