"""The duties of play: what a player on turn must play if they can.

A duty is a set of cards, worked out from the `Turn` and never from the hand. Each in order
narrows the choice to the cards that meet it, unless none does. So duties combine freely, and
the compiled search can take them as tables. A lead has duties too, if a clause gives it any.
"""

from typing import NamedTuple

from threetwofive.spec.clause import Chapter
from threetwofive.spec.logic import Cards, Logic, Number
from threetwofive.spec.options import Rules
from threetwofive.spec.ranking import cards_that_beat, suit_cards, trump_cards

DUTIES = Chapter("Playing a card")

#: `Turn.led` for the player who is about to lead.
NOTHING_LED = -1


class Turn(NamedTuple):
    """All that a duty may depend on."""

    trump: Number
    hand_size: Number
    led: Number  # The number of the suit led, or NOTHING_LED.
    winning: Cards  # The card now winning, or the empty set before the lead.


@DUTIES.clause("follow-suit", "Play a card of the suit led if you can.")
def follow_suit(logic: Logic, rules: Rules, turn: Turn) -> Cards:
    return suit_cards(logic, rules, turn.trump, turn.led)


@DUTIES.clause(
    "must-trump",
    "If you cannot follow suit, play a trump if you hold one, even under a higher trump.",
    when=lambda logic, rules: rules.must_trump,
)
def must_trump(logic: Logic, rules: Rules, turn: Turn) -> Cards:
    return logic.cards_if(turn.led != NOTHING_LED, trump_cards(logic, rules, turn.trump))


@DUTIES.clause(
    "must-beat",
    "In the suit that you are obliged to play, beat the card now winning if you can.",
    when=lambda logic, rules: rules.must_beat,
)
def must_beat(logic: Logic, rules: Rules, turn: Turn) -> Cards:
    obliged = follow_suit(logic, rules, turn) | logic.cards_if(
        must_trump.in_force(logic, rules), must_trump(logic, rules, turn)
    )
    return obliged & cards_that_beat(logic, rules, turn.trump, turn.winning)


def duty_sets(logic: Logic, rules: Rules, turn: Turn) -> list[Cards]:
    """One set for each clause of `DUTIES`. It is empty for a duty that is not in force."""
    return [
        logic.cards_if(duty.in_force(logic, rules), duty(logic, rules, turn))
        for duty in DUTIES.clauses
    ]


def narrowed(logic: Logic, hand: Cards, duties: list[Cards]) -> Cards:
    for duty in duties:
        hand = logic.cards_if(hand & duty != 0, hand & duty, hand)
    return hand


def playable(logic: Logic, rules: Rules, turn: Turn, hand: Cards) -> Cards:
    return narrowed(logic, hand, duty_sets(logic, rules, turn))
