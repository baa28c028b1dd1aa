"""A thousand deals among trained players, as a measure of what is usual under some rules."""

from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.players.drawn_luck import DrawnLuck
from threetwofive.analysis.players.lockstep import LockstepTable, secrets_of
from threetwofive.analysis.trained.compiled import PLAYS
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.deal import Deal
from threetwofive.engine.lockstep.cards import TRUMPS
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS, Trump
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

_DEALS = 1024
_SMOOTHING = 4  # Added to each count, so that nothing is impossible.
_BITS = np.arange(len(CARDS), dtype=np.int64)


class TypicalPlay:
    """First deals, with nothing pulled."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        deals = ManyDeals.new([Deal.new(rules)] * _DEALS)
        table = LockstepTable.of_three(Trained(weights), _DEALS)
        table.go_to_the_first_lead(deals, DrawnLuck(Draws(Random("typical")), _DEALS))
        self._trumps, self._lines = deals.facts().trump, table.lines(deals, secrets_of(deals)).T
        self._layouts = np.vstack([deals.hands, deals.discards]).T
        self.splits: Numbers = self._lines[:, PLAYS:-1]

    def whereabouts(self, trump: Trump | None, tricks: int) -> NDArray[np.float64]:
        """How often each card is in each hand, or gone, after so many tricks."""
        chosen = self._trumps == TRUMPS.index(trump)
        gone = (1 << self._lines[chosen, : len(SEATS) * tricks]).sum(axis=1)
        layouts = self._layouts[chosen] & ~gone[:, None]
        layouts[:, ASIDE] |= gone
        counts = (layouts[:, :, None] >> _BITS & 1).sum(axis=0)
        return np.asarray(counts + _SMOOTHING, np.float64)


@lru_cache(maxsize=8)
def typical_play(rules: Rules, weights: Weights) -> TypicalPlay:
    return TypicalPlay(rules, weights)
