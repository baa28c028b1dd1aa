"""Solving one position, or a stream of them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias, TypeVar

from threetwofive.api.arguments import check_cards
from threetwofive.api.soundness import solvable
from threetwofive.common.errors import InputError, one_of
from threetwofive.common.messages import Message, joined
from threetwofive.engine.exchanges import as_dealt
from threetwofive.engine.position import Position
from threetwofive.formats.notation.cards import CardsLike
from threetwofive.formats.notation.plays import read_played
from threetwofive.formats.notation.words import read_seat, read_trump
from threetwofive.formats.positions.entries import Entry
from threetwofive.formats.positions.lines_of_play import followed
from threetwofive.formats.positions.reader import PositionLike, reading_of
from threetwofive.formats.rulesets import RulesLike, load_rules
from threetwofive.formats.stated_rules import Unstated
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search, search_kind
from threetwofive.solvers.search.solution import Solution, TrumpTable
from threetwofive.solvers.search.solver import Only, Question, refuse_too_long, solve_positions
from threetwofive.solvers.search.threads import in_order, settled_jobs
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.redeals import first_to_annul
from threetwofive.spec.trumps import nameable_trumps

Source = TypeVar("Source", bound=PositionLike | Entry)
Result: TypeAlias = Solution | TrumpTable

_QUICK_BATCH = 32


def solve(
    position: PositionLike,
    *,
    rules: RulesLike | None = None,
    trump: str | None = None,
    ties: str = "next",
    only: str | None = None,
    after: CardsLike = (),
    seat: str | int | None = None,
    jobs: int | None = None,
) -> Solution | TrumpTable:
    """The exact values of a position, or with no trump a table of them under every trump.

    `ties` is `next` or `previous`. `only` is `guaranteed` or `best-play`. `after` plays cards
    first. `seat` adds the line in which the other two gang up on that seat. A hard whole solution
    uses a second core, unless `jobs` is 1.

    >>> solve("5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S").guaranteed
    {'5': 5, '3': 0, '2': 0}
    """
    return Solver(rules, trump, ties, only, after, seat).solve(position, jobs)


def solve_many(
    positions: Iterable[PositionLike] | os.PathLike[str],
    *,
    rules: RulesLike | None = None,
    trump: str | None = None,
    ties: str = "next",
    only: str | None = None,
    after: CardsLike = (),
    seat: str | int | None = None,
    jobs: int | None = None,
) -> Iterator[Solution | TrumpTable]:
    """Solve positions in order as they are drawn, on `jobs` threads (default: every core).

    A `Path` is read as a file of positions, and each result has its `line` and `label`.
    A bad position raises `InputError` in its place.
    """
    from threetwofive.formats.positions.given_deals import entries_at

    sources = entries_at(positions) if isinstance(positions, os.PathLike) else positions
    if isinstance(sources, str | Position) or not isinstance(sources, Iterable):
        raise InputError("solve_many takes a list or other iterable. For one position, use solve.")
    solver, threads = Solver(rules, trump, ties, only, after, seat), settled_jobs(jobs)
    batch = solver.batch_size if threads > 1 else 1  # One thread draws no position ahead.
    boxed = ([source] for source in sources)  # A bare None would be taken for a pause.
    return _raising(
        in_order(lambda boxes: solver.attempt([each for [each] in boxes]), boxed, threads, batch)
    )


class Solver:
    """One question for any number of positions. All that needs no position is checked once."""

    def __init__(
        self,
        rules: RulesLike | Unstated | None,
        trump: str | None,
        ties: str,
        only: str | None,
        after: CardsLike,
        seat: str | int | None,
    ) -> None:
        self._rules = (
            rules if isinstance(rules, Unstated | None) else refuse_impossible(load_rules(rules))
        )
        self._trump = None if trump is None else read_trump(trump)
        check_cards("after", after)
        plays_nothing = after is None or (isinstance(after, str | tuple) and not after)
        self._line = () if plays_nothing else read_played(after)
        is_text = isinstance(ties, str) and isinstance(only, str | None) and seat is None
        self._question = (_usual_question if is_text else _question)(ties, only, seat)

    @property
    def batch_size(self) -> int:
        """Quick positions are solved several at a time."""
        is_quick = self._question.only == Only.GUARANTEED and search_kind() != "reference"
        return _QUICK_BATCH if is_quick else 1

    def solve(self, source: PositionLike | Entry, jobs: int | None = 1) -> Result:
        position, notes = self._read(source)
        has_spare_core = settled_jobs(jobs) > 1
        [result] = solve_positions(current_search(), [position], self._question, has_spare_core)
        return _with_origin(result, source, notes)

    def attempt(self, sources: list[Source]) -> list[tuple[Source, Result | InputError]]:
        """Each source with its result, or with its fault."""
        readings: dict[int, tuple[Position, tuple[str, ...]]] = {}
        results: dict[int, Result | InputError] = {}
        for index, source in enumerate(sources):
            try:
                readings[index] = self._read(source)
            except InputError as error:
                results[index] = error
        positions = [position for position, _ in readings.values()]
        solved = solve_positions(current_search(), positions, self._question)
        for (index, (_, notes)), result in zip(readings.items(), solved, strict=True):
            results[index] = _with_origin(result, sources[index], notes)
        return [(source, results[index]) for index, source in enumerate(sources)]

    def _read(self, source: PositionLike | Entry) -> tuple[Position, tuple[str, ...]]:
        """The position to solve, and the notes on it."""
        position, notes = reading_of(source, self._rules, self._trump)
        solvable(position)
        steps = followed(position, self._line) if self._line else ()
        reached = steps[-1][1] if steps else position
        refuse_too_long(current_search(), reached, self._question)
        return reached, notes + _annulments(position)


def _with_origin(result: Result, source: PositionLike | Entry, notes: tuple[str, ...]) -> Result:
    if isinstance(source, Entry):
        return replace(
            result, line=source.line, label=source.label, sheet=source.sheet, notes=notes
        )
    return replace(result, notes=notes) if notes else result


def _question(ties: str, only: str | None, seat: str | int | None) -> Question:
    return Question(
        Ties(one_of(ties, Ties, "a way to break ties")),
        None if only is None else Only(one_of(only, Only, "something to solve for")),
        None if seat is None else read_seat(seat),
    )


_usual_question = lru_cache(maxsize=16)(_question)


def _annulments(position: Position) -> tuple[str, ...]:
    """A note for each trump under which hands like these, as dealt, would not be played."""
    rules = position.rules
    if not rules.own or position.tricks_left < HAND_SIZE or position.trick:
        return ()
    hands = as_dealt(position.masks, position.exchanges)
    return tuple(
        Message(
            f"If {trump.word} is named, hands dealt like these are annulled. ", clause.cited(rules)
        )
        for trump in ([position.trump] if position.trump else nameable_trumps(rules))
        if (clause := first_to_annul(rules, trump.number, hands))
    )


def _raising(attempts: Iterator[tuple[object, Result | InputError]]) -> Iterator[Result]:
    for number, (source, result) in enumerate(attempts, 1):
        if isinstance(result, InputError):
            place = source.place if isinstance(source, Entry) else ""
            result.message = joined([f"Position {number}", place, result.message], ": ")
            raise result
        yield result
