"""Where shards are played: in this process, on local cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from threetwofive.analysis.compare.cluster import played_on_cluster
from threetwofive.analysis.compare.plan import Plan
from threetwofive.analysis.compare.playing import Row, play_shard
from threetwofive.common.errors import ThreeTwoFiveError

_SHARDS_AHEAD = 4  # For each worker.


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _played_locally(
    plan: Plan, shards: Iterable[int], jobs: int
) -> Iterator[tuple[int, list[Row]]]:
    # Loky sends classes by value, so a player that was defined in a notebook works too.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),))
    pending: deque[tuple[int, Any]] = deque()
    try:
        for shard in chain(shards, [None]):
            if shard is not None:
                pending.append((shard, pool.submit(play_shard, plan, shard)))
            while len(pending) > (0 if shard is None else _SHARDS_AHEAD * jobs):
                yield pending[0][0], pending[0][1].result()
                pending.popleft()
    except BrokenProcessPool as error:
        raise ThreeTwoFiveError(
            f"A worker process was lost ({str(error).splitlines()[0]}) Run the study again."
        ) from error
    finally:
        pool.shutdown(kill_workers=bool(pending))


def played(
    plan: Plan, shards: Iterable[int], jobs: int, cluster: str | None
) -> Iterator[tuple[int, list[Row]]]:
    """Each shard with its rows, with only a few in hand at a time."""
    if cluster is not None:
        return played_on_cluster(plan, shards, cluster)
    if jobs == 1:
        return ((shard, play_shard(plan, shard)) for shard in shards)
    return _played_locally(plan, shards, jobs)
