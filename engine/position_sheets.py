"""Positions as the rows of a spreadsheet's CSV."""

import csv
import re
import warnings
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice

from threetwofive.engine.notation import FIELD_WORDS
from threetwofive.engine.typed import MOST_CHARACTERS, tidy
from threetwofive.spec.errors import InputError, listed, quoted, suggestion
from threetwofive.spec.seats import SEATS

#: A line's number, and its text.
Numbered = tuple[int, str]

_DELIMITERS = ",;\t"
_WHOLE_POSITION = "position"
_HEADINGS = {
    **FIELD_WORDS,
    **dict.fromkeys(("POSITION", "POSITIONS"), _WHOLE_POSITION),
    **dict.fromkeys(("FIRSTLEAD", "ONLEAD"), "lead"),
    "TRUMPSUIT": "trump",
    "TRICKSWON": "won",
}


def is_blank(line: str) -> bool:
    """A spreadsheet saves an empty row as bare delimiters."""
    return not line.strip(' \t,;"\u00a0\u200b\x1a')


def header_of(line: str) -> tuple[str, list[str | None]] | None:
    """The delimiter and the field of each column, if this line heads a table."""
    if len(line) > MOST_CHARACTERS or re.match(r"\s*#(?![,;\t])", line):
        return None
    for delimiter in _DELIMITERS:
        columns = [_column(cell) for cell in _cells(line, delimiter)]
        has_hands = _WHOLE_POSITION in columns or sum(column in SEATS for column in columns) >= 2
        if has_hands and (len(columns) > 1 or not set(line) & set(_DELIMITERS)):
            return (delimiter if len(columns) > 1 else "\t"), columns
    return None


def _column(heading: str) -> str | None:
    word = re.sub(r"SEAT|HAND|[\s:_#-]|\.0$", "", tidy(heading))
    return _HEADINGS.get(word)


def mention_unused(header: str, delimiter: str, columns: list[str | None]) -> None:
    """A column that was meant as a field must not be dropped in silence."""
    cells = zip(_cells(header, delimiter), columns, strict=True)
    unused = [heading.strip() for heading, column in cells if heading.strip() and not column]
    for heading in unused:
        if get_close_matches(heading.lower(), ("trump", "lead", "won", "pulls"), cutoff=0.75):
            hint = suggestion(heading, ("trump", "lead", "won", "trick", "pulls"))
            raise InputError(f"The column {quoted(heading)} is not a field of a position. {hint}")
    if unused:
        warnings.warn(
            f"Columns not used: {listed(map(quoted, unused))}. "
            "The fields are 5, 3, 2, trump, lead, won, trick and pulls.",
            stacklevel=2,
        )


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def rows_of(
    lines: Iterator[Numbered], delimiter: str, columns: list[str | None]
) -> Iterator[Numbered]:
    """Each row as the notation of a position."""
    for number, line in lines:
        is_numbered = not columns[0] and re.match(rf'"?#\d+"?{delimiter}', line)
        if is_blank(line) or (line.lstrip(' "').startswith("#") and not is_numbered):
            continue
        if re.search(rf'(^|{delimiter})"[^"]*$', line) and line.count('"') % 2:
            line = _whole_row(line, lines)
        if len(line) > MOST_CHARACTERS:
            yield number, line  # Refused when it is read, since its last cells are lost.
            continue
        cells = _cells(line, delimiter)
        if [_column(cell) for cell in cells[: len(columns)]] == columns:
            continue  # The header again, as when two exports are joined.
        # Cells past the last heading are a value whose commas were typed without quotes.
        last = len(columns) - 1
        cells[last:] = [",".join(filter(str.strip, cells[last:]))]
        parts = [
            cell if column == _WHOLE_POSITION else f"{column}:{_plain_cell(cell, column)}"
            for column, cell in zip(columns, cells, strict=False)
            if column and cell.strip()
        ]
        yield (number, " ".join(sorted(parts, key=lambda part: ":" in part)))


def _whole_row(line: str, lines: Iterator[Numbered]) -> str:
    """A row with a line break inside a quoted cell, such as a note."""
    for _, more in islice(lines, 50):
        line += " " + more
        if line.count('"') % 2 == 0 or len(line) > MOST_CHARACTERS:
            break
    return line


def _plain_cell(cell: str, column: str) -> str:
    # A spreadsheet may write seat 5 as 5.0, or guard a hand that starts with - as ="-.AK.Q.J".
    return re.sub(r"[.,]0+$", "", cell.strip()) if column == "lead" else cell.strip().lstrip("=")
