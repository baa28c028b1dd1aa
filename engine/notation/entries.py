"""Lines of text gathered into positions. Each line joins one, is a comment, or is reported."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from threetwofive.common.errors import InputError, note
from threetwofive.common.wording import printable, quoted
from threetwofive.engine.notation import diagrams, narration, pbn, words
from threetwofive.engine.notation.fields import (
    DETAILS,
    as_printed,
    fields_of,
    has_label,
    with_label,
)
from threetwofive.engine.notation.hands import written_hand
from threetwofive.engine.notation.narration import RULES, Field
from threetwofive.spec.cards import SUITS, Label
from threetwofive.spec.seats import SEATS

#: The name of a part whose text has yet to be cut into fields.
POSITION = "position"
LONGEST_LABEL = 200

_MOST_LINES = 40  # Of one position.
_TITLE = re.compile(r"(?i)\s*(?:board|deal|puzzle|problem|game|line)\s*#?\s*\d+[a-z]?[:.)]?(?!\S)")
_NUMBERED = re.compile(r"\s*\d+[.)](?=\s)")
_MEANT_AS_HANDS = re.compile(r"(?i)^\s*(?:seat\s*)?[532]\s*:|(?:\.[^\s.]*){3}\s.*(?:\.[^\s.]*){3}")
_TOO_LATE = (
    "This line came after a pause, when the position above was already answered. "
    "Send a position on one line, or all at once."
)
_PRINTED_HEADING = re.compile(
    r"# (?:Seed \d+|\S+ tricks of seats 5-3-2)\. Rules: (.*?)\.(?: Order.*)?$"
)
_PRINTED_RULES = re.compile(r"# .* \(rules: (.*)\)")


class Entry(NamedTuple):
    """One position as it was written, or a `fault` in its place."""

    line: int  # Where it starts.
    parts: tuple[Field, ...] = ()
    label: str = ""
    sheet: str = ""  # In a workbook.
    fault: str = ""
    is_prose: bool = False  # It names no card, so it may be the title of a table.

    @property
    def place(self) -> str:
        return place_text(self.line, self.label, self.sheet)


def place_text(line: int, label: str, sheet: str) -> str:
    return f"Line {line}{f' of {sheet}' * bool(sheet)}{f' ({label})' * bool(label)}"


class _Kind(Label):
    FIELDS = "fields"
    SENTENCES = "sentences"
    HEADINGS = "headings"
    ROW = "row"
    PROSE = "prose"


class _Line(NamedTuple):
    text: str
    kind: _Kind
    names: list[str | None]  # The fields that it gives.


def _hands_among(names: list[str | None]) -> int:
    return sum(name is None or name in SEATS for name in names)


def _classified(text: str) -> _Line:
    if printed := as_printed(text):
        return _Line(text, _Kind.FIELDS, [name for name, _ in printed])
    plain = words.plain(text[: words.MOST_CHARACTERS])
    if headings := diagrams.headings_of(plain):
        return _Line(text, _Kind.HEADINGS, [heading.seat for heading in headings])
    told, rest = narration.narrated(plain)
    if told and not rest.strip():
        return _Line(text, _Kind.SENTENCES, [name for name, _ in told])
    is_labelled = bool(told) or has_label(with_label(plain))
    if not is_labelled and plain.count(".") < 2:
        has_several = (
            re.search("[;|/]", plain.strip(" |;/")) and len(set(diagrams.suits_of(plain))) != 1
        )
        if not has_several:
            return _Line(text, _Kind.ROW if diagrams.is_a_row(plain) else _Kind.PROSE, [])
    try:
        names = [n for n, value in fields_of(plain) if n or diagrams.is_a_row(value)]
    except InputError:  # It is reported when the position is read. Its labels show its extent.
        names = [name for name in re.findall(r"(\w+)\s*[:=]", plain) if name in SEATS]
    return _Line(text, _Kind.FIELDS if names else _Kind.PROSE, names)


@dataclass
class _Draft:
    """A position of which more lines may come."""

    start: int
    title: str = ""
    lines: list[_Line] = field(default_factory=list)
    parts: list[Field] = field(default_factory=list)  # Those that come ready cut.
    tags: list[str] = field(default_factory=list)
    has_gaps: bool = False

    @property
    def names(self) -> list[str | None]:
        return [*(name for line in self.lines for name in line.names), *(n for n, _ in self.parts)]

    @property
    def rows(self) -> list[str]:
        return [words.plain(line.text) for line in self.lines if line.kind == _Kind.ROW]

    @property
    def has_cards(self) -> bool:
        return bool(_hands_among(self.names) or self.rows)

    @property
    def is_whole(self) -> bool:
        """Whether one line has given all three hands."""
        given = (line.names for line in self.lines if line.kind == _Kind.FIELDS)
        return "deal" in self.tags or any(_hands_among(names) >= len(SEATS) for names in given)

    def has(self, kind: _Kind) -> bool:
        return any(line.kind == kind for line in self.lines)

    def repeats(self, names: list[str | None]) -> bool:
        return any(name and name in self.names for name in names)

    def takes(self, line: _Line, after_gap: bool) -> bool:
        is_drawn = self.has(_Kind.HEADINGS) or self.has(_Kind.ROW)
        if len(self.lines) >= _MOST_LINES or self.has(_Kind.PROSE) > is_drawn:
            return False
        if line.kind == _Kind.PROSE:  # Leaving a misspelt row out of a diagram would change it.
            return is_drawn and not after_gap and self.lines[-1].kind in (_Kind.ROW, _Kind.HEADINGS)
        if line.kind == _Kind.SENTENCES:
            is_new = RULES in line.names and self.has_cards and after_gap
            return not is_new and not (RULES in line.names and RULES in self.names)
        if not self.has_cards:
            return not self.repeats(line.names)
        if line.kind == _Kind.ROW:
            return (is_drawn or not self.is_whole) and self._takes_row(
                words.plain(line.text), after_gap
            )
        if line.kind == _Kind.HEADINGS and self.is_whole:  # As printed: the line, then its diagram.
            return self.has(_Kind.SENTENCES) and not is_drawn
        hands, more = _hands_among(self.names), _hands_among(line.names)
        if (
            self.repeats(line.names)
            or hands + more > len(SEATS)
            or (more and self.rows and not hands)
        ):
            return False
        return not after_gap or bool(more and (is_drawn or self.has_gaps or hands == 1))

    def _takes_row(self, row: str, after_gap: bool) -> bool:
        last = self.lines[-1]
        if _hands_among(self.names):
            is_open = last.kind == _Kind.ROW or _hands_among(last.names[-1:])
            return bool(is_open) and (last.kind == _Kind.HEADINGS or not after_gap)
        suits = [diagrams.suits_of(each) for each in (*self.rows, row)]
        if last.kind != _Kind.ROW or not all(len(set(each)) <= 1 for each in suits):
            return last.kind == _Kind.ROW and len(suits) <= len(SEATS) and not after_gap
        if all(len(each) == 1 for each in suits):  # Blocks of a suit a line.
            return suits[:-1].count(suits[-1]) < len(SEATS)
        if not any(suits):  # Whole cards, or ranks alone.
            has_suits = any(map(diagrams.names_a_suit, self.rows))
            return not after_gap and len(suits) <= (len(SEATS) if has_suits else len(SUITS))
        return not after_gap and suits[-1][:1] not in [each[:1] for each in suits[:-1]]

    def entry(self) -> Entry:
        text = "\n".join(line.text for line in self.lines)
        parts = (*self.parts, *([(POSITION, text)] if text else []))
        label = printable(self.title)[:LONGEST_LABEL]
        if self.tags and "deal" not in self.tags:
            return Entry(self.start, label=label, fault="This game has no [Deal] tag.")
        if self.title and not self.lines and not self.tags:
            fault = f"No position follows {quoted(label)}."
            return Entry(self.start, fault=fault, is_prose=True)
        return Entry(self.start, parts, label, is_prose=not self.names and not self.rows)


class Gatherer:
    """Takes lines one at a time, and gives each position once no more of it can follow."""

    def __init__(self) -> None:
        self._drafts: list[_Draft] = []  # The second has no cards, and may belong to the first.
        self._after_gap = False
        self._rules = ""  # As a heading that was printed with the positions gives them.
        self._wrapped: tuple[int, str] | None = None
        self._comment_from = 0  # The line of a { that has not been closed.
        self._was_hurried = False  # The last position was given out before the next line came.
        self._answer: list[int] = []  # The first and last line of a printed answer.

    def add(self, number: int, text: str) -> Iterator[Entry]:
        if self._wrapped:
            (number, start), self._wrapped = self._wrapped, None
            text = f"{start} {text}"
        elif narration.is_wrapped(text):
            self._wrapped = number, text
            return
        if re.match(r'\s*\{\s*"', text):
            yield from self.finish()
            yield _from_json(number, text)
            return
        tags, text = pbn.tags_of(text)
        if tags:
            yield from self._add_tags(number, tags)
        if text := self._without_comments(number, text, bool(tags)):
            yield from self._add_text(number, text)

    def pause(self) -> Iterator[Entry]:
        """No more input is ready, so a position that is whole on its line does not wait."""
        if self._drafts and self._drafts[-1].is_whole and not self._drafts[-1].tags:
            yield from self._close()
            self._was_hurried = True

    def finish(self) -> Iterator[Entry]:
        if self._wrapped:
            yield from self.add(0, "")
        yield from self._close()
        self._end_answer()
        if self._comment_from:
            yield Entry(self._comment_from, fault="The comment that { opens here is never closed.")
            self._comment_from = 0

    def _without_comments(self, number: int, text: str, has_tags: bool) -> str:
        in_game = bool(self._drafts and self._drafts[-1].tags)
        start = text.lstrip()[:1]
        if self._comment_from or start == "{":
            is_closed = "}" in text
            if is_closed or not _is_a_position(text):
                self._comment_from = 0 if is_closed else self._comment_from or number
                return text.partition("}")[2].strip()
        if is_blank(text):
            self._after_gap |= not has_tags
            return ""
        if start == "%" or (start == ";" and (in_game or not _is_a_position(text))):
            return ""
        if heading := _PRINTED_HEADING.match(text):
            self._rules = heading[1]
        title = _TITLE.match(text)
        cut = text.find("#", title.end() if title else 0)
        if cut >= 0 and (rules := _PRINTED_RULES.match(text, cut)):
            return f"{text[:cut]}\nRules: {rules[1]}."
        text = text if cut < 0 else text[:cut]
        return "" if is_blank(text) or diagrams.is_ruled_line(text) else text

    def _add_tags(self, number: int, tags: list[tuple[str, str]]) -> Iterator[Entry]:
        for tag, value in tags:
            draft = self._drafts[-1] if self._drafts else None
            is_repeat = draft and tag in draft.tags and tag != "note"
            if not draft or is_repeat or self._after_gap or (draft.has_cards and not draft.tags):
                yield from self._close()
                self._drafts = [draft := _Draft(number)]
            draft.tags = [*(each for each in draft.tags if each != tag), tag]
            draft.parts += pbn.fields_of_tag(tag, value)
            draft.start = number if tag == "deal" else draft.start
            draft.title = value if tag == "board" else draft.title
            self._after_gap = False

    def _add_text(self, number: int, text: str) -> Iterator[Entry]:
        draft = self._drafts[-1] if self._drafts else None
        in_section = draft and draft.tags and pbn.opens_a_section(draft.tags[-1])
        if in_section and not self._after_gap and not has_label(text) and text.count(".") < 3:
            return
        if title := _title_of(text):
            rest = text[title.end() :]
            is_all = not _hands_among(_classified(rest).names)
            yield from self._close()
            self._end_answer()
            self._was_hurried = False
            self._drafts = [draft := _Draft(number, text if is_all else title[0].rstrip(":.)"))]
            if is_all:
                return
            text = rest
        line = _classified(text)
        was_hurried, self._was_hurried = self._was_hurried, False
        if was_hurried and line.names and not _hands_among(line.names) and not self._after_gap:
            yield Entry(number, fault=_TOO_LATE)
            return
        if narration.opens_a_worksheet(text):  # The line above it is its title.
            self._answer = [self._drafts.pop().start if draft and not draft.has_cards else number]
        elif draft and draft.has_cards and narration.opens_an_answer(text):
            self._answer = [number]
        if self._answer:
            yield from self._close()
        is_new = RULES in line.names or (line.kind == _Kind.HEADINGS and "seat" in text.lower())
        if self._answer and not (is_new or _is_a_position(text) or _MEANT_AS_HANDS.search(text)):
            self._answer[1:] = [number]
            return
        self._end_answer()
        yield from self._place(number, line)

    def _place(self, number: int, line: _Line) -> Iterator[Entry]:
        after_gap, self._after_gap = self._after_gap, False
        if after_gap and len(self._drafts) > 1:
            self._join_back()
        if self._drafts and self._drafts[-1].takes(line, after_gap):
            self._drafts[-1].has_gaps |= after_gap
        elif after_gap and len(self._drafts) == 1 and self._is_a_detail(line):
            self._drafts.append(_Draft(number))
        else:
            yield from self._close()
            self._drafts = [_Draft(number)]
        draft = self._drafts[-1]
        draft.lines += [_Line("", _Kind.FIELDS, [])] * (after_gap and line.kind == _Kind.ROW)
        draft.lines.append(line)
        if line.names == [RULES] and len(draft.lines) == 1:  # A heading for all that follows.
            self._rules = fields_of(line.text)[0][1]
        if len(self._drafts) > 1 and draft.has_cards:
            yield self._finished(self._drafts.pop(0))

    def _is_a_detail(self, line: _Line) -> bool:
        is_detail = line.kind == _Kind.FIELDS and not _hands_among(line.names)
        return is_detail and self._drafts[0].has_cards and not self._drafts[0].repeats(line.names)

    def _join_back(self) -> None:
        """Details in a paragraph of their own belong to the hands above."""
        self._drafts[0].lines += self._drafts.pop().lines

    def _close(self) -> Iterator[Entry]:
        if len(self._drafts) > 1:
            self._join_back()
        if self._drafts:
            yield self._finished(self._drafts.pop())

    def _finished(self, draft: _Draft) -> Entry:
        entry = draft.entry()
        if self._rules and RULES not in draft.names:
            return entry._replace(parts=(*entry.parts, (RULES, self._rules)))
        return entry

    def _end_answer(self) -> None:
        if self._answer:
            first, last = self._answer[0], self._answer[-1]
            note(
                f"Lines {first} to {last} are an answer that was printed before, and are left out."
            )
        self._answer = []


def is_blank(line: str) -> bool:
    """A spreadsheet saves an empty row as bare delimiters."""
    return not re.search(r'[^\s,;"`\u200b\ufeff\x1a]', line)


def _title_of(text: str) -> re.Match[str] | None:
    """A heading such as `Board 7:`, or the number of a whole position in a list."""
    number = _NUMBERED.match(text)
    if number and _hands_among(_classified(text[number.end() :]).names) >= len(SEATS):
        return number
    return _TITLE.match(text)


def _is_a_position(text: str) -> bool:
    """Whether a line gives hands, and all of them can be read."""
    try:
        fields = fields_of(text.partition("#")[0])
        hands = [(name, value) for name, value in fields if name is None or name in SEATS]
        sizes = [written_hand(value).size for _, value in hands]
    except InputError:
        return False
    return any(sizes) and (len(hands) > 1 or hands[0][0] is not None)


def _from_json(number: int, text: str) -> Entry:
    """A line of JSON such as this program prints, with any other fields of the position."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        return Entry(number, fault=f"{quoted(text.strip())} is not a whole line of JSON.")
    texts = {
        name.lower(): str(value) for name, value in content.items() if type(value) in (str, int)
    }
    label = printable(next(filter(None, map(texts.get, ("label", "id", "board"))), ""))
    label = label[:LONGEST_LABEL]
    if POSITION not in texts:
        return Entry(number, label=label, fault='This JSON has no "position".')
    return Entry(
        number, tuple((n, texts[n]) for n in (POSITION, RULES, *DETAILS) if n in texts), label
    )
