// Links that carry a position or rules to someone else. All that they carry follows the #.

import { make } from "../../display/web/cards.js";
import { action, field, paragraph } from "./ui.js";

const ONLY_HERE =
  "This address opens only on this machine. Someone with an app of their own can paste it there, under Solve.";

/** The address inside a link that was pasted, whichever app it came from. @param {string} text */
export const addressInside = (text) =>
  text.trim().match(/^https?:\/\/[^\s#]+(#(?:solve|rules)\?\S+)$/)?.[1];

/** @param {() => string} address */
export function sharer(address) {
  const element = make("div", "");
  element.setAttribute("role", "status");

  async function share() {
    const value = location.origin + location.pathname + address();
    const box = Object.assign(make("input", ""), { value, readOnly: true });
    const isLocal = /^(localhost|127\.)/.test(location.hostname);
    element.replaceChildren(field("The link", box), isLocal ? paragraph(ONLY_HERE, "small") : "");
    box.select();
    element.scrollIntoView({ block: "nearest" });
    try {
      await navigator.clipboard.writeText(value);
      element.prepend(paragraph("Copied.", "good"));
    } catch {
      // A browser allows that only over HTTPS, or on its own machine. The link is selected.
    }
  }
  return { element, button: action("Share a link", share), hide: () => element.replaceChildren() };
}
