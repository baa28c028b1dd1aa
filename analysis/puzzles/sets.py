"""A set of puzzles as it is saved, and checking one again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from threetwofive.analysis.puzzles import composing, rule_questions
from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.common.errors import InputError, in_range, located, one_of
from threetwofive.common.files import FilePath
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.saving import write_text
from threetwofive.common.wording import listed, printable, quoted
from threetwofive.engine.notation.cards import read_card, read_cards
from threetwofive.engine.notation.positions import read_position
from threetwofive.engine.notation.words import read_seat
from threetwofive.engine.position import Position
from threetwofive.engine.storage.formats import (
    Format,
    checksum,
    field,
    list_field,
    rules_from_json,
    rules_to_json,
)
from threetwofive.solvers.search.answers import Search
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.kinds import numbers_in
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SPLITS

PUZZLE_SET = Format("puzzle-set", version=2, most_bytes=16 * 2**20)
MOST_PUZZLES = 2000


@dataclass(frozen=True)
class PuzzleSet(Sequence[Puzzle], Drawn):
    title: str
    rules: Rules
    seed: int
    puzzles: tuple[Puzzle, ...]
    shortfall: str = ""  # Why there are fewer than were asked for.
    faults: tuple[str, ...] = ()  # What a check found wrong.
    unchecked: tuple[str, ...] = ()  # What it could not check, in a set with no checksums.

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Puzzle, ...]: ...
    def __getitem__(self, index: int | slice) -> Puzzle | tuple[Puzzle, ...]:
        return self.puzzles[index]

    def __len__(self) -> int:
        return len(self.puzzles)

    def to_json(self) -> list[Json]:
        return [{**puzzle.to_json(), "seed": self.seed} for puzzle in self.puzzles]

    def save(self, path: FilePath, overwrite: bool = False) -> None:
        puzzles = [{k: v for k, v in p.to_json().items() if k != "rules"} for p in self.puzzles]
        content = {"title": self.title, "rules": rules_to_json(self.rules), "seed": self.seed}
        if self.unchecked:  # A checksum would vouch for text that nothing has checked.
            content |= {"version": 1, "puzzles": puzzles}
        else:
            content["puzzles"] = [{**entry, "checksum": _checksum_of(entry)} for entry in puzzles]
        write_text(path, PUZZLE_SET.text(content), overwrite)


def _checksum_of(entry: Json) -> str:
    return checksum({name: value for name, value in entry.items() if name != "checksum"})[:16]


def _read_puzzle(entry: Json, rules: Rules) -> Puzzle:
    def texts(name: str) -> tuple[str, ...]:
        return tuple(map(printable, list_field(entry, name, str)))

    kind = Kind(one_of(field(entry, "kind", str), Kind, "a kind of puzzle"))
    themes = texts("themes")
    if kind == Kind.RULES:
        one_of(" ".join(themes), rule_questions.TOPICS, "a topic of the rules")
    has_cards = kind != Kind.RULES or themes != ("who-pulls",)
    return Puzzle(
        kind,
        rules,
        read_position(field(entry, "position", str), rules) if has_cards else None,
        read_seat(field(entry, "seat", str)) if has_cards else None,
        None if kind == Kind.RULES else field(entry, "target", int),
        printable(field(entry, "question", str)),
        texts("solution"),
        themes,
        in_range(field(entry, "difficulty", int), 1, 5, "The difficulty"),
        "\n".join(map(printable, field(entry, "explanation", str).splitlines())),
        texts("options"),
        printable(field(entry, "given", str)),
        field(entry, "deal", str),
        read_cards(texts("played")),
    )


def verified(search: Search, path: FilePath) -> PuzzleSet:
    """A saved set, with every fault that solving it again brings out."""
    puzzles, faults, first_with = [], [], dict[str, int]()
    with PUZZLE_SET.reading(path) as content:
        rules = rules_from_json(field(content, "rules", dict))
        title, seed = printable(field(content, "title", str)), field(content, "seed", int)
        entries = list_field(content, "puzzles", dict)
        in_range(len(entries), 0, MOST_PUZZLES, "The number of puzzles")
        has_checksums = content["version"] > 1 or any("checksum" in entry for entry in entries)
        for number, entry in enumerate(entries, 1):
            with located(f"Puzzle {number}"):
                puzzles.append(puzzle := _read_puzzle(entry, rules))
                found = list(_faults_of(search, puzzle))
            if has_checksums and entry.get("checksum") != _checksum_of(entry):
                found.append("it does not match its checksum, so it has been edited")
            if entry.get("id") != puzzle.id:
                found.append("its id is not that of its position")
            if first_with.setdefault(puzzle.id, number) != number:
                found.append(f"it is the same as puzzle {first_with[puzzle.id]}")
            faults += [f"Puzzle {number}: {fault}." for fault in found]
    unchecked = () if has_checksums else ("themes", "difficulties", "explanations")
    return PuzzleSet(title, rules, seed, tuple(puzzles), "", tuple(faults), unchecked)


def _kind_of(position: Position) -> Kind:
    return (
        Kind.TRUMP if not position.trump else Kind.RETURN if position.awaits_return else Kind.PLAY
    )


def _faults_of(search: Search, puzzle: Puzzle) -> Iterator[str]:
    position = puzzle.position
    if position and puzzle.seat != position.to_play:
        yield f"seat {position.to_play} is on turn, not seat {puzzle.seat}"
    if position and (position.trick or position.tricks_left < HAND_SIZE):
        start = read_position(puzzle.deal, puzzle.rules)
        if start.tricks_left < HAND_SIZE or start.after(puzzle.played) != position:
            yield "its deal and the cards played do not lead to its position"
    solution: Sequence[str]
    if puzzle.kind == Kind.RULES or position is None:
        again = _asked_again(puzzle)
        solution, question = again.solution, again.question
        if again.themes != puzzle.themes:
            yield f"its topic is {again.themes[0]}, not {puzzle.themes[0]}"
        if set(again.options) != set(puzzle.options):
            yield "its options are not those of its question"
    elif puzzle.kind != _kind_of(position):
        yield f"its position is not one for a {puzzle.kind} puzzle"
        return
    elif unknown := [theme for theme in puzzle.themes if theme not in THEMES]:
        yield f"{quoted(unknown[0])} is not a theme"
        return
    elif found := composing.valued(search, position):
        solution, question = found.solution, composing.question_on(found)
        if found.target != puzzle.target:
            yield f"the guarantee is {found.target}, not {puzzle.target}"
    else:
        yield "it does not have exactly one right answer among several"
        return
    if puzzle.question != question:
        yield f'its question should be "{question}", not {quoted(puzzle.question)}'
    if set(solution) != set(puzzle.solution):
        yield f"the solution is {listed(solution)}, not {listed(puzzle.solution) or 'empty'}"


def _asked_again(puzzle: Puzzle) -> Puzzle:
    position = puzzle.position
    if position is None:
        if numbers_in(puzzle.given) not in SPLITS:
            raise InputError('"given" must be the tricks of seats 5, 3 and 2.')
        return rule_questions.who_pulls_puzzle(puzzle.rules, numbers_in(puzzle.given))
    if puzzle.themes == ("trick-winner",) and len(position.trick) == 2:
        return rule_questions.trick_winner_puzzle(position, read_card(puzzle.given))
    if position.trump is None or position.is_over:
        raise InputError("Its position has no card to ask about.")
    return rule_questions.legal_cards_puzzle(position)
