// A review to walk through: a graph, what decided each deal, and the play on the card table.

import { button, make, withCards } from "./cards.js";
import { chancesGraph } from "./chances.js";
import { Stepper } from "./stepper.js";
import { CardTable } from "./table.js";

/**
 * @typedef {import("./table.js").Scene} Scene
 * @typedef {{seat: string, card: string, comment: string, isKey: boolean, winner?: string, note?: string}} Play
 * @typedef {{label: string, scene: Scene, plays: Play[], status: string}} Line
 * @typedef {{scene: Scene, status: string, isWrong: boolean, reason: string, terms: string[], lines: Line[], before: string}} Frame
 * @typedef {{step: number, text: string}} Moment
 * @typedef {{number: number, title: string, facts: string[], moments: Moment[], none: string, terms: string[], graph: import("./chances.js").Graph | null, frames: Frame[]}} Deal
 * @typedef {{deals: Deal[], accounts: string[][], accountTitle: string, accountNote: string}} Review
 * @typedef {{deal: number, step: number}} Place
 */

/** @param {string} text @param {string} [className] */
const sentence = (text, className = "") => make("p", className, ...withCards(text));

/** The table after so many cards of a line. @param {Line} line @param {number} count */
function sceneAfter(line, count) {
  const scene = structuredClone(line.scene);
  for (const { seat, card, winner, note } of line.plays.slice(0, count)) {
    const earlier = scene.trick && !scene.trick.winner ? scene.trick.plays : [];
    scene.trick = { plays: [...earlier, [seat, card]], winner: winner ?? "" };
    for (const each of scene.seats) {
      each.cards = each.cards.filter((held) => held !== card);
      if (note && each.seat === winner) each.note = note;
    }
  }
  return scene;
}

/** @param {Review} review */
function accountsOf({ accounts: [headings, ...rows], accountTitle, accountNote }) {
  if (!headings) return [];
  const row = (/** @type {string[]} */ cells, /** @type {"th" | "td"} */ tag) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const table = make("table", "figures", row(headings, "th"), ...rows.map((r) => row(r, "td")));
  const title = make("h2", "", accountTitle);
  return [make("section", "panel", title, table, sentence(accountNote, "small"))];
}

export class ReviewView {
  /** For whatever the host adds to the present step. */
  extras = make("div", "ttf-controls");
  /** @type {Review | null} */
  #review = null;
  /** @type {Deal | null} */
  #deal = null;
  #step = 0;
  /** @type {Line | null} The line on the table, if it is not the play itself. */
  #line = null;
  /** @type {(Line | null)[]} */
  #offered = [];
  #cardsOfLine = 0;
  #onMove;
  #table = new CardTable(() => {});
  #stepper = new Stepper(
    () => this.#advance(-1),
    () => (this.element.offsetParent ? this.#advance(1) : this.#stepper.stop()),
  );
  #picker = make("select", "");
  #summary = make("div", "");
  #lines = make("span", "ttf-lines");
  #status = make("p", "status");
  #reason = make("div", "");
  #board;
  #moments = make("section", "panel");
  #accounts = make("div", "");

  /** @param {(place: Place) => void} onMove Asks the host to `show` another place. */
  constructor(onMove) {
    this.#onMove = onMove;
    this.#picker.ariaLabel = "Deal";
    this.#picker.addEventListener("change", () =>
      onMove({ deal: Number(this.#picker.value), step: 0 }),
    );
    this.#status.setAttribute("role", "status");
    const controls = make("div", "ttf-controls", this.#stepper.element, this.#lines);
    const parts = [this.#table.element, controls, this.#status, this.#reason, this.extras];
    this.#board = make("div", "ttf-board", ...parts);
    const sections = [this.#summary, this.#board, this.#moments, this.#accounts];
    this.element = make("div", "ttf-review", this.#picker, ...sections);
  }

  /** @param {Review} review @param {Place} place @returns {Frame | undefined} */
  show(review, place) {
    if (review !== this.#review) this.#layOutReview(review);
    const deal = review.deals.find(({ number }) => number === place.deal) ?? review.deals[0];
    if (!deal) return undefined;
    if (deal !== this.#deal) this.#layOutDeal(deal);
    this.#step = deal.frames[place.step] ? place.step : 0;
    this.#line = null;
    const frame = deal.frames[this.#step];
    this.#board.hidden = !frame;
    if (!frame || frame.reason) this.#stepper.stop();
    if (frame) this.#layOutStep(frame);
    return frame;
  }

  /** @param {Review} review */
  #layOutReview(review) {
    this.#review = review;
    const options = review.deals.map(({ number, title }) => new Option(title, String(number)));
    this.#picker.replaceChildren(...options);
    this.#picker.hidden = options.length < 2;
    this.#accounts.replaceChildren(...accountsOf(review));
  }

  /** @param {Deal} deal */
  #layOutDeal(deal) {
    this.#deal = deal;
    this.#picker.value = String(deal.number);
    const goTo = (/** @type {number} */ step) => {
      this.#onMove({ deal: deal.number, step });
      this.#status.scrollIntoView({ block: "nearest" });
      this.#table.element.scrollIntoView({ block: "nearest" });
    };
    this.#summary.replaceChildren(
      ...(this.#picker.hidden ? [make("h2", "", deal.title)] : []),
      ...deal.facts.map((fact) => sentence(fact)),
      ...(deal.graph ? [chancesGraph(deal.graph, goTo)] : []),
    );
    const items = deal.moments.map(({ step, text }) =>
      make(
        "li",
        "",
        ...withCards(text),
        " ",
        button("Show me", () => goTo(step)),
      ),
    );
    const told = items.length ? make("ul", "", ...items) : sentence(deal.none);
    const terms = deal.terms.map((term) => sentence(term, "small"));
    this.#moments.replaceChildren(make("h2", "", "What decided it"), told, ...terms);
    this.#moments.hidden = !deal.frames.length;
  }

  /** @param {Frame} frame */
  #layOutStep(frame) {
    // The lines of the latest moment stay on offer while the real play is stepped through.
    const frames = this.#deal?.frames.slice(0, this.#step + 1) ?? [];
    const moment = frames.map(({ lines }) => lines.length > 0).lastIndexOf(true);
    this.#offered = moment < 0 ? [] : [null, ...frames[moment].lines];
    const buttons = this.#offered.map((line) => {
      const node = button("", () => this.#follow(line, moment));
      node.append(make("span", "", ...withCards(line?.label ?? "As played")));
      return node;
    });
    this.#lines.replaceChildren(...buttons);
    this.#tell(frame);
  }

  /** @param {Line | null} line @param {number} moment The step at which it begins. */
  #follow(line, moment) {
    this.#stepper.stop();
    [this.#line, this.#cardsOfLine] = [line, 0];
    this.#tell(this.#deal?.frames[line ? moment : this.#step]);
  }

  /** @param {Frame | undefined} frame */
  #tell(frame) {
    const terms = (frame?.terms ?? []).map((term) => sentence(term, "small"));
    this.#reason.replaceChildren(...(frame?.reason ? [sentence(frame.reason)] : []), ...terms);
    this.#draw();
  }

  /** @param {number} by */
  #advance(by) {
    if (this.#line) {
      this.#cardsOfLine += by;
      this.#draw();
    } else if (this.#deal) this.#onMove({ deal: this.#deal.number, step: this.#step + by });
  }

  #draw() {
    const [frames, line] = [this.#deal?.frames ?? [], this.#line];
    const frame = frames[this.#step];
    const scene = line ? sceneAfter(line, this.#cardsOfLine) : frame.scene;
    const [at, last] = line
      ? [this.#cardsOfLine, line.plays.length]
      : [this.#step, frames.length - 1];
    this.#table.show(scene);
    const play = line?.plays[this.#cardsOfLine - 1];
    this.#status.replaceChildren(...withCards(play?.comment ?? (line ?? frame).status));
    this.#status.classList.toggle("ttf-key-trick", Boolean(play?.isKey));
    this.#status.classList.toggle("ttf-wrong", frame.isWrong && !line);
    const pressed = this.#offered.indexOf(line);
    [...this.#lines.children].forEach((each, n) => (each.ariaPressed = String(n === pressed)));
    this.#stepper.show(at > 0, at < last, Boolean(scene.trick?.winner));
  }
}
