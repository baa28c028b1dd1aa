"""Layouts of the unseen cards, as likely as the others' choices make them.

The others are taken to choose much as the trained player does, but softly: no legal choice is
impossible, so one odd card rules nothing out.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.inference.drawing import Draws, layouts_fitting
from threetwofive.analysis.inference.histories import Chances, Histories, Judge
from threetwofive.analysis.inference.typical_play import typical_play
from threetwofive.analysis.trained.compiled import compiled, early_of, play_of
from threetwofive.analysis.trained.early_facts import Occasion
from threetwofive.analysis.trained.network import LAYER_ONE, ROW_ONE
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.deal import Step
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import cards_of

#: Each is explained at `Softness` in the kernel.
SOFTNESS = {"gap": 3.0 * ROW_ONE * LAYER_ONE, "odd": 0.03, "lowest": 0.7}
#: For each layout wanted, so many are weighed by the cards played, and so many by earlier choices.
_BY_CARDS, _BY_STEPS = 8, 4
_FEWEST_WANTED, _MOST_WANTED = 250, 25_000


class Likely(NamedTuple):
    layouts: NDArray[np.uint32]  # A row for each: three hands, and the cards set aside.
    weights: Numbers


def _as_masks(columns: Numbers) -> NDArray[np.uint32]:
    return np.ascontiguousarray(columns.T, np.uint32)


class _SoftJudge(Judge):
    def __init__(self, weights: Weights) -> None:
        self._network = compiled(weights.early)

    def chances(
        self,
        step: Step,
        law: TrickLaw,
        hands: Numbers,
        pulled: Numbers,
        legal: Numbers,
        chosen: Numbers,
    ) -> Chances:
        assert step.seat is not None
        early = early_of(Occasion(law, step.seat, step.phase, step.quotas, step.debt, step.words))
        cases = _as_masks(np.array([hands, pulled, legal, chosen])).ravel()
        return np.array(early.chances(self._network, cases, SOFTNESS))


def _chances_by_what_is_usual(
    view: View, layouts: Numbers, weights: Weights
) -> NDArray[np.float64]:
    """With tricks forgotten, each card is as likely in a place as it usually is by now."""
    usual = typical_play(view.rules, weights).whereabouts(view.trump, view.forgotten.tricks)
    chances = np.ones(layouts.shape[1])
    for card in cards_of(view.unseen):
        places = (layouts & card.bit != 0).argmax(axis=0)
        chances *= usual[places, index_of(card)]
    return chances


def likely_layouts(view: View, count: int, weights: Weights, random: Random) -> Likely:
    """At most `count` of them, with weights that add up to it."""
    draws, wanted = Draws(random), min(max(count, _FEWEST_WANTED), _MOST_WANTED)
    has_clues = bool(view.plays or view.forgotten.tricks)
    drawn = layouts_fitting(view, wanted * (_BY_CARDS if has_clues else _BY_STEPS), draws)
    histories, chances = Histories(view, drawn, draws), np.ones(drawn.shape[1])
    if view.plays:
        network, layouts = compiled(weights.cards), _as_masks(drawn).ravel()
        chances *= np.array(play_of(view).chances(network, layouts, view.seat.slot, SOFTNESS))
    if view.forgotten.tricks:
        histories.weigh(chances * _chances_by_what_is_usual(view, drawn, weights))
    else:
        histories.weigh(chances, wanted * _BY_STEPS)
        histories.walk_back(_SoftJudge(weights))
    histories.weigh(np.ones(len(histories)), count)
    origins, repeats = np.unique(histories.origins, return_counts=True)
    return Likely(_as_masks(drawn[:, origins]), repeats.astype(np.int64))
