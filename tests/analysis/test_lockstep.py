"""Deals and matches in lockstep against the engine, one at a time."""

from itertools import takewhile
from unittest.mock import patch

import numpy as np
import pytest
from generators import random_household, sound_rules, with_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.analysis.players.lockstep import LockstepTable
from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.players.table import Table
from threetwofive.analysis.studies import games
from threetwofive.analysis.studies.plan import Plan
from threetwofive.analysis.studies.shuffles import LuckOfDeals, SharedLuck
from threetwofive.analysis.trained.compiled import places_of_all
from threetwofive.analysis.trained.lessons import new_deal
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.training import blank
from threetwofive.common.errors import StuckError
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.match import seeded
from threetwofive.engine.view import view_of
from threetwofive.solvers.sampler.deals import deal_in, fitting_histories
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.solvers.sampler.lockstep import deals_in

#: A network that has learnt nothing declines, owes, stops and throws in as often as not.
WILD = Trained(blank(1))
TABLES = st.sampled_from([[Trained()] * 3, [WILD] * 3, [Simple()] * 3, [Trained(), Simple(), WILD]])
RANDOM = st.randoms(use_true_random=True)


@st.composite
def households(draw):
    """Any options, and often a household's own rule of each kind on top."""
    rules, random = draw(sound_rules()), draw(RANDOM)
    if random.random() < 0.5:
        return rules
    home = random_household(random)
    rules = with_rules(base=rules, exchange=home.exchange, if_no_return="any-card")
    late = rules.pull_time == "before-trump"  # No limit on returns may then ask for the trump.
    return rules.adding(rule for rule in home.own if not (late and rule.name == "rule-2"))


def by_the_engine():
    return patch.object(games, "can_play_in_lockstep", return_value=False)


def matches_of(rules, players, seed, count):
    luck = SharedLuck(Plan((), "matches", count, seed, count))
    played = games.Games(luck, rules, players).matches(range(count))
    return {name: column.tolist() for name, column in played._asdict().items()}


@settings(max_examples=12)
@given(households(), TABLES, st.integers(0, 99))
def test_matches_in_lockstep_are_the_engine_s(rules, players, seed):
    with patch.object(games, "LONGEST_MATCH", 5):
        quick = matches_of(rules, players, seed, 5)
        with by_the_engine():
            assert quick == matches_of(rules, players, seed, 5)


@settings(max_examples=12)
@given(households(), TABLES, RANDOM)
def test_each_seat_knows_in_lockstep_what_it_knows_in_the_engine(rules, players, random):
    starts, luck = (
        [new_deal(rules, random) for _ in range(8)],
        SharedLuck(Plan((), "deals", 8, 1, 8)),
    )
    deals = ManyDeals.new(starts)
    table = LockstepTable(players, np.tile([[0], [1], [2]], 8))
    table.go_to_the_first_lead(deals, LuckOfDeals(luck, np.arange(8), np.ones(8, int)))
    for at, start in enumerate(starts):
        deal = Table(players, seeded(1, at), shuffler=luck.shuffler(at)).at_first_lead(start)
        assert deals.places.cards[..., at].tolist() == places_of_all(deal)
        assert (deals.discards[at], deals.redeals[at]) == (deal.discards, deal.redeals)


@settings(max_examples=12)
@given(households(), RANDOM)
def test_histories_in_lockstep_come_to_the_deals_that_the_engine_makes_of_them(rules, random):
    states = Table.drawing_on(random, [WILD] * 3).states(new_deal(rules, random))
    for deal in takewhile(lambda deal: not deal.has_begun, states):
        if deal.to_move is None:
            continue
        draws = Draws(random)
        histories, places = fitting_histories(view_of(deal, deal.to_move), 3, draws)
        deals = deals_in(histories, places, draws)
        for at, place in enumerate(places):
            plain = deal_in(histories, place, random)
            assert tuple(deals.hands[:, at]) == plain.masks
            assert (deals.shown[at], deals.pulled[at]) == (plain.shown, plain.pulled)
            outline = deals.outlines.deals[deals.now[at]]
            assert (outline.law, outline.phase, outline.debts) == (deal.law, deal.phase, deal.debts)


@pytest.mark.parametrize("size", [{"matches": 12}, {"deals": 12}])
def test_a_study_has_the_same_rows_either_way(size):
    def rows():
        return ttf.compare("playmore", "wikipedia", **size, seed=3, jobs=1).rows

    quick = rows()
    with by_the_engine():
        assert quick == rows()


def test_a_player_with_a_choice_of_its_own_is_left_to_the_engine():
    class Spades(Trained):
        def name_trump(self, view, random):
            return "S"

    assert set(matches_of(ttf.rules(), [Spades()] * 3, 1, 3)["trumps"]) == {0}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (ttf.rules(keep=3, pulls="required", pull_together=True), "no legal return"),
        (with_rules({"redeal": "count(aces) >= 0"}), "in a row were annulled"),
    ],
)
def test_a_deal_that_cannot_go_on_says_why(rules, cause):
    with pytest.raises(StuckError, match=cause):
        matches_of(rules, [Trained()] * 3, 1, 20)
