"""Studies on a Dask cluster that this test starts on the loopback address."""

import os
import subprocess
import sys

import pytest
from distributed import Client

import threetwofive as ttf
from threetwofive.analysis.compare import cluster as on_cluster

pytestmark = pytest.mark.filterwarnings("ignore::threetwofive.common.errors.InputNote")


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *words, has_package=True):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        shared += ["--scheduler-file", self.folder / "scheduler.json"]
        (self.folder / "threetwofive.py").write_text("raise ModuleNotFoundError('threetwofive')")
        env = os.environ | ({} if has_package else {"PYTHONPATH": str(self.folder)})
        command = [sys.executable, "-m", "dask", *words, *shared]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, env=env))
        return self.processes[-1]

    def client(self):
        return Client(scheduler_file=str(self.folder / "scheduler.json"), set_as_default=False)

    def worker(self, **how):
        process = self.start("worker", "--no-nanny", "--nthreads", "1", **how)
        with self.client() as client:
            client.wait_for_workers(sum(p.poll() is None for p in self.processes) - 1, timeout=120)
        return process

    def study(self, progress=None):
        with self.client() as client:
            address = client.scheduler.address
        return ttf.compare(
            "playmore", "pagat", deals=100, seed=1, cluster=address, progress=progress
        )


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr("threetwofive.api.comparing.shard_size_for", lambda arms, unit: 2)
    monkeypatch.setattr(on_cluster, "LOST_WORKERS_SECONDS", 1)
    monkeypatch.setattr(on_cluster, "CONNECT_SECONDS", 3)
    yield (started := Cluster(tmp_path))
    for process in started.processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_workers_that_come_and_go_give_the_local_result(cluster):
    cluster.start("scheduler", "--port", "0")
    first, busy = cluster.worker(), []

    def warm_up():
        ttf.compare("playmore", "pagat", deals=2, seed=1, jobs=1)

    def change(done, total):
        if done == 1:
            cluster.worker()
            # Or else the first worker plays thirty shards while the newcomer still imports.
            with cluster.client() as client:
                client.run(warm_up)
        elif done == 30:
            with cluster.client() as client:
                busy.extend(
                    client.run(lambda dask_worker: dask_worker.state.executed_count).values()
                )
            first.kill()

    study = cluster.study(change)
    local = ttf.compare("playmore", "pagat", deals=100, seed=1, jobs=1)
    assert (study, study.rows) == (local, local.rows)
    assert [count > 1 for count in busy] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize(("lost", "message"), [(1, "lost all its workers"), (0, "has closed")])
def test_losing_every_worker_or_the_scheduler_gets_one_message(cluster, lost, message):
    cluster.start("scheduler", "--port", "0")
    cluster.worker()
    with pytest.raises(ttf.InputError, match=message):
        cluster.study(lambda *_: cluster.processes[lost].terminate())


@pytest.mark.parametrize("machine", ["scheduler", "worker"])
def test_a_machine_without_the_package_is_named(cluster, machine):
    cluster.start("scheduler", "--port", "0", has_package=machine != "scheduler")
    cluster.worker(has_package=machine != "worker")
    with pytest.raises(ttf.InputError, match=f"Dask {machine} at .* cannot import threetwofive"):
        cluster.study()
