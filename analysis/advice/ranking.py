"""Ranking the choices by the chance of winning the match."""

from collections.abc import Callable
from math import fsum, inf, sqrt
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.advice.playing_out import PlayedOut
from threetwofive.analysis.advice.results import Choice
from threetwofive.analysis.inference.match_chances import match_chances, numbered
from threetwofive.analysis.intervals import Estimate, quick_margin, share_of
from threetwofive.analysis.trained.stakes import stakes_of
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.view import View
from threetwofive.spec import scoring
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.seats import SEATS, SPLITS, Split

Values: TypeAlias = NDArray[Any]

#: Where the match is as good as settled, what the deal itself is worth still decides.
_WEIGHT_OF_THE_DEAL = 0.002


def effective_samples(weights: Numbers) -> float:
    return int(weights.sum()) ** 2 / int((weights * weights).sum())


def _by_ending(endings: Numbers, table: Callable[[Split], Values]) -> Values:
    """Each ending's entry in the table for its quotas, which has one for each of `SPLITS`."""
    splits, quotas = map(numbered, np.hsplit(endings, 2))
    values = np.zeros(len(endings))
    for number in set(quotas.tolist()):
        values[quotas == number] = table(SPLITS[number])[splits[quotas == number]]
    return values


def ranked_choices(view: View, played: PlayedOut, weights: Weights) -> list[Choice]:
    rules, seat, count = view.rules, view.seat, effective_samples(played.weights)
    total = int(played.weights.sum())

    def mean(values: Values, least: float = -inf, most: float = inf) -> Estimate:
        value = fsum((played.weights * values).tolist()) / total
        spread = fsum(((played.weights * (values - value)) ** 2).tolist()) / total**2
        half = quick_margin(sqrt(spread * count / max(count - 1, 1)), max(count, 2))
        return Estimate(value, max(value - half, least), min(value + half, most))

    def chances(quotas: Split) -> Values:
        return np.asarray(match_chances(rules, quotas, view.totals, view.deal, weights)[seat.slot])

    def standings(quotas: Split) -> Values:
        return np.array([stakes_of(rules, quotas).standing(seat, split) for split in SPLITS])

    tricks, wins, worth = {}, {}, {}
    for choice, endings in played.endings.items():
        tricks[choice], wins[choice] = endings[:, seat.slot], _by_ending(endings, chances)
        worth[choice] = wins[choice] + _WEIGHT_OF_THE_DEAL * _by_ending(endings, standings)
    ranked = sorted(worth, key=lambda choice: -mean(worth[choice]).value)
    best, choices = ranked[0], []
    for choice in ranked:
        quotas = played.endings[choice][:, len(SEATS) + seat.slot]
        choices.append(
            Choice(
                choice,
                mean(tricks[choice], 0, HAND_SIZE),
                share_of(mean(tricks[choice] >= quotas).value * count, count),
                mean(tricks[best] - tricks[choice]),
                mean(scoring.points(ARRAYS, rules, seat, tricks[choice], quotas)),
                mean(wins[choice], 0, 1),
                mean(wins[best] - wins[choice]),
                is_close=mean(worth[best] - worth[choice]).low <= 0,
            )
        )
    return choices
