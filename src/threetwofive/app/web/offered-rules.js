// Rules that an address holds, as in a link that was sent. They are only shown, until taken.

import { enable, make } from "../../display/web/cards.js";
import { chaptersOf } from "./rule-options.js";
import { nameOf, rulesInUse } from "./rules-in-use.js";
import { Errand } from "./server.js";
import { action, controls, folded, link, paragraph, rows } from "./ui.js";
import { Check } from "./verdict.js";

/** @typedef {import("./address.js").Stated} Stated */

/** How some rules differ from those in use: a row for each difference, or null with no answer.
 * @param {import("./address.js").Rules} other @param {Errand} errand */
export async function differencesOf(other, errand) {
  /** @type {{topics: import("./merge.js").Topic[]} | null} */
  const answer = await errand.run("differences", { rules: rulesInUse(), other });
  const differing = answer?.topics.filter(({ choices }) => choices.length > 1);
  return differing?.map(({ title, choices: [ours, its] }) => [title, its.words, ours.words]);
}

/** @param {string[][]} differences */
export const drawnDifferences = (differences) =>
  rows(
    differences.map(([title, its, ours]) => [
      make(
        "span",
        "difference",
        make("b", "", title),
        make("span", "", its),
        make("span", "small", `In ${nameOf(rulesInUse())}: ${ours}`),
      ),
    ]),
  );

/** @param {Record<"use" | "edit" | "merge", (rules: Stated) => unknown>} on */
export function offeredRules(on) {
  /** @type {Stated} */
  let rules;
  const [errand, check] = [new Errand(), new Check(null)];
  const [title, changes, book] = [make("h2", ""), make("div", ""), make("div", "")];
  const use = action("Use these rules", () => on.use(rules), "ttf-main");
  const body = make(
    "div",
    "",
    title,
    changes,
    check.summary,
    controls(
      use,
      action("Merge with ours", () => on.merge(rules)),
      action("Change them first", () => on.edit(rules)),
    ),
    check.details,
    folded("Their rulebook", book),
  );
  const leave = controls(link("Keep my own rules", "#rules"));

  /** @param {import("./address.js").Rules} given */
  async function show(given) {
    body.hidden = true;
    const described = await errand.run("rulebook", { rules: given });
    const found = described && (await differencesOf(given, errand));
    if (!found) return;
    [rules, body.hidden] = [described.rules, false];
    title.textContent = `The rules ${rules.name}`;
    changes.replaceChildren(
      ...(found.length
        ? [
            paragraph("They are not in use. Here is how they differ from those that are."),
            drawnDifferences(found),
          ]
        : [paragraph(`They are the same as ${nameOf(rulesInUse())}, which you use.`)]),
    );
    book.replaceChildren(...chaptersOf(described));
    enable(use, false);
    await check.of(rules);
    enable(use, check.isSound);
  }
  return { element: make("div", "", errand.element, body, leave), show };
}
