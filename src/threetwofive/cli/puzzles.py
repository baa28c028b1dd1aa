"""The `puzzles` command."""

from typing import Annotated

import typer

from threetwofive.analysis.puzzles.rule_questions import TOPICS
from threetwofive.analysis.puzzles.sets import PuzzleSet
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.api import puzzling
from threetwofive.cli.shared import (
    FINDING,
    ForceFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    print_json,
    progress_bar,
    rules_from,
    tell,
)
from threetwofive.common.errors import InputError
from threetwofive.common.wording import counted, listed
from threetwofive.display.puzzles import show_puzzles
from threetwofive.display.screen import Screen

THEME_HELP = "\n\n".join(
    [
        "Themes of play puzzles:",
        *(f"{name}: {theme.test}" for name, theme in THEMES.items()),
        f"Themes of rules puzzles: {', '.join(TOPICS)}.",
    ]
)


def puzzles(
    count: Annotated[int, typer.Option(metavar="N", help="How many.")] = 10,
    kind: Annotated[
        str | None, typer.Option(metavar="play|trump|return|rules", help="[default: play]")
    ] = None,
    cards: Annotated[
        str | None, typer.Option(metavar="N[-M]", help="Cards in a hand, 3 to 10.  [default: 4-7]")
    ] = None,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help="One of those below.")] = None,
    difficulty: Annotated[str, typer.Option(metavar="N[-M]", help="An estimate, 1 to 5.")] = "1-5",
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For the page and the set.")
    ] = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a page to solve them on, or to print.")
    ] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="Save the set.")] = None,
    graphs: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Draw and export each puzzle's play.")
    ] = None,
    verify: Annotated[
        str | None, typer.Option(metavar="FILE", help="Check a saved set instead of making one.")
    ] = None,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Make teaching puzzles that have exactly one answer, from easy to hard.

    \b
    Examples:
      threetwofive puzzles --count 20 --theme ducking --html ducking.html --out ducking.json
      threetwofive puzzles --verify ducking.json
    """
    if verify is not None and (rules or settings or kind or cards or theme):
        raise InputError(
            "A saved set has its own rules and puzzles, so --verify takes no choice of them."
        )
    with progress_bar("Finding puzzles") as progress:
        made = puzzling.puzzles(
            count,
            kind=kind,
            cards=cards,
            theme=theme,
            difficulty=difficulty,
            title=title,
            rules=rules_from(rules, settings),
            seed=seed,
            html=html,
            out=out,
            graphs=graphs,
            verify=verify,
            force=force,
            progress=progress,
        )
    written = [path for path in (html, out, graphs) if path and made.puzzles and not made.faults]
    if verify is not None:
        _report(made, as_json)
    elif as_json:
        for line in made.to_json():
            print_json(line)
    elif written:
        print(
            f"Made {counted(len(made), 'puzzle')} under {made.rules.name}, with seed {made.seed}."
        )
    elif made.puzzles:
        show_puzzles(Screen(), made)
    if written:
        tell(f"Wrote {' and '.join(written)}.")
    if made.shortfall:
        tell(made.shortfall)
    if made.shortfall or made.faults:
        raise typer.Exit(FINDING)


def _report(made: PuzzleSet, as_json: bool) -> None:
    if as_json:
        verdict = {"sound": not made.faults, "count": len(made), "faults": made.faults}
        print_json({"rules": made.rules.name, **verdict, "unchecked": made.unchecked})
        return
    screen = Screen()
    for line in made.faults or [f"Sound: {counted(len(made), 'puzzle')} under {made.rules.name}."]:
        screen.say(line)
    if made.unchecked:
        screen.say(f"The {listed(made.unchecked)} are unchecked: this older set has no checksums.")
