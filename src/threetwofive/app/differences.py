"""Two households' rules side by side, so that each difference can be settled by a choice."""

from collections.abc import Iterator
from dataclasses import replace

from threetwofive.app.questions import Asked
from threetwofive.app.rule_forms import free_name, meaning_of, reading_of
from threetwofive.app.store import Store
from threetwofive.common.frozen import Json
from threetwofive.common.wording import listed
from threetwofive.display.option_words import WORDED, value_words
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.own_rules import OwnRule
from threetwofive.spec.rules import Rules

#: One from each household could give an order of play that neither has.
SEATING = ("five-seat", "play-direction")
_SIDES = ("Ours", "Theirs")


def _topic(title: str, choices: list[Json], speakers: list[bool]) -> Json:
    """Where only one household says anything, its way is suggested. Otherwise none is."""
    suggested = _SIDES[speakers.index(True)] if sum(speakers) == 1 else ""
    return {"title": title, "choices": choices, "suggested": suggested}


def _on_options(*pair: Rules) -> Iterator[Json]:
    for names in (SEATING, *((name,) for name in WORDED if name not in SEATING)):
        choices = []
        for side, rules in zip(_SIDES, pair, strict=True):
            settings = {name: rules.settings()[name] for name in names}
            words = value_words(names[-1], settings[names[-1]])
            if names == SEATING:
                words += f", with seat 5 on the dealer's {rules.five_seat}"
                words += f". The order is {listed(order_of_play(rules))}."
            stated = {name: value for name, value in settings.items() if name in rules.statements()}
            choices.append({"side": side, "words": words, "settings": stated, "own_rules": []})
        if choices[0]["words"] == choices[1]["words"]:
            choices = [{**choices[0], "settings": choices[0]["settings"] or choices[1]["settings"]}]
        yield _topic(WORDED[names[-1]].title, choices, [bool(c["settings"]) for c in choices])


def _having(side: str, words: str, *own: OwnRule) -> Json:
    return {"side": side, "words": words, "settings": {}, "own_rules": [r.to_json() for r in own]}


def _read_as(rule: OwnRule) -> str:
    """A household's sentence may not say what its formula does."""
    reading = reading_of(rule)
    return f" We read it as: {reading}" * (reading != rule.sentence)


def _version(side: str, rule: OwnRule) -> Json:
    return _having(side, rule.sentence + _read_as(rule), rule)


def _present(side: str, rule: OwnRule) -> Json:
    return _having(side, f"Yes.{_read_as(rule)}", rule)


def _on_own_rules(ours: Rules, theirs: Rules) -> Iterator[Json]:
    shared = set(map(meaning_of, ours.own)) & set(map(meaning_of, theirs.own))
    left = {rule.name: rule for rule in theirs.own if meaning_of(rule) not in shared}
    taken = {rule.name for rule in (*ours.own, *theirs.own)}

    def renamed(rule: OwnRule) -> OwnRule:
        taken.add(name := free_name(rule.name, taken))
        return replace(rule, name=name)

    for rule in ours.own:
        if meaning_of(rule) in shared:
            yield _topic(rule.sentence, [_having("Ours", "", rule)], [True])
        elif rival := left.pop(rule.name, None):
            versions = [_version("Ours", rule), _version("Theirs", rival)]
            both = _having("Both", "Follow the two of them", rule, renamed(rival))
            yield _topic("Two versions of one rule", [*versions, both], [True, True])
        else:
            choices = [_present("Ours", rule), _having("Theirs", "No such rule")]
            yield _topic(rule.sentence, choices, [True, False])
    for rule in left.values():
        is_taken = any(rule.name == each.name for each in ours.own)
        added = _present("Theirs", renamed(rule) if is_taken else rule)
        yield _topic(rule.sentence, [_having("Ours", "No such rule"), added], [False, True])


def differences(store: Store, asked: Asked) -> Json:
    """One choice from each topic makes the merged rules. One that is agreed has only one."""
    pair = asked.rules(), asked.rules("other")
    return {"topics": [*_on_options(*pair), *_on_own_rules(*pair)]}
