"""Players by name, from a file of weights, or by the name of a class."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import TypeAlias

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.expert import Expert
from threetwofive.analysis.players.open_hands import OpenHands
from threetwofive.analysis.players.sampling import Sampling
from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.trained.player import Trained, is_compiled
from threetwofive.common.errors import InputError, one_of
from threetwofive.common.files import exists
from threetwofive.common.messages import Argument, Message
from threetwofive.common.wording import listed, quoted
from threetwofive.solvers.search.answers import Ties

PlayerLike: TypeAlias = str | os.PathLike[str] | Player | type[Player]
PlayersLike: TypeAlias = PlayerLike | Iterable[PlayerLike]
Roster: TypeAlias = Mapping[str, Callable[[], Player]]

ROSTER: Roster = {
    "random": Player,
    "simple": Simple,
    "sampling": Sampling,
    "trained": Trained,
    "expert": Expert,
    "open": OpenHands,
    "open-previous": lambda: OpenHands(Ties.PREVIOUS),
}
DEFAULT_PLAYER = "trained"
_CLASS = re.compile(r"([^\W\d][\w.]+):(\w+)")


def each_player(players: PlayersLike, roster: Roster = ROSTER) -> list[Player]:
    if isinstance(players, str):
        parts = filter(None, map(str.strip, players.split(",")))
        players = [word for part in parts for word in ([part] if exists(part) else part.split())]
    given = players if isinstance(players, Iterable) else [players]
    return [_player(player, roster) for player in given]


def seated(players: PlayersLike, roster: Roster = ROSTER) -> tuple[Player, ...]:
    """Three players, from one for all the seats or from three."""
    if isinstance(players, Iterable) and not isinstance(players, str):
        players = list(players)
    table = each_player(players, roster)
    if len(table) not in (1, 3):
        raise InputError(f"Give one player for all the seats, or three, not {len(table)}.")
    while len(table) < 3:  # A class gives each seat a player of its own.
        table += each_player(players, roster)
    return tuple(table)


def trained_player(player: PlayerLike | None) -> Trained:
    found, *more = each_player([Trained if player is None else player])
    if more or not isinstance(found, Trained):
        raise InputError(
            Message(Argument("player"), " takes a trained player, or a file from train.")
        )
    return found


def seated_again(names: Sequence[str], roster: Roster = ROSTER) -> tuple[Player, ...]:
    """The players that a stored file names. It can make us neither import nor open anything."""
    if others := [name for name in dict.fromkeys(names) if name not in roster]:
        raise InputError(
            Message(
                f"It was played by {listed(map(quoted, others))}, which is not built in. "
                "Give its players again with ",
                Argument("players"),
                ".",
            )
        )
    return tuple(roster[name]() for name in names)


def _player(player: PlayerLike, roster: Roster) -> Player:
    if isinstance(player, Player):
        return player
    if isinstance(player, type) and issubclass(player, Player):
        return player()
    if isinstance(player, os.PathLike):
        return Trained(player)
    if isinstance(player, str) and player.lower() not in roster:
        if named := not exists(player) and _CLASS.fullmatch(player):
            return _imported(named[1].removesuffix(".py"), named[2])
        if exists(player) or re.search(r"[./\\]", player):
            return Trained(player)
    return roster[one_of(player, roster, "a player")]()


def _imported(module: str, name: str) -> Player:
    if os.getcwd() not in sys.path:  # A command, unlike a script, does not look here by itself.
        sys.path.append(os.getcwd())
    try:
        found = getattr(import_module(module), name, None)
    except ImportError as error:
        raise InputError(f"Cannot import the player {module}:{name}. {error}.") from None
    if not (isinstance(found, type) and issubclass(found, Player)):
        raise InputError(f"{module} has no subclass of Player that is named {name}.")
    return found()


def can_play_in_lockstep(players: Sequence[Player]) -> bool:
    """Whether every choice of theirs has a quick twin. A subclass may choose otherwise."""
    have_twins = (type(each) in (Trained, Simple) and not each.is_always_asked for each in players)
    return all(have_twins) and is_compiled()
