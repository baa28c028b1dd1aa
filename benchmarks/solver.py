"""The solver's speed, as ratios in one run beside DDS: python benchmarks/solver.py

All work goes through the public API, on seeded deals that no weight was fitted on. Single deals
are timed in CPU time with the cache emptied before each, and every kind of work takes its turn on
each deal, so that a slow spell of the machine falls on all alike.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import dds

import threetwofive as ttf
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.own_rules import own_rule

SEED = 1
COMMAND = [sys.executable, "-m", "threetwofive", "solve", "--only", "guaranteed", "--json"]
ONE_POSITION = "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"
TRUMPS = [ttf.Trump(suit) for suit in "SHDC"]
OPTIONS = {"high-sevens": "SH", "must-trump": True, "must-beat": True}
#: Own rules that name ranks or the play so far.
OWN_RULES = {
    "no-ace-led": {"when": "leading", "avoid": "aces"},
    "no-jack-led": {"when": "leading", "avoid": "jacks"},
    "no-face-led": {"when": "leading", "avoid": "kings | queens | jacks"},
    "sevens-first": {"play": "sevens"},
    "trumps-broken": {"when": "leading and not played(trumps)", "avoid": "trumps"},
    "kings-wait": {"when": "not played(aces)", "avoid": "kings"},
}
VARIANTS = {
    **{name: ttf.rules(**{name: value}) for name, value in OPTIONS.items()},
    **{n: ttf.rules().adding([own_rule({"name": n, **rule})]) for n, rule in OWN_RULES.items()},
    "gnsharma": ttf.rules("gnsharma"),
}
HARDEST = Path(__file__).with_name("hardest-deals.json")
ONLY = {"table": "guaranteed", "best-play": "best-play", "whole": None}
SCALE = 10
ROUNDS = 5  # Work that cannot take turns deal by deal is timed by its best round.
# A child's peak memory counts its parent's, so a small process stands between.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
print(used.ru_utime + used.ru_stime, used.ru_maxrss / per_megabyte)
"""


def timed(position: ttf.Position, work: str) -> tuple[float, ttf.Solution | ttf.TrumpTable]:
    current_search().kernel.forget()
    start = process_time()
    result = ttf.solve(position, only=ONLY[work], jobs=1)
    return process_time() - start, result


def table_beside_dds(deal: ttf.Position) -> tuple[float, float]:
    """Our time and DDS's. Stops the run if any of the twelve values differs."""
    problems = dds.table_problems(deal)
    start = process_time()
    expected = [dds.guarantee(problem) for problem in problems]
    theirs = process_time() - start
    ours, table = timed(deal, "table")
    dds.insist_on(expected, table)
    return ours, theirs


def single_deals(deals: Sequence[ttf.Position]) -> dict[str, list[float]]:
    variants = {n: ttf.deal(len(deals), seed=SEED, rules=rules) for n, rules in VARIANTS.items()}
    for some in (deals, *variants.values()):
        timed(some[0], "table")  # Works out the tables of the rules.
    times = defaultdict(list)
    for number, deal in enumerate(deals):
        ours, theirs = table_beside_dds(deal)
        times["DDS"].append(theirs)
        times["table"].append(ours)
        for name, some in variants.items():
            times[name].append(timed(some[number], "table")[0])
        for work in ("best-play", "whole"):
            times[work].append(timed(deal.with_trump(TRUMPS[number % len(TRUMPS)]), work)[0])
    return times


def hardest_deals() -> dict[str, list[float]]:
    times = defaultdict(list)
    for work, texts in json.loads(HARDEST.read_text(encoding="utf-8")).items():
        for position in map(ttf.position, texts):
            if work == "table":
                ours, theirs = table_beside_dds(position)
                times["hardest: DDS"].append(theirs)
            else:
                ours, _ = timed(position, work)
            times[f"hardest: {work}"].append(ours)
    return times


def gain_from_two_threads(deals: Sequence[ttf.Position]) -> float:
    """By the clock, not in CPU time."""
    times = defaultdict(list)
    for jobs in (1, 2) * ROUNDS:
        start = perf_counter()
        for _ in ttf.solve_many(deals, only="guaranteed", jobs=jobs):
            pass
        times[jobs].append(perf_counter() - start)
    return min(times[1]) / min(times[2])


def hardest_on_two_cores() -> float:
    """The best round of the worst deal, by the clock."""
    times = defaultdict(list)
    for text in json.loads(HARDEST.read_text(encoding="utf-8"))["whole"] * ROUNDS:
        current_search().kernel.forget()
        start = perf_counter()
        ttf.solve(text, jobs=2)
        times[text].append(perf_counter() - start)
    return max(map(min, times.values()))


def dds_table_time(deals: Sequence[ttf.Position]) -> float:
    problems = [problem for deal in deals for problem in dds.table_problems(deal)]
    start = process_time()
    for problem in problems:
        dds.guarantee(problem)
    return (process_time() - start) / len(deals)


def search_alone(deals: Sequence[ttf.Position]) -> float:
    search = current_search()
    positions = [deal.with_trump(trump) for deal in deals for trump in TRUMPS]
    start = process_time()
    search.guarantees_of_each(positions)
    return process_time() - start


def command_cost(*words: str) -> tuple[float, float]:
    """CPU seconds, start-up included, and peak megabytes, with the usual buffers and bytecode."""
    unusual = "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"
    environment = {name: value for name, value in os.environ.items() if name not in unusual}
    with TemporaryDirectory() as bytecode:
        environment["PYTHONPYCACHEPREFIX"] = bytecode
        subprocess.check_output([*COMMAND, ONE_POSITION], env=environment)
        launch = [sys.executable, "-c", LAUNCHER, *COMMAND, *words]
        seconds, megabytes = map(float, subprocess.check_output(launch, env=environment).split())
    return seconds, megabytes


def command_on_a_file(deals: Sequence[ttf.Position]) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "deals.txt")
        file.write_text("".join(f"{deal}\n" for deal in deals), encoding="utf-8")
        return command_cost("--jobs", "1", "--file", str(file))


def file_beside_search(deals: Sequence[ttf.Position]) -> tuple[float, ...]:
    """The command's seconds and megabytes, and the seconds of the search alone."""
    rounds = [(*command_on_a_file(deals), search_alone(deals)) for _ in range(ROUNDS)]
    return tuple(map(min, zip(*rounds, strict=True)))


def file_beside_dds(deals: Sequence[ttf.Position]) -> float:
    """The command runs once for each share of DDS's work, so that the two take turns."""
    ours = theirs = 0.0
    shares = min(ROUNDS, len(deals))
    for share in range(shares):
        ours += command_on_a_file(deals)[0]
        theirs += dds_table_time(deals[share::shares]) * len(deals)
    return theirs / ours


def show_times(times: dict[str, list[float]]) -> None:
    print(f"{'Milliseconds':<20}{'mean':>9}{'median':>9}{'99th':>9}{'worst':>9}")
    for name, each in times.items():
        figures = mean(each), median(each), sorted(each)[len(each) * 99 // 100], max(each)
        print(f"{name:<20}" + "".join(f"{1000 * figure:9.2f}" for figure in figures))
    print()


def show_ratio(work: str, value: float) -> None:
    print(f"{work:<56}{value:7.2f}", flush=True)


def show_single_deals(count: int) -> None:
    times = single_deals(list(ttf.deal(count, seed=SEED))) | hardest_deals()
    print(f"{count:,} tables agree with DDS.")
    show_times(times)
    ours, theirs = mean(times["table"]), mean(times["DDS"])
    show_ratio("Table of guarantees, times DDS's speed", theirs / ours)
    for name in VARIANTS:
        show_ratio(f"Under {name}, times the default's time", mean(times[name]) / ours)
    show_ratio("Best play, in DDS tables", mean(times["best-play"]) / theirs)
    show_ratio("Whole solution, in DDS tables", mean(times["whole"]) / theirs)
    show_ratio("The hardest whole solution, in DDS tables", max(times["hardest: whole"]) / theirs)


def show_threads(count: int) -> None:
    deals = list(ttf.deal(count, seed=SEED))
    show_ratio("Two threads, times the speed of one", gain_from_two_threads(deals))
    hardest = hardest_on_two_cores() / dds_table_time(deals)
    show_ratio("The hardest whole solution on two cores, in DDS tables", hardest)


def show_files(count: int) -> None:
    many = list(ttf.deal(SCALE * count, seed=SEED))
    short, small, short_search = file_beside_search(many[:count])
    long, large, long_search = file_beside_search(many)
    for size, ratio in ((count, short / short_search), (len(many), long / long_search)):
        show_ratio(f"A file of {size:,}, times the search's own time", ratio)
    show_ratio(f"A file of {count:,}, times DDS's speed", file_beside_dds(many[:count]))
    show_ratio(f"A file of {count:,}, in seconds", short)
    show_ratio(f"{SCALE} times the positions, times the time", long / short)
    show_ratio(f"{SCALE} times the positions, times the memory", large / small)
    show_ratio("Peak megabytes", large)


def show_start_up() -> None:
    seconds = min(command_cost(ONE_POSITION)[0] for _ in range(ROUNDS))
    show_ratio("One solve as a process, in seconds", seconds)


def main() -> None:
    parts = {
        "deals": show_single_deals,
        "threads": show_threads,
        "files": show_files,
        "start-up": lambda _: show_start_up(),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.deals)


if __name__ == "__main__":
    main()
