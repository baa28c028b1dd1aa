"""The `train` and `tournament` commands."""

from typing import Annotated

import typer

from threetwofive.api import players as api
from threetwofive.cli.shared import (
    ForceFlag,
    JobsFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    print_json,
    progress_bar,
    rules_from,
    tell,
)
from threetwofive.display.screen import Screen


def train(
    out: Annotated[str, typer.Option(metavar="FILE", help="Save the player here as it goes.")],
    start: Annotated[
        str | None, typer.Option(metavar="FILE", help="Go on from a player that train saved.")
    ] = None,
    deals: Annotated[
        int, typer.Option(metavar="N", help="Deals of self-play.")
    ] = api.TRAINING_DEALS,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Adapt the trained player to your rules, and measure what that gained.

    \b
    Example:
      threetwofive train --rules ours.toml --out ours.player
    """
    from threetwofive.display.players import show_training

    with progress_bar("Training") as progress:
        result = api.train(
            rules=rules_from(rules, settings),
            out=out,
            start=start,
            deals=deals,
            seed=seed,
            jobs=jobs,
            force=force,
            progress=progress,
        )
    if as_json:
        print_json(result.to_json())
    else:
        show_training(Screen(), result)
    tell(f"Wrote {out}. To seat it: --players {out}")


def tournament(
    players: Annotated[
        list[str],
        typer.Argument(metavar="PLAYER", help="A name, a file from train, or module:Class."),
    ],
    deals: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Play single deals.  [default: {api.TOURNAMENT_DEALS}]"),
    ] = None,
    matches: Annotated[int | None, typer.Option(metavar="N", help="Play whole matches.")] = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Seat players in every order on the same cards, and give each one's margins.

    \b
    Examples:
      threetwofive tournament trained simple --deals 1000
      threetwofive tournament trained simple mine:MyPlayer --matches 100
    """
    from threetwofive.display.players import show_tournament

    with progress_bar("Playing") as progress:
        result = api.tournament(
            *players,
            rules=rules_from(rules, settings),
            deals=deals,
            matches=matches,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    if as_json:
        print_json(result.to_json())
    else:
        show_tournament(Screen(), result)
