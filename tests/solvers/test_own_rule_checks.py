"""What Z3 says of a household's own rules."""

from fractions import Fraction
from math import comb

import pytest
from generators import random_match, with_rules

import threetwofive as ttf
from threetwofive.app.verdicts import verdict_json
from threetwofive.solvers.checker import staged_matches

BROKEN = {"name": "broken", "when": "leading and not played(trumps)", "avoid": "trumps"}
LEAD = {"name": "lead-trumps", "when": "leading", "play": "trumps"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "rule", "others"),
    [
        ({"must_trump": True}, {"when": "not leading", "play": "trumps"}, {}),
        ({"keep": 2}, {"bar-return": "kept < 2"}, {"keep": 0}),
        ({"slam_bonus": 3}, {"when": "tricks == 10", "points": 3}, {}),
    ],
)
def test_options_rewritten_as_own_rules_are_the_same_game(option, rule, others):
    assert ttf.differ(ttf.rules(**option), with_rules(rule, **others)).same
    assert not ttf.differ(ttf.rules(**others), with_rules(rule, **others)).same


@pytest.mark.slow
def test_a_ban_that_can_leave_no_card_is_shown_with_the_smallest_hand_and_dropped():
    rules = with_rules(LEAD, {"name": "no-ace-led", "when": "leading", "never": "aces"})
    report = ttf.check(rules)
    (fault,) = (check for check in report.checks if not check.holds)
    assert (fault.name, fault.witness.facts["hand"]) == ("card-is-playable", ("AS",))
    assert [conflict.rules for conflict in report.conflicts] == [("no-ace-led",)]
    assert report.repairs == (("drop=no-ace-led",),)
    assert ttf.check(rules.setting({"drop": "no-ace-led"})).sound
    with pytest.raises(ttf.UnsoundRulesError, match="no-ace-led"):
        ttf.solve("K... Q... J... trump:S", rules=rules)


def test_a_ban_that_every_hand_can_meet_is_sound():
    assert ttf.check(with_rules({"when": "leading and trick == 1", "never": "trumps"})).sound


@pytest.mark.slow
def test_no_fault_is_sought_behind_a_first_lead_that_is_barred():
    ban = {"when": "trick == 1", "never": "trumps"}
    assert ttf.check(with_rules(ban)).sound
    (fault,) = (c for c in ttf.check(with_rules(ban, must_trump=True)).checks if not c.holds)
    assert (fault.name, fault.status) == ("card-is-playable", "fails")


@pytest.mark.slow
def test_rules_that_clash_repeat_or_never_apply():
    idle = {"name": "idle", "when": "trick > 10", "play": "aces"}
    report = ttf.check(with_rules(BROKEN, idle, LEAD, {"name": "again", "play": "suit_led"}))
    assert report.sound
    assert [
        (r["name"], r["matters"], list(r["clashes"])) for r in report.to_json()["own_rules"]
    ] == [
        ("broken", True, ["lead-trumps"]),
        ("idle", False, []),
        ("lead-trumps", True, ["broken"]),
        ("again", False, []),
    ]
    clash, never, repeats = report.remarks[:3]
    assert "broken and lead-trumps clash. The first of them wins" in clash
    in_the_app = verdict_json(report)["remarks"][2]
    assert "adds nothing to “Play a card of the suit led if you can”" in in_the_app
    assert "idle never applies" in never
    assert "again adds nothing to follow-suit" in repeats
    assert len(report.clashes[0].witness.facts["hand"]) == 3  # With two, a trump has been played.


@pytest.mark.slow
def test_two_households_whose_rules_clash(tmp_path, cli):
    for name, key in [("ours", "avoid"), ("theirs", "play")]:
        text = f'[[rule]]\nname = "{name}"\nwhen = "leading"\n{key} = "trumps"'
        (tmp_path / f"{name}.toml").write_text(text)
    files = [str(tmp_path / f"{name}.toml") for name in ("ours", "theirs")]
    run = cli("rules", "check", *files, "--merge", "--json")
    (conflict,) = run.json["conflicts"]
    assert (run.status, conflict["files"]) == (1, {"ours": files[0], "theirs": files[1]})
    assert [rule["matters"] for rule in run.json["own_rules"]] == [True, True]
    assert run.json["repairs"] == [["drop=ours"], ["drop=theirs"]]
    assert cli("rules", "check", *files, "--merge", "--set", "drop=ours").status == 0


def test_two_households_that_mean_different_things_by_one_name():
    ours, theirs = with_rules(LEAD), with_rules({**LEAD, "play": "aces"})
    assert ttf.check(ours, ours, merge=True).sound
    (conflict,) = ttf.check(ours, theirs, merge=True).conflicts
    assert (conflict.breaks, conflict.rules) == ("rulesets-agree", ("lead-trumps",))


def test_the_chance_of_a_redeal_is_exact():
    report = ttf.check(with_rules({"redeal": "count(kings | queens | jacks) == 0"}))
    assert report.redeal.chance == Fraction(3 * comb(18, 10), comb(30, 10))
    report = ttf.check(with_rules({"when": "seat == 5", "redeal": "count(trumps) == 0"}))
    assert report.redeal.chance == 0  # A caller names a suit that they hold.


def test_rules_under_which_no_deal_stands():
    rules = with_rules({"name": "two-aces", "redeal": "count(aces) < 2"})
    report = ttf.check(rules)
    assert (report.checks[9].status, report.repairs) == ("fails", (("drop=two-aces",),))
    with pytest.raises(ttf.ThreeTwoFiveError, match="1,000 deals in a row"):
        list(random_match(rules, 0, moves=3000))


def test_remarks_on_a_call_that_never_stands():
    rules = with_rules({"redeal": "count(trumps) == 0"}, no_trump=True)
    assert ttf.check(rules).concerns == ("Every deal is annulled when seat 5 names no-trump.",)


def test_an_example_that_may_not_be_the_smallest_says_so(monkeypatch):
    at_turn = staged_matches.at_turn
    monkeypatch.setattr(
        staged_matches, "at_turn", lambda *s: at_turn(*s) if s[-1].hand.bit_count() > 2 else None
    )
    (found,) = ttf.differ(ttf.rules(), with_rules(LEAD)).differences
    assert found.situation.sentence.endswith("A smaller example may exist.")
