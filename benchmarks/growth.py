"""How time and memory grow with a record or a study, as ratios measured in this run."""

import os
import pickle
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import threetwofive as ttf
from threetwofive.analysis.studies.folder import StudyFolder
from threetwofive.analysis.studies.shard_rows import play_shard

SMALL, LARGE = 200, 2000  # Deals in a record.
_EXPORT = """
import pickle, sys
from pathlib import Path
from threetwofive.analysis.studies.exports import write_csv, write_parquet
folder = pickle.loads(Path(sys.argv[1]).read_bytes())
write_parquet(folder, folder.path / "rows.parquet")
write_csv(folder, folder.path / "rows.csv")
"""


def measured(*words: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of one process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {words}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def records(scratch: Path) -> None:
    command, reviews = ("-m", "threetwofive"), []
    for deals in (SMALL, LARGE):
        play = (*command, "play", "--seed", 1, "--json", "--set", f"end=deals:{deals}")
        saved, unsaved = measured(*play, "--out", scratch / f"{deals}.json"), measured(*play)
        print(f"play --out, {deals:,} deals: {saved[0] / unsaved[0]:.2f} times the time without it")
        reviews.append(measured(*command, "review", "--exact", "--json", scratch / f"{deals}.json"))
    (_, small), (_, large) = reviews
    print(
        f"review --json, ten times the deals: {large / small:.2f} times the memory ({large:.0f} MB)"
    )


def largest_batch(scratch: Path) -> None:
    rules = ttf.rules(quotas="0,0,10", pull_together=True, keep=0, return_pulled=True)
    rules = rules.setting({"end": "deals:2", "tie": "share"})
    matches = (ttf.play(seed=seed, rules=rules) for seed in range(400))
    largest = max(
        matches, key=lambda match: max((d.cards for d in match.sheet.deals[0].pulls), default=0)
    )
    cards = max(debt.cards for debt in largest.sheet.deals[0].pulls)
    largest.record.save(path := scratch / "batch.json")
    seconds, _ = measured("-m", "threetwofive", "review", "--exact", "--json", path)
    print(f"review of a batch of {cards} returns: {seconds:.1f} s")


def exports(scratch: Path) -> None:
    """One shard's rows stand for all, since only the writing is measured."""
    study = ttf.compare("playmore", "pagat", deals=125, players="simple", seed=1, jobs=1)
    rows, peaks = play_shard(study.folder.plan, 0), []
    for deals in (10_000, 1_000_000):
        folder = StudyFolder(scratch / f"study-{deals}", replace(study.folder.plan, count=deals))
        for shard in range(folder.plan.shards):
            folder.save(shard, rows)
        (path := scratch / "folder.pickle").write_bytes(pickle.dumps(folder))
        peaks.append(measured("-c", _EXPORT, path)[1])
    small, large = peaks
    print(f"Export, 100 times the deals: {large / small:.2f} times the memory ({large:.0f} MB)")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        for benchmark in (records, largest_batch, exports):
            benchmark(Path(name))
