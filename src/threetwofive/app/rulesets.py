"""The Rules screen: choosing, checking, merging, comparing and saving rules."""

import re
from dataclasses import replace
from pathlib import Path

import threetwofive as ttf
from threetwofive.api.arguments import Progress
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.rule_forms import as_choices, forms, free_name
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Json
from threetwofive.display.option_words import GROUPS, value_words
from threetwofive.formats.rulesets import load_rules, pasted_rules, ruleset_text, shipped_names
from threetwofive.formats.stored import checksum
from threetwofive.spec.rulebook import rulebook
from threetwofive.spec.rules import Rules

_FOR_A_QUICK_LOOK = 500  # Matches.
_EXAMPLES = Path(__file__).with_name("examples.toml")


def saved_rules(store: Store) -> list[Json]:
    """Each under a name of its own, though files that were loaded or copied here may share one."""

    def read(key: str) -> Json:
        return {"about": "Saved by you.", "rules": stated_json(ttf.rules(store.rules.kept(key)))}

    saved, taken = store.rules.listed(read), set(shipped_names())
    readable = (each for each in saved if "rules" in each)
    for each in sorted(readable, key=lambda e: (e["key"] != key_for(e["rules"]["name"]), e["key"])):
        each["rules"]["name"] = free_name(each["rules"]["name"], taken)
        taken.add(each["rules"]["name"])
    return saved


def rulesets(store: Store, asked: Asked) -> Json:
    found = [
        {"key": "", "about": (rules := ttf.rules(name)).description, "rules": stated_json(rules)}
        for name in shipped_names()
    ]
    saved = saved_rules(store)
    return {
        "rulesets": [*found, *(each for each in saved if "rules" in each)],
        "damaged": [each for each in saved if "rules" not in each],
        "examples": list(map(as_choices, ttf.rules(_EXAMPLES).own)),
        "forms": forms(),
    }


def described(store: Store, asked: Asked) -> Json:
    rules = asked.rules()
    if rules.name.lower() in shipped_names() and rules != load_rules(rules.name.lower()):
        rules = replace(rules, name=f"{rules.name} (changed)")
    settings, changes = rules.settings(), rules.changes()
    groups = {
        title: [
            {
                "name": name,
                "title": worded.title,
                "value": settings[name],
                "isUnusual": name in changes,
                "values": [
                    [v, value_words(name, v)] for v in {**worded.values, settings[name]: ""}
                ],
            }
            for name, worded in group.items()
        ]
        for title, group in GROUPS.items()
    }
    return {
        "rules": stated_json(rules),
        "options": groups,
        "own": list(map(as_choices, rules.own)),
        "book": {title: [text for _, text in part] for title, part in rulebook(rules).items()},
        "toml": ruleset_text(rules),
    }


def read(store: Store, asked: Asked) -> Json:
    return {"rules": stated_json(pasted_rules(asked.text("text")))}


def key_for(name: str) -> str:
    letters = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return letters if letters == name else f"{letters or 'rules'}-{checksum(name)[:6]}"


def save(store: Store, asked: Asked) -> Json:
    rules = asked.rules()
    if rules.name.lower() in shipped_names():
        raise InputError(f"{rules.name} is a built-in ruleset. Give yours a name of its own.")
    keys = {each["rules"]["name"]: each["key"] for each in saved_rules(store) if "rules" in each}
    key, text = keys.get(rules.name) or key_for(rules.name), ruleset_text(rules)
    if store.rules.has(key) and not asked.has("replace"):
        return {"isTaken": store.rules.read(key, 2**20) != text.encode()}
    store.rules.write(key, text, overwrite=asked.has("replace"))
    return {}


def delete(store: Store, asked: Asked) -> Json:
    store.rules.remove(asked.text("key"))
    return {}


def _checked(progress: Progress, rules: Rules) -> Json:
    from threetwofive.app.verdicts import verdict_json

    return verdict_json(ttf.check(rules, progress=progress))


def _compared(progress: Progress, matches: int | None, *rulesets: Rules) -> Json:
    from threetwofive.display.verdicts import verdicts

    study = ttf.compare(*rulesets, matches=matches, seed=1, progress=progress)
    (verdict,) = verdicts(study)
    groups = [
        {**group._asdict(), "bars": [bar._asdict() for bar in group.bars]}
        for group in verdict.chart.groups
    ]
    # A measure to a row, so that the table fits a phone.
    by_measure = zip(["Rules", *verdict.headings[1:]], *verdict.rows, strict=True)
    return {
        "sentences": [*verdict.sentences, *map(in_app, study.notes)],
        "chart": {"caption": verdict.chart.caption, "groups": groups},
        "table": list(map(list, by_measure)),
        "key": verdict.key,
    }


def _pair(asked: Asked) -> tuple[Rules, Rules]:
    ours, theirs = asked.rules(), asked.rules("other")
    return ours, replace(
        theirs, name=f"{theirs.name} (theirs)"
    ) if ours.name == theirs.name else theirs


def check(store: Store, asked: Asked) -> Work:
    """The name plays no part, so rules that are only renamed are not checked again."""
    rules = replace(asked.rules(), name="above")
    return Work(_checked, (rules,), checksum(["check", stated_json(rules)]))


def compare(store: Store, asked: Asked) -> Work:
    chosen = _pair(asked) if asked.has("other") else (asked.rules(),)
    if len(set(chosen)) < len(chosen):
        raise InputError("These are the same rules, so there is nothing to compare.")
    matches = _FOR_A_QUICK_LOOK if asked.has("quick") else None
    return Work(_compared, (matches, *chosen), checksum(["compare", asked.content]))
