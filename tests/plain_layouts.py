"""Every layout that fits a view, and sure tricks by a plain search over sets of them."""

from functools import cache
from itertools import combinations

from threetwofive.spec.cards import cards_of, set_of
from threetwofive.spec.seats import SEATS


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

    fitting = frozenset(positions_that_fit(view))
    return {card: after(fitting, card) for card in {c for p in fitting for c in p.legal_cards()}}
