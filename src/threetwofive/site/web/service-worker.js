// Keeps one whole release, so that the site works offline and never mixes two.
// The build puts `RELEASE` and its `FILES` above this.
/* global RELEASE, FILES */
// @ts-nocheck: the types of a service worker and of a page cannot both be loaded.

const OURS = `threetwofive ${self.registration.scope} `;
const CACHE = OURS + RELEASE;

async function keepAll() {
  // The browser's own cache may hold an older page. Every other address names its release.
  const page = await fetch("./", { cache: "reload" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The host is mid-update.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", page);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answerTo(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", () => self.skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answerTo(event.request));
});
