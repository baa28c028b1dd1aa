"""The tricks that each card makes certain, however the unseen cards lie and the others play."""

from threetwofive.analysis.trained.compiled import layout_of, play_of
from threetwofive.engine.phases import Phase
from threetwofive.engine.view import View
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.cards import Card, cards_of
from threetwofive.spec.seats import SEATS

#: A hand this short is always answered. A longer one is given up after so many positions.
ALWAYS_ANSWERED, _MOST_NODES = 6, 1_000_000


def sure_tricks(view: View, at_any_cost: bool = False) -> dict[str, int] | None:
    """For each legal card, with the tricks already won. None if that cannot be worked out.

    If another seat is on turn, the cards are those that it could play in some layout.
    """
    before = view.forgotten
    is_past_known = before.cards.bit_count() == len(SEATS) * before.tricks
    if view.phase != Phase.PLAY or (view.law.duties.ask_what_was_played and not is_past_known):
        return None
    is_unbounded = at_any_cost or view.mask.bit_count() <= ALWAYS_ANSWERED
    nodes, places = 2**31 - 1 if is_unbounded else _MOST_NODES, view.may_hold()
    choices = view.choices if view.to_play == view.seat else cards_of(places[view.to_play.slot])
    cards = [index_of(Card(card)) for card in choices]
    found = play_of(view).sure(view.seat.slot, layout_of(view), places, view.unseen, cards, nodes)
    if found is None:
        return None
    return {card: tricks for card, tricks in zip(choices, found, strict=True) if tricks >= 0}
