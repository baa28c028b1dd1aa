// A graph of each player's chance of the quota through a deal, with the wrong choices marked.

import { button, make } from "./cards.js";

/**
 * Each point is how far through the deal, and the chance, both from 0 to 1.
 * @typedef {{colour: number, name: string, points: [number, number][]}} Player
 * @typedef {{step: number, colour: number, point: [number, number], isWrong: boolean, label: string}} Mark
 * @typedef {{players: Player[], marks: Mark[], axis: [number, string][], note: string}} Graph
 */

/** @param {string} tag @param {Record<string, string>} attributes @param {...Node} children */
function drawn(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Each colour is drawn a line's width from the next, so that none hides another.
 * @param {Player} player */
function lineOf({ colour, points }) {
  const shift = 4 * (colour - 1);
  const path = points.map(([x, chance]) => `${100 * x},${100 * (1 - chance) + shift}`).join(" ");
  return drawn("polyline", { class: `ttf-of-${colour}`, points: path });
}

/** @param {Graph} graph @param {(step: number) => void} onPick */
export function chancesGraph({ players, marks, axis, note }, onPick) {
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const plot = make("div", "ttf-plot", drawn("svg", box, ...players.map(lineOf)));
  for (const { step, colour, point, isWrong, label } of marks) {
    const mark = button(isWrong ? "?" : "•", () => onPick(step), `ttf-mark ttf-of-${colour}`);
    mark.ariaLabel = mark.title = label;
    mark.dataset.step = String(step);
    mark.style.left = `${100 * point[0]}%`;
    mark.style.top = `${100 * (1 - point[1])}%`;
    plot.append(mark);
  }
  const along = axis.map(([x, words]) => {
    const label = make("span", "", words);
    label.style.left = `${100 * x}%`;
    return label;
  });
  const key = players.map(({ colour, name }) => make("span", `ttf-key ttf-of-${colour}`, name));
  return make(
    "figure",
    "ttf-chances",
    make("figcaption", "", "Chance of the quota, as each could see it", make("div", "", ...key)),
    make("div", "ttf-up", ...["100%", "50%", "0%"].map((text) => make("span", "", text))),
    plot,
    make("div", "ttf-along", ...along),
    note ? make("div", "ttf-graph-note", note) : "",
  );
}
