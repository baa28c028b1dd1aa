"""What each seat of many deals can tell of where cards lie: a twin of `knowledge.places_known`."""

from copy import copy

import numpy as np

from threetwofive.engine.lockstep.cards import BITS, cards_due_before
from threetwofive.engine.lockstep.outlines import Facts
from threetwofive.engine.tricks import law_for
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.phases import Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

_SUM_OF_SLOTS = sum(seat.slot for seat in SEATS)


class Places:
    def __init__(self, rules: Rules, count: int) -> None:
        self._law = law_for(rules, None)
        #: By the seat that looks and the place, the cards that may be there.
        self.cards = np.zeros((len(SEATS), ASIDE + 1, count), np.int64)

    def picked(self, cases: Numbers) -> "Places":
        some = copy(self)
        some.cards = self.cards[..., cases]
        return some

    def forget(self, cases: Numbers) -> None:
        self.cards[..., cases] = self._law.pack

    def _only_in(
        self, looking: Numbers | int, place: Numbers | int, cases: Numbers, cards: Numbers
    ) -> None:
        self.cards[looking, :, cases] &= ~cards[:, None]
        self.cards[looking, place, cases] |= cards

    def note_the_call(self, cases: Numbers, kitty: Numbers, shown: Numbers) -> None:
        caller, has_kitty = self._law.course.caller, bool(self._law.course.kitty_size)
        for seat in SEATS:
            self._only_in(seat.slot, caller.slot, cases, shown | kitty)
            discarded = self.cards[seat.slot, caller.slot, cases] * (has_kitty and seat != caller)
            self.cards[seat.slot, ASIDE, cases] = discarded

    def note_a_move(
        self, phase: Phase, cases: Numbers, facts: Facts, cards: Numbers, gifts: Numbers
    ) -> None:
        """The giver knows where the card went, and the third player only that one did."""
        giver, taker, third = facts.giver, facts.taker, _SUM_OF_SLOTS - facts.giver - facts.taker
        either = self.cards[third, giver, cases] | self.cards[third, taker, cases]
        self.cards[third, giver, cases] = self.cards[third, taker, cases] = either
        if phase != Phase.GIVE:
            self._only_in(giver, taker, cases, BITS[cards])
        if phase == Phase.HAND_BACK:
            self._only_in(taker, giver, cases, gifts & ~BITS[cards])
            # Higher cards may yet come to a victim who has only the first batch.
            if self._law.course.stages[0] != Phase.PULL:
                due = cards_due_before(self._law.rules)[facts.trump, cards]
                self.cards[taker, giver, cases] &= ~due
