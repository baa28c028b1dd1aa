"""Clauses on which card a puller may give back.

They read counts a suit, not cards: that is all that the rules look at, and it keeps proofs quick.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from threetwofive.common.wording import counted
from threetwofive.spec.cards import SUITS
from threetwofive.spec.clause import Chapter
from threetwofive.spec.logic import Logic, Number, Truth
from threetwofive.spec.pulls import has_pulls

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules


class Holding(NamedTuple):
    """The puller's cards, counted by the suit that they belong to."""

    own: Sequence[Number]
    pulled: Sequence[Number]  # Just pulled, and still in the hand.
    is_trump: Sequence[Truth] = (False,) * len(SUITS)  # Of each suit.

    def held(self, card: CardKind) -> Number:
        return (self.pulled if card.just_pulled else self.own)[card.suit]

    def in_suit(self, suit: int) -> Number:
        return self.own[suit] + self.pulled[suit]

    def trumps(self, logic: Logic) -> Number:
        return sum(logic.number_if(self.is_trump[s.number], self.in_suit(s.number)) for s in SUITS)

    def without(self, card: CardKind) -> Holding:
        own, pulled = list(self.own), list(self.pulled)
        counts = pulled if card.just_pulled else own
        counts[card.suit] = counts[card.suit] - 1
        return Holding(tuple(own), tuple(pulled), self.is_trump)


class CardKind(NamedTuple):
    """Cards of one kind are alike to every clause here."""

    suit: int
    just_pulled: bool


CARD_KINDS = tuple(CardKind(suit.number, pulled) for pulled in (False, True) for suit in SUITS)


@Chapter.RETURN_LIMITS.clause(
    "not-just-pulled",
    "A card just pulled may not go back.",
    when=lambda logic, rules: logic.all(has_pulls(logic, rules), logic.no(rules.return_pulled)),
)
def not_just_pulled(logic: Logic, rules: Rules, holding: Holding, card: CardKind) -> Truth:
    return not card.just_pulled


def _keep_sentence(rules: Rules) -> str:
    where = "every suit" if rules.keep_in == "every-suit" else "the suit that you return"
    counting = "counting" if rules.keep_counts_pulled else "not counting"
    return (
        f"After a return you must still hold at least {counted(rules.keep, 'card')} in {where}, "
        f"{counting} any just pulled."
    )


@Chapter.RETURN_LIMITS.clause(
    "keep",
    _keep_sentence,
    when=lambda logic, rules: logic.all(has_pulls(logic, rules), rules.keep > 0),
)
def keeps_enough(logic: Logic, rules: Rules, holding: Holding, card: CardKind) -> Truth:
    after = holding.without(card)
    enough = [
        own + logic.number_if(rules.keep_counts_pulled, pulled) >= rules.keep
        for own, pulled in zip(after.own, after.pulled, strict=True)
    ]
    return logic.all(
        enough[card.suit], logic.implies(rules.keep_in == "every-suit", logic.all(*enough))
    )


@Chapter.NO_RETURN.clause(
    "if-no-return",
    "If that leaves no card to return, any card may go back.",
    when=lambda logic, rules: logic.all(has_pulls(logic, rules), rules.if_no_return == "any-card"),
)
def limits_lapse(logic: Logic, rules: Rules, within_limits: Sequence[Truth]) -> Truth:
    return logic.no(logic.any(*within_limits))


def returnable(logic: Logic, rules: Rules, holding: Holding) -> list[Truth]:
    """For each of `CARD_KINDS`, whether the puller holds such a card and may give it back."""
    held = [holding.held(card) > 0 for card in CARD_KINDS]
    within_limits = [
        logic.all(
            is_held,
            *(
                logic.implies(limit.in_force(logic, rules), limit(logic, rules, holding, card))
                for limit in rules.clauses.of(Chapter.RETURN_LIMITS)
            ),
        )
        for card, is_held in zip(CARD_KINDS, held, strict=True)
    ]
    lapsed = logic.all(
        limits_lapse.in_force(logic, rules), limits_lapse(logic, rules, within_limits)
    )
    return [
        logic.any(allowed, logic.all(lapsed, is_held))
        for allowed, is_held in zip(within_limits, held, strict=True)
    ]
