"""The positions of a file, in order, holding only a few lines at a time."""

from collections.abc import Iterator
from typing import BinaryIO

from threetwofive.common.errors import note
from threetwofive.common.wording import listed, quoted
from threetwofive.engine.notation import diagrams, pbn, words
from threetwofive.engine.notation.entries import POSITION, Entry, is_blank
from threetwofive.engine.notation.fields import as_printed
from threetwofive.engine.notation.gathering import Gatherer
from threetwofive.engine.notation.lines import Line, Lines, checked_line
from threetwofive.engine.notation.sheets import Table, table_at
from threetwofive.engine.notation.streams import pages_of

_MOST_TITLE_LINES, _MOST_LINES_OF_NOTES = 10, 200


def entries_in(stream: BinaryIO) -> Iterator[Entry | None]:
    """None comes where no more input is ready, so that the answers so far need not wait."""
    for sheet, lines in pages_of(stream):
        for entry in _without_titles(_read(lines), sheet):
            yield entry._replace(sheet=sheet) if entry and sheet else entry


def entries_of(text: str) -> list[Entry]:
    """As `entries_in`, for text that is at hand."""
    lines = Lines(checked_line(*numbered) for numbered in enumerate(text.splitlines(), 1))
    return [entry for entry in _without_titles(_read(lines), "") if entry]


def _read(lines: Lines) -> Iterator[Entry | Table | None]:
    gatherer, table = Gatherer(), None
    for line in lines:
        if line is None:
            yield from gatherer.pause()
            yield None
        elif line.fault:
            yield from gatherer.finish()
            yield Entry(line.number, fault=line.fault)
        elif headed := table_at(line.text, lines):
            yield from gatherer.finish()
            yield (table := headed)
        elif table and _belongs_to(table, line):
            yield from gatherer.finish()
            if not (is_blank(line.text) or _is_no_row(table, line.text)):
                yield table.entry(line.number, table.whole_row(line, lines))
        else:
            table = table if as_printed(line.text) else None
            yield from gatherer.add(line.number, line.text)
    yield from gatherer.finish()


def _is_no_row(table: Table, text: str) -> bool:
    return table.is_a_comment(text) or diagrams.is_ruled_line(text)


def _belongs_to(table: Table, line: Line) -> bool:
    """False for a line that is plainly in another form, as when two files are joined."""
    if POSITION in table.columns:
        return True
    is_heading = diagrams.headings_of(words.plain(line.text)) and not line.text.startswith('"')
    return not (is_heading or as_printed(line.text) or pbn.tags_of(line.text)[0])


def _without_titles(found: Iterator[Entry | Table | None], sheet: str) -> Iterator[Entry | None]:
    """Prose just above a table's header is its title, and a sheet may be all prose.

    Anywhere else it is reported as a fault.
    """
    prose: list[Entry] = []
    is_all_prose, most = True, _MOST_LINES_OF_NOTES if sheet else _MOST_TITLE_LINES
    for item in found:
        is_all_prose &= isinstance(item, Entry) and item.is_prose and len(prose) < most
        if isinstance(item, Table):
            if prose:
                place = f"line{'s' * (len(prose) > 1)} {listed(entry.line for entry in prose)}"
                note(f"Left out as a table's title: {place}{f' of {sheet}' * bool(sheet)}.")
            prose.clear()
            item.mention_unused()
        elif item and item.is_prose:
            prose.append(item)
            yield from prose[:-most]
            del prose[:-most]
        else:
            yield from prose
            prose.clear()
            yield item
    if sheet and prose and is_all_prose:
        note(f"The sheet {quoted(sheet)} names no card, and is left out.")
    else:
        yield from prose
