// The evenings that have been pasted, to review again or to delete.

import { make } from "../../display/web/cards.js";
import { addressOf } from "./address.js";
import { Errand } from "./server.js";
import { link, redraw, shelfOf } from "./ui.js";

export function keptEvenings() {
  const errand = new Errand();
  const list = make("div", "");

  /** @param {string} evening */
  const open = (evening) => [link("Review", addressOf("review", { evening }))];

  /** @param {string} evening */
  async function remove(evening) {
    if (
      confirm("Delete this evening for good?") &&
      (await errand.run("delete-evening", { evening }))
    )
      show();
  }

  async function show() {
    const evenings = (await errand.run("evenings", {}))?.evenings ?? [];
    redraw(list, shelfOf("Your evenings", evenings, open, remove));
  }

  return { element: make("div", "", errand.element, list), show };
}
