"""Seeded chance: independent random streams, shuffles, and random positions."""

import secrets
from random import Random

from threetwofive.engine.notation import labelled_parts, nameable_trump, read_hands
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import law_for
from threetwofive.spec.cards import CARDS, HAND_SIZE, Card, set_of
from threetwofive.spec.errors import InputError, in_range
from threetwofive.spec.options import Rules
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.seats import SEATS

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


class Dealer:
    """Deals full positions round any cards that are held fixed."""

    def __init__(self, rules: Rules, fixed: str = "", trump: object = None) -> None:
        bare, labelled = labelled_parts(fixed)
        fields = dict(labelled)
        if bare or len(fields) < len(labelled) or set(fields) - {*SEATS, "trump"}:
            raise InputError('Fix cards by seat, each seat once, as in "5:AK... 3:..QJ.".')
        trump = fields.get("trump") if trump is None else trump
        self._law = law_for(
            refuse_impossible(rules), None if trump is None else nameable_trump(trump, rules)
        )
        hands = read_hands({seat: _padded(text) for seat, text in fields.items()}, self._law)
        self._fixed = [hands.get(seat, 0) for seat in SEATS]
        for seat, hand in hands.items():
            if hand.bit_count() > HAND_SIZE:
                raise InputError(
                    f"Seat {seat} is given {hand.bit_count()} cards, but a hand has {HAND_SIZE}."
                )

    def deal(self, seed: int, number: int) -> Position:
        pack, taken = shuffled(self._law.rules, stream(seed, "deal", number)), sum(self._fixed)
        rest = [card for card in pack if not card.bit & taken]
        hands = []
        for hand in self._fixed:
            room = HAND_SIZE - hand.bit_count()
            hands.append(hand | set_of(rest[:room]))
            del rest[:room]
        return Position(self._law, tuple(hands))


def _padded(hand: str) -> str:
    """Part of a hand may stop before its last suits: `AK.Q` is `AK.Q..`."""
    return hand.strip() + "." * (3 - hand.count(".")) if "." in hand else hand
