// The Play screen: starting a match against the computer, and the matches that are kept.

import { make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { coloursSwitch } from "./colours.js";
import { MatchTable } from "./play-table.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { freshToken } from "./tokens.js";
import { controls, field, keep, link, recalled, shelfOf } from "./ui.js";

const OPPONENTS = {
  beginner: ["Beginner", "plays by rules of thumb"],
  trained: ["Trained", "learnt by playing itself"],
  expert: ["Expert", "thinks ahead, and is slower"],
};

function opponentsField() {
  const kept = recalled("localStorage", "opponents");
  const chosen = Object.hasOwn(OPPONENTS, kept) ? kept : "trained";
  const choices = Object.entries(OPPONENTS).map(([value, [title, about]]) => {
    const settings = { type: "radio", name: "opponents", value, checked: value === chosen };
    const words = make("span", "", make("strong", "", title), ` ${about}`);
    return make("label", "", Object.assign(make("input", ""), settings), words);
  });
  return make("fieldset", "opponents", make("legend", "", "Your opponents"), ...choices);
}

function lobby() {
  const [starting, listing] = [new Errand(), new Errand()];
  const name = Object.assign(make("input", ""), { maxLength: 40, placeholder: "Guest" });
  name.value = recalled("localStorage", "name") ?? "";
  const list = make("div", "");
  const form = make(
    "form",
    "",
    field("Your name", name),
    opponentsField(),
    coloursSwitch(),
    controls(make("button", "ttf-button ttf-main", "Start a match")),
  );
  let token = freshToken();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const opponents = new FormData(form).get("opponents");
    keep("localStorage", "name", name.value);
    keep("localStorage", "opponents", opponents);
    const asked = { name: name.value, opponents, rules: rulesInUse(), token };
    const made = await starting.run("new-match", asked, "Checking the rules…");
    if (made) go(addressOf("play", { match: made.match }));
  });

  /** @param {string} match */
  async function remove(match) {
    if (confirm("Delete this match for good?") && (await listing.run("delete-match", { match })))
      show();
  }

  async function show() {
    token = freshToken();
    const found = await listing.run("matches", {});
    if (!found) return;
    for (const each of form.querySelectorAll("fieldset input")) {
      if (each instanceof HTMLInputElement) each.disabled = !found.opponents.includes(each.value);
    }
    const open = (/** @type {string} */ match) => [link("Open", addressOf("play", { match }))];
    list.replaceChildren(shelfOf("Your matches", found.matches, open, remove));
  }

  const about = make(
    "p",
    "",
    "You play Teen Do Paanch against two computer players, under the rules ",
    rulesLink(),
    ". If the game is new to you, ",
    link("begin with the course", "#learn", ""),
    ".",
  );
  const parts = [make("h2", "", "Play a match"), about, form, starting.element, listing.element];
  return { element: make("div", "", ...parts, list), show };
}

/** @returns {import("./address.js").Screen} */
export function playScreen() {
  const [start, table] = [lobby(), new MatchTable()];

  /** @param {URLSearchParams} given */
  function show(given) {
    const match = given.get("match") ?? "";
    [start.element.hidden, table.element.hidden] = [Boolean(match), !match];
    return match ? table.open(match) : start.show();
  }

  return { element: make("div", "", start.element, table.element), show };
}
