"""Tournaments, and players that are named on the command line."""

import json
import sys

import pytest

import threetwofive as ttf
from threetwofive.analysis.tournament import orders_of

MINE = """
import threetwofive as ttf

class Highest(ttf.Simple):
    def play_card(self, view, random):
        return max(view.choices, key=lambda card: card.rank)
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "my_players.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield "my_players"
    sys.modules.pop("my_players", None)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_every_player_has_every_seat_as_often(count):
    orders = orders_of(count)
    times = {sum(o[seat] == player for o in orders) for seat in range(3) for player in range(count)}
    assert times == {len(orders) // count}


def test_equal_players_have_no_margin_and_win_a_third():
    first, second = ttf.tournament("simple", "simple", matches=3, seed=1, jobs=1).players
    assert (first.player, second.player) == ("simple (1)", "simple (2)")
    assert first.tricks == first.points == pytest.approx((0, 0, 0))
    assert first.wins == pytest.approx((1 / 3,) * 3)


def test_a_better_player_wins_more_matches():
    better, worse = ttf.tournament("trained", "random", matches=6, seed=1, jobs=1).players
    assert better.wins.low > 1 / 3 > worse.wins.high
    assert better.points.value == pytest.approx(-worse.points.value)


def test_your_own_class_plays_on_all_cores(module, cli):
    words = "tournament", f"{module}:Highest", "trained", "simple", "--deals", 25, "--seed", 1
    found = cli(*words, "--json", "--jobs", 2).json
    assert found == cli(*words, "--json", "--jobs", 1).json
    assert [each["player"] for each in found["players"]] == ["highest", "trained", "simple"]


def test_a_stored_file_never_causes_an_import(module, cli, tmp_path):
    ttf.play("simple", seed=1, out="match.json")
    record = json.loads((tmp_path / "match.json").read_text())
    record |= {"players": [f"{module}:Highest"] * 3, "moves": [], "totals": [0, 0, 0]}
    (tmp_path / "match.json").write_text(json.dumps(record))
    assert "is not built in" in cli("play", "--resume", "match.json").err
    with pytest.raises(ttf.InputError, match="is not built in"):
        ttf.play(resume="match.json")
    assert module not in sys.modules


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simple", "2 to 8 players"),
        ("simple trainde", "Did you mean trained"),
        ("simple missing.player", "No such file"),
        ("simple nowhere:Player", "Cannot import"),
        ("simple my_players:ttf", "no subclass of Player"),
        ("simple random --deals 5 --matches 5", "--deals or --matches"),
    ],
)
def test_mistakes(module, cli, words, message):
    run = cli("tournament", *words.split())
    assert run.status == 2
    assert message in run.err
