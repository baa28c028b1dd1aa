"""The small logic that clauses are written in, and its reading on plain values.

A formula may use `& | ~ == !=` on card sets and `+ - < <= == !=` on numbers, which Python's
integers and Z3's terms both have. Anything that Python would decide on the spot (`if`, `and`,
`not`, `min`) goes through a `Logic` instead.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, TypeAlias, TypeVar

# Each is a bool or an int on plain values, and a Z3 term in the checker.
Truth: TypeAlias = Any
Number: TypeAlias = Any
Cards: TypeAlias = Any

T = TypeVar("T")


class Logic:
    """The plain reading. The checker overrides each method to build Z3 terms."""

    def all(self, *claims: Truth) -> Truth:
        return all(claims)

    def any(self, *claims: Truth) -> Truth:
        return any(claims)

    def no(self, claim: Truth) -> Truth:
        return not claim

    def number_if(self, claim: Truth, then: Number, otherwise: Number = 0) -> Number:
        return then if claim else otherwise

    def cards_if(self, claim: Truth, then: Cards, otherwise: Cards = 0) -> Cards:
        return then if claim else otherwise

    def size(self, cards: Cards) -> Number:
        return cards.bit_count()

    def case(self, setting: T, reading: Callable[[T], bool | int]) -> Any:
        """A fact read off a setting that is neither a number nor a flag."""
        return reading(setting)

    def implies(self, premise: Truth, conclusion: Truth) -> Truth:
        return self.any(self.no(premise), conclusion)

    def least(self, first: Number, second: Number) -> Number:
        return self.number_if(first < second, first, second)

    def most(self, first: Number, second: Number) -> Number:
        return self.number_if(first > second, first, second)

    def how_many(self, *claims: Truth) -> Number:
        return sum(self.number_if(claim, 1) for claim in claims)


PLAIN = Logic()


def union(*sets: Cards) -> Cards:
    return reduce(or_, sets, 0)
