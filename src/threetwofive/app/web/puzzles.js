// A set of puzzles or the course, in a frame: the same page that is downloaded and printed.

import { make } from "../../display/web/cards.js";
import { Errand } from "./server.js";
import { notesOn } from "./sets.js";
import { action, controls, download, link, paragraph } from "./ui.js";

/** @returns {import("./address.js").Screen} */
export function puzzlesScreen() {
  let page = { name: "", html: "" };
  const errand = new Errand();
  const [notes, holder] = [make("div", ""), make("div", "frame")];
  const tools = controls(
    action("Download", () => download(`${page.name}.html`, page.html)),
    action("Print", () => holder.querySelector("iframe")?.contentWindow?.print()),
  );

  /** @param {URLSearchParams} given */
  async function show(given) {
    const set = given.get("set") ?? "";
    tools.hidden = true;
    holder.replaceChildren();
    notes.replaceChildren(...(notesOn.get(set) ?? []).map((note) => paragraph(note, "small")));
    notesOn.delete(set);
    const answer = await errand.run("page", { set }, "Laying out the puzzles…");
    if (!answer) return;
    [page, tools.hidden] = [answer, false];
    const src = new URL("frame.html", import.meta.url).href;
    const frame = Object.assign(make("iframe", ""), { src, title: page.name, page: page.html });
    frame.addEventListener("load", () => frame.contentWindow?.focus());
    holder.append(frame);
  }

  const bar = controls(link("‹ Back to Learn", "#learn"), tools);
  const element = make("div", "", bar, errand.element, notes, holder);
  return { element, show, tabFor: () => "learn" };
}
