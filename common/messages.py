"""A message is data until a front end words it.

It is text in the words of the Python API, and it keeps the parts that it was made of. The command
line says an argument as its flag, and whoever knows the players says a seat by its name.
Formatting a message into another string loses those parts, so build one from it instead.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from string import Formatter
from typing import Any, TypeAlias


class Term:
    """A part of a message that a front end may put in its own words."""


#: Gives a front end's words for a term, or the term itself to leave it as it is.
Wording: TypeAlias = Callable[[Term], object]


class Message(str):
    parts: tuple[str | Term, ...]

    def __new__(cls, *parts: object) -> "Message":
        flat = [p for each in parts for p in (each.parts if isinstance(each, Message) else [each])]
        message = super().__new__(cls, "".join(map(str, flat)))
        message.parts = tuple(part if isinstance(part, Term) else str(part) for part in flat)
        return message

    def __getnewargs__(self) -> tuple[str | Term, ...]:  # type: ignore[override]
        return self.parts

    def worded(self, wording: Wording) -> "Message":
        return Message(*(wording(p) if isinstance(p, Term) else p for p in self.parts))


def joined(messages: Iterable[object], between: str = " ") -> Message:
    """Those that are not empty, one after another."""
    return Message(*[part for each in messages if each for part in (between, each)][1:])


def in_a_list(messages: Iterable[object], last: str = "and") -> Message:
    """As a sentence lists them: `a, b and c`."""
    *most, final = [*messages] or [""]
    return joined([joined(most, ", "), final], f" {last} ")


@dataclass(frozen=True)
class Argument(Term):
    """A keyword of a function, with a value for it or without."""

    name: str
    value: str | int | None = None

    def __str__(self) -> str:
        return f"`{self.name}={'' if self.value is None else _as_python(self.value)}`"


def naming(template: str) -> Message:
    """Each `{keyword}` in it is an argument. No user's text may be part of it."""
    parts = (
        (text, Argument(name) if name else "") for text, name, *_ in Formatter().parse(template)
    )
    return Message(*chain(*parts))


@dataclass(frozen=True)
class WithRules(Term):
    """How rules are given. It ends a sentence such as "Give its rules"."""

    def __str__(self) -> str:
        return f"with {Argument('rules')}"


@dataclass(frozen=True)
class Function(Term):
    """A function of the API."""

    name: str

    def __str__(self) -> str:
        return f"`{self.name}()`"


@dataclass(frozen=True)
class Setting(Term):
    """An option as the rules have it."""

    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


@dataclass(frozen=True)
class Settings(Term):
    """Options that the user could set, each by its name in a ruleset and with a value."""

    values: tuple[tuple[str, str | int], ...]

    def __str__(self) -> str:
        each = (f"{name.replace('-', '_')}={_as_python(value)}" for name, value in self.values)
        return f"`rules({', '.join(each)})`"


def _as_python(value: str | int) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value)


@dataclass(frozen=True)
class ClauseTag(Term):
    """The name of a clause, after its sentence."""

    name: str

    def __str__(self) -> str:
        return f" [{self.name}]"


@dataclass(frozen=True)
class ClauseName(Term):
    """The name of a clause, where its sentence could stand instead."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class LineNumber(Term):
    """A line of the user's text."""

    number: int

    def __str__(self) -> str:
        return f"Line {self.number}"


@dataclass(frozen=True)
class Who(Term):
    seat: str
    opens_a_sentence: bool = False

    def __str__(self) -> str:
        return f"{'Seat' if self.opens_a_sentence else 'seat'} {self.seat}"


@dataclass(frozen=True)
class They(Term):
    """Opens a sentence about the seat just named. Only a verb such as "may" can follow it."""

    def __str__(self) -> str:
        return "It"


def by_name(names: Mapping[Any, str]) -> Wording:
    """Says each seat by the name of its player."""

    def wording(term: Term) -> object:
        if isinstance(term, Who):
            return names[term.seat]
        return "They" if isinstance(term, They) else term

    return wording
