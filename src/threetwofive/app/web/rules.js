// The Rules screen: the draft, which is checked at each change, or rules that came in a link.

import { enable, make } from "../../display/web/cards.js";
import { addressOf, go, rulesIn } from "./address.js";
import { study } from "./comparison.js";
import { canUndo, draft, setDraft, undo } from "./draft.js";
import { households } from "./households.js";
import { sharer } from "./links.js";
import { offeredRules } from "./offered-rules.js";
import { ownRules } from "./own-rules.js";
import { chaptersOf, ruleOptions } from "./rule-options.js";
import { nameOf, rulesInUse, useRules, watchRules } from "./rules-in-use.js";
import * as saved from "./saved-rules.js";
import { Errand } from "./server.js";
import { action, controls, download, field, folded, picker, redraw, shelfOf } from "./ui.js";
import { Check } from "./verdict.js";

/** @typedef {import("./address.js").Stated} Stated */

/** @returns {import("./address.js").Screen} */
export function rulesScreen() {
  /** @type {import("./rule-options.js").Described} The draft, as it was last drawn. */
  let now;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  const [listing, reading, saving] = [new Errand(), new Errand(), new Errand()];
  const check = new Check((repaired) => change(({ name }) => ({ ...repaired, name })));
  const options = ruleOptions((chosen) =>
    change((rules) => ({ ...rules, settings: { ...rules.settings, ...chosen } })),
  );
  const own = ownRules((edit) => change((rules) => ({ ...rules, own_rules: edit(rules) })));
  const fairness = study("fairness", "Measure how fair they are", async () => ({}));
  const others = households(take, takeAndUse);
  const offered = offeredRules({
    use: (rules) => (go("#rules"), takeAndUse(rules)),
    edit: (rules) => (go("#rules"), take(rules)),
    merge: (rules) => (go("#rules"), inTurn(() => others.mergeWith(rules))),
  });
  const start = picker([]);
  const [about, standing, news] = [make("p", "small"), make("p", "standing"), make("p", "good")];
  const [book, damaged] = [make("div", ""), make("div", "")];
  const name = Object.assign(make("input", ""), { maxLength: 80 });
  const use = action("Use these rules", () => inTurn(useTheDraft), "ttf-main");
  const back = action("Undo", () => inTurn(() => (canUndo() && undo(), read(draft()))));
  const remove = action("Delete", () => forget(saved.knownAs(now.rules.name)?.key ?? ""));
  const share = sharer(() => addressOf("rules", { rules: now.rules }));
  const print = controls(action("Print the rulebook", () => window.print()));
  const bookPanel = Object.assign(folded("The rulebook", book, print), { id: "book" });
  standing.role = news.role = "status";
  const body = make(
    "div",
    "rules-body",
    field("The name of these rules", name),
    options.element,
    own.element,
    check.details,
    folded("Are our rules fair?", fairness.element),
    others.element,
    bookPanel,
    folded(
      "Save or share",
      controls(
        action("Save", () => inTurn(save)),
        action("Download as a file", () =>
          inTurn(() => download(`${now.rules.name}.toml`, now.toml)),
        ),
        share.button,
        remove,
      ),
      share.element,
      news,
    ),
  );
  const told = make("div", "", standing, check.summary, reading.element, saving.element);
  const bar = make("div", "verdict-bar", told, controls(use, back));
  new ResizeObserver(() =>
    document.documentElement.style.setProperty("--verdict-bar", `${bar.offsetHeight}px`),
  ).observe(bar);
  const editor = make(
    "div",
    "rules-editor",
    make("h2", "ttf-spoken", "Your house rules"),
    bar,
    field("Start from", start),
    about,
    body,
    damaged,
  );
  const element = make("div", "", listing.element, offered.element, editor);
  body.hidden = true;

  /** Steps are taken one after another, so that a quick second one builds on the first.
   * @param {() => unknown} step */
  function inTurn(step) {
    return (queue = queue.then(step).catch(reportError));
  }

  /** Draws these rules, unless they are refused. @param {import("./address.js").Rules} rules */
  async function read(rules, isANewDraft = false) {
    const described = await reading.run("rulebook", { rules });
    if (described && isANewDraft) setDraft(described.rules);
    now = described ?? now;
    draw();
    return Boolean(described);
  }

  /** @param {(rules: Stated) => Stated} edit */
  function change(edit) {
    return inTurn(() => {
      const rules = edit(now.rules);
      // Built-in rules that are changed are no longer those rules.
      const isBuiltIn = saved.knownAs(rules.name)?.key === "";
      saving.cancel();
      return read(isBuiltIn ? saved.namedFreely({ ...rules, name: "our-house" }) : rules, true);
    });
  }

  /** @param {Stated} rules */
  function take(rules) {
    return inTurn(() => (saving.cancel(), read(saved.namedFreely(rules), true)));
  }

  /** Rules that are not sound stay a draft, with their repairs in view. @param {Stated} rules */
  async function takeAndUse(rules) {
    if (!(await take(rules))) return;
    if (await check.of(now.rules)) inTurn(useTheDraft);
    else check.showWhy();
  }

  async function useTheDraft() {
    const { rules } = now;
    if (!check.isSound || !(await saved.saveRules(rules, saving))) return;
    useRules(rules);
  }

  async function save() {
    if (!(await saved.saveRules(now.rules, saving))) return;
    await list();
    draw();
    news.textContent = `They are kept as ${now.rules.name}.`;
  }

  /** @param {string} key */
  function forget(key) {
    inTurn(async () => (await saved.deleteRules(key, saving)) && (await list()) && draw());
  }

  async function list() {
    const lists = await saved.listRules(listing);
    if (!lists) return false;
    own.offer(lists.examples, lists.forms);
    const title = "Saved rules that cannot be read";
    redraw(
      damaged,
      shelfOf(title, lists.damaged, () => [], forget),
    );
    return true;
  }

  function drawStanding() {
    const [used, isUsed] = [nameOf(rulesInUse()), saved.isInUse(draft())];
    const other = used === now?.rules.name ? "its earlier version" : used;
    standing.replaceChildren(
      ...(isUsed
        ? ["In use: ", make("b", "", used)]
        : ["Draft: ", make("b", "", nameOf(draft())), `. Still in use: ${other}`]),
    );
    enable(use, !isUsed && check.isSound);
    enable(back, canUndo());
  }

  function draw() {
    const rules = now?.rules;
    const names = saved.known.map((each) => each.rules.name);
    const isKnown = rules && saved.isKnown(rules);
    start.replaceChildren(
      ...(isKnown ? [] : [new Option("Your draft", "")]),
      ...names.map((each) => new Option(each, each, false, isKnown && each === rules.name)),
    );
    if (rules) check.of(rules).then(drawStanding);
    drawStanding();
    if (!rules) return;
    about.textContent = (isKnown && saved.knownAs(rules.name)?.about) || "";
    [body.hidden, remove.hidden] = [false, !saved.knownAs(rules.name)?.key];
    if (name.defaultValue !== rules.name) name.value = name.defaultValue = rules.name;
    news.textContent = "";
    const title = make("h2", "book-title", `Three-Two-Five: ${rules.name}`);
    book.replaceChildren(title, ...chaptersOf(now));
    share.hide();
    options.show(now.options);
    own.show(rules, now.own);
    fairness.show({ rules });
    others.show(rules);
  }

  /** @param {URLSearchParams} given */
  function show(given) {
    const isOffered = given.has("rules");
    [offered.element.hidden, editor.hidden] = [!isOffered, isOffered];
    if (isOffered) offered.show(rulesIn(given));
    else inTurn(async () => (await list(), read(draft())));
  }

  start.addEventListener("change", () => {
    const chosen = saved.knownAs(start.value);
    if (chosen) take(chosen.rules);
  });
  name.addEventListener("change", () => {
    const typed = name.value.trim();
    inTurn(() => read({ ...now.rules, name: typed }, true));
  });
  watchRules(() => editor.offsetParent && show(new URLSearchParams()));
  window.addEventListener("beforeprint", () => (bookPanel.open = true));
  return { element, show };
}
