"""Clauses on which suit a card belongs to, and which card wins a trick.

Suits and trumps are their numbers here, and a single card is a set of one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from threetwofive.common.wording import listed
from threetwofive.spec.cards import SUITS, UNNAMED, Card
from threetwofive.spec.clause import Chapter
from threetwofive.spec.logic import Cards, Logic, Number, Truth, union

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules


_SEVEN_OF_SPADES, _SEVEN_OF_HEARTS = Card("7S").bit, Card("7H").bit


@Chapter.RANKING.clause(
    "high-sevens",
    lambda rules: (
        f"Once trump is named, {listed('7' + suit for suit in rules.high_sevens)} belong to the "
        "trump suit for every purpose and rank, in that order, above its ace."
    ),
    when=lambda logic, rules: rules.high_sevens != "none",
)
def high_sevens(logic: Logic, rules: Rules) -> Cards:
    return logic.cards_if(high_sevens.in_force(logic, rules), _SEVEN_OF_SPADES | _SEVEN_OF_HEARTS)


@Chapter.RANKING.clause(
    "card-suit",
    lambda rules: (
        f"{'Every' if rules.high_sevens == 'none' else 'Every other'} card belongs to the suit "
        "printed on it."
    ),
)
def suit_cards(logic: Logic, rules: Rules, trump: Number, suit: Number) -> Cards:
    """The cards that belong to a suit. No-trump's number is not a suit, and has none."""
    printed = union(*(logic.cards_if(suit == each.number, each.cards) for each in SUITS))
    promoted = logic.cards_if(trump != UNNAMED, high_sevens(logic, rules))
    is_trump_suit = logic.all(suit == trump, printed != 0)
    return printed & ~promoted | logic.cards_if(is_trump_suit, promoted)


def trump_cards(logic: Logic, rules: Rules, trump: Number) -> Cards:
    return suit_cards(logic, rules, trump, trump)


def same_suit(logic: Logic, rules: Rules, trump: Number, card: Cards) -> Cards:
    """The cards of the suit that `card` belongs to."""
    suits = [suit_cards(logic, rules, trump, suit.number) for suit in SUITS]
    return union(*(logic.cards_if(cards & card != 0, cards) for cards in suits))


@Chapter.RANKING.clause(
    "card-rank",
    "Within a suit, cards rank A, K, Q, J, 10, 9, 8, 7 from high to low. "
    "Any trump beats any card of another suit.",
)
def cards_that_beat(logic: Logic, rules: Rules, trump: Number, card: Cards) -> Cards:
    """The cards that would take the trick from `card`."""
    promoted = high_sevens(logic, rules)
    top_seven = logic.cards_if(rules.high_sevens == "SH", _SEVEN_OF_SPADES, _SEVEN_OF_HEARTS)
    higher_printed = ~(card | card - 1)
    higher = logic.cards_if(card & promoted != 0, top_seven & ~card, higher_printed | promoted)
    trumps = trump_cards(logic, rules, trump)
    return higher & same_suit(logic, rules, trump, card) | logic.cards_if(
        card & trumps == 0, trumps
    )


@Chapter.RANKING.clause(
    "trick-winner",
    "The highest trump wins the trick, or the highest card of the suit led if it has no trump. "
    "The winner leads to the next.",
)
def wins(logic: Logic, rules: Rules, trump: Number, led: Cards, card: Cards, trick: Cards) -> Truth:
    """Whether `card` wins a `trick` to which `led` was the first card."""
    contenders = same_suit(logic, rules, trump, led) | trump_cards(logic, rules, trump)
    unbeaten = cards_that_beat(logic, rules, trump, card) & trick == 0
    return logic.all(card & contenders != 0, unbeaten)
