"""What a study measures. Each measure is a formula on sums over independent deals or matches."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from threetwofive.spec.seats import SEATS

Sums: TypeAlias = Mapping[str, Any]


class Measure(NamedTuple):
    name: str
    title: str
    formula: Callable[[Sums], Any]
    is_share: bool = False


def _ratio(name: str, title: str, over: str, under: str, is_share: bool = False) -> Measure:
    return Measure(name, title, lambda sums: sums[over] / sums[under], is_share)


def _carry(sums: Sums) -> Any:
    """The slope of a surplus on the same player's last one, with each seat's average taken out."""
    pairs = sums["pairs"]
    together = sum(sums[f"last_{seat}"] * sums[f"next_{seat}"] for seat in SEATS) / pairs
    alone = sum(sums[f"last_{seat}"] ** 2 for seat in SEATS) / pairs
    return (sums["last_by_next"] - together) / (sums["last_squared"] - alone)


_OF_DEALS = (
    *(
        _ratio(
            f"{name}-{seat}", title.format(seat), f"{name}_{seat}", "deals", name == "makes-quota"
        )
        for name, title in {
            "guaranteed": "Seat {}'s guarantee",
            "tricks": "Seat {}'s tricks",
            "makes-quota": "Seat {} makes its quota",
            "points": "Seat {}'s points",
        }.items()
        for seat in SEATS
    ),
    _ratio(
        "decisions-that-matter", "Decisions that matter", "decisions_that_matter", "decisions", True
    ),
)
_OF_MATCHES = (
    _ratio("pulls-a-deal", "Cards pulled a deal", "cards_pulled", "deals"),
    _ratio("tricks-a-pull", "Tricks gained a pulled card", "tricks_from_pulls", "cards_pulled"),
    Measure("carry", "Surplus carried to the next deal", _carry),
    _ratio("first-dealer-wins", "The first dealer wins", "first_dealer_wins", "matches", True),
    _ratio("comebacks", "The winner was once last", "comeback", "matches", True),
    _ratio("match-length", "Deals in a match", "deals", "matches"),
    _ratio("better-player-wins", "The better player wins", "better_player_wins", "matches", True),
)
MEASURES = {"deals": _OF_DEALS, "matches": _OF_DEALS + _OF_MATCHES}


def terms_of(rows: pa.Table) -> dict[str, NDArray[np.float64]]:
    """What each row adds to each sum."""
    terms = {
        name: np.nan_to_num(rows[name].to_numpy().astype(np.float64))
        for name in rows.column_names
        if not pa.types.is_string(rows.schema.field(name).type)
    }
    surplus = {seat: terms[f"tricks_{seat}"] - terms[f"quota_{seat}"] for seat in SEATS}
    terms["deals"] = np.ones(len(rows))
    terms |= {f"makes-quota_{seat}": (over >= 0) * 1.0 for seat, over in surplus.items()}
    if "comeback" in terms:
        terms["matches"], terms["pairs"] = (terms["deal"] == 1) * 1.0, (terms["deal"] > 1) * 1.0
        last = {seat: terms[f"last_surplus_{seat}"] for seat in SEATS}
        terms |= {f"last_{seat}": last[seat] for seat in SEATS}
        terms |= {f"next_{seat}": surplus[seat] * terms["pairs"] for seat in SEATS}
        terms["last_by_next"] = np.sum([last[seat] * surplus[seat] for seat in SEATS], axis=0)
        terms["last_squared"] = np.sum([last[seat] ** 2 for seat in SEATS], axis=0)
    return terms
