// Has the service worker keep the whole site, and offers a new release once it has all come.

import { action } from "../../app/web/ui.js";
import { notice } from "./notices.js";

const TIME_TO_READ = 5000;
let hasBegun = false;

function sayItIsKept() {
  const line = notice("The app now works offline too.");
  setTimeout(() => line.remove(), TIME_TO_READ);
}

/** @param {ServiceWorker} waiting */
function offer(waiting) {
  const line = notice(
    "A new release is ready. All that you have saved stays.",
    action("Update", () => waiting.postMessage("take over")),
    action("Later", () => line.remove()),
  );
}

/** It is called once the app answers, so that the rest does not slow what is needed first. */
export async function keepForOffline() {
  if (hasBegun || !("serviceWorker" in navigator)) return;
  hasBegun = true;
  const site = await navigator.serviceWorker.register("service-worker.js").catch(() => null);
  if (!site) return;
  const look = () => site.waiting && site.active && offer(site.waiting);
  const watch = () => site.installing?.addEventListener("statechange", look, { once: true });
  site.addEventListener("updatefound", watch);
  watch();
  look();
}

// Every tab moves to a new release together, since the files of the old one are then gone.
try {
  let hadOne = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hadOne) location.reload();
    else sayItIsKept();
    hadOne = true;
  });
} catch {
  hasBegun = true; // There is none on plain HTTP, or where the browser blocks site data.
}
