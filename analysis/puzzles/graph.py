"""The play behind a puzzle, as a graph of positions.

The solver's seat has every legal card while it is on track, and the defence its most stubborn
one. After a wrong card one line shows the refutation. Play stops once the target is settled.
"""

from collections import deque

import networkx as nx

from threetwofive.analysis.explaining.contest import Contest, answers_at
from threetwofive.analysis.puzzles.puzzle import Puzzle
from threetwofive.common.errors import InputError
from threetwofive.engine.position import Position
from threetwofive.solvers.search.selection import current_search

#: The graph grows breadth first. Past this size a line stops at the end of its trick.
MOST_NODES = 12_000


def _stopped(contest: Contest, position: Position, is_full: bool) -> str | None:
    if contest.is_settled(position):
        return "won" if contest.is_won(position) else "lost"
    if is_full and not position.trick:
        return "safe" if contest.on_track(position) else "lost"
    return None


def graph_of(puzzle: Puzzle, most_nodes: int = MOST_NODES) -> "nx.DiGraph[str]":
    """Nodes are named by their notation. `graph.graph["root"]` is the puzzle's own position.

    A node has `to_play` and a `state`: `choice` (the solver's turn), `line` (one card follows),
    `won`, `lost`, or `safe` (cut short, with the target still certain). An edge has its `card`,
    whether it is `right`, and the `winner` of a trick that it completes.
    """
    if puzzle.position is None or puzzle.seat is None or puzzle.target is None:
        raise InputError("A puzzle on the rules has no play behind it.")
    contest = Contest(current_search(), puzzle.seat, puzzle.target)
    graph: nx.DiGraph[str] = nx.DiGraph(root=str(puzzle.position))
    names = {puzzle.position: str(puzzle.position)}
    waiting = deque(names)
    while waiting:
        position = waiting.popleft()
        state = _stopped(contest, position, len(names) >= most_nodes)
        moves: dict[str, Position] = {}
        if state is None and position.to_play == contest.seat and contest.on_track(position):
            state, moves = "choice", answers_at(position)
        elif state is None:
            state, moves = "line", dict([contest.reply(position)])
        graph.add_node(names[position], state=state, to_play=str(position.to_play))
        for card, after in moves.items():
            if after not in names:
                names[after] = str(after)
                waiting.append(after)
            winner = after.leader if position.trick and not after.trick else ""
            right = contest.on_track(after)
            graph.add_edge(
                names[position], names[after], card=str(card), right=right, winner=str(winner)
            )
    return graph
