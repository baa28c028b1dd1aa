"""The flags and habits that every command shares."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, TypeAlias

import typer

from threetwofive.cli.completion import complete_ruleset, complete_setting
from threetwofive.common.errors import InputError
from threetwofive.common.files import exists
from threetwofive.common.wording import escaped, quoted
from threetwofive.display.flags import in_flags
from threetwofive.engine.evening import rules_in
from threetwofive.engine.storage.rulesets import load_rules
from threetwofive.spec.options import DEFAULT_RULESET
from threetwofive.spec.rules import DROP, Rules

FINDING, BAD_INPUT = 1, 2


RulesFlag: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME|FILE",
        help=f"A shipped ruleset or a TOML file.  [default: {DEFAULT_RULESET}]",
        autocompletion=complete_ruleset,
    ),
]
SetFlag: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="OPTION=VALUE",
        help="Change one option of the rules. May be repeated.",
        autocompletion=complete_setting,
    ),
]
JsonFlag: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SeedFlag: TypeAlias = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same output."),
]
JobsFlag: TypeAlias = Annotated[
    int | None, typer.Option("--jobs", metavar="N", help="Cores to use.  [default: all]")
]
TrumpFlag: TypeAlias = Annotated[
    str | None, typer.Option("--trump", metavar="SUIT", help="S, H, D, C or NT.")
]
ForceFlag: TypeAlias = Annotated[
    bool, typer.Option("--force", help="Overwrite a file that already exists.")
]


def settings_from(pairs: list[str] | None) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals or "=" in value.replace("points=", "").replace("deals=", ""):
            raise InputError(f"--set takes one OPTION=VALUE, such as keep=1, not {quoted(pair)}.")
        if name.strip().lower() == "trump":
            raise InputError("The trump is not an option of the rules. Give it with --trump.")
        is_another_drop = name.strip().lower() == DROP and name in settings
        settings[name] = f"{settings[name]},{value}" if is_another_drop else value
    return settings


def rules_from(ruleset: str | Rules | None, pairs: list[str] | None) -> Rules:
    return load_rules(ruleset).setting(settings_from(pairs))


def all_rules_from(rulesets: Sequence[str | None], pairs: list[str] | None) -> list[Rules]:
    """The settings change every ruleset. An own rule is dropped only from those that have it."""
    loaded, settings = list(map(load_rules, rulesets)), settings_from(pairs)
    names = [name.strip() for name in settings.pop(DROP, "").split(",") if name.strip()]
    unknown = [name for name in names if not any(rules.follows(name) for rules in loaded)]
    drops = (",".join([*filter(rules.follows, names), *unknown]) for rules in loaded)
    return [
        rules.setting({**settings, DROP: drop} if drop else settings)
        for rules, drop in zip(loaded, drops, strict=True)
    ]


def rules_if_given(
    ruleset: str | None, pairs: list[str] | None, record: str | None
) -> Rules | None:
    """For a command whose record, if it has one, brings its own rules for --set to change."""
    if pairs and not ruleset and record and exists(record):
        return rules_from(rules_in(record), pairs)
    return rules_from(ruleset, pairs) if ruleset or pairs else None


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def tell(message: str) -> None:
    """Say something that is not part of the result."""
    sys.stdout.flush()
    print(escaped(in_flags(message)), file=sys.stderr)


@contextmanager
def progress_bar(label: str, wanted: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """A function to call with the work done and the total. It draws on a terminal only."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
