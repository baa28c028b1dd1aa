"""Seeded chance: independent random streams, shuffles, and random positions."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from random import Random

from threetwofive.common.errors import StuckError, in_range
from threetwofive.common.messages import Message
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.voids import Shapes
from threetwofive.spec.cards import CARDS, HAND_SIZE, Card, CardSet, Suit, set_of
from threetwofive.spec.redeals import MOST_REDEALS, first_to_annul
from threetwofive.spec.rules import Rules
from threetwofive.spec.trumps import nameable_trumps

MOST_SEED = 2**64 - 1


def settled_seed(seed: int | None) -> int:
    """The seed given, or a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else in_range(seed, 0, MOST_SEED, "The seed")


def stream(seed: int, *purpose: object) -> Random:
    """Random numbers that depend on the seed and the purpose, and on nothing drawn elsewhere."""
    return Random(" ".join(map(str, (seed, *purpose))))


def shuffled(rules: Rules, random: Random) -> tuple[Card, ...]:
    """All 32 cards are shuffled, so that rulesets with different packs share a shuffle."""
    pack = law_for(rules, None).pack
    return tuple(card for card in sorted(CARDS, key=lambda _: random.random()) if card.bit & pack)


@dataclass(frozen=True)
class Dealer:
    """Deals full positions round any cards and voids that are held fixed."""

    law: TrickLaw
    fixed: tuple[CardSet, ...] = (0, 0, 0)
    voids: tuple[tuple[Suit, ...], ...] = ((), (), ())

    @property
    def can_deal(self) -> bool:
        return not any(self.voids) or bool(self._shapes.deals)

    @cached_property
    def _shapes(self) -> Shapes:
        rooms = tuple(HAND_SIZE - hand.bit_count() for hand in self.fixed)
        return Shapes(self.law.pack & ~sum(self.fixed), rooms, self.voids)

    def deal(self, seed: int, number: int) -> Position:
        """A deal that is not annulled: under its trump, or if it has none, under some trump."""
        rules = self.law.rules
        trumps = [self.law.trump] if self.law.trump else nameable_trumps(rules)
        for redeal in range(MOST_REDEALS):
            position = self._dealt(stream(seed, "deal", number, *[redeal] * bool(redeal)))
            clauses = [first_to_annul(rules, trump.number, position.masks) for trump in trumps]
            if not all(clauses):
                return position
        clause = next(filter(None, clauses))
        raise StuckError(
            Message(f"{MOST_REDEALS:,} deals in a row were annulled. ", clause.cited(rules)),
            clause.name,
        )

    def _dealt(self, random: Random) -> Position:
        pack, taken = shuffled(self.law.rules, random), sum(self.fixed)
        rest = [card for card in pack if not card.bit & taken]
        # A void in a hand that is full changes nothing.
        pairs = zip(self.fixed, self.voids, strict=True)
        if any(suits and hand.bit_count() < HAND_SIZE for hand, suits in pairs):
            drawn = zip(self.fixed, self._shapes.shared_out(rest, random), strict=True)
            return Position(self.law, tuple(hand | more for hand, more in drawn))
        hands = []
        for hand in self.fixed:
            room = HAND_SIZE - hand.bit_count()
            hands.append(hand | set_of(rest[:room]))
            del rest[:room]
        return Position(self.law, tuple(hands))
