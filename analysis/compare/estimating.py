"""Paired differences with intervals, in two passes over the shards and a fixed memory.

The first pass finds the sums, and from them each measure and its gradient. The second weighs
each deal or match by that gradient (the delta method), which gives the variance of a measure and
of its difference between two rulesets on the same cards.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, isfinite, sqrt

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from threetwofive.analysis import intervals
from threetwofive.analysis.compare.measures import MEASURES, Measure, terms_of
from threetwofive.analysis.compare.plan import Arm
from threetwofive.common.frozen import Json

Floats = NDArray[np.float64]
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
class Metric:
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

    def to_json(self) -> Json:
        return dict(vars(self))


def _by_unit(rows: pa.Table, arms: int) -> tuple[list[str], Floats]:
    """The names of the sums, and each unit's share of them: by arm, unit and name."""
    terms = terms_of(rows)
    units = (terms["unit"] - terms["unit"].min()).astype(int)
    shares = np.zeros((arms, units.max() + 1, len(terms)))
    np.add.at(shares, (terms["arm"].astype(int), units), np.column_stack(list(terms.values())))
    return list(terms), shares


def _linearised(measure: Measure, names: Sequence[str], sums: Floats) -> tuple[float, Floats]:
    nudged = sums[:, None] + 1j * _NUDGE * np.eye(len(names))
    with np.errstate(all="ignore"):
        value = float(measure.formula(dict(zip(names, sums, strict=True))))
        gradient = np.imag(measure.formula(dict(zip(names, nudged, strict=True)))) / _NUDGE
    return value, gradient if isfinite(value) else np.zeros(len(names))


def _known(number: float) -> float | None:
    return number + 0.0 if isfinite(number) else None


def estimates(
    arms: Sequence[Arm], unit: str, count: int, shards: Callable[[], Iterable[pa.Table]]
) -> tuple[tuple[Level, ...], tuple[Metric, ...]]:
    measures, bases = MEASURES[unit], [arm.base for arm in arms]
    sums: Floats = np.zeros(())
    for rows in shards():
        names, shares = _by_unit(rows, len(arms))
        sums = sums + shares.sum(axis=1)
    fits = [[_linearised(measure, names, row) for measure in measures] for row in sums]
    values = np.array([[value for value, _ in row] for row in fits])
    gradients = np.array([[gradient for _, gradient in row] for row in fits])
    own, paired = np.zeros((2, *values.shape))
    for rows in shards():
        # A measure does not change when every sum is scaled, so these average to zero already.
        influence = np.einsum("aun,amn->amu", _by_unit(rows, len(arms))[1], gradients)
        own += (influence**2).sum(axis=2)
        paired += ((influence - influence[bases]) ** 2).sum(axis=2)
    correction = count / (count - 1)

    levels = []
    for (at, which), value in np.ndenumerate(values):
        half = intervals.margin(sqrt(own[at, which] * correction), count)
        middle, low, high = (_known(float(each)) for each in (value, value - half, value + half))
        levels.append(Level(*_labels(measures[which], arms[at]), middle, low, high))
    tested = [(at, which) for at, which in np.ndindex(values.shape) if bases[at] != at]
    differences = [float(values[at, which] - values[bases[at], which]) for at, which in tested]
    errors = [sqrt(paired[place] * correction) for place in tested]
    p_values = [
        intervals.p_value(difference, error, count) if isfinite(difference) else 1.0
        for difference, error in zip(differences, errors, strict=True)
    ]
    metrics = []
    for (at, which), difference, error, is_real in zip(
        tested, differences, errors, intervals.holm(p_values), strict=True
    ):
        half = intervals.margin(error, count)
        needed = intervals.units_to_settle(difference, error, count, len(tested))
        base, value = float(values[bases[at], which]), float(values[at, which])
        metrics.append(
            Metric(
                *_labels(measures[which], arms[at]),
                base=_known(base),
                value=_known(value),
                difference=_known(difference),
                low=_known(difference - half),
                high=_known(difference + half),
                real=is_real,
                more_needed=None
                if is_real or not isfinite(needed + difference)
                else ceil(needed) - count,
            )
        )
    return tuple(levels), tuple(metrics)


def _labels(measure: Measure, arm: Arm) -> tuple[str, str, bool, str, str]:
    return measure.name, measure.title, measure.is_share, arm.label, arm.table
