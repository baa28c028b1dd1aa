"""Finding legal tricks that lead to a wanted turn or result, with the hands settled as they go.

Nobody holds a card until they play it. A card that does not meet a duty shows that its player has
none that does, and the search keeps the cards that are left possible to share out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from threetwofive.engine.duties import Fact
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.whereabouts import can_be_filled
from threetwofive.solvers.checker.queries import spend
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.seats import SEATS, Seat, Split

_CARDS_A_TRY = 150
_EFFORT_A_TURN = 3000  # In Z3's measure.


@dataclass(frozen=True)
class Wanted:
    """A deal's result, or else a hand on turn with the cards that it faces."""

    tricks: Split | None = None
    last: Seat | None = None  # Who wins its last trick, if that matters.
    hand: CardSet = 0
    facing: tuple[Card, ...] = ()
    seat: Seat | None = None  # That holds the hand, if it matters.
    facts: Mapping[Fact, bool] = field(default_factory=dict)  # At that turn.


class Playout(NamedTuple):
    hands: tuple[CardSet, ...]  # At the first lead.
    cards: tuple[Card, ...]


class _State(NamedTuple):
    cards: tuple[Card, ...] = ()
    played: tuple[CardSet, ...] = (0, 0, 0)
    lacks: tuple[CardSet, ...] = (0, 0, 0)
    leader: Seat = Seat.FIVE
    won: Split = (0, 0, 0)


def playout(laws: Sequence[TrickLaw], wanted: Wanted, random: Random) -> Playout | None:
    """One try, legal under all the laws, which share a pack and an order of play."""
    return _Try(laws, wanted, random).after(_State())


class _Try:
    def __init__(self, laws: Sequence[TrickLaw], wanted: Wanted, random: Random) -> None:
        self._laws, self._law, self._wanted, self._random = laws, laws[0], wanted, random
        self._free = len(SEATS) * (HAND_SIZE - wanted.hand.bit_count())  # Cards before that trick.
        self._last_leader = random.choice(SEATS) if self._free else Seat.FIVE
        if wanted.seat and self._free:
            self._last_leader = self._law.turns[wanted.seat][-len(wanted.facing)]
        self._kept = [0, 0, 0]  # What each seat must have left for the wanted turn.
        held = [*(card.bit for card in wanted.facing), wanted.hand]
        for seat, cards in zip(self._law.turns[self._last_leader], held, strict=False):
            self._kept[seat.slot] = cards
        self._pool = self._law.pack & ~sum(self._kept)
        self._tidiness = random.choice([0, 0.3, 3])  # How much a card that shows nothing is liked.
        self._has_bans = any(duty.is_strict for law in laws for duty in law.duties.clauses)
        self._budget = _CARDS_A_TRY

    def after(self, state: _State) -> Playout | None:
        count = len(state.cards)
        if count == self._free + len(self._wanted.facing):
            return self._shared_out(state)
        self._budget -= 1
        spend(_EFFORT_A_TURN)
        steps = filter(None, (self._played(state, card) for card in self._candidates(state)))
        known = sum(lacks.bit_count() for lacks in state.lacks)

        def untidiness(step: _State) -> float:
            shown = sum(lacks.bit_count() for lacks in step.lacks) - known
            return self._random.random() + self._tidiness * bool(shown)

        for step in sorted(steps, key=untidiness)[:3]:
            if self._budget > 0 and (found := self.after(step)):
                return found
        return None

    def _candidates(self, state: _State) -> Sequence[Card]:
        count = len(state.cards)
        if count >= self._free:
            return self._wanted.facing[count - self._free :][:1]
        seat = self._law.turns[state.leader][count % len(SEATS)]
        cards = self._pool & ~sum(state.played) & ~state.lacks[seat.slot]
        for fact, holds in self._wanted.facts.items():
            if fact.as_first and not count:
                cards &= fact.cards if holds else ~fact.cards
            elif not fact.as_first and not holds:
                cards &= ~fact.cards
        return cards_of(cards)

    def _played(self, state: _State, card: Card) -> _State | None:
        count, wanted = len(state.cards), self._wanted
        trick, size = state.cards[count - count % len(SEATS) :], HAND_SIZE - count // len(SEATS)
        seat = self._law.turns[state.leader][len(trick)]
        slot, lacks, played = seat.slot, list(state.lacks), list(state.played)
        for law in self._laws:
            history = law.duties.history(sum(played), set_of(state.cards[:1]))
            if self._has_bans and law.broken_duty(seat, card.bit, trick, history, card, size):
                return None
            lacks[slot] |= law.revealed(seat, size, trick, history, card)[1]
        played[slot] |= card.bit
        leader, trick, won = self._law.after_card(state.leader, trick, state.won, card)
        if wanted.tricks and won[leader.slot] > wanted.tricks[leader.slot]:
            return None
        last, is_over = wanted.last, sum(won) == HAND_SIZE
        if wanted.tricks and last and won[last.slot] == wanted.tricks[last.slot] and not is_over:
            return None
        if wanted.hand and count + 1 == self._free and leader != self._last_leader:
            return None
        after = _State((*state.cards, card), tuple(played), tuple(lacks), leader, won)
        return after if self._can_be_shared(after.played, after.lacks) else None

    def _can_be_shared(self, held: Sequence[CardSet], lacks: Sequence[CardSet]) -> bool:
        if any(kept & ~has & lack for kept, has, lack in zip(self._kept, held, lacks, strict=True)):
            return False
        left = self._pool & ~sum(held)
        needs = [HAND_SIZE - (a | b).bit_count() for a, b in zip(held, self._kept, strict=True)]
        return can_be_filled([left & ~lack for lack in lacks], needs)

    def _shared_out(self, state: _State) -> Playout | None:
        played, first = sum(state.played), set_of(state.cards[:1])
        for fact, holds in self._wanted.facts.items():
            if bool(fact.cards & (first if fact.as_first else played)) != holds:
                return None
        hands = list(state.played)
        for slot in range(len(SEATS)):
            left = cards_of(self._pool & ~sum(hands) & ~state.lacks[slot])
            for card in self._random.sample(left, len(left)):
                more = [*hands[:slot], hands[slot] | card.bit, *hands[slot + 1 :]]
                is_full = (hands[slot] | self._kept[slot]).bit_count() == HAND_SIZE
                hands = more if not is_full and self._can_be_shared(more, state.lacks) else hands
        return Playout(tuple(a | b for a, b in zip(hands, self._kept, strict=True)), state.cards)
