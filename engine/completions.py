"""The ways in which the blanks in told tricks can be filled, and what they all agree on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, product
from typing import TypeAlias

from threetwofive.common.errors import IllegalMoveError
from threetwofive.engine.deal import Deal
from threetwofive.engine.deduction import order_of, passages_of, traced
from threetwofive.engine.events import Event, Forgotten, ToldTrick
from threetwofive.engine.passages import (
    ImpossibleEventError,
    before_the_shuffle,
    blamed,
    changed,
    changes_in,
)
from threetwofive.engine.whereabouts import ASIDE, Whereabouts
from threetwofive.spec.cards import HAND_SIZE, cards_of
from threetwofive.spec.seats import SEATS, Split

#: The events again, with each trick's cards known and its winner named.
Completion: TypeAlias = tuple[Event, ...]
_State: TypeAlias = tuple[Deal, Whereabouts]

#: Completions are listed if there are no more than this, as for one trick that is left out.
MOST_LISTED = 6
#: Work is counted in cards played.
_MOST_WORK, _WORK_TO_TRACE = 20_000, 100
_TOO_MANY = "Too many cards are not known to follow this deal. Give the tricks that each took."
_NO_FIT = "No cards for the blanks fit the rest. Something is told wrongly, or a card broke a rule."
_NO_WINNER = (
    "Who won this trick hangs on a card that is not known. "
    "Name its winner, or give the tricks that each player took."
)


class _GivenUpError(Exception):
    """The search has tried as many cards as it may."""


def _steps(at: int, event: Event, deal: Deal, now: Whereabouts, heeds_duties: bool) -> _State:
    for passage in passages_of(at, event, deal):
        for change in changes_in(passage, heeds_duties):
            now = changed(now, change, passage)
        deal = passage.after
    return deal, now


class _Search:
    """First each trick gets a winner, which says whose every card is. Then its cards are tried."""

    def __init__(self, start: Deal, heeds_duties: bool) -> None:
        self._start, self._heeds_duties, self._work_left = start, heeds_duties, _MOST_WORK
        self.furthest: ImpossibleEventError | None = None

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _GivenUpError

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except ImpossibleEventError as error:
            if self.furthest is None or error.at > self.furthest.at:
                self.furthest = error

    def _outlines(self, events: Sequence[Event]) -> Iterator[Completion]:
        """The events again, with a winner for each trick that has blanks."""
        result = _result_in(events)

        def onward(done: Completion, deal: Deal, now: Whereabouts) -> Iterator[Completion]:
            if (at := len(done)) == len(events):
                yield done
                return
            self._spend(len(SEATS))
            is_lost = result and any(map(int.__gt__, deal.tricks, result))
            at, event = (len(events) - 1, events[-1]) if is_lost else (at, events[at])
            for each in _with_each_winner(event):
                with self._trying():
                    yield from onward(
                        (*done, each), *_steps(at, each, deal, now, self._heeds_duties)
                    )

        return onward((), self._start, before_the_shuffle(self._start))

    def completions(self, events: Sequence[Event]) -> Iterator[Completion]:
        for outline in self._outlines(events):
            with self._trying():
                self._spend(_WORK_TO_TRACE)
                passages, known = traced(self._start, enumerate(outline), self._heeds_duties)
                after = {each.at: now for each, now in zip(passages, known[1:], strict=True)}
                yield from self._filled(outline, after, (), (self._start, known[0]))

    def _filled(
        self, outline: Completion, limits: dict[int, Whereabouts], done: Completion, state: _State
    ) -> Iterator[Completion]:
        """`limits` say where the cards can be after each event."""
        if (at := len(done)) == len(outline):
            yield done
            return
        for event in _with_each_card(outline[at], *state, limits[at]):
            self._spend(len(SEATS))
            with self._trying():
                deal, now = _steps(at, event, *state, self._heeds_duties)
                if narrowed := now.within(limits[at].places).narrowed():
                    yield from self._filled(outline, limits, (*done, event), (deal, narrowed))

    def may_be(self, events: Sequence[Event], at: int, instead: ToldTrick) -> bool:
        """Whether the events fit with this trick instead. If the search gives up, they may."""
        try:
            return any(self.completions((*events[:at], instead, *events[at + 1 :])))
        except _GivenUpError:
            return True


def _with_each_winner(event: Event) -> list[Event]:
    if not isinstance(event, ToldTrick) or event.is_known or event.winner:
        return [event]
    return [event._replace(winner=seat) for seat in SEATS]


def _with_each_card(
    event: Event, deal: Deal, now: Whereabouts, after: Whereabouts
) -> Iterator[Event]:
    """Only those with the right winner, and first those in which more cards follow suit."""
    if not isinstance(event, ToldTrick) or event.is_known:
        yield event
        return
    law, order = deal.law, order_of(event, deal)
    open_to = (
        cards_of(event.cards[place] & now.places[seat.slot] & after.places[ASIDE])
        for place, seat in zip(order, law.turns[deal.leader], strict=True)
    )
    tricks = (each for each in product(*open_to) if len(set(each)) == len(SEATS))
    won = [each for each in tricks if law.winner(deal.leader, each) == event.winner]
    for trick in sorted(won, key=lambda each: len({law.suit_of[card] for card in each})):
        by_place = dict(zip(order, trick, strict=True))
        yield event._replace(cards=tuple(by_place[place].bit for place in sorted(by_place)))


def _result_in(events: Sequence[Event]) -> Split:
    """Empty unless the last event tells it."""
    last = events[-1]
    return last.split if isinstance(last, Forgotten) and last.tricks == HAND_SIZE else ()


def _has_blanks(event: Event) -> bool:
    return isinstance(event, ToldTrick) and not event.is_known


def settled(
    start: Deal, events: Sequence[Event], heeds_duties: bool = True
) -> tuple[Sequence[Event], list[Completion]]:
    """The events with each trick's winner, and each card that elimination gives.

    With them come all the completions, if blanks remain and there are few.
    """
    if not any(map(_has_blanks, events)):
        return events, []
    search, found = _Search(start, heeds_duties), list[Completion]()
    is_whole = False
    with suppress(_GivenUpError):
        found.extend(islice(search.completions(events), MOST_LISTED + 1))
        is_whole = len(found) <= MOST_LISTED
    if not found:
        at = next(at for at, event in enumerate(events) if _has_blanks(event))
        if search.furthest and search.furthest.at < at:  # A later one may hang on a guess.
            raise search.furthest
        if is_whole:
            raise blamed(IllegalMoveError(_NO_FIT, "own-card"), at, start)
        return _cut_short(start, events, at, _TOO_MANY)

    def may_differ(at: int, others: ToldTrick) -> bool:
        if any(_fits(each[at], others) for each in found):
            return True
        return not is_whole and search.may_be(events, at, others)

    agreed = list(events)
    for at, (told, first) in enumerate(zip(events, found[0], strict=True)):
        if not (isinstance(told, ToldTrick) and isinstance(first, ToldTrick)) or told.is_known:
            continue
        rivals = [seat for seat in SEATS if seat != first.winner and not told.winner]
        if any(may_differ(at, told._replace(winner=s)) for s in rivals):
            return _cut_short(start, events, at, _NO_WINNER)
        cards = list(told.cards)
        for place, card in enumerate(first.cards):
            others = (*told.cards[:place], told.cards[place] & ~card, *told.cards[place + 1 :])
            if not (others[place] and may_differ(at, told._replace(cards=others))):
                cards[place] = card
        agreed[at] = first._replace(cards=tuple(cards))
    return agreed, found if is_whole and found[1:] else []


def _fits(event: Event, told: ToldTrick) -> bool:
    assert isinstance(event, ToldTrick)
    return told.winner in (None, event.winner) and all(map(int.__and__, event.cards, told.cards))


def _cut_short(
    start: Deal, events: Sequence[Event], at: int, why: str
) -> tuple[Sequence[Event], list[Completion]]:
    """A deal whose result is told is followed only as far as this trick."""
    if _result_in(events):
        return settled(start, [*events[:at], events[-1]])[0], []
    raise blamed(IllegalMoveError(why), at, start)  # It cites no clause, since none is broken.
