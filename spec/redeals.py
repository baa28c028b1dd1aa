"""When a deal is annulled, or may be thrown in. Only a household's own clauses say so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from threetwofive.spec.clause import Chapter, Clause
from threetwofive.spec.logic import PLAIN, Cards, Logic, Number, Truth
from threetwofive.spec.seats import SEATS

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules

#: A match stops after this many annulled deals in a row.
MOST_REDEALS = 1000
#: After this many nobody may ask for another, so that no player can keep a match from ending.
MOST_ASKED_FOR = 50
_UNKNOWN = (None,) * len(SEATS)


@dataclass(frozen=True)
class DealtHand:
    """Ten cards once trump is named, before the kitty and any later pulls."""

    trump: Number
    seat: Number  # 5, 3 or 2.
    cards: Cards
    first: Cards = None  # Those held at the call, if that is known.

    def count(self, logic: Logic, cards: Cards, only_first: bool = False) -> Number:
        return logic.size((self.first if only_first else self.cards) & cards)


def holds_of(logic: Logic, rules: Rules, clause: Clause[...], hand: DealtHand) -> Truth:
    """A clause about the first batch holds of no hand whose first batch is not known."""
    if hand.first is None and clause.own and clause.own.asks_the_first_batch:
        return False
    return logic.all(clause.in_force(logic, rules), clause(logic, rules, hand))


def annuls(logic: Logic, rules: Rules, clause: Clause[...], hands: Sequence[DealtHand]) -> Truth:
    return logic.any(*(holds_of(logic, rules, clause, hand) for hand in hands))


def is_annulled(logic: Logic, rules: Rules, hands: Sequence[DealtHand]) -> Truth:
    return logic.any(*(annuls(logic, rules, c, hands) for c in rules.clauses.of(Chapter.REDEALS)))


def dealt_hands(
    trump: Number, hands: Sequence[Cards], firsts: Sequence[Cards] = _UNKNOWN
) -> list[DealtHand]:
    return [DealtHand(trump, *each) for each in zip(map(int, SEATS), hands, firsts, strict=True)]


def first_to_annul(rules: Rules, trump: int, hands: Sequence[int]) -> Clause[...] | None:
    """The first clause that annuls whole hands in no known order, if any does."""
    clauses, dealt = rules.clauses.of(Chapter.REDEALS), dealt_hands(trump, hands)
    return next((clause for clause in clauses if annuls(PLAIN, rules, clause, dealt)), None)


def may_be_thrown_in(logic: Logic, rules: Rules) -> Truth:
    """Whether any clause gives a player that choice."""
    return logic.any(*(c.in_force(logic, rules) for c in rules.clauses.of(Chapter.THROWING_IN)))
