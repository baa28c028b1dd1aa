"""The logic read on NumPy arrays, so that a clause judges thousands of cases at once."""

from collections.abc import Iterable
from functools import reduce
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.spec.cards import CARDS
from threetwofive.spec.logic import Cards, Logic, Number, Truth

Numbers: TypeAlias = NDArray[np.int64]

_COUNTS = range(len(CARDS) + 1)
#: The ways to choose k cards from n, as WAYS[n, k].
WAYS = np.array([[comb(n, k) for k in _COUNTS] for n in _COUNTS], np.int64)

_BITS_SET = np.unpackbits(np.arange(1 << 16, dtype=np.uint16).view(np.uint8)).reshape(-1, 16)
_SIZES = _BITS_SET.sum(axis=1, dtype=np.int64)


def _joined(join: np.ufunc, claims: Iterable[Truth], idle: bool) -> Truth:
    """Most claims are plain facts of the rules, and joining each to an array takes time."""
    telling = [claim for claim in claims if claim is not idle and claim is not np.bool_(idle)]
    return reduce(join, telling) if telling[1:] else join(telling[0] if telling else idle, idle)


class ArrayLogic(Logic):
    def all(self, *claims: Truth) -> Truth:
        return _joined(np.logical_and, claims, True)

    def any(self, *claims: Truth) -> Truth:
        return _joined(np.logical_or, claims, False)

    def no(self, claim: Truth) -> Truth:
        return np.logical_not(claim)

    def number_if(self, claim: Truth, then: Number, otherwise: Number = 0) -> Number:
        return np.where(claim, np.asarray(then, np.int64), otherwise)

    def cards_if(self, claim: Truth, then: Cards, otherwise: Cards = 0) -> Cards:
        return self.number_if(claim, then, otherwise)

    def size(self, cards: Cards) -> Number:
        return _SIZES[cards & 0xFFFF] + _SIZES[cards >> 16]


ARRAYS = ArrayLogic()
