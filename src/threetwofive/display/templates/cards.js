// Cards and the table, as the puzzle page and the Jupyter widget draw them. No rule is known here.

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANK_WORDS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function cardWords(card) {
  return `${RANK_WORDS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

function cardElement(card, onPick) {
  const symbol = SUITS[card[1]][0] + "\uFE0E"; // As text, never as an emoji.
  const corner = make("b", "", `${card[0].replace("T", "10")}\n${symbol}`);
  const node = make(onPick ? "button" : "span", `ttf-card ttf-${card[1]}`, corner);
  node.dataset.card = card;
  node.setAttribute("aria-label", cardWords(card));
  if (onPick) node.addEventListener("click", () => onPick(card));
  else node.setAttribute("role", "img");
  return node;
}

// `seats` are the near, left and right ones: {label, onTurn, cards, slot(card) -> elements}.
// `trick` is pairs of a label and a card.
function tableElement(seats, trick) {
  const hands = seats.map((seat, place) => {
    const slots = seat.cards.map((card) => make("span", "ttf-slot", ...seat.slot(card)));
    const classes = `ttf-seat ttf-${["near", "left", "right"][place]}${seat.onTurn ? " ttf-on-turn" : ""}`;
    return make("div", classes, make("p", "", seat.label), make("div", "ttf-fan", ...slots));
  });
  const played = trick.map(([label, card]) => make("span", "", cardElement(card), make("small", "", label)));
  return make("div", "ttf-table", hands[1], hands[2], make("div", "ttf-trick", ...played), hands[0]);
}
