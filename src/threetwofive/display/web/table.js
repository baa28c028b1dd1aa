// The card table of the puzzle page, of Jupyter and of the app. It draws the scene that it is
// given and reports the card that is picked. It knows no rule, not even which suit a card is in.

import { cardElement, cardFace, cardWords, enable, make, withCards } from "./cards.js";

/**
 * @typedef {object} Pack
 * @property {string[][]} groups The cards as a hand is sorted, suit by suit.
 * @property {string[]} trumps
 * @property {Record<string, string>} remarks On cards that are not of their printed suit.
 *
 * @typedef {object} Seat
 * @property {string} seat
 * @property {string} name
 * @property {string} note
 * @property {string} [badge] A second note, for a table that has room.
 * @property {string[]} cards
 * @property {number} [hidden] So many cards lie face down.
 * @property {boolean} [isPickable] Its cards are buttons, even while none may be played.
 *
 * @typedef {{plays: [string, string][], winner: string}} Trick Each play is a seat and a card.
 * @typedef {{lines: string[], label: string, isBest: boolean}} Value
 *
 * @typedef {object} Scene
 * @property {Pack} pack
 * @property {Seat[]} seats The near, the left and the right one.
 * @property {Trick | null} trick Null where no card will be played.
 * @property {string[]} facts
 * @property {string | null} onTurn
 * @property {string[]} playable
 * @property {string} [deal] When it changes, the hands are laid out afresh.
 * @property {Trick[]} [past]
 * @property {Record<string, Value> | null} [values] Shown under cards, in room that is always kept.
 * @property {Record<string, string>} [marks] `hint`, `pulled`, `given` or `picked`, by card.
 * @property {boolean} [isPicking] Cards are ticked, and not played.
 */

const [FEW, MOST_IN_A_ROW] = [5, 13];
/** @type {Record<string, string>} */
const MARK_WORDS = { hint: "suggested", pulled: "just taken", given: "just given to you" };

/** One hand. A card keeps its slot until the deal changes, so nothing moves under a finger. */
class Hand {
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  #layout = "";
  #name = make("strong", "");
  #note = make("span", "");
  #badge = make("small", "");
  #fan = make("div", "ttf-fan");
  #onPick;

  /** @param {string} place @param {(card: string) => void} onPick */
  constructor(place, onPick) {
    this.#onPick = onPick;
    const label = make("p", "", this.#name, " ", this.#note, " ", this.#badge);
    this.element = make("div", `ttf-seat ttf-${place}`, label, this.#fan);
    this.#fan.setAttribute("role", "group");
  }

  /** @param {Scene} scene @param {Seat} seat */
  show(scene, seat) {
    const focused = [...this.#slots].find(([, slot]) => slot.matches(":focus-within"))?.[0];
    const layout = JSON.stringify([scene.deal, scene.pack, seat.seat, seat.isPickable]);
    const hasRoom = seat.cards.every((card) => this.#slots.has(card));
    if (layout !== this.#layout || !hasRoom || seat.hidden || !this.#slots.size) {
      this.#layOut(scene, seat);
    }
    this.#layout = layout;
    this.#name.textContent = seat.name;
    this.#note.textContent = seat.note;
    this.#badge.textContent = seat.badge ?? "";
    this.element.dataset.seat = seat.seat;
    this.element.classList.toggle("ttf-on-turn", scene.onTurn === seat.seat);
    const backs = seat.hidden ? `, ${seat.hidden} cards face down` : "";
    this.#fan.setAttribute("aria-label", `Hand: ${seat.name}${backs}`);
    for (const [card, slot] of this.#slots) this.#draw(scene, seat, card, slot);
    if (focused) this.#focusNear(focused, seat.cards);
  }

  /** @param {Scene} scene @param {Seat} seat */
  #layOut(scene, seat) {
    this.#slots.clear();
    for (const group of scene.pack.groups) {
      group
        .filter((card) => seat.cards.includes(card))
        .forEach((card, at) => {
          const slot = make("span", at ? "ttf-slot" : "ttf-slot ttf-first-of-suit");
          slot.append(this.#face(card, scene.pack.trumps.includes(card), seat), make("small", ""));
          this.#slots.set(card, slot);
        });
    }
    const backs = Array.from({ length: seat.hidden ?? 0 }, () =>
      make("span", "ttf-slot", make("span", "ttf-card ttf-back")),
    );
    const slots = [...this.#slots.values(), ...backs];
    const columns = slots.length > MOST_IN_A_ROW ? Math.ceil(slots.length / 2) : slots.length;
    this.#fan.style.setProperty("--columns", String(Math.max(columns, 1)));
    const halved = Math.ceil(slots.length / 2);
    this.#fan.style.setProperty("--in-two-rows", String(Math.max(halved, FEW)));
    this.#fan.replaceChildren(...slots);
  }

  /** @param {string} card @param {boolean} isTrump @param {Seat} seat */
  #face(card, isTrump, seat) {
    const still = cardElement(card, isTrump);
    if (!seat.isPickable) return still;
    const face = make("button", still.className, ...cardFace(card), make("span", "ttf-spoken"));
    for (const part of face.querySelectorAll("b, i")) part.ariaHidden = "true";
    face.type = "button";
    face.dataset.card = card;
    // The second half of a double tap may land on a card that was not there for the first.
    // A tick changes no card, so there it is a tap like any other.
    face.addEventListener("click", (event) => {
      if (event.detail <= 1 || face.ariaPressed) this.#onPick(card);
    });
    return face;
  }

  /** @param {Scene} scene @param {Seat} seat @param {string} card @param {HTMLElement} slot */
  #draw(scene, seat, card, slot) {
    const [face, under] = /** @type {HTMLElement[]} */ ([...slot.children]);
    const [value, mark] = [scene.values?.[card], scene.marks?.[card] ?? ""];
    const isPlayable = scene.playable.includes(card);
    const isBarred = !isPlayable && scene.onTurn === seat.seat && scene.playable.length > 0;
    slot.classList.toggle("ttf-empty", !seat.cards.includes(card));
    face.classList.toggle("ttf-barred", isBarred);
    face.dataset.mark = mark;
    const isTrump = scene.pack.trumps.includes(card);
    const words = [cardWords(card), isTrump && "a trump", MARK_WORDS[mark], value?.label];
    const label = words.filter(Boolean).join(", ");
    if (seat.isPickable) face.children[2].textContent = label;
    else face.ariaLabel = label;
    if (seat.isPickable) enable(face, isPlayable);
    if (seat.isPickable) face.ariaPressed = scene.isPicking ? String(mark === "picked") : null;
    under.replaceChildren(...(value?.lines ?? []).map((line) => make("span", "", line)));
    under.classList.toggle("ttf-best", Boolean(value?.isBest));
    under.ariaHidden = "true";
  }

  /** The keyboard keeps its place: on that card, or on the nearest that is still held.
   * @param {string} card @param {string[]} held */
  #focusNear(card, held) {
    const order = [...this.#slots.keys()];
    const distance = (/** @type {string} */ each) =>
      Math.abs(order.indexOf(each) - order.indexOf(card) - 0.1);
    const [nearest] = [...held].sort((one, other) => distance(one) - distance(other));
    this.#slots.get(nearest)?.querySelector("button")?.focus({ preventScroll: true });
  }
}

/** @param {Scene} scene @param {Trick} trick */
function trickCells(scene, trick) {
  const [near, left, right] = scene.seats;
  return [left, near, right].map(({ seat, name }) => {
    const at = trick.plays.findIndex(([player]) => player === seat);
    const card = trick.plays[at]?.[1];
    const face = card
      ? cardElement(card, scene.pack.trumps.includes(card))
      : make("span", "ttf-card ttf-place");
    const did = trick.winner === seat ? "won" : at === 0 ? "led" : "";
    const words = make("small", "", make("span", "", name), make("b", "", did));
    return make("span", trick.winner === seat ? "ttf-winner" : "", face, words);
  });
}

/** Earlier tricks, a column each. @param {Scene} scene @param {Trick[]} past */
function pastTable(scene, past) {
  const [near, left, right] = scene.seats;
  const rows = [left, right, near].map(({ seat, name }) => {
    const cells = past.map(({ plays, winner }) => {
      const card = plays.find(([player]) => player === seat)?.[1] ?? "";
      const chip = cardElement(card, scene.pack.trumps.includes(card), "ttf-chip");
      const did = [plays[0][0] === seat && "led", winner === seat && "won"].filter(Boolean);
      chip.ariaLabel = [chip.ariaLabel, ...did].join(", ");
      return make("td", did.map((word) => `ttf-${word}`).join(" "), chip);
    });
    return make("tr", "", Object.assign(make("th", "", name), { scope: "row" }), ...cells);
  });
  const caption = make("caption", "", "Earlier tricks. ▸ was led, and the ringed card won.");
  return make("table", "", caption, make("tbody", "", ...rows));
}

export class CardTable {
  #hands;
  #facts = make("ul", "ttf-facts");
  #trick = make("div", "ttf-trick");
  #past = make("div", "ttf-past");

  /** @param {(card: string) => void} onPick Called for any card, even one that is not playable. */
  constructor(onPick) {
    this.#hands = ["near", "left", "right"].map((place) => new Hand(place, onPick));
    const [near, left, right] = this.#hands.map((hand) => hand.element);
    const middle = make("div", "ttf-middle", this.#facts, this.#trick);
    const felt = make("div", "ttf-felt", left, right, this.#past, middle, near);
    this.element = make("div", "ttf-table", felt);
    this.#trick.setAttribute("role", "group");
    this.#trick.ariaLabel = "The trick";
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isHeldDown = event.repeat && event.key === "Enter";
      if (isHeldDown || (step && this.moveFocus(step))) event.preventDefault();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#hands.forEach((hand, at) => hand.show(scene, scene.seats[at]));
    this.element.classList.toggle("ttf-valued", Boolean(scene.values));
    this.#facts.replaceChildren(...scene.facts.map((fact) => make("li", "", ...withCards(fact))));
    this.#trick.replaceChildren(...(scene.trick ? trickCells(scene, scene.trick) : []));
    this.#past.replaceChildren(...(scene.past?.length ? [pastTable(scene, scene.past)] : []));
  }

  /** To the next playable card, or with -1 the one before. False if there is none.
   * @param {number} step */
  moveFocus(step) {
    const cards = [...this.element.querySelectorAll("button")].filter(
      (card) => card.ariaDisabled === "false" || card.matches(":focus"),
    );
    const at = cards.findIndex((card) => card.matches(":focus"));
    cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
    return cards.length > 0;
  }
}
