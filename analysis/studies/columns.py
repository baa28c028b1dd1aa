"""A shard's rows as NumPy columns. A measure that was not taken is NaN."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.spec.seats import SEATS

Columns: TypeAlias = dict[str, NDArray[Any]]
Row: TypeAlias = dict[str, Any]

SHARES = ("first_dealer_wins", "comeback", "better_player_wins")


def _per_seat(name: str, kind: type) -> dict[str, type]:
    return {f"{name}_{seat}": kind for seat in SEATS}


_OF_DEALS = {
    "unit": np.int64,
    "arm": np.int16,
    "deal": np.int16,
    **_per_seat("quota", np.int8),
    **_per_seat("guaranteed", np.float32),
    **_per_seat("tricks", np.int8),
    **_per_seat("points", np.int32),
    "decisions": np.float32,
    "decisions_that_matter": np.float32,
}
_OF_MATCHES = {
    "cards_pulled": np.int8,
    "tricks_from_pulls": np.float32,
    **_per_seat("last_surplus", np.float32),
    **dict.fromkeys(SHARES, np.float64),
}
#: For each unit of a study, the numbers that it measures from, in a type that holds them exactly.
FIGURES = {"deals": _OF_DEALS, "matches": _OF_DEALS | _OF_MATCHES}
#: These become the text of each row's position.
POSITION = {"trump": np.int8, **_per_seat("hand", np.uint32)}
