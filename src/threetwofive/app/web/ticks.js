// A pupil's progress in every set. Each page of puzzles keeps its own, in this browser.

import { Progress, STORED_AS } from "../../display/web/progress.js";

/** @typedef {{title: string, ids: string[]}} Lesson */

/** The lessons that are not finished, and how many puzzles are solved.
 * @param {{progress: string, lessons: Lesson[]}} set */
export function ticksIn({ progress, lessons }) {
  const { solved } = new Progress(progress).saved;
  const ids = lessons.flatMap((lesson) => lesson.ids);
  const left = lessons.filter((lesson) => lesson.ids.some((id) => !solved[id]));
  return { left, solved: ids.filter((id) => solved[id]).length, of: ids.length };
}

const isAKey = (/** @type {string} */ key) => /^[0-9a-f]{16}$/.test(key);

/** @returns {Record<string, string>} */
export function allProgress() {
  try {
    const keys = Object.keys(localStorage).map((name) => name.replace(STORED_AS, ""));
    return Object.fromEntries(
      keys.filter(isAKey).map((key) => [key, JSON.stringify(new Progress(key).saved)]),
    );
  } catch {
    return {}; // The browser forbids storage.
  }
}

/** What is here already stays. @param {Record<string, string>} loaded */
export function addProgress(loaded) {
  for (const [key, text] of Object.entries(loaded).filter(([each]) => isAKey(each))) {
    try {
      const { at, solved, moves } = JSON.parse(text);
      new Progress(key).update((saved) => {
        saved.at ||= Number(at) || 0;
        saved.solved = { ...solved, ...saved.solved };
        saved.moves = { ...moves, ...saved.moves };
      });
    } catch {
      // One damaged entry spoils no other.
    }
  }
}
