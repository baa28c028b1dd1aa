"""Luck for deals in lockstep, drawn from one stream."""

import numpy as np
from numpy.typing import NDArray

from threetwofive.engine.lockstep.cards import in_order_of
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS
from threetwofive.spec.phases import Phase


class DrawnLuck:
    """After `period` deals it repeats, so that copies of a deal meet the same luck."""

    def __init__(self, draws: Draws, period: int) -> None:
        self._draws, self._period = draws, period
        self._drawn: dict[tuple[Phase, int, int], NDArray[np.float64]] = {}

    def shuffles(self, deals: ManyDeals, cases: Numbers) -> Numbers:
        pack = np.full(len(cases), law_for(deals.rules, None).pack, np.int64)
        return in_order_of(pack, self._for(cases, Phase.SHUFFLE, deals.redeals[cases], 0 * cases))

    def fractions(self, deals: ManyDeals, cases: Numbers, phase: Phase) -> NDArray[np.float64]:
        return self._for(cases, phase, deals.redeals[cases], deals.pulls[:, cases].sum(axis=0))

    def _for(
        self, cases: Numbers, phase: Phase, redeals: Numbers, pulls: Numbers
    ) -> NDArray[np.float64]:
        found = np.zeros((len(cases), len(CARDS)))
        for moment in sorted(set(zip(redeals.tolist(), pulls.tolist(), strict=True))):
            if (key := (phase, *moment)) not in self._drawn:
                self._drawn[key] = self._draws.for_each_card(self._period)
            some = (redeals == moment[0]) & (pulls == moment[1])
            found[some] = self._drawn[key][cases[some] % self._period]
        return found
