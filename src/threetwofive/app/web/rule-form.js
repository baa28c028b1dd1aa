// The form that builds an own rule from choices, with our reading of it as it is made.

import { make, withCards } from "../../display/web/cards.js";
import { Errand } from "./server.js";
import { action, controls, field, figures, keep, picker, recalled } from "./ui.js";

/**
 * @typedef {[formula: string, words: string]} Part With no words, it is being typed.
 * @typedef {{title: string, label: string, effects: Part[], conditions: Part[], words: string[][]}} Form
 * @typedef {{stated: Record<string, string>, reading: string, key: string, effect: Part, conditions: Part[]}} Choices
 * @typedef {object} Filled
 * @property {string} key
 * @property {Part | null} effect
 * @property {Part[]} conditions
 * @property {string} says
 * @property {boolean} isInherited The sentence came with the rule, and a new meaning ends it.
 * @property {string} replaces
 */

const [TYPED, AFTER_TYPING] = ["typed", 400];

/** @param {string} key @returns {Filled} */
const blank = (key) => ({
  key,
  effect: null,
  conditions: [],
  says: "",
  isInherited: false,
  replaces: "",
});

/** A choice among formulas by their words, or a formula of one's own.
 * @param {string} label @param {string} none @param {Part[]} parts @param {Part | null} part */
function partPicker(label, none, parts, part) {
  const isNew = part?.[1] && !parts.some(([formula]) => formula === part[0]);
  const list = picker(
    [["", none], ...(isNew ? [part] : []), ...parts, [TYPED, "Write a formula…"]],
    part ? (part[1] ? part[0] : TYPED) : "",
  );
  const box = Object.assign(make("input", "formula"), {
    ariaLabel: `${label}, as a formula`,
    autocapitalize: "none",
    spellcheck: false,
    value: part?.[0] ?? "",
    hidden: list.value !== TYPED,
  });
  list.addEventListener("input", () => {
    box.hidden = list.value !== TYPED;
    if (box.hidden) box.value = list.value;
  });
  /** @returns {Part | null} */
  const chosen = () =>
    list.value ? [box.value, box.hidden ? list.selectedOptions[0].text : ""] : null;
  return { element: make("div", "", field(label, list), box), chosen };
}

/** @param {(own: Record<string, string>[]) => Promise<unknown>} onBuilt */
export function ruleForm(onBuilt) {
  /** @type {Record<string, Form>} */
  let forms = {};
  /** @type {import("./address.js").Stated} */
  let rules;
  /** @type {Filled} */
  let filled = recalled("sessionStorage", "own-rule") ?? blank("avoid");
  /** @type {ReturnType<typeof partPicker>[]} The effect, and then the conditions. */
  let pickers = [];
  let timer = 0;
  const errand = new Errand();
  const kind = picker([]);
  const says = make("input", "");
  const [parts, words] = [make("div", ""), make("div", "")];
  const [title, reading] = [make("h3", ""), make("p", "our-reading")];
  const add = action("", build, "ttf-main");
  reading.setAttribute("role", "status");
  const element = make(
    "div",
    "rule-form",
    title,
    field("The rule", kind),
    parts,
    reading,
    errand.element,
    field("In your own words, if you like", says),
    controls(
      add,
      action("Clear", () => layOut(blank(filled.key))),
    ),
    make("details", "", make("summary", "", "Words for formulas"), words),
  );

  function ask() {
    clearTimeout(timer);
    const [effect, conditions] = [filled.effect?.[0], filled.conditions.map(([each]) => each)];
    return errand.run("own-rule", { ...filled, effect, conditions, rules });
  }

  async function read() {
    keep("sessionStorage", "own-rule", filled);
    errand.cancel();
    const answer = rules && filled.effect?.[0].trim() && (await ask());
    const told = answer ? [make("b", "", "We read it as: "), ...withCards(answer.reading)] : [];
    reading.replaceChildren(...told);
  }

  async function build() {
    if (!filled.effect) return errand.tell(`First choose: ${forms[filled.key].label}.`);
    const answer = await ask();
    if (!answer || !(await onBuilt(answer.rules.own_rules))) return;
    layOut(blank(filled.key));
    reading.replaceChildren(make("b", "", "Now in the draft: "), ...withCards(answer.reading));
  }

  /** @param {Part | null} part */
  function addCondition(part) {
    const [label, none] = pickers.length > 1 ? ["And when", "Nothing more"] : ["When", "Always"];
    pickers.push(partPicker(label, none, forms[filled.key].conditions, part));
    parts.append(pickers[pickers.length - 1].element);
  }

  /** @param {Filled} given */
  function layOut(given) {
    filled = given;
    const form = forms[filled.key];
    [kind.value, says.value] = [filled.key, filled.says];
    title.textContent = filled.replaces ? "Change the rule" : "Build a rule";
    add.textContent = filled.replaces ? "Change this rule" : "Add this rule";
    pickers = [partPicker(form.label, "Choose…", form.effects, filled.effect)];
    parts.replaceChildren(pickers[0].element);
    [...filled.conditions, null].forEach(addCondition);
    words.replaceChildren(figures([["Word", "What it means"], ...form.words]));
    read();
  }

  function dropAnInheritedSentence() {
    if (filled.isInherited) filled.says = says.value = "";
  }

  parts.addEventListener("input", ({ target }) => {
    const [effect, ...conditions] = pickers.map((each) => each.chosen());
    Object.assign(filled, { effect, conditions: conditions.filter(Boolean) });
    dropAnInheritedSentence();
    if (conditions.at(-1)) addCondition(null);
    clearTimeout(timer);
    timer = window.setTimeout(read, target instanceof HTMLInputElement ? AFTER_TYPING : 0);
  });
  kind.addEventListener("change", () => {
    dropAnInheritedSentence();
    layOut({ ...filled, key: kind.value, effect: null, conditions: [] });
  });
  says.addEventListener("input", () => {
    Object.assign(filled, { says: says.value, isInherited: false });
    keep("sessionStorage", "own-rule", filled);
  });

  /** @param {Choices} rule @param {boolean} isReplaced */
  function startFrom({ key, effect, conditions, stated }, isReplaced) {
    const replaces = isReplaced ? stated.name : "";
    layOut({ key, effect, conditions, says: stated.says ?? "", isInherited: true, replaces });
    element.scrollIntoView();
    kind.focus({ preventScroll: true });
  }

  /** @param {Record<string, Form>} given */
  function offer(given) {
    if (kind.length) return;
    forms = given;
    kind.append(...Object.entries(forms).map(([key, form]) => new Option(form.title, key)));
    layOut(filled);
  }

  /** @param {import("./address.js").Stated} given */
  function show(given) {
    const isFirst = !rules;
    rules = given;
    // A blank form may still tell of the rule that it added to an earlier draft.
    if (isFirst || !filled.effect) read();
  }
  return { element, show, offer, startFrom };
}
