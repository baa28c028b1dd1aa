"""A review: what each choice did to the three guarantees, judged with all hands open."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from threetwofive.analysis.batch_returns import BatchReturns
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Drawn, Json
from threetwofive.engine.deal import Deal
from threetwofive.engine.following import followed
from threetwofive.engine.match import Match
from threetwofive.engine.notation.plays import Played
from threetwofive.engine.phases import Phase
from threetwofive.engine.position import Position
from threetwofive.engine.record import Move, Record, states_of
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.answers import Search
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, PerSeat, Seat, Split
from threetwofive.spec.trumps import nameable_trumps


class Gift(NamedTuple):
    """A rival's guarantee rose, though a choice as good for its maker would have held it down."""

    seat: Seat
    tricks: int
    instead: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    phase: Phase  # trump, return or play.
    trick: int | None
    seat: Seat
    choice: str
    guaranteed: PerSeat[int]  # After the choice.
    cost: int  # Guaranteed tricks that its maker lost by it.
    better: tuple[str, ...]  # The choices that would have kept them.
    gifts: tuple[Gift, ...]
    position: Position | None  # After the choice, unless more cards must still go back.

    def to_json(self) -> Json:
        return {
            **vars(self),
            "guaranteed": self.guaranteed.to_json(),
            "gifts": [gift._asdict() for gift in self.gifts],
            "position": self.position and str(self.position),
            "won": self.position and self.position.won.to_json(),
            "hindsight": self.phase != Phase.PLAY,
        }


@dataclass(frozen=True)
class DealReview:
    number: int | None  # In a match.
    names: PerSeat[str] | None
    position: Position  # Where the given cards, or the tricks of a match's deal, begin.
    guaranteed: PerSeat[int]  # In that position.
    steps: tuple[Step, ...]

    def to_json(self) -> Json:
        return {
            "deal": self.number,
            "names": self.names and self.names.to_json(),
            "rules": self.position.rules.name,
            "position": str(self.position),
            "order": list(self.position.order),
            "guaranteed": self.guaranteed.to_json(),
            "steps": [step.to_json() for step in self.steps],
        }


@dataclass(frozen=True)
class Review(Drawn):
    rules: Rules
    deals: tuple[DealReview, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for deal in self.deals for step in deal.steps)

    def to_json(self) -> list[Json]:
        return [deal.to_json() for deal in self.deals]


def _judged(
    phase: Phase,
    trick: int | None,
    seat: Seat,
    choice: str,
    values: Mapping[str, Split],
    position: Position | None,
) -> Step:
    """A step, from the guarantees that each choice would have left."""
    made, own = values[choice], seat.slot
    most = max(value[own] for value in values.values())
    better = tuple(c for c, value in values.items() if value[own] == most > made[own])
    gifts = []
    for rival in SEATS:
        least = min(value[rival.slot] for value in values.values())
        instead = [c for c, v in values.items() if v[rival.slot] == least and v[own] >= made[own]]
        if rival != seat and made[rival.slot] > least and instead:
            gifts.append(Gift(rival, made[rival.slot] - least, tuple(instead)))
    return Step(
        phase, trick, seat, choice, PerSeat(made), most - made[own], better, tuple(gifts), position
    )


def _card_steps(search: Search, position: Position, line: Sequence[Played]) -> Iterator[Step]:
    for card, after in followed(position, line):
        values: dict[str, Split] = {
            legal: search.guarantees(position.following(legal)) for legal in position.legal_cards()
        }
        if position.awaits_return:
            yield _judged(Phase.RETURN, None, position.to_play, card, values, after)
        else:
            yield _judged(
                Phase.PLAY, sum(position.split) + 1, position.to_play, card, values, after
            )
        position = after


def review_cards(search: Search, position: Position, line: Sequence[Played]) -> DealReview:
    if position.trump is None:
        raise InputError("A review needs the trump. Add one, as trump:S.")
    steps = tuple(_card_steps(search, position, line))
    start = PerSeat(search.guarantees(position))
    return DealReview(None, None, position, start, steps)


def deal_reviews(search: Search, record: Record) -> Iterator[DealReview]:
    """Each deal that has reached its trump, one at a time. The record must be legal."""
    made = zip(states_of(record), record.moves, strict=False)
    for _, group in groupby(made, lambda pair: pair[0].deal_number):
        moves = list(group)
        # An annulled deal is left out: the one that counts begins at the last shuffle.
        moves = moves[
            max((at for at, (_, m) in enumerate(moves) if m.phase == Phase.SHUFFLE), default=0) :
        ]
        last = moves[-1][0]
        trump = last.deal.after(moves[-1][1].choice).law.trump if last.is_drawn else None
        if trump is not None:
            yield _deal_review(search, moves, trump)


def _deal_review(search: Search, moves: Sequence[tuple[Match, Move]], trump: Trump) -> DealReview:
    first = moves[-1][0]
    steps = []
    start = batch = None
    for match, move in moves:
        deal = match.deal
        if move.phase == Phase.TRUMP:
            values: dict[str, Split] = {
                each: search.guarantees(_whole(deal, each))
                for each in nameable_trumps(deal.rules)
                if each == trump or not deal.annulling_clause(each)
            }
            start = _whole(deal, trump)
            steps.append(_judged(Phase.TRUMP, None, Seat.FIVE, trump, values, start))
        elif move.phase == Phase.RETURN:
            batch = batch or BatchReturns(search, deal, law_for(deal.rules, trump))
            values, after = batch.values(deal), deal.after(move.choice)
            batch = batch if after.phase == Phase.RETURN else None
            shown = None if batch else _whole(after, trump)
            steps.append(
                _judged(move.phase, None, deal.debts[0].puller, move.choice, values, shown)
            )
        elif move.phase == Phase.PLAY and deal.position and not deal.plays:
            start = deal.position
    assert start is not None
    cards = [Played(Card(move.choice)) for _, move in moves if move.phase == Phase.PLAY]
    steps += _card_steps(search, start, cards)
    names = PerSeat(first.name_in(seat) for seat in SEATS)
    return DealReview(
        first.deal_number, names, start, PerSeat(search.guarantees(start)), tuple(steps)
    )


def _whole(deal: Deal, trump: Trump) -> Position:
    """The hands as they will be once all ten cards are dealt, if nothing else changes them."""
    return Position(law_for(deal.rules, trump), deal.whole_hands())
