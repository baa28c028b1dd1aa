"""What is possible in some layout of the cards that a seat has not seen."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from threetwofive.engine.knowledge import ASIDE
from threetwofive.engine.view import View
from threetwofive.spec.cards import Card, CardSet, cards_of
from threetwofive.spec.seats import SEATS, Seat

NO_DEAL_FITS = "No deal fits: the other two hands cannot hold the unseen cards."


def _some_layout_fits(view: View, places: Sequence[CardSet]) -> bool:
    """Hall's condition: no group of places has more room than cards that may go there."""
    sizes, unseen = view.hand_sizes, view.unseen
    room = {seat.slot: sizes[seat.slot] for seat in SEATS if seat != view.seat}
    room[ASIDE] = unseen.bit_count() - sum(room.values())
    for size in range(1, len(room) + 1):
        for group in combinations(room, size):
            cards = 0
            for place in group:
                cards |= places[place]
            if cards.bit_count() < sum(room[place] for place in group):
                return False
    return True


def can_hold(view: View, seat: Seat, cards: CardSet) -> bool:
    """Whether another seat has one of these cards in some layout."""
    places = view.may_hold()
    return any(
        _some_layout_fits(
            view, [p if at == seat.slot else p & ~card.bit for at, p in enumerate(places)]
        )
        for card in cards_of(cards & places[seat.slot])
    )


def possible_plays(view: View) -> Iterator[tuple[Card, View]]:
    """Each card that another seat, which is on turn, could play in some layout."""
    for card in cards_of(view.may_hold()[view.to_play.slot]):
        after = view.following(card)
        if _some_layout_fits(after, after.may_hold()):
            yield card, after
