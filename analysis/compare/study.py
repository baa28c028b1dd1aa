"""A study: played shard by shard into a folder, then summed up."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from threetwofive.analysis.compare.estimating import Level, Metric, estimates
from threetwofive.analysis.compare.folder import StudyFolder
from threetwofive.analysis.compare.playing import Row
from threetwofive.analysis.compare.workers import played
from threetwofive.common.frozen import Drawn, Json
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.seats import SEATS


class Contrast(NamedTuple):
    """One shuffle as it went under the first ruleset and under a later one."""

    distance: int
    base: Row
    other: Row


@dataclass(frozen=True)
class Study(Drawn):
    unit: str  # deals or matches.
    count: int
    seed: int
    levels: tuple[Level, ...]
    metrics: tuple[Metric, ...]
    notes: tuple[str, ...]
    folder: StudyFolder = field(repr=False, compare=False)

    @property
    def rows(self) -> pa.Table:
        """A row for each deal played, read from disk when asked for."""
        return pa.concat_tables(self.folder.tables())

    def most_different(self, count: int = 5) -> list[Contrast]:
        """The shuffles whose tricks and guarantees differ most from the first ruleset's."""
        return heapq.nlargest(count, self._contrasts(), key=lambda contrast: contrast.distance)

    def _contrasts(self) -> Iterator[Contrast]:
        columns = [f"{name}_{seat}" for name in ("tricks", "guaranteed") for seat in SEATS]
        for table in self.folder.tables():
            rows = {(row["arm"], row["unit"], row["deal"]): row for row in table.to_pylist()}
            for (arm, *place), row in rows.items():
                base = rows.get((self.folder.plan.arms[arm].base, *place), row)
                if distance := sum(abs(row[column] - base[column]) for column in columns):
                    yield Contrast(distance, base, row)

    def to_json(self) -> Json:
        arms = self.folder.plan.arms
        return {
            "rules": list(dict.fromkeys(arm.label for arm in arms)),
            "order": {arm.label: order_of_play(arm.rules) for arm in arms},
            "players": list(dict.fromkeys(arm.table for arm in arms)),
            "unit": self.unit,
            "count": self.count,
            "seed": self.seed,
            "metrics": [metric.to_json() for metric in self.metrics],
            "levels": [dict(vars(level)) for level in self.levels],
            "notes": list(self.notes),
        }


def run_study(
    folder: StudyFolder,
    notes: tuple[str, ...],
    jobs: int,
    cluster: str | None,
    progress: Callable[[int, int | None], None],
) -> Study:
    plan = folder.plan
    left = sum(not folder.has(shard) for shard in range(plan.shards))
    if left:
        for shard in filter(folder.has, range(plan.shards)):
            folder.table(shard)  # Damage is better found before the work than after it.
        missing = (shard for shard in range(plan.shards) if not folder.has(shard))
        for done, (shard, rows) in enumerate(played(plan, missing, min(jobs, left), cluster), 1):
            folder.save(shard, rows)
            progress(plan.shards - left + done, plan.shards)
    levels, metrics = estimates(plan.arms, plan.unit, plan.count, folder.tables)
    return Study(plan.unit, plan.count, plan.seed, levels, metrics, notes, folder)
