"""A puzzle, and what makes two of them the same."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TYPE_CHECKING

from threetwofive.common.frozen import Drawn, Json
from threetwofive.engine.position import Position
from threetwofive.spec.cards import Card, Label
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

if TYPE_CHECKING:
    import networkx as nx


class Kind(Label):
    PLAY = "play"
    TRUMP = "trump"
    RETURN = "return"
    RULES = "rules"


@dataclass(frozen=True)
class Puzzle(Drawn):
    kind: Kind
    rules: Rules
    position: Position | None  # None only when asking who pulls from whom.
    seat: Seat | None
    target: int | None  # Tricks, with those already won. None in the rules kind.
    question: str
    solution: tuple[str, ...]  # Every right answer.
    themes: tuple[str, ...]
    difficulty: int  # An estimate, from 1 to 5.
    explanation: str  # A paragraph a line.
    options: tuple[str, ...] = ()  # In the rules kind, the answers to choose from,
    given: str = ""  # and the card or the tricks that the question adds.
    deal: str = ""  # The full deal that the position comes from,
    played: tuple[Card, ...] = ()  # and the cards played to reach it.

    @property
    def id(self) -> str:
        """The same for puzzles that are the same up to suits and relative ranks."""
        topic = self.themes[0] if self.kind == Kind.RULES else ""
        rules = sorted(f"{name}={value}" for name, value in self.rules.changes().items())
        rules += [repr(replace(rule, name="", says="", by="")) for rule in self.rules.own]
        shape = _shape(self.position, self.given) if self.position else self.given
        return sha256(" ".join((self.kind, topic, shape, *rules)).encode()).hexdigest()[:10]

    @property
    def graph(self) -> "nx.DiGraph[str]":
        """The play behind the puzzle: positions as nodes, and cards as edges."""
        from threetwofive.analysis.puzzles.graph import graph_of

        return graph_of(self)

    def to_json(self) -> Json:
        return {
            "id": self.id,
            **vars(self),
            "rules": self.rules.name,
            "position": self.position and str(self.position),
        }


def _shape(position: Position, marked: str) -> str:
    """Each suit from the top as its holders' turns, trumps first and the others sorted."""
    law = position.law
    marks: dict[str, str] = {
        card: str(turn)
        for turn, seat in enumerate(law.turns[position.leader])
        for card in position.hands[seat]
    }
    marks |= dict(zip(position.trick, "ab", strict=False))
    for exchange in position.exchanges:
        marks[exchange.taken] += f"p{law.turns[position.leader].index(exchange.victim)}"
    if any(clause.own for clause in law.duties.clauses):  # These may name suits and ranks.
        return f"{position} {marked}"
    if marked in marks:
        marks[marked] += "m"
    suits = [
        (number != law.trump_number, "".join(marks.get(card, "") for card in cards))
        for number, cards in enumerate(law.ranked)
    ]
    return "/".join(f"{'' if is_side else 't'}{holders}" for is_side, holders in sorted(suits))
