// The ways to get a position: tapping its cards in, pasting it, or a random deal.

import { make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { keptEvenings } from "./evenings.js";
import { fileOpener } from "./files.js";
import { addressInside } from "./links.js";
import { nameOf, rulesInUse } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { tapping } from "./tapping.js";
import { action, controls, folded, isSame, keptText, link, paragraph, rows } from "./ui.js";

/** @typedef {{position: string, rules: import("./address.js").Stated, label: string, notes: string[], guessed?: string[]}} Found */

const EXAMPLE = "Players: Asha, Bela, Chet\nTrump: hearts\nAS 8S KS\n…and so on, a trick to a line";

/** @param {Found} found */
const addressFor = ({ position, guessed, rules }) =>
  addressOf("solve", { position, guessed: guessed?.join("-"), rules });

/** Those in use, or those of the position that is being edited. */
let rules = rulesInUse();

/** @param {object} asked @param {Errand} errand */
async function solveDeal(asked, errand) {
  const found = await errand.run("deal", { ...asked, rules });
  if (found) go(addressFor(found));
  return Boolean(found);
}

/** The box has no numbers on its lines, so the one that a message names is selected.
 * @param {HTMLTextAreaElement} box @param {number} number */
function selectLine(box, number) {
  const lines = box.value.split("\n");
  if (number > lines.length) return;
  const end = lines.slice(0, number).join("\n").length;
  // Lines may wrap, so a copy of the box that ends with that line tells how far down it is.
  const copy = Object.assign(make("textarea", ""), { value: box.value.slice(0, end) });
  Object.assign(copy.style, { height: "0", minHeight: "0" });
  box.after(copy);
  const top = copy.scrollHeight - box.clientHeight / 2;
  copy.remove();
  box.setSelectionRange(end - lines[number - 1].length, end);
  box.focus({ preventScroll: true });
  box.scrollTop = top;
}

function pasting() {
  const errand = new Errand();
  const box = keptText("pasted", "A position or an evening");
  box.placeholder = EXAMPLE;
  const choices = make("div", "");

  async function read() {
    choices.replaceChildren();
    const address = addressInside(box.value);
    if (address) return go(address);
    const asked = { text: box.value, rules };
    const answer = await errand.run("read", asked);
    if (answer?.isAMatch) {
      const kept = await errand.run("review", asked, "Reading the evening…");
      const address = kept && addressOf("review", { evening: kept.evening });
      if (kept?.notes.length)
        choices.append(rows([[kept.notes.join(" "), link("Review it", address)]]));
      else if (kept) go(address);
    } else if (answer) {
      /** @type {Found[]} */
      const found = answer.positions;
      if (found.length === 1 && !found[0].notes.length && !answer.notes.length)
        return go(addressFor(found[0]));
      choices.append(
        ...answer.notes.map((/** @type {string} */ note) => paragraph(note, "small")),
        rows(
          found.map((each) => [
            [`${each.label}.`, ...each.notes].join(" "),
            link("Solve it", addressFor(each)),
          ]),
        ),
      );
    }
    choices.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (errand.faultyLine) selectLine(box, errand.faultyLine);
  }

  const element = folded(
    "Paste a position or an evening",
    paragraph(
      "Paste three hands in any usual form, a link that someone sent, or the tricks of a whole evening to have it reviewed.",
      "small",
    ),
    box,
    controls(action("Read it", read, "ttf-main"), fileOpener(box, errand)),
    errand.element,
    choices,
  );
  return Object.assign(element, { open: Boolean(box.value) });
}

export function entering() {
  const errand = new Errand();
  const [tapped, evenings] = [tapping(solveDeal), keptEvenings()];
  const rulesLink = link("", "#rules", "");
  const element = make(
    "div",
    "",
    make("h2", "", "Solve a deal"),
    make(
      "p",
      "",
      "See the best play with all three hands face up, under the rules ",
      rulesLink,
      ".",
    ),
    controls(action("Take a random deal", () => solveDeal({}, errand), "ttf-main")),
    errand.element,
    tapped.element,
    pasting(),
    evenings.element,
  );
  /** @param {import("./address.js").Rules} given */
  function show(given) {
    rules = given;
    rulesLink.textContent = nameOf(rules);
    rulesLink.href = addressOf("rules", isSame(rules, rulesInUse()) ? {} : { rules });
    tapped.show(rules);
    evenings.show();
  }
  return { element, show, startFrom: tapped.startFrom, clearIfSolved: tapped.clearIfSolved };
}
