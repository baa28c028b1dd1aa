from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from numpy import uint8, uint32, uint64
from numpy.typing import NDArray

from threetwofive.analysis.trained import network, stakes
from threetwofive.solvers.search.tables import PlayTables

_Masks: TypeAlias = array[int] | NDArray[uint32]

def dealt_again(layout: Sequence[int], kept: int, times: int, seed: int) -> array[int]: ...
def early_choices(network: Network, posed: list[Early], cases: _Masks) -> bytearray: ...

class Network:
    def __init__(self, network: network.Network, portable: bool) -> None: ...
    @property
    def uses_avx2(self) -> bool: ...

class Law:
    def __init__(
        self,
        given: PlayTables,
        lanes: Sequence[int],
        alike: Sequence[Sequence[int]],
        after: Sequence[int],
        seat_step: int,
        roles: Sequence[int],
        habits: Callable[[int, int], int],
        barred: Callable[[int, int], int],
    ) -> None: ...

class Proofs:
    def __init__(self, law: Law) -> None: ...

class Stakes:
    def __init__(self, quotas: Sequence[int], given: stakes.Stakes) -> None: ...

class Early:
    def __init__(
        self,
        situation: Sequence[int],
        slot: int,
        receiver: int,
        is_an_offer: bool,
        laws: Sequence[Law],
        word_rows: Sequence[Sequence[int]],
    ) -> None: ...
    def scores(self, network: Network, hand: int, pulled: int, legal: int) -> dict[int, int]: ...
    def chances(
        self, network: Network, cases: _Masks, soft: Mapping[str, float]
    ) -> array[float]: ...

class Play:
    def __init__(
        self,
        law: Law,
        stakes: Stakes,
        places: Sequence[Sequence[int]],
        plays: Sequence[tuple[int, int]],
        won: Sequence[int],
        leader: int,
        history: int,
        lacks: Sequence[int],
    ) -> None: ...
    def question(self, layout: Sequence[int]) -> tuple[list[int], network.Inputs]: ...
    def scores(self, network: Network, layout: Sequence[int]) -> dict[int, int]: ...
    def sure(
        self,
        proofs: Proofs,
        me: int,
        layout: Sequence[int],
        may_hold: Sequence[int],
        choices: Sequence[int],
        nodes: int,
    ) -> list[int] | None: ...
    def played_out(
        self,
        networks: Sequence[Network],
        layouts: _Masks,
        secrets: Sequence[int],
        first: int | None = None,
        styles: NDArray[uint8] | None = None,
        careful: tuple[int, Proofs, int] | None = None,
    ) -> bytearray: ...
    def played_apart(
        self,
        networks: Sequence[Network],
        layouts: _Masks,
        own: NDArray[uint64],
        styles: NDArray[uint8],
        careful: tuple[int, Proofs, int] | None,
    ) -> bytearray: ...
    def chances(
        self,
        network: Network,
        layouts: _Masks,
        me: int,
        soft: Mapping[str, float],
        styles: NDArray[uint8],
    ) -> array[float]: ...
    def lessons(
        self, networks: Sequence[Network], pupils: int, layouts: _Masks, seed: int
    ) -> list[array[Any]]: ...
