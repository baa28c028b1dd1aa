"""Deals and matches a second for each player, by the engine alone and in a study, on one core."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

import threetwofive as ttf

#: Enough matches for each player to take a few seconds.
MATCHES = {"random": 100, "simple": 100, "open": 10, "sampling": 6}


def seconds_for(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def play(player: str, matches: int) -> None:
    for seed in range(matches):
        ttf.play(player, seed=seed)


def main() -> None:
    ttf.compare("playmore", "playmore", deals=2, jobs=1)  # Loads the libraries and the tables.
    print("Player    Matches a second  Against random  In a study: deals, and matches, a second")
    rates = {}
    for player, matches in MATCHES.items():
        rates[player] = matches / seconds_for(partial(play, player, matches))
        study = partial(ttf.compare, "playmore", "playmore", players=player, seed=1, jobs=1)
        arms = 4 if player == "open" else 2  # Open play is studied under both tie rules.
        deals = arms * 2 * matches / seconds_for(partial(study, deals=2 * matches))
        whole = arms * (matches // 3) / seconds_for(partial(study, matches=matches // 3))
        ratio = rates[player] / rates["random"]
        print(
            f"{player:9} {rates[player]:16.1f} {ratio:15.3f} {deals:18.1f} {whole:13.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
