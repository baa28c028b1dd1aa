// Long work, each piece in a worker of its own, so that it holds up no move and can be stopped.

import { failureOf } from "./failures.js";
import { Python } from "./python.js";

/** @typedef {{state: any, tickets: Set<string>, python: Python}} Job */

const [MOST_RUNNING, MOST_REMEMBERED] = [3, 40];
/** @type {Map<string, Job>} */
const jobs = new Map();
/** One that has finished is kept, since a new one takes seconds to start.
 * @type {Python | null} */
let spare = null;
let tickets = 0;

export function borrowed() {
  const python = spare ?? new Python();
  spare = null;
  return python;
}

/** @param {Python} python */
export function giveBack(python) {
  if (spare || python.isSpent) python.stop();
  else spare = python;
}

/** @param {Job} job */
const isRunning = (job) => "done" in job.state;
/** @param {string} ticket */
const entryFor = (ticket) => [...jobs].find(([, job]) => job.tickets.has(ticket));

/** @param {import("./python.js").Work} work */
function begun(work) {
  /** @type {Job} */
  const job = { state: { done: 0, total: null }, tickets: new Set(), python: borrowed() };
  job.python.onProgress = (state) => (job.state = state);
  job.python
    .call("work", work.pickled)
    .then((reply) => reply.answer, failureOf)
    .then((state) => {
      job.state = state;
      giveBack(job.python);
    });
  return job;
}

/** @param {import("./python.js").Work} work */
export function start(work) {
  let job = jobs.get(work.key);
  if (job?.state.result && work.isRemembered) return structuredClone(job.state.result);
  if (!job || !isRunning(job)) {
    const finished = [...jobs].filter(([, each]) => !isRunning(each));
    if (jobs.size - finished.length >= MOST_RUNNING) {
      return { error: "Too much is being worked out. Wait, or cancel something.", mayPass: true };
    }
    for (const [key] of finished.slice(0, -MOST_REMEMBERED)) jobs.delete(key);
    jobs.set(work.key, (job = begun(work)));
  }
  job.tickets.add(String(++tickets));
  return { job: String(tickets) };
}

/** @param {string} ticket */
export const stateOf = (ticket) => structuredClone(entryFor(ticket)?.[1].state ?? { isLost: true });

/** The work goes on if another part of the page is waiting for it. @param {string} ticket */
export function cancel(ticket) {
  const [key, job] = entryFor(ticket) ?? [];
  job?.tickets.delete(ticket);
  if (key && job && isRunning(job) && !job.tickets.size) {
    job.python.stop();
    jobs.delete(key);
  }
  return {};
}
