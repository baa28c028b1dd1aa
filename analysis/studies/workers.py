"""Where shards are played: in this process, on local cores, or on a Dask cluster."""

from collections.abc import Iterable, Iterator

from threetwofive.analysis.processes import in_processes
from threetwofive.analysis.studies.cluster import played_on_cluster
from threetwofive.analysis.studies.columns import Columns
from threetwofive.analysis.studies.plan import Plan
from threetwofive.analysis.studies.shard_rows import play_shard


def _numbered(plan: Plan, shard: int) -> tuple[int, Columns]:
    return shard, play_shard(plan, shard)


def played(
    plan: Plan, shards: Iterable[int], jobs: int, cluster: str | None
) -> Iterator[tuple[int, Columns]]:
    """Each shard with its rows, with only a few in hand at a time."""
    if cluster is not None:
        return played_on_cluster(plan, shards, cluster)
    return in_processes(_numbered, ((plan.for_shard(shard), shard) for shard in shards), jobs)
