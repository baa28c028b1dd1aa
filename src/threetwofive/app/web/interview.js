// Facts that are tapped in. The app says what to ask, and what each tap makes of the facts.

import {
  button,
  cardElement,
  cardWords,
  enable,
  isEnabled,
  make,
  withCards,
} from "../../display/web/cards.js";
import { rulesLink } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { controls, keep, link, paragraph, recalled } from "./ui.js";

/**
 * @typedef {Record<string, string[]>} Facts
 * @typedef {{words: string, sets: Facts}} Option
 * @typedef {{words: string, isAllowed: boolean, options?: Option[]}} Saying
 *
 * @typedef {object} Step
 * @property {string} prompt
 * @property {Option[]} options
 * @property {boolean} [isNumbers]
 * @property {import("../../display/web/table.js").Pack} [pack] If cards are shown.
 * @property {string[]} [only] Those of a hand, in place of the whole pack.
 * @property {Record<string, Facts>} [taps] What each card sets.
 * @property {Record<string, Saying>} [says] What is told of a card that sets nothing.
 * @property {string[]} [chosen]
 * @property {string} [count]
 *
 * @typedef {object} Reply
 * @property {Facts} facts
 * @property {(Option & {label: string})[]} told
 * @property {Step | null} step
 * @property {string} problem
 * @property {boolean} [isFresh] The facts were used up, so there is nothing to undo, unless:
 * @property {Facts} [undo] With these, the facts before the last tap take back what it did.
 */

const TOOLS = { score: "Keep score", ask: "Ask", settle: "Settle a deal" };
const MOST_UNDONE = 100;

/** The three screens for a real game share one tab. @param {keyof typeof TOOLS} name */
export function toolsBar(name) {
  const links = Object.entries(TOOLS).map(([each, words]) =>
    Object.assign(link(words, `#${each}`, ""), { ariaCurrent: each === name ? "page" : null }),
  );
  return make("div", "tools", ...links);
}

export class Interview {
  /** @type {Facts} */
  facts = {};
  /** @type {Facts[]} */
  #earlier = [];
  /** @type {Step | null} */
  #step = null;
  /** Taps wait their turn, so that none is lost however quickly they come. */
  #queue = Promise.resolve();
  #subject = "";
  #opened = 0;
  #question;
  #about;
  #onReply;
  #errand = new Errand();
  #prompt = make("p", "prompt");
  #problem = make("p", "problem");
  #pad = make("div", "pad");
  #layout = "";
  #lastPressed = "";
  #saying = make("div", "saying");
  #options = make("div", "options");
  #undo = button("Undo", () => this.#inTurn(() => this.#goBack()));
  /** @type {HTMLElement[]} */
  #onceBegun = [];
  /** For whatever the screen makes of the facts. */
  answer = make("div", "");
  /** The row of Undo, to which a screen may add. */
  controls = controls(this.#undo);
  told = make("ul", "told");
  element = make("section", "interview");

  /**
   * @param {string} question @param {() => object} about What is sent beside the facts.
   * @param {(reply: any) => void} onReply
   */
  constructor(question, about, onReply) {
    this.#question = question;
    this.#about = about;
    this.#onReply = onReply;
    this.#prompt.tabIndex = -1;
    this.#prompt.ariaLive = this.#saying.ariaLive = "polite";
    this.#problem.setAttribute("role", "alert");
    const asking = [this.#prompt, this.#problem, this.#errand.element, this.#pad, this.#saying];
    this.element.append(...asking, this.#options, this.answer, this.controls);
    this.#pad.addEventListener("keydown", (event) => this.#moveOnThePad(event));
    this.element.addEventListener(
      "keydown",
      (e) => e.repeat && e.key === "Enter" && e.preventDefault(),
    );
  }

  /** Goes on from the facts that this browser has kept. @param {string} subject */
  open(subject) {
    if (subject !== this.#subject) this.#earlier = [];
    const kept = recalled("localStorage", `facts-${this.#question}`);
    [this.#subject, this.facts] = [subject, kept?.subject === subject ? kept.facts : {}];
    this.#opened += 1;
    return (this.#queue = this.#send());
  }

  /** @param {Facts} sets @param {boolean} isAlone Whether all other facts are dropped. */
  set(sets, isAlone = false) {
    this.#inTurn(() => this.#change({ ...(isAlone ? {} : this.facts), ...sets }));
  }

  /** A whole screen, with the facts beside it. The `buttons` wait for the first fact.
   * @param {keyof typeof TOOLS} name @param {string} title @param {...HTMLElement} buttons */
  screen(name, title, ...buttons) {
    const afresh = button("New deal", () => this.set({}, true));
    const tip = make("span", "", "Tap a fact to change it. ");
    this.#onceBegun = [...buttons, afresh, tip];
    this.controls.append(...buttons, afresh);
    const rules = make("p", "small", tip, "The rules are ", rulesLink(), ".");
    const body = make("div", "beside", this.element, make("div", "", this.told, rules));
    const element = make("div", "", toolsBar(name), make("h2", "ttf-spoken", title), body);
    return { element, show: () => this.open(""), tabFor: () => "score" };
  }

  /** @param {string} card Or none, for "". */
  suggest(card) {
    for (const each of this.#pad.querySelectorAll("button")) {
      each.dataset.mark = each.dataset.card === card ? "hint" : "";
    }
  }

  /** @param {() => unknown} tap */
  #inTurn(tap) {
    const opened = this.#opened;
    this.#queue = this.#queue.then(async () => void (opened === this.#opened && (await tap())));
  }

  /** @param {Facts} facts */
  #change(facts) {
    this.#earlier = [...this.#earlier.slice(-MOST_UNDONE), this.facts];
    this.facts = facts;
    return this.#send();
  }

  #goBack() {
    this.facts = this.#earlier.pop() ?? this.facts;
    return this.#send();
  }

  #keep() {
    keep("localStorage", `facts-${this.#question}`, { subject: this.#subject, facts: this.facts });
  }

  async #send() {
    const opened = this.#opened;
    this.#keep();
    this.element.ariaBusy = "true";
    /** @type {Reply | null} */
    const reply = await this.#errand.run(this.#question, { ...this.#about(), facts: this.facts });
    if (opened !== this.#opened) return;
    if (reply) {
      const hadFocus = this.element.matches(":focus-within") || this.told.matches(":focus-within");
      [this.facts, this.#step] = [reply.facts, reply.step];
      const last = reply.undo && this.#earlier.pop();
      if (last) this.#earlier.push({ ...last, ...reply.undo });
      else if (reply.isFresh) this.#earlier = [];
      this.#keep();
      this.#draw(reply);
      this.#onReply(reply);
      if (hadFocus) this.#keepFocus();
    }
    this.element.ariaBusy = "false";
  }

  /** @param {Option} option */
  #button({ words, sets }) {
    const step = this.#step;
    // The second half of a double tap must answer neither this question again, nor the next.
    const node = button("", ({ detail }) => {
      if (detail > 1 && words === this.#lastPressed) return;
      this.#lastPressed = words;
      this.#inTurn(() => step === this.#step && this.#change({ ...this.facts, ...sets }));
    });
    node.append(make("span", "", ...withCards(words)));
    return node;
  }

  /** @param {Reply} reply */
  #draw({ step, told, problem }) {
    const count = step?.count ? [" ", make("small", "", step.count)] : [];
    this.#prompt.replaceChildren(...withCards(step?.prompt ?? ""), ...count);
    this.#problem.replaceChildren(...(problem ? withCards(problem) : []));
    this.#saying.replaceChildren();
    this.#options.replaceChildren(...(step?.options ?? []).map((each) => this.#button(each)));
    this.#options.classList.toggle("numbers", Boolean(step?.isNumbers));
    this.#undo.hidden = !this.#earlier.length;
    for (const each of this.#onceBegun) each.hidden = !told.length;
    this.#drawPad(step);
    const rows = told.map(({ label, ...option }) => {
      const node = this.#button(option);
      node.prepend(make("small", "", label), " ");
      node.addEventListener("click", () => this.element.scrollIntoView({ block: "nearest" }));
      return make("li", "", node);
    });
    this.told.replaceChildren(...rows);
  }

  /** The cards keep their places for as long as the same ones are shown. @param {Step | null} step */
  #drawPad(step) {
    const { pack, only, taps = {}, says = {}, chosen } = step ?? {};
    const layout = JSON.stringify([pack, only]);
    if (layout !== this.#layout) {
      const groups = (pack?.groups ?? []).map((group) =>
        group.filter((card) => only?.includes(card) ?? true),
      );
      const cards = groups.flatMap((group) =>
        group.map((card, at) => this.#card(card, Boolean(pack?.trumps.includes(card)), !at)),
      );
      this.#pad.replaceChildren(...cards);
      this.#pad.classList.toggle("hand", Boolean(only));
      this.#pad.style.setProperty(
        "--columns",
        String(Math.max(1, ...groups.map((each) => each.length))),
      );
    }
    this.#layout = layout;
    for (const node of this.#pad.querySelectorAll("button")) {
      const card = node.dataset.card ?? "";
      enable(node, card in taps || Boolean(only && card in says));
      node.classList.toggle(
        "is-out",
        says[card]?.isAllowed === false || (!only && !(card in taps)),
      );
      node.ariaPressed = chosen ? String(chosen.includes(card)) : null;
      node.dataset.mark = "";
    }
  }

  /** @param {string} card @param {boolean} isTrump @param {boolean} isFirst Of its suit. */
  #card(card, isTrump, isFirst) {
    const face = cardElement(card, isTrump);
    const node = make("button", `${face.className}${isFirst ? " is-first" : ""}`, ...face.children);
    for (const part of node.children) part.ariaHidden = "true";
    node.append(make("span", "ttf-spoken", cardWords(card)));
    node.dataset.card = card;
    node.addEventListener("click", () => this.#inTurn(() => this.#tap(card)));
    return node;
  }

  /** @param {string} card */
  #tap(card) {
    const [sets, saying] = [this.#step?.taps?.[card], this.#step?.says?.[card]];
    if (sets) return this.#change({ ...this.facts, ...sets });
    if (!saying) return null;
    const options = (saying.options ?? []).map((each) => this.#button(each));
    this.#saying.replaceChildren(
      paragraph(saying.words, saying.isAllowed ? "good" : "bad"),
      ...options,
    );
    return this.#saying.scrollIntoView({ block: "nearest" });
  }

  /** The keyboard stays where it was if it can, and otherwise goes to the first choice. */
  #keepFocus() {
    if (this.element.querySelector(":focus:not([hidden], [hidden] *)")) return;
    const first = [...this.element.querySelectorAll("button")].find(
      (each) => isEnabled(each) && each.offsetParent,
    );
    (first ?? this.#prompt).focus({ preventScroll: true });
  }

  /** Left and right go by cards, and up and down by suits. @param {KeyboardEvent} event */
  #moveOnThePad(event) {
    const cards = [...this.#pad.querySelectorAll("button")];
    const at = cards.findIndex((each) => each === event.target);
    const firsts = cards.flatMap((each, place) => (each.matches(".is-first") ? [place] : []));
    const suit = firsts.filter((first) => first <= at).length - 1;
    const inSuit = (/** @type {number} */ other) =>
      Math.min(firsts[other] + at - firsts[suit], (firsts[other + 1] ?? cards.length) - 1);
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: inSuit(suit - 1),
      ArrowDown: inSuit(suit + 1),
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    cards[to]?.focus();
  }
}
