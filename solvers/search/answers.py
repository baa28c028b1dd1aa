"""The three questions that a search answers, and how each follows from the answers one card on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Protocol, TypeAlias, runtime_checkable

from threetwofive.engine.position import Position
from threetwofive.spec.cards import Card, Label
from threetwofive.spec.seats import Seat, Split

Splits: TypeAlias = frozenset[Split]


class Ties(Label):
    """Whom a player leaves the fewest tricks to, when it costs them nothing."""

    NEXT = "next"
    PREVIOUS = "previous"


class Search(Protocol):
    """Every count includes the tricks already won."""

    name: str
    #: The most cards a hand for which `best_play` and `outcomes` come in reasonable time.
    longest_for_best_play: int

    def guarantee(self, position: Position, seat: Seat) -> int:
        """The tricks that a seat can force against both others."""

    def guarantees(self, position: Position) -> Split: ...

    def guarantees_of_each(self, positions: Sequence[Position]) -> list[Split]: ...

    def can_reach(self, position: Position, seat: Seat, target: int) -> bool:
        """Whether the seat's guarantee is at least `target`, which is quicker to find."""

    def decisions(self, start: Position, cards: Sequence[Card]) -> tuple[int, int]:
        """The turns with a choice, as a lead is played to the end, and those that mattered.

        A choice matters if some card would lower its player's guarantee.
        """

    def best_play(self, position: Position, ties: Ties) -> Split:
        """The split when everyone takes the most that they can (max-n)."""

    def outcomes(self, position: Position) -> Splits:
        """Every split that some way of breaking ties gives."""


@runtime_checkable
class ChecksBestPlay(Protocol):
    """A search that can rule a split out sooner than it can find the right one."""

    def best_play_is(self, position: Position, ties: Ties, split: Split) -> bool: ...


def preference(position: Position, ties: Ties) -> Callable[[Split], tuple[int, int]]:
    """How the seat on turn orders splits: the best has the largest key."""
    mover, following, previous = position.law.turns[position.to_play]
    rival = following if ties == Ties.NEXT else previous
    return lambda split: (split[mover.slot], -split[rival.slot])


def chooser(position: Position, seat: Seat) -> Callable[[Iterable[int]], int]:
    """Picks among values of a seat's guarantee, as the seat on turn would."""
    return max if position.to_play == seat else min


def rational_outcomes(position: Position, choices: Collection[Splits]) -> Splits:
    """The splits that leave the mover no worse off than the worst case of their safest card."""
    mover = position.to_play.slot
    floor = max(min(split[mover] for split in splits) for splits in choices)
    return frozenset(split for splits in choices for split in splits if split[mover] >= floor)
