"""Whether the duties of play allow other cards in another order, or with some left out.

Duties rank the cards of a hand, by the first duty that one card meets and another does not. The
legal cards are those that rank highest, or none if those break a strict duty. So two orders differ
where some card ranks below the top in one, and not in the other. Z3 settles that far sooner than it
compares the two sets of legal cards.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeAlias

import z3

from threetwofive.solvers.checker import situations
from threetwofive.solvers.checker.queries import Example
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import as_cards, one_card
from threetwofive.spec.cards import CardSet
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.duties import Turn, narrowed
from threetwofive.spec.logic import PLAIN, Cards, Truth
from threetwofive.spec.own_rules import OwnRule
from threetwofive.spec.rules import Rules

Order: TypeAlias = tuple[int, ...]  # Places in `DutyOrders.clauses`.


class _Narrowing:
    """One hand at one turn. Each term is built once, since that takes longer than most proofs."""

    def __init__(self, rules: Rules, turn: Turn, hand: Cards) -> None:
        clauses, self._hand = in_force(rules, Chapter.DUTIES), hand
        self.sets = [as_cards(clause(Z3, rules, turn)) for clause in clauses]
        self._bans = [at for at, clause in enumerate(clauses) if clause.is_strict]
        self.top, self.meets = cache(self._top), cache(self._meets)

    def _top(self, order: Order) -> Cards:
        return narrowed(Z3, self.top(order[:-1]), self.sets[order[-1]]) if order else self._hand

    def _meets(self, order: Order) -> Truth:
        """That the top cards meet the last duty."""
        return self.top(order[:-1]) & self.sets[order[-1]] != 0

    def can_play(self, order: Order) -> Truth:
        return Z3.all(*(self.meets(order[: order.index(b) + 1]) for b in self._bans if b in order))


class DutyOrders:
    def __init__(self, rules: Rules) -> None:
        self.clauses = in_force(rules, Chapter.DUTIES)
        self.as_written: Order = tuple(range(len(self.clauses)))
        self.turn = turn = situations.any_turn(rules, opens_legally=False)
        self._now = _Narrowing(rules, turn.turn, turn.hand)
        self._is_a_first_hand, hand, first_turn = situations.first_lead(rules)
        self._first = _Narrowing(rules, first_turn, hand)
        self._has_history = any(next(rule.history_facts(), None) for rule in rules.own)
        self._rival = cache(self._card_in_hand)
        self._met: list[tuple[CardSet, tuple[CardSet, ...]]] = []

    def place_of(self, rule: OwnRule) -> int:
        return [clause.own for clause in self.clauses].index(rule)

    def note(self, example: Example) -> None:
        """Keep a turn that is possible under the duties as written. Most show several things."""
        self._met.append((example.number(self.turn.hand), example.numbers(self._now.sets)))

    def turns_met(self) -> Iterator[Callable[[Order], CardSet]]:
        """For each turn noted, its legal cards under any order."""
        return (partial(self._legal, *each) for each in reversed(self._met))

    def _legal(self, hand: CardSet, sets: tuple[CardSet, ...], order: Order) -> CardSet:
        for duty in order:
            hand = narrowed(PLAIN, hand, sets[duty], self.clauses[duty].is_strict)
        return hand

    def _card_in_hand(self, name: str) -> tuple[Truth, list[Truth]]:
        card = one_card(f"~{name}")  # Named to come last, so that it sways no smallest example.
        return card & self.turn.hand != 0, [card & cards != 0 for cards in self._now.sets]

    def premise(self, order: Order) -> Truth:
        """Any turn of a deal whose first card was legal under these duties."""
        if not self._has_history:
            return self.turn.premise
        opening, first = self.turn.opening, self._first
        is_legal = self._is_a_first_hand, first.top(order) & opening != 0, first.can_play(order)
        return Z3.all(self.turn.premise, Z3.any(opening == 0, Z3.all(*is_legal)))

    def pull_apart(self, before: Order, one: int, other: int) -> Truth:
        """That after some duties there are cards that meet each of two more, and not the other."""
        top, sets = self._now.top(before), self._now.sets
        ones, others = top & sets[one], top & sets[other]
        return Z3.all(ones & ~others != 0, others & ~ones != 0)

    def differ(self, order: Order, other: Order, rival: str = "rival") -> Truth:
        """That the legal cards differ. The `other` has only duties that the first has."""
        is_held, meets = self._rival(rival)
        top = {duty: self._now.meets(order[: at + 1]) for at, duty in enumerate(order)}
        # A card that ties with the top counts only if it lost by a duty that is left out.
        gains = Z3.any(*(meets[duty] != top[duty] for duty in order if duty not in other))
        for duty in reversed(other):
            gains = z3.If(meets[duty] == top[duty], gains, meets[duty])
        one_plays = self._now.can_play(order)
        if one_plays is True:
            return Z3.all(is_held, gains)
        other_plays = self._now.can_play(other)
        return Z3.any(Z3.all(is_held, gains, one_plays), Z3.all(Z3.no(one_plays), other_plays))
