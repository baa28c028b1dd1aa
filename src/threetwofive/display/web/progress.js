// A pupil's progress in one set, kept in the browser and shared by its tabs.

/**
 * @typedef {object} Saved
 * @property {number} at The page in hand.
 * @property {Record<string, boolean>} solved By the puzzle's id.
 * @property {Record<string, string[]>} moves Each puzzle's moves, or its picks.
 */

export const STORED_AS = "threetwofive-";

export class Progress {
  /** @type {Saved} */
  #saved = { at: 0, solved: {}, moves: {} };
  #store;

  /** @param {string} key @param {() => void} [onChangeElsewhere] */
  constructor(key, onChangeElsewhere) {
    this.#store = STORED_AS + key;
    if (!onChangeElsewhere) return;
    window.addEventListener("storage", (event) => event.key === this.#store && onChangeElsewhere());
  }

  /** Read afresh each time, so that no tab writes over what another has done. */
  get saved() {
    try {
      const { at, solved, moves } = JSON.parse(localStorage.getItem(this.#store) ?? "");
      if (solved && moves) this.#saved = { at, solved: { ...solved }, moves: { ...moves } };
    } catch {
      // Nothing is saved yet, or the browser forbids storage. The page then works without it.
    }
    return this.#saved;
  }

  /** @param {(saved: Saved) => void} edit */
  update(edit) {
    edit(this.saved);
    try {
      localStorage.setItem(this.#store, JSON.stringify(this.#saved));
    } catch {
      // As above.
    }
  }

  clear() {
    this.update((saved) => Object.assign(saved, { at: 0, solved: {}, moves: {} }));
  }
}
