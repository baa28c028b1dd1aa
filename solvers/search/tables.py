"""The clauses of play worked out into tables, and the shortcuts that those tables allow.

No rule is named here. A shortcut is allowed only when the tables themselves show it to be sound.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeAlias

from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.duties import NOTHING_LED

#: The cards in hand, the lane of the suit led and the card winning; None and None for a lead.
TurnKey: TypeAlias = tuple[int, int | None, int | None]
#: What a duty may look at for relative ranks to hold: in the suit led, a trump, beats the winner.
_Role: TypeAlias = tuple[bool, bool, bool]
_Reading: TypeAlias = dict[tuple[int, int, str, _Role], bool]


@dataclass(frozen=True)
class Plan:
    """What the compiled search is given. Cards are their bit numbers."""

    suits: list[list[int]]  # Trumps first, each from its strongest card down.
    has_trumps: bool
    beaters: dict[int, CardSet]
    duties: dict[TurnKey, list[CardSet]]
    size_matters: bool  # If not, the duties for one card in hand serve for any number.
    relative: bool
    only_follow: bool
    ranks_bind: bool
    cashing_size: int
    family: str  # Tables of one family may share a cache.


def index_of(card: Card) -> int:
    return card.bit.bit_length() - 1


def lanes_of(law: TrickLaw) -> list[int]:
    """The number of the suit in each lane."""
    return sorted(range(len(law.suits)), key=lambda suit: suit != law.trump_number)


def plan_for(law: TrickLaw) -> Plan:
    lanes = lanes_of(law)
    tricks = list(_tricks_so_far(law))
    size_matters = any(law.duties_for_any_size(*trick) is None for trick in tricks)
    sizes = range(1, HAND_SIZE + 1) if size_matters else [1]
    turns = [(size, *trick) for size in sizes for trick in tricks]
    rows = [[duty & law.pack for duty in law.duties(*turn)] for turn in turns]
    in_use = [column for column in zip(*rows, strict=True) if any(column)]
    duties = {turn: [column[row] for column in in_use] for row, turn in enumerate(turns)}
    reading = _relative_reading(law, duties) if _ranks_are_plain(law) else None
    follows = all(
        sets[:1] == [law.suits[led]] for (_, led, _), sets in duties.items() if led != NOTHING_LED
    )
    bound_leads = [size for (size, led, _), sets in duties.items() if led < 0 and any(sets)]
    identity = (law.ranked, law.beaters, duties) if reading is None else sorted(reading.items())
    return Plan(
        suits=[[index_of(card) for card in law.ranked[suit]] for suit in lanes],
        has_trumps=bool(law.trumps),
        beaters={index_of(card): law.beaters[card] for card in cards_of(law.pack)},
        duties={
            (size, lanes.index(led), index_of(winning)) if winning else (size, None, None): sets
            for (size, led, winning), sets in duties.items()
        },
        size_matters=size_matters,
        relative=reading is not None,
        only_follow=follows and len(in_use) == 1 and not bound_leads,
        ranks_bind=reading is None or _depends_on_beating(reading),
        cashing_size=min(bound_leads, default=HAND_SIZE + 1) - 1 if follows else 0,
        family=sha256(
            repr((lanes if reading is None else bool(law.trumps), identity)).encode()
        ).hexdigest(),
    )


def _tricks_so_far(law: TrickLaw) -> Iterator[tuple[int, Card | None]]:
    yield NOTHING_LED, None
    for led, suit in enumerate(law.suits):
        may_be_winning = suit
        for card in cards_of(suit):
            may_be_winning |= law.beaters[card]
        for winning in cards_of(may_be_winning):
            yield led, winning


def _ranks_are_plain(law: TrickLaw) -> bool:
    """Whether just the higher cards of its suit, and trumps, beat each card."""
    return all(
        law.beaters[card] == set_of(suit[:rank]) | (0 if card.bit & law.trumps else law.trumps)
        for suit in law.ranked
        for rank, card in enumerate(suit)
    )


def _relative_reading(
    law: TrickLaw, duties: dict[tuple[int, int, Card | None], list[CardSet]]
) -> _Reading | None:
    """Each duty as a verdict on roles, or None if it ever tells two cards of one role apart."""
    reading: _Reading = {}
    for (size, led, winning), sets in duties.items():
        in_suit = law.suits[led] if winning else 0
        kind = "lead"
        if winning:
            kind = (
                "trumps"
                if in_suit == law.trumps
                else "plain"
                if winning.bit & in_suit
                else "ruffed"
            )
        for role, cards in _roles(law, in_suit, winning):
            for number, duty in enumerate(sets):
                included = bool(duty & cards)
                if duty & cards not in (0, cards):
                    return None
                if reading.setdefault((size, number, kind, role), included) != included:
                    return None
    return reading


def _roles(
    law: TrickLaw, in_suit: CardSet, winning: Card | None
) -> Iterator[tuple[_Role, CardSet]]:
    in_hands = law.pack & ~(winning.bit if winning else 0)
    beating = law.beaters[winning] if winning else 0
    for follows, some in ((True, in_hands & in_suit), (False, in_hands & ~in_suit)):
        for trumps, fewer in ((True, some & law.trumps), (False, some & ~law.trumps)):
            for beats, cards in ((True, fewer & beating), (False, fewer & ~beating)):
                if cards:
                    yield (follows, trumps, beats), cards


def _depends_on_beating(reading: _Reading) -> bool:
    return any(
        reading.get((size, number, kind, (follows, trumps, not beats)), included) != included
        for (size, number, kind, (follows, trumps, beats)), included in reading.items()
    )
