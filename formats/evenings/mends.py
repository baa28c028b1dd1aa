"""The mends for a slip in a typed evening: the least changes that make it legal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from typing import NamedTuple

from threetwofive.common.errors import InputError
from threetwofive.engine.events import Move
from threetwofive.engine.match import Match
from threetwofive.engine.passages import ImpossibleEventError
from threetwofive.formats.evenings.readings import (
    EveningReading,
    after_deal,
    is_a_gap,
    lines_naming,
)
from threetwofive.formats.evenings.typed import Said, TypedDeal, TypedEvening, TypedTrick
from threetwofive.formats.notation.events import card_text
from threetwofive.spec.cards import EVERY_CARD, HAND_SIZE, CardSet, cards_of
from threetwofive.spec.logic import union
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS
from threetwofive.spec.trumps import nameable_trumps

_MOST_TOLD = 8


class _Mend(NamedTuple):
    deal: TypedDeal
    words: str


def _with_tricks(typed: TypedDeal, changes: dict[int, Sequence[CardSet]]) -> _Mend:
    tricks = [
        t._replace(cards=tuple(changes.get(at, t.cards))) for at, t in enumerate(typed.tricks)
    ]
    told = (
        f"line {tricks[at].line} should read {' '.join(map(card_text, changes[at]))}"
        for at in sorted(changes)
    )
    return _Mend(replace(typed, tricks=tricks), " and ".join(told))


def _swapped(typed: TypedDeal, one: tuple[int, int], other: tuple[int, int]) -> _Mend:
    """Each is a trick and a place in it."""
    cards = {at: list(typed.tricks[at].cards) for at, _ in (one, other)}
    (a, i), (b, j) = one, other
    cards[a][i], cards[b][j] = cards[b][j], cards[a][i]
    return _with_tricks(typed, dict(cards))


def _cards_mistyped(typed: TypedDeal, slip: InputError | None) -> Iterator[_Mend]:
    """A line before the play may name the wrong card. Many others would do, so none is offered."""
    if not isinstance(slip, ImpossibleEventError) or not isinstance(slip.event, Move):
        return
    card = slip.event.choice
    for line in lines_naming(typed, slip):
        pulls = [
            pull._replace(cards=tuple(None if each == card else each for each in pull.cards))
            if pull.line == line
            else pull
            for pull in typed.pulls
        ]
        dealt = {person: hand for person, hand in typed.dealt.items() if hand.line != line}
        cards = {label: hand for label, hand in typed.cards.items() if hand.line != line}
        mended = replace(typed, pulls=pulls, dealt=dealt, cards=cards)
        yield _Mend(mended, f"{card} on line {line} is mistyped")


def _revokes_undone(typed: TypedDeal, slip: InputError | None) -> Iterator[_Mend]:
    """The card at fault changes places with a later one that its player could have played."""
    if isinstance(slip, ImpossibleEventError) and isinstance(slip.event, Move):
        places = {
            card_text(card): (at, place)
            for at, trick in enumerate(typed.tricks)
            for place, card in enumerate(trick.cards)
        }
        if (
            slip.event.phase == Phase.PLAY
            and slip.clause != "own-card"
            and slip.event.choice in places
        ):
            for card in filter(places.__contains__, slip.deal.choices()):
                yield _swapped(typed, places[slip.event.choice], places[card])


def _single_slips(typed: TypedDeal, match: Match, reading: EveningReading) -> Iterator[_Mend]:
    """One word or line mistyped or left out, or two neighbours the wrong way round."""
    yield from _cards_mistyped(typed, reading.slip)
    yield from _revokes_undone(typed, reading.slip)
    if typed.result:
        yield _Mend(replace(typed, result=None), f"line {typed.result.line} is mistyped")
    if typed.totals:
        yield _Mend(replace(typed, totals=None), f"line {typed.totals.line} is mistyped")
    for at, (one, other) in enumerate(pairwise(typed.tricks)):
        if one.cards == other.cards:
            rest = [*typed.tricks[:at], *typed.tricks[at + 1 :]]
            yield _Mend(replace(typed, tricks=rest), f"line {other.line} should be deleted")
        else:
            swapped = [*typed.tricks[:at], other, one, *typed.tricks[at + 2 :]]
            words = f"lines {one.line} and {other.line} should change places"
            yield _Mend(replace(typed, tricks=swapped), words)
    for at, trick in enumerate(typed.tricks if typed.trick_count == HAND_SIZE - 1 else ()):
        tricks = [*typed.tricks[:at], TypedTrick(0, (EVERY_CARD,) * len(SEATS)), *typed.tricks[at:]]
        yield _Mend(replace(typed, tricks=tricks), f"a trick is missing before line {trick.line}")
    pack, played = match.deal.law.pack, [card for trick in typed.tricks for card in trick.cards]
    known = [card for card in played if card.bit_count() == 1]
    missing = [card.bit for card in cards_of(pack & ~union(*known))][: 2 * len(SEATS)]
    for (at, trick), new in product(enumerate(typed.tricks), missing):
        for place, old in enumerate(trick.cards):
            if known.count(old) > 1 or not old & pack:
                yield _with_tricks(
                    typed, {at: (*trick.cards[:place], new, *trick.cards[place + 1 :])}
                )
        for place in range(len(SEATS)) if len(trick.cards) == len(SEATS) - 1 else ():
            yield _with_tricks(typed, {at: (*trick.cards[:place], new, *trick.cards[place:])})
    for trump in nameable_trumps(match.rules):
        if typed.trump and trump != typed.trump.what:
            mended = replace(typed, trump=Said(typed.trump.line, trump))
            yield _Mend(mended, f"the trump on line {typed.trump.line} was {trump.word}")
    for at, pull in enumerate(typed.pulls):
        if len(pull.cards) > 1 and all(pull.cards):
            taken, returned = pull.cards
            pulls = [
                *typed.pulls[:at],
                pull._replace(cards=(returned, taken)),
                *typed.pulls[at + 1 :],
            ]
            words = f"on line {pull.line} {returned} and {taken} went the other way"
            yield _Mend(replace(typed, pulls=pulls), words)
    for at, trick in enumerate(typed.tricks):
        if trick.winner is not None:
            tricks = [*typed.tricks[:at], trick._replace(winner=None), *typed.tricks[at + 1 :]]
            yield _Mend(replace(typed, tricks=tricks), f"line {trick.line} names the wrong winner")
        for first, second in combinations(range(len(trick.cards)), 2):
            yield _swapped(typed, (at, first), (at, second))


def _double_slips(typed: TypedDeal, match: Match, reading: EveningReading) -> Iterator[_Mend]:
    """Two cards of different tricks swapped, or a trick begun with the wrong card."""
    tricks, line = [trick.cards for trick in typed.tricks], reading.line
    places = [(at, place) for at, cards in enumerate(tricks) for place in range(len(cards))]
    for one, other in combinations(places, 2):
        if one[0] != other[0] and line in (typed.tricks[one[0]].line, typed.tricks[other[0]].line):
            yield _swapped(typed, one, other)
    for at, (first, *rest) in ((at, cards) for at, cards in enumerate(tricks) if cards):
        yield _with_tricks(typed, {at: (*rest, first)})
        yield _with_tricks(typed, {at: (*rest[-1:], first, *rest[:-1])})


def _legal_deals(match: Match, deals: Sequence[TypedDeal]) -> int:
    for done, typed in enumerate(deals):
        try:
            match = after_deal(match, typed).match
        except InputError as slip:
            return len(deals) if is_a_gap(slip) else done
    return len(deals)


def mends_for(evening: TypedEvening, reading: EveningReading) -> str:
    """A sentence with all the smallest, or nothing if no small change would do.

    A slip may show only in the pulls of the next deal, so the deal before is tried too. A mend that
    suits the deal after as well is preferred to one that does not.
    """
    failed, deals = len(reading.matches) - 1, evening.deals
    if failed < 0:
        return ""
    typed = deals[failed]
    is_before_the_play = not typed.tricks or reading.line < typed.tricks[0].line
    suspects = [failed, *[failed - 1] * (failed > 0 and is_before_the_play)]
    fallback: list[str] = []
    for kind in (_single_slips, _double_slips):
        reached = {
            mend.words: at
            + _legal_deals(reading.matches[at], [mend.deal, *deals[at + 1 : failed + 2]])
            for at in suspects
            for mend in kind(deals[at], reading.matches[at], reading)
        }
        if best := [words for words, end in reached.items() if end == min(failed + 2, len(deals))]:
            return _in_words(best)
        fallback = fallback or [words for words, end in reached.items() if end > failed]
    return _in_words(fallback)


def _in_words(mends: Sequence[str]) -> str:
    more = f" Or one of {len(mends) - _MOST_TOLD} other changes as small." * bool(
        mends[_MOST_TOLD:]
    )
    return f"Perhaps {', or '.join(mends[:_MOST_TOLD])}.{more}" if mends else ""
