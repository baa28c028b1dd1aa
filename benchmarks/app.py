"""How long the app takes to value the cards of a full deal: python benchmarks/app.py

Each request goes to a running server, and is timed beside the same values worked out in this
process. The requests are then repeated while a comparison of rules keeps every core busy.
"""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from serving import Served

import threetwofive as ttf

DEALS, PROMPT = 200, 0.2


def report(label: str, app: Served, seed: int) -> None:
    served, direct = [], []
    for position in ttf.deal(DEALS, seed=seed, trump="S"):
        start = perf_counter()
        app.ask("values", position=str(position))
        served.append((middle := perf_counter()) - start)
        ttf.solve(position)
        direct.append(perf_counter() - middle)
    print(
        f"{label}: median {1000 * median(served):.0f} ms, "
        f"99th percentile {1000 * quantiles(served, n=100)[-1]:.0f} ms, "
        f"{sum(each < PROMPT for each in served) / DEALS:.1%} within {1000 * PROMPT:.0f} ms, "
        f"{sum(served) / sum(direct):.2f} times the time of solve()"
    )


def main() -> None:
    with TemporaryDirectory() as folder, Served(Path(folder)) as app:
        report("Idle", app, seed=1)
        job = app.ask("compare", other="pagat")["job"]
        while not app.ask("job", job=job)["total"]:
            sleep(0.1)
        report("During a comparison", app, seed=2)
        app.ask("cancel", job=job)


if __name__ == "__main__":
    main()
