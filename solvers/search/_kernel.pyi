from collections.abc import Callable, MutableSequence

from threetwofive.solvers.search.tables import PlayTables

WEIGHTS: int
TRICK_WEIGHT: int

_Ints = tuple[int, ...]
_Position = tuple[_Ints, _Ints, int]

class Tables:
    def __init__(self, given: PlayTables) -> None: ...

class Kernel:
    def __init__(self, weights: bytes, cache_bits: int, portable: bool) -> None: ...
    @property
    def nodes(self) -> int: ...
    def forget(self) -> None: ...
    def guarantees(
        self, problems: tuple[tuple[Tables, _Position], ...], turns: int
    ) -> list[_Ints]: ...
    def brackets(self, tables: Tables, rows: bytes) -> bytearray: ...
    def reaches(self, tables: Tables, position: _Position, solo: int, need: int) -> bool: ...
    def decisions(self, tables: Tables, position: _Position, line: bytes) -> tuple[int, int]: ...
    def splits(
        self, tables: Tables, position: _Position, ties: int, only: _Ints | None = None
    ) -> list[_Ints] | None: ...
    def walk(
        self,
        tables: Tables,
        position: _Position,
        solo: int,
        need: int,
        random: Callable[[], float],
        features: MutableSequence[int],
        costs: MutableSequence[float],
        sizes: MutableSequence[int],
    ) -> None: ...
    def guess_features(self, tables: Tables, position: _Position, solo: int) -> list[int]: ...
