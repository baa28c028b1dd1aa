// Asking questions. One that gets no answer is kept and asked again, so no screen has to retry.

import { make, withCards } from "../../display/web/cards.js";
import { REMEDY, send } from "./transport.js";
import { action, controls, paragraph } from "./ui.js";

const [BETWEEN_LOOKS, BETWEEN_TRIES] = [150, 2000];
const pause = (/** @type {number} */ time) => new Promise((wake) => setTimeout(wake, time));

/** The one notice that the app is not answering. */
export const outage = make("div", "outage");
outage.setAttribute("role", "alert");
const tries = new EventTarget();
const tryNow = () => tries.dispatchEvent(new Event("try"));
let unanswered = 0;

/** Gives null only once the answer is no longer wanted.
 * @param {string} name @param {object} content @param {() => boolean} isWanted */
async function answerTo(name, content, isWanted) {
  const attempt = () => send(name, content).catch(() => null);
  let answer = await attempt();
  if (answer) tryNow();
  if (answer || !isWanted()) return answer;
  if (!unanswered++) {
    const words = paragraph(`The app is not answering. Nothing is lost. ${REMEDY}`, "bad");
    outage.append(words, action("Try again", tryNow));
  }
  while (!answer && isWanted()) {
    const timer = setTimeout(tryNow, BETWEEN_TRIES);
    await new Promise((wake) => tries.addEventListener("try", wake, { once: true }));
    clearTimeout(timer);
    if (isWanted()) answer = await attempt();
  }
  if (!--unanswered) outage.replaceChildren();
  return answer;
}

/** A place on the page for one thing that is asked: its progress, and why it failed. */
export class Errand {
  #turn = 0;
  #job = "";
  #label = make("span", "");
  #bar = make("progress", "");
  #working = controls(
    this.#label,
    this.#bar,
    action("Cancel", () => this.#dropJob()),
  );
  #problem = make("p", "problem");
  /** Ends the wait for "Try again". */
  #goOn = () => {};
  #again = action("Try again", () => this.#goOn());
  /** The line of the text that was sent which the problem is about, or 0. */
  faultyLine = 0;
  element = make("div", "errand", this.#working, this.#problem, this.#again);

  constructor() {
    this.#working.hidden = this.#again.hidden = true;
    this.#problem.setAttribute("role", "alert");
  }

  /**
   * Gives the answer. Gives null if it is refused, or if `cancel` or `run` is called before then.
   * It waits through any failure that may pass, and through the user's Cancel, for another try.
   * So a question may arrive twice, and the second time must do no harm.
   * @param {string} name @param {object} content @param {string} label Shown while long work runs.
   * @returns {Promise<any>}
   */
  async run(name, content, label = "Working…") {
    const turn = this.cancel();
    const isWanted = () => turn === this.#turn;
    this.#label.textContent = this.#bar.ariaLabel = label;
    while (isWanted()) {
      let answer = await answerTo(name, content, isWanted);
      if (answer?.job) answer = await this.#follow(answer.job, isWanted);
      if (!isWanted()) break;
      if (answer.isLost) continue;
      const hadFocus = this.#working.matches(":focus-within");
      [this.#working.hidden, this.#job] = [true, ""];
      if (!answer.error) return answer;
      this.#again.hidden = !answer.mayPass;
      this.tell(answer.error, answer.line);
      if (!answer.mayPass) break;
      if (hadFocus) this.#again.focus();
      await new Promise((wake) => (this.#goOn = () => wake(null)));
      if (isWanted()) this.#clear();
    }
    return null;
  }

  cancel() {
    this.#turn += 1;
    this.#dropJob();
    this.#clear();
    this.#goOn();
    return this.#turn;
  }

  get hasFailed() {
    return this.#problem.hasChildNodes();
  }

  /** @param {string} message @param {number} line */
  tell(message, line = 0) {
    this.faultyLine = line;
    this.#problem.replaceChildren(...(message ? withCards(message) : []));
    if (message) this.element.scrollIntoView({ block: "nearest" });
  }

  #clear() {
    this.#working.hidden = this.#again.hidden = true;
    this.tell("");
  }

  #dropJob(job = this.#job) {
    if (job) send("cancel", { job }).catch(() => null); // Work that nobody waits for ends anyway.
    if (job === this.#job) this.#job = "";
  }

  /** @param {string} job @param {() => boolean} isWanted */
  async #follow(job, isWanted) {
    if (!isWanted()) return this.#dropJob(job);
    this.#job = job;
    const isFollowed = () => this.#job === job;
    while (isFollowed()) {
      const state = await answerTo("job", { job }, isFollowed);
      if (!isFollowed()) break;
      if (!("done" in state)) return state.result ?? state;
      this.#working.hidden = false;
      if (state.total) Object.assign(this.#bar, { max: state.total, value: state.done });
      else this.#bar.removeAttribute("value");
      await pause(BETWEEN_LOOKS);
    }
    return { error: "Cancelled.", mayPass: true };
  }
}
