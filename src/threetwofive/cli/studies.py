"""The `compare` command."""

from typing import Annotated

import typer

from threetwofive.analysis.players.roster import ROSTER
from threetwofive.api import comparing
from threetwofive.cli.completion import complete_ruleset
from threetwofive.cli.shared import (
    JobsFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    all_rules_from,
    print_json,
    progress_bar,
    tell,
)
from threetwofive.display.screen import Screen
from threetwofive.display.studies import show_study


def compare(
    rulesets: Annotated[
        list[str] | None, typer.Argument(metavar="RULESET", autocompletion=complete_ruleset)
    ] = None,
    deals: Annotated[int | None, typer.Option(metavar="N", help="Play single deals.")] = None,
    matches: Annotated[int | None, typer.Option(metavar="N", help="Play whole matches.")] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="OPTION=A/B", help="A ruleset for each value.")
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="P[,P,P]",
            help=f"Of {', '.join(ROSTER)}.  [default: simple for deals, sampling for matches]",
        ),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER", help="Keep the study, its report and rows. Run again to resume."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write the report and rows afresh.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Play rulesets on the same cards, and measure each later one against the first.

    \b
    Examples:
      threetwofive compare playmore pagat --deals 2000
      threetwofive compare --vary keep=0/1/2 --matches 100 --out keep-study
    """
    names: list[str | None] = [*([rules] if rules else ()), *(rulesets or ())]
    with progress_bar("Playing") as progress:
        study = comparing.compare(
            *all_rules_from(names or [None], settings),
            deals=deals,
            matches=matches,
            vary=vary,
            players=players,
            seed=seed,
            jobs=jobs,
            out=out,
            cluster=cluster,
            force=force,
            progress=progress,
        )
    if as_json:
        print_json(study.to_json())
    else:
        show_study(Screen(), study)
    if out:
        tell(f"The report is {study.folder.path / 'report.html'}, with the rows beside it.")
