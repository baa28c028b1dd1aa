"""A study on disk: its plan, and a Parquet file for each shard that has been played."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from threetwofive.analysis.compare.plan import Plan
from threetwofive.analysis.compare.playing import Row
from threetwofive.engine.stored import Format, field
from threetwofive.spec.errors import InputError, in_range
from threetwofive.spec.files import explained, replacing, write_text
from threetwofive.spec.frozen import Json
from threetwofive.spec.seats import SEATS

STUDY = Format("study", version=1, most_bytes=2**20)
_PLAN_FILE = "study.json"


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
    *((name, pa.float64()) for name in ("first_dealer_wins", "comeback", "better_player_wins")),
]


def stored_plan(path: Path) -> Json | None:
    """The plan of the study in a folder, or None if the folder is new or empty."""
    with explained("read", path):
        if (path / _PLAN_FILE).exists():
            with STUDY.reading(path / _PLAN_FILE) as content:
                in_range(field(content, "shard_size", int), 1, 10**6, "The size of a shard")
                field(content, "seed", int)
                return content
        if path.exists() and any(not entry.name.startswith(".") for entry in path.iterdir()):
            raise InputError(f"{path} holds other files. Give a new or empty folder.")
    return None


class StudyFolder:
    def __init__(self, path: Path, plan: Plan) -> None:
        """Begin a study in a folder, or take up the same study where it stopped."""
        stored = stored_plan(path)
        if stored is not None:
            plan = replace(plan, shard_size=field(stored, "shard_size", int))
            for name, value in json.loads(json.dumps(plan.to_json())).items():
                if stored.get(name) != value:
                    what = {"arms": "rules or players", "count": f"number of {plan.unit}"}
                    raise InputError(
                        f"{path} holds another study, which differs in its {what.get(name, name)}. "
                        "Give another folder."
                    )
        self.path, self.plan = path, plan
        self.schema = pa.schema(_DEAL_COLUMNS + _MATCH_COLUMNS * (plan.unit == "matches"))
        with explained("make the folder", path):
            path.mkdir(parents=True, exist_ok=True)
            if stored is None:
                write_text(path / _PLAN_FILE, STUDY.text(plan.to_json()))
            (path / "shards").mkdir(exist_ok=True)

    def _file_of(self, shard: int) -> Path:
        return self.path / "shards" / f"{shard:06}.parquet"

    def has(self, shard: int) -> bool:
        return self._file_of(shard).exists()

    def save(self, shard: int, rows: Sequence[Row]) -> None:
        with replacing(self._file_of(shard), overwrite=True) as scratch:
            pq.write_table(pa.Table.from_pylist(rows, self.schema), scratch)

    def tables(self) -> Iterator[pa.Table]:
        for shard in range(self.plan.shards):
            path = self._file_of(shard)
            try:
                with pq.ParquetFile(path) as file:
                    table = file.read(use_threads=False)
                units = table["unit"].unique().to_pylist() if table.schema == self.schema else None
            except (OSError, pa.ArrowException):
                units = None
            if units != list(self.plan.units_of(shard)):
                raise InputError(f"{path} is damaged. Delete it and run the study again.")
            yield table

    def export(self, overwrite: bool) -> None:
        """All the rows as one Parquet file and one CSV, where those are not there already."""
        parquet, csv = self.path / "rows.parquet", self.path / "rows.csv"
        if overwrite or not parquet.exists():
            with (
                replacing(parquet, overwrite) as scratch,
                pq.ParquetWriter(scratch, self.schema) as out,
            ):
                for table in self.tables():
                    out.write_table(table)
        if overwrite or not csv.exists():
            with (
                replacing(csv, overwrite) as scratch,
                pyarrow.csv.CSVWriter(scratch, self.schema) as sheet,
            ):
                for table in self.tables():
                    sheet.write_table(_as_text(table))


def _as_text(table: pa.Table) -> pa.Table:
    """A spreadsheet would run a name that begins like a formula, but not after an apostrophe."""
    for name in ("rules", "players"):
        cells = [re.sub(r"^(?=[=+@-])", "'", str(cell)) for cell in table[name].to_pylist()]
        table = table.set_column(table.schema.get_field_index(name), name, pa.array(cells))
    return table
