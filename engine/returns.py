"""The return clauses, read on a puller's real cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from threetwofive.common.errors import IllegalMoveError, StuckError
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.messages import Message, They, Who, joined
from threetwofive.common.wording import listed
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import Card, CardSet, Trump, cards_of
from threetwofive.spec.clause import Chapter, Clause, in_force
from threetwofive.spec.logic import PLAIN, Cards, Logic
from threetwofive.spec.returns import CardKind, Holding, groups_of, returnable
from threetwofive.spec.rules import Rules, sorts_in
from threetwofive.spec.seats import Seat


@lru_cache(maxsize=512)
def counted_by(law: TrickLaw, seat: Seat) -> tuple[tuple[CardSet, ...], Holding]:
    """The cards of each group, and an empty holding with all else that the clauses may ask."""
    if not any(limit.own for limit in law.rules.clauses.of(Chapter.RETURN_LIMITS)):
        return tuple(law.suits), Holding((), ())  # So all trumps and seats share their verdicts.
    sorts = sorts_in(law.rules)
    return tuple(groups_of(law.suits, sorts)), Holding((), (), law.trump_number, int(seat), sorts)


def holding_of(
    law: TrickLaw, seat: Seat, hand: Cards, pulled: Cards, logic: Logic = PLAIN
) -> tuple[Holding, dict[CardKind, Cards]]:
    """A hand as it is counted, and its cards of each kind."""
    groups, empty = counted_by(law, seat)
    cards = [some & group for some in (hand & ~pulled, hand & pulled) for group in groups]
    counts = tuple(map(logic.size, cards))
    holding = Holding(counts[: len(groups)], counts[len(groups) :], *empty[2:])
    return holding, dict(zip(holding.kinds, cards, strict=True))


@lru_cache(maxsize=1 << 14)
def returnable_kinds(rules: Rules, holding: Holding) -> tuple[CardKind, ...]:
    return tuple(compress(holding.kinds, returnable(PLAIN, rules, holding)))


@lru_cache(maxsize=16)  # One return asks several times.
def legal_returns(law: TrickLaw, seat: Seat, hand: CardSet, pulled: CardSet) -> CardSet:
    """The cards that may go back from `hand`, which includes the cards just `pulled`."""
    holding, cards = holding_of(law, seat, hand, pulled)
    return sum(cards[kind] for kind in returnable_kinds(law.rules, holding))


def barred_returns(
    law: TrickLaw, seat: Seat, hand: CardSet, pulled: CardSet
) -> dict[Card, Clause[...]]:
    """Each card that may not go back, with the first clause that bars it."""
    holding, cards = holding_of(law, seat, hand, pulled)
    return {
        card: next(
            limit
            for limit in in_force(law.rules, Chapter.RETURN_LIMITS)
            for kind in holding.kinds
            if card.bit & cards[kind] and not limit(PLAIN, law.rules, holding, kind)
        )
        for card in cards_of(hand & ~legal_returns(law, seat, hand, pulled))
    }


def check_not_stuck(law: TrickLaw, seat: Seat, hand: CardSet, pulled: CardSet) -> None:
    if legal_returns(law, seat, hand, pulled):
        return
    barring = set(barred_returns(law, seat, hand, pulled).values())
    clauses = [
        clause for clause in law.rules.clauses.of(Chapter.RETURN_LIMITS) if clause in barring
    ]
    raise StuckError(
        Message(
            Who(seat, True),
            f" has no legal return. It holds {' '.join(cards_of(hand))}, having just ",
            f"pulled {listed(cards_of(pulled))}. ",
            joined(clause.cited(law.rules) for clause in clauses),
        ),
        clauses[-1].name,
    )


def check_return(law: TrickLaw, seat: Seat, hand: CardSet, pulled: CardSet, card: Card) -> None:
    legal = legal_returns(law, seat, hand, pulled)
    if card.bit & legal:
        return
    check_not_stuck(law, seat, hand, pulled)
    instead = Message(They(), f" may return {listed(cards_of(legal), 'or')}.")
    if not card.bit & hand:
        raise IllegalMoveError(
            Message(Who(seat, True), f" does not hold {card}. ", instead), "own-card"
        )
    clause = barred_returns(law, seat, hand, pulled)[card]
    raise IllegalMoveError(
        Message(
            Who(seat, True), f" may not return {card}. ", clause.cited(law.rules), " ", instead
        ),
        clause.name,
    )


@dataclass(frozen=True)
class Returns(Drawn):
    """Which cards of a hand may go back after a pull."""

    rules: Rules
    trump: Trump | None
    hand: tuple[Card, ...]  # With the cards pulled.
    pulled: tuple[Card, ...]
    legal: tuple[Card, ...]
    barred: Mapping[Card, str]  # The name of the clause that bars each of the others.
    sentences: Mapping[str, str]  # Of those clauses.

    def to_json(self) -> Json:
        return {
            "rules": self.rules.name,
            "trump": self.trump,
            "hand": self.hand,
            "pulled": self.pulled,
            "legal": self.legal,
            "barred": [
                {"card": card, "clause": clause, "sentence": self.sentences[clause]}
                for card, clause in self.barred.items()
            ],
        }
