"""Solving one position, or a stream of them."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from threetwofive.api.arguments import checked
from threetwofive.api.soundness import solvable
from threetwofive.common.errors import InputError, one_of
from threetwofive.engine.exchanges import as_dealt
from threetwofive.engine.following import followed
from threetwofive.engine.notation.cards import CardsLike
from threetwofive.engine.notation.entries import Entry
from threetwofive.engine.notation.plays import read_played
from threetwofive.engine.notation.positions import PositionLike, reading_of
from threetwofive.engine.notation.words import read_seat, read_trump
from threetwofive.engine.position import Position
from threetwofive.engine.storage.rulesets import RulesLike, load_rules
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search
from threetwofive.solvers.search.solution import Solution, TrumpTable
from threetwofive.solvers.search.solving import Only, Question, solve_position
from threetwofive.solvers.search.threads import in_order, settled_jobs
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.redeals import annulling_clause
from threetwofive.spec.trumps import nameable_trumps

Solver: TypeAlias = Callable[[PositionLike | Entry], Solution | TrumpTable]

_QUICK_BATCH = 32


@checked
def solve(
    position: PositionLike,
    *,
    rules: RulesLike | None = None,
    trump: str | None = None,
    ties: str = "next",
    only: str | None = None,
    after: CardsLike = (),
    seat: str | int | None = None,
) -> Solution | TrumpTable:
    """The exact values of a position, or with no trump a table of them under every trump.

    `ties` is `next` or `previous`. `only` is `guaranteed` or `best-play`. `after` plays cards
    first. `seat` adds the line in which the other two gang up on that seat.

    >>> solve("5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S").guaranteed
    {'5': 5, '3': 0, '2': 0}
    """
    return solver(rules, trump, ties, only, after, seat)(position)


@checked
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
    from threetwofive.engine.given_deals import entries_at

    sources = entries_at(positions) if isinstance(positions, os.PathLike) else positions
    if isinstance(sources, str | Position) or not isinstance(sources, Iterable):
        raise InputError("solve_many takes a list or other iterable. For one position, use solve.")
    solve_one = solver(rules, trump, ties, only, after, seat)

    def attempt(numbered: tuple[int, PositionLike | Entry]) -> Solution | TrumpTable | InputError:
        number, source = numbered
        try:
            return solve_one(source)
        except InputError as error:
            place = f"{source.place}: " if isinstance(source, Entry) else ""
            error.args = (f"Position {number}: {place}{error}",)
            return error

    threads = settled_jobs(jobs)
    batch = batch_size(only) if threads > 1 else 1  # One thread draws no position ahead.
    return _raising(in_order(attempt, enumerate(sources, 1), threads, batch))


def solver(
    rules: RulesLike | None,
    trump: str | None,
    ties: str,
    only: str | None,
    after: CardsLike,
    seat: str | int | None,
) -> Solver:
    """Check once all that does not depend on the position."""
    loaded = None if rules is None else refuse_impossible(load_rules(rules))
    named = None if trump is None else read_trump(trump)
    plays_nothing = after is None or (isinstance(after, str | tuple) and not after)
    line = () if plays_nothing else read_played(after)
    is_text = isinstance(ties, str) and isinstance(only, str | None) and seat is None
    question = _usual_question(ties, only, None) if is_text else _question(ties, only, seat)

    def solve_one(source: PositionLike | Entry) -> Solution | TrumpTable:
        position, notes = reading_of(source, loaded, named)
        solvable(position)
        steps = followed(position, line) if line else ()
        notes += _annulments(position)
        result = solve_position(current_search(), steps[-1][1] if steps else position, question)
        if isinstance(source, Entry):
            return replace(
                result, line=source.line, label=source.label, sheet=source.sheet, notes=notes
            )
        return replace(result, notes=notes) if notes else result

    return solve_one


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
        f"If {trump.word} is named, hands dealt like these are annulled. {clause.cited(rules)}"
        for trump in ([position.trump] if position.trump else nameable_trumps(rules))
        if (clause := annulling_clause(rules, trump.number, hands))
    )


def batch_size(only: str | None) -> int:
    """Quick positions are solved several at a time."""
    return _QUICK_BATCH if only == Only.GUARANTEED else 1


def _raising(
    results: Iterator[Solution | TrumpTable | InputError],
) -> Iterator[Solution | TrumpTable]:
    for result in results:
        if isinstance(result, InputError):
            raise result
        yield result
