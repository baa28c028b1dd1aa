"""Where shards are played: in this process, on local cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from threetwofive.analysis.compare.plan import Plan
from threetwofive.analysis.compare.playing import Row, play_shard
from threetwofive.spec.errors import InputError, ThreeTwoFiveError, quoted

_SHARDS_AHEAD = 4  # For each worker.
_CONNECT_SECONDS, _FIRST_WORKER_SECONDS = 10, 60


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _local_pool(jobs: int) -> Iterator[tuple[Any, int]]:
    # Loky sends classes by value, so a player that was defined in a notebook works too.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield pool, jobs
    except BrokenProcessPool as error:
        raise ThreeTwoFiveError(
            f"A worker process was lost ({str(error).splitlines()[0]}) Run the study again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Any, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "A cluster needs Dask: install threetwofive with its cluster extra."
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {quoted(address)}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            yield client, sum(client.nthreads().values())
        except (TimeoutError, KilledWorker, CancelledError):
            raise InputError(
                f"The cluster at {address} has no worker that lasts. Start one with `dask worker`."
            ) from None


def played(
    plan: Plan, shards: Iterable[int], jobs: int, cluster: str | None
) -> Iterator[tuple[int, list[Row]]]:
    """Each shard with its rows, in order, with only a few in hand at a time."""
    if cluster is None and jobs == 1:
        yield from ((shard, play_shard(plan, shard)) for shard in shards)
        return
    with _local_pool(jobs) if cluster is None else _cluster(cluster) as (pool, workers):
        pending: deque[tuple[int, Any]] = deque()
        for shard in shards:
            pending.append((shard, pool.submit(play_shard, plan, shard)))
            if len(pending) > _SHARDS_AHEAD * workers:
                done, future = pending.popleft()
                yield done, future.result()
        for done, future in pending:
            yield done, future.result()
