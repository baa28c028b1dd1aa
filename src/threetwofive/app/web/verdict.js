// The checker's verdict: what goes wrong, shown on the table, and repairs that take one tap.

import { make } from "../../display/web/cards.js";
import { CardTable } from "../../display/web/table.js";
import { Errand } from "./server.js";
import { action, bullets, isSame, paragraph, redraw } from "./ui.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {{text: string, scene: import("../../display/web/table.js").Scene | null, barred: string[]}} Example
 * @typedef {object} Verdict
 * @property {boolean} isSound
 * @property {string} headline
 * @property {Example[]} examples
 * @property {string[]} conflicts
 * @property {{words: string, rules: Stated}[]} repairs
 * @property {string[]} remarks
 */

const SOUND =
  "It is proved that a match can be played to its end, with a legal move at every turn.";

/** @param {Example} example */
function drawnExample({ text, scene, barred }) {
  const table = scene && new CardTable(() => {});
  if (scene) table?.show(scene);
  return [paragraph(text), table?.element ?? "", barred.length ? bullets(barred) : ""];
}

/** The check of one set of rules at a time. */
export class Check {
  #errand = new Errand();
  #headline = make("p", "");
  #onRepair;
  /** @type {unknown} */
  #asked = null;
  /** @type {Promise<Verdict | null>} */
  #answer = Promise.resolve(null);
  /** False until these very rules are proved sound. */
  isSound = false;
  summary = make("div", "", this.#headline, this.#errand.element);
  details = make("section", "panel verdict");

  /** @param {((rules: Stated) => void) | null} onRepair */
  constructor(onRepair) {
    this.#onRepair = onRepair;
    this.#headline.setAttribute("role", "status");
  }

  /** Ends once these rules have their verdict, or others are asked about. @param {Stated} rules */
  async of(rules) {
    const asked = { ...rules, name: "" };
    if (!isSame(asked, this.#asked)) this.#answer = this.#run((this.#asked = asked), rules);
    return Boolean((await this.#answer)?.isSound);
  }

  showWhy() {
    this.details.scrollIntoView();
    this.details.tabIndex = -1;
    this.details.focus({ preventScroll: true });
  }

  /** @param {unknown} asked @param {Stated} rules */
  async #run(asked, rules) {
    this.isSound = false;
    this.#headline.replaceChildren();
    redraw(this.details);
    /** @type {Verdict | null} */
    const found = await this.#errand.run("check", { rules }, "Checking…");
    if (found) this.#draw(found);
    else if (asked === this.#asked) this.#asked = null;
    return found;
  }

  /** @param {Verdict} verdict */
  #draw({ isSound, headline, examples, conflicts, repairs, remarks }) {
    this.isSound = isSound;
    const see = action(isSound ? "Details" : "See why", () => this.showWhy(), "inline");
    this.#headline.append(make("span", isSound ? "good" : "bad", headline), " ", see);
    const ways = (this.#onRepair ? repairs : []).map(({ words, rules }) =>
      action(words, () => this.#onRepair?.(rules), "repair"),
    );
    this.details.append(
      make("h2", "", "What the check found"),
      isSound ? paragraph(SOUND) : "",
      ...examples.flatMap(drawnExample),
      ...conflicts.map((text) => paragraph(text)),
      ...(ways.length ? [make("h3", "", "Any one of these repairs them"), ...ways] : []),
      remarks.length ? bullets(remarks) : "",
    );
  }
}
