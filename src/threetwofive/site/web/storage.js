// The app's data folder, kept in IndexedDB. Each worker has a copy, which is brought up to date
// before a question. What the question wrote is saved only if no tab or worker got there first.

import { action } from "../../app/web/ui.js";
import { notice } from "./notices.js";

/** @typedef {{stamp: string, bytes: Uint8Array}} KeptFile A stamp begins with the time. */
/** @typedef {[path: string, file: KeptFile | null]} Change */

const FILES = "files"; // Its keys are a path and a stamp, so listing them shows what has changed.
/** As last seen. Where the browser will store nothing, this is all that there is.
 * @type {Map<string, KeptFile>} */
const seen = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function opened() {
  const request = indexedDB.open("threetwofive", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const connection = await resultOf(request);
  connection.onversionchange = () => connection.close();
  // The browser closes it when it clears the site's data, or while a phone has the page asleep.
  connection.onclose = () => (database = opened().catch(withNoStorage));
  return connection;
}

function withNoStorage() {
  const line = notice(
    "This browser will not store anything for this site, so your matches, rules and puzzles " +
      "are lost when you reload or leave. Download any that you want to keep.",
    action("OK", () => line.remove()),
  );
  return null;
}

/** @type {Promise<IDBDatabase | null>} */
let database = opened().catch(withNoStorage);

/** @param {IDBObjectStore} files */
async function stampsIn(files) {
  return new Map(/** @type {[string, string][]} */ (await resultOf(files.getAllKeys())));
}

/** What would bring a copy with these stamps up to date.
 * @param {Map<string, string>} stamps @returns {Promise<Change[]>} */
export async function changesSince(stamps) {
  const files = (await database)?.transaction(FILES).objectStore(FILES);
  if (files) {
    const now = await stampsIn(files);
    for (const path of seen.keys()) if (!now.has(path)) seen.delete(path);
    for (const [path, stamp] of now) {
      if (seen.get(path)?.stamp === stamp) continue;
      seen.set(path, { stamp, bytes: await resultOf(files.get([path, stamp])) });
    }
  }
  return [...new Set([...stamps.keys(), ...seen.keys()])]
    .filter((path) => stamps.get(path) !== seen.get(path)?.stamp)
    .map((path) => [path, seen.get(path) ?? null]);
}

/** Saves all of the changes or none. False if a file is no longer as the stamps have it.
 * @param {Change[]} changes @param {Map<string, string>} stamps */
export async function saved(changes, stamps) {
  const saving = (await database)?.transaction(FILES, "readwrite", { durability: "strict" });
  const files = saving?.objectStore(FILES);
  const now = files ? await stampsIn(files) : new Map([...seen].map(([p, f]) => [p, f.stamp]));
  if (changes.some(([path]) => now.get(path) !== stamps.get(path))) return false;
  if (saving && files) {
    // If one cannot be added, nothing has been deleted.
    for (const [path, file] of changes) if (file) files.add(file.bytes, [path, file.stamp]);
    for (const [path] of changes) files.delete([path, now.get(path) ?? ""]);
    await new Promise((resolve, reject) => {
      saving.oncomplete = resolve;
      saving.onabort = () => reject(saving.error);
    });
    askToKeep();
  }
  for (const [path, file] of changes) {
    if (file) seen.set(path, file);
    else seen.delete(path);
  }
  return true;
}

let hasAsked = false;

/** Or a browser that is short of room may clear the site without a word. */
function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}
