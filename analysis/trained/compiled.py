"""Views and deals as the compiled inner loop takes them."""

from collections.abc import Sequence
from functools import lru_cache

from threetwofive.analysis.trained import _playouts
from threetwofive.analysis.trained.network import Network, Question
from threetwofive.analysis.trained.stakes import appetites, habits, worth_by_tricks
from threetwofive.engine.deal import Deal
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View, view_of
from threetwofive.solvers.search.selection import search_kind
from threetwofive.solvers.search.tables import index_of, lanes_of, play_tables
from threetwofive.spec.cards import Card, CardSet, cards_of
from threetwofive.spec.seats import SEATS


@lru_cache(maxsize=8)
def compiled(network: Network) -> _playouts.Network:
    return _playouts.Network(network, portable=search_kind() == "portable")


@lru_cache(maxsize=256)
def _law(law: TrickLaw) -> _playouts.Law:
    after = [law.turns[seat][1].slot for seat in SEATS]
    tables = play_tables(law, shortcuts=False)
    return _playouts.Law(tables, lanes_of(law), law.duties.alike, after, habits(law))


def _play(
    now: Deal | View, hands: Sequence[CardSet], may_hold: Sequence[Sequence[CardSet]]
) -> _playouts.Play:
    stakes = [(now.rules, seat, now.quotas[seat.slot]) for seat in SEATS]
    return _playouts.Play(
        _law(now.law),
        hands,
        may_hold,
        now.quotas,
        [appetites(*each) for each in stakes],
        [worth_by_tricks(*each) for each in stakes],
        [index_of(card) for _, card in now.plays],
    )


def play_of(deal: Deal) -> tuple[_playouts.Play, CardSet]:
    """A deal in its tricks, and the cards whose place some seat has learnt something of.

    All other cards may be dealt again without making any seat's knowledge false.
    """
    may_hold, placed = [], 0
    for seat in SEATS:
        view = view_of(deal, seat)
        places = view.may_hold()[: len(SEATS)]
        placed |= view.unseen & ~(places[seat.slot - 1] & places[seat.slot - 2])
        may_hold.append([place | view.mask for place in places])
    return _play(deal, deal.masks, may_hold), placed


def card_question(view: View) -> tuple[list[Card], Question]:
    hands = [view.mask * (seat == view.seat) for seat in SEATS]
    cards, question = _play(view, hands, [view.may_hold()[: len(SEATS)]] * len(SEATS)).question()
    return [cards_of(1 << card)[0] for card in cards], question
