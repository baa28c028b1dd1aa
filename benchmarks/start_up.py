"""One quick `solve` as a process, beside the first release: python benchmarks/start_up.py

The release is taken from the git history and built in a temporary folder. It runs on the same
Python and the same libraries as this version, and the two take turns.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

FIRST_RELEASE = "9b377c3"
POSITION = "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"
COMMAND = [sys.executable, "-m", "threetwofive", "solve", "--only", "guaranteed", "--json"]
ROUNDS = 21


def as_installed(folder: str) -> dict[str, str]:
    """An environment with buffered output and kept bytecode, whatever this one has."""
    unusual = "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"
    usual = {name: value for name, value in os.environ.items() if name not in unusual}
    return usual | {"PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}


def built_release(folder: str) -> Path:
    archive, built = Path(folder, "release.tar"), Path(folder, "release")
    export = ["git", "archive", "--prefix=release/", f"--output={archive}", FIRST_RELEASE]
    subprocess.run(export, cwd=Path(__file__).parents[1], check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "--no-deps", "--target", built, archive], check=True)
    return built


def timed(environment: dict[str, str]) -> tuple[float, bytes]:
    start = perf_counter()
    output = subprocess.check_output([*COMMAND, POSITION], env=environment)
    return perf_counter() - start, output


def seconds_now_and_then() -> tuple[float, float]:
    """Medians, by the clock."""
    with TemporaryDirectory() as folder:
        now = as_installed(folder)
        then = now | {"PYTHONPATH": str(built_release(folder))}
        if timed(now)[1] != timed(then)[1]:  # This also writes the bytecode.
            raise SystemExit("The first release gives another answer.")
        ours, theirs = zip(*[(timed(now)[0], timed(then)[0]) for _ in range(ROUNDS)], strict=True)
    return median(ours), median(theirs)


def main() -> None:
    now, then = seconds_now_and_then()
    print(f"One solve as a process takes {now:.3f} s, and took {then:.3f} s in {FIRST_RELEASE}.")
    print(f"That is {now / then:.2f} times as long.")


if __name__ == "__main__":
    main()
