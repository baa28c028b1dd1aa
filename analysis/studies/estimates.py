"""Paired differences with intervals, in two passes over the shards and a fixed memory.

The first pass finds the sums, and from them each measure and its gradient. The second weighs
each deal or match by that gradient (the delta method), which gives the variance of a measure and
of its difference between two rulesets on the same cards.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, isfinite, sqrt

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis import intervals
from threetwofive.analysis.studies.columns import Columns
from threetwofive.analysis.studies.measures import MEASURES, Measure, terms_of, title_of
from threetwofive.analysis.studies.plan import Arm, Plan
from threetwofive.common.json_writer import Jsonable

Floats = NDArray[np.float64]
_PAIRS_OF_SEATS = 3
_NUDGE = 1e-20  # An imaginary step gives a derivative with no rounding error.


@dataclass(frozen=True)
class Level:
    """One measure under one ruleset. It is None where there is nothing to measure."""

    name: str
    title: str
    is_share: bool
    rules: str
    players: str
    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Metric(Jsonable):
    """One measure under a later ruleset against the first. The interval is the difference's."""

    name: str
    title: str
    is_share: bool
    rules: str
    players: str
    base: float | None
    value: float | None
    difference: float | None
    low: float | None
    high: float | None
    real: bool  # Allowing for how many differences were tested.
    more_needed: int | None  # Deals or matches that would probably settle a difference this size.
    by_definition: bool  # The rules set it outright, so a difference is no finding.


def _by_unit(rows: Columns, arms: Sequence[Arm]) -> tuple[list[str], Floats]:
    """The names of the sums, and each unit's share of them: by arm, unit and name."""
    terms = terms_of(rows, arms)
    units = (terms["unit"] - terms["unit"].min()).astype(int)
    count = units.max() + 1
    places = terms["arm"].astype(int) * count + units
    shares = [np.bincount(places, values, len(arms) * count) for values in terms.values()]
    return list(terms), np.stack(shares, axis=-1).astype(np.float64).reshape(len(arms), count, -1)


def _linearised(measure: Measure, names: Sequence[str], sums: Floats) -> tuple[float, Floats]:
    nudged = sums[:, None] + 1j * _NUDGE * np.eye(len(names))
    with np.errstate(all="ignore"):
        value = float(measure.formula(dict(zip(names, sums, strict=True))))
        gradient = np.imag(measure.formula(dict(zip(names, nudged, strict=True)))) / _NUDGE
    return value, gradient if isfinite(value) else np.zeros(len(names))


def _known(number: float) -> float | None:
    return number + 0.0 if isfinite(number) else None


class Estimates:
    """Every measure under every ruleset, and how far each can be trusted."""

    def __init__(self, plan: Plan, shards: Callable[[], Iterable[Columns]]) -> None:
        self.plan, self.measures = plan, MEASURES[plan.unit]
        self._places = {measure.name: at for at, measure in enumerate(self.measures)}
        sums: Floats = np.zeros(())
        for rows in shards():
            names, shares = _by_unit(rows, plan.arms)
            sums = sums + shares.sum(axis=1)
        self._sums = dict(zip(names, sums.T, strict=True))
        fits = [[_linearised(measure, names, row) for measure in self.measures] for row in sums]
        self._values = np.array([[value for value, _ in row] for row in fits])
        gradients = np.array([[gradient for _, gradient in row] for row in fits])
        self._alone = np.zeros(self._values.shape)
        self._paired = np.zeros((len(plan.arms), *self._values.shape))
        for rows in shards():
            # A measure does not change when every sum is scaled, so these average to zero already.
            influence = np.einsum("aun,amn->amu", _by_unit(rows, plan.arms)[1], gradients)
            self._alone += (influence**2).sum(axis=2)
            for arm, theirs in enumerate(influence):
                self._paired[arm] += ((influence - theirs) ** 2).sum(axis=2)

    def measure(self, name: str) -> Measure:
        return self.measures[self._places[name]]

    def units(self, name: str) -> int:
        """On how many a measure was taken."""
        plan, every = self.plan, self.plan.every if self.measure(name).is_costly else 1
        return len(range(plan.start + -plan.start % every, plan.start + plan.count, every))

    def unfinished(self, arm: int) -> int:
        """How many matches were given up."""
        if self.plan.unit == "deals":
            return 0
        return int(self._sums["matches"][arm] - self._sums["ended"][arm])

    def value(self, name: str, arm: int) -> float:
        return float(self._values[arm, self._places[name]])

    def error(self, name: str, arm: int, against: int | None = None) -> float:
        """Of one ruleset's value, or of its difference from another's on the same cards."""
        squares, units = self._alone if against is None else self._paired[against], self.units(name)
        return sqrt(squares[arm, self._places[name]] * units / max(units - 1, 1))

    def p_value(self, name: str, arm: int, against: int) -> float:
        difference = self.value(name, arm) - self.value(name, against)
        if not isfinite(difference):
            return 1.0
        return intervals.p_value(difference, self.error(name, arm, against), self.units(name))

    def is_by_definition(self, name: str, arm: int, against: int) -> bool:
        one, other = (
            self.measure(name).defined_by(self.plan.arms[at].rules) for at in (arm, against)
        )
        return one != other

    def _labels(self, name: str, at: int) -> tuple[str, str, bool, str, str]:
        measure, arm = self.measure(name), self.plan.arms[at]
        return name, title_of(measure, arm), measure.is_share, arm.label, arm.table

    def _interval(self, name: str, middle: float, error: float, least: int) -> list[float | None]:
        half = intervals.margin(error, self.units(name))
        ends = [middle, middle - half, middle + half]
        if self.measure(name).is_share and isfinite(middle):
            ends = [min(max(end, least), 1) for end in ends]
        return list(map(_known, ends))

    def level(self, name: str, arm: int) -> Level:
        value, error = self.value(name, arm), self.error(name, arm)
        if name == "unfairness":
            return Level(*self._labels(name, arm), *self._gap_interval(value, error))
        return Level(*self._labels(name, arm), *self._interval(name, value, error, least=0))

    def _gap_interval(self, gap: float, error: float) -> list[float | None]:
        """Even seats show some gap by chance, since it is the largest of three differences."""
        count = self.plan.count
        half = intervals.margin(error, count, _PAIRS_OF_SEATS)
        is_real = intervals.p_value(gap, error, count) < intervals.RISK / _PAIRS_OF_SEATS
        low = max(gap - half, 0.0) if is_real else 0.0
        high = min(gap + half, 1.0) if error or is_real else 1.0
        return list(map(_known, (gap, low, high)))

    def levels(self) -> tuple[Level, ...]:
        arms = range(len(self.plan.arms))
        return tuple(self.level(measure.name, arm) for arm in arms for measure in self.measures)

    def metrics(self) -> tuple[Metric, ...]:
        tested = [
            (measure.name, at, arm.base)
            for at, arm in enumerate(self.plan.arms)
            for measure in self.measures
            if arm.base != at
        ]
        passes = intervals.holm([self.p_value(*each) for each in tested])
        return tuple(
            self._metric(*each, is_real, len(tested))
            for each, is_real in zip(tested, passes, strict=True)
        )

    def _metric(self, name: str, arm: int, base: int, is_real: bool, tests: int) -> Metric:
        before, value = self.value(name, base), self.value(name, arm)
        error, units, count = self.error(name, arm, base), self.units(name), self.plan.count
        difference, low, high = self._interval(name, value - before, error, least=-1)
        needed = (
            intervals.units_to_settle(value - before, error, units, tests) * count / max(units, 1)
        )
        return Metric(
            *self._labels(name, arm),
            base=_known(before),
            value=_known(value),
            difference=difference,
            low=low,
            high=high,
            real=is_real,
            more_needed=None if is_real or not isfinite(needed) else ceil(needed) - count,
            by_definition=self.is_by_definition(name, arm, base),
        )
