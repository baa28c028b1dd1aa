"""Work on several threads: a stream of items in order and in a fixed memory, or one job aside."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from threetwofive.common.errors import in_range

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
_BATCHES_AHEAD = 4  # For each thread: enough that one hard deal does not leave the others idle.


def settled_jobs(jobs: int | None) -> int:
    """The number asked for, or the cores that this process may use."""
    if jobs is not None:
        return in_range(jobs, 1, MOST_JOBS, "The number of jobs")
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, MOST_JOBS)


@contextmanager
def meanwhile(work: Callable[[], R], seconds: float) -> Iterator[list[R]]:
    """If the block lasts so long, another thread does the work, and the list then holds its result.

    The list stays empty if the block ends sooner, or if no thread can start, as in a browser.
    """
    found: list[R] = []
    timer = threading.Timer(seconds, lambda: found.append(work()))
    timer.daemon = True  # An interrupted program need not wait for it.
    try:
        timer.start()
    except RuntimeError:
        yield found
        return
    try:
        yield found
    finally:
        timer.cancel()
    timer.join()


def _in_batches(items: Iterable[T | None], size: int) -> Iterator[tuple[list[T], bool]]:
    """Each batch, and whether all the results so far are due before any more is drawn."""
    batch: list[T] = []
    try:
        for item in items:
            if item is not None:
                batch.append(item)
            if item is None or len(batch) == size:
                yield batch, item is None
                batch = []
    except Exception:  # The items before a fault in the source are still owed their results.
        yield batch, True
        raise
    yield batch, True


def in_order(
    work: Callable[[list[T]], list[R]],
    items: Iterable[T | None],
    jobs: int,
    batch_size: int = 1,
) -> Generator[R, None, None]:
    """Each item's result, from work on batches of them. They are drawn in the caller's thread.

    None is no item. It says that the next would be a wait, so all results so far come first.
    Batches help one thread too: each stage of the work stays in the processor's cache.
    """
    batches = _in_batches(items, batch_size)
    if jobs == 1:
        for batch, _ in batches:
            yield from work(batch)
        return
    from concurrent.futures import Future, ThreadPoolExecutor  # Slow to load.

    pending: deque[Future[list[R]]] = deque()
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="threetwofive")
    try:
        for batch, is_due in batches:
            pending.append(pool.submit(work, batch))
            ahead = 0 if is_due else _BATCHES_AHEAD * jobs
            while len(pending) > ahead or (pending and pending[0].done()):
                yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
