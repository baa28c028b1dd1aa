"""The clauses of trick play under one ruleset and trump, with their answers remembered."""

from functools import lru_cache
from typing import NoReturn

from threetwofive.common.errors import IllegalMoveError
from threetwofive.common.wording import listed
from threetwofive.spec.cards import (
    CARDS,
    SUITS,
    UNNAMED,
    Card,
    CardSet,
    Trump,
    cards_of,
    set_of,
)
from threetwofive.spec.clause import Clause
from threetwofive.spec.dealing import order_of_play, pack
from threetwofive.spec.duties import DUTIES, NOTHING_LED, Turn, duty_sets, narrowed
from threetwofive.spec.logic import PLAIN, Number
from threetwofive.spec.options import Rules
from threetwofive.spec.ranking import cards_that_beat, suit_cards, wins
from threetwofive.spec.seats import Seat


class _UnknownSize:
    """Stands for the size of a hand. Any use of it is a TypeError, so a formula that gets
    through with it gives the same answer for every size."""

    def _refuse(self, *others: object) -> NoReturn:
        raise TypeError("The size of the hand is not known.")

    __eq__ = __ne__ = __bool__ = __hash__ = _refuse


class TrickLaw:
    """Get one from `law_for`, so that what it has worked out is shared."""

    def __init__(self, rules: Rules, trump: Trump | None) -> None:
        self.rules = rules
        self.trump = trump
        self.trump_number = number = UNNAMED if trump is None else trump.number
        self.pack: CardSet = pack(PLAIN, rules)
        self.order = order = order_of_play(rules)
        #: For each leader, the seats in the order that they play to the trick.
        self.turns = {seat: order[at:] + order[:at] for at, seat in enumerate(order)}
        self.suits: list[CardSet] = [
            suit_cards(PLAIN, rules, number, suit.number) & self.pack for suit in SUITS
        ]
        self.trumps: CardSet = self.suits[number] if number < len(SUITS) else 0
        self.suit_of = {
            card: suit for suit, cards in enumerate(self.suits) for card in cards_of(cards)
        }
        self.beaters: dict[Card, CardSet] = {
            card: cards_that_beat(PLAIN, rules, number, card.bit) & self.pack for card in CARDS
        }
        #: Each suit's cards from the strongest down.
        self.ranked = [
            sorted(cards_of(cards), key=lambda card: self.beaters[card].bit_count())
            for cards in self.suits
        ]
        self._duties: dict[tuple[int, int, Card | None], list[CardSet]] = {}
        self._sizeless: dict[tuple[int, Card | None], list[CardSet] | None] = {}
        self._winners: dict[tuple[Card, ...], Card] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrickLaw) and (self.rules, self.trump) == (
            other.rules,
            other.trump,
        )

    def __hash__(self) -> int:
        return hash((self.rules.fingerprint, self.trump))

    def __reduce__(self) -> tuple[object, ...]:
        return law_for, (self.rules, self.trump)

    def winning_card(self, trick: tuple[Card, ...]) -> Card:
        """The card that wins a trick, or is winning it so far."""
        if (winner := self._winners.get(trick)) is None:
            led, cards = trick[0].bit, set_of(trick)
            winner = self._winners[trick] = next(
                card
                for card in trick
                if wins(PLAIN, self.rules, self.trump_number, led, card.bit, cards)
            )
        return winner

    def duties(self, hand_size: int, led: int, winning: Card | None) -> list[CardSet]:
        key = hand_size, led, winning
        if (duties := self._duties.get(key)) is None:
            duties = self.duties_for_any_size(led, winning)
            if duties is None:
                duties = self._read_duties(hand_size, led, winning)
            self._duties[key] = duties
        return duties

    def duties_for_any_size(self, led: int, winning: Card | None) -> list[CardSet] | None:
        """The duties, or None if a clause looks at the size of the hand."""
        if (led, winning) not in self._sizeless:
            try:
                self._sizeless[led, winning] = self._read_duties(_UnknownSize(), led, winning)
            except (TypeError, AttributeError):
                self._sizeless[led, winning] = None
        return self._sizeless[led, winning]

    def _read_duties(self, hand_size: Number, led: int, winning: Card | None) -> list[CardSet]:
        turn = Turn(self.trump_number, hand_size, led, winning.bit if winning else 0)
        return duty_sets(PLAIN, self.rules, turn)

    def _duties_facing(self, hand: CardSet, trick: tuple[Card, ...]) -> list[CardSet]:
        if not trick:
            return self.duties(hand.bit_count(), NOTHING_LED, None)
        return self.duties(hand.bit_count(), self.suit_of[trick[0]], self.winning_card(trick))

    def playable(self, hand: CardSet, trick: tuple[Card, ...]) -> CardSet:
        cards: CardSet = narrowed(PLAIN, hand, self._duties_facing(hand, trick))
        return cards

    def broken_duty(self, hand: CardSet, trick: tuple[Card, ...], card: Card) -> Clause[...] | None:
        """The first duty that rules out a card of the hand."""
        duties = self._duties_facing(hand, trick)
        for count, clause in enumerate(DUTIES.clauses, 1):
            if not card.bit & narrowed(PLAIN, hand, duties[:count]):
                return clause
        return None

    def check_play(self, seat: Seat, hand: CardSet, trick: tuple[Card, ...], card: Card) -> None:
        legal = self.playable(hand, trick)
        if card.bit & legal:
            return
        instead = f"It may play {listed(cards_of(legal), 'or')}."
        clause = self.broken_duty(hand, trick, card) if card.bit & hand else None
        if clause is None:
            raise IllegalMoveError(
                f"Seat {seat} is on turn and does not hold {card}. {instead}", "own-card"
            )
        raise IllegalMoveError(
            f"Seat {seat} may not play {card}. {clause.cited(self.rules)} {instead}", clause.name
        )

    def runs(self, cards: CardSet, elsewhere: CardSet) -> list[tuple[Card, ...]]:
        """Cards in groups of equals: of one suit, with no card from `elsewhere` between them."""
        runs: list[list[Card]] = []
        for suit in self.ranked:
            runs.append([])
            for card in suit:
                if card.bit & cards:
                    runs[-1].append(card)
                elif card.bit & elsewhere:
                    runs.append([])
        return [tuple(run) for run in runs if run]


def law_for(rules: Rules, trump: Trump | None) -> TrickLaw:
    # Equal rules may go by different names, and results must show the name that was asked for.
    return _law_for(rules, rules.name, trump)


@lru_cache(maxsize=128)
def _law_for(rules: Rules, name: str, trump: Trump | None) -> TrickLaw:
    return TrickLaw(rules, trump)
