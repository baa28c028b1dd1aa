"""Lines of text gathered into positions. Each line joins one, is a comment, or is reported."""

import json
import re
from collections.abc import Iterator

from threetwofive.common.errors import InputError, note
from threetwofive.common.wording import printable, quoted
from threetwofive.engine.notation import diagrams, narration, pbn
from threetwofive.engine.notation.drafts import Draft, Kind, TypedLine, classified, hands_among
from threetwofive.engine.notation.entries import LONGEST_LABEL, POSITION, Entry, is_blank
from threetwofive.engine.notation.fields import (
    DETAILS,
    fields_of,
    has_label,
)
from threetwofive.engine.notation.hands import written_hand
from threetwofive.engine.notation.narration import RULES
from threetwofive.engine.notation.patterns import lazy_pattern
from threetwofive.spec.seats import SEATS

_TITLE = lazy_pattern(
    r"(?i)\s*(?:board|deal|puzzle|problem|game|line)\s*#?\s*\d+[a-z]?[:.)]?(?!\S)"
)
_NUMBERED = lazy_pattern(r"\s*\d+[.)](?=\s)")
_MEANT_AS_HANDS = lazy_pattern(
    r"(?i)^\s*(?:seat\s*)?[532]\s*:|(?:\.[^\s.]*){3}\s.*(?:\.[^\s.]*){3}"
)
_TOO_LATE = (
    "This line came after a pause, when the position above was already answered. "
    "Send a position on one line, or all at once."
)
_PRINTED_HEADING = lazy_pattern(
    r"# (?:Seed \d+|\S+ tricks of seats 5-3-2)\. Rules: (.*?)\.(?: Order.*)?$"
)
_PRINTED_RULES = lazy_pattern(r"# .* \(rules: (.*)\)")


class Gatherer:
    """Takes lines one at a time, and gives each position once no more of it can follow."""

    def __init__(self) -> None:
        self._drafts: list[Draft] = []  # The second has no cards, and may belong to the first.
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
            # Only a title, or details such as a trump, can stand above a game's first tag.
            is_other = draft and (draft.has_cards or not all(line.names for line in draft.lines))
            if not draft or is_repeat or self._after_gap or (is_other and not draft.tags):
                yield from self._close()
                self._drafts = [draft := Draft(number)]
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
            is_all = not hands_among(classified(rest).names)
            yield from self._close()
            self._end_answer()
            self._was_hurried = False
            self._drafts = [draft := Draft(number, text if is_all else title[0].rstrip(":.)"))]
            if is_all:
                return
            text = rest
        line = classified(text)
        was_hurried, self._was_hurried = self._was_hurried, False
        if was_hurried and line.names and not hands_among(line.names) and not self._after_gap:
            yield Entry(number, fault=_TOO_LATE)
            return
        if narration.opens_a_worksheet(text):  # The line above it is its title.
            self._answer = [self._drafts.pop().start if draft and not draft.has_cards else number]
        elif draft and draft.has_cards and narration.opens_an_answer(text):
            self._answer = [number]
        if self._answer:
            yield from self._close()
        is_new = RULES in line.names or (line.kind == Kind.HEADINGS and "seat" in text.lower())
        if self._answer and not (is_new or _is_a_position(text) or _MEANT_AS_HANDS.search(text)):
            self._answer[1:] = [number]
            return
        self._end_answer()
        yield from self._place(number, line)

    def _place(self, number: int, line: TypedLine) -> Iterator[Entry]:
        after_gap, self._after_gap = self._after_gap, False
        if after_gap and len(self._drafts) > 1:
            self._join_back()
        if self._drafts and self._drafts[-1].takes(line, after_gap):
            self._drafts[-1].has_gaps |= after_gap
        elif after_gap and len(self._drafts) == 1 and self._is_a_detail(line):
            self._drafts.append(Draft(number))
        else:
            yield from self._close()
            self._drafts = [Draft(number)]
        draft = self._drafts[-1]
        draft.lines += [TypedLine("", Kind.FIELDS, [])] * (after_gap and line.kind == Kind.ROW)
        draft.lines.append(line)
        if line.names == [RULES] and len(draft.lines) == 1:  # A heading for all that follows.
            self._rules = fields_of(line.text)[0][1]
        if len(self._drafts) > 1 and draft.has_cards:
            yield self._finished(self._drafts.pop(0))

    def _is_a_detail(self, line: TypedLine) -> bool:
        is_detail = line.kind == Kind.FIELDS and not hands_among(line.names)
        return is_detail and self._drafts[0].has_cards and not self._drafts[0].repeats(line.names)

    def _join_back(self) -> None:
        """Details in a paragraph of their own belong to the hands above."""
        self._drafts[0].lines += self._drafts.pop().lines

    def _close(self) -> Iterator[Entry]:
        if len(self._drafts) > 1:
            self._join_back()
        if self._drafts:
            yield self._finished(self._drafts.pop())

    def _finished(self, draft: Draft) -> Entry:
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


def _title_of(text: str) -> re.Match[str] | None:
    """A heading such as `Board 7:`, or the number of a whole position in a list."""
    number = _NUMBERED.match(text)
    if number and hands_among(classified(text[number.end() :]).names) >= len(SEATS):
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
