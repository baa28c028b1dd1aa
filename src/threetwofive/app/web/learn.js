// The Learn screen: the course, and a form that makes a set of puzzles.

import { make } from "../../display/web/cards.js";
import { rulesInUse, rulesLink } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { addressOfSet, setMaker } from "./sets.js";
import { ticksIn } from "./ticks.js";
import { freshToken } from "./tokens.js";
import { field, link, panel, paragraph, picker, redraw, shelfOf } from "./ui.js";

/** @typedef {import("./ui.js").Shelved & {rules: string, progress: string, lessons: import("./ticks.js").Lesson[]}} Kept */

const KINDS = [
  ["play", "Playing the cards"],
  ["trump", "Naming trump"],
  ["return", "Giving a card back"],
  ["counting", "Counting"],
  ["rules", "The rules"],
];

/** @param {string} value @param {string} words */
function tick(value, words, checked = false) {
  return make(
    "label",
    "tick",
    Object.assign(make("input", ""), { type: "checkbox", value, checked }),
    words,
  );
}

/** @param {Element} within */
const ticked = (within) =>
  [...within.querySelectorAll("input")]
    .filter((box) => box.checked && !box.closest("fieldset")?.hidden)
    .map((box) => box.value);

/** @param {Kept} course */
function progressIn(course) {
  const { left } = ticksIn(course);
  const [value, max] = [course.lessons.length - left.length, course.lessons.length];
  const bar = Object.assign(make("progress", ""), { max, value, ariaLabel: "Lessons finished" });
  const next = left.length ? ` Next: ${left[0].title}` : "";
  return [bar, paragraph(`You have finished ${value} of ${max} lessons.${next}`)];
}

/** @param {Kept} course */
function underOtherRules(course) {
  const { solved, of } = ticksIn(course);
  if (!solved) return "";
  const kept = `Other rules have their own course. Your progress under ${course.rules} is kept, with ${solved} of ${of} puzzles solved. `;
  return make("p", "", kept, link("Go on with that course", addressOfSet(course.key), ""));
}

/** @param {Kept} set */
function withItsTicks(set) {
  if (set.isDamaged) return set;
  const { solved, of } = ticksIn(set);
  return { ...set, about: `${set.about} Solved: ${solved} of ${of}.` };
}

/** @returns {import("./address.js").Screen} */
export function learnScreen() {
  const errand = new Errand();
  const rules = rulesLink();
  const [shelf, progress] = [make("div", ""), make("div", "progress")];
  let token = freshToken();
  const kinds = make(
    "fieldset",
    "",
    make("legend", "", "Kinds"),
    ...KINDS.map(([kind, words], at) => tick(kind, words, !at)),
  );
  const themes = make("details", "", make("summary", "", "Only some themes"));
  const hands = picker([
    ["hidden", "Hidden, as in a real game"],
    ["open", "Face up"],
  ]);
  const difficulty = picker([
    ["1-5", "From easy to hard"],
    ["1-2", "Easy"],
    ["2-3", "Middling"],
    ["3-5", "Hard"],
  ]);
  const count = Object.assign(make("input", ""), {
    type: "number",
    min: "1",
    max: "50",
    value: "10",
  });
  const title = Object.assign(make("input", ""), {
    maxLength: 200,
    placeholder: "Three-Two-Five puzzles",
  });

  function drawThemes() {
    for (const group of themes.querySelectorAll("fieldset"))
      group.hidden = !ticked(kinds).includes(group.name);
  }

  const asked = () => ({
    kinds: ticked(kinds),
    themes: ticked(themes),
    hands: String(ticked(kinds)) === "counting" ? "hidden" : hands.value,
    difficulty: difficulty.value,
    count: Math.trunc(Number(count.value)),
    title: title.value,
    rules: rulesInUse(),
    token,
  });

  /** @param {string} set */
  async function remove(set) {
    if (confirm("Delete these puzzles for good?") && (await errand.run("delete-set", { set })))
      show();
  }

  async function show() {
    /** @type {{sets: Kept[], course: string, themes: Record<string, Record<string, string>>} | null} */
    const answer = await errand.run("shelf", { rules: rulesInUse() });
    if (!answer) return;
    for (const [name, its] of themes.querySelector("fieldset")
      ? []
      : Object.entries(answer.themes)) {
      const legend = make("legend", "", KINDS.find(([kind]) => kind === name)?.[1] ?? name);
      const boxes = Object.entries(its).map(([theme, words]) => tick(theme, words));
      themes.append(Object.assign(make("fieldset", "", legend, ...boxes), { name }));
    }
    drawThemes();
    const course = answer.sets.find(({ key, isDamaged }) => key === answer.course && !isDamaged);
    const others = answer.sets.filter(
      (each) => each.key.startsWith("course-") && each !== course && !each.isDamaged,
    );
    progress.replaceChildren(...(course ? progressIn(course) : []), ...others.map(underOtherRules));
    const open = (/** @type {string} */ set) => [link("Open", addressOfSet(set))];
    redraw(shelf, shelfOf("Your puzzles", answer.sets.map(withItsTicks), open, remove));
  }

  kinds.addEventListener("change", drawThemes);
  const element = make(
    "div",
    "",
    make(
      "p",
      "",
      "The course and new sets follow the rules ",
      rules,
      ". Older sets keep their own.",
    ),
    panel(
      "The course",
      paragraph(
        "Short lessons take you from the rules to counting and pulls. Each has an idea, a worked example and a few puzzles.",
      ),
      progress,
      setMaker("Open the course", "course", () => ({ rules: rulesInUse() }), show),
    ),
    panel(
      "A set of puzzles",
      kinds,
      themes,
      field("The other hands are", hands),
      field("Difficulty", difficulty),
      field("How many", count),
      field("Title", title),
      setMaker("Make the set", "puzzles", asked, () => ((token = freshToken()), show())),
    ),
    errand.element,
    shelf,
  );
  return { element, show };
}
