// Shows the screen that the address names. Screens keep their state while another is shown.

import { learnScreen } from "./learn.js";
import { playScreen } from "./play.js";
import { reviewScreen } from "./review.js";
import { rulesScreen } from "./rules.js";
import { solveScreen } from "./solve.js";

/** @type {Record<string, import("./address.js").Screen>} */
const screens = {
  play: playScreen(),
  solve: solveScreen(),
  review: reviewScreen(),
  rules: rulesScreen(),
  learn: learnScreen(),
};

let shown = "";

function show() {
  const [, named, query] = location.hash.match(/^#(\w+)\??(.*)/) ?? [];
  const name = Object.hasOwn(screens, named) ? named : "play";
  const given = new URLSearchParams(query);
  const subject = JSON.stringify([name, given.get("position"), given.get("match")]);
  if (subject !== shown) window.scrollTo(0, 0);
  shown = subject;
  for (const [each, { element }] of Object.entries(screens)) element.hidden = each !== name;
  const tab = name !== "review" ? name : given.has("match") ? "play" : "solve";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${tab}` ? "page" : null;
  }
  document.title = `${name[0].toUpperCase()}${name.slice(1)} · Three-Two-Five`;
  screens[name].show(given);
}

for (const [id, { element }] of Object.entries(screens))
  Object.assign(element, { id, hidden: true });
document.querySelector("main")?.append(...Object.values(screens).map(({ element }) => element));
window.addEventListener("hashchange", show);
document.addEventListener("keydown", (event) => {
  const isAnArrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const isFree = event.target instanceof Element && event.target.matches("body, button");
  if (!isAnArrow || !isFree || event.defaultPrevented || event.altKey) return;
  const cards = [...document.querySelectorAll("button")].filter(
    (node) => node.matches('.ttf-card[aria-disabled="false"]') && node.offsetParent,
  );
  cards.at(event.key === "ArrowLeft" ? -1 : 0)?.focus();
});
show();
