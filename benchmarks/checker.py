"""The checker's commands as a user runs them, each against the time that starting up takes."""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

COMMANDS = (
    "--version",
    "rules check playmore",
    "rules check wikipedia",
    "rules check gnsharma",
    f"rules check {Path(__file__).with_name('stuck-on-lead.toml')}",
    f"rules check {Path(__file__).parents[1] / 'tests/data/house-rules/many-rules.toml'}",
    "rules check --set keep=3",
    "rules check --set pull-together=true",
    "rules check wikipedia --set pull-together=true --set keep=1",
    "rules differ playmore wikipedia",
    "rules conflicts",
)


def main() -> None:
    times = []
    for words in COMMANDS:
        start = perf_counter()
        command = [sys.executable, "-m", "threetwofive", *words.split()]
        if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode > 1:
            raise SystemExit(f"{words} failed.")
        times.append(perf_counter() - start)
        print(f"{words[-60:]:60} {times[-1]:5.1f} s {times[-1] / times[0]:5.0f} starts", flush=True)


if __name__ == "__main__":
    main()
