"""A shard's rows as a Parquet file that shows any damage.

Parquet's own checksums leave out its headers and footer. So the file holds a checksum of all its
bytes, worked out with zeros in that place, and of the study and the shard that it belongs to.
"""

from collections.abc import Callable
from hashlib import sha256

import pyarrow as pa
import pyarrow.parquet as pq

from threetwofive.analysis.studies.columns import FIGURES, POSITION, SHARES, Columns
from threetwofive.analysis.studies.plan import Plan
from threetwofive.engine.lockstep.cards import TRUMPS
from threetwofive.formats.positions.notation import first_lead_text

_MARK, _BLANK = b"threetwofive-sha256:", b"0" * 64
_TYPES = {"unit": pa.int64(), **dict.fromkeys(SHARES, pa.float64())}


def schema_of(plan: Plan) -> pa.Schema:
    unit, arm, deal, *rest = [(name, _TYPES.get(name, pa.int32())) for name in FIGURES[plan.unit]]
    rules, players, position = [(name, pa.string()) for name in ("rules", "players", "position")]
    return pa.schema([unit, arm, rules, players, deal, position, *rest])


def table_of(columns: Columns, plan: Plan) -> pa.Table:
    trumps, *hands = (columns[name].tolist() for name in POSITION)
    positions = map(first_lead_text, zip(*hands, strict=True), map(TRUMPS.__getitem__, trumps))
    arrays = {name: pa.array(values, from_pandas=True) for name, values in columns.items()} | {
        "rules": pa.array([arm.label for arm in plan.arms]).take(columns["arm"]),
        "players": pa.array([arm.table for arm in plan.arms]).take(columns["arm"]),
        "position": pa.array(positions),
    }
    schema = schema_of(plan)
    return pa.table([arrays[name] for name in schema.names], schema=schema)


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
