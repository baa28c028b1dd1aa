"""Sure tricks, against a plain search over sets of layouts."""

from functools import cache
from itertools import combinations

import pytest
from generators import random_match, random_own_duties, sound_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.analysis.sure_tricks import sure_tricks
from threetwofive.spec.cards import cards_of, set_of
from threetwofive.spec.seats import SEATS

RULES = sound_rules() | st.randoms(use_true_random=True).map(random_own_duties)


def positions_that_fit(view):
    places, sizes = view.may_hold(), view.hand_sizes
    one, other = (seat.slot for seat in SEATS if seat != view.seat)
    for first in map(set_of, combinations(cards_of(places[one]), sizes[one])):
        for second in map(set_of, combinations(cards_of(places[other] & ~first), sizes[other])):
            if not view.unseen & ~(first | second | places[3]):
                hands = {view.seat.slot: view.mask, one: first, other: second}
                yield view.position_with(tuple(hands[slot] for slot in range(3)))


def plainly_sure(view):
    @cache
    def after(positions, card):
        fitting = frozenset(p.following(card) for p in positions if card in p.legal_cards())
        some = next(iter(fitting))
        if some.is_over:
            return some.won[view.seat]
        cards = {card for position in fitting for card in position.legal_cards()}
        return (max if some.to_play == view.seat else min)(after(fitting, card) for card in cards)

    return {card: after(frozenset(positions_that_fit(view)), card) for card in view.choices}


@settings(max_examples=60)
@given(RULES, st.integers(0, 999), st.integers(21, 25))
def test_it_equals_a_plain_search_over_sets_of_layouts(rules, seed, played):
    played = max(played, 23 * bool(rules.kitty))  # The discards multiply the layouts.
    states = [match for match in random_match(rules, seed, 90) if len(match.deal.plays) == played]
    view = states[-1].view(states[-1].deal.to_move)
    assert sure_tricks(view) == plainly_sure(view)


@pytest.mark.parametrize(
    ("text", "void", "sure"),
    [
        ("5:-.Q9.-.- 3:Q7.-.J.- 2:-.KT.-.T trump:H lead:5 trick:7H", "", 1),
        ("5:KQ.-.-.- 3:-.Q.9.J 2:-.KJ.K.- trump:C lead:5 trick:TH", "5:D", 0),
    ],
)
def test_it_can_be_less_than_the_guarantee_in_every_layout(text, void, sure):
    position = ttf.position(text)
    told = {
        "trump": position.trump,
        "seat": 2,
        "trick": position.trick,
        "won": "4,3,0",
        "void": void,
    }
    gone = cards_of(position.law.pack & ~position.live)
    advice = ttf.advise("card", position.hands[2], gone=gone, samples=2, **told)
    assert max(choice.sure for choice in advice.choices) == sure
    assert ttf.solve(position).guaranteed[2] > sure


def test_six_cards_are_always_answered_and_a_long_search_is_given_up(monkeypatch):
    monkeypatch.setattr("threetwofive.analysis.sure_tricks._MOST_NODES", 10)
    views = {
        len(m.deal.plays): m.view(m.deal.to_move)
        for m in random_match(ttf.rules(), 1, 25)
        if m.phase == "play"
    }
    assert (sure_tricks(views[9]), len(sure_tricks(views[12]))) == (None, 6)
