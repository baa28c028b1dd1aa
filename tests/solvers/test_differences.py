import pytest

import threetwofive as ttf
from threetwofive.spec.options import OPTIONS

#: What must hold for an option to matter, and what keeps the pack whole when it changes.
GIVEN = {
    "decline-ties": {"decline": "highest-of-next"},
    "decline-shown": {"decline": "seventh-card"},
    "if-no-return": {"keep": 3},
    "owe-twice": {"owe_tricks": True},
}
CHANGED = {
    "sevens": {"sevens": "DC"},
    "kitty": {"kitty": 2, "sevens": "SHDC"},
    "quotas": {"quotas": "4,3,3"},
}


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.slow
def test_every_option_makes_a_difference(name):
    base = ttf.rules(**GIVEN.get(name, {}))
    other = next(v for v in OPTIONS[name].kind.surveyed if v != OPTIONS[name].default)
    found = ttf.differ(base, base.setting(CHANGED.get(name, {name: other})))
    assert found.differences
    assert all(each.first != each.second for each in found.differences)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"five_seat": "left", "play_direction": "counter-clockwise"}),
        ({}, {"if_no_return": "any-card", "decline_ties": "suit-order"}),
        ({"keep": 0}, {"keep": 0, "keep_in": "every-suit"}),
        ({"pulls": "none"}, {"pulls": "none", "keep": 3, "owe_tricks": True}),
    ],
)
def test_other_settings_can_be_the_same_game(first, second):
    assert ttf.differ(ttf.rules(**first), ttf.rules(**second)).same


def test_the_situation_is_the_smallest():
    (found,) = ttf.differ("playmore", ttf.rules(must_trump=True)).differences
    assert found.clause == "must-trump"
    assert (len(found.situation.facts["hand"]), len(found.situation.facts["trick"])) == (2, 1)


def test_counting_the_pulled_card_matters_in_35_percent_of_pulls():
    found = ttf.differ("playmore", ttf.rules(keep_counts_pulled=False))
    assert round(float(found.returns_differ_chance), 3) == 0.350


def test_a_clause_is_compared_even_where_the_rulesets_share_no_situation():
    found = ttf.differ(
        "playmore", ttf.rules(high_sevens="SH", keep=1, quotas="4,3,3", scoring="signed")
    )
    assert {"keep", "score", "quotas", "card-suit"} <= {each.clause for each in found.differences}


def test_the_command_reports_a_difference_as_a_finding(cli):
    assert cli("rules", "differ", "pagat", "pagat", "--json")[0] == 0
    run = cli("rules", "differ", "pagat", "wikipedia")
    assert run.status == 1
    assert "7H" in run.out
