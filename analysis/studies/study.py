"""A study: played shard by shard into a folder, then summed up."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from threetwofive.analysis.studies.columns import Row
from threetwofive.analysis.studies.estimates import Estimates, Level, Metric
from threetwofive.analysis.studies.shard_folders import ShardFolder
from threetwofive.analysis.studies.summary import (
    Finding,
    Standing,
    fairest_of,
    findings_of,
    sizes_settled,
    standings_of,
    with_rematch,
)
from threetwofive.analysis.studies.workers import played
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Drawn, FrozenMap, Json
from threetwofive.common.json_writer import json_object
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.seats import SEATS

if TYPE_CHECKING:
    import pyarrow as pa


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
    summary: tuple[Standing, ...]  # For each table of players, the fairest ruleset first.
    findings: tuple[Finding, ...]
    settles: FrozenMap[str, float | None]  # The least difference that it would probably show.
    folder: ShardFolder = field(repr=False, compare=False)

    @property
    def rows(self) -> "pa.Table":
        """A row for each deal played, read from disk when asked for."""
        import pyarrow as pa

        return pa.concat_tables(self.folder.tables())

    def most_different(self, count: int = 5) -> list[Contrast]:
        """The shuffles whose tricks and guarantees differ most from the first ruleset's."""
        return heapq.nlargest(count, self._contrasts(), key=lambda contrast: contrast.distance)

    def _contrasts(self) -> Iterator[Contrast]:
        columns = [f"{name}_{seat}" for name in ("tricks", "guaranteed") for seat in SEATS]
        for table in self.folder.tables():
            table = table.filter(table["guaranteed_5"].is_valid())
            rows = {(row["arm"], row["unit"], row["deal"]): row for row in table.to_pylist()}
            for (arm, *place), row in rows.items():
                base = rows.get((self.folder.plan.arms[arm].base, *place), row)
                if distance := sum(abs(row[column] - base[column]) for column in columns):
                    yield Contrast(distance, base, row)

    def to_json(self) -> Json:
        arms = self.folder.plan.arms
        return json_object(
            rules=list(dict.fromkeys(arm.label for arm in arms)),
            order={arm.label: order_of_play(arm.rules) for arm in arms},
            players=list(dict.fromkeys(arm.table for arm in arms)),
            unit=self.unit,
            count=self.count,
            seed=self.seed,
            subsample=self.folder.plan.every,
            summary=self.summary,
            findings=self.findings,
            settles=self.settles,
            metrics=self.metrics,
            levels=self.levels,
            notes=self.notes,
        )


def _estimates(
    folder: ShardFolder, jobs: int, cluster: str | None, progress: Callable[[int], None]
) -> Estimates:
    plan = folder.plan
    left = sum(not folder.has(shard) for shard in folder.shards)
    if left:
        for shard in filter(folder.has, folder.shards):
            folder.figures(shard)  # Damage is better found before the work than after it.
        missing = (shard for shard in folder.shards if not folder.has(shard))
        for done, (shard, rows) in enumerate(played(plan, missing, min(jobs, left), cluster), 1):
            folder.save(shard, rows)
            progress(plan.shards - left + done)
    return Estimates(replace(plan, count=folder.count), lambda: map(folder.figures, folder.shards))


def run_study(
    folder: ShardFolder,
    notes: tuple[str, ...],
    jobs: int,
    cluster: str | None,
    progress: Callable[[int, int | None], None],
) -> Study:
    plan = folder.plan
    again = None if folder.is_version_1 else plan.rematch(plan.arms[0])
    total = plan.shards + (again.shards if again else 0)
    found = _estimates(folder, jobs, cluster, lambda done: progress(done, total))
    for at, arm in enumerate(plan.arms):
        if found.unfinished(at) == folder.count:
            raise InputError(
                f"None of the {folder.count:,} matches under {arm.label} came to an end. "
                "Set an end that comes sooner."
            )
    summary = standings_of(found)
    # The fairest of many was partly the luckiest, so it is measured again on new cards.
    if again and (again := plan.rematch(plan.arms[fairest_of(found)])):
        inner = folder.inner("fairest", again)
        anew = _estimates(inner, jobs, cluster, lambda done: progress(plan.shards + done, total))
        summary = with_rematch(summary, anew)
    return Study(
        plan.unit,
        folder.count,
        plan.seed,
        found.levels(),
        found.metrics(),
        notes,
        summary,
        findings_of(found),
        FrozenMap(sizes_settled(found)),
        folder,
    )
