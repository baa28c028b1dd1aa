"""What `solve` does once its words are read."""

import os

from threetwofive.api.solutions import Solver
from threetwofive.cli.output import print_json
from threetwofive.cli.settings import rules_if_given, settings_from
from threetwofive.common.errors import InputError
from threetwofive.display.flags import with_flags
from threetwofive.formats.positions.reader import EXAMPLE
from threetwofive.formats.rulesets import load_rules
from threetwofive.formats.stated_rules import RulesChoice, Unstated
from threetwofive.solvers.search.threads import settled_jobs


def rules_choice(rules: str | None, settings: list[str] | None) -> RulesChoice:
    chosen = rules_if_given(rules, settings, None)  # It refuses a bad setting at once.
    if settings and not rules:  # They change the rules that each position names.
        return Unstated(load_rules(), tuple(settings_from(settings).items()))
    return chosen


def run_solve(
    *,
    position: list[str] | None = None,
    file: str | None = None,
    trump: str | None = None,
    ties: str = "next",
    only: str | None = None,
    after: str = "",
    seat: str | None = None,
    outcomes: bool = False,
    rules: str | None = None,
    settings: list[str] | None = None,
    jobs: int | None = None,
    as_json: bool = False,
) -> None:
    chosen = rules_choice(rules, settings)
    threads, solver = settled_jobs(jobs), Solver(chosen, trump, ties, only, after, seat)
    if bool(position) == (file is not None):
        raise InputError(f'Give either a position or --file. A position looks like "{EXAMPLE}".')
    if position and len(position) == 1 and (position[0] == "-" or os.path.isfile(position[0])):
        raise InputError(f"To solve the positions in a file, write --file {position[0]}")
    if outcomes and (only or file):
        raise InputError(
            "--outcomes is for one whole solution, so it takes neither --only nor --file."
        )
    # Rich and the readers of files are slow to load, so each is loaded only where it serves.
    if file is not None:
        from threetwofive.cli.solution_files import solve_file

        brief = only if only and not seat and not as_json else None
        solve_file(file, solver, threads, as_json, brief)
        return
    result = with_flags(solver.solve(" ".join(position or ()), threads))
    if as_json:
        print_json(result.to_json())
    else:
        from threetwofive.display.screen import Screen
        from threetwofive.display.solutions import show_result

        show_result(Screen(), result, outcomes)
