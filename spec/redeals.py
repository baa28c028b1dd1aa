"""When a deal is annulled. No built-in clause annuls one, but a household's own may."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from threetwofive.spec.clause import Chapter, Clause
from threetwofive.spec.logic import PLAIN, Cards, Logic, Number, Truth
from threetwofive.spec.seats import SEATS, Seat

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules

#: A match stops after this many annulled deals in a row.
MOST_REDEALS = 1000


@dataclass(frozen=True)
class DealtHand:
    """Ten cards once trump is named, before the kitty and any later pulls."""

    trump: Number
    seat: Seat
    cards: Cards

    def count(self, logic: Logic, cards: Cards) -> Number:
        return logic.size(self.cards & cards)


def annuls(logic: Logic, rules: Rules, clause: Clause[...], hands: Sequence[DealtHand]) -> Truth:
    of_any = logic.any(*(clause(logic, rules, hand) for hand in hands))
    return logic.all(clause.in_force(logic, rules), of_any)


def is_annulled(logic: Logic, rules: Rules, hands: Sequence[DealtHand]) -> Truth:
    return logic.any(*(annuls(logic, rules, c, hands) for c in rules.clauses.of(Chapter.REDEALS)))


def dealt_hands(trump: Number, hands: Sequence[Cards]) -> list[DealtHand]:
    return [DealtHand(trump, seat, cards) for seat, cards in zip(SEATS, hands, strict=True)]


def annulling_clause(rules: Rules, trump: int, hands: Sequence[int]) -> Clause[...] | None:
    """The first clause that annuls a deal, if any does."""
    clauses = rules.clauses.of(Chapter.REDEALS)
    return next((c for c in clauses if annuls(PLAIN, rules, c, dealt_hands(trump, hands))), None)
