"""The same cards under every ruleset: each seat gets the same ten, in the same order."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.players.table import Shuffler
from threetwofive.analysis.studies.plan import Plan
from threetwofive.engine.deal import Deal
from threetwofive.engine.lockstep.cards import BITS
from threetwofive.engine.lockstep.deals import IN_HANDS, ManyDeals
from threetwofive.engine.match import drawn_seats, luck_after
from threetwofive.engine.shuffles import pack_giving
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS, Card, CardSet
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS


def _in_hand_order(fractions: NDArray[np.float64], pack: CardSet) -> Numbers:
    """All 32 cards are shuffled. One that is not in this pack gives its place to a spare one."""
    hands, rest = np.split(np.argsort(fractions, kind="stable"), [IN_HANDS], axis=1)
    spare = np.take_along_axis(rest, np.argsort(BITS[rest] & pack == 0, kind="stable"), 1)
    is_missing = BITS[hands] & pack == 0
    used = is_missing.cumsum(axis=1)
    hands = np.where(is_missing, np.take_along_axis(spare, used - 1, 1), hands)
    kitty = np.take_along_axis(spare, used[:, -1:] + np.arange(pack.bit_count() - IN_HANDS), 1)
    return np.hstack([hands, kitty]).T.astype(np.int64)


class SharedLuck:
    """A study's luck. Its rulesets draw on the same streams, so each is drawn only once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._drawn: dict[tuple[object, ...], bytes] = {}
        self._seatings: dict[int, list[int]] = {}

    def seating(self, unit: int) -> list[int]:
        """For each seat of a match's first deal, the place of its player."""
        if unit not in self._seatings:
            seats = drawn_seats(self.plan.seed, unit).split()
            self._seatings[unit] = list(map(seats.index, SEATS))
        return self._seatings[unit]

    def place_of(self, unit: int, number: int) -> tuple[int, ...]:
        """Where a deal's luck comes from, all but its shuffle."""
        return (unit, number) if self.plan.unit == "matches" else (unit,)

    def _draw(self, key: tuple[object, ...]) -> bytes:
        redeals, *purpose = key
        assert isinstance(redeals, int)
        random = luck_after(redeals, self.plan.seed, *purpose)
        numbers = array("d", starmap(random.random, repeat((), len(CARDS))))
        drawn = self._drawn[key] = numbers.tobytes()
        return drawn

    def fractions(self, keys: Iterable[tuple[object, ...]]) -> NDArray[np.float64]:
        """A row for each key, which is a count of redeals and then a purpose."""
        rows = [self._drawn.get(key) or self._draw(key) for key in keys]
        return np.frombuffer(b"".join(rows)).reshape(-1, len(CARDS))

    def dealt(
        self, pack: CardSet, units: Sequence[int], numbers: Sequence[int], redeals: Sequence[int]
    ) -> Numbers:
        plan, keys = self.plan, list(zip(redeals, units, numbers, repeat(Phase.SHUFFLE)))
        dealt = _in_hand_order(self.fractions(keys), pack)
        for at, (again, unit, number, _) in enumerate(keys if plan.deals else ()):
            if not again and (given := plan.deals.get(unit + (number - 1) * plan.count)):
                dealt[:, at] = [index_of(Card(card)) for card in given.split()]
        return dealt

    def shuffler(self, unit: int) -> Shuffler:
        def shuffled(deal: Deal, number: int) -> Sequence[Card]:
            dealt = self.dealt(deal.law.pack, [unit], [number], [deal.redeals])
            return pack_giving(deal.rules, [CARDS[card] for card in dealt[:, 0]])

        return shuffled


class LuckOfDeals(NamedTuple):
    """The same luck, for deals in lockstep."""

    shared: SharedLuck
    units: Numbers
    numbers: Numbers

    def shuffles(self, deals: ManyDeals, cases: Numbers) -> Numbers:
        places = (each[cases].tolist() for each in (self.units, self.numbers, deals.redeals))
        return self.shared.dealt(law_for(deals.rules, None).pack, *places)

    def fractions(self, deals: ManyDeals, cases: Numbers, phase: Phase) -> NDArray[np.float64]:
        columns = deals.redeals, self.units, self.numbers, deals.pulls.sum(axis=0)
        return self.shared.fractions(
            (redeals, *self.shared.place_of(unit, number), phase, pulls)
            for redeals, unit, number, pulls in np.array(columns)[:, cases].T.tolist()
        )
