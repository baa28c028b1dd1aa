"""Student's t and chi-squared. SciPy has them, but cannot be had for a browser."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from math import exp, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

_NORMAL = NormalDist()
#: Past so many degrees of freedom, a closed form is nearer the truth than a long series is.
_MANY_FOR_T, _MANY_FOR_CHI = 10**7, 10**4
_TOLERANCE = 1e-14
_MOST_STEPS = 100  # With millions of degrees, rounding can keep a step from ever growing small.


def _beta_share(a: float, b: float, odds: float) -> float:
    """The regularised incomplete beta function at x, given (1 - x) / x.

    It is the continued fraction of Abramowitz and Stegun, 26.5.8, which needs a small x.
    """
    x = 1 / (1 + odds)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_share(b, a, 1 / odds) if odds else 1
    fraction, above, below = 1.0, 1.0, 0.0
    for term in count(1):
        m = term // 2
        step = (-(a + m) * (a + b + m) if term % 2 else m * (b - m)) * x
        step /= (a + term - 1) * (a + term)
        above, below = 1 + step / above, 1 / (1 + step * below)
        fraction *= above * below
        if not abs(above * below - 1) > _TOLERANCE:
            break
    powers = -a * log1p(odds) - b * log1p(1 / odds)
    return exp(powers + lgamma(a + b) - lgamma(a) - lgamma(b)) / a / fraction


def t_tail(degrees: float, t: float) -> float:
    """The chance of a value above `t`, which is not negative."""
    if degrees > _MANY_FOR_T:
        return _NORMAL.cdf(-t)
    return _beta_share(degrees / 2, 0.5, t * t / degrees) / 2


def _root(excess: Callable[[float], float], slope: Callable[[float], float], start: float) -> float:
    """By Newton's method, from a start that it cannot overshoot from."""
    for _ in range(_MOST_STEPS):
        start -= (step := excess(start) / slope(start))
        if abs(step) <= 1e-8 * start:
            break
    return start


@lru_cache(maxsize=4096)
def t_above(degrees: float, tail: float) -> float:
    """The value that is passed with this chance, which is under a half."""
    normal = -_NORMAL.inv_cdf(tail)
    if degrees > _MANY_FOR_T:
        return normal
    peak = exp(lgamma((degrees + 1) / 2) - lgamma(degrees / 2)) / sqrt(degrees * pi)
    return _root(
        lambda t: tail - t_tail(degrees, t),
        lambda t: peak * exp(-(degrees + 1) / 2 * log1p(t * t / degrees)),
        normal,
    )


@lru_cache(maxsize=256)
def chi_squared_above(degrees: int, tail: float) -> float:
    """The value that is passed with this chance, which is from a half to four fifths."""
    spread, half = 2 / (9 * degrees), degrees / 2
    nearly = degrees * (1 - spread - _NORMAL.inv_cdf(tail) * sqrt(spread)) ** 3  # Wilson-Hilferty.
    if degrees > _MANY_FOR_CHI:
        return nearly

    def density(x: float) -> float:
        return exp(half * log(x / 2) - x / 2 - lgamma(half)) / x

    def below(x: float) -> float:
        total, term = 0.0, x * density(x) / half
        for more in count(1):
            total, term = total + term, term * x / 2 / (half + more)
            if term < _TOLERANCE * total:
                break
        return total

    return _root(lambda x: below(x) - (1 - tail), density, nearly)
