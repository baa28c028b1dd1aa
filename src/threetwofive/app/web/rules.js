// The Rules screen. The rules being worked on are in the address, and are checked at each change.

import { enable, make } from "../../display/web/cards.js";
import { addressOf, go, rulesIn } from "./address.js";
import { nameOf, rulesInUse, useRules } from "./rules-in-use.js";
import { ownFairness } from "./comparison.js";
import { Errand } from "./server.js";
import { households } from "./households.js";
import { ownRules } from "./own-rules.js";
import { action, bullets, controls, download, field, folded, picker, shelfOf } from "./ui.js";
import { drawnVerdict } from "./verdict.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {{name: string, title: string, value: string, values: string[][]}} Setting
 * @typedef {{rules: Stated, options: Record<string, Setting[]>, own: string[], book: Record<string, string[]>, toml: string}} Described
 */

const CHANGED = "our-house";
const SOUND =
  "It is proved that a match can be played to its end, with a legal move at every turn.";

/** @returns {import("./address.js").Screen} */
export function rulesScreen() {
  /** @type {Described} */
  let now;
  /** @type {{key: string, about: string, rules: Stated}[]} */
  let known = [];
  /** @type {Record<string, string>[]} */
  let examples = [];
  /** @type {Map<string, HTMLSelectElement>} */
  const pickers = new Map();
  let checked = "";
  let isUnsound = false;
  let changing = Promise.resolve();
  const [listing, describing, trying, checking, saving] = [0, 1, 2, 3, 4].map(() => new Errand());
  const own = ownRules(
    () => now.rules,
    (own_rules) => change(() => ({ own_rules })),
  );
  const others = households(() => now.rules, take);
  const fairness = ownFairness(() => now.rules);
  const start = picker([]);
  const [about, inUse, saved, summary] = ["small", "", "good", ""].map((name) => make("p", name));
  const [options, verdict, book, damaged] = [0, 1, 2, 3].map(() => make("div", ""));
  const name = Object.assign(make("input", ""), { maxLength: 80 });
  const use = action("Use these rules", () => (useRules(now.rules), drawUse()), "ttf-main");
  const remove = action("Delete the saved rules", forget);
  const bookPanel = Object.assign(
    folded("The rulebook", book, controls(action("Print the rulebook", () => window.print()))),
    { id: "book" },
  );
  summary.setAttribute("role", "status");
  const element = make(
    "div",
    "",
    make("h2", "", "Your house rules"),
    field("Start from", start),
    about,
    listing.element,
    damaged,
    make("div", "verdict-bar", describing.element, trying.element, summary, checking.element),
    controls(use, inUse),
    options,
    own.element,
    Object.assign(make("section", "panel", verdict), { id: "verdict" }),
    fairness.element,
    others.element,
    bookPanel,
    folded(
      "Save these rules",
      field("Their name", name),
      controls(
        action("Save and use", () => save(false), "ttf-main"),
        action("Download as a file", saveAsAFile),
        remove,
      ),
      saving.element,
      saved,
    ),
  );

  const isSame = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
    JSON.stringify(one) === JSON.stringify(other);
  const named = () => ({ ...now.rules, name: name.value.trim() });

  /** @param {Stated} rules */
  function take(rules) {
    go(addressOf("rules", { rules }));
  }

  /** Changes are tried one after another, so that a quick second one builds on the first.
   * @param {(rules: Stated) => Partial<Stated>} edit */
  function change(edit) {
    changing = changing.then(async () => {
      // Built-in rules that are changed are no longer those rules.
      const isBuiltIn = known.some(({ key, rules }) => !key && rules.name === now.rules.name);
      const rules = {
        ...now.rules,
        ...edit(now.rules),
        name: isBuiltIn ? CHANGED : now.rules.name,
      };
      if (await trying.run("rulebook", { rules })) take((now.rules = rules));
      else drawOptions();
    });
  }

  /** @param {boolean} replace @returns {Promise<unknown>} */
  async function save(replace) {
    const rules = named();
    const answer = await saving.run("save-rules", { rules, replace: replace || null });
    if (answer?.isTaken) return confirm(`Replace the saved rules “${rules.name}”?`) && save(true);
    if (!answer) return;
    useRules(rules);
    known = [];
    await show(new URLSearchParams({ rules: JSON.stringify(rules) }));
    history.replaceState(null, "", addressOf("rules", { rules }));
    saved.textContent = "Saved. The other screens now use these rules.";
  }

  async function saveAsAFile() {
    const answer = await saving.run("rulebook", { rules: named() });
    if (answer) download(`${named().name}.toml`, answer.toml);
  }

  async function forget() {
    const key = known.find(({ rules }) => rules.name === now.rules.name)?.key;
    if (!confirm(`Delete the saved rules “${now.rules.name}”?`)) return;
    if (!(await saving.run("delete-rules", { key }))) return;
    known = [];
    take(now.rules);
  }

  /** @param {string} key */
  async function removeDamaged(key) {
    if (confirm("Delete this file for good?") && (await listing.run("delete-rules", { key })))
      await list();
  }

  async function list() {
    const lists = await listing.run("rulesets", {});
    if (!lists) return false;
    [known, examples] = [lists.rulesets, lists.examples];
    others.show(known.map(({ rules }) => rules));
    const title = "Saved rules that cannot be read";
    damaged.replaceChildren(shelfOf(title, lists.damaged, () => [], removeDamaged));
    return true;
  }

  function drawUse() {
    const theirs = rulesInUse();
    const isUsed =
      isSame(theirs, now.rules) ||
      (theirs === now.rules.name && known.some(({ rules }) => isSame(rules, now.rules)));
    enable(use, !isUsed && !isUnsound);
    inUse.textContent = isUsed
      ? "The other screens use these."
      : `${isUnsound ? "Repair them first. " : ""}The other screens still use ${nameOf(theirs)}.`;
  }

  /** The pickers are made once, so that the keyboard keeps its place. */
  function drawOptions() {
    for (const [title, settings] of pickers.size ? [] : Object.entries(now.options)) {
      const fields = settings.map((setting) => {
        const node = picker([]);
        node.addEventListener("change", () => {
          const chosen = { [setting.name]: node.value };
          change(({ settings }) => ({ settings: { ...settings, ...chosen } }));
        });
        pickers.set(setting.name, node);
        return field(setting.title, node);
      });
      options.append(folded(title, ...fields));
    }
    for (const { name: option, value, values } of Object.values(now.options).flat()) {
      pickers
        .get(option)
        ?.replaceChildren(
          ...values.map(([each, words]) => new Option(words, each, false, each === value)),
        );
    }
  }

  function drawStart() {
    const at = known.findIndex(({ rules }) => isSame(rules, now.rules));
    const choices = known.map(
      ({ rules }, place) => new Option(rules.name, String(place), false, place === at),
    );
    start.replaceChildren(
      ...choices,
      ...(at < 0 ? [new Option(`${now.rules.name}, not saved`, "", false, true)] : []),
    );
    about.textContent = known[at]?.about ?? "";
    remove.hidden = !known.some(({ key, rules }) => key && rules.name === now.rules.name);
  }

  async function check() {
    const key = JSON.stringify(now.rules);
    if (key === checked) return;
    [checked, isUnsound] = ["", false];
    drawUse();
    others.forget();
    fairness.forget();
    verdict.replaceChildren();
    summary.replaceChildren();
    const found = await checking.run("check", { rules: now.rules }, "Checking the rules…");
    if (!found) return;
    [checked, isUnsound] = [key, !found.isSound];
    drawUse();
    const [headline, ...details] = drawnVerdict(found, (rules) => change(() => rules));
    const see = action(found.isSound ? "Details" : "See why", () => verdict.scrollIntoView());
    summary.replaceChildren(make("span", headline.className, found.headline), " ", see);
    if (found.isSound) details.unshift(make("p", "", SOUND));
    verdict.replaceChildren(make("h2", "", "What the check found"), ...details);
  }

  /** @param {URLSearchParams} given */
  async function show(given) {
    if (!known.length && !(await list())) return;
    const described = await describing.run("rulebook", { rules: rulesIn(given) });
    if (!described && !describing.hasFailed) return;
    element.classList.toggle("is-unread", !described);
    if (!described)
      return start.replaceChildren(
        new Option("", ""),
        ...known.map(({ rules }, at) => new Option(rules.name, String(at))),
      );
    const isRenamed = name.dataset.of !== described.rules.name;
    now = described;
    if (isRenamed) name.value = name.dataset.of = now.rules.name;
    saved.textContent = "";
    const chapters = Object.entries(now.book).flatMap(([title, lines]) => [
      make("h3", "", title),
      bullets(lines),
    ]);
    book.replaceChildren(
      make("h2", "book-title", `Three-Two-Five: ${now.rules.name}`),
      ...chapters,
    );
    drawStart();
    drawUse();
    drawOptions();
    own.show(now.own, examples);
    check();
  }

  start.addEventListener("change", () => start.value && take(known[Number(start.value)].rules));
  window.addEventListener("beforeprint", () => (bookPanel.open = true));
  return { element, show };
}
