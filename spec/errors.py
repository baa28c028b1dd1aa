"""The one family of errors, and the wording that their messages share."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

_LONGEST_QUOTE = 40


class ThreeTwoFiveError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(ThreeTwoFiveError, ValueError):
    """Something typed, or read from a file, cannot be used."""


class IllegalMoveError(InputError):
    """A move breaks the rules. `clause` names the one that it breaks."""

    def __init__(self, message: str, clause: str = "") -> None:
        super().__init__(message)
        self.clause = clause


class UnsoundRulesError(InputError):
    """The rules contradict themselves, or leave a player with no legal move."""


def quoted(text: object) -> str:
    """A user's text, cut short and made safe to print inside a message."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: `a, b and c`."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or all of them if none is near."""
    words = {word.lower(): word for word in known}
    nearest = get_close_matches(typed[:_LONGEST_QUOTE].lower(), words, n=1, cutoff=0.55)
    if nearest:
        return f"Did you mean {words[nearest[0]]}?"
    return f"Choose from {listed(words.values(), 'or')}."


def one_of(typed: object, known: Iterable[str], what: str) -> str:
    """The known word that was typed, in any letter case and with `_` or a space for `-`."""
    words = list(known)
    plain = "-".join(str(typed).lower().replace("_", " ").split())
    for word in words:
        if word.lower() == plain:
            return word
    raise InputError(f"{quoted(typed)} is not {what}. {suggestion(plain, words)}")


def in_range(value: object, least: int, most: int, what: str) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InputError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}."
        )
    return int(value)
