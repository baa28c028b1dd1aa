"""A player with a beginner's rules of thumb, and no search."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from threetwofive.analysis.players.base import Player, card_choices
from threetwofive.common.arithmetic import added
from threetwofive.engine.exchanges import due_before, law_of_pulls
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.view import View
from threetwofive.spec.cards import HAND_SIZE, RANKS, Card, CardSet, Trump, cards_of
from threetwofive.spec.phases import DECLINE, KEEP, OWE, PAY, PULL, REDEAL
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

# Rough worth in tricks, by how many cards of the suit beat a card.
_TRUMP_WORTH = (1.0, 0.9, 0.75, 0.65)
_SMALL_TRUMP = 0.55
_SIDE_WORTH = (0.85, 0.45, 0.15)
_NO_TRUMP_WORTH = (1.1, 0.65, 0.3)
_WORTH_NAMING = 1.3  # A first batch with less than this in its best suit declines, if it may.
_WORTH_REDEALING = 0.5  # How far a hand must fall short of the usual.
_LONG_TRUMPS = 3


def _cards_above(law: TrickLaw, card: Card, among: CardSet) -> int:
    return (law.beaters[card] & law.suits[law.suit_of[card]] & among).bit_count()


def card_worth(law: TrickLaw, card: Card) -> float:
    above = _cards_above(law, card, law.pack)
    if card.bit & law.trumps:
        # Cards promoted above the ace are trumps whatever is named, so they demote nothing.
        above = min(above, len(RANKS) - 1 - card.rank)
        return _TRUMP_WORTH[above] if above < len(_TRUMP_WORTH) else _SMALL_TRUMP
    worth = _NO_TRUMP_WORTH if law.trump == Trump.NO_TRUMP else _SIDE_WORTH
    return worth[above] if above < len(worth) else 0.0


@lru_cache(maxsize=512)
def _worth_by_card(law: TrickLaw) -> dict[Card, float]:
    return {card: card_worth(law, card) for card in cards_of(law.pack)}


def hand_worth(law: TrickLaw, hand: CardSet) -> float:
    return added(map(_worth_by_card(law).__getitem__, cards_of(hand)))


def _length(law: TrickLaw, hand: CardSet, card: Card) -> int:
    return (hand & law.suits[law.suit_of[card]]).bit_count()


def best_law(rules: Rules, hand: CardSet, trumps: Iterable[str]) -> TrickLaw:
    laws = [law_for(rules, Trump(trump)) for trump in trumps if trump != DECLINE]
    return max(laws, key=lambda law: hand_worth(law, hand))


def least_missed(law: TrickLaw, hand: CardSet, cards: Iterable[Card]) -> Card:
    worth = _worth_by_card(law)
    return min(cards, key=lambda card: (worth[card], _length(law, hand, card), card.rank))


def best_gift(law: TrickLaw, cards: Iterable[Card], may_come_back: CardSet) -> Card:
    """A low card of the suit in which the best card that is out is worth the most more."""
    law = law_of_pulls(law)

    def gain(card: Card) -> tuple[float, int]:
        higher = cards_of(due_before(law, card) & may_come_back)
        best = max(card_worth(law, each) for each in (card, *higher))
        return best - card_worth(law, card), -card.rank

    return max(cards, key=gain)


def _weakness(law: TrickLaw, card: Card) -> tuple[bool, int]:
    """Sorts the cards that are cheapest to play first."""
    return bool(card.bit & law.trumps), -_cards_above(law, card, law.pack)


class Simple(Player):
    """Names its best suit, always pulls, cashes its winners and wins tricks cheaply."""

    def name_trump(self, view: View, random: Random) -> str:
        best = best_law(view.rules, view.mask, view.choices)
        is_weak = best.trumps and hand_worth(best, view.mask & best.trumps) < _WORTH_NAMING
        return DECLINE if is_weak and DECLINE in view.choices else str(best.trump)

    def keep_or_redeal(self, view: View, random: Random) -> str:
        usual = hand_worth(view.law, view.law.pack) / len(SEATS) + (view.seat == Seat.FIVE)
        return REDEAL if hand_worth(view.law, view.mask) < usual - _WORTH_REDEALING else KEEP

    def settle_debt(self, view: View, random: Random) -> str:
        # Only a hand that should make the higher quota anyway is worth keeping whole.
        expected = hand_worth(view.law, view.mask) * HAND_SIZE / view.mask.bit_count()
        return OWE if expected >= view.quotas[view.seat.slot] + view.debts[0].cards else PAY

    def pull(self, view: View, random: Random) -> str:
        return PULL

    def discard(self, view: View, random: Random) -> str:
        return least_missed(view.law, view.mask, card_choices(view))

    def return_card(self, view: View, random: Random) -> str:
        return Simple.discard(self, view, random)

    def give_card(self, view: View, random: Random) -> str:
        theirs = view.may_hold()[view.debts[0].victim.slot]
        return best_gift(view.law, card_choices(view), theirs)

    def play_card(self, view: View, random: Random) -> str:
        cards = sorted(card_choices(view), key=lambda card: _weakness(view.law, card))
        trick = view.trick
        return _follow(view, trick, cards) if trick else _lead(view, cards)


def _lead(view: View, cards: list[Card]) -> Card:
    law, unseen = view.law, view.unseen
    trumps_out, my_trumps = unseen & law.trumps, view.mask & law.trumps
    masters = [card for card in cards if not _cards_above(law, card, unseen)]
    top_trumps = [card for card in masters if card.bit & my_trumps]
    if (
        top_trumps
        and trumps_out
        and my_trumps.bit_count() >= min(_LONG_TRUMPS, trumps_out.bit_count())
    ):
        return top_trumps[0]
    others = [out for slot, out in enumerate(view.ruled_out()) if slot != view.seat.slot]

    def may_be_ruffed(card: Card) -> bool:
        left = unseen & law.suits[law.suit_of[card]]
        is_short = left.bit_count() < len(others)
        return any(trumps_out & ~out and (is_short or not left & ~out) for out in others)

    sides = [card for card in cards if not card.bit & law.trumps]
    for card in sides:
        if card in masters and not may_be_ruffed(card):
            return card
    if not sides:
        return (top_trumps or cards)[0]
    # With trumps, shorten a suit to ruff it. Without, work at the longest.
    sign = 1 if my_trumps else -1
    return min(
        sides, key=lambda card: (card_worth(law, card), sign * _length(view.law, view.mask, card))
    )


def _follow(view: View, trick: tuple[Card, ...], cards: list[Card]) -> Card:
    law = view.law
    winning = law.beaters[law.winning_card(trick)]
    winners = [card for card in cards if card.bit & winning]
    if len(trick) == 1:  # With one still to play, spend only a ruff or a card that must hold.
        unseen, led = view.unseen, law.suit_of[trick[0]]
        winners = [c for c in winners if law.suit_of[c] != led or not _cards_above(law, c, unseen)]
    return (winners or cards)[0]
