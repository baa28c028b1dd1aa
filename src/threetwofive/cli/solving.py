"""The `solve` and `deal` commands."""

import json
import os
import select
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Annotated, BinaryIO

import typer

from threetwofive.api import positions
from threetwofive.api.solving import batch_size, or_error, solver
from threetwofive.cli.shared import (
    BAD_INPUT,
    JobsFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    TrumpFlag,
    print_json,
    progress_bar,
    rules_from,
    tell,
)
from threetwofive.display.screen import Screen
from threetwofive.display.solutions import one_line, show_result
from threetwofive.engine.notation import EXAMPLE, PositionLike
from threetwofive.engine.position_files import Entry, entries_in
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.solution import Solution, TrumpTable
from threetwofive.solvers.search.threads import in_order, settled_jobs
from threetwofive.spec.errors import InputError
from threetwofive.spec.files import explained


def solve(
    position: Annotated[
        list[str] | None, typer.Argument(metavar="POSITION", help="The hands, trump and so on.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Option("--file", metavar="FILE", help="A text or CSV file; - is standard input."),
    ] = None,
    trump: TrumpFlag = None,
    ties: Annotated[
        str, typer.Option(metavar="next|previous", help="Whom a free choice goes against.")
    ] = "next",
    only: Annotated[
        str | None, typer.Option(metavar="guaranteed|best-play", help="Work out this alone.")
    ] = None,
    after: Annotated[str, typer.Option(metavar="CARDS", help="Play these cards first.")] = "",
    seat: Annotated[
        str | None,
        typer.Option(metavar="5|3|2", help="Show the other two ganging up on this seat."),
    ] = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the exact tricks of each seat, with all hands open.

    \b
    Examples:
      threetwofive solve "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"
      threetwofive deal --count 100 | threetwofive solve --file - --only guaranteed
    """
    chosen, threads = rules_from(rules, settings), settled_jobs(jobs)
    solve_one = solver(chosen, trump, ties, only, after, seat)
    if bool(position) == (file is not None):
        raise InputError(f'Give either a position or --file. A position looks like "{EXAMPLE}".')
    if position and len(position) == 1 and (position[0] == "-" or os.path.isfile(position[0])):
        raise InputError(f"To solve the positions in a file, write --file {position[0]}")
    if file is not None:
        heading = None
        if only and not seat and not as_json:
            order = ", ".join(law_for(chosen, None).order)
            heading = (
                f"# {only} tricks of seats 5-3-2. Rules: {chosen.name}. Order of play: {order}."
            )
        _solve_file(file, solve_one, threads, batch_size(only), as_json, heading)
    elif as_json:
        print_json(solve_one(" ".join(position or ())).to_json())
    else:
        show_result(Screen(), solve_one(" ".join(position or ())))


@contextmanager
def _opened(file: str) -> Iterator[BinaryIO]:
    if file == "-":
        if sys.stdin is None:
            raise InputError("Standard input is closed.")
        yield sys.stdin.buffer
        return
    with explained("read", file):
        stream = open(file, "rb")  # noqa: SIM115
    with stream:
        yield stream


def _size_of(stream: BinaryIO) -> int | None:
    """The bytes in an ordinary file, or None for a pipe."""
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _solve_file(
    file: str,
    solve_one: Callable[[PositionLike], Solution | TrumpTable],
    threads: int,
    batch: int,
    as_json: bool,
    heading: str | None,
) -> None:
    """Stream the results. Given a `heading`, each takes one line under it."""
    attempt, screen = or_error(solve_one), Screen()
    solved = failed = 0

    def answer(entry: Entry) -> tuple[int, str | Solution | TrumpTable | InputError]:
        result = attempt(entry.text)
        if isinstance(result, InputError) or not (as_json or heading):
            return entry.line, result
        return entry.line, json.dumps(result.to_json()) if as_json else one_line(result)

    # Results on the terminal are their own sign of progress, and a bar would tear them.
    with _opened(file) as stream, progress_bar("Solving", not sys.stdout.isatty()) as progress:
        size = _size_of(stream)
        may_go_quiet = size is None and os.name == "posix"

        def would_wait() -> bool:
            return may_go_quiet and not select.select([stream], [], [], 0)[0]

        with closing(in_order(answer, entries_in(stream), threads, batch, would_wait)) as answers:
            for line, result in answers:
                if heading and not solved + failed:
                    print(heading)
                if isinstance(result, InputError):
                    failed += 1
                    if as_json:
                        print_json({"line": line, "error": str(result)})
                    else:
                        tell(f"Line {line}: {result}")
                    continue
                if isinstance(result, str):
                    sys.stdout.write(result + "\n")
                else:
                    screen.say(("\n" if solved else "") + f"Line {line}", "bold")
                    show_result(screen, result)
                solved += 1
                if size is None:
                    sys.stdout.flush()
                if not solved % batch:
                    progress(stream.tell() if size else solved, size)
    if not solved + failed:
        raise InputError(f"There is no position in {'standard input' if file == '-' else file}.")
    if failed:
        raise typer.Exit(BAD_INPUT)


def deal(
    count: Annotated[int, typer.Option(metavar="N", help="How many deals.")] = 1,
    fix: Annotated[str, typer.Option(metavar="HANDS", help="Cards to hold in given hands.")] = "",
    trump: TrumpFlag = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Deal random positions, one a line.

    \b
    Example:
      threetwofive deal --count 5 --seed 1 --fix "5:AK..."
    """
    chosen = rules_from(rules, settings)
    deals = positions.deal(count, seed=seed, fix=fix, trump=trump, rules=chosen)
    if seed is None or sys.stderr.isatty():
        tell(f"# Seed {deals.seed}. Rules: {chosen.name}.")
    for line in map(json.dumps, deals.to_json()) if as_json else deals:
        print(line)
