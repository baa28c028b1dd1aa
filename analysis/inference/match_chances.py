"""Each player's chance of winning the match, for each way that this deal may end.

The rest of the match is simulated by its splits alone. Points, seats, pulls and the end are the
clauses'. Each split is a typical one, moved a little by the cards that are pulled.
"""

from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.inference.typical_play import typical_play
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.lockstep.outlines import split_numbers
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec import dealing, pulls, scoring
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.particulars import NONE, asked_by
from threetwofive.spec.rules import Rules
from threetwofive.spec.scoring import Particulars, points_of_all
from threetwofive.spec.seats import SEATS, SPLITS, Split
from threetwofive.spec.trumps import nameable_trumps

#: The chance that one pulled card moves a trick from its victim to its puller.
_TRICKS_A_PULL = 0.4
#: After so many more deals, a match that has not ended is given to whoever leads.
_MOST_DEALS = 24


class _Sequel:
    """What follows each split of a deal with these quotas."""

    def __init__(self, rules: Rules, quotas: Split, weights: Weights) -> None:
        self._rules, self._quotas = rules, quotas
        self._points = np.array([points_of_all(PLAIN, rules, s, quotas, NONE) for s in SPLITS])
        seats = (dealing.next_seats(rules, split, quotas).in_order for split in SPLITS)
        self.slots = np.array([[seat.slot for seat in each] for each in seats])
        typical, draws = typical_play(rules, weights).splits, Draws(Random("pulls"))
        does_move = [draws.fractions(len(typical)) < _TRICKS_A_PULL for _ in range(HAND_SIZE)]
        following = []
        for split in SPLITS:
            tricks, debts = typical.copy(), pulls.next_pulls(rules, split, quotas)
            cards = (debt for debt in debts for _ in range(debt.cards))
            for (puller, victim, _), moves in zip(cards, does_move, strict=False):
                moved = moves & (tricks[:, victim.slot] > 0)
                tricks[:, puller.slot] += moved
                tricks[:, victim.slot] -= moved
            following.append(split_numbers(tricks.T))
        #: For each split and each kind of luck, the next deal's split.
        self.following = np.array(following)

    def points(
        self, splits: Numbers, slots: Numbers, totals: Numbers, known: Particulars
    ) -> Numbers:
        """For each player in each run. A trump or last winner that is not `known` is drawn."""
        if not asked_by(self._rules):
            return self._points.take(splits * len(SEATS) + slots)
        tricks, draws = np.array(SPLITS).T[:, splits], Draws(Random(len(splits)))
        trump, last, _ = known
        if known == NONE:
            trumps = np.array([each.number for each in nameable_trumps(self._rules)])
            trump = trumps[(draws.fractions(len(splits)) * len(trumps)).astype(int)]
            place = draws.fractions(len(splits)) * HAND_SIZE
            last = np.array(SEATS, int)[(tricks.cumsum(axis=0) <= place).sum(axis=0)]
        by_seat = np.take_along_axis(np.broadcast_to(totals, slots.shape), slots.argsort(axis=0), 0)
        filled_in = Particulars(trump, last, list(by_seat))
        points = points_of_all(ARRAYS, self._rules, list(tricks), self._quotas, filled_in)
        return np.take_along_axis(np.array(points), slots, 0)


_sequel = lru_cache(maxsize=32)(_Sequel)


@lru_cache(maxsize=64)
def match_chances(
    rules: Rules,
    quotas: Split,
    totals: Split,
    number: int,
    weights: Weights,
    known: Particulars = NONE,
) -> NDArray[np.float64]:
    """By seat, and by the place in `SPLITS` of the split of the deal with this `number`."""
    sequel, draws = _sequel(rules, quotas, weights), Draws(Random("matches"))
    lucks = sequel.following.shape[1]
    # Every first split meets the same runs of luck, so their differences are steady.
    first, run = np.divmod(np.arange(len(SPLITS) * lucks), lucks)
    splits, slots = first, np.repeat(np.arange(len(SEATS))[:, None], len(first), axis=1)
    points, wins = np.array(totals)[:, None], np.zeros((len(SEATS), len(SPLITS)))
    for more in range(_MOST_DEALS + 1):
        points = points + sequel.points(splits, slots, points, NONE if more else known)
        slots = sequel.slots.take(splits * len(SEATS) + slots)
        has_won = np.array(scoring.winners(ARRAYS, rules, list(points), number + more))
        has_won = points == points.max(axis=0) if more == _MOST_DEALS else has_won
        winners = has_won.sum(axis=0)
        over, on = np.flatnonzero(winners), np.flatnonzero(winners == 0)
        for seat, share in enumerate(has_won[:, over] / winners[over]):
            wins[seat] += np.bincount(first[over], share, len(SPLITS))
        if not len(on):
            break
        first, run, points, slots = first[on], run[on], points.take(on, 1), slots.take(on, 1)
        splits = sequel.following.take(splits[on] * lucks + draws.shuffled(lucks)[run])
        sequel = _sequel(rules, dealing.usual_quotas(rules), weights)
    return np.asarray(wins / lucks)
