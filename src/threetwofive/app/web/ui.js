// The small parts that every screen is made of.

import { button, isEnabled, make, withCards } from "../../display/web/cards.js";

/** @param {string} text */
export const paragraph = (text, className = "") => make("p", className, ...withCards(text));

/** @param {string[]} lines */
export const bullets = (lines) =>
  make("ul", "", ...lines.map((l) => make("li", "", ...withCards(l))));

/** @param {...(Node | string)} children */
export const controls = (...children) => make("div", "ttf-controls", ...children);

/** @param {string} title @param {...Node} children */
export const panel = (title, ...children) =>
  make("section", "panel", make("h2", "", title), ...children);

/** @param {string} title @param {...Node} children */
export const folded = (title, ...children) =>
  make("details", "panel", make("summary", "", title), ...children);

/** A button that does nothing while it is marked as disabled.
 * @param {string} text @param {() => unknown} action */
export function action(text, action, className = "") {
  const node = button(
    text,
    (event) => event.detail > 1 || (isEnabled(node) && action()),
    className,
  );
  return node;
}

/** @param {string} text @param {string} href */
export const link = (text, href, className = "ttf-button") =>
  Object.assign(make("a", className, text), { href });

/** @param {string} title @param {HTMLElement} input */
export const field = (title, input) => make("label", "field", make("span", "", title), input);

/** @param {string[][]} choices Each is a value and its words. */
export function picker(choices, value = "") {
  const node = make("select", "", ...choices.map(([each, words]) => new Option(words, each)));
  if (value) node.value = value;
  return node;
}

/** A line that is read out whenever it changes. */
export function statusLine() {
  const node = make("p", "status");
  node.setAttribute("role", "status");
  return node;
}

/** @param {(string | Node)[][]} rows The first has the headings. */
export function figures([headings, ...rows]) {
  const cells = (/** @type {(string | Node)[]} */ row, /** @type {"th" | "td"} */ tag) =>
    make(
      "tr",
      "",
      ...row.map((cell) => make(tag, "", ...(cell instanceof Node ? [cell] : withCards(cell)))),
    );
  const table = headings
    ? [make("table", "figures", cells(headings, "th"), ...rows.map((row) => cells(row, "td")))]
    : [];
  const scroller = make("div", "wide", ...table);
  if (headings?.length > 4) scroller.tabIndex = 0;
  return scroller;
}

/** @param {[string | Node, ...Node[]][]} entries Each is some words, and what can be done about them. */
export const rows = (entries) =>
  make(
    "ul",
    "rows",
    ...entries.map(([words, ...rest]) => make("li", "", make("span", "", words), ...rest)),
  );

/**
 * The files of one of the server's shelves. One that is damaged can only be deleted.
 * @typedef {{key: string, about: string, isDamaged?: boolean}} Shelved
 * @param {string} title @param {Shelved[]} files
 * @param {(key: string) => Node[]} linksTo @param {(key: string) => unknown} remove
 */
export function shelfOf(title, files, linksTo, remove) {
  const entries = rows(
    files.map(({ key, about, isDamaged }) => [
      about,
      ...(isDamaged ? [] : linksTo(key)),
      action("Delete", () => remove(key)),
    ]),
  );
  return files.length ? panel(title, entries) : "";
}

/** What looks the same is left alone, so that no tap is lost. Otherwise the keyboard stays nearby.
 * @param {HTMLElement} holder @param {...(Node | string)} children */
export function redraw(holder, ...children) {
  const [hadFocus, drawn] = [holder.matches(":focus-within"), holder.cloneNode()];
  if (drawn instanceof Element) drawn.append(...children);
  if (drawn.isEqualNode(holder)) return;
  holder.replaceChildren(...drawn.childNodes);
  if (hadFocus) Object.assign(holder, { tabIndex: -1 }).focus({ preventScroll: true });
}

/** As JSON, whatever the order of their keys. @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}

/** A box whose text outlives a reload. @param {string} name @param {string} label */
export function keptText(name, label) {
  const box = make("textarea", "");
  box.ariaLabel = label;
  box.spellcheck = false;
  box.value = recalled("sessionStorage", name) ?? "";
  box.addEventListener("input", () => keep("sessionStorage", name, box.value));
  return box;
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it only after the click.
}

/** @typedef {"localStorage" | "sessionStorage"} Kept A browser may throw at the mere mention of one. */

/** @type {Map<string, string>} What the browser would not store lasts as long as the page. */
const unstored = new Map();

/** @param {Kept} storage @param {string} name */
export function recalled(storage, name) {
  try {
    const text = unstored.get(name) ?? window[storage].getItem(`threetwofive-app-${name}`);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {Kept} storage @param {string} name @param {unknown} value */
export function keep(storage, name, value) {
  try {
    window[storage].setItem(`threetwofive-app-${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}
