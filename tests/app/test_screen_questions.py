"""What the Solve, Review and Rules screens are told, with no browser and no server."""

import json
from itertools import product

import pytest
from generators import DATA, DEAL
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.app import differences, reviews, rule_forms, rulesets, solutions
from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.rule_forms import meaning_of
from threetwofive.app.work import Work
from threetwofive.display.scenes import unlike_a_card
from threetwofive.formats.rulesets import shipped_names

FORMS = rule_forms.forms()


def ask(question, **content):
    answer = question(None, Asked(json.loads(json.dumps(content))))
    if isinstance(answer, Work):
        answer = answer.function(lambda *_: None, *answer.arguments)
    return json.loads(json.dumps(answer))


def with_own(*own, **settings):
    return {"name": "ours", "settings": settings, "own_rules": list(own)}


@settings(max_examples=40)
@given(st.sampled_from(shipped_names()), st.integers(0, 999), st.integers(0, 29), st.randoms())
def test_a_position_comes_back_from_the_form_and_its_step_is_marked_best(name, seed, cards, rng):
    start = ttf.deal(rules=name, seed=seed)[0]
    position = ttf.position(str(start), trump="H", rules=name)
    for _ in range(max(cards, 6)):
        position = position.play(rng.choice(position.legal_cards()))
    shown = ask(solutions.values, position=str(position), rules=name)
    assert shown["scene"]["values"][shown["next"]]["isBest"]
    again = ask(solutions.deal, tapped=shown["tapped"], rules=name)["position"]
    then = ask(solutions.values, position=again, rules=name)
    assert (then["scene"]["values"], then["table"]) == (shown["scene"]["values"], shown["table"])


def test_the_rest_is_dealt_so_that_the_cards_on_the_table_were_legal():
    form = {"cards": {"trick": ["AS", "8H"]}, "leader": "3", "trump": "H", "won": [3, 2, 1]}
    for _ in range(10):
        found = ask(solutions.deal, tapped=form, fill=True)
        position = ttf.position(found["position"])
        assert (position.leader, position.trick, len(found["guessed"])) == ("3", ("AS", "8H"), 10)
        assert not [card for card in position.hands["5"] if card.suit == "S"]


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({}, "no cards to play"),
        ({"cards": {"trick": ["AS"]}}, "Choose the trump"),
        ({"cards": {"trick": ["AS", "KS", "QS"]}, "trump": "H"}, "At most two"),
        ({"cards": {"5": ["AS"], "3": ["KS"], "2": ["QS"]}, "won": [1, 0, 0]}, "9 cards left"),
    ],
)
def test_a_form_that_is_no_position_says_why(form, words):
    with pytest.raises(ttf.InputError, match=words):
        ask(solutions.deal, tapped=form)


def test_text_with_a_fault_is_still_read_under_its_own_rules():
    with pytest.raises(ttf.InputError, match="KS") as refusal:
        ask(solutions.read, text="Rules: kitty\n5: 7D KS 3: AS KS 2: 7C QS")
    assert "pack" not in str(refusal.value)  # As 7D would not be, under playmore.


def test_a_position_from_a_review_keeps_its_names_and_owed_quotas():
    names = ["Asha", "Bela", "Chet"]
    shown = ask(solutions.values, position=DEAL, trump="S", names=names, quotas="7,2,1")
    notes = {seat["name"]: seat["note"] for seat in shown["scene"]["seats"]}
    assert notes == {"Asha": "0 of 7", "Bela": "0 of 2", "Chet": "0 of 1"}
    assert (shown["status"], "7 (made)" in shown["table"][1]) == ("Asha leads.", True)
    assert "eat " not in " ".join(shown["stakes"])


def test_a_name_that_looks_like_a_card_stays_a_name():
    names = [unlike_a_card("JD"), "Bela", "Chet"]  # As a review passes them on.
    assert ask(solutions.values, position=DEAL, trump="S", names=names)["status"] == (
        f"{names[0]} leads."
    )


def test_cards_with_one_reason_share_one_line():
    lines = ask(solutions.reasons, position=DEAL, trump="S")["reasons"]
    assert sum("No card does better" in line for line in lines) == 1


@pytest.mark.slow
def test_a_review_tells_the_quotas_that_owing_gave():
    rules = ttf.rules("wikipedia", end="deals:2", tie="share")
    records = (ttf.play(["random"] * 3, rules=rules, seed=seed).record for seed in range(20))
    record = next(each for each in records if any(move.choice == "owe" for move in each.moves))
    deals = reviews._of_a_record(lambda *_: None, record)["deals"]
    sheet = ttf.replay(record).sheet.deals
    assert [list(deal["quotas"]) for deal in deals] == [[*line.quotas.values()] for line in sheet]
    assert len({tuple(deal["quotas"]) for deal in deals}) > 1


@pytest.mark.parametrize("key", FORMS)
def test_every_choice_of_the_form_builds_a_rule_with_a_reading_of_its_own(key):
    effects, conditions = ([f for f, _ in FORMS[key][part]] for part in ("effects", "conditions"))
    choices = [*((each, []) for each in effects), *((effects[0], [c]) for c in conditions)]
    built = [ask(rule_forms.built, key=key, effect=e, conditions=c) for e, c in choices]
    assert len({each["reading"] for each in built}) == len(choices)


def test_a_built_rule_replaces_only_the_one_that_is_being_changed():
    rule = {"key": "points", "conditions": ["tricks == 0 or tricks == 10", "caller"]}
    rules = ask(rule_forms.built, **rule, effect="1")["rules"]
    assert rules["own_rules"][0]["when"] == "(tricks == 0 or tricks == 10) and caller"
    with pytest.raises(ttf.InputError, match="already have"):
        ask(rule_forms.built, **rule, effect="1", rules=rules)
    rules = ask(rule_forms.built, **rule, effect="-1", rules=rules)["rules"]
    first = rules["own_rules"][0]["name"]
    rules = ask(rule_forms.built, **rule, effect="3", rules=rules, replaces=first)["rules"]
    assert [each["points"] for each in rules["own_rules"]] == ["3", "-1"]


def test_picking_one_side_throughout_gives_that_sides_rules():
    ours = ttf.rules(DATA / "own-rules-v1.toml")
    for pair in product([ours, *map(ttf.rules, shipped_names())], repeat=2):
        stated = dict(zip(("rules", "other"), map(stated_json, pair), strict=True))
        topics = ask(differences.differences, **stated)["topics"]
        for at, rules in enumerate(pair):
            picks = [topic["choices"][at % len(topic["choices"])] for topic in topics]
            options = {name: v for pick in picks for name, v in pick["settings"].items()}
            own = [rule for pick in picks for rule in pick["own_rules"]]
            merged = Asked({"rules": with_own(*own, **options)}).rules()
            assert merged.settings() == rules.settings()
            # A rule that both have keeps our name for it.
            assert sorted(map(meaning_of, merged.own)) == sorted(map(meaning_of, rules.own))


def test_two_versions_of_a_rule_are_both_shown_as_we_read_them():
    pair = (with_own({"name": "bonus", "says": "A bonus.", "points": n}) for n in "12")
    topics = ask(differences.differences, **dict(zip(("rules", "other"), pair, strict=True)))
    ours, theirs, both = topics["topics"][-1]["choices"]
    assert ours["words"] != theirs["words"]
    assert len({rule["name"] for rule in both["own_rules"]}) == 2


@pytest.mark.slow
def test_a_stuck_hand_says_why_each_card_is_barred_and_names_no_id():
    rule = {"name": "rule-id", "says": "Never lead a trump.", "when": "leading", "never": "trumps"}
    verdict = ask(rulesets.check, rules=with_own(rule))
    (example,) = verdict["examples"]
    (barred,) = example["barred"]
    assert all(card in barred for card in example["scene"]["seats"][0]["cards"])
    told = [example["text"], barred, *verdict["conflicts"]]
    assert " ".join(told).count("Never lead a trump") == 1
    assert "rule-id" not in " ".join([*told, *(each["words"] for each in verdict["repairs"])])


def test_a_trump_under_which_a_position_cannot_be_has_a_note():
    cards = {"5": ["AD"], "2": ["9S"], "3": ["9H", "TD"], "trick": ["KH", "8D"]}
    form = {"cards": cards, "leader": "5", "trump": "H", "won": [3, 3, 2], "is_counted": False}
    rules = stated_json(ttf.rules(must_trump=True))
    position = ask(solutions.deal, tapped=form, rules=rules)["position"]
    found = ask(solutions.trumps, position=position, rules=rules)
    assert [each["trump"] for each in found["trumps"]] == ["H", "D", "C"]
    (note,) = found["notes"]
    assert note.startswith("Left out: spades. ")
    assert "8D" in note
