// What the page is told when a worker gives no answer.

import { Unreached } from "./packs.js";
import { TooOld } from "./python.js";

/** @param {unknown} error */
export function failureOf(error) {
  if (error instanceof TooOld) {
    dispatchEvent(new Event("too-old"));
    return { error: "This browser is too old to run the app." };
  }
  if (error instanceof Unreached) {
    return { error: "Part of the app has yet to be downloaded. Go online first.", mayPass: true };
  }
  if (error instanceof DOMException && error.name === "QuotaExceededError") {
    const advice = "Delete some matches or puzzles, or make room on this device.";
    return { error: `The browser has no room to save that. ${advice}`, mayPass: true };
  }
  console.error(error);
  return { error: "That failed inside the app. Nothing is lost.", mayPass: true };
}
