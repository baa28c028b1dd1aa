"""The one replay. It fills the blanks that elimination settles, and says which event cannot be."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from threetwofive.common.errors import IllegalMoveError, InputError
from threetwofive.common.messages import Message, Who
from threetwofive.engine import completions
from threetwofive.engine.deal import Deal
from threetwofive.engine.declines import can_turn_up
from threetwofive.engine.deduction import passages_through, traced
from threetwofive.engine.events import Event, Move, Turned, is_whole
from threetwofive.engine.passages import (
    ImpossibleEventError,
    Passage,
    blamed,
    blaming,
)
from threetwofive.engine.whereabouts import ASIDE, Whereabouts
from threetwofive.spec import trumps
from threetwofive.spec.cards import cards_of
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS


class Replayed(NamedTuple):
    """Each deal in it knows all that the events show, later ones too, of where its cards lie."""

    passages: Sequence[Passage]
    end: Deal
    #: If blanks remain among the cards played, and can be filled in few ways: each of them.
    completions: Sequence[Sequence[Event]] = ()


def replayed(start: Deal, events: Sequence[Event]) -> Replayed:
    """One deal's events, from its shuffle. Raises `ImpossibleEventError`."""
    if all(map(is_whole, events)):
        passages = list(passages_through(start, enumerate(events)))
        return Replayed(passages, passages[-1].after if passages else start)
    try:
        agreed, ways = completions.settled(start, events)
    except ImpossibleEventError:
        # A revoke that the known cards show says more than the dead end to which it leads.
        deduced(start, _loosely_settled(start, events))
        raise
    return deduced(start, agreed)._replace(completions=ways)


def _loosely_settled(start: Deal, events: Sequence[Event]) -> Sequence[Event]:
    """As many of the events as can be followed if no duty is heeded."""
    try:
        return completions.settled(start, events, heeds_duties=False)[0]
    except ImpossibleEventError as error:
        return _loosely_settled(start, events[: error.at]) if error.at else events[:1]


def deduced(start: Deal, events: Sequence[Event]) -> Replayed:
    """The cards are placed first with no heed to the duties, so that a revoke is named as one."""
    told = list(enumerate(events))
    for heeds_duties in (False, True):
        while True:
            passages, known = traced(start, told, heeds_duties)
            told = [(passage.at, passage.event) for passage in passages]
            if not (filled := dict(_filled(passages, known))):
                break
            told = [(at, filled.get(number, event)) for number, (at, event) in enumerate(told)]
        passages = list(passages_through(start, told, known))
        if not any(any(passage.before.unknown) for passage in passages if passage.before.has_begun):
            break
    _check_declines(passages, known)
    _check_cards_moved(passages, known)
    return Replayed(passages, passages[-1].after)


def _filled(
    passages: Sequence[Passage], known: Sequence[Whereabouts]
) -> Iterator[tuple[int, Move]]:
    """Each blank move whose card is sure. Cards taken or put away together have no order."""
    for _, run in groupby(range(len(passages)), lambda number: _run_of(passages[number], number)):
        numbers = list(run)
        first, then, now = passages[numbers[0]].before, known[numbers[0]], known[numbers[-1] + 1]
        _, _, giver, taker = first.cast
        if not giver or first.has_begun:
            continue
        source, target = giver.slot, taker.slot if taker else ASIDE
        moved = then.surely_in(source) & ~now.places[source]
        moved |= now.surely_in(target) & ~then.places[target]
        told = [passages[number].event for number in numbers]
        moves = (Move(first.phase, card) for card in cards_of(moved))
        blanks = (n for n, event in zip(numbers, told, strict=True) if event == Move(first.phase))
        yield from zip(blanks, (move for move in moves if move not in told), strict=False)


def _run_of(passage: Passage, number: int) -> object:
    """The order of returns bears on which are legal, so each stands alone."""
    return number if passage.before.phase == Phase.RETURN else passage.before.phase


def _check_declines(passages: Sequence[Passage], known: Sequence[Whereabouts]) -> None:
    for (at, event, before, _), now in zip(passages, known, strict=False):
        if not isinstance(event, Turned) or before.phase == Phase.SHUFFLE:
            continue
        rules, slot = before.rules, before.law.course.caller.slot
        later = now.places[slot] & ~before.masks[slot]
        is_open = before.phase == Phase.TURN_UP
        if not (can_turn_up(rules, event, later) if is_open else event.trump == before.law.trump):
            why = f"The cards that were turned cannot make {event.trump.word} trumps. "
            with blaming(at, before):
                clause = trumps.deciding_cards
                raise IllegalMoveError(Message(why, clause.cited(rules)), clause.name)


def _check_cards_moved(passages: Sequence[Passage], known: Sequence[Whereabouts]) -> None:
    """Each blank move may be of any card, but is of only one."""
    lead = next((n for n, passage in enumerate(passages) if passage.before.has_begun), 0)
    for seat in SEATS if lead else ():
        lost = known[0].surely_in(seat.slot) & ~known[lead].places[seat.slot]
        if lost.bit_count() > sum(each.before.cast.giver == seat for each in passages[:lead]):
            why = f" was dealt {' '.join(cards_of(lost))}, and cannot have lost so many by pulls."
            raise blamed(
                InputError(Message(Who(seat, True), why)), passages[lead].at, passages[lead].before
            )
