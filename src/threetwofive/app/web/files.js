// Files that are chosen in the browser. Their bytes are sent, and read as the command reads them.

import { make } from "../../display/web/cards.js";

const MOST_IN_A_BOX = 512 * 1024;

/** @param {Blob} file @returns {Promise<string>} */
const base64Of = (file) =>
  new Promise((give, fail) => {
    const reader = new FileReader();
    reader.onload = () => give(String(reader.result).split(",")[1] ?? "");
    reader.onerror = fail;
    reader.readAsDataURL(file);
  });

/** One byte more than the most is sent, so that a larger file is refused.
 * @param {string} words @param {number} most @param {import("./server.js").Errand} errand
 * @param {(bytes: string) => unknown} onChoose */
export function fileButton(words, most, errand, onChoose) {
  const input = Object.assign(make("input", ""), { type: "file" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const bytes = await base64Of(file.slice(0, most + 1)).catch(() => null);
    input.value = "";
    if (bytes === null) errand.tell("That file cannot be read. Choose it again.");
    else onChoose(bytes);
  });
  return make("label", "ttf-button", words, input);
}

/** @param {HTMLTextAreaElement} box @param {import("./server.js").Errand} errand */
export const fileOpener = (box, errand) =>
  fileButton("Open a file", MOST_IN_A_BOX, errand, async (bytes) => {
    const answer = await errand.run("open", { bytes });
    if (!answer) return;
    box.value = answer.text;
    box.dispatchEvent(new Event("input"));
    errand.tell(answer.notes.join(" "));
  });
