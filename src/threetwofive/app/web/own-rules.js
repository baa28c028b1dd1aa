// A household's own rules: those that it has, examples to add, and the form that builds one.

import { make } from "../../display/web/cards.js";
import { ruleForm } from "./rule-form.js";
import { action, folded, isSame, redraw, rows } from "./ui.js";

/**
 * @typedef {import("./address.js").Stated} Stated
 * @typedef {import("./rule-form.js").Choices} Choices
 */

/** @param {Choices} rule */
function wordsOf({ stated: { says }, reading }) {
  const ours = make("span", "small reading", `We read it as: ${reading}`);
  return says && says !== reading ? make("span", "", says, ours) : reading;
}

const meaningOf = (/** @type {Choices} */ rule) => [rule.key, rule.effect, rule.conditions];

/** @param {(edit: (rules: Stated) => Stated["own_rules"]) => Promise<unknown>} onChange */
export function ownRules(onChange) {
  /** @type {Choices[]} */
  let examples = [];
  const [ours, offered] = [make("div", ""), make("div", "")];
  ours.className = offered.className = "sentences";
  const form = ruleForm((own) => onChange(() => own));
  const element = folded(
    "Rules of your own",
    ours,
    make("details", "", make("summary", "", "Examples"), offered),
    form.element,
  );

  /** @param {Choices} rule */
  const remove = ({ stated }) =>
    onChange((rules) => rules.own_rules.filter(({ name }) => name !== stated.name));

  /** @param {Choices} example */
  const add = ({ stated }) =>
    onChange(({ own_rules }) => {
      let { name } = stated;
      const isTaken = () => own_rules.some((rule) => rule.name === name);
      for (let number = 2; isTaken(); number++) name = `${stated.name}-${number}`;
      return [...own_rules, { ...stated, name }];
    });

  /** @param {Stated} rules @param {Choices[]} own */
  function show(rules, own) {
    const count = own.length ? make("span", "small", ` · ${own.length}`) : "";
    element.children[0].replaceChildren("Rules of your own", count);
    const listed = rows(
      own.map((rule) => [
        wordsOf(rule),
        action("Change", () => form.startFrom(rule, true)),
        action("Remove", () => remove(rule)),
      ]),
    );
    const unused = examples
      .filter((rule) => !own.some((each) => isSame(meaningOf(each), meaningOf(rule))))
      .map((rule) => {
        /** @type {[string, ...Node[]]} */
        const row = [
          rule.stated.says,
          action("Add", () => add(rule)),
          action("Adapt", () => form.startFrom(rule, false)),
        ];
        return row;
      });
    listed.dataset.names = own.map(({ stated }) => stated.name).join(); // The buttons go by them.
    redraw(ours, listed);
    redraw(offered, rows(unused));
    form.show(rules);
  }

  /** @param {Choices[]} given @param {Record<string, import("./rule-form.js").Form>} forms */
  function offer(given, forms) {
    examples = given;
    form.offer(forms);
  }
  return { element, show, offer };
}
