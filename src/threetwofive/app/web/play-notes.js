// What is a tap away from the table: the score sheet, the rules in force, and a hint's figures.

import { button, make } from "../../display/web/cards.js";
import { addressOf } from "./address.js";
import { coloursSwitch } from "./colours.js";
import { Errand } from "./server.js";
import { bullets, figures, link, paragraph } from "./ui.js";

export class MatchNotes {
  #title = make("h2", "");
  #body = make("div", "notes-body");
  #errand = new Errand();
  #colours = coloursSwitch();
  element = make("dialog", "notes");

  constructor() {
    const close = button("Close", () => this.element.close());
    this.#title.id = "notes-title";
    this.#body.tabIndex = 0;
    this.element.setAttribute("aria-labelledby", this.#title.id);
    this.element.append(
      make("div", "notes-bar", this.#title, close),
      this.#errand.element,
      this.#body,
    );
    this.element.addEventListener(
      "click",
      ({ target }) => target === this.element && close.click(),
    );
    this.element.addEventListener("close", () => this.#errand.cancel());
    window.addEventListener("hashchange", () => this.element.close());
  }

  /** @param {string} title @param {...(Node | string)} parts */
  show(title, ...parts) {
    this.#title.textContent = title;
    this.#body.replaceChildren(...parts);
    if (!this.element.open) this.element.showModal();
  }

  /** @param {string} match */
  async showScore(match) {
    this.show("The score");
    const found = await this.#errand.run("match-notes", { match });
    if (!found) return;
    const [headings, ...lines] = /** @type {string[][]} */ (found.sheet);
    const [totals, ...deals] = lines.reverse();
    const linked = deals.map(([deal, ...cells]) => [
      link(`Review ${deal}`, addressOf("review", { match, deal }), ""),
      ...cells,
    ]);
    this.#body.append(
      figures([
        headings.map((name) => document.createTextNode(name)),
        totals.map((cell) => make("strong", "", cell)),
        ...linked,
      ]),
      deals.length
        ? paragraph("Each cell has the tricks taken of the quota, and the points.", "small")
        : "",
      make("h3", "", "This deal so far"),
      bullets(found.log),
    );
  }

  /** @param {string} match */
  async showRules(match) {
    this.show("The rules");
    const found = await this.#errand.run("match-notes", { match });
    if (!found) return;
    const chapters = Object.entries(found.book).flatMap(([title, sentences]) => [
      make("h3", "", title),
      bullets(sentences),
    ]);
    this.show(`The rules: ${found.rules}`, this.#colours, ...chapters);
  }
}
