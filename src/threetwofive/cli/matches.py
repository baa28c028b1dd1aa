"""The `play`, `replay`, `review` and `score` commands."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from threetwofive.analysis.players.recording import MOST_DEALS
from threetwofive.analysis.players.roster import DEFAULT_PLAYER, ROSTER, seated, seated_again
from threetwofive.api import matches, reviewing, scoring
from threetwofive.cli.keyboard import Human, LeftTheTable
from threetwofive.cli.shared import (
    FINDING,
    ForceFlag,
    JobsFlag,
    JsonFlag,
    RulesFlag,
    SeedFlag,
    SetFlag,
    TrumpFlag,
    print_json,
    progress_bar,
    rules_if_given,
    tell,
)
from threetwofive.common.errors import InputError
from threetwofive.common.files import exists
from threetwofive.display.reviews import show_deals
from threetwofive.display.screen import Screen
from threetwofive.display.sheets import show_replay, show_sheet, told
from threetwofive.engine.match import Match
from threetwofive.engine.record import Move, load_record
from threetwofive.engine.shuffling import settled_seed

_DEALS_BETWEEN_NOTES = 1000

NamesFlag = Annotated[str | None, typer.Option(metavar="A,B,C", help="The players' names.")]


def play(
    players: Annotated[
        str | None,
        typer.Option(
            metavar="P[,P,P]",
            help=f"One for all or three, of human, {', '.join(ROSTER)}, a file from train, or "
            f"module:Class.  [default: {DEFAULT_PLAYER}]",
        ),
    ] = None,
    names: NamesFlag = None,
    deals: Annotated[
        str | None, typer.Option(metavar="FILE", help="Positions to deal before any random ones.")
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="RECORD", help="Save the match here as it goes.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="RECORD", help="Go on with an unfinished match.")
    ] = None,
    force: ForceFlag = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: SeedFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a match between computer players, or take a seat yourself.

    \b
    Examples:
      threetwofive play --players simple,simple,random --seed 1 --out match.json
      threetwofive play --players human,trained,trained --out mine.json
    """
    screen = Screen(sys.stderr if as_json else None)
    out = out or resume
    resumes = out is not None and exists(out) and not force
    roster = {**ROSTER, **dict.fromkeys(("human", "you", "me"), lambda: Human(screen))}
    stored = None
    if resumes and players is None:
        with suppress(InputError):  # What is wrong with the file is told below.
            stored = load_record(str(out)).players
    table = seated_again(stored, roster) if stored else seated(players or DEFAULT_PLAYER, roster)
    people = [at for at, player in enumerate(table) if isinstance(player, Human)]
    if seed is None and not resumes:
        seed = settled_seed(None)

    def watch(before: Match, move: Move, after: Match) -> None:
        if people or not as_json:
            for line in told(before, move, after, [before.names[at] for at in people]):
                screen.say(line)

    chosen = rules_if_given(rules, settings, resume)
    try:
        with progress_bar("Playing", as_json and not people) as bar:

            def progress(done: int, total: int | None) -> None:
                bar(done, total)
                if not done % _DEALS_BETWEEN_NOTES:
                    tell(f"Note: {done:,} deals played. A match stops after {MOST_DEALS:,}.")

            result = matches.play(
                table,
                rules=chosen,
                names=names,
                deals=deals,
                seed=seed,
                out=out,
                resume=resume,
                force=force,
                watch=watch,
                progress=progress,
            )
    except LeftTheTable:
        tell(
            f"Saved. To go on: threetwofive play --resume {out}"
            if out
            else f"Not saved, as there was no --out. --seed {seed} deals the same cards."
        )
        return
    if as_json:
        print_json(result.to_json())
    else:
        screen.say()
        show_sheet(screen, result.sheet)
        screen.note(f"Seed {result.record.seed}." + (f" Saved as {out}." if out else ""))


def replay(
    record: Annotated[
        str, typer.Argument(metavar="RECORD", help="A file that play saved, or a typed evening.")
    ],
    as_text: Annotated[
        bool, typer.Option("--text", help="Write the match out as a typed evening.")
    ] = False,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Referee a record, under its own rules or others, and name its first illegal move.

    \b
    Examples:
      threetwofive replay match.json
      threetwofive replay match.json --text > evening.txt
    """
    if as_text and as_json:
        raise InputError("Give --text or --json, not both.")
    verdict = matches.replay(record, rules=rules_if_given(rules, settings, record))
    if as_text and not verdict.fault:
        sys.stdout.write(matches.evening(verdict))
        return
    if as_json:
        print_json(verdict.to_json())
    else:
        show_replay(Screen(), verdict)
    if verdict.fault:
        raise typer.Exit(FINDING)


def review(
    source: Annotated[list[str], typer.Argument(metavar="POSITION|RECORD")],
    played: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The cards played from the position.")
    ] = None,
    trump: TrumpFlag = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Give the verdict with open hands alone, at once.")
    ] = False,
    player: Annotated[
        str | None, typer.Option(metavar="FILE", help="Judge by a file from train.")
    ] = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Imagine other deals.  [default: 0]")
    ] = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Tell each mistake from bad luck, and say why, in a match or from a position.

    \b
    Examples:
      threetwofive review "AKQ9.A8.KJ.T9 JT7.KQT.A98.K trump:S" --played "9S 8S TS"
      threetwofive review match.json
      threetwofive review evening.txt
    """
    chosen = rules_if_given(rules, settings, " ".join(source))
    try:
        _, deals = reviewing.reviews(
            " ".join(source), played, chosen, trump, exact, player, seed, jobs
        )
    except reviewing.IllegalRecordError as error:
        if as_json:
            print_json(matches.replay(" ".join(source)).to_json())
        tell(str(error))
        raise typer.Exit(FINDING) from None
    if as_json:
        for deal in deals:
            print_json(deal.to_json())
    else:
        show_deals(Screen(), deals)


def score(
    deals: Annotated[
        list[str],
        typer.Argument(
            metavar="TRICKS", help="Each deal's tricks for seats 5,3,2, or a file of the match."
        ),
    ],
    names: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,C",
            help="The first deal's seats 5,3,2. Tricks are then entered in this order of names.",
        ),
    ] = None,
    owe: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DEAL:VICTIM[:PULLER]",
            help="A debt from that deal is owed in tricks. Use names, or that deal's seats.",
        ),
    ] = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Keep the score sheet: points, the next seats, who pulls from whom, and who has won.

    \b
    Examples:
      threetwofive score 7,1,2 4,4,2
      threetwofive score 7,1,2 3,5,2 --names A,B,C --rules wikipedia --owe 1:B
    """
    sheet = scoring.score(
        *deals, names=names, owe=owe, rules=rules_if_given(rules, settings, deals[0])
    )
    if as_json:
        for line in sheet.to_json():
            print_json(line)
        return
    screen = Screen()
    show_sheet(screen, sheet)
    if names is None and not scoring.file_named(deals[0]):
        screen.note("A, B and C sat in seats 5, 3 and 2 for the first deal. --names names them.")
