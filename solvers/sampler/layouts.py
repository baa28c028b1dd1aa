"""Drawing many layouts of the unseen cards at once. Each set of cards is an array of masks."""

from itertools import product
from math import comb
from random import Random

import numpy as np
from numpy.typing import NDArray

from threetwofive.common.errors import InputError
from threetwofive.engine.passages import NO_DEAL_FITS
from threetwofive.engine.view import View
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import CARDS, cards_of
from threetwofive.spec.seats import SEATS


class Draws:
    """Random draws from the one stream that NumPy promises never to change."""

    def __init__(self, random: Random) -> None:
        self._source = np.random.RandomState([random.getrandbits(32) for _ in range(4)])

    def fractions(self, count: int) -> NDArray[np.float64]:
        return self._source.random_sample(count)

    def for_each_card(self, count: int) -> NDArray[np.float64]:
        """So many rows of fractions."""
        return self.fractions(count * len(CARDS)).reshape(count, len(CARDS))

    def shuffled(self, count: int) -> Numbers:
        return self._source.permutation(count).astype(np.int64)

    def cards(self, among: Numbers, count: Numbers | int) -> Numbers:
        """So many cards of each set, or all that it has."""
        left, drawn = ARRAYS.size(among), np.zeros_like(among)
        for card in cards_of(int(np.bitwise_or.reduce(among))):
            is_there = among & card.bit != 0
            is_drawn = is_there & (self.fractions(len(among)) * left < count)
            drawn |= ARRAYS.cards_if(is_drawn, card.bit)
            left, count = left - is_there, count - is_drawn
        return drawn

    def places(self, weights: NDArray[np.float64], count: int) -> Numbers:
        """So many places, in order. Each comes as often as its weight says, to within one."""
        sums = np.cumsum(weights)
        marks = (np.arange(count) + self.fractions(1)) * (sums[-1] / count)
        last = np.flatnonzero(weights)[-1]
        found: Numbers = np.minimum(np.searchsorted(sums, marks, side="right"), last)
        return found


def layouts_fitting(view: View, count: int, draws: Draws) -> Numbers:
    """For each of the three hands and the cards set aside, its cards in each layout.

    All layouts that fit are equally likely. The unseen cards fall into groups by where they may
    be, so it is enough to count the ways for each number that each group sets aside.
    """
    one, other = (seat.slot for seat in SEATS if seat != view.seat)
    places, sizes, unseen = view.may_hold(), view.hand_sizes, view.unseen
    held = places[one] | places[other]
    either = places[one] & places[other]
    groups = [each & places[ASIDE] for each in (held & ~places[other], held & ~places[one], either)]
    spare = held.bit_count() - sizes[one] - sizes[other]
    cases, ways = [], []
    for first, second in product(*(range(group.bit_count() + 1) for group in groups[:2])):
        third = spare - first - second
        room = sizes[one] - (held & ~places[other]).bit_count() + first
        if 0 <= third <= groups[2].bit_count() and room >= 0:
            choices = zip(map(int.bit_count, groups), (first, second, third), strict=True)
            a, b, c = (comb(*pair) for pair in choices)
            cases.append((first, second, third, room))
            ways.append(a * b * c * comb(either.bit_count() - third, room))
    if not any(ways) or unseen & ~held & ~places[ASIDE]:
        raise InputError(NO_DEAL_FITS)
    *numbers, rooms = np.array(cases, np.int64)[draws.places(np.array(ways, float), count)].T
    layouts = np.zeros((ASIDE + 1, count), np.int64)
    layouts[view.seat.slot] = view.mask
    layouts[ASIDE] = unseen & ~held | view.discards | view.forgotten.cards
    for group, number in zip(groups, numbers, strict=True):
        layouts[ASIDE] |= draws.cards(np.full(count, group, np.int64), number)
    in_hands = held & ~layouts[ASIDE]
    layouts[one] = in_hands & ~places[other] | draws.cards(in_hands & either, rooms)
    layouts[other] = in_hands & ~layouts[one]
    return layouts
