"""A message names an argument as Python does. On the terminal it names the flag."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from threetwofive.solvers.search.solution import Answer

Noted = TypeVar("Noted", bound="Answer")


def in_flags(message: object) -> str:
    """The library's message, with each argument that it names written as the command's flag."""

    def flag(name: str, value: str) -> str:
        name = "from" if name == "source" else name
        return f"--{name.strip('_').replace('_', '-')} {'' if value == 'True' else value}".strip()

    def settings(arguments: str) -> str:
        pairs = re.findall(r'(\w+)=(?:"([^"]*)"|([\w-]+))', arguments)
        return " ".join(
            f"--set {name.replace('_', '-')}={text or value.lower()}" for name, text, value in pairs
        )

    text = re.sub(r'`(\w+)="?([^`"]*)"?`', lambda found: flag(*found.groups()), str(message))
    text = re.sub(r"`rules\(([^`]*)\)`", lambda found: settings(found[1]), text)
    return text.replace("`check()`", "`threetwofive rules check`").replace(
        "`solve_many()`", "--file"
    )


def with_flags(answer: Noted) -> Noted:
    """The same for the notes on an answer."""
    return replace(answer, notes=tuple(map(in_flags, answer.notes))) if answer.notes else answer
