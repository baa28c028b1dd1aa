"""The referee, which replays a record deal by deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threetwofive.common.errors import IllegalMoveError
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.json_writer import json_object
from threetwofive.common.messages import Message
from threetwofive.common.wording import quoted
from threetwofive.engine.deal import Deal
from threetwofive.engine.events import (
    Event,
    Forgotten,
    Held,
    Move,
    Turned,
    begins_a_deal,
    shuffle_of,
)
from threetwofive.engine.match import Match
from threetwofive.engine.passages import ImpossibleEventError, blaming
from threetwofive.engine.replay import Replayed, replayed
from threetwofive.engine.score import ScoreSheet
from threetwofive.formats.notation.events import event_text
from threetwofive.formats.records import Record, totals_of
from threetwofive.spec.cards import HAND_SIZE, cards_of, set_of
from threetwofive.spec.phases import DECLINE, Phase
from threetwofive.spec.seats import SEATS, Seat


class IllegalRecordError(IllegalMoveError):
    """A record is well formed, but one of its moves breaks the rules."""


@dataclass(frozen=True)
class Fault:
    """The first thing wrong with a record."""

    move: int  # Counted from 1.
    deal: int
    trick: int | None
    seat: Seat | None
    clause: str
    reason: str
    line: int | None = None  # Of a typed evening, whose reason then names it and the player.

    @classmethod
    def of(cls, error: ImpossibleEventError, move: int, deal: int) -> "Fault":
        now = error.deal
        trick = sum(now.tricks) + 1 if now.phase == Phase.PLAY else None
        return cls(move, deal, trick, now.to_move, error.clause, error.message)

    @property
    def message(self) -> Message:
        trick = f", trick {self.trick}" if self.trick else ""
        seat = f", seat {self.seat}" if self.seat else ""
        place = ". " if self.line else f"{seat} (move {self.move}): "
        return Message(f"Deal {self.deal}{trick}{place}", self.reason)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Replay(Drawn):
    """A record with its score sheet, as far as its moves are legal."""

    record: Record
    sheet: ScoreSheet
    fault: Fault | None = None
    claims: tuple[str, ...] = ()  # A sentence on each claim, and whether it was good.

    @property
    def legal(self) -> bool:
        return self.fault is None

    def legal_record(self) -> Record:
        if self.fault:
            raise IllegalRecordError(
                Message("The record is not legal. ", self.fault.message), self.fault.clause
            )
        return self.record

    def to_json(self) -> Json:
        return json_object(
            rules=self.record.rules,
            seed=self.record.seed,
            legal=self.legal,
            fault=self.fault,
            finished=bool(self.sheet.winners),
            winners=self.sheet.winners,
            totals=self.sheet.totals,
            deals=self.sheet.deals,
            **({"claims": self.claims} if self.claims else {}),
        )


class Dealing(NamedTuple):
    """All that came of one shuffle."""

    before: Match
    replay: Replayed
    after: Match


def dealing_of(match: Match, events: Sequence[Event], may_play_on: bool) -> Dealing:
    match = match.dealing_on() if may_play_on and match.phase == Phase.OVER else match
    with blaming(0, match.deal):
        match.check_not_over()
    for at, event in enumerate(events if match.deal.law.has_history else ()):
        if isinstance(event, Forgotten) and event.tricks < HAND_SIZE:
            with blaming(at, match.deal):
                why = "These rules ask what was played, so each earlier trick must be told."
                raise IllegalMoveError(why, "turn-order")
    replay = replayed(match.deal, events)
    with blaming(len(events) - 1, replay.end):
        return Dealing(match, replay, match.reaching(replay.end))


def _drawn(record: Record) -> Match:
    match = record.before_the_draw()
    for move in record.moves[:1]:
        with blaming(0, match.deal):
            if not isinstance(move, Move) or move.phase != Phase.DRAW:
                why = f"{quoted(event_text(move))} is out of turn: the next move is a draw."
                raise IllegalMoveError(why, "turn-order")
            match = match.after(move.choice)
    return match


def dealings_in(record: Record) -> Iterator[Dealing]:
    """An event that cannot be raises its error, with its place in the record."""
    match, moves = _drawn(record), record.moves
    firsts = [at for at, event in enumerate(moves) if at == 1 or (at and begins_a_deal(event))]
    for first, end in zip(firsts, [*firsts[1:], len(moves)], strict=False):
        try:
            dealing = dealing_of(match, moves[first:end], record.plays_on)
        except ImpossibleEventError as error:
            error.at += first
            raise
        if match.deal_number in record.unordered and dealing.replay.end.dealt:
            dealing = dealing_of(match, _in_no_order(dealing.replay.end), record.plays_on)
        yield dealing
        match = dealing.after


def _in_no_order(deal: Deal) -> list[Event]:
    """Its events without the order of the cards, which version 1 of the format made up."""
    shuffle = shuffle_of([*[None] * (len(SEATS) * HAND_SIZE), *cards_of(deal.kitty)])
    events: list[Event] = [shuffle, Held(tuple(set_of(filter(None, each)) for each in deal.dealt))]
    for event in deal.events[1:]:
        events += [event] * (not isinstance(event, Move) or event.phase != Phase.TURN_UP)
        if event == Move(Phase.TRUMP, DECLINE) and deal.law.trump:
            events.append(Turned(deal.law.trump))
    return events


def referee(record: Record, check_totals: bool = True) -> tuple[Replay, Match]:
    """The verdict on a record, and the match as its last legal deal left it."""
    match, fault = record.before_the_draw(), None
    try:
        match = _drawn(record)
        for dealing in dealings_in(record):
            match = dealing.after
    except ImpossibleEventError as error:
        fault = Fault.of(error, error.at + 1, match.deal_number)
    if fault is None and check_totals and totals_of(match) != record.totals:
        reason = (
            f"The moves give totals of {totals_of(match)}, but the record says {record.totals}. "
            "It has been edited."
        )
        fault = Fault(len(record.moves), match.deal_number, None, None, "score", reason)
    return Replay(record, match.sheet, fault), match
