// Keep score for a game with real cards: starting a sheet, and the sheets that are kept.

import { make } from "../../display/web/cards.js";
import { addressOf, go } from "./address.js";
import { toolsBar } from "./interview.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
import { namesForm, ScoreSheet } from "./score-sheet.js";
import { Errand } from "./server.js";
import { freshToken } from "./tokens.js";
import { keep, link, recalled, shelfOf } from "./ui.js";

function lobby() {
  const [starting, listing] = [new Errand(), new Errand()];
  const list = make("div", "");
  let token = freshToken();
  const form = namesForm("Start scoring", async (names) => {
    keep("localStorage", "players", names);
    const made = await starting.run("new-sheet", { names, rules: rulesInUse(), token });
    if (made) go(addressOf("score", { sheet: made.sheet }));
  });
  form.fill(recalled("localStorage", "players") ?? []);

  /** @param {string} sheet */
  async function remove(sheet) {
    if (
      confirm("Delete this score sheet for good?") &&
      (await listing.run("delete-sheet", { sheet }))
    )
      show();
  }

  async function show() {
    token = freshToken();
    const found = await listing.run("sheets", {});
    const open = (/** @type {string} */ sheet) => [link("Open", addressOf("score", { sheet }))];
    if (found) list.replaceChildren(shelfOf("Your score sheets", found.sheets, open, remove));
  }

  const about = make("p", "", "Who sits where in the first deal? The rules are ", rulesLink(), ".");
  const parts = [make("h2", "", "A new score sheet"), about, form.element, starting.element];
  return { element: make("div", "", ...parts, listing.element, list), show };
}

/** @returns {import("./address.js").Screen} */
export function scoreScreen() {
  const [start, sheet] = [lobby(), new ScoreSheet()];

  /** The tab leads back to the sheet that is being kept. @param {URLSearchParams} given */
  function show(given) {
    const latest = given.has("all") ? "" : recalled("localStorage", "sheet");
    if (!given.has("sheet") && latest) return go(addressOf("score", { sheet: latest }), false);
    const key = given.get("sheet") ?? "";
    keep("localStorage", "sheet", key);
    [start.element.hidden, sheet.element.hidden] = [Boolean(key), !key];
    return key ? sheet.open(key) : start.show();
  }

  return { element: make("div", "", toolsBar("score"), start.element, sheet.element), show };
}
