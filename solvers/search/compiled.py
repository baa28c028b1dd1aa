"""The compiled search behind the same questions as the reference."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress
from pathlib import Path

from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw
from threetwofive.solvers.search import _kernel
from threetwofive.solvers.search.answers import (
    Splits,
    Ties,
    chooser,
    preference,
    rational_outcomes,
)
from threetwofive.solvers.search.tables import index_of, play_tables
from threetwofive.spec.cards import HAND_SIZE, Card
from threetwofive.spec.seats import SEATS, Seat, Split

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
#: The caches take up to 2,312 bytes for each of 2**CACHE_BITS slots, and up to 4,352 more under
#: rules with marks, a history or a long suit.
CACHE_BITS = 13
_EVERY_TURN = 0b111
#: As the kernel numbers them. With none, a tie may go either way.
TIE_RULES = {None: 0, Ties.NEXT: 1, Ties.PREVIOUS: 2}


@lru_cache(maxsize=128)
def tables_for(law: TrickLaw) -> _kernel.Tables:
    return _kernel.Tables(play_tables(law))


@cache
def fitted_weights() -> bytes:
    rows = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return bytes.fromhex("".join(rows))


def as_seen_by_kernel(
    position: Position,
) -> tuple[_kernel.Tables, tuple[tuple[int, ...], tuple[int, ...], int]]:
    law, masks = position.law, position.masks
    first, second, third = law.turns[position.leader]
    hands = masks[first.slot], masks[second.slot], masks[third.slot]
    # Facts only ever come true, so the kernel may add the trick's to a history that has them.
    state = law.duties.state(position.history, first)
    return tables_for(law), (hands, tuple(map(index_of, position.trick)), state)


def _totals(position: Position, by_turn: tuple[int, ...]) -> Split:
    totals = list(position.split)
    for seat, tricks in zip(position.law.turns[position.leader], by_turn, strict=True):
        totals[seat.slot] += tricks
    return tuple(totals)


def _after_each_card(position: Position) -> list[Position]:
    return [position.following(card) for card in position.legal_cards()]


class CompiledSearch:
    """Not for two threads at once: `current_search` gives each thread its own."""

    name = "compiled"
    longest_for_best_play = HAND_SIZE

    def __init__(
        self, cache_bits: int = CACHE_BITS, portable: bool = False, weights: bytes | None = None
    ) -> None:
        self.kernel = _kernel.Kernel(weights or fitted_weights(), cache_bits, portable)

    def guarantee(self, position: Position, seat: Seat) -> int:
        if position.awaits_return:
            values = (self.guarantee(after, seat) for after in _after_each_card(position))
            return chooser(position, seat)(values)
        if position.is_over:
            return position.split[seat.slot]
        turn = position.law.turns[position.leader].index(seat)
        [to_come] = self.kernel.guarantees((as_seen_by_kernel(position),), 1 << turn)
        return position.split[seat.slot] + to_come[turn]

    def guarantees(self, position: Position) -> Split:
        return self.guarantees_of_each([position])[0]

    def guarantees_of_each(self, positions: Sequence[Position]) -> list[Split]:
        in_play = [not (each.awaits_return or each.is_over) for each in positions]
        problems = tuple(map(as_seen_by_kernel, compress(positions, in_play)))
        to_come = iter(self.kernel.guarantees(problems, _EVERY_TURN))
        return [
            _totals(position, next(to_come))
            if is_in_play
            else tuple(self.guarantee(position, seat) for seat in SEATS)
            for position, is_in_play in zip(positions, in_play, strict=True)
        ]

    def can_reach(self, position: Position, seat: Seat, target: int) -> bool:
        if position.awaits_return or position.is_over:
            return self.guarantee(position, seat) >= target
        turn = position.law.turns[position.leader].index(seat)
        needed = target - position.split[seat.slot]
        return self.kernel.reaches(*as_seen_by_kernel(position), turn, needed)

    def decisions(self, start: Position, cards: Sequence[Card]) -> tuple[int, int]:
        return self.kernel.decisions(*as_seen_by_kernel(start), bytes(map(index_of, cards)))

    def _splits(
        self, position: Position, ties: Ties | None, only: Split | None = None
    ) -> list[Split] | None:
        """None where the kernel cannot say, so that the answer must come from those a card on."""
        if position.awaits_return:
            return None
        if position.is_over:
            return [position.split]
        if only is not None:
            won, seats = position.split, position.law.turns[position.leader]
            only = tuple([only[seat.slot] - won[seat.slot] for seat in seats])
        to_come = self.kernel.splits(*as_seen_by_kernel(position), TIE_RULES[ties], only)
        return None if to_come is None else [_totals(position, split) for split in to_come]

    def best_play(self, position: Position, ties: Ties) -> Split:
        if found := self._splits(position, ties):
            return found[0]
        splits = (self.best_play(after, ties) for after in _after_each_card(position))
        return max(splits, key=preference(position, ties))

    def best_play_is(self, position: Position, ties: Ties, split: Split) -> bool:
        found = self._splits(position, ties, split)
        return self.best_play(position, ties) == split if found is None else split in found

    def outcomes(self, position: Position) -> Splits:
        if found := self._splits(position, None):
            return frozenset(found)
        choices = [self.outcomes(after) for after in _after_each_card(position)]
        return rational_outcomes(position, choices)
