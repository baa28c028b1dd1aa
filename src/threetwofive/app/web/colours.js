// The four-colour pack. The choice holds on every screen.

import { cardElement, make } from "../../display/web/cards.js";
import { keep, recalled } from "./ui.js";

const FOUR = "ttf-four-colours";
const page = document.documentElement.classList;
page.toggle(FOUR, recalled("localStorage", FOUR) === true);
/** @type {HTMLInputElement[]} */
const boxes = [];

/** Make it once. */
export function coloursSwitch() {
  const box = Object.assign(make("input", ""), { type: "checkbox", checked: page.contains(FOUR) });
  boxes.push(box);
  box.addEventListener("change", () => {
    keep("localStorage", FOUR, page.toggle(FOUR, box.checked));
    for (const each of boxes) each.checked = box.checked;
  });
  const aces = [..."SHCD"].map((suit) => cardElement(`A${suit}`, false, "ttf-chip"));
  const sample = Object.assign(make("span", "", ...aces), { ariaHidden: "true" });
  return make("label", "colours", box, "Four-colour pack", sample);
}
