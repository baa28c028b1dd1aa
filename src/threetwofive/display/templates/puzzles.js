// The puzzle page. All that it knows of the game is the graph that comes with each puzzle.

const DATA = JSON.parse(document.getElementById("data").textContent);
const STORE = `threetwofive-${DATA.key}`;
const PACE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 60 : 650;
const byId = (id) => document.getElementById(id);

// Saved: the puzzle in hand, those solved, and each one's moves (or picks, in the rules kind).
const progress = { at: 0, solved: {}, moves: {}, ...recalled() };
let hints = 0;
let remark = "";
let timer;

function recalled() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORE));
    return DATA.puzzles[saved.at] && saved.solved && saved.moves ? saved : {};
  } catch {
    return {};
  }
}

function remember() {
  try {
    localStorage.setItem(STORE, JSON.stringify(progress));
  } catch {
    // A browser may forbid storage. The page then works without it.
  }
}

const current = () => DATA.puzzles[progress.at];
const moves = () => (progress.moves[current().id] ??= []);
const seatName = (seat) => (seat === current().seat ? "You" : `Seat ${seat}`);
const answerWords = (answer) => DATA.trumps[answer]?.[0] ?? `the ${cardWords(answer)}`;

// The table after the moves so far.
function replayed() {
  const puzzle = current();
  const { hands, won, trick, trump } = puzzle;
  const table = structuredClone({ hands, won, trick, trump, winner: "", slip: null, lastChoice: 0 });
  table.node = puzzle.nodes?.[0];
  for (const [step, answer] of (table.node ? moves() : []).entries()) {
    const node = table.node;
    const move = node.m?.find(([card]) => card === answer);
    if (!move) {
      moves().length = step;
      break;
    }
    const [, next, right, winner] = move;
    if (node.s === "choice") table.lastChoice = step;
    if (!right) table.slip ??= answer;
    table.node = puzzle.nodes[next];
    if (!table.trump) {
      table.trump = DATA.trumps[answer][1];
      continue;
    }
    table.hands[node.p] = table.hands[node.p].filter((card) => card !== answer);
    if (step === 0 && puzzle.victim) {
      table.hands[puzzle.victim] = [...table.hands[puzzle.victim], answer].sort(inHandOrder);
      continue;
    }
    table.trick = [...(table.winner ? [] : table.trick), [node.p, answer]];
    table.winner = winner;
    if (winner) table.won[winner] += 1;
  }
  return table;
}

function inHandOrder(one, other) {
  const place = (card) => "SHDC".indexOf(card[1]) * 8 + "AKQJT987".indexOf(card[0]);
  return place(one) - place(other);
}

function change(edit) {
  hints = 0;
  remark = "";
  edit();
  draw();
}

function choose(answer) {
  const { node } = replayed();
  if (node.s !== "choice") return;
  if (node.m.some(([card]) => card === answer)) return change(() => moves().push(answer));
  remark = `Not ${answerWords(answer)}. ${DATA.sentences[node.b?.[answer] ?? 0]}`;
  draw();
}

function toggle(option) {
  change(() => {
    const picks = moves().filter((pick) => pick !== option);
    progress.moves[current().id] = picks.length < moves().length ? picks : [...picks, option];
  });
}

function checkPicks() {
  const { solution, id } = current();
  const wrong = moves().filter((pick) => !solution.includes(pick)).length;
  if (!wrong && moves().length === solution.length) {
    progress.solved[id] = true;
    remark = "Right!";
  } else {
    remark = wrong ? `Not yet: ${wrong} of your picks ${wrong > 1 ? "are" : "is"} wrong.` : "Not yet: there is more to pick.";
  }
  draw();
}

function statusOf(table) {
  const { node, slip } = table;
  const { target } = current();
  if (!node) return "Pick your answer, then check it.";
  if (node.s === "won") return `Solved! You have ${target === 1 ? "your trick" : `your ${target} tricks`}.`;
  if (node.s === "safe") return "Solved! From here the target cannot be stopped.";
  if (node.s === "lost") return `After ${answerWords(slip)} the defence keeps you under ${target}. Undo to try again.`;
  if (slip) return `${answerWords(slip).replace(/^./, (first) => first.toUpperCase())} lets the defence stop you. Watch how.`;
  const last = table.winner ? `${seatName(table.winner)} won that trick. ` : "";
  if (node.s === "line") return `${last}Seat ${node.p} is playing…`;
  if (!table.trump) return "Name the trump.";
  return `${last}Your turn.`;
}

function hinted(table) {
  if (hints < 2) return [];
  return table.node ? (table.node.m ?? []).filter((move) => move[2]).map(([card]) => card) : current().solution;
}

function drawTable(table) {
  const puzzle = current();
  const { node } = table;
  const [me, next, previous] = puzzle.turns;
  const isMyCard = node?.s === "choice" && table.trump;
  const slot = (seat) => (card) => {
    const element = cardElement(card, seat === me && isMyCard ? choose : null);
    if (seat === me && isMyCard) element.setAttribute("aria-disabled", !node.m.some(([legal]) => legal === card));
    element.classList.toggle("ttf-marked", Boolean(node) && hinted(table).includes(card));
    return [element];
  };
  const seats = [me, ...(DATA.clockwise ? [next, previous] : [previous, next])].map((seat) => ({
    label: `${seat === me ? `You (seat ${seat})` : `Seat ${seat}`}, won ${table.won[seat]}`,
    onTurn: node?.p === seat,
    cards: table.hands[seat],
    slot: slot(seat),
  }));
  const label = (seat) => seatName(seat) + (seat === table.winner ? " won" : "");
  return tableElement(seats, table.trick.map(([seat, card]) => [label(seat), card]));
}

function button(text, action) {
  const node = make("button", "", text);
  node.addEventListener("click", action);
  return node;
}

function drawOptions(table) {
  const puzzle = current();
  const marked = (node, answer) => {
    node.dataset.answer = answer;
    node.classList.toggle("hinted", hinted(table).includes(answer));
    return node;
  };
  if (table.node) {
    if (table.trump) return [];
    return table.node.m.map(([trump]) => marked(button(answerWords(trump), () => choose(trump)), trump));
  }
  const options = puzzle.options.map((option) => {
    const node = puzzle.hands ? cardElement(option, toggle) : button(option, () => toggle(option));
    node.setAttribute("aria-pressed", moves().includes(option));
    return marked(node, option);
  });
  const check = button("Check", checkPicks);
  check.id = "check";
  return [...options, check];
}

function draw() {
  clearTimeout(timer);
  const puzzle = current();
  const table = replayed();
  const state = table.node?.s ?? "choice";
  const isDone = state === "won" || state === "safe" || remark === "Right!";
  if (isDone) progress.solved[puzzle.id] = true;
  const focused = document.activeElement;
  const refocus = ["card", "answer", "puzzle"].filter((name) => focused.dataset?.[name]).pop();

  byId("list").replaceChildren(
    ...DATA.puzzles.map((each, at) => {
      const node = button(`${at + 1}${progress.solved[each.id] ? " ✓" : ""}`, () => change(() => (progress.at = at)));
      node.dataset.puzzle = at + 1;
      node.setAttribute("aria-current", at === progress.at);
      return node;
    }),
  );
  byId("list").scrollLeft = byId("list").children[progress.at].offsetLeft - byId("list").clientWidth / 2;
  byId("question").textContent = `${progress.at + 1}. ${puzzle.question}`;
  const facts = puzzle.hands ? [table.trump ?? "No trump yet", `Order of play: ${puzzle.order.join(", ")}`, ...puzzle.past] : [];
  if (puzzle.target !== null) facts.push(`Target: ${puzzle.target} (you have ${table.won[puzzle.seat]})`);
  byId("facts").replaceChildren(...facts.map((fact) => make("span", "", fact)));
  byId("table").replaceChildren(...(puzzle.hands ? [drawTable(table)] : []));
  byId("options").replaceChildren(...drawOptions(table));
  byId("status").textContent = remark || statusOf(table);
  byId("status").dataset.state = isDone ? "won" : state;
  byId("note").textContent = puzzle.note;
  byId("answer").hidden = !progress.solved[puzzle.id];
  byId("answer").replaceChildren(...[puzzle.caption, ...puzzle.explanation].map((line) => make("p", "", line)));
  byId("hint").disabled = state !== "choice";
  byId("undo").disabled = byId("restart").disabled = moves().length === 0;
  byId("next").disabled = progress.at === DATA.puzzles.length - 1;

  // Drawing replaces the buttons, so the keyboard's place has to be put back.
  const same = refocus && document.querySelector(`button[data-${refocus}="${focused.dataset[refocus]}"]`);
  if (same || (focused.id === "check" && byId("check"))) (same ?? byId("check")).focus({ preventScroll: true });
  if (state === "line") {
    timer = setTimeout(() => change(() => moves().push(table.node.m[0][0])), PACE * (table.winner ? 1.8 : 1));
  }
  remember();
}

const ACTIONS = {
  hint() {
    const table = replayed();
    const isFirstMove = !table.node || moves().length === 0;
    hints = isFirstMove && hints === 0 && current().hint ? 1 : 2;
    remark = hints === 1 ? current().hint : "The right answers are marked.";
    draw();
  },
  undo: () => change(() => (moves().length = current().nodes ? replayed().lastChoice : moves().length - 1)),
  restart: () => change(() => (moves().length = 0)),
  next: () => change(() => (progress.at += 1)),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...document.querySelectorAll('#table button:not([aria-disabled="true"]), #options button')];
  if (step && choices.length) {
    const at = choices.indexOf(document.activeElement);
    choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length).focus();
    event.preventDefault();
  }
  byId({ h: "hint", u: "undo", r: "restart", n: "next" }[event.key.toLowerCase()])?.click();
});

draw();
