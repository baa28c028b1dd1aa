"""The `rules check`, `rules differ` and `rules conflicts` commands."""

import re
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from threetwofive.api import checks
from threetwofive.cli.completion import complete_ruleset
from threetwofive.cli.shared import (
    FINDING,
    ForceFlag,
    JsonFlag,
    RulesFlag,
    SetFlag,
    all_rules_from,
    print_json,
    progress_bar,
    rules_from,
    tell,
)
from threetwofive.common.errors import InputError
from threetwofive.common.files import exists
from threetwofive.display.screen import Screen

WitnessFlag: TypeAlias = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Save a match that leads to the finding, for replay."),
]


def _tell_witness(path: str | None, is_written: bool) -> None:
    if path and is_written and exists(path):
        tell(f"Wrote the match. To go through it: threetwofive replay {path}")


def check(
    rulesets: Annotated[
        list[str] | None, typer.Argument(metavar="RULESET", autocompletion=complete_ruleset)
    ] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Check the rulesets as one.")] = False,
    tables: Annotated[
        bool, typer.Option("--tables", help="Prove the compiled search's tables too.")
    ] = False,
    smtlib: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each query here as SMT-LIB.")
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="List every check, and the facts about returns.")
    ] = False,
    witness: WitnessFlag = None,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Prove that a match can be played to its end, or show what breaks and how to repair it.

    \b
    Examples:
      threetwofive rules check --set pull-together=true
      threetwofive rules check wikipedia kitty --merge
    """
    from threetwofive.display.checks import show_background, show_codes, show_report

    names: list[str | None] = [*(rulesets or ()), *([rules] if rules else ())]
    chosen = all_rules_from(names or [None], settings)
    if witness and len(chosen) > 1 and not merge:
        raise InputError("--witness takes one ruleset, or several with --merge.")
    groups = [chosen] if merge else [[each] for each in chosen]
    screen, is_sound = Screen(), True
    for number, group in enumerate(groups, 1):
        folder = smtlib
        if smtlib and len(groups) > 1:
            folder = smtlib / re.sub(r"[^\w=,-]+", "_", f"{number}-{group[0].name}")[:100]
        with progress_bar("Checking") as progress:
            report = checks.check(
                *group,
                merge=merge,
                tables=tables,
                smtlib=folder,
                witness=witness,
                force=force,
                progress=progress,
            )
        is_sound &= report.sound
        if as_json:
            print_json(report.to_json())
        else:
            if number > 1:
                screen.say()
            show_report(screen, report)
            show_codes(screen, report)
            if details or tables:
                show_background(screen, report)
            else:
                screen.say()
                screen.note("--details lists every check.")
        _tell_witness(witness, bool(report.witness()))
    if not is_sound:
        raise typer.Exit(FINDING)


def differ(
    rulesets: Annotated[list[str], typer.Argument(metavar="A B", autocompletion=complete_ruleset)],
    witness: WitnessFlag = None,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a situation that two rulesets judge differently, or prove that there is none.

    \b
    Example:
      threetwofive rules differ pagat wikipedia
    """
    from threetwofive.display.checks import show_differences

    names = [*([rules] if rules else ()), *rulesets]
    if len(names) != 2:
        raise InputError(f"Name two rulesets, not {len(names)}.")
    found = checks.differ(*all_rules_from(names, settings), witness=witness, force=force)
    if as_json:
        print_json(found.to_json())
    else:
        show_differences(Screen(), found)
    _tell_witness(witness, bool(found.differences))
    if not found.same:
        raise typer.Exit(FINDING)


def conflicts(
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the map here.")] = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the map here, as a page.")
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Print the names of the options and checks.")
    ] = False,
    graphml: Annotated[
        str | None, typer.Option(metavar="FILE", help="Export the map here.")
    ] = None,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Map every conflict among the options.

    \b
    Example:
      threetwofive rules conflicts --html conflicts.html
    """
    from threetwofive.display.conflict_map import show_map, show_map_in_codes

    if rules or settings:
        name = rules_from(rules, settings).name
        tell(f"The map is the same for all rules. `rules check` gives the conflicts within {name}.")
    with progress_bar("Mapping conflicts") as progress:
        found = checks.conflicts(
            svg=svg, html=html, graphml=graphml, force=force, progress=progress
        )
    if as_json:
        print_json(found.to_json())
    else:
        (show_map_in_codes if details else show_map)(Screen(), found)
