"""Settling every deal of a census, a class at a time, and judging deals drawn from it."""

from collections.abc import Iterator
from itertools import count
from math import gcd
from random import Random

import numpy as np

from threetwofive.solvers.claims.assessor import Assessor, Judgement
from threetwofive.solvers.claims.budget import Budget
from threetwofive.solvers.claims.census import Census
from threetwofive.solvers.claims.classes import Classes, gathered
from threetwofive.spec.array_logic import Numbers

#: Batches start small, so that a quick answer is not kept waiting, and grow to the most.
_FEWEST_AT_ONCE, _MOST_AT_ONCE = 64, 8192
_WORK_AT_ONCE = 5_000_000
#: A cover that must be whole is given up once it has used this much more of its limit than
_GRACE, _PACE = 0.03, 2  # this multiple of the share that it has settled.


class Pacer:
    """Judges deals within a budget. `size` is how many to give it next, by the work of the last."""

    def __init__(self, assessor: Assessor, budget: Budget) -> None:
        self._assessor, self._budget, self.size, self.used = assessor, budget, _FEWEST_AT_ONCE, 0
        self.expected = 0  # The work at which it is likely to stop, if that is known.

    def judged(self, hands: Numbers) -> Judgement:
        judgement, budget = self._assessor(hands), self._budget
        budget.used += judgement.work
        self.used += judgement.work
        expected = min(self.expected or budget.limit, budget.limit)
        budget.progress(min(budget.used, expected), expected)
        wanted = min(budget.limit // 10, _WORK_AT_ONCE) * hands.shape[1] // judgement.work
        self.size = max(min(4 * self.size, wanted, _MOST_AT_ONCE), _FEWEST_AT_ONCE)
        return judgement


class Cover:
    """Gives classes in which all deals have one outcome, until it has them all or runs out."""

    def __init__(self, census: Census, assessor: Assessor, budget: Budget) -> None:
        self.census, self._budget, self.deals_left = census, budget, census.deals
        self.pacer = Pacer(assessor, budget)

    def __iter__(self) -> Iterator[tuple[Classes, Numbers]]:
        waiting: list[Classes] = []
        paths, started = self.census.paths, 0
        # Paths are taken in a scattered order, so that a part of the work is a fair part.
        stride = next(each for each in count(paths * 5 // 13) if gcd(each, paths) == 1)
        while self.deals_left and not self._budget.is_spent:
            if not (batch := _taken(waiting, self.pacer.size)):
                numbers = range(started, started := min(started + self.pacer.size, paths))
                scattered = np.array([at * stride % paths for at in numbers], np.int64)
                batch = [self.census.classes(np.sort(scattered))]
            classes = gathered(batch)
            outcomes, deciding, _ = self.pacer.judged(classes.hands)
            settled, rest = classes.split(self.census.cells, deciding)
            waiting += [rest] * bool(rest.size)
            self.deals_left -= int(settled.deals.sum())
            yield settled, outcomes

    def while_hopeful(self) -> Iterator[tuple[Classes, Numbers]]:
        """The same, but it stops early if it is plainly too slow to finish."""
        for settled in self:
            yield settled
            share = 1 - self.deals_left / self.census.deals
            allowed = self._budget.limit * (_GRACE + _PACE * share)
            if self.pacer.used > allowed:
                return
            self.pacer.expected = int(min(allowed, self.pacer.used / share) if share else allowed)


def _taken(waiting: list[Classes], size: int) -> list[Classes]:
    """The latest come first, which keeps few waiting."""
    taken = []
    while waiting and size > 0:
        last = waiting.pop()
        waiting += [last.only(slice(size, None))] * (last.size > size)
        taken.append(last.only(slice(size)))
        size -= last.size
    return taken


def numbers_below(total: int, how_many: int, random: Random) -> Numbers:
    # Unlike NumPy's newer generators, this one gives the same numbers in every release.
    source = np.random.RandomState([int(random.random() * 2**32) for _ in range(4)])
    return np.asarray(source.randint(0, total, how_many, np.int64))


def samples(
    census: Census, assessor: Assessor, budget: Budget, random: Random
) -> Iterator[tuple[Numbers, Numbers]]:
    """Batches of deals that are all equally likely, with their outcomes."""
    pacer = Pacer(assessor, budget)
    while not budget.is_spent:
        hands = census.hands(numbers_below(census.deals, pacer.size, random))
        yield hands, pacer.judged(hands).outcomes
