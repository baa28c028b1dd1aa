"""From a search's three answers to a whole solution: card values, lines and the trump table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from operator import attrgetter

from threetwofive.common.errors import InputError
from threetwofive.common.frozen import FrozenMap
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.solvers.search.answers import ChecksBestPlay, Search, Ties, preference
from threetwofive.solvers.search.selection import current_search
from threetwofive.solvers.search.solution import BestPlay, CardValue, Defence, Solution, TrumpTable
from threetwofive.solvers.search.threads import meanwhile
from threetwofive.spec.cards import Card, Label, Trump, cheapest_first
from threetwofive.spec.seats import PerSeat, Seat, Split
from threetwofive.spec.trumps import nameable_trumps

HARD_SECONDS = 0.04  # Outcomes that take so long are worth a second search, with its caches cold.
FEWEST_TRICKS_IF_HARD = 9

_ALL_BUT_LAW = attrgetter(*(field.name for field in fields(Position)[1:]))


class Only(Label):
    GUARANTEED = "guaranteed"
    BEST_PLAY = "best-play"


@dataclass(frozen=True)
class Question:
    ties: Ties = Ties.NEXT
    only: Only | None = None
    seat: Seat | None = None


@lru_cache(maxsize=128)
def _laws_to_try(law: TrickLaw) -> dict[Trump, TrickLaw]:
    return {trump: law_for(law.rules, trump) for trump in nameable_trumps(law.rules)}


def refuse_too_long(search: Search, position: Position, question: Question) -> None:
    if question.only == Only.BEST_PLAY and position.tricks_left > search.longest_for_best_play:
        raise InputError(
            f"Without the compiled search, best play is found only for hands of up to "
            f"{search.longest_for_best_play} cards."
        )


def _under_each_trump(position: Position) -> list[Position]:
    """The position itself, if it has a trump."""
    if position.trump is not None:
        return [position]
    all_but_law = _ALL_BUT_LAW(position)  # Several times as quick as `with_trump`.
    return [Position(law, *all_but_law) for law in _laws_to_try(position.law).values()]


def solve_position(search: Search, position: Position, question: Question) -> Solution | TrumpTable:
    refuse_too_long(search, position, question)
    return solve_positions(search, [position], question)[0]


def solve_positions(
    search: Search, positions: Sequence[Position], question: Question, has_spare_core: bool = False
) -> list[Solution | TrumpTable]:
    """The search is asked for all the guarantees at once. No position may be too long for it."""
    named = [each for position in positions for each in _under_each_trump(position)]
    guarantees: Sequence[Split | None] = (
        [None] * len(named) if question.only == Only.BEST_PLAY else search.guarantees_of_each(named)
    )
    solutions = map(partial(_solution, search, question, has_spare_core), named, guarantees)
    return [
        next(solutions)
        if position.trump is not None
        else TrumpTable(
            position, FrozenMap({t: next(solutions) for t in _laws_to_try(position.law)})
        )
        for position in positions
    ]


def _solution(
    search: Search,
    question: Question,
    has_spare_core: bool,
    position: Position,
    guarantees: Split | None,
) -> Solution:
    is_too_long = position.tricks_left > search.longest_for_best_play
    only = Only.GUARANTEED if is_too_long else question.only
    guaranteed = None if guarantees is None else PerSeat(guarantees)
    best_play = outcomes = cards = defence = None
    if only is None:
        outcomes, (cards, best_play) = _whole(search, position, question.ties, has_spare_core)
    elif only == Only.BEST_PLAY:
        best_play = best_line(search, position, question.ties)
    if question.seat is not None:
        defence = defence_against(search, position, question.seat)
    return Solution(position, search.name, guaranteed, best_play, outcomes, cards, defence)


def _whole(
    search: Search, position: Position, ties: Ties, has_spare_core: bool
) -> tuple[tuple[PerSeat[int], ...], tuple[tuple[CardValue, ...], BestPlay]]:
    """The outcomes come first, since they narrow the search for the rest.

    Where they prove hard, it is quicker for a spare core to find the rest without them.
    """

    def rest(search: Search) -> tuple[tuple[CardValue, ...], BestPlay]:
        return card_values(search, position, ties), best_line(search, position, ties)

    def outcomes() -> tuple[PerSeat[int], ...]:
        return tuple(map(PerSeat, sorted(search.outcomes(position))))

    if not has_spare_core or position.tricks_left < FEWEST_TRICKS_IF_HARD:
        return outcomes(), rest(search)
    with meanwhile(lambda: rest(current_search()), HARD_SECONDS) as found:
        splits = outcomes()
    return splits, found[0] if found else rest(search)


def choices(position: Position) -> Iterator[tuple[Card, Position]]:
    """Each legal card, cheapest first, with the position after it."""
    for card in sorted(position.legal_cards(), key=cheapest_first):
        yield card, position.following(card)


def card_values(search: Search, position: Position, ties: Ties) -> tuple[CardValue, ...]:
    """Every legal card, best first."""
    mover, prefers = position.to_play, preference(position, ties)
    values = [
        CardValue(card, search.guarantee(after, mover), PerSeat(search.best_play(after, ties)))
        for card, after in choices(position)
    ]
    values.sort(key=lambda v: (v.guaranteed, prefers(v.best_play.in_order)), reverse=True)
    return tuple(values)


def _line(position: Position, holds: Callable[[Position, Position], bool]) -> tuple[Card, ...]:
    """Play to the end, each time with the cheapest card that `holds` the result."""
    line = []
    while not position.is_over:
        *earlier, card = sorted(position.legal_cards(), key=cheapest_first)
        card = next((each for each in earlier if holds(position, position.following(each))), card)
        position = position.following(card)
        line.append(card)
    return tuple(line)


def best_line(search: Search, position: Position, ties: Ties) -> BestPlay:
    split = search.best_play(position, ties)
    if isinstance(search, ChecksBestPlay):
        line = _line(position, lambda _, after: search.best_play_is(after, ties, split))
    else:
        line = _line(position, lambda _, after: search.best_play(after, ties) == split)
    return BestPlay(ties, PerSeat(split), line)


def defence_against(search: Search, position: Position, seat: Seat) -> Defence:
    tricks = search.guarantee(position, seat)

    def holds(before: Position, after: Position) -> bool:
        if before.to_play == seat:
            return search.can_reach(after, seat, tricks)
        return not search.can_reach(after, seat, tricks + 1)

    return Defence(seat, tricks, _line(position, holds))
