"""Clauses on how the trump is chosen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from threetwofive.common.wording import counted
from threetwofive.spec.cards import HAND_SIZE, RANKS, SUITS, Trump, rank_cards
from threetwofive.spec.clause import Chapter
from threetwofive.spec.dealing import batch_size
from threetwofive.spec.logic import PLAIN, Cards, Logic, Number, Truth, union

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules


_DECIDING_CARD = {
    "highest-of-next": "the highest of their next three cards",
    "seventh-card": "their seventh card",
    "random-of-rest": "a card drawn at random from the rest of their hand",
}


@Chapter.TRUMP_CALL.clause(
    "name-trump",
    lambda rules: (
        f"Having seen their first {counted(batch_size(PLAIN, rules, 0), 'card')}, seat 5 names "
        f"any suit as trump{', or no-trump' if rules.no_trump else ''}."
    ),
)
def may_name(logic: Logic, rules: Rules, trump: Number) -> Truth:
    is_suit = logic.all(trump >= 0, trump < len(SUITS))
    return logic.any(is_suit, logic.all(rules.no_trump, trump == Trump.NO_TRUMP.number))


@lru_cache(maxsize=128)
def nameable_trumps(rules: Rules) -> tuple[Trump, ...]:
    return tuple(trump for trump in Trump if may_name(PLAIN, rules, trump.number))


def is_turned(logic: Logic, rules: Rules, place: int, drawn: Number) -> Truth:
    """Whether a decline looks at seat 5's card in this place, counted from 0 as they are dealt."""
    seen = batch_size(logic, rules, 0)
    return logic.all(
        seen <= place,
        logic.any(
            logic.all(rules.decline == "highest-of-next", seen + 3 > place),
            logic.all(rules.decline == "seventh-card", place == 6),
            logic.all(rules.decline == "random-of-rest", drawn == place),
        ),
    )


def _turned(logic: Logic, rules: Rules, dealt: Sequence[Cards], drawn: Number) -> Cards:
    looked_at = [is_turned(logic, rules, place, drawn) for place in range(len(dealt))]
    return union(*map(logic.cards_if, looked_at, dealt))


@Chapter.TRUMP_CALL.clause(
    "decline",
    lambda rules: (
        f"Seat 5 may decline to name the trump. It is then the suit printed on "
        f"{_DECIDING_CARD.get(rules.decline, 'a later card')}"
        + ", or of as many as are left"
        * (rules.decline == "highest-of-next" and batch_size(PLAIN, rules, 0) > HAND_SIZE - 3)
        + "."
    ),
    when=lambda logic, rules: rules.decline != "no",
)
def deciding_cards(logic: Logic, rules: Rules, dealt: Sequence[Cards], drawn: Number) -> Cards:
    """The cards that name trump, of seat 5's ten in the order `dealt`.

    `drawn` is the place in that order, from 0, of a card drawn at random.
    """
    turned, highest = _turned(logic, rules, dealt, drawn), 0
    for rank in range(len(RANKS)):
        of_rank = turned & rank_cards(rank)
        highest = logic.cards_if(of_rank != 0, of_rank, highest)
    return highest


@Chapter.TRUMP_CALL.clause(
    "decline-shown",
    "The cards that are turned to decide it are shown to all.",
    when=lambda logic, rules: logic.all(deciding_cards.in_force(logic, rules), rules.decline_shown),
)
def shown_cards(logic: Logic, rules: Rules, dealt: Sequence[Cards], drawn: Number) -> Cards:
    return _turned(logic, rules, dealt, drawn)


@Chapter.TRUMP_CALL.clause(
    "decline-ties",
    "Between equal highest cards, spades come first, then hearts, diamonds and clubs.",
    when=lambda logic, rules: logic.all(
        rules.decline == "highest-of-next", rules.decline_ties == "suit-order"
    ),
)
def first_by_suit(logic: Logic, rules: Rules, tied: Cards) -> Cards:
    return tied & -tied


def suits_named_by_chance(
    logic: Logic, rules: Rules, dealt: Sequence[Cards], drawn: Number
) -> list[Truth]:
    """For each suit, whether a decline makes it trump. Sound rules give exactly one."""
    cards = deciding_cards(logic, rules, dealt, drawn)
    untied = first_by_suit(logic, rules, cards)
    cards = logic.cards_if(first_by_suit.in_force(logic, rules), untied, cards)
    return [cards & suit.cards != 0 for suit in SUITS]
