"""95% intervals."""

from collections.abc import Sequence
from math import inf, isfinite, log2, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from threetwofive.analysis.distributions import chi_squared_above, t_above, t_tail

RISK = 0.05
Z = 1.959963984540054  # The normal distribution leaves half the risk beyond this.
_POWER = 0.8  # How sure a larger study should be to settle a difference of the size seen.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def margin(error: float, units: int, picked_from: int = 1) -> float:
    """Half the width of the interval round a mean with this standard error (Student's t).

    The largest of several means needs a wider one, which holds for all of them at once.
    """
    return t_above(units - 1, RISK / 2 / picked_from) * error if units > 1 else inf


def mean_of(values: Sequence[float], least: float = -inf, most: float = inf) -> Estimate:
    mean, half = fmean(values), margin(stdev(values) / sqrt(len(values)), len(values))
    return Estimate(mean, max(mean - half, least), min(mean + half, most))


def share_of(hits: float, tries: float) -> Estimate:
    """Wilson's interval, which stays honest at none and at all."""
    centre = (hits + Z * Z / 2) / (tries + Z * Z)
    half = Z * sqrt(hits * (tries - hits) / tries + Z * Z / 4) / (tries + Z * Z)
    return Estimate(hits / tries, max(centre - half, 0.0), min(centre + half, 1.0))


def p_value(difference: float, error: float, units: int) -> float:
    """Never less than the chance that every unit points one way, which a tiny study cannot beat."""
    if not difference:
        return 1.0
    by_t = 2 * t_tail(units - 1, abs(difference) / error) if error and units > 1 else 0.0
    return max(by_t, 0.5 ** (units - 1))


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which tests pass, with a 5% risk in all that any of them passes by chance."""
    passes = [False] * len(p_values)
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[at] > RISK / (len(p_values) - rank):
            break
        passes[at] = True
    return passes


def _errors_needed(tests: int, units: float) -> float:
    """A difference of so many standard errors is found to be real with the power wanted."""
    return t_above(units - 1, RISK / 2 / tests) + t_above(units - 1, 1 - _POWER)


def size_settled(error: float, units: int, tests: int) -> float:
    """The least difference that a study with this standard error would probably show."""
    return _errors_needed(tests, units) * error if units > 1 else inf


def units_to_settle(difference: float, error: float, units: int, tests: int) -> float:
    """The size of a study that would probably show a difference this large to be real.

    A small study may have seen too little spread, so the spread is taken at its upper bound for
    the same power.
    """
    if not (difference and isfinite(difference)) or units < 2:
        return inf
    spread = error**2 * units * (units - 1) / chi_squared_above(units - 1, _POWER) / difference**2
    needed = max(spread * _errors_needed(tests, inf) ** 2, 1 - log2(RISK / tests), units + 1)
    while needed < spread * _errors_needed(tests, needed) ** 2:
        needed = needed * 1.01 + 1
    return needed
