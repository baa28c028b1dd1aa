"""Histories as deals in lockstep: a twin of `deals.deal_in`, before the first lead."""

import numpy as np

from threetwofive.engine.lockstep.cards import BITS, in_order_of
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.solvers.sampler.histories import Histories
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.seats import SEATS, Seat


def _dealt(histories: Histories, places: Numbers, draws: Draws) -> Numbers:
    """Only the order of the caller's later cards can matter from here on."""
    fractions = draws.for_each_card(len(places))
    first, later = (
        [list(in_order_of(sets, fractions)) for sets in each[:, places]]
        for each in (histories.then, histories.later)
    )
    if len(histories.in_order):
        later[Seat.FIVE.slot] = list(np.searchsorted(BITS, histories.in_order[:, places]))
    dealt, rest = [], first[ASIDE]
    for seat in SEATS:
        hand = first[seat.slot] + later[seat.slot]
        dealt += hand + [rest.pop() for _ in range(HAND_SIZE - len(hand))]
    return np.array(dealt + rest, np.int64)


def deals_in(histories: Histories, places: Numbers, draws: Draws) -> ManyDeals:
    view, cases = histories.view, np.arange(len(places), dtype=np.int64)
    deals = ManyDeals.new([view.start]).picked(0 * cases)
    deals.shuffle(cases, _dealt(histories, places, draws))
    for step, cards in zip(view.steps, histories.cards[:, places], strict=True):
        if step.words:  # One that was not told is the first, which is the usual course.
            choices = np.full_like(cases, step.words.index(step.choice or step.words[0]))
        else:
            choices = np.searchsorted(BITS, cards).astype(np.int64)
        deals.step(step.phase, cases, choices)
    return deals
