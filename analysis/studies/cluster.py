"""Playing shards on a Dask cluster, whose workers may come and go."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from pkgutil import resolve_name
from typing import Any

from threetwofive.analysis.studies.columns import Columns
from threetwofive.analysis.studies.fingerprint import fingerprint
from threetwofive.analysis.studies.plan import Plan
from threetwofive.analysis.studies.shard_rows import play_shard
from threetwofive.common.errors import InputError, note
from threetwofive.common.messages import Argument, Message
from threetwofive.common.wording import quoted

#: Seconds to wait: for the scheduler to answer, for a first worker, and once all are lost.
CONNECT_SECONDS, FIRST_WORKER_SECONDS, LOST_WORKERS_SECONDS = 10, 60, 30
_SHARDS_AHEAD = 4  # For each of the workers' threads.
_RESUMING = Message(
    "With ", Argument("out"), ", the shards played so far are kept, and the same study resumes."
)


@contextmanager
def _client_of(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "A cluster needs Dask: install threetwofive with its cluster extra."
        ) from None
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)  # It would add a traceback to each message below.
    try:
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(f"No Dask scheduler answers at {quoted(address)}.") from None
        try:
            yield client
        except KilledWorker:
            raise InputError(
                Message(
                    f"Each worker at {address} that took a shard has died. See their logs. ",
                    _RESUMING,
                )
            ) from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or client.status != "running":
                raise InputError(
                    Message(
                        f"The Dask scheduler at {address} has closed or cannot be reached. ",
                        _RESUMING,
                    )
                ) from None
            raise
        finally:
            with suppress(OSError):
                client.close()
    finally:
        log.setLevel(level)


def _release_question() -> Callable[[], str | None]:
    """A local function is sent whole, so it runs where the package is missing or is another."""

    def release() -> str | None:
        with suppress(ImportError, AttributeError):
            return str(resolve_name("threetwofive.analysis.studies.fingerprint:fingerprint")())
        with suppress(ImportError, AttributeError):
            return str(resolve_name("threetwofive:__version__"))
        return None

    return release


def _check_release(found: object, machine: str) -> None:
    """A machine with another release might play other moves."""
    if found != (ours := fingerprint()):
        fault = (
            f"has threetwofive {found}" if isinstance(found, str) else "cannot import threetwofive"
        )
        raise InputError(
            f"The Dask {machine} {fault}. Install threetwofive {ours} on every machine."
        )


def _played_by(release: str, plan: Plan, shard: int) -> Columns:
    """A worker that has just joined may be handed a shard before it has been checked."""
    if (found := fingerprint()) != release:
        raise InputError(
            f"A Dask worker has threetwofive {found}. Install {release} on every machine."
        )
    return play_shard(plan, shard)


class _Workers:
    """The workers that are there now, each checked once."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()
        self._last_seen, self._has_told = time.monotonic(), False

    def threads(self) -> int:
        threads: dict[str, int] = self._client.nthreads()
        if new := sorted(threads.keys() - self._checked):
            found = self._client.run(_release_question(), workers=new, on_error="return")
            for worker, version in found.items():
                if not isinstance(version, OSError):  # Or else it has just gone.
                    _check_release(version, f"worker at {worker}")
            self._checked.update(new)
        if threads:
            self._last_seen, self._has_told = time.monotonic(), False
        else:
            self._wait_for_one()
        return sum(threads.values())

    def _wait_for_one(self) -> None:
        patience = LOST_WORKERS_SECONDS if self._checked else FIRST_WORKER_SECONDS
        state = "has lost all its workers" if self._checked else "has no worker"
        if time.monotonic() - self._last_seen > patience:
            raise InputError(
                Message(
                    f"The cluster at {self._address} {state}. Start one with `dask worker`. ",
                    _RESUMING,
                )
            )
        if not self._has_told:
            note(f"The cluster at {self._address} {state}. Waiting {patience} seconds for one.")
            self._has_told = True
        time.sleep(0.5)


def played_on_cluster(
    plan: Plan, shards: Iterable[int], address: str
) -> Iterator[tuple[int, Columns]]:
    """Each shard with its rows, as it is done. The work handed out grows with the cluster."""
    with _client_of(address) as client:
        from distributed import wait

        # The scheduler opens each task too.
        _check_release(client.run_on_scheduler(_release_question()), f"scheduler at {address}")
        workers, waiting = _Workers(client, address), iter(shards)
        pending: dict[Any, int] = {}
        while True:
            room = max(_SHARDS_AHEAD * workers.threads(), 1) - len(pending)
            for shard in islice(waiting, max(room, 0)):
                task = _played_by, fingerprint(), plan.for_shard(shard), shard
                pending[client.submit(*task, pure=False)] = shard
            if not pending:
                return
            with client.as_current(), suppress(TimeoutError):
                wait(list(pending), timeout=1, return_when="FIRST_COMPLETED")
            for future in [each for each in pending if each.done()]:
                if future.status == "error":
                    workers.threads()  # A newcomer that lacks the package is the likely cause.
                with suppress(TimeoutError):  # Its worker was lost, and it is played again.
                    rows = future.result(timeout=1)
                    yield pending.pop(future), rows
