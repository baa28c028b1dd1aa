"""The form that builds an own rule from choices. Each is a formula, and is worded as one."""

import ast
import re
from dataclasses import replace
from functools import cache
from itertools import count

from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError, one_of
from threetwofive.common.frozen import Json
from threetwofive.spec.formula_sentences import in_words
from threetwofive.spec.own_rules import KEYS, OwnRule, own_rule

_SUITS = ("spades", "hearts", "diamonds", "clubs")
_PICTURES = "kings | queens | jacks"
_SORTS = ("trumps", "aces", "kings", _PICTURES, "sevens", *_SUITS, 'cards("AS")')
_OF_ANYONE = ("caller", "not caller", "dealer", "not dealer", *(f"trump_is({s})" for s in _SUITS))
_CARDS = (*_SORTS, "winners", "pack - trumps")
_TURNS = (
    *("leading", "not leading", "trick == 1", "trick > 1", "trick <= 3", "trick == 10"),
    *("trump_led", "not trump_led", "played(trumps)", "not played(trumps)"),
    *("first_lead(trumps)", "not first_lead(trumps)"),
)
_RETURNS = (
    *("is_trump", "not is_trump", *(f"returning({sort})" for sort in _SORTS[1:])),
    *("just_pulled", "in_pulled_suit", "not in_pulled_suit"),
    *("kept < 1", "kept < 2", "kept < 3", "trumps_kept < 2"),
)
_POINTS = ("1", "2", "3", "5", "-1", "-2", "-5", "tricks - quota", "max(0, tricks - quota)")
_RESULTS = (
    *("tricks >= quota", "tricks == quota", "tricks > quota", "tricks < quota"),
    *("tricks == 0", "tricks >= 7", "tricks == 10", "last_trick", "total < 0"),
)
_HANDS = (
    *(f"count({sort}) == 0" for sort in ("trumps", "aces", _PICTURES, f"aces | {_PICTURES}")),
    *("count(trumps) <= 1", "count(aces) == 4", f"first_batch(aces | {_PICTURES}) == 0"),
)
#: By key: its title, the label of its formula, the formulas on offer, and the conditions.
_FORMS = {
    "avoid": ("Keeps some cards back, if possible", "Which cards", _CARDS, _TURNS),
    "play": ("Forces some cards, if held", "Which cards", _CARDS, _TURNS),
    "never": ("Bars some cards outright", "Which cards", _CARDS, _TURNS),
    "bar-return": ("Stops a card going back after a pull", "The card stays if", _RETURNS, _RETURNS),
    "points": ("Adds or takes away points", "Points to add", _POINTS, _RESULTS),
    "redeal": ("Has the cards dealt again", "If in some hand", _HANDS, _HANDS),
    "may-redeal": ("Lets a player ask for a new deal", "If in their hand", _HANDS, _HANDS),
}
_LONGEST_STEM = 36


def _effect(key: str, formula: str) -> tuple[str, str]:
    return formula, in_words(OwnRule("", key, formula).effect)


def _condition(key: str, formula: str) -> tuple[str, str]:
    return formula, in_words(OwnRule("", key, "", formula).condition)


@cache
def forms() -> Json:
    return {
        key: {
            "title": title,
            "label": label,
            "effects": [_effect(key, each) for each in effects],
            "conditions": [_condition(key, each) for each in (*conditions, *_OF_ANYONE)],
            "words": [
                [name + "(…)" * bool(word.takes), word.says.replace("{}", "…")]
                for name, word in KEYS[key].words.items()
            ],
        }
        for key, (title, label, effects, conditions) in _FORMS.items()
    }


def reading_of(rule: OwnRule) -> str:
    return replace(rule, says="").sentence


def as_choices(rule: OwnRule) -> Json:
    """A rule as the form shows it, with each condition that `and` joins on its own."""
    tree = rule.condition.tree
    is_joined = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And)
    parts = ast.iter_child_nodes(tree) if is_joined else [tree] * bool(rule.when)
    conditions = [ast.unparse(part) for part in parts if isinstance(part, ast.expr)]
    return {
        "stated": rule.to_json(),
        "reading": reading_of(rule),
        "key": rule.key,
        "effect": _effect(rule.key, rule.formula),
        "conditions": [_condition(rule.key, each) for each in conditions],
    }


def meaning_of(rule: OwnRule) -> tuple[str, ...]:
    """Equal for rules that differ only in their names, sentences and spacing."""
    return rule.key, ast.dump(rule.condition.tree), ast.dump(rule.effect.tree)


def free_name(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted[:_LONGEST_STEM]}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if wanted in taken else wanted


def built(store: Store, asked: Asked) -> Json:
    """Our reading of the form, and the rules with it added, or put for the one it `replaces`."""
    key, rules = one_of(asked.text("key"), KEYS, "a kind of rule"), asked.rules()
    conditions = [each for each in asked.texts("conditions") if each.strip()]
    for each in conditions:
        _condition(key, each)
    when = " and ".join(f"({c})" if re.search(r"\bor\b", c) else c for c in conditions)
    meaning = meaning_of(OwnRule("", key, formula := asked.text("effect"), when))
    old = next((rule for rule in rules.own if rule.name == asked.text("replaces")), None)
    others = [rule for rule in rules.own if rule is not old]
    if meaning in map(meaning_of, others):
        raise InputError("Your rules already have this one.")
    stem = "-".join(re.findall(r"[^\W_]+", f"{key} {formula} {when}"))[:_LONGEST_STEM].strip("-")
    name = old.name if old and meaning_of(old) == meaning else stem
    name = free_name(name, {rule.name for rule in others})
    rule = own_rule({"name": name, "says": asked.text("says"), "when": when, key: formula})
    own = [rule if each is old else each for each in rules.own] if old else [*others, rule]
    return {"reading": reading_of(rule), "rules": stated_json(rules.with_own(()).adding(own))}
