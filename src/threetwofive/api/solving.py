"""Solving one position, or a stream of them."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from threetwofive.api import positions as reading
from threetwofive.engine.notation import PositionLike
from threetwofive.engine.position import Position
from threetwofive.engine.position_files import entries_in
from threetwofive.engine.typed import CardsLike, read_cards, read_seat, read_trump
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search
from threetwofive.solvers.search.solution import Solution, TrumpTable
from threetwofive.solvers.search.solving import Only, Question, solve_position
from threetwofive.solvers.search.threads import in_order, settled_jobs
from threetwofive.spec.errors import InputError, one_of
from threetwofive.spec.files import explained
from threetwofive.spec.loading import RulesLike, load_rules
from threetwofive.spec.pack_checks import refuse_impossible

_QUICK_BATCH = 16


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

    A `Path` is read as a file of positions. A bad position raises `InputError` in its place.
    """
    if isinstance(positions, os.PathLike):
        positions = _texts_in(Path(positions))
    if isinstance(positions, str | Position) or not isinstance(positions, Iterable):
        raise InputError("solve_many takes a list or other iterable. For one position, use solve.")
    solve_one = or_error(solver(rules, trump, ties, only, after, seat))
    return _raising(in_order(solve_one, positions, settled_jobs(jobs), batch_size(only)))


def _texts_in(path: Path) -> Iterator[str]:
    with explained("read", path), path.open("rb") as file:
        yield from (entry.text for entry in entries_in(file))


def solver(
    rules: RulesLike | None,
    trump: str | None,
    ties: str,
    only: str | None,
    after: CardsLike,
    seat: str | int | None,
) -> Callable[[PositionLike], Solution | TrumpTable]:
    """Check once all that does not depend on the position."""
    loaded = None if rules is None else refuse_impossible(load_rules(rules))
    named = None if trump is None else read_trump(trump)
    cards = read_cards(after or ())
    question = Question(
        Ties(one_of(ties, Ties, "a way to break ties")),
        None if only is None else Only(one_of(only, Only, "something to solve for")),
        None if seat is None else read_seat(seat),
    )

    def solve_one(text: PositionLike) -> Solution | TrumpTable:
        position = reading.position(text, rules=loaded, trump=named).after(cards)
        return solve_position(current_search(), position, question)

    return solve_one


def batch_size(only: str | None) -> int:
    """Quick positions go to a thread several at a time."""
    return _QUICK_BATCH if only == Only.GUARANTEED else 1


def or_error(
    solve_one: Callable[[PositionLike], Solution | TrumpTable],
) -> Callable[[PositionLike], Solution | TrumpTable | InputError]:
    def attempt(text: PositionLike) -> Solution | TrumpTable | InputError:
        try:
            return solve_one(text)
        except InputError as error:
            return error

    return attempt


def _raising(
    results: Iterator[Solution | TrumpTable | InputError],
) -> Iterator[Solution | TrumpTable]:
    for number, result in enumerate(results, 1):
        if isinstance(result, InputError):
            result.args = (f"Position {number}: {result}",)
            raise result
        yield result
