"""The command's entry point: its subcommands, and how every failure ends."""

import io
import os
import re
import signal
import sys
import threading
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from threetwofive import __version__
from threetwofive.cli import (
    advice,
    checking,
    completion,
    matches,
    players,
    puzzles,
    rulesets,
    solving,
    studies,
)
from threetwofive.cli.shared import BAD_INPUT, tell
from threetwofive.common.errors import InputError, InputNote, ThreeTwoFiveError
from threetwofive.solvers.search.selection import search_kind

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_OPENS_WITH_A_VOID = re.compile(r"-+\s*\.")


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except ThreeTwoFiveError as error:
            tell(f"Error: {error}")
            raise typer.Exit(BAD_INPUT) from None
        except KeyboardInterrupt:
            raise typer.Exit(_INTERRUPTED) from None
        except OSError as error:
            # Python flushes once more on the way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise typer.Exit(_PIPE_CLOSED) from None
            tell(f"Error: {error}")
            raise typer.Exit(BAD_INPUT) from None


@cache
def _always_taken() -> list[Any]:
    """Scripts may pass these to any command, even one with no chance and no cores to share."""
    holder = typer.Typer(add_completion=False)

    @holder.command()
    def shared(
        seed: Annotated[int, typer.Option(hidden=True, expose_value=False)] = 0,
        jobs: Annotated[int, typer.Option(hidden=True, expose_value=False)] = 0,
    ) -> None: ...

    return typer.main.get_command(holder).params


class _Command(TyperCommand):
    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        flags = {flag for parameter in self.params for flag in parameter.opts}
        self.params += [option for option in _always_taken() if flags.isdisjoint(option.opts)]

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        """Refuse a flag given twice, whose first value would be dropped without a word."""
        given = [word.partition("=")[0] for word in args]
        for option in self.params:
            takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if takes_one and sum(map(given.count, option.opts)) > 1 and not ctx.resilient_parsing:
                raise InputError(f"{option.opts[0]} is given twice. Give it once, with all of it.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    context_settings={"help_option_names": ["--help", "-h"]},
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command(cls=_Command)(solving.solve)
app.command(cls=_Command)(solving.deal)
app.command(cls=_Command)(matches.review)
app.command(cls=_Command)(matches.play)
app.command(cls=_Command)(matches.replay)
app.command(cls=_Command)(matches.score)
app.command(cls=_Command)(advice.advise)
app.command(cls=_Command)(studies.compare)
app.command(cls=_Command)(players.train)
app.command(cls=_Command)(players.tournament)
app.command(epilog=puzzles.THEME_HELP, cls=_Command)(puzzles.puzzles)

rules_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
rules_app.command("list", cls=_Command)(rulesets.list_rulesets)
rules_app.command(cls=_Command)(rulesets.show)
rules_app.command(cls=_Command)(rulesets.returns)
rules_app.command(cls=_Command)(checking.check)
rules_app.command(cls=_Command)(checking.differ)
rules_app.command(cls=_Command)(checking.conflicts)
app.add_typer(
    rules_app,
    name="rules",
    help="Read, check and compare house rules.\n\n\b\nExample:\n  threetwofive rules show pagat",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"threetwofive {__version__} ({search_kind()} search)")
        raise typer.Exit


@app.callback()
def _threetwofive(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and which search is in use.",
        ),
    ] = False,
) -> None:
    """Solve, check and study Three-Two-Five (Teen Do Paanch).

    \b
    Example:
      threetwofive solve "$(threetwofive deal --seed 1)" --trump hearts
    """


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finaliser, so it is sent once more."""
    if lost.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


def main(arguments: Sequence[str] | None = None) -> None:
    if sys.stdout is None:
        sys.exit(_PIPE_CLOSED)
    if arguments is None:
        sys.unraisablehook = _interrupt_again
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A hand such as -.AK.Q.J would be taken for a flag, but not after a space.
    words = [
        " " + word if _OPENS_WITH_A_VOID.match(word) else word
        for word in (sys.argv[1:] if arguments is None else arguments)
    ]
    if "_THREETWOFIVE_COMPLETE" in os.environ:
        sys.exit(completion.offer(lambda: app(words, prog_name="threetwofive")))
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputNote)
        warnings.showwarning = lambda message, *_, **__: tell(f"Note: {message}")
        try:
            app(words, prog_name="threetwofive")
        except ThreeTwoFiveError as error:  # From --version, which runs before any command.
            tell(f"Error: {error}")
            sys.exit(BAD_INPUT)
