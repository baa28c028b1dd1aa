from collections import Counter

import pytest

import threetwofive as ttf
from threetwofive.spec.seats import SPLITS

QUOTAS = {"5": 5, "3": 3, "2": 2}
#: The last deal's seats, in the order that they pull.
ORDERS = {"new-seats": "325", "old-seats": "532"}


def by_the_book(split, order):
    """The schedule, paid off one card at a time."""
    surplus = {seat: tricks - QUOTAS[seat] for seat, tricks in zip(QUOTAS, split, strict=True)}
    seats = ORDERS.get(order) or sorted(ORDERS["new-seats"], key=lambda seat: -abs(surplus[seat]))
    taken = Counter()
    for puller in seats:
        for victim in reversed(seats):
            while surplus[puller] > 0 > surplus[victim]:
                taken[puller, victim] += 1
                surplus[puller] -= 1
                surplus[victim] += 1
    assert not any(surplus.values())
    return [(*pair, cards) for pair, cards in taken.items()]


@pytest.mark.parametrize("order", ["new-seats", "old-seats", "biggest-surplus"])
def test_all_66_splits_give_the_pull_schedule(order):
    rules = ttf.rules(pull_order=order)
    for split in SPLITS:
        assert list(ttf.score(split, rules=rules).deals[0].pulls) == by_the_book(split, order)


def test_the_shapes_of_the_66_splits():
    schedules = [ttf.score(split).deals[0].pulls for split in SPLITS]
    shapes = Counter((len({d.puller for d in s}), len({d.victim for d in s})) for s in schedules)
    assert shapes == {(2, 1): 14, (1, 2): 31, (1, 1): 20, (0, 0): 1}
    assert max(sum(debt.cards for debt in schedule) for schedule in schedules) == 8


@pytest.mark.parametrize(
    ("settings", "tricks", "points"),
    [
        ({}, "7,1,2", (2, 0, 0)),
        ({"scoring": "signed"}, "7,1,2", (2, -2, 0)),
        ({"scoring": "tricks"}, "7,1,2", (7, 1, 2)),
        ({"slam_bonus": 5}, "0,10,0", (0, 12, 0)),
        ({"slam_bonus": 5}, "1,9,0", (0, 6, 0)),
    ],
)
def test_points(settings, tricks, points):
    assert ttf.score(tricks, rules=ttf.rules(**settings)).deals[0].points.in_order == points


def test_a_tie_plays_on_unless_it_is_shared():
    assert ttf.score("3,4,3", rules=ttf.rules(end="deals:1")).winners == ()
    assert ttf.score("3,4,3", "6,3,1", rules=ttf.rules(end="deals:1")).winners == ("B",)
    assert ttf.score("3,4,3", rules=ttf.rules(end="deals:1", tie="share")).winners == ("B", "C")


def test_json_is_by_each_deals_own_seats(cli):
    first, second = cli("score", "7,1,2", "4-4-2", "--json").lines
    assert first["pulls"] == [{"by": "5", "from": "3", "cards": 2}]
    assert second["totals"] == {"5": 0, "3": 1, "2": 2}


def test_with_names_tricks_and_pulls_go_by_name(cli):
    out = cli("score", "7,1,2", "3,3,4", "--names", "[red]A,B,C").out
    assert "Deal 3: C takes seat 5, [red]A takes seat 3 and B deals" in out
    assert "C pulls 1 card from B, then [red]A pulls 1 card from B." in out


def test_an_owed_debt_moves_the_next_quotas():
    sheet = ttf.score("7,1,2", "7,3,0", owe="1:3", rules="wikipedia")
    assert (sheet.deals[0].pulls, sheet.deals[1].quotas.in_order) == ((), (7, 3, 0))
    assert (sheet.deals[1].points.in_order, sheet.deals[1].pulls) == ((0, 0, 0), ())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("7,1,1", "adds up to 9"),
        ("7,3", "not three counts"),
        ("10,0,0 5,3,2", "won the match in deal 1"),
        ("7,1,2 --owe 1:3", "owe-tricks=true"),
        ("7,1,2 --owe 1:2 --rules wikipedia", "no debt"),
        ("8,0,2 --owe 3 --rules wikipedia", "cannot owe 3 tricks"),
        ("7,1,2 --names A,a,B", "three different names"),
    ],
)
def test_a_bad_sheet_is_refused(cli, words, message):
    run = cli("score", *words.split())
    assert run.status == 2
    assert message in run.err
