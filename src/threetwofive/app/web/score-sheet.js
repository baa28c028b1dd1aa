// One score sheet: the totals, the deal to come, its tricks to tap in, and the deals so far.

import { button, make } from "../../display/web/cards.js";
import { Interview } from "./interview.js";
import { Errand } from "./server.js";
import { action, controls, download, field, figures, folded, link, paragraph } from "./ui.js";

/**
 * @typedef {{tricks: number, quota: number, points: number}} Cell
 *
 * @typedef {object} Sheet
 * @property {string[]} names
 * @property {number[]} totals
 * @property {string[]} winners
 * @property {string} won
 * @property {number} extra The deals that were scored after the match was won.
 * @property {string} [changed] What the last tap did to an old deal.
 * @property {number} number Of the deal that is being entered.
 * @property {boolean} isOld That deal is being corrected.
 * @property {boolean} isOver
 * @property {{name: string, role: string, quota: number}[]} [seats] In the order of play.
 * @property {string[]} [pulls]
 * @property {{deal: number, cells: Cell[], owed: string[]}[]} rows
 * @property {string} rules
 * @property {string[]} goal
 */

const REMOVE =
  "Remove this deal? Later deals keep each player's tricks, but their seats, quotas and points " +
  "can change. Undo brings it back.";
const SEATS = ["Calls trump (seat 5)", "Third player (seat 3)", "Deals (seat 2)"];

/** @param {string} words @param {(names: string[]) => void} onSubmit */
export function namesForm(words, onSubmit) {
  const boxes = SEATS.map(() =>
    Object.assign(make("input", ""), { maxLength: 40, required: true }),
  );
  const fields = SEATS.map((seat, at) => field(seat, boxes[at]));
  const element = make(
    "form",
    "",
    ...fields,
    controls(make("button", "ttf-button ttf-main", words)),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(boxes.map((box) => box.value));
  });
  const fill = (/** @type {string[]} */ names) =>
    boxes.forEach((box, at) => (box.value = names[at] ?? ""));
  return { element, fill };
}

export class ScoreSheet {
  #key = "";
  #errand = new Errand();
  #talk = new Interview(
    "sheet-step",
    () => ({ sheet: this.#key }),
    (sheet) => this.#draw(sheet),
  );
  #totals = make("ul", "totals");
  #next = make("div", "next-deal");
  #rows = make("div", "sheet-rows");
  #goal = make("p", "small");
  #names = namesForm("Change the names", (names) => this.#rename(names));
  #renaming = folded("Names and first seats", this.#names.element);
  #leave = button("Leave it as it was", () => this.#turnTo());
  #remove = action(
    "Remove this deal",
    () => confirm(REMOVE) && this.#talk.set({ remove: ["yes"] }),
  );
  /** @type {string[]} The state of the sheet on which taps are made. */
  #version = [];
  element = make("div", "beside");

  constructor() {
    this.#next.ariaLive = "polite";
    this.#talk.controls.append(this.#leave, this.#remove);
    this.#talk.answer.append(this.#talk.told);
    const others = controls(
      link("New sheet, or an old one", "#score?all"),
      action("Download", () => this.#download()),
    );
    const title = make("h2", "ttf-spoken", "The score");
    this.element.append(
      make("div", "", title, this.#totals, this.#next, this.#talk.element),
      make("div", "", this.#rows, this.#goal, this.#renaming, this.#errand.element, others),
    );
  }

  /** @param {string} key */
  open(key) {
    if (key !== this.#key) this.element.classList.add("is-unopened");
    this.#key = key;
    return this.#talk.open(key);
  }

  /** @param {number} [deal] The one to correct, or none for the one to come. */
  #turnTo(deal) {
    this.#talk.set({ version: this.#version, deal: deal ? [String(deal)] : [] }, true);
    window.scrollTo(0, 0);
  }

  /** @param {Sheet} sheet */
  #draw(sheet) {
    const { names, totals, winners, isOld, extra, changed } = sheet;
    this.#version = this.#talk.facts.version;
    this.element.classList.remove("is-unopened");
    this.#totals.replaceChildren(
      ...names.map((name, at) =>
        make(
          "li",
          winners.includes(name) && !extra ? "has-won" : "",
          make("span", "", name),
          " ",
          make("strong", "", String(totals[at])),
        ),
      ),
    );
    this.#next.replaceChildren(
      changed ? make("p", "", `${changed} Undo takes that back.`) : "",
      sheet.won ? make("p", "good", sheet.won) : "",
      ...dealToCome(sheet),
    );
    this.#leave.hidden = this.#remove.hidden = !isOld;
    this.#rows.replaceChildren(...this.#lines(sheet));
    this.#goal.textContent = `The rules are ${sheet.rules}. ${sheet.goal.join(" ")}`;
    if (!this.#renaming.open) this.#names.fill(names);
  }

  /** The latest first, since that is where a slip is most often found. @param {Sheet} sheet */
  #lines({ names, rows, extra }) {
    if (!rows.length) return [];
    const lines = [...rows].reverse().map(({ deal, cells }) => {
      const correct = button(`${deal} ✎`, () => this.#turnTo(deal));
      correct.ariaLabel = `Correct deal ${deal}`;
      const scored = cells.map(({ tricks, quota, points }) =>
        make(
          "span",
          "",
          `${tricks} of ${quota} `,
          make("strong", "", points > 0 ? `+${points}` : points ? `−${-points}` : ""),
        ),
      );
      return [correct, ...scored];
    });
    const headings = ["Deal", ...names].map((name) => document.createTextNode(name));
    const debts = [...rows].reverse().filter(({ owed }) => owed.length);
    const table = figures([headings, ...lines]);
    if (extra) {
      const words = `The match ended with deal ${rows.length - extra}. Those above are extra.`;
      const end = Object.assign(make("td", "match-end", words), { colSpan: headings.length });
      table.querySelectorAll("tr")[extra].after(make("tr", "", end));
    }
    return [
      table,
      ...debts.map(({ deal, owed }) => make("p", "", `Deal ${deal}: ${owed.join(" ")}`)),
      paragraph("Tricks of the quota, and points. Tap a deal to correct it.", "small"),
    ];
  }

  /** @param {string[]} names */
  async #rename(names) {
    const facts = await this.#errand.run("rename-sheet", { sheet: this.#key, names });
    if (!facts) return;
    this.#renaming.open = false;
    this.#talk.set(facts, true);
    window.scrollTo(0, 0);
  }

  async #download() {
    const found = await this.#errand.run("sheet-record", { sheet: this.#key });
    if (found) download(`score-${this.#key}.json`, found.text);
  }
}

/** @param {Sheet} sheet */
function dealToCome({ number, isOld, seats, pulls }) {
  if (!seats) return [];
  const places = seats.map(({ name, role, quota }) =>
    make("li", "", make("strong", "", name), ` ${role ? `${role}, and ` : ""}needs ${quota}`),
  );
  return [
    make(
      "h3",
      "",
      `${isOld ? "Correcting deal" : "Deal"} ${number}`,
      make("small", "small", " in the order of play"),
    ),
    make("ol", "", ...places),
    pulls?.length ? make("p", "", pulls.join(" ")) : "",
  ];
}
