// One go at a puzzle. All that it knows of the game is the graph that comes with the puzzle.

import { isCard } from "./cards.js";

/**
 * @typedef {import("./table.js").Scene} Scene
 * @typedef {import("./table.js").Trick} Trick
 * @typedef {[string, number, number, string, string?]} Move
 *   The answer, the next node, whether it is right, the trick's winner, and any new hands.
 * @typedef {{s: string, p?: string, m?: Move[], b?: Record<string, number>}} Step
 *   The state, the seat to play, its moves, and the sentence that bars a card, unless the first.
 *
 * @typedef {object} Start
 * @property {string[]} seats The near, the left and the right one.
 * @property {Record<string, string[] | number>} hands The cards, or how many are hidden.
 * @property {Record<string, number>} won
 * @property {string} trump
 * @property {[string, string][]} trick
 * @property {Trick[]} past
 * @property {string[]} facts
 * @property {string[]} out The unseen cards, where no earlier tricks tell which they are.
 * @property {{card: string, victim: string} | null} pull
 *
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} label
 * @property {string} kind
 * @property {number | null} target
 * @property {string} question
 * @property {string} caption
 * @property {string[]} notes
 * @property {string} hint
 * @property {string[]} explanation
 * @property {string[][]} odds A row of headings, and then a row for each choice.
 * @property {string[]} options
 * @property {string[]} solution
 * @property {boolean} takesOne
 * @property {boolean} isExample
 * @property {Start | null} start
 * @property {Step[]} [nodes]
 * @property {Record<string, string>} [barred] The rule that keeps each card from going back.
 * @property {string[]} [main] The answers of the main line.
 * @property {Record<string, string>} [causes] Why a first answer fails, where a cause is known.
 * @property {{hands: Start["hands"], nodes: Step[]}} [supposed]
 *   With hidden hands, the layout that the explanation supposes, and its main line there.
 *
 * @typedef {object} Shared What the puzzles of a page have in common.
 * @property {Record<string, import("./table.js").Pack & {words: string}>} packs By trump.
 * @property {Record<string, string>} words For answers that are not cards.
 * @property {string[]} sentences
 */

const NO_CARDS = { seats: [], hands: {}, won: {}, trump: "", trick: [] };

/** Whether the learner is to pick a card. @param {Step} node */
const isATurn = (node) => node.s === "choice" || node.s === "guess";

export class Attempt {
  /** Set while that layout is on the table. @type {Puzzle["supposed"]} */
  #supposed;

  /** @param {Puzzle} puzzle @param {Shared} shared @param {string[]} moves */
  constructor(puzzle, shared, moves) {
    this.puzzle = puzzle;
    this.shared = shared;
    this.me = puzzle.start?.seats[0] ?? "";
    this.moves = [...moves];
    this.cursor = moves.length; // So many of the moves are on the table.
    if (puzzle.nodes) this.cursor = this.moves.length = this.#replayed().steps;
    else this.moves = moves.filter((pick) => puzzle.options.includes(pick));
  }

  get #nodes() {
    return (this.#supposed ?? this.puzzle).nodes;
  }

  /** The table after the moves up to the cursor, or after as many as the graph has. */
  #replayed() {
    const { start } = this.puzzle;
    const nodes = this.#nodes;
    const { hands, won, trump, trick } = structuredClone(start ?? NO_CARDS);
    Object.assign(hands, this.#supposed?.hands);
    const now = {
      hands: /** @type {Start["hands"]} */ (hands),
      won: /** @type {Start["won"]} */ (won),
      trump,
      trick: /** @type {Trick} */ ({ plays: trick, winner: "" }),
      past: [...(start?.past ?? [])],
      node: nodes?.[0],
      slip: "",
      guess: "",
      steps: 0,
      choices: /** @type {number[]} */ ([]),
    };
    for (const answer of this.moves.slice(0, this.cursor)) {
      const move = now.node?.m?.find(([each]) => each === answer);
      if (!move || !now.node?.p) break;
      const [[, next, right, winner, layout], seat] = [move, now.node.p];
      if (isATurn(now.node)) now.choices.push(now.steps);
      if (now.node.s === "guess") now.guess = answer;
      if (!right) now.slip ||= answer;
      if (!now.trump) now.trump = answer;
      else if (now.steps || !start?.pull) {
        const held = now.hands[seat];
        now.hands[seat] = Array.isArray(held) ? held.filter((card) => card !== answer) : held - 1;
        now.trick = {
          plays: [...(now.trick.winner ? [] : now.trick.plays), [seat, answer]],
          winner,
        };
        if (winner) now.won[winner] += 1;
        if (winner && this.hasHiddenHands) now.past.push(now.trick);
      }
      layout?.split("/").forEach((cards, at) => (now.hands["532"[at]] = cards.match(/\S+/g) ?? []));
      now.node = nodes?.[next];
      now.steps += 1;
    }
    return now;
  }

  get canGoOn() {
    const { node } = this.#replayed();
    return node !== undefined && (this.cursor < this.moves.length || node.s === "line");
  }

  get hasATrickEnded() {
    return Boolean(this.#replayed().trick.winner);
  }

  get hasHiddenHands() {
    return Object.values(this.puzzle.start?.hands ?? {}).some((held) => !Array.isArray(held));
  }

  get hasSlipped() {
    return Boolean(this.#replayed().slip);
  }

  /** The answers that are open to the learner now, and those of them that are right. */
  get answers() {
    const { node } = this.#replayed();
    if (!node) return { open: this.puzzle.options, right: this.puzzle.solution };
    const moves = isATurn(node) ? (node.m ?? []) : [];
    const right = moves.filter((move) => move[2]);
    return { open: moves.map(([answer]) => answer), right: right.map(([answer]) => answer) };
  }

  /** The picks that count: of a question with one answer, only the last. */
  get picks() {
    if (this.puzzle.nodes) return [];
    return this.puzzle.takesOne ? this.moves.slice(-1) : this.moves;
  }

  get isRight() {
    const { node, steps } = this.#replayed();
    const { kind, solution, takesOne } = this.puzzle;
    if (node && kind === "play") return node.s === "won" || node.s === "safe";
    if (node) return steps > 0 && solution.includes(this.moves[0]);
    const needed = takesOne ? 1 : solution.length;
    return this.picks.length === needed && this.picks.every((pick) => solution.includes(pick));
  }

  forward() {
    const reply = this.#replayed().node?.m?.[0][0];
    if (this.cursor === this.moves.length && reply) this.moves.push(reply);
    this.cursor += 1;
  }

  /** Back to the learner's last choice, which is taken back. */
  undo() {
    const last = this.puzzle.nodes ? this.#replayed().choices.at(-1) : this.moves.length - 1;
    this.cursor = this.moves.length = Math.max(last ?? 0, 0);
    this.#supposed = undefined;
  }

  restart() {
    this.cursor = this.moves.length = 0;
    this.#supposed = undefined;
  }

  /** Lays out the whole main line, to be stepped through from its start. */
  showMainLine() {
    this.moves = [];
    this.#supposed = this.puzzle.supposed;
    for (let node = this.#nodes?.[0]; node?.m;) {
      const wanted = this.puzzle.main?.[this.moves.length];
      const right = node.m.filter((move) => move[2]);
      const [answer, next] = right.find(([each]) => each === wanted) ?? right[0];
      this.moves.push(answer);
      node = this.#nodes?.[next];
    }
    this.cursor = 0;
  }

  /** Gives the reason if the answer cannot be taken. @param {string} answer */
  choose(answer) {
    const { node, trick, trump } = this.#replayed();
    if (!this.answers.open.includes(answer)) {
      const rule = this.puzzle.barred?.[answer];
      if (rule && !(node && this.cursor)) return `Not ${answer}. ${rule}`;
      if (!node) return `${answer} is not one of the choices here.`;
      if (!isATurn(node) || !trump) return "";
      const { remarks } = this.shared.packs[trump];
      const led = trick.winner ? "" : (trick.plays[0]?.[1] ?? "");
      const why = [this.shared.sentences[node.b?.[answer] ?? 0], remarks[led], remarks[answer]];
      return `Not ${answer}. ${why.filter(Boolean).join(" ")}`;
    }
    if (node) this.moves = [...this.moves.slice(0, this.cursor), answer];
    else if (this.puzzle.takesOne) this.moves = [answer];
    else if (this.moves.includes(answer)) this.moves = this.moves.filter((p) => p !== answer);
    else this.moves.push(answer);
    this.cursor = this.moves.length;
    return "";
  }

  /** @param {string} answer */
  wordFor(answer) {
    return this.shared.words[answer] ?? answer;
  }

  /** @param {string} seat */
  #nameOf(seat) {
    return seat === this.me ? "You" : `Seat ${seat}`;
  }

  /** Whether the answers are picked on the table, and not from buttons under it. */
  get picksFromHand() {
    const mine = this.puzzle.start?.hands[this.me];
    const { nodes, options } = this.puzzle;
    return (
      Boolean(nodes) ||
      (Array.isArray(mine) &&
        options.every((card) => mine.includes(card)) &&
        this.puzzle.kind !== "counting")
    );
  }

  /** @param {string[]} hinted @returns {Scene | null} */
  scene(hinted) {
    const { start, target, id, nodes, kind } = this.puzzle;
    if (!start) return null;
    const now = this.#replayed();
    const pack = this.shared.packs[now.trump];
    const isPickable = this.picksFromHand;
    /** @type {Record<string, string>} */
    const marks = start.pull && !now.steps ? { [start.pull.card]: "pulled" } : {};
    for (const card of hinted) marks[card] = "hint";
    for (const card of isPickable ? this.picks : []) marks[card] = "picked";
    const seats = start.seats.map((seat) => {
      const held = now.hands[seat];
      return {
        seat,
        name: this.#nameOf(seat),
        note:
          seat === this.me
            ? `are seat ${seat}, and have won ${now.won[seat]}`
            : `won ${now.won[seat]}`,
        ...(Array.isArray(held) ? { cards: held } : { cards: [], hidden: held }),
        isPickable: isPickable && seat === this.me,
      };
    });
    const played = this.moves.slice(0, nodes ? now.steps : 0);
    const out = pack.groups.flat().filter((c) => start.out.includes(c) && !played.includes(c));
    const goal = target === null ? [] : [`Your target: ${target}`];
    const unseen = start.out.length ? [`Still out: ${out.join(" ") || "none"}.`] : [];
    return {
      deal: `${id} ${Boolean(this.#supposed)}`,
      pack,
      seats,
      trick: nodes || start.trick.length || kind === "play" ? now.trick : null,
      past: now.past,
      facts: [pack.words, ...goal, ...start.facts, ...unseen],
      onTurn: nodes ? (now.node?.p ?? null) : this.me,
      playable: isPickable ? this.answers.open.filter(isCard) : [],
      marks,
      isPicking: !nodes,
    };
  }

  /** @returns {[string, string]} The state, and the verdict in words. */
  get verdict() {
    const { node } = this.#replayed();
    return node ? this.#onThePlay(node) : this.#onThePicks();
  }

  /** @returns {[string, string]} */
  #onThePicks() {
    const { takesOne, odds, start } = this.puzzle;
    const [pick] = this.picks;
    if (!takesOne)
      return ["choice", `${this.#pullWords()}Tap every right answer, then press Check.`];
    if (!pick)
      return [
        "choice",
        this.#pullWords() + (start?.pull ? "Tap the card to give back." : "Tap your answer."),
      ];
    const row = odds.find(([choice]) => choice === this.wordFor(pick));
    const figures = row ? ` With ${row[0]} you take ${row[1]} tricks on average.` : "";
    if (this.isRight) return ["won", `Right!${figures}`];
    return [
      "lost",
      `${row ? "Another choice does better." : "That is not it."}${figures} Try again.`,
    ];
  }

  #pullWords() {
    const pull = this.puzzle.start?.pull;
    return pull ? `You drew ${pull.card} unseen from seat ${pull.victim}, which is a pull. ` : "";
  }

  /** @param {Step} node @param {string} last On the trick just won. @returns {[string, string]} */
  #onTheSlip(node, last) {
    const { slip, guess, hands } = this.#replayed();
    const { target } = this.puzzle;
    const word = this.wordFor(slip);
    if (node.s === "guess") {
      return [
        "guess",
        `${word} has left you this guess. Tap each card to see a layout that beats it.`,
      ];
    }
    if (!Object.values(hands).every(Array.isArray)) {
      return ["line", `Not ${word}: it leaves you a guess. ${last}Step on to the guess.`];
    }
    if (node.s === "lost") {
      const layout = this.hasHiddenHands ? ", if the cards lie as now shown" : "";
      const after = guess ? `With the guess ${guess}` : `After ${word}`;
      const again = guess
        ? "Press Undo to guess again"
        : "Step back to see how, or press Undo to try again";
      const cause = !guess && slip === this.moves[0] && this.puzzle.causes?.[slip];
      const held = `${after} you are held under ${target}${layout}.`;
      return ["lost", [held, cause, `${again}.`].filter(Boolean).join(" ")];
    }
    const how = this.hasHiddenHands
      ? "The cards could lie as now shown"
      : "The others can now stop you";
    const opening = guess ? `You guessed ${guess}` : `Not ${word}`;
    return ["line", `${opening}. ${how}. ${last}Step through to see how it fails.`];
  }

  /** @param {Step} node @returns {[string, string]} */
  #onThePlay(node) {
    const { slip, trick, trump, steps, choices } = this.#replayed();
    const { target, kind, start } = this.puzzle;
    const tricks = target === 1 ? "trick" : `${target} tricks`;
    const last = trick.winner ? `${this.#nameOf(trick.winner)} won that trick. ` : "";
    if (node.s === "won") return ["won", `Solved! You have your ${tricks}.`];
    if (node.s === "safe") return ["won", `Solved! From here nothing can stop your ${tricks}.`];
    if (slip) return this.#onTheSlip(node, last);
    const next = node.p === this.me ? "You play next." : `Seat ${node.p} plays next.`;
    if (this.#supposed) return ["line", `Suppose that the cards lie as now shown. ${last}${next}`];
    if (!trump) return ["choice", "Tap the suit that you name as trump."];
    if (!steps && start?.pull) {
      return ["choice", `${this.#pullWords()}Tap a card to give it to them in its place.`];
    }
    const turn = node.s === "line" ? next : "Your turn: tap a card.";
    if (kind === "play" || choices.length > 1) return [node.s, last + turn];
    const did = start?.pull
      ? `${this.moves[0]} goes to seat ${start.pull.victim}`
      : this.wordFor(trump);
    return [
      node.s === "line" ? "line" : "right",
      `Right: ${did}. Now take your ${tricks}, or go on to the next puzzle. ${turn}`,
    ];
  }
}
