"""The tricks that each card makes certain, however the unseen cards lie and the others play."""

from threetwofive.analysis.trained.compiled import layout_of, play_of
from threetwofive.engine.phases import Phase
from threetwofive.engine.view import View
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.cards import Card
from threetwofive.spec.seats import SEATS

#: A hand this short is always answered. A longer one is given up after so many positions.
ALWAYS_ANSWERED, _MOST_NODES = 6, 1_000_000


def sure_tricks(view: View) -> dict[str, int] | None:
    """For each legal card, with the tricks already won. None if that cannot be worked out."""
    before = view.forgotten
    is_past_known = before.cards.bit_count() == len(SEATS) * before.tricks
    if view.phase != Phase.PLAY or (view.law.duties.ask_what_was_played and not is_past_known):
        return None
    nodes = 2**31 - 1 if view.mask.bit_count() <= ALWAYS_ANSWERED else _MOST_NODES
    cards = [index_of(Card(card)) for card in view.choices]
    found = play_of(view).sure(layout_of(view), view.may_hold(), view.unseen, cards, nodes)
    return None if found is None else dict(zip(view.choices, found, strict=True))
