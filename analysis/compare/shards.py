"""A shard's rows as a Parquet file that shows any damage.

Parquet's own checksums leave out its headers and footer. So the file holds a checksum of all its
bytes, worked out with zeros in that place, and of the study and the shard that it belongs to.
"""

from collections.abc import Sequence
from hashlib import sha256

import pyarrow as pa
import pyarrow.parquet as pq

from threetwofive.analysis.compare.plan import Plan
from threetwofive.analysis.compare.playing import Row
from threetwofive.spec import scoring
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.seats import SEATS, SPLITS

_MARK, _BLANK = b"threetwofive-sha256:", b"0" * 64
_SHARES = ("first_dealer_wins", "comeback", "better_player_wins")


def _per_seat(*names: str) -> list[tuple[str, pa.DataType]]:
    return [(f"{name}_{seat}", pa.int32()) for name in names for seat in SEATS]


_DEAL_COLUMNS: list[tuple[str, pa.DataType]] = [
    ("unit", pa.int64()),
    ("arm", pa.int32()),
    ("rules", pa.string()),
    ("players", pa.string()),
    ("deal", pa.int32()),
    ("position", pa.string()),
    *_per_seat("quota", "guaranteed", "tricks", "points"),
    ("decisions", pa.int32()),
    ("decisions_that_matter", pa.int32()),
]
_MATCH_COLUMNS: list[tuple[str, pa.DataType]] = [
    ("cards_pulled", pa.int32()),
    ("tricks_from_pulls", pa.int32()),
    *_per_seat("last_surplus"),
    *((name, pa.float64()) for name in _SHARES),
]


def schema_of(plan: Plan) -> pa.Schema:
    return pa.schema(_DEAL_COLUMNS + _MATCH_COLUMNS * (plan.unit == "matches"))


def _with_checksum(data: bytes, identity: str) -> bytes:
    start = data.rindex(_MARK) + len(_MARK)
    head, tail = data[:start], data[start + len(_BLANK) :]
    return head + sha256(identity.encode() + head + _BLANK + tail).hexdigest().encode() + tail


def shard_bytes(rows: Sequence[Row], plan: Plan, identity: str) -> bytes:
    schema, sink = (
        schema_of(plan).with_metadata({"checksum": _MARK + _BLANK}),
        pa.BufferOutputStream(),
    )
    pq.write_table(pa.Table.from_pylist(rows, schema), sink)
    return _with_checksum(sink.getvalue().to_pybytes(), identity)


def shard_rows(data: bytes, plan: Plan, shard: int, identity: str, is_old: bool) -> pa.Table | None:
    """None if the file is damaged. In a study that `is_old` a shard may have no checksum."""
    has_checksum = _MARK in data
    if not (data == _with_checksum(data, identity) if has_checksum else is_old):
        return None
    try:
        table = pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False)
        table = table.replace_schema_metadata()
        is_whole = has_checksum or (table.schema == schema_of(plan) and _can_be(table, plan, shard))
    except (OSError, ValueError, TypeError, pa.ArrowException):
        return None
    return table if is_whole else None


def _can_be(table: pa.Table, plan: Plan, shard: int) -> bool:
    """Without a checksum, the most that can be asked is that the game could give these rows."""
    rows = table.to_pylist()
    firsts = [(row["unit"], row["arm"]) for row in rows if row["deal"] == 1]
    places = [(row["unit"], row["arm"], row["deal"]) for row in rows]
    return (
        firsts == [(unit, arm) for unit in plan.units_of(shard) for arm in range(len(plan.arms))]
        and all(
            deal == 1 or (unit, arm, deal - 1) == before
            for (unit, arm, deal), before in zip(places, [None, *places], strict=False)
        )
        and all(_row_can_be(row, plan) for row in rows)
    )


def _row_can_be(row: Row, plan: Plan) -> bool:
    arm = plan.arms[row["arm"]]
    quotas, sure, tricks, points = (
        tuple(row[f"{name}_{seat}"] for seat in SEATS)
        for name in ("quota", "guaranteed", "tricks", "points")
    )
    small = ("tricks_from_pulls", "cards_pulled", *(f"last_surplus_{seat}" for seat in SEATS))
    return (
        (row["rules"], row["players"]) == (arm.label, arm.table)
        and {quotas, tricks} <= set(SPLITS)
        and min(sure) >= 0
        and sum(sure) <= HAND_SIZE
        and points == scoring.points_of_all(PLAIN, arm.rules, tricks, quotas)
        and 0 <= row["decisions_that_matter"] <= row["decisions"] <= len(SEATS) * HAND_SIZE
        and all(abs(row.get(name) or 0) <= HAND_SIZE for name in small)
        and all(row.get(name) in (None, 0, 1 / 3, 1 / 2, 2 / 3, 1) for name in _SHARES)
    )
