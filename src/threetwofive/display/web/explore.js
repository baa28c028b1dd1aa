// The Jupyter table. Python holds the position and its values; this draws them and sends clicks.

import { button, enable, isEnabled, make, withCards } from "./cards.js";
import { Stepper } from "./stepper.js";
import { CardTable } from "./table.js";

/**
 * @typedef {object} Shown
 * @property {import("./table.js").Scene} scene
 * @property {string} setting
 * @property {string} status
 * @property {string} values
 * @property {string} notation
 * @property {string} trump
 * @property {[string, string][]} trumps
 * @property {boolean} can_undo
 *
 * @typedef {object} Model
 * @property {(name: "table") => Shown} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: () => void) => void} on
 */

const PATIENCE = 3000;
const KEY =
  "Under each card that may be played are two counts of its player's tricks. The upper one is " +
  "guaranteed, even if both others gang up. The lower one comes when all three play for themselves.";
const NO_ANSWER =
  "Python is not answering, so this is only a picture. Wait if it is busy, or run the cell again.";

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  let silence = 0;
  const [setting, status, values] = ["", "ttf-status", ""].map((name) => make("p", name));
  const notation = make("code", "");
  const table = new CardTable((card) => {
    stepper.stop();
    send("play", card);
  });
  const stepper = new Stepper(
    () => send("undo"),
    () => send("forward"),
  );
  const trumps = model.get("table").trumps.map(([trump, word]) => {
    const node = button(word, () => {
      if (!isEnabled(node) || node.ariaPressed === "true") return;
      stepper.stop();
      send("trump", trump);
    });
    return { trump, node };
  });

  /** @param {string} action @param {...string} given */
  function send(action, ...given) {
    silence ||= window.setTimeout(giveUp, PATIENCE);
    model.send({ action, arguments: given });
  }

  function giveUp() {
    el.classList.add("ttf-asleep");
    status.textContent = NO_ANSWER;
    stepper.show(false, false, false);
    for (const { node } of trumps) enable(node, false);
  }

  function draw() {
    const shown = model.get("table");
    table.show(shown.scene);
    setting.textContent = shown.setting;
    status.replaceChildren(...withCards(shown.status));
    values.textContent = shown.values;
    notation.textContent = shown.notation;
    for (const { trump, node } of trumps) {
      node.ariaPressed = String(trump === shown.trump);
      enable(node, true);
    }
    stepper.show(shown.can_undo, shown.scene.onTurn !== null, Boolean(shown.scene.trick?.winner));
  }

  model.on("change:table", () => {
    clearTimeout(silence);
    silence = 0;
    el.classList.remove("ttf-asleep");
    draw();
  });
  const calls = trumps.map(({ node }) => node);
  const controls = make("div", "ttf-controls", stepper.element, " Trump: ", ...calls);
  status.setAttribute("role", "status");
  el.classList.add("ttf", "ttf-explorer");
  el.replaceChildren(
    table.element,
    controls,
    status,
    values,
    make("p", "ttf-note", KEY),
    setting,
    notation,
  );
  draw();
  send("hello"); // A saved notebook may show this table with no Python behind it.
  return () => {
    clearTimeout(silence);
    stepper.stop();
  };
}

export default { render };
