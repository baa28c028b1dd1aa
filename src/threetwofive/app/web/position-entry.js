// The ways to get a position: tapping its cards in, pasting it, or a random deal.

import { cardElement, make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { nameOf, rulesInUse } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { fileOpener } from "./files.js";
import { keptEvenings } from "./evenings.js";
import {
  action,
  controls,
  field,
  folded,
  keep,
  keptText,
  link,
  paragraph,
  picker,
  recalled,
  rows,
} from "./ui.js";

/** @typedef {{position: string, rules: import("./address.js").Stated, label: string, notes: string[]}} Found */

const SEATS = ["5", "3", "2"];
const EXAMPLE = "Players: Asha, Bela, Chet\nTrump: hearts\nAS 8S KS\n…and so on, a trick to a line";

/** @param {Found} found */
const addressFor = (found) => addressOf("solve", { position: found.position, rules: found.rules });

/** Those in use, or those of the position that is being edited. */
let rules = rulesInUse();

/** @param {Errand} errand @param {object} hands */
async function solveDeal(errand, hands) {
  const found = await errand.run("deal", { ...hands, rules });
  if (found) go(addressFor(found));
}

function tapping() {
  /** @type {Record<string, string>} */
  let holders = recalled("sessionStorage", "holders") ?? {};
  let seat = "5";
  const errand = new Errand();
  const pack = make("div", "pack");
  const leader = picker(SEATS.map((each) => [each, `Seat ${each}`]));
  const handOf = (/** @type {string} */ of) =>
    Object.keys(holders).filter((card) => holders[card] === of);
  const hands = () => Object.fromEntries(SEATS.map((each) => [each, handOf(each)]));
  const seats = SEATS.map((each) => action("", () => ((seat = each), draw())));

  function draw() {
    keep("sessionStorage", "holders", holders);
    SEATS.forEach((each, at) => {
      seats[at].textContent = `Seat ${each}: ${handOf(each).length}`;
      seats[at].ariaPressed = String(each === seat);
    });
    for (const node of pack.querySelectorAll("button")) {
      const holder = (node.dataset.seat = holders[node.dataset.name ?? ""] ?? "");
      node.children[1].textContent = holder;
    }
  }

  /** @param {string} card @param {number} at */
  function cardButton(card, at) {
    const node = make("button", at ? "" : "first", cardElement(card), make("small", ""));
    node.dataset.name = card;
    node.addEventListener("click", () => {
      if (holders[card] === seat) delete holders[card];
      else holders[card] = seat;
      draw();
    });
    return node;
  }

  const element = folded(
    "Tap the cards in",
    paragraph(
      "Choose a seat, and tap its cards. For the end of a deal, give each seat only the cards that it has left.",
      "small",
    ),
    controls(...seats),
    pack,
    field("Who leads", leader),
    controls(
      action(
        "Solve these",
        () => solveDeal(errand, { ...hands(), leader: leader.value }),
        "ttf-main",
      ),
      action("Deal the rest at random", () => solveDeal(errand, { ...hands(), fill: true })),
      action("Clear", () => ((holders = {}), draw())),
    ),
    errand.element,
  );

  async function show() {
    /** @type {{groups: string[][]} | null} */
    const answer = await errand.run("pack", { rules });
    if (!answer) return;
    pack.replaceChildren(...answer.groups.flatMap((group) => group.map(cardButton)));
    holders = Object.fromEntries(
      Object.entries(holders).filter(([card]) => answer.groups.flat().includes(card)),
    );
    draw();
  }

  /** @param {{hands: Record<string, string[]>, leader: string}} given */
  function startFrom(given) {
    holders = Object.fromEntries(
      SEATS.flatMap((each) => given.hands[each].map((card) => [card, each])),
    );
    leader.value = given.leader;
    element.open = true;
  }
  return { element, show, startFrom };
}

/** The box has no numbers on its lines, so the one that a message names is selected.
 * @param {HTMLTextAreaElement} box @param {number} number */
function selectLine(box, number) {
  const lines = box.value.split("\n");
  if (number > lines.length) return;
  const end = lines.slice(0, number).join("\n").length;
  box.setSelectionRange(end - lines[number - 1].length, end);
  box.focus({ preventScroll: true });
}

function pasting() {
  const errand = new Errand();
  const box = keptText("pasted", "A position or an evening");
  box.placeholder = EXAMPLE;
  const choices = make("div", "");

  async function read() {
    choices.replaceChildren();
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
    if (errand.faultyLine) selectLine(box, errand.faultyLine);
  }

  return folded(
    "Paste a position or an evening",
    paragraph(
      "Paste three hands in any usual form, or the tricks of a whole evening to have it reviewed.",
      "small",
    ),
    box,
    controls(action("Read it", read, "ttf-main"), fileOpener(box, errand)),
    errand.element,
    choices,
  );
}

export function entering() {
  const errand = new Errand();
  const [tapped, evenings] = [tapping(), keptEvenings()];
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
    controls(action("Take a random deal", () => solveDeal(errand, { fill: true }), "ttf-main")),
    errand.element,
    tapped.element,
    pasting(),
    evenings.element,
  );
  /** @param {import("./address.js").Rules} given */
  function show(given) {
    rules = given;
    rulesLink.textContent = nameOf(rules);
    tapped.show();
    evenings.show();
  }
  return { element, show, startFrom: tapped.startFrom };
}
