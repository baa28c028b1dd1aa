// Everything that is kept, downloaded as one file and loaded again.

import { make } from "../../display/web/cards.js";
import { draft } from "./draft.js";
import { fileButton } from "./files.js";
import { rulesInUse } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { addProgress, allProgress } from "./ticks.js";
import { action, controls, download, paragraph } from "./ui.js";

const MOST_BYTES = 32 * 2 ** 20;

/** @returns {import("./address.js").Screen} */
export function keptScreen() {
  const errand = new Errand();
  const told = make("div", "");
  told.setAttribute("role", "status");

  /** @param {string} question @param {object} content @param {string} label */
  async function ask(question, content, label) {
    told.replaceChildren();
    const answer = await errand.run(question, content, label);
    if (answer) told.append(...answer.told.map((/** @type {string} */ l) => make("p", "", l)));
    return answer;
  }

  async function save() {
    const asked = { progress: allProgress(), rules: rulesInUse(), draft: draft() };
    const answer = await ask("backup", asked, "Packing…");
    if (!answer) return;
    const bytes = Uint8Array.from(atob(answer.bytes), (each) => each.charCodeAt(0));
    download(`threetwofive-${new Date().toLocaleDateString("sv")}.zip`, bytes);
  }

  /** @param {string} bytes */
  async function load(bytes) {
    const answer = await ask("restore", { bytes, rules: rulesInUse() }, "Unpacking…");
    if (answer) addProgress(answer.progress);
  }

  const element = make(
    "div",
    "",
    make("h2", "", "Back up or move everything"),
    paragraph(
      "One file holds your matches, score sheets, evenings, rules and puzzles, with your progress in them. Load it here later, or on another device.",
    ),
    paragraph("Loading only adds. It never replaces anything, or changes the rules in use."),
    controls(
      action("Download everything", save, "ttf-main"),
      fileButton("Load a file", MOST_BYTES, errand, load),
    ),
    errand.element,
    told,
  );
  return { element, show: () => told.replaceChildren() };
}
