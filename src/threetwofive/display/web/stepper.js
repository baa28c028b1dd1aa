// Buttons that step through a line of play, forward and back, or let it run.

import { button, enable, isEnabled, make } from "./cards.js";

const PACE = 700;
const AFTER_A_TRICK = 1300;

export class Stepper {
  isRunning = false;
  #timer = 0;
  #back;
  #run;
  #forward;
  #onForward;
  #wait = PACE;

  /** @param {() => void} onBack @param {() => void} onForward */
  constructor(onBack, onForward) {
    this.#onForward = onForward;
    this.#back = this.#button("‹", "Back one card", () => this.#byHand(onBack));
    this.#forward = this.#button("›", "Forward one card", () => this.#byHand(onForward));
    this.#run = this.#button("", "", () => {
      this.isRunning = !this.isRunning;
      this.#wait = 0;
      this.#keepPace();
    });
    this.element = make("span", "ttf-stepper", this.#back, this.#run, this.#forward);
    this.element.setAttribute("role", "group");
    this.element.ariaLabel = "Step through the play";
  }

  /** @param {string} text @param {string} label @param {() => void} action */
  #button(text, label, action) {
    const node = button(text, () => isEnabled(node) && action());
    node.ariaLabel = node.title = label;
    return node;
  }

  /** @param {() => void} action */
  #byHand(action) {
    this.stop();
    action();
  }

  stop() {
    this.isRunning = false;
    this.#keepPace();
  }

  /** After each step. A running line goes on by itself, at a pace that can be read.
   * @param {boolean} canGoBack @param {boolean} canGoOn @param {boolean} hasATrickEnded */
  show(canGoBack, canGoOn, hasATrickEnded) {
    enable(this.#back, canGoBack);
    enable(this.#forward, canGoOn);
    enable(this.#run, canGoOn);
    this.isRunning &&= canGoOn;
    this.#wait = hasATrickEnded ? AFTER_A_TRICK : PACE;
    this.#keepPace();
  }

  #keepPace() {
    clearTimeout(this.#timer);
    this.#run.className = `ttf-button ${this.isRunning ? "ttf-pause" : "ttf-run"}`;
    this.#run.ariaLabel = this.#run.title = this.isRunning ? "Pause" : "Play on";
    if (this.isRunning) this.#timer = window.setTimeout(this.#onForward, this.#wait);
  }
}
