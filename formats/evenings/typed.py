"""What the lines of an evening tell, before any of it is judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from threetwofive.formats.evenings.names import Person, Players
from threetwofive.spec.cards import Card, CardSet, Trump
from threetwofive.spec.seats import Seat

T = TypeVar("T")


class Said(NamedTuple, Generic[T]):
    line: int
    what: T


class TypedPull(NamedTuple):
    line: int
    puller: Person
    victim: Person
    cards: tuple[Card | None, ...]  # The one taken, and the one that went back if that is told.


class TypedWord(NamedTuple):
    """A debt that is owed or paid, or a puller who stops or sets out to pull."""

    line: int
    word: str
    puller: Person | None
    victim: Person | None = None
    tricks: int = 0  # That are owed, if the line says.


class TypedTrick(NamedTuple):
    line: int
    cards: tuple[CardSet, ...]  # For each card, those that it may be.
    players: tuple[Person, ...] = ()  # Of the first card, or of each, if they are named.
    winner: Person | None = None


class TypedHand(NamedTuple):
    line: int
    cards: tuple[Card, ...]
    is_in_order: bool = True


def is_sorted(cards: Sequence[Card]) -> bool:
    """Whether they are written suit by suit, and so are hardly in the order that they came."""
    return len(list(groupby(card.suit for card in cards))) == len({card.suit for card in cards})


@dataclass
class TypedDeal:
    line: int
    number: int | None = None
    seated: list[Said[tuple[Person, Seat]]] = field(default_factory=list)  # Who calls, or deals.
    trump: Said[Trump] | None = None
    declined: bool = False
    dealt: dict[Person, TypedHand] = field(default_factory=dict)
    #: By label: the first batch, the kitty, the discards, and any cards turned up.
    cards: dict[str, TypedHand] = field(default_factory=dict)
    words: list[TypedWord] = field(default_factory=list)
    pulls: list[TypedPull] = field(default_factory=list)
    #: If only the last tricks are told: those that each had won, and who then led.
    earlier: Said[tuple[dict[Person, int], Person]] | None = None
    tricks: list[TypedTrick] = field(default_factory=list)
    claim: Said[Person] | None = None
    result: Said[dict[Person, int]] | None = None
    last_trick: Said[Person] | None = None  # Who won it.
    totals: Said[dict[Person, int]] | None = None  # After it.
    deciding: Person | None = None  # Who asked for a new deal, if it is annulled, or yet may.
    is_unfinished: bool = False
    is_annulled: bool = False

    @property
    def is_played(self) -> bool:
        return bool(self.trick_count or self.claim or self.result or self.is_annulled)

    @property
    def trick_count(self) -> int:
        return len(self.tricks) + (sum(self.earlier.what[0].values()) if self.earlier else 0)


@dataclass
class TypedEvening:
    players: Players = field(default_factory=Players)
    order: Said[tuple[Person, ...]] | None = None
    rules: str = ""
    own_rules: list[object] = field(default_factory=list)
    totals: Said[dict[Person, int]] | None = None  # Before the first deal.
    #: These three let a match that was played here go on.
    seed: int = 0
    played_by: tuple[str, ...] = ("human",) * 3
    packs: list[str] = field(default_factory=list)
    deals: list[TypedDeal] = field(default_factory=list)
