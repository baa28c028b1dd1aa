"""One seat against the other two, for a target: the right cards, and the most stubborn defence."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from threetwofive.engine.position import Position
from threetwofive.solvers.search.answers import Search
from threetwofive.spec.cards import Card, Trump, cheapest_first
from threetwofive.spec.seats import SEATS, Seat
from threetwofive.spec.trumps import nameable_trumps


class Trick(NamedTuple):
    plays: tuple[tuple[Seat, Card], ...]
    winner: Seat
    after: Position

    @property
    def led(self) -> Card:
        return self.plays[0][1]

    def card_of(self, seat: Seat) -> Card:
        return dict(self.plays)[seat]


def answers_at(position: Position) -> dict[str, Position]:
    """Each trump, return or card that may be chosen, cheapest first, and where it leads."""
    if position.trump is None:
        return {trump: position.with_trump(trump) for trump in nameable_trumps(position.rules)}
    return {c: position.following(c) for c in sorted(position.legal_cards(), key=cheapest_first)}


def equal_answers(position: Position) -> Sequence[tuple[str, ...]]:
    if position.trump is None:
        return [(trump,) for trump in nameable_trumps(position.rules)]
    return position.equal_cards()


class Contest:
    def __init__(self, search: Search, seat: Seat, target: int) -> None:
        self.search, self.seat, self.target = search, seat, target
        self.on_track = lru_cache(None)(self._on_track)
        self.reply = lru_cache(None)(self._reply)

    def _on_track(self, position: Position) -> bool:
        return position.trump is None or self.search.can_reach(position, self.seat, self.target)

    def is_won(self, position: Position) -> bool:
        return position.split[self.seat.slot] >= self.target

    def is_lost(self, position: Position) -> bool:
        return position.split[self.seat.slot] + position.tricks_left < self.target

    def is_settled(self, position: Position) -> bool:
        return self.is_won(position) or self.is_lost(position)

    def _ease(self, position: Position) -> float:
        """The share of right answers at the seat's next turn, if the defence makes it least."""
        if self.is_settled(position):
            return 2
        if position.to_play != self.seat:
            return self._ease(self.reply(position)[1])
        groups = position.equal_cards()
        return sum(self.on_track(position.following(group[-1])) for group in groups) / len(groups)

    def _reply(self, position: Position) -> tuple[Card, Position]:
        """The card that a line takes. The seat plays for the most tricks.

        The defence gives away none, and then leaves the seat the most ways to go wrong.
        """
        cards = sorted((group[-1] for group in position.equal_cards()), key=cheapest_first)
        options = [(card, position.following(card)) for card in cards]
        if len(options) == 1:
            return options[0]
        values = [self.search.guarantee(after, self.seat) for _, after in options]
        best = max(values) if position.to_play == self.seat else min(values)
        options = [option for option, value in zip(options, values, strict=True) if value == best]
        if position.to_play == self.seat or best < self.target or len(options) == 1:
            return options[0]
        return min(options, key=lambda option: self._ease(option[1]))

    def positions_from(self, position: Position) -> Iterator[tuple[Position, Card]]:
        """Each position of the line, with the card played in it, until the target is settled."""
        while not self.is_settled(position):
            card, after = self.reply(position)
            yield position, card
            position = after

    def line_after(self, position: Position, answer: str) -> list[Trick]:
        """The tricks that follow an answer, the one that it is played to included."""
        after = answers_at(position)[answer]
        cards = [card for _, card in self.positions_from(after)]
        return tricks_of(*_from_the_answer(position, answer, cards))

    def whole_line(self, position: Position, answer: str | None = None) -> list[Trick]:
        """The same line, but on to the end of the deal."""
        after, cards = position if answer is None else answers_at(position)[answer], []
        while not after.is_over:
            card, after = self.reply(after)
            cards.append(card)
        return tricks_of(
            *((position, cards) if answer is None else _from_the_answer(position, answer, cards))
        )


def _from_the_answer(
    position: Position, answer: str, later: list[Card]
) -> tuple[Position, list[Card]]:
    if position.trump is None:
        return position.with_trump(Trump(answer)), later
    return position, [Card(answer), *later]


def tricks_of(position: Position, cards: Sequence[Card]) -> list[Trick]:
    """Those that the cards complete. A return among them is made, and is in no trick."""
    tricks = []
    for card in cards:
        before, position = position, position.following(card)
        if len(before.trick) == len(SEATS) - 1:
            plays = zip(before.law.turns[before.leader], (*before.trick, card), strict=True)
            tricks.append(Trick(tuple(plays), position.leader, position))
    return tricks


def answer_word(answer: str) -> str:
    return answer.word if isinstance(answer, Trump) else answer
