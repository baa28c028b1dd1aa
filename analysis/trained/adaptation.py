"""Adapting trained weights to one ruleset, and measuring what that gained."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.intervals import mean_of
from threetwofive.analysis.players.drawn_luck import DrawnLuck
from threetwofive.analysis.players.lockstep import LockstepTable
from threetwofive.analysis.trained.lessons import new_deal
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.results import Training
from threetwofive.analysis.trained.training import rounds
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.chance import stream
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

RATE = 0.0007
_SECONDS_BETWEEN_SAVES = 5
_MOST_TEST_DEALS = 6000


def gains(new: Weights, old: Weights, rules: Rules, seed: int, count: int) -> NDArray[np.float64]:
    """The tricks, and the points, that the new gain among the old in each deal's average seat."""
    random, tables = stream(seed, "gain"), len(SEATS) + 1  # The last has only the old.
    deals = ManyDeals.new([new_deal(rules, random) for _ in range(count)] * tables)
    seating = np.repeat(np.eye(len(SEATS), tables, dtype=np.int64), count, axis=1)
    table = LockstepTable([Trained(old), Trained(new)], seating)
    table.go_to_the_first_lead(deals, DrawnLuck(Draws(random), count))
    _, tricks, points = table.results(deals, np.zeros_like(seating))
    won = np.array([tricks, points]).reshape(2, len(SEATS), tables, count)
    more = won[:, :, :-1] - won[:, :, -1:]
    return np.asarray(np.trace(more, axis1=1, axis2=2) / len(SEATS))


def adapted(
    start: Weights,
    rules: Rules,
    deals: int,
    seed: int,
    jobs: int,
    save: Callable[[str], None],
    progress: Callable[[int, int | None], None],
) -> Training:
    weights, saved_at = start, time.monotonic()
    try:
        for weights in rounds(start, [rules], deals, RATE, seed, jobs):
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                save(weights.text())
                saved_at = time.monotonic()
            progress(weights.deals, deals)
    finally:
        if weights is not start:
            save(weights.text())
    count = max(min(deals // 4, _MOST_TEST_DEALS), 50)
    tricks, points = gains(weights, start, rules, seed, count).tolist()
    return Training(rules, deals, seed, count, mean_of(tricks), mean_of(points), Trained(weights))
