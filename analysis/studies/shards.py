"""A shard's rows as a Parquet file that shows any damage.

Parquet's own checksums leave out its headers and footer. So the file holds a checksum of all its
bytes, worked out with zeros in that place, and of the study and the shard that it belongs to.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from threetwofive.analysis.studies.plan import Plan
from threetwofive.spec.seats import SEATS

Row: TypeAlias = dict[str, Any]

_MARK, _BLANK = b"threetwofive-sha256:", b"0" * 64
SHARES = ("first_dealer_wins", "comeback", "better_player_wins")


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
    *((name, pa.float64()) for name in SHARES),
]


def schema_of(plan: Plan) -> pa.Schema:
    return pa.schema(_DEAL_COLUMNS + _MATCH_COLUMNS * (plan.unit == "matches"))


def _with_checksum(data: bytes, identity: str) -> bytes:
    start = data.rindex(_MARK) + len(_MARK)
    head, tail = data[:start], data[start + len(_BLANK) :]
    return head + sha256(identity.encode() + head + _BLANK + tail).hexdigest().encode() + tail


def shard_bytes(rows: pa.Table, identity: str) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(rows.replace_schema_metadata({"checksum": _MARK + _BLANK}), sink)
    return _with_checksum(sink.getvalue().to_pybytes(), identity)


def shard_rows(
    data: bytes, identity: str, is_plausible: Callable[[pa.Table], bool] | None
) -> pa.Table | None:
    """None if the file is damaged. One with no checksum passes only if it `is_plausible`."""
    has_checksum = _MARK in data
    if has_checksum and data != _with_checksum(data, identity):
        return None
    try:
        table = pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False)
        table = table.replace_schema_metadata()
        return table if has_checksum or (is_plausible and is_plausible(table)) else None
    except (OSError, ValueError, TypeError, pa.ArrowException):
        return None
