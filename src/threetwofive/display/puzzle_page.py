"""The puzzle page: one offline file that walks graphs worked out here, and knows no rule itself."""

import json
from collections.abc import Sequence
from hashlib import sha256

from threetwofive.analysis.explaining.contest import answer_word, answers_at
from threetwofive.analysis.puzzles.graph import MOST_NODES, graph_of
from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.analysis.puzzles.sets import PuzzleSet
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.common.frozen import Json
from threetwofive.display.html import rendered
from threetwofive.display.positions import past_texts, turn_text
from threetwofive.display.puzzles import caption, open_hands_note
from threetwofive.display.screen import trump_words
from threetwofive.engine.position import Position
from threetwofive.spec.cards import Trump
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.dealing import dealer_follows_five
from threetwofive.spec.pulls import debt

#: Shared among a page's puzzles. Each takes about 35 bytes.
MOST_NODES_ON_A_PAGE = 100_000
_FEWEST_NODES = 30
_HINTS = {
    Kind.TRUMP: "Count the trumps that each of the others would hold, not only your own.",
    Kind.RETURN: "Think of what the card would do in the other hand, and of the suit it leaves.",
    Kind.RULES: "The card of rules below has the answer.",
}


def _nodes(puzzle: Puzzle, sentences: list[str], most_nodes: int) -> list[Json]:
    """The graph, with short keys since there may be thousands of nodes.

    s: the state. p: the seat to play. m: moves, as [card, node, right, winner of the trick].
    b: for a card that may not be played, its sentence's number, where that is not 0.
    """
    graph = graph_of(puzzle, most_nodes)
    numbers = {name: number for number, name in enumerate(graph)}
    positions: dict[str, Position | None] = {graph.graph["root"]: puzzle.position}
    nodes = []
    for name, facts in graph.nodes.items():
        position, edges = positions[name], graph[name]
        assert position is not None
        node: Json = {"s": facts["state"]}
        if edges:
            node["p"] = facts["to_play"]
            node["m"] = [
                [e["card"], numbers[to], +e["right"], e["winner"]] for to, e in edges.items()
            ]
            after = answers_at(position)
            positions |= {to: after[edge["card"]] for to, edge in edges.items()}
        if facts["state"] == "choice" and position.trump:
            for card, clause in position.barred_cards().items():
                if (sentence := clause.sentence(puzzle.rules)) not in sentences:
                    sentences.append(sentence)
                if number := sentences.index(sentence):
                    node.setdefault("b", {})[card] = number
        nodes.append(node)
    return nodes


def _puzzle_data(puzzle: Puzzle, sentences: list[str], most_nodes: int) -> Json:
    position = puzzle.position
    theme = THEMES.get(puzzle.themes[0]) if puzzle.themes else None
    data: Json = {
        **{name: getattr(puzzle, name) for name in ("id", "kind", "seat", "target", "question")},
        "caption": caption(puzzle),
        "note": open_hands_note(puzzle),
        "past": list(past_texts(position)) if position else [],
        "hint": theme.hint if theme else _HINTS.get(puzzle.kind, ""),
        "explanation": puzzle.explanation.splitlines(),
        "options": puzzle.options,
        "solution": puzzle.solution,
    }
    if position:
        data |= {
            "hands": position.hands.to_json(),
            "turns": position.law.turns[position.to_play],
            "order": position.order,
            "trump": position.trump and trump_words(position.trump),
            "won": position.won.to_json(),
            "trick": list(zip(position.law.turns[position.leader], position.trick, strict=False)),
            "victim": position.exchanges[-1].victim if position.awaits_return else None,
            "pulled": position.exchanges[-1].taken if position.awaits_return else None,
        }
    if puzzle.kind != Kind.RULES:
        data["nodes"] = _nodes(puzzle, sentences, most_nodes)
    return data


def rules_card(puzzles: PuzzleSet) -> list[str]:
    """The sentences of the rules that these puzzles turn on."""
    rules, chapters = puzzles.rules, [Chapter.DUTIES, Chapter.RANKING]
    if any(puzzle.position and puzzle.position.awaits_return for puzzle in puzzles):
        chapters += [Chapter.RETURN_LIMITS, Chapter.NO_RETURN]
    clauses = [dealer_follows_five, *in_force(rules, *chapters)]
    if any(puzzle.position is None for puzzle in puzzles):
        clauses.append(debt)
    return [clause.sentence(rules) for clause in clauses]


def sheet_entries(puzzles: Sequence[Puzzle]) -> list[Json]:
    return [
        {
            "puzzle": puzzle,
            "caption": caption(puzzle),
            "setting": puzzle.position
            and " ".join(
                (
                    f"{trump_words(puzzle.position.trump)}.",
                    *past_texts(puzzle.position),
                    turn_text(puzzle.position),
                )
            ),
        }
        for puzzle in puzzles
    ]


def page_html(puzzles: PuzzleSet) -> str:
    sentences: list[str] = []
    shown, room = [], MOST_NODES_ON_A_PAGE
    for left, puzzle in zip(range(len(puzzles), 0, -1), puzzles, strict=True):
        share = min(max(room // left, _FEWEST_NODES), MOST_NODES)
        shown.append(_puzzle_data(puzzle, sentences, share))
        room -= len(shown[-1].get("nodes", ()))
    data = {
        "key": sha256(" ".join(puzzle.id for puzzle in puzzles).encode()).hexdigest()[:16],
        "puzzles": shown,
        "sentences": sentences,
        "trumps": {trump: [answer_word(trump), trump_words(trump)] for trump in Trump},
        "clockwise": puzzles.rules.play_direction == "clockwise",
    }
    return rendered(
        "puzzles.html",
        title=puzzles.title,
        rules=puzzles.rules.name,
        rules_card=rules_card(puzzles),
        note=next(filter(None, map(open_hands_note, puzzles)), ""),
        entries=sheet_entries(puzzles),
        # With < escaped, no text in the data can close the script element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
