// Cards as elements, alone or inside a sentence. No rule of the game is known here.

/** @type {Record<string, [string, string]>} */
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
const CARD_IN_TEXT = /\b([AKQJT987][SHDC])\b/;

/**
 * An element. Text among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} text @param {(event: MouseEvent) => void} onPress */
export function button(text, onPress, className = "") {
  const node = make("button", `ttf-button ${className}`.trim(), text);
  node.type = "button";
  node.addEventListener("click", onPress);
  return node;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} node @param {boolean} isEnabled
 */
export function enable(node, isEnabled) {
  node.setAttribute("aria-disabled", String(!isEnabled));
}

/** @param {Element} node */
export function isEnabled(node) {
  return node.getAttribute("aria-disabled") !== "true";
}

/** @param {string} text */
export function isCard(text) {
  return text.length === 2 && CARD_IN_TEXT.test(text);
}

/** @param {string} card */
export function cardWords(card) {
  return `${RANK_WORDS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

/** @param {string} card */
export function cardFace(card) {
  const symbol = `${SUITS[card[1]][0]}\uFE0E`; // As text, never as an emoji.
  return [make("b", "", card[0].replace("T", "10")), make("i", "", symbol)];
}

/** @param {string} card */
export function cardElement(card, isTrump = false, className = "ttf-card") {
  const node = make("span", `${className} ttf-${card[1]}`, ...cardFace(card));
  node.classList.toggle("ttf-trump", isTrump);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardWords(card) + (isTrump ? ", a trump" : ""));
  node.dataset.card = card;
  return node;
}

/** A sentence, with each card that it names drawn as a card. @param {string} text */
export function withCards(text) {
  const parts = text.split(CARD_IN_TEXT);
  return parts.map((part, at) => (at % 2 ? cardElement(part, false, "ttf-chip") : part));
}
