// Shows the screen that the address names. Screens keep their state while another is shown.

import { make } from "../../display/web/cards.js";
import { askScreen } from "./ask.js";
import { keptScreen } from "./kept.js";
import { learnScreen } from "./learn.js";
import { playScreen } from "./play.js";
import { puzzlesScreen } from "./puzzles.js";
import { reviewScreen } from "./review.js";
import { nameOf, rulesInUse, watchRules } from "./rules-in-use.js";
import { rulesScreen } from "./rules.js";
import { scoreScreen } from "./score.js";
import { outage } from "./server.js";
import { settleScreen } from "./settle.js";
import { solveScreen } from "./solve.js";
import { link } from "./ui.js";

/** @type {Record<string, import("./address.js").Screen>} */
const SCREENS = {
  play: playScreen(),
  score: scoreScreen(),
  ask: askScreen(),
  settle: settleScreen(),
  solve: solveScreen(),
  review: reviewScreen(),
  rules: rulesScreen(),
  learn: learnScreen(),
  puzzles: puzzlesScreen(),
  kept: keptScreen(),
};
/** The screens that have a tab, with its words. Five fit on a phone. */
const TABS = {
  play: "Play",
  score: "Real game",
  solve: "Solve",
  learn: "Learn",
  rules: "Rules",
};
/** The parts of an address that say what is shown, and not just how far into it. */
const SUBJECTS = ["position", "match", "evening", "set", "sheet", "rules", "sent"];

const tabs = Object.fromEntries(
  Object.entries(TABS).map(([name, words]) => [name, link(words, `#${name}`, "")]),
);
let shown = "";

function show() {
  const [, named, query] = location.hash.match(/^#(\w+)\??(.*)/) ?? [];
  const name = Object.hasOwn(SCREENS, named) ? named : "play";
  const [screen, given] = [SCREENS[name], new URLSearchParams(query)];
  const subject = JSON.stringify([name, ...SUBJECTS.map((each) => given.get(each))]);
  const [isNew, isFirst] = [subject !== shown, !shown];
  shown = subject;
  if (isNew) window.scrollTo(0, 0);
  for (const each of Object.values(SCREENS)) each.element.hidden = each !== screen;
  const tab = screen.tabFor?.(given) ?? name;
  for (const [each, node] of Object.entries(tabs)) node.ariaCurrent = each === tab ? "page" : null;
  document.title = `${name[0].toUpperCase()}${name.slice(1)} · Three-Two-Five`;
  screen.show(given);
  // The button that led here may now be hidden, and the keyboard would lose its place.
  const hasFocus = document.activeElement?.matches("nav a, main :not([hidden], [hidden] *)");
  if (isNew && !isFirst && !hasFocus) screen.element.focus({ preventScroll: true });
}

/** From anywhere but a box of text, an arrow goes to the first or last card that can be played.
 * @param {KeyboardEvent} event */
function arrowToACard(event) {
  const isAnArrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const isFree = event.target instanceof Element && event.target.matches("body, main > *, button");
  if (!isAnArrow || !isFree || event.defaultPrevented || event.altKey) return;
  const cards = [...document.querySelectorAll("button")].filter(
    (node) => node.matches('.ttf-card[aria-disabled="false"]') && node.offsetParent,
  );
  cards.at(event.key === "ArrowLeft" ? -1 : 0)?.focus();
}

const inUse = make("small", "");
tabs.rules.append(make("span", "ttf-spoken", " in use: "), inUse);
watchRules(() => (inUse.textContent = tabs.rules.title = nameOf(rulesInUse())));
document.querySelector("nav")?.append(...Object.values(tabs));
for (const [id, { element }] of Object.entries(SCREENS)) {
  document
    .querySelector("main")
    ?.append(Object.assign(element, { id, hidden: true, tabIndex: -1 }));
}
document.querySelector("header")?.append(outage);
window.addEventListener("hashchange", show);
document.addEventListener("keydown", arrowToACard);
show();
