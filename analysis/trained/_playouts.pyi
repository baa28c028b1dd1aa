from array import array
from collections.abc import Sequence
from typing import Any

from threetwofive.analysis.trained import network
from threetwofive.solvers.search.tables import PlayTables

class Network:
    def __init__(self, network: network.Network, portable: bool) -> None: ...
    @property
    def uses_avx2(self) -> bool: ...
    def scores(self, question: network.Question) -> list[int]: ...

class Law:
    def __init__(
        self,
        given: PlayTables,
        lanes: Sequence[int],
        alike: Sequence[Sequence[int]],
        after: Sequence[int],
        habits: int,
    ) -> None: ...

class Play:
    def __init__(
        self,
        law: Law,
        hands: Sequence[int],
        may_hold: Sequence[Sequence[int]],
        quotas: Sequence[int],
        appetites: Sequence[Sequence[int]],
        worth: Sequence[Sequence[float]],
        cards: Sequence[int],
    ) -> None: ...
    def question(self) -> tuple[list[int], network.Question]: ...
    def tricks(
        self, networks: Sequence[Network], times: int = 1, kept: int = ..., seed: int = 0
    ) -> list[tuple[int, ...]]: ...
    def lessons(self, network: Network, times: int, kept: int, seed: int) -> list[array[Any]]: ...
