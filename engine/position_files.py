"""Files of positions, read as a stream: a line each, spread over lines, or a spreadsheet's CSV."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from threetwofive.engine.notation import FIELD_WORDS, labelled_parts
from threetwofive.engine.typed import MOST_CHARACTERS, tidy
from threetwofive.spec.errors import InputError, listed, quoted, suggestion
from threetwofive.spec.files import encoding_of
from threetwofive.spec.seats import SEATS

_DELIMITERS = ",;\t"
_MOST_TITLE_ROWS = 10
_WHOLE_POSITION = "position"
_HEADINGS = {
    **FIELD_WORDS,
    **dict.fromkeys(("POSITION", "POSITIONS"), _WHOLE_POSITION),
    **dict.fromkeys(("FIRSTLEAD", "ONLEAD"), "lead"),
    "TRUMPSUIT": "trump",
    "TRICKSWON": "won",
}
_JSON_POSITION = re.compile(r'\s*\{.*?"position":\s*"([^"]*)"')
_THREE_HANDS = re.compile(r"5:\S+ 3:\S+ 2:")
_NUMBERED = tuple[int, str]


class Entry(NamedTuple):
    """The text of one position, and the line of the file on which it starts."""

    line: int
    text: str


def entries_in(stream: BinaryIO) -> Iterator[Entry]:
    """The positions of a file, in order, holding only a few lines at a time."""
    lines = _lines(stream)
    opening: list[_NUMBERED] = []
    for numbered in lines:
        if header := _header(numbered[1]):
            _mention_unused(numbered[1], *header)
            yield from _rows(lines, *header)
            return
        opening.append(numbered)
        titles = [text for _, text in opening if _without_comment(text)]
        if len(titles) > _MOST_TITLE_ROWS or len(_fields_on(_without_comment(numbered[1]))) > 2:
            break
        if not titles:
            opening.clear()
    yield from _joined(chain(opening, lines))


def _lines(stream: BinaryIO) -> Iterator[_NUMBERED]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding, errors = encoding_of(buffered.peek(4)[:4])
    text = io.TextIOWrapper(buffered, encoding, errors)
    try:
        for number, line in enumerate(iter(lambda: text.readline(MOST_CHARACTERS + 2), ""), 1):
            if "\0" in line or (number == 1 and line.startswith("PK\x03\x04")):
                raise InputError(f"Line {number} is not text. Save the file as plain text or CSV.")
            rest = line
            while rest and not rest.endswith("\n"):  # Drop the tail of an overlong line.
                rest = text.readline(1 << 16)
            yield number, line.rstrip("\n").lstrip("\ufeff")
    finally:
        if not buffered.closed:
            text.detach()  # The stream is the caller's to close.


def _without_comment(line: str) -> str:
    """What a line says. A spreadsheet saves an empty row as bare delimiters."""
    text = json[1] if (json := _JSON_POSITION.match(line)) else line.partition("#")[0]
    return text if text.strip(' \t,;"\u00a0\u200b\x1a') else ""


def _fields_on(line: str) -> list[str | None]:
    """The fields that a line names, with None for each hand that has no label."""
    try:
        bare, labelled = labelled_parts(line)
    except InputError:  # Reported when the position is read. The labels still show its extent.
        words = re.findall(r"(\w+)\s*[:=]", line.upper())
        return [FIELD_WORDS[word] for word in words if word in FIELD_WORDS]
    hands = [hand for hand in bare if not re.search("[BEFGILMNOPRUVWXYZ]", hand)]
    return [*(None for _ in hands), *(name for name, _ in labelled)]


def _hands_among(fields: Iterable[str | None]) -> int:
    return sum(field is None or field in SEATS for field in fields)


def _joined(lines: Iterable[_NUMBERED]) -> Iterator[Entry]:
    start, parts = 0, list[str]()
    seen: list[str | None] = []
    for number, line in lines:
        text = _without_comment(line)
        if not text and "#" in line:
            continue
        fields: list[str | None] = list(SEATS) if _THREE_HANDS.match(text) else _fields_on(text)
        if fields == [None] and "." not in text and seen and seen[-1] in SEATS:
            parts.append(text)  # One more suit of the hand above.
            continue
        # A line that names nothing is reported alone, so that it cannot spoil its neighbours.
        stands_alone = _hands_among(fields) >= len(SEATS) or not fields
        repeats = any(field and field in seen for field in fields)
        if parts and (stands_alone or repeats or _hands_among(seen + fields) > len(SEATS)):
            yield Entry(start, "\n".join(parts))
            parts, seen = [], []
        if not stands_alone:
            start = start if parts else number
            parts.append(text)
            seen += fields
        elif text:
            yield Entry(number, text)
    if parts:
        yield Entry(start, "\n".join(parts))


def _header(line: str) -> tuple[str, list[str | None]] | None:
    """The delimiter and the field of each column, if this line heads a table."""
    if len(line) > MOST_CHARACTERS or re.match(r"\s*#(?![,;\t])", line):
        return None
    for delimiter in _DELIMITERS:
        columns = [_column(cell) for cell in _cells(line, delimiter)]
        has_hands = _WHOLE_POSITION in columns or _hands_among(filter(None, columns)) >= 2
        if has_hands and (len(columns) > 1 or not set(line) & set(_DELIMITERS)):
            return (delimiter if len(columns) > 1 else "\t"), columns
    return None


def _column(heading: str) -> str | None:
    word = re.sub(r"SEAT|HAND|[\s:_#-]|\.0$", "", tidy(heading))
    return _HEADINGS.get(word)


def _mention_unused(header: str, delimiter: str, columns: list[str | None]) -> None:
    """A column that was meant as a field must not be dropped in silence."""
    cells = zip(_cells(header, delimiter), columns, strict=True)
    unused = [heading.strip() for heading, column in cells if heading.strip() and not column]
    for heading in unused:
        if get_close_matches(heading.lower(), ("trump", "lead", "won", "pulls"), cutoff=0.75):
            hint = suggestion(heading, ("trump", "lead", "won", "trick", "pulls"))
            raise InputError(f"The column {quoted(heading)} is not a field of a position. {hint}")
    if doubtful := [h for h in unused if re.search("trump|lead|won|trick|pull|rule", h.lower())]:
        warnings.warn(
            f"The column {listed(map(quoted, doubtful))} is not used. "
            "The fields are 5, 3, 2, trump, lead, won, trick and pulls.",
            stacklevel=2,
        )


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _rows(lines: Iterator[_NUMBERED], delimiter: str, columns: list[str | None]) -> Iterator[Entry]:
    for number, line in lines:
        is_numbered_row = not columns[0] and line.count(delimiter) >= len(columns) - 1
        if not _without_comment(
            line.lstrip(' "#') if is_numbered_row and re.match(r'"?#\d', line) else line
        ):
            continue
        if re.search(rf'(^|{delimiter})"[^"]*$', line) and line.count('"') % 2:
            line = _whole_row(line, lines)
        cells = _cells(line, delimiter)
        if [_column(cell[:MOST_CHARACTERS]) for cell in cells[: len(columns)]] == columns:
            continue  # The header again, as when two exports are joined.
        # Cells past the last heading are a value whose commas were typed without quotes.
        last = len(columns) - 1
        cells[last:] = [",".join(filter(str.strip, cells[last:]))]
        parts = [
            cell if column == _WHOLE_POSITION else f"{column}:{_plain_cell(cell, column)}"
            for column, cell in zip(columns, cells, strict=False)
            if column and cell.strip()
        ]
        yield Entry(number, " ".join(sorted(parts, key=lambda part: ":" in part)))


def _whole_row(line: str, lines: Iterator[_NUMBERED]) -> str:
    """A row with a line break inside a quoted cell, such as a note."""
    for _, more in islice(lines, 50):
        line += " " + more
        if line.count('"') % 2 == 0 or len(line) > MOST_CHARACTERS:
            break
    return line


def _plain_cell(cell: str, column: str) -> str:
    # A spreadsheet may write seat 5 as 5.0, or guard a hand that starts with - as ="-.AK.Q.J".
    return re.sub(r"[.,]0+$", "", cell.strip()) if column == "lead" else cell.strip().lstrip("=")
