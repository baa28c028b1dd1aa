"""Files of positions, read as a stream: a line each, spread over lines, or a spreadsheet's CSV."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from threetwofive.engine.notation import FIELD_WORDS, labelled_parts
from threetwofive.engine.position_sheets import (
    Numbered,
    header_of,
    is_blank,
    mention_unused,
    rows_of,
)
from threetwofive.engine.typed import MOST_CHARACTERS
from threetwofive.spec.errors import InputError
from threetwofive.spec.files import encoding_of
from threetwofive.spec.seats import SEATS

_MOST_TITLE_ROWS = 10
_JSON_POSITION = re.compile(r'\s*\{.*?"position":\s*"([^"]*)"')
_THREE_HANDS = re.compile(r"5:\S+ 3:\S+ 2:")


class Entry(NamedTuple):
    """The text of one position, and the line of the file on which it starts."""

    line: int
    text: str


def entries_in(stream: BinaryIO) -> Iterator[Entry]:
    """The positions of a file, in order, holding only a few lines at a time."""
    lines = _lines(stream)
    opening: list[Numbered] = []
    for numbered in lines:
        if header := header_of(numbered[1]):
            mention_unused(numbered[1], *header)
            yield from map(Entry._make, rows_of(lines, *header))
            return
        opening.append(numbered)
        titles = [text for _, text in opening if _without_comment(text)]
        if len(titles) > _MOST_TITLE_ROWS or len(_fields_on(_without_comment(numbered[1]))) > 2:
            break
        if not titles:
            opening.clear()
    yield from _joined(chain(opening, lines))


def _lines(stream: BinaryIO) -> Iterator[Numbered]:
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
    """What a line says, which in this program's own JSON is its position."""
    text = json[1] if (json := _JSON_POSITION.match(line)) else line.partition("#")[0]
    return "" if is_blank(text) else text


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


def _joined(lines: Iterable[Numbered]) -> Iterator[Entry]:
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
