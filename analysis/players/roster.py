"""Players by name."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.open_hands import OpenHands
from threetwofive.analysis.players.sampling import Sampling
from threetwofive.analysis.players.simple import Simple
from threetwofive.common.errors import InputError, one_of
from threetwofive.solvers.search.answers import Ties

PlayerLike: TypeAlias = str | Player | type[Player]
PlayersLike: TypeAlias = PlayerLike | Iterable[PlayerLike]

ROSTER: dict[str, Callable[[], Player]] = {
    "random": Player,
    "simple": Simple,
    "sampling": Sampling,
    "open": OpenHands,
    "open-previous": lambda: OpenHands(Ties.PREVIOUS),
}


def seated(
    players: PlayersLike, roster: Mapping[str, Callable[[], Player]] = ROSTER
) -> tuple[Player, ...]:
    """Three players, from one for all the seats or from three."""
    if isinstance(players, str):
        players = re.split(r"[\s,]+", players.strip(" ,"))
    given = list(players) if isinstance(players, Iterable) else [players]
    if len(given) not in (1, 3):
        raise InputError(f"Give one player for all the seats, or three, not {len(given)}.")
    return tuple(_player(player, roster) for player in given * (3 // len(given)))


def _player(player: PlayerLike, roster: Mapping[str, Callable[[], Player]]) -> Player:
    if isinstance(player, Player):
        return player
    if isinstance(player, type) and issubclass(player, Player):
        return player()
    return roster[one_of(player, roster, "a player")]()
