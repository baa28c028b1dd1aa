"""A set of puzzles, or a course of them, as it is saved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple, NotRequired, TypedDict, overload

from threetwofive.analysis.puzzles import counting, rule_questions
from threetwofive.analysis.puzzles.puzzle import Guess, Kind, Puzzle
from threetwofive.analysis.reasons.evidence import Continuation, Reason
from threetwofive.common.errors import InputError, in_range
from threetwofive.common.files import FilePath
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.json_reader import Printable, from_json
from threetwofive.common.json_writer import json_of
from threetwofive.common.release import VERSION
from threetwofive.common.safe_files import write_text
from threetwofive.common.wording import printable
from threetwofive.engine.position import Position
from threetwofive.formats.positions.reader import read_position
from threetwofive.formats.stored import Format, checksum, rules_to_json
from threetwofive.spec.cards import CARDS, Card
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

PUZZLE_SET = Format("puzzle-set", version=4, most_bytes=64 * 2**20)
MOST_PUZZLES, MOST_LESSONS, LONGEST_TITLE = 2000, 50, 200
_TOPICS = {Kind.RULES: list(rule_questions.TOPICS), Kind.COUNTING: list(counting.TOPICS)}
#: What a puzzle of version 1 or 2 has for the fields that were added since.
_ADDED: Json = {"hands": "open", "first_batch": [], "kitty": [], "odds": []}


class Lesson(NamedTuple):
    title: Printable
    text: tuple[Printable, ...]  # Its idea, in paragraphs.
    rules: tuple[Printable, ...]  # The sentences of the rulebook that it quotes.
    size: int = 0  # It has the next so many puzzles, of which the first is its worked example.


class StoredSet(TypedDict):
    """Its lessons and puzzles are left as they are stored, since each has a checksum of that."""

    title: Printable
    rules: Json
    seed: int
    unchecked: NotRequired[tuple[Printable, ...]]
    lessons: list[Json]
    puzzles: list[Json]


@dataclass(frozen=True)
class PuzzleSet(Sequence[Puzzle], Drawn):
    title: str
    rules: Rules
    seed: int
    puzzles: tuple[Puzzle, ...]
    shortfall: str = ""  # Why there are fewer than were asked for.
    faults: tuple[str, ...] = ()  # What a check found wrong.
    unchecked: tuple[str, ...] = ()  # The fields that were once stored with no checksum.
    lessons: tuple[Lesson, ...] = ()  # In a course, they share out the puzzles in order.
    release: str = field(default=VERSION, compare=False)  # That made the puzzles.

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Puzzle, ...]: ...
    def __getitem__(self, index: int | slice) -> Puzzle | tuple[Puzzle, ...]:
        return self.puzzles[index]

    def __len__(self) -> int:
        return len(self.puzzles)

    def by_lesson(self) -> Iterator[tuple[Lesson | None, tuple[Puzzle, ...]]]:
        """A set that is no course has all its puzzles under no lesson."""
        first = 0
        for lesson in self.lessons:
            yield lesson, self.puzzles[first : (first := first + lesson.size)]
        if not self.lessons:
            yield None, self.puzzles

    def to_json(self) -> list[Json]:
        return [
            {**puzzle.to_json(), "seed": self.seed}
            | ({"lesson": lesson.title, "is_example": at == 0} if lesson else {})
            for lesson, puzzles in self.by_lesson()
            for at, puzzle in enumerate(puzzles)
        ]

    def text(self) -> str:
        puzzles = [{k: v for k, v in p.to_json().items() if k != "rules"} for p in self.puzzles]
        content: Json = {
            "release": self.release,
            "title": self.title,
            "rules": rules_to_json(self.rules),
            "seed": self.seed,
            **({"unchecked": self.unchecked} if self.unchecked else {}),
        }
        lessons = json_of(self.lessons)
        for name, entries in (("lessons", lessons), ("puzzles", puzzles)):
            content[name] = [{**entry, "checksum": checksum_of(entry)} for entry in entries]
        return PUZZLE_SET.text(content)

    def save(self, path: FilePath, overwrite: bool = False) -> None:
        write_text(path, self.text(), overwrite)


def progress_key(ids: Iterable[str]) -> str:
    """Under which a browser keeps the progress in the set of these puzzles."""
    return sha256(" ".join(ids).encode()).hexdigest()[:16]


def checksum_of(entry: Json) -> str:
    return checksum({name: value for name, value in entry.items() if name != "checksum"})[:16]


def migrated(content: Json) -> Json:
    """A set of any version, as the present one may hold it. Before 4, no puzzle has reasons."""
    if content["version"] >= 3:
        return content
    entries = from_json(list[Json], content.get("puzzles"), "puzzles")
    is_sealed = content["version"] == 2 or any("checksum" in entry for entry in entries)

    def puzzle(entry: Json) -> Json:
        is_edited = is_sealed and entry.get("checksum") != checksum_of(entry)
        whole = {**_ADDED, **entry}
        return {**whole, "checksum": None if is_edited else checksum_of(whole)}

    # Solving a puzzle again does not check these, so a new checksum must not vouch for them.
    unchecked = [] if is_sealed else ["themes", "difficulties", "explanations"]
    return {**content, "puzzles": list(map(puzzle, entries)), "lessons": [], "unchecked": unchecked}


def read_lesson(entry: Json) -> Lesson:
    lesson = from_json(Lesson, entry)
    in_range(lesson.size, 1, MOST_PUZZLES, "A lesson's size")
    return lesson


def _answers(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(Card(text) if text in CARDS else text for text in texts)


def _position(entry: Json, name: str, rules: Rules) -> Position:
    return read_position(from_json(str, entry.get(name), name), rules)


def _continuation(entry: Json, name: str, rules: Rules) -> Continuation:
    line = from_json(Json, entry.get(name), name)
    return from_json(Continuation, {**line, "start": _position(line, "start", rules)}, name)


def _with_reasons(entry: Json, rules: Rules) -> Json:
    """The entry with its reasons read, since their positions need the rules."""
    reasons = [
        {**each, **{name: _continuation(each, name, rules) for name in ("right", "wrong")}}
        for each in from_json(list[Json], entry.get("reasons", []), "reasons")
    ]
    return {**entry, "reasons": from_json(list[Reason], reasons, "reasons")}


def read_puzzle(entry: Json, rules: Rules) -> Puzzle:
    guesses = [
        from_json(Guess, _with_reasons(each, rules), "guesses")
        for each in from_json(list[Json], entry.get("guesses", []), "guesses")
    ]
    read = {"rules": rules, "position": None, "guesses": guesses}
    puzzle = from_json(Puzzle, {**_with_reasons(entry, rules), **read})
    in_range(puzzle.difficulty, 1, 5, "The difficulty")
    topics = _TOPICS.get(puzzle.kind)
    if topics and puzzle.themes not in [(topic,) for topic in topics]:
        raise InputError(f"Its themes must be one topic of {puzzle.kind} puzzles.")
    if puzzle.themes == ("who-pulls",) and puzzle.kind == Kind.RULES:
        position, seat = None, None
    else:
        position = _position(entry, "position", rules)
        seat = from_json(Seat, entry["seat"], "seat")
    return replace(
        puzzle,
        position=position,
        seat=seat,
        target=None if topics or puzzle.odds else from_json(int, puzzle.target, "target"),
        solution=_answers(puzzle.solution),
        options=_answers(puzzle.options),
        explanation="\n".join(map(printable, puzzle.explanation.splitlines())),
    )
