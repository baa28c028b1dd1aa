// A study's answer: its sentences, the seats' shares as bars, and its table.

import { make } from "../../display/web/cards.js";
import { Errand } from "./server.js";
import { action, controls, field, figures, isSame, keep, picker, recalled } from "./ui.js";

/**
 * @typedef {{seat: string, share: string, length: number}} Bar
 * @typedef {{caption: string, groups: {rules: string, bars: Bar[], even: number}[]}} Chart
 * @typedef {{sentences: string[], chart: Chart, table: string[][], key: string}} Comparison
 */

/** @param {Bar} bar @param {number} even */
function drawnBar({ seat, share, length }, even) {
  const [fill, line] = [make("span", "ttf-bar-fill"), make("span", "ttf-bar-even")];
  fill.style.width = `${length}%`;
  line.style.left = `${even}%`;
  const track = make("span", "ttf-bar-track", fill, line);
  return make("div", "ttf-bar", make("span", "", seat), track, make("span", "", share));
}

/** @param {Chart} chart */
function drawnChart({ caption, groups }) {
  const rows = groups.flatMap(({ rules, bars, even }) => [
    make("b", "ttf-bars-name", rules),
    ...bars.map((bar) => drawnBar(bar, even)),
  ]);
  return make("figure", "ttf-bars", make("figcaption", "", caption), ...rows);
}

/** @param {Comparison} comparison */
function drawnComparison({ sentences: [verdict, ...others], chart, table, key }) {
  return [
    make("p", "", make("strong", "", verdict)),
    drawnChart(chart),
    ...others.map((text) => make("p", "", text)),
    figures(table),
    make("p", "small", key),
  ];
}

const SIZES = [
  ["", "Thousands of matches, in a minute"],
  ["yes", "A few hundred, for a quick look"],
];

/**
 * A button that runs a study. A reload keeps the latest answer, or goes on waiting for it.
 * @param {string} name @param {string} words
 * @param {() => Promise<object | undefined>} more Whatever is asked beside our rules.
 */
export function study(name, words, more) {
  /** @type {{asked: {quick: string}, answer?: Comparison} | null} */
  let latest = recalled("localStorage", name);
  let [subject, isShown] = [{}, false];
  const [errand, size, found] = [new Errand(), picker(SIZES), make("div", "")];
  found.setAttribute("role", "status");
  const element = make(
    "div",
    "",
    field("Computer players play", size),
    controls(action(words, begin)),
    errand.element,
    found,
  );

  /** @param {{quick: string}} asked */
  async function run(asked) {
    found.replaceChildren();
    keep("localStorage", name, (latest = { asked }));
    isShown = true;
    const answer = await errand.run("compare", asked, "Playing matches…");
    if (!answer) return false;
    keep("localStorage", name, (latest = { asked, answer }));
    found.append(...drawnComparison(answer));
    return true;
  }

  async function begin() {
    const rest = await more();
    if (rest && (await run({ ...subject, ...rest, quick: size.value }))) {
      found.firstElementChild?.scrollIntoView({ block: "center" });
    }
  }

  /** Only a study of these rules is shown. @param {object} given */
  function show(given) {
    subject = given;
    if (!latest || !isSame({ ...latest.asked, ...given }, latest.asked)) {
      if (isShown && !latest?.answer) keep("localStorage", name, (latest = null));
      isShown = false;
      errand.cancel();
      found.replaceChildren();
    } else if (!isShown) {
      [isShown, size.value] = [true, latest.asked.quick];
      element.closest("details")?.setAttribute("open", "");
      if (latest.answer) found.append(...drawnComparison(latest.answer));
      else run(latest.asked);
    }
  }

  // Work that was cancelled, or refused, is not begun again.
  window.addEventListener("pagehide", () => errand.hasFailed && keep("localStorage", name, null));
  return { element, show };
}
