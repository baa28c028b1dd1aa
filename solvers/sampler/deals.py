"""Whole deals that fit a view, each played through the engine from a shuffle."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from threetwofive.common.errors import InputError
from threetwofive.engine.deal import Deal
from threetwofive.engine.passages import NO_DEAL_FITS
from threetwofive.engine.position import Position
from threetwofive.engine.shuffles import pack_giving
from threetwofive.engine.view import View
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.solvers.sampler.histories import Histories, Judge
from threetwofive.solvers.sampler.layouts import Draws, layouts_fitting
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of
from threetwofive.spec.clause import Chapter
from threetwofive.spec.seats import SEATS, Seat

#: Many more are imagined than kept, so that few of those kept share a layout.
_IMAGINED_FOR_EACH, _FEWEST_IMAGINED, _MOST_IMAGINED = 8, 256, 1 << 18


def _histories(view: View, count: int, draws: Draws) -> Histories:
    """Where no history is found to explain a step, the search widens before it passes it over."""
    imagined = min(max(_IMAGINED_FOR_EACH * count, _FEWEST_IMAGINED), _MOST_IMAGINED)
    while True:
        histories = Histories(view, layouts_fitting(view, imagined, draws), draws)
        if not view.forgotten.tricks:
            histories.walk_back(Judge())
        if histories.are_possible or imagined >= _MOST_IMAGINED:
            return histories
        imagined *= 4


def fitting_histories(view: View, count: int, draws: Draws) -> tuple[Histories, Numbers]:
    """Some histories, and the places of `count` of them. Each legal one is as likely."""
    histories = _histories(view, count, draws)
    if not histories.are_possible:
        raise InputError(NO_DEAL_FITS)
    return histories, draws.shuffled(len(histories))[:count]


def fitting_deals(view: View, count: int, random: Random) -> Iterator[Deal]:
    """No trick of the view may be forgotten."""
    histories, places = fitting_histories(view, count, Draws(random))
    return (deal_in(histories, at, random) for at in places)


def fitting_positions(view: View, count: int, random: Random) -> Iterator[Position]:
    """The same once the tricks have begun, for when only the hands now are wanted."""
    draws, is_a_plain_call = Draws(random), len(view.steps) == 1 and not view.declined
    if is_a_plain_call and not view.rules.clauses.of(Chapter.REDEALS):  # So any layout has a past.
        layouts = layouts_fitting(view, count, draws)
    else:
        histories = _histories(view, count, draws)
        layouts = histories.now[:, histories.origins]
    chosen = layouts[:ASIDE, draws.shuffled(layouts.shape[1])[:count]]
    return (view.position_with(tuple(hands)) for hands in chosen.T.tolist())


def deal_in(histories: Histories, at: int, random: Random) -> Deal:
    """The view's events, with their blanks filled from one of the histories."""
    view = histories.view

    def in_any_order(cards: CardSet) -> list[Card]:
        return sorted(cards_of(cards), key=lambda _: random.random())

    first, later, cards = (
        e[:, at].tolist() for e in (histories.then, histories.later, histories.cards)
    )
    hands = [in_any_order(first[seat.slot]) + in_any_order(later[seat.slot]) for seat in SEATS]
    if turned := histories.in_order[:, at].tolist():
        hands[Seat.FIVE.slot][-len(turned) :] = [cards_of(card)[0] for card in turned]
    known = {card: place for place, card in enumerate(view.dealt)}
    hands[view.seat.slot].sort(key=lambda card: known.get(card, HAND_SIZE))
    rest = in_any_order(first[ASIDE])
    for hand in hands:
        hand += [rest.pop() for _ in range(HAND_SIZE - len(hand))]
    deal = view.start.shuffled(pack_giving(view.rules, list(chain(*hands, rest))))
    for step, card in zip(view.steps, cards, strict=True):
        deal = deal.after(step.choice if step.choice or step.words else cards_of(card)[0])
    for _, played in view.plays:
        deal = deal.after(played)
    return deal
