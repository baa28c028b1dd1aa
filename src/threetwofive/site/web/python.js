// One worker as the page sees it. It is given the packs and the files that a call needs.

import { changesSince, saved } from "./storage.js";
import { catalogue, pack, Unreached, whileLoading } from "./packs.js";

/** @typedef {import("./storage.js").Change} Change */
/** @typedef {{key: string, isRemembered: boolean, pickled: string}} Work */
/** @typedef {{answer?: any, work?: Work, needs?: string}} Reply */

export class TooOld extends Error {}

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #packs = new Set();
  /** Of the files in its copy of the data folder. @type {Map<string, string>} */
  #stamps = new Map();
  /** @type {(state: object) => void} */
  onProgress = () => {};
  /** Its script could not be fetched, or it has failed and its state cannot be trusted. */
  isSpent = false;
  /** @type {Promise<never>} */
  #failure = new Promise((_, reject) => (this.#worker.onerror = () => reject(new Unreached())));

  constructor() {
    this.#failure.catch(() => this.stop());
  }

  stop() {
    this.isSpent = true;
    this.#worker.terminate();
  }

  /** A method of `Answering` and its arguments. It returns once what was written is saved.
   * @param {string[]} call @returns {Promise<Reply>} */
  async call(...call) {
    const { first, sizes } = await catalogue();
    if (!this.#packs.size) await whileLoading(() => this.#ask(first, null));
    for (let wanted = /** @type {string[]} */ ([]); ;) {
      const reply = await this.#ask(wanted, call);
      if (reply && reply.needs === undefined) return reply;
      wanted = reply ? [String(reply.needs)] : [];
      if (wanted.some((name) => !(name in sizes) || this.#packs.has(name))) {
        throw new Error(`The site lacks ${wanted}.`);
      }
    }
  }

  /** Puts the files of a pack in the data folder. @param {string} name */
  async keepPack(name) {
    await this.#ask([name], null);
  }

  /** Null if another tab or worker changed a file first, so that the call must be made again.
   * @param {string[]} names @param {string[] | null} call @returns {Promise<Reply | null>} */
  async #ask(names, call) {
    const bytes = await Promise.all(names.map(pack));
    const packs = Object.fromEntries(names.map((name, at) => [name, bytes[at]]));
    const changes = await changesSince(this.#stamps);
    const { reply, written } = await this.#exchange({ packs, changes, call });
    names.forEach((name) => this.#packs.add(name));
    this.#note(changes);
    const before = new Map(this.#stamps);
    this.#note(written); // If they are not saved, the next call finds them unlike what is kept.
    return !written.length || (await saved(written, before)) ? reply : null;
  }

  /** @param {Change[]} changes */
  #note(changes) {
    for (const [path, file] of changes) {
      if (file) this.#stamps.set(path, file.stamp);
      else this.#stamps.delete(path);
    }
  }

  /** @param {object} message @returns {Promise<{reply: Reply, written: Change[]}>} */
  #exchange(message) {
    const answer = new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => {
        if (data.progress) return this.onProgress(data.progress);
        if (!data.fault) return resolve(data);
        this.stop();
        reject(data.isTooOld ? new TooOld() : new Error(data.fault));
      };
      this.#worker.postMessage(message);
    });
    return Promise.race([answer, this.#failure]);
  }
}
