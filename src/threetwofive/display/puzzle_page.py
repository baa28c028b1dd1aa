"""The puzzle page: one offline file that walks graphs worked out here, and knows no rule itself."""

import json
from dataclasses import replace

from threetwofive.analysis.puzzles import counting, maker
from threetwofive.analysis.puzzles.explanations import cards_through, main_tricks
from threetwofive.analysis.puzzles.puzzle import MOST_NODES, Hands, Kind, Puzzle
from threetwofive.analysis.puzzles.sets import PuzzleSet, progress_key
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.analysis.reasons.contest import Contest, answer_word
from threetwofive.analysis.reasons.evidence import Reason
from threetwofive.analysis.reasons.sentences import cause_in_words
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.common.frozen import Json
from threetwofive.display.diagrams import known_texts, unseen_text
from threetwofive.display.glossary import TERMS
from threetwofive.display.html import rendered
from threetwofive.display.needed_rules import needed_rules
from threetwofive.display.scenes import around, order_text, pack_of, tricks_in
from threetwofive.display.worksheets import WorksheetEntry, notes_on, sheet_of
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.cards import Card, Trump, cards_of, cheapest_first, set_of
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.phases import DECLINE
from threetwofive.spec.seats import PerSeat
from threetwofive.spec.trumps import nameable_trumps

#: Shared among a page's puzzles. Each takes about 47 bytes.
MOST_NODES_ON_A_PAGE = 28_000
_FEWEST_NODES, _MOST_HIDDEN_NODES = 30, 1500
_HINTS = {
    (Kind.TRUMP, Hands.OPEN): "Count the trumps that each of the others would hold too.",
    (Kind.TRUMP, Hands.HIDDEN): "Length counts most. An ace often wins even as a side card.",
    (Kind.RETURN, Hands.OPEN): "Think of what the card would do in the other hand.",
    (Kind.RETURN, Hands.HIDDEN): "Which of these cards is least likely to take a trick for you?",
}


def _nodes(puzzle: Puzzle, sentences: list[str], most_nodes: int) -> list[Json]:
    """The graph as `web/attempt.js` describes it, with short keys since there are thousands."""
    graph, rules = puzzle.graph_within(most_nodes), puzzle.rules
    numbers = {name: number for number, name in enumerate(graph)}
    nodes = []
    for name, facts in graph.nodes.items():
        node: Json = {"s": facts["state"]}
        if edges := graph[name]:
            node["p"] = facts["to_play"]
            node["m"] = [
                [e["card"], numbers[to], +e["right"], e["winner"], *filter(None, [e["layout"]])]
                for to, e in edges.items()
            ]
        for card, key in json.loads(facts.get("barred", "{}")).items():
            if (sentence := rules.clauses[key].sentence(rules)) not in sentences:
                sentences.append(sentence)
            if number := sentences.index(sentence):
                node.setdefault("b", {})[card] = number
        nodes.append(node)
    return nodes


def _main_line(puzzle: Puzzle, position: Position, target: int) -> list[str]:
    """Through the graph. With hidden hands, only its first card is settled."""
    key = puzzle.solution[0]
    if position.trump:
        key = min(map(Card, puzzle.solution), key=cheapest_first)
    if puzzle.hands == Hands.HIDDEN:
        return [key]
    contest = Contest(current_search(), position.to_play, target, set_of(puzzle.kitty))
    return [key, *(card for _, card in contest.positions_from(contest.answers_at(position)[key]))]


def _supposed(reason: Reason) -> Json:
    """The layout that a hidden-hand explanation supposes, and its main line as a chain of nodes."""
    now, nodes = reason.right.start, list[Json]()
    for card in cards_through(reason.right, main_tricks(reason)):
        seat, now = now.to_play, now.following(card)
        move = [card, len(nodes) + 1, 1, "" if now.trick else now.leader]
        nodes.append({"s": "line", "p": seat, "m": [move]})
    return {"hands": reason.right.start.hands.to_json(), "nodes": [*nodes, {"s": "won"}]}


def _with_its_reasons(puzzle: Puzzle) -> Puzzle:
    """A hidden-hand puzzle that was stored without them has no lines to show, so they are found."""
    if puzzle.target is None or not puzzle.view or puzzle.reasons or puzzle.guesses:
        return puzzle
    theme = next(iter(puzzle.themes), None)
    again = maker.sure_puzzle(puzzle.spot, theme, needs_an_idea=False) or puzzle
    return replace(
        puzzle, explanation=again.explanation, reasons=again.reasons, guesses=again.guesses
    )


def _start(puzzle: Puzzle, position: Position) -> Json:
    law, view = position.law, puzzle.view
    hands: Json = {**position.hands.to_json()}
    if view:
        hands = {**PerSeat(view.hand_sizes).to_json(), view.seat: view.hand}
    trick = position.trick
    if puzzle.themes == ("trick-winner",):  # Its question says that the last card is played.
        trick, seat = (*trick, Card(puzzle.given)), position.to_play
        hands[seat] = [card for card in position.hands[seat] if card not in trick]
    pull = position.exchanges[-1] if position.awaits_return else None
    # The page tells which cards are still out itself, since that changes with the play.
    out = unseen_text(position, view) if view and view.forgotten.tricks else ""
    known = [text for text in known_texts(position, view) if text != out]
    return {
        "seats": around(law, position.to_play),
        "hands": hands,
        "won": position.won.to_json(),
        "trump": position.trump or "",
        "trick": list(zip(law.turns[position.leader], trick, strict=False)),
        "past": [trick for trick in tricks_in(law, view.plays) if trick["winner"]] if view else [],
        "facts": [order_text(law), *known],
        "out": cards_of(view.unseen) if view and out else [],
        "pull": pull and {"card": pull.taken, "victim": pull.victim},
    }


def _hint(puzzle: Puzzle) -> str:
    theme = puzzle.themes[0] if puzzle.themes else ""
    if puzzle.kind == Kind.RULES:
        return "The rules in force, further down the page, have the answer."
    if puzzle.kind == Kind.PLAY and (view := puzzle.view):
        return unseen_text(puzzle.spot.position, view) + " What is the worst way for them to lie?"
    topic = THEMES.get(theme) or counting.TOPICS.get(theme)
    return topic.hint if topic else _HINTS.get((puzzle.kind, puzzle.hands), "")


def _puzzle_data(
    entry: WorksheetEntry, is_example: bool, sentences: list[str], most_nodes: int
) -> Json:
    puzzle, position = entry.puzzle, entry.puzzle.position
    data: Json = {
        **{name: getattr(puzzle, name) for name in ("id", "kind", "target", "options", "solution")},
        "label": entry.label,
        "question": puzzle.question + " It needs the open hands." * puzzle.needs_open_hands,
        "caption": entry.caption,
        "notes": notes_on(puzzle),
        "hint": _hint(puzzle),
        "explanation": puzzle.explanation.splitlines() or [""],
        "odds": entry.odds,
        "takesOne": puzzle.takes_one_answer,
        "isExample": is_example,
        "start": position and _start(puzzle, position),
    }
    if position and position.awaits_return and puzzle.kind == Kind.RETURN:
        barred = position.barred_cards().items()
        data["barred"] = {card: clause.sentence(puzzle.rules) for card, clause in barred}
    if position and puzzle.target is not None:
        most = min(most_nodes, _MOST_HIDDEN_NODES if puzzle.view else MOST_NODES)
        data["nodes"] = _nodes(puzzle, sentences, most)
        data["main"] = _main_line(puzzle, position, puzzle.target)
        data["causes"] = {
            each.wrong.choice: cause_in_words(each, Voice(each.seat)) for each in puzzle.reasons
        }
        if puzzle.view and puzzle.reasons:
            data["supposed"] = _supposed(puzzle.reasons[0])
    return data


def rules_card(puzzles: PuzzleSet) -> list[str]:
    """The sentences of the rules that these puzzles turn on. A course has them all."""
    rules = puzzles.rules
    if puzzles.lessons:
        return [clause.sentence(rules) for clause in in_force(rules, *Chapter)]
    return needed_rules(rules, puzzles)


def page_html(puzzles: PuzzleSet) -> str:
    puzzles = replace(puzzles, puzzles=tuple(map(_with_its_reasons, puzzles)))
    sheet, rules = sheet_of(puzzles), puzzles.rules
    sentences: list[str] = []
    pages, room = list[Json](), MOST_NODES_ON_A_PAGE
    left = sum(puzzle.target is not None for puzzle in puzzles)
    for number, part in enumerate(sheet):
        pages += [{"lesson": number, "puzzle": None}] * bool(part.lesson)
        for entry in filter(None, [part.example, *part.entries]):
            share = max(room // max(left, 1), _FEWEST_NODES)
            shown = _puzzle_data(entry, entry is part.example, sentences, share)
            pages.append({"lesson": number, "puzzle": shown})
            room, left = room - len(shown.get("nodes", ())), left - ("nodes" in shown)
    data = {
        "key": progress_key(puzzle.id for puzzle in puzzles),
        "pages": pages,
        "lessons": [
            {**part.lesson._asdict(), "rules": part.rules} for part in sheet if part.lesson
        ],
        "terms": [[term.pattern, term.name, term.meaning] for term in TERMS],
        "sentences": sentences,
        "words": {call: answer_word(call) for call in (*Trump, DECLINE)},
        "packs": {t or "": pack_of(law_for(rules, t)) for t in (None, *nameable_trumps(rules))},
    }
    return rendered(
        "puzzles.html",
        title=puzzles.title,
        rules=rules.name,
        rules_card=rules_card(puzzles),
        is_course=bool(puzzles.lessons),
        sheet=sheet,
        # With < escaped, no text in the data can close the script element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
