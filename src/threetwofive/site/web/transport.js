// Takes the place of the app's own transport: workers answer, and nothing leaves the browser.

import { failureOf } from "./failures.js";
import { borrowed, cancel, giveBack, start, stateOf } from "./jobs.js";
import { keepForOffline } from "./offline.js";
import { catalogue } from "./packs.js";
import { Python } from "./python.js";

export const REMEDY = "Reload the page if this goes on.";

let python = new Python();

/** Runs tasks one after another. */
function queue() {
  let last = Promise.resolve();
  return (/** @type {() => Promise<any>} */ task) => {
    const answer = last.then(task).catch(failureOf);
    last = answer;
    return answer;
  };
}
const [inTurn, inTurnApart] = [queue(), queue()];

/** @param {Python} asked @param {string} name @param {string} body */
async function answerFrom(asked, name, body) {
  let reply = await asked.call("question", name, body);
  keepForOffline();
  if (reply.work && reply.work.key in (await catalogue()).sizes) {
    await asked.keepPack(reply.work.key); // What that work would make came ready made.
    reply = await asked.call("question", name, body);
  }
  return reply.work ? start(reply.work) : reply.answer;
}

/** @param {string} name @param {any} content @returns {Promise<any>} */
export async function send(name, content) {
  if (name === "job") return stateOf(content.job);
  if (name === "cancel") return cancel(content.job);
  const [body, known] = [JSON.stringify(content), await catalogue().catch(() => null)];
  if (known?.slow.includes(name)) {
    return inTurnApart(() => {
      const other = borrowed();
      return answerFrom(other, name, body).finally(() => giveBack(other));
    });
  }
  return inTurn(() => answerFrom(python.isSpent ? (python = new Python()) : python, name, body));
}
