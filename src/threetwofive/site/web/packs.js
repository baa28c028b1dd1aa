// Python and its libraries come in packs. Each is fetched once, when it is first wanted.

import { make } from "../../display/web/cards.js";
import { notice } from "./notices.js";

/**
 * @typedef {object} Catalogue
 * @property {Record<string, number>} sizes Of each pack, by its name.
 * @property {string[]} first The packs that every worker begins with.
 * @property {string[]} slow The questions that could hold up a move.
 */

/** A download that failed, and may not next time. */
export class Unreached extends Error {}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(`../../python/${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok || !response.body) throw new Unreached(name);
  return response;
}

/** A failure is not remembered. @template T @param {(name: string) => Promise<T>} get */
function once(get) {
  /** @type {Map<string, Promise<T>>} */
  const begun = new Map();
  return (name = "") => {
    if (!begun.has(name)) begun.set(name, get(name));
    begun.get(name)?.catch(() => begun.delete(name));
    return /** @type {Promise<T>} */ (begun.get(name));
  };
}

/** @type {() => Promise<Catalogue>} */
export const catalogue = once(async () => (await fetched("packs.json")).json());

const bar = make("progress", "");
bar.ariaLabel = "Loading";
let [underWay, done, total] = [0, 0, 0];
/** @type {HTMLElement | undefined} */
let line;

/** Shows one bar for all that is on its way. @template T @param {() => Promise<T>} wait */
export async function whileLoading(wait) {
  if (!underWay++) line = notice("Loading…", bar);
  try {
    return await wait();
  } finally {
    if (!--underWay) {
      [done, total] = [0, 0];
      line?.remove();
    }
  }
}

/** @param {string} name @param {number} size */
async function download(name, size) {
  total += size;
  const counting = new TransformStream({
    transform(chunk, stream) {
      done += chunk.length;
      if (done < total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
      stream.enqueue(chunk);
    },
  });
  const body = (await fetched(`${name}.pack`)).body?.pipeThrough(counting);
  const bytes = await new Response(body).arrayBuffer().catch(() => null);
  if (bytes?.byteLength !== size) throw new Unreached(name);
  return bytes;
}

/** Its bytes, still compressed. */
export const pack = once((name) =>
  whileLoading(async () => download(name, (await catalogue()).sizes[name])),
);
