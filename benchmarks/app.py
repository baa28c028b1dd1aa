"""How long the app takes to value a full deal, and to make a move: python benchmarks/app.py

Each request goes to a running server, and is timed beside the same values worked out in this
process. The requests are then repeated while a comparison of rules keeps every core busy.
Moves are made by turns in a match at deal 50 and in one at deal 500.
"""

from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from serving import Served

import threetwofive as ttf

DEALS, PROMPT = 200, 0.2
EARLY, LATE, MOVES = 50, 500, 120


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


def report_moves(app: Served) -> None:
    (app.folder / "matches").mkdir(exist_ok=True)
    endless, states = ttf.rules(end=f"deals:{2 * LATE}"), {}
    for deals in (EARLY, LATE):
        rules = ttf.rules(end=f"deals:{deals - 1}", tie="share")
        record = ttf.play(["simple"] * 3, rules=rules, seed=1).record
        record = replace(record, rules=endless, players=("human", "trained", "trained"))
        record.save(app.folder / "matches" / f"{deals}.json")
        states[deals] = app.ask("match", match=str(deals))
        assert states[deals]["number"] == deals
    times: dict[int, list[float]] = {EARLY: [], LATE: []}
    for _ in range(MOVES):
        for deals, state in states.items():
            choice = ([each for each, _ in state["buttons"]] or state["scene"]["playable"])[0]
            start = perf_counter()
            states[deals] = app.ask("move", match=str(deals), at=state["at"], choice=choice)
            times[deals].append(perf_counter() - start)
    early, late = map(median, times.values())
    print(
        f"A move from deal {EARLY} on: median {1000 * early:.1f} ms. From deal {LATE} on: "
        f"{late / early:.2f} times that, or {sum(times[LATE]) / sum(times[EARLY]):.2f} by the mean"
    )


def main() -> None:
    with TemporaryDirectory() as folder, Served(Path(folder)) as app:
        report_moves(app)
        report("Idle", app, seed=1)
        job = app.ask("compare", other="pagat")["job"]
        while not app.ask("job", job=job)["total"]:
            sleep(0.1)
        report("During a comparison", app, seed=2)
        app.ask("cancel", job=job)


if __name__ == "__main__":
    main()
