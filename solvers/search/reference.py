"""The reference search: the definitions, run over the engine with a memo and no shortcuts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from threetwofive.engine.position import NO_TRICKS, Position
from threetwofive.solvers.search.answers import Splits, Ties, preference, rational_outcomes
from threetwofive.spec.cards import Card
from threetwofive.spec.seats import SEATS, Seat, Split

_MEMO_SIZE = 1 << 19


def _children(position: Position) -> Iterator[Position]:
    return map(position.following, position.legal_cards())


def _afresh(position: Position) -> Position:
    """The same cards with the count of tricks at zero, so that the memo knows them again."""
    return Position(
        position.law,
        position.masks,
        position.leader,
        position.trick,
        NO_TRICKS,
        position.exchanges,
        position.away,
        position.first,
    )


def _added(split: Split, more: Split) -> Split:
    return split[0] + more[0], split[1] + more[1], split[2] + more[2]


class ReferenceSearch:
    name = "reference"
    longest_for_best_play = 6

    def __init__(self) -> None:
        self._can_still_win = lru_cache(_MEMO_SIZE)(self._try_every_card)
        self._best_from_here = lru_cache(_MEMO_SIZE)(self._best_choice)
        self._outcomes_from_here = lru_cache(_MEMO_SIZE)(self._rational_choices)

    def guarantee(self, position: Position, seat: Seat) -> int:
        tricks = position.split[seat.slot]
        while self.can_reach(position, seat, tricks + 1):
            tricks += 1
        return tricks

    def guarantees(self, position: Position) -> Split:
        return tuple(self.guarantee(position, seat) for seat in SEATS)

    def guarantees_of_each(self, positions: Sequence[Position]) -> list[Split]:
        return [self.guarantees(position) for position in positions]

    def can_reach(self, position: Position, seat: Seat, target: int) -> bool:
        needed = target - position.split[seat.slot]
        if needed <= 0 or needed > position.tricks_left:
            return needed <= 0
        if position.trick:
            return self._try_every_card(position, seat, target)
        return self._can_still_win(_afresh(position), seat, needed)

    def _try_every_card(self, position: Position, seat: Seat, target: int) -> bool:
        results = (self.can_reach(child, seat, target) for child in _children(position))
        return any(results) if position.to_play == seat else all(results)

    def decisions(self, start: Position, cards: Sequence[Card]) -> tuple[int, int]:
        turns = accumulate(cards[:-1], Position.following, initial=start)
        with_a_choice = [turn for turn in turns if len(turn.legal_cards()) > 1]
        return len(with_a_choice), sum(map(self._choice_matters, with_a_choice))

    def _choice_matters(self, position: Position) -> bool:
        seat = position.to_play
        sure = self.guarantee(position, seat)
        return not all(self.can_reach(child, seat, sure) for child in _children(position))

    def best_play(self, position: Position, ties: Ties) -> Split:
        if position.is_over:
            return position.split
        if position.trick:
            return self._best_choice(position, ties)
        return _added(position.split, self._best_from_here(_afresh(position), ties))

    def _best_choice(self, position: Position, ties: Ties) -> Split:
        splits = (self.best_play(child, ties) for child in _children(position))
        return max(splits, key=preference(position, ties))

    def outcomes(self, position: Position) -> Splits:
        if position.is_over:
            return frozenset([position.split])
        if position.trick:
            return self._rational_choices(position)
        to_come = self._outcomes_from_here(_afresh(position))
        return frozenset(_added(position.split, split) for split in to_come)

    def _rational_choices(self, position: Position) -> Splits:
        return rational_outcomes(position, [self.outcomes(child) for child in _children(position)])
