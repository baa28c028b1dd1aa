// The form in which a position is tapped in. `app/tapped_positions.py` reads what it holds.

import { button, cardElement, make } from "../../display/web/cards.js";
import { Errand } from "./server.js";
import { action, controls, field, folded, keep, paragraph, picker, recalled } from "./ui.js";

/**
 * @typedef {{cards: Record<string, string[]>, leader: string, trump: string, won: number[], is_counted: boolean}} Tapped
 * @typedef {{groups: string[][], trumps: string[][], past: string[]}} Pack
 */

const SEATS = ["5", "3", "2"];
/** @type {Record<string, string[]>} Each place's title, its mark under a card, and what it is for. */
const PLACES = {
  ...Object.fromEntries(
    SEATS.map((seat) => [
      seat,
      [`Seat ${seat}`, seat, `Tap the cards that seat ${seat} holds now.`],
    ]),
  ),
  trick: ["On the table", "table", "Tap the one or two cards of this trick, the one led first."],
  first: ["First card", "first", "For an ending, tap the card that began the deal."],
  away: ["Discards", "away", "For an ending, tap the cards that the caller discarded."],
};
const COUNTS = Array.from({ length: 10 }, (_, count) => [String(count), String(count)]);

/** @returns {Tapped} */
const blank = () => ({ cards: {}, leader: "5", trump: "", won: [0, 0, 0], is_counted: false });

/** @param {(asked: object, errand: Errand) => Promise<boolean>} solve */
export function tapping(solve) {
  /** @type {Tapped & {isSolved?: boolean}} */
  let form = recalled("sessionStorage", "tapped") ?? blank();
  let place = "5";
  const [reading, errand] = [new Errand(), new Errand()];
  const [pack, help] = [make("div", "pack"), paragraph("", "small")];
  const [leader, trump] = [picker(SEATS.map((each) => [each, `Seat ${each}`])), picker([])];
  const won = SEATS.map(() => picker(COUNTS));
  const places = new Map(
    [...SEATS, "trick", "first", "away"].map((each) => [
      each,
      button("", () => ((place = each), draw())),
    ]),
  );
  const cardsIn = (/** @type {string} */ each) => form.cards[each] ?? [];

  function draw() {
    keep("sessionStorage", "tapped", form);
    help.textContent = PLACES[place][2];
    [leader.value, trump.value] = [form.leader, form.trump];
    won.forEach((node, at) => (node.value = String(form.won[at])));
    for (const [each, node] of places) {
      node.textContent = `${PLACES[each][0]}: ${cardsIn(each).length}`;
      node.ariaPressed = String(each === place);
    }
    for (const node of pack.querySelectorAll("button")) {
      const card = node.dataset.name ?? "";
      const holder = [...places.keys()].find((each) => cardsIn(each).includes(card)) ?? "";
      const isLed = cardsIn("trick")[0] === card;
      node.dataset.seat = holder;
      node.children[1].textContent = isLed ? "led" : (PLACES[holder]?.[1] ?? "");
    }
  }

  /** @param {Partial<Tapped>} change */
  function edit(change) {
    form = { ...form, ...change, isSolved: false };
    errand.cancel();
    draw();
  }

  /** @param {string} card */
  function tap(card) {
    const isTakenBack = cardsIn(place).includes(card);
    const cards = Object.fromEntries(
      Object.entries(form.cards).map(([each, its]) => [each, its.filter((c) => c !== card)]),
    );
    const before = place === "first" ? [] : (cards[place] ?? []);
    edit({ cards: isTakenBack ? cards : { ...cards, [place]: [...before, card] } });
  }

  /** @param {string} card @param {number} at */
  function cardButton(card, at) {
    const node = make("button", at ? "" : "first", cardElement(card), make("small", ""));
    node.dataset.name = card;
    node.addEventListener("click", () => tap(card));
    return node;
  }

  /** @param {boolean} fill */
  async function submit(fill) {
    if (!(await solve({ tapped: form, fill: fill || null }, errand))) return;
    keep("sessionStorage", "tapped", (form = { ...form, isSolved: true }));
  }

  /** @param {Tapped} given */
  function fillWith(given) {
    place = "5";
    edit(given);
  }

  const wonFields = SEATS.map((seat, at) => field(`Seat ${seat}`, won[at]));
  const element = folded(
    "Tap the cards in",
    controls(...places.values()),
    help,
    reading.element,
    pack,
    field("Trump", trump),
    field("Who leads this trick", leader),
    make("fieldset", "won", make("legend", "", "Tricks won so far"), ...wonFields),
    controls(
      action("Solve these", () => submit(false), "ttf-main"),
      action("Deal the rest at random", () => submit(true)),
      action("Clear", () => fillWith(blank())),
    ),
    errand.element,
  );
  element.open = Object.values(form.cards).flat().length > 0;
  element.addEventListener("change", () =>
    edit({ leader: leader.value, trump: trump.value, won: won.map(({ value }) => Number(value)) }),
  );

  /** @param {import("./address.js").Rules} rules */
  async function show(rules) {
    /** @type {Pack | null} */
    const answer = await reading.run("pack", { rules });
    if (!answer) return;
    if (pack.dataset.cards !== String(answer.groups)) {
      pack.dataset.cards = String(answer.groups);
      pack.replaceChildren(...answer.groups.flatMap((group) => group.map(cardButton)));
    }
    const trumps = [["", "Not chosen yet"], ...answer.trumps];
    trump.replaceChildren(...trumps.map(([each, words]) => new Option(words, each)));
    for (const [each, node] of places) {
      node.hidden = ![...SEATS, "trick", ...answer.past].includes(each);
      const kept = cardsIn(each).filter((card) => answer.groups.flat().includes(card));
      form.cards[each] = node.hidden ? [] : kept;
      if (node.hidden && each === place) place = "5";
    }
    if (!trumps.some(([each]) => each === form.trump)) form.trump = "";
    draw();
  }

  /** @param {Tapped} given */
  function startFrom(given) {
    fillWith(given);
    element.open = true;
  }

  /** What is half tapped in is kept, since it is nowhere else. */
  const clearIfSolved = () => form.isSolved && fillWith(blank());
  return { element, show, startFrom, clearIfSolved };
}
