"""The `compare` and `advise` commands."""

from typing import Annotated

import typer

from threetwofive.analysis.players.roster import ROSTER
from threetwofive.api import advising, comparing
from threetwofive.cli.completion import complete_ruleset
from threetwofive.cli.shared import (
    JobsFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    TrumpFlag,
    all_rules_from,
    print_json,
    progress_bar,
    rules_from,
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


def advise(
    question: Annotated[str, typer.Argument(metavar="trump|return|card")],
    hand: Annotated[str, typer.Option(metavar="CARDS", help="Your hand as it was dealt.")],
    seat: Annotated[
        str | None, typer.Option(metavar="5|3|2", help="Yours.  [default: 5, or the seat on turn]")
    ] = None,
    trump: TrumpFlag = None,
    pulled: Annotated[str, typer.Option(metavar="CARDS", help="The cards that you pulled.")] = "",
    victims: Annotated[
        str | None,
        typer.Option("--from", metavar="SEATS", help="Whom from: one seat, or one a card."),
    ] = None,
    returned: Annotated[
        str, typer.Option(metavar="CARDS", help="The cards that you gave back.")
    ] = "",
    lost: Annotated[str, typer.Option(metavar="CARDS", help="The cards pulled from you.")] = "",
    to: Annotated[str | None, typer.Option(metavar="SEATS", help="Who pulled them.")] = None,
    got: Annotated[str, typer.Option(metavar="CARDS", help="The cards that you got back.")] = "",
    played: Annotated[str, typer.Option(metavar="CARDS", help="Every card played so far.")] = "",
    samples: Annotated[int, typer.Option(metavar="N", help="Deals to imagine.")] = advising.SAMPLES,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank your choices from your own view of the table.

    \b
    Examples:
      threetwofive advise trump --hand "AS KS 9H 8H QD"
      threetwofive advise return --hand AKQ9.A8.KJ.T9 --trump S --pulled KH --from 3
      threetwofive advise card --hand JT7.KQT.A98.K --trump S --played "KD QD"
    """
    from threetwofive.display.advice import show_advice

    with progress_bar("Imagining deals") as progress:
        advice = advising.advise(
            question,
            hand,
            seat=seat,
            trump=trump,
            pulled=pulled,
            from_=victims,
            lost=lost,
            to=to,
            got=got,
            returned=returned,
            played=played,
            rules=rules_from(rules, settings),
            samples=samples,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    if as_json:
        print_json(advice.to_json())
    else:
        show_advice(Screen(), advice)
