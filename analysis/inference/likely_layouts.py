"""Layouts of the unseen cards, as likely as the others' choices make them.

Each layout comes with a style for each rival. No legal choice is impossible in any style, so one
odd card rules nothing out.
"""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.inference.rivals import (
    SOFTNESS,
    ByStyle,
    chances_of_the_cards,
    mixes_drawn,
    summed,
)
from threetwofive.analysis.inference.typical_play import typical_play
from threetwofive.analysis.trained.compiled import compiled, early_of
from threetwofive.analysis.trained.early_facts import Occasion
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.knowledge import Step
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View
from threetwofive.solvers.sampler.deals import fitting_histories
from threetwofive.solvers.sampler.histories import Chances, Histories, Judge
from threetwofive.solvers.sampler.layouts import Draws, layouts_fitting
from threetwofive.solvers.sampler.lockstep import deals_in
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import cards_of
from threetwofive.spec.seats import SEATS

#: Before the first lead, rivals of every style are taken to choose loosely as the network does.
_EARLY_SOFTNESS = {**SOFTNESS, "odd": 0.1, "lowest": 0.8}
#: For each layout wanted, so many are weighed by the cards played, and so many by earlier choices.
_BY_CARDS, _BY_STEPS = 8, 4
_FEWEST_WANTED, _MOST_WANTED = 250, 25_000


class Likely(NamedTuple):
    layouts: NDArray[np.uint32]  # A row for each: three hands, and the cards set aside.
    weights: Numbers
    mixes: NDArray[np.uint8]  # For each, a row of `rivals.MIXES` for each seat.
    deals: Callable[[], ManyDeals]  # Each as it came about, if no card has been played.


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
        return np.array(early.chances(self._network, cases, _EARLY_SOFTNESS))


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


def _with_the_cards_played(
    view: View, layouts: Numbers, styles: ByStyle, weights: Weights, softness: Mapping[str, float]
) -> ByStyle:
    """In an ending most of the layouts drawn are repeats, and each is judged only once."""
    one, other = (layouts[seat.slot] for seat in SEATS if seat != view.seat)
    _, firsts, places = np.unique(one << 32 | other, return_index=True, return_inverse=True)
    chances = chances_of_the_cards(view, _as_masks(layouts[:, firsts]), weights, softness)
    return np.asarray((chances * styles)[places])


def likely_layouts(
    view: View,
    count: int,
    styles: ByStyle,
    weights: Weights,
    random: Random,
    softness: Mapping[str, float] = SOFTNESS,
) -> Likely:
    """At most `count` of them, with weights that add up to it. `styles` are as the deal began."""
    draws, wanted = Draws(random), min(max(count, _FEWEST_WANTED), _MOST_WANTED)
    has_clues = bool(view.plays or view.forgotten.tricks)
    drawn = layouts_fitting(view, wanted * (_BY_CARDS if has_clues else _BY_STEPS), draws)
    histories, by_style = Histories(view, drawn, draws), np.tile(styles, (drawn.shape[1], 1, 1))
    if view.plays:
        by_style = _with_the_cards_played(view, drawn, styles, weights, softness)
    five, three, two = summed(by_style).T
    if view.forgotten.tricks:
        histories.weigh(five * three * two * _chances_by_what_is_usual(view, drawn, weights))
    else:
        histories.weigh(five * three * two, wanted * _BY_STEPS)
        histories.walk_back(_SoftJudge(weights))
    histories.weigh(np.ones(len(histories)), count)
    origins, firsts, repeats = np.unique(histories.origins, return_index=True, return_counts=True)
    mixes = mixes_drawn(by_style[origins], draws.fractions(len(origins) * len(SEATS)))
    mixes[:, view.seat.slot] = 0
    deals = partial(_deals, histories, firsts.astype(np.int64), draws)
    return Likely(_as_masks(drawn[:, origins]), repeats.astype(np.int64), mixes, deals)


def _deals(histories: Histories, places: Numbers, draws: Draws) -> ManyDeals:
    if not histories.are_possible:
        histories, places = fitting_histories(histories.view, len(places), draws)
    return deals_in(histories, places, draws)
