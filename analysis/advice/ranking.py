"""Ranking the choices by the chance of winning the match."""

from collections.abc import Callable, Mapping
from math import fsum, inf, sqrt
from operator import add, ge
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.advice.playouts import PlayedOut
from threetwofive.analysis.advice.results import Choice
from threetwofive.analysis.inference.match_chances import match_chances
from threetwofive.analysis.intervals import Estimate, Z, margin, share_of
from threetwofive.analysis.trained.network import LAYER_ONE, ROW_ONE
from threetwofive.analysis.trained.player import scored
from threetwofive.analysis.trained.stakes import stakes_of
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.lockstep.outlines import split_numbers
from threetwofive.engine.tricks import law_for
from threetwofive.engine.view import View
from threetwofive.spec import scoring
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import HAND_SIZE, Trump
from threetwofive.spec.particulars import as_asked
from threetwofive.spec.phases import Phase
from threetwofive.spec.scoring import Particulars, Showing
from threetwofive.spec.seats import SEATS, SPLITS, Seat, Split

Values: TypeAlias = NDArray[Any]

#: Chances of the match are not exact, so those within a third of the smaller side's chance count as
#: level, between these bounds. Chasing smaller gaps gave up tricks, and won no more matches.
_NARROWEST, _WIDEST = 0.005, 0.02
#: Among level choices, the network's own scores count for up to this share of a trick.
_TRUST_IN_THE_NETWORK = 0.1
_SCORES_TRUSTED = 10 * ROW_ONE * LAYER_ONE  # Any that is further behind counts as this far.
_ENDING = 4  # With so few cards the playouts know better.
#: From so many deals the normal distribution serves, and SciPy need not be loaded.
_MANY = 50
_SETTINGS = (*[HAND_SIZE + 1] * len(SEATS), len(Trump), len(SEATS))
#: In the chance of the match: a gap that prints as none, and how far a guess stays from certain.
_AS_GOOD_AS_NOTHING, _LEAST_DOUBT = 5e-4, 1e-4


def effective_samples(weights: Numbers) -> float:
    return int(weights.sum()) ** 2 / int((weights * weights).sum())


def _by_ending(endings: Numbers, table: Callable[[Split, Trump, Seat], Values]) -> Values:
    """Each ending's entry in the table for its quotas, trump and last winner, by its split."""
    splits, values = split_numbers(endings.T), np.zeros(len(endings))
    settings = np.ravel_multi_index(tuple(endings[:, len(SEATS) :].T), _SETTINGS)
    for setting in set(settings.tolist()):
        *quotas, trump, last = map(int, np.unravel_index(setting, _SETTINGS))
        by_split = table(tuple(quotas), list(Trump)[trump], SEATS[last])
        values[settings == setting] = by_split[splits[settings == setting]]
    return values


def _short_of_certain(chance: Estimate, doubt: float) -> Estimate:
    value = min(max(chance.value, doubt), 1 - doubt)
    return Estimate(value, min(chance.low, value), max(chance.high, value))


def _doubts_of_the_network(view: View, weights: Weights) -> dict[str, float]:
    """For each choice, in tricks. The network has seen far more deals than are imagined here."""
    if view.phase == Phase.PLAY and view.mask.bit_count() <= _ENDING:
        return dict.fromkeys(view.choices, 0.0)
    scores, doubts = scored(weights, view), {}
    best, score = max(scores.values()), min(scores.values())
    for choice in reversed(view.choices):  # Only the lowest of some equal cards has a score.
        score = scores.get(choice, score)
        doubts[choice] = _TRUST_IN_THE_NETWORK * min((best - score) / _SCORES_TRUSTED, 1)
    return doubts


class Ranking:
    def __init__(
        self, view: View, played: PlayedOut, sure: Mapping[str, int], weights: Weights
    ) -> None:
        self._view, self._played, self._sure = view, played, sure
        self._count, self._total = effective_samples(played.weights), int(played.weights.sum())
        rules, seat = view.rules, view.seat

        def chances(quotas: Split, trump: Trump, last: Seat) -> Values:
            known = as_asked(rules, Particulars.of(trump, last))
            by_seat = match_chances(rules, quotas, view.totals, view.deal, weights, known)
            return np.asarray(by_seat[seat.slot])

        def worth(quotas: Split, trump: Trump, last: Seat) -> Values:
            stakes = stakes_of(law_for(rules, trump), quotas)
            by_tricks, more = stakes.worth[seat.slot], stakes.last[seat.slot] * (last == seat)
            return np.array([by_tricks[split[seat.slot]] + more for split in SPLITS])

        self._wins = {c: _by_ending(endings, chances) for c, endings in played.endings.items()}
        self._worth = {c: _by_ending(endings, worth) for c, endings in played.endings.items()}
        self._chances = {choice: self._chance_of_the_match(choice) for choice in played.endings}
        self.order = self._best_first(_doubts_of_the_network(view, weights))

    def _best_first(self, doubts: Mapping[str, float]) -> list[str]:
        """By the chance of the match, and where that is level, by this deal's points and pulls."""
        most = max(each.value for each in self._chances.values())
        level = most - (most < 1) * min(max(min(most, 1 - most) / 3, _NARROWEST), _WIDEST)
        order = sorted(
            self._chances,
            key=lambda choice: (
                -min(self._chances[choice].value, level),
                doubts[choice] - self._mean(self._worth[choice]).value,
                -self._sure.get(choice, 0),
            ),
        )
        best = next((each for each in order[1:] if self._outdoes(each, order[0])), order[0])
        return list(dict.fromkeys([best, *order]))

    def _outdoes(self, one: str, other: str) -> bool:
        """Even a small gap in the match is worth having, if it is clear and costs no tricks."""
        endings, slot = self._played.endings, self._view.seat.slot
        more = self._mean(endings[one][:, slot] - endings[other][:, slot]).value
        wins = self._mean(self._wins[one] - self._wins[other])
        return more >= 0 and wins.low > _AS_GOOD_AS_NOTHING

    def _mean(self, values: Values, least: float = -inf, most: float = inf) -> Estimate:
        weights, count = self._played.weights, self._count
        value = fsum((weights * values).tolist()) / self._total
        spread = fsum(((weights * (values - value)) ** 2).tolist()) / self._total**2
        error = sqrt(spread * count / max(count - 1, 1))
        half = Z * error if count >= _MANY else margin(error, max(round(count), 2))
        return Estimate(value, max(value - half, least), min(value + half, most))

    def clearly_beats(self, one: str, other: str) -> bool:
        wins = self._mean(self._wins[one] - self._wins[other])
        is_settled = max(-wins.low, wins.high) < _AS_GOOD_AS_NOTHING
        return (self._mean(self._worth[one] - self._worth[other]) if is_settled else wins).low > 0

    def _chance_of_the_match(self, choice: str) -> Estimate:
        """It is 1 or 0 only if every split that can still come ends the match so."""
        view, slot = self._view, self._view.seat.slot
        least = [0] * len(SEATS) if view.forgotten.is_guessed else list(view.split)
        least[slot] = self._sure.get(choice, least[slot])
        ways = [
            (*s, int(last))
            for s in SPLITS
            if all(map(ge, s, least))
            for last in SEATS
            if s[last.slot]
        ]
        *splits, lasts = np.array(ways).T
        known = Particulars(view.law.trump_number, lasts, view.totals)
        points = scoring.points_of_all(ARRAYS, view.rules, splits, view.quotas, known)
        totals = list(map(add, view.totals, points))
        winners = np.array(scoring.winners(ARRAYS, view.rules, totals, view.deal))
        found = self._mean(self._wins[choice], 0, 1)
        is_decided = view.phase == Phase.PLAY and winners.any(axis=0).all()
        if is_decided and len(set((winners[slot] / winners.sum(axis=0)).tolist())) == 1:
            return found
        return _short_of_certain(found, _LEAST_DOUBT)

    def _chance_of_the_quota(self, choice: str, is_made: Values) -> Estimate:
        """It is 1 or 0 only if that is proved."""
        view, slot = self._view, self._view.seat.slot
        if view.phase == Phase.PLAY:
            least = self._sure.get(choice, view.split[slot] - view.tricks_guessed)
            won = view.forgotten.tricks if view.forgotten.is_guessed else view.split[slot]
            if least >= view.quotas[slot]:
                return Estimate(1.0, 1.0, 1.0)
            if won + view.mask.bit_count() < view.quotas[slot]:
                return Estimate(0.0, 0.0, 0.0)
        found = share_of(self._mean(is_made).value * self._count, self._count)
        return _short_of_certain(found, 0.5 / (self._count + 1))

    def choice(self, choice: str, best: str) -> Choice:
        view, endings, sure = self._view, self._played.endings, self._sure.get(choice)
        slot, (*_, trumps, lasts) = view.seat.slot, endings[choice].T
        tricks, quotas = self._played.tricks_and_quotas(choice, view.seat)
        showing = Showing(int(view.seat), tricks, quotas, trumps, lasts == slot, view.totals[slot])
        return Choice(
            choice,
            self._mean(tricks, sure or 0, HAND_SIZE),
            self._chance_of_the_quota(choice, tricks >= quotas),
            self._mean(endings[best][:, view.seat.slot] - tricks),
            self._mean(scoring.points(ARRAYS, view.rules, showing)),
            self._chances[choice],
            self._mean(self._wins[best] - self._wins[choice]),
            is_close=not self.clearly_beats(best, choice),
            sure=sure,
        )
