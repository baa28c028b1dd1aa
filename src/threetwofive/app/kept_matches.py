"""A match against the computer, as its file holds it. A move costs the same however long it is."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from threetwofive.analysis.players.roster import seated_again
from threetwofive.analysis.players.table import played_out
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError, located
from threetwofive.common.files import read_text
from threetwofive.common.wording import quoted
from threetwofive.engine.events import Move
from threetwofive.engine.match import Match
from threetwofive.formats.records import RECORD, Record, load_record, totals_of
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS, Seat

#: The kind of player behind each of the app's words for its opponents.
OPPONENTS = {"beginner": "simple", "trained": "trained", "expert": "expert"}
HUMAN = "human"
_MOVES_AT_HAND = 300  # More than any two deals have.
_MATCHES_AT_HAND = 40
_NO_MOVES = "[]\n}\n"  # How the text of a record with no moves ends.


class MoveMade(NamedTuple):
    before: Match
    move: Move
    after: Match

    @property
    def is_mine(self) -> bool:
        return is_my_choice(self.before)


def my_seat(now: Match) -> Seat:
    return next(seat for seat in SEATS if now.name_in(seat) == now.names[0])


def is_my_choice(now: Match) -> bool:
    return now.is_drawn and now.deal.to_move == my_seat(now)


class KeptMatch(NamedTuple):
    record: Record
    now: Match
    latest: tuple[MoveMade, ...] = ()
    lines: str = ""  # The moves as the record's text has them, each after a comma.

    @classmethod
    def begun(cls, record: Record) -> "KeptMatch":
        """With the record's moves, and then any that come before this player's next choice."""
        moves, empty = record.whole_moves, replace(record, moves=())
        start = cls(empty, empty.before_the_draw())
        replayed = start._with(_made(start.now, moves))
        if replayed.record != record:
            raise InputError("Its moves are out of turn, or do not give its totals.")
        return replayed.after([])

    @property
    def text(self) -> str:
        """As `Record.text`, without writing each old move again."""
        head = replace(self.record, moves=()).text().removesuffix(_NO_MOVES)
        return f"{head}[{self.lines[1:]}\n ]\n}}\n"

    @property
    def since_my_choice(self) -> Sequence[MoveMade]:
        """That choice, if there has been one, and all that has followed it."""
        mine = (at for at in reversed(range(len(self.latest))) if self.latest[at].is_mine)
        return self.latest[next(mine, 0) :]

    def after(self, choices: Iterable[str]) -> "KeptMatch":
        """This player's choices, and then the others' moves, which follow from the seed."""
        made, now = list[MoveMade](), self.now
        for choice in choices:
            if made and not (is_my_choice(now) and now.phase == self.now.phase == Phase.DISCARD):
                raise InputError("Only discards are made together.")
            # The engine's own refusal speaks of seats, and of cards that this player cannot see.
            if not is_my_choice(now) or choice not in now.deal.choices():
                raise InputError(f"You cannot choose {quoted(choice)} now.")
            made.append(MoveMade(now, Move(now.phase, choice), now := now.after(choice)))
        return self._with(chain(made, self._until_my_choice(now)))

    def _until_my_choice(self, now: Match) -> Iterator[MoveMade]:
        _, *rivals = self.record.players
        moves = played_out(now, seated_again([rivals[0], *rivals]), self.record.seed)
        while now.phase != Phase.OVER and not is_my_choice(now):
            move, after = next(moves)
            yield MoveMade(now, move, after)
            now = after

    def _with(self, made: Iterable[MoveMade]) -> "KeptMatch":
        latest, moves = deque(self.latest, _MOVES_AT_HAND), []
        for each in made:
            latest.append(each)
            moves.append(each.move)
        now = latest[-1].after if latest else self.now
        record = replace(self.record, moves=self.record.moves + tuple(moves), totals=totals_of(now))
        lines = "".join(f",\n  {json.dumps(str(move))}" for move in moves)
        return KeptMatch(record, now, tuple(latest), self.lines + lines)


def _made(now: Match, moves: Iterable[Move]) -> Iterator[MoveMade]:
    for move in moves:
        yield MoveMade(now, Move(now.phase, move.choice), now := now.after(move.choice))


#: By key: the text that the file last had, and the match that it holds.
_at_hand: dict[str, tuple[str, KeptMatch]] = {}


def remember(key: str, text: str, kept: KeptMatch) -> None:
    _at_hand.pop(key, None)
    _at_hand[key] = text, kept
    for oldest in list(_at_hand)[:-_MATCHES_AT_HAND]:
        _at_hand.pop(oldest, None)


def kept_match(store: Store, key: str) -> KeptMatch:
    """The file is read every time, so that tabs, restarts and other servers all see one match."""
    path = store.matches.kept(key)
    text = read_text(path, "a record", RECORD.most_bytes)
    if (known := _at_hand.get(key)) and known[0] == text:
        return known[1]
    record = load_record(path.name, text)
    if record.players[0] != HUMAN or not {*record.players[1:]} <= {*OPPONENTS.values()}:
        raise InputError(f"{path.name} is not a match that the app can go on with.")
    with located(path.name):
        kept = KeptMatch.begun(record)
    remember(key, text, kept)
    return kept
