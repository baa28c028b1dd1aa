// Making a set of puzzles, which opens as soon as it is ready.

import { make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { Errand } from "./server.js";
import { action, controls } from "./ui.js";

/** @type {Map<string, string[]>} What was said as a set was made, until it has been shown. */
export const notesOn = new Map();

/** @param {string} set */
export const addressOfSet = (set) => addressOf("puzzles", { set });

/** @param {string} words @param {string} question @param {() => object} asked */
export function setMaker(words, question, asked, onMade = () => {}) {
  const errand = new Errand();
  const element = make("div", "", controls(action(words, run, "ttf-main")), errand.element);
  async function run() {
    const answer = await errand.run(question, asked(), "Finding puzzles…");
    if (!answer) return;
    notesOn.set(answer.set, [answer.shortfall, ...(answer.notes ?? [])].filter(Boolean));
    onMade();
    // Whoever has gone elsewhere meanwhile finds it on the Learn screen.
    if (element.offsetParent) go(addressOfSet(answer.set));
  }
  return element;
}

/** @param {() => object} source */
export const mistakesToPuzzles = (source) =>
  setMaker("Turn the mistakes into puzzles", "mistakes", source);
