"""Sets of cards on arrays, and what the clauses on exchanges make of them."""

from functools import lru_cache
from operator import mul

import numpy as np
from numpy.typing import NDArray

from threetwofive.engine.exchanges import due_before
from threetwofive.engine.returns import counted_by, holding_of
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import CARDS, Trump
from threetwofive.spec.returns import returnable
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat
from threetwofive.spec.trumps import nameable_trumps

#: Of each card, by its place in `CARDS`.
BITS = np.array([card.bit for card in CARDS], np.int64)
#: By their numbers.
TRUMPS = (*Trump, None)


def members(sets: Numbers) -> NDArray[np.bool_]:
    """A row for each set: whether it has each card."""
    return np.asarray(sets[:, None] & BITS != 0)


def in_order_of(sets: Numbers, fractions: NDArray[np.float64]) -> Numbers:
    """The cards of sets that are all of one size, sorted by a fraction for each set and card."""
    order = np.argsort(np.where(members(sets), fractions, np.inf), kind="stable")
    return np.asarray(order.T[: int(sets[0]).bit_count()], np.int64)


def legal_returns(law: TrickLaw, seat: Seat, hands: Numbers, pulled: Numbers) -> Numbers:
    holding, cards = holding_of(law, seat, hands, pulled, ARRAYS)
    legal: Numbers = sum(map(mul, cards.values(), returnable(ARRAYS, law.rules, holding)))
    return legal


@lru_cache(maxsize=64)
def _ways_of_counting(rules: Rules) -> tuple[list[tuple[TrickLaw, Seat]], Numbers]:
    """A law and a seat for each way that a holding is counted, and each trump's and seat's way."""
    ways: dict[object, tuple[int, TrickLaw, Seat]] = {}
    table = np.zeros((len(TRUMPS), len(SEATS)), np.int64)
    for law in (law_for(rules, trump) for trump in (*nameable_trumps(rules), None)):
        for seat in SEATS:
            way = ways.setdefault(counted_by(law, seat), (len(ways), law, seat))
            table[law.trump_number, seat.slot] = way[0]
    return [way[1:] for way in ways.values()], table


def returns_of_each(
    rules: Rules, trumps: Numbers, slots: Numbers, hands: Numbers, pulled: Numbers
) -> Numbers:
    (examples, table), legal = _ways_of_counting(rules), np.zeros_like(hands)
    ways = table[trumps, slots]
    for way in np.unique(ways):
        some = ways == way
        law, seat = examples[way]
        legal[some] = legal_returns(law, seat, hands[some], pulled[some])
    return legal


@lru_cache(maxsize=64)
def cards_due_before(rules: Rules) -> Numbers:
    """By trump and card."""
    laws = (law_for(rules, trump) for trump in TRUMPS)
    return np.array([[due_before(law, card) for card in CARDS] for law in laws], np.int64)


def handed_back(rules: Rules, trumps: Numbers, hands: Numbers, gifts: Numbers) -> Numbers:
    """The one card of each victim's hand that may come back for the gift."""
    due = cards_due_before(rules)[trumps]
    rivals = gifts | (due * members(gifts)).sum(axis=1)
    return np.asarray((members(rivals & hands) & (due & hands[:, None] == 0)) @ BITS)
