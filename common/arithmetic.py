"""Arithmetic that gives the same result on every Python, so that a seed does too."""

from collections.abc import Iterable
from functools import reduce
from operator import add


def added(numbers: Iterable[float]) -> float:
    """Floats added from left to right. `sum` rounds them another way from Python 3.12 on."""
    return reduce(add, numbers, 0.0)
