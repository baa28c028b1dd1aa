"""Deals and matches a second for each player, by the engine alone and in a study, on one core."""

from collections.abc import Callable
from functools import partial
from time import process_time

import threetwofive as ttf

#: Enough matches for each player to take a few seconds.
MATCHES = {"sampling": 8, "trained": 800, "open": 10, "simple": 100, "random": 100}


def rate_of(work: Callable[[], object], count: int) -> float:
    start = process_time()
    work()
    return count / (process_time() - start)


def play(player: str, matches: int) -> None:
    for seed in range(matches):
        ttf.play(player, seed=seed)


def in_a_study(player: str, **size: int) -> float:
    """With its measures, and counting the matches that measure the fairest again."""
    start = process_time()
    study = ttf.compare("playmore", "playmore", players=player, seed=1, jobs=1, **size)
    played = study.count * len(study.summary) + study.summary[0].count
    return played / (process_time() - start)


def main() -> None:
    in_a_study("trained", deals=2000)  # Loads the libraries and the tables.
    print("Player    Matches a second  In a study: deals  matches  times sampling's")
    rates = {}
    for player, matches in MATCHES.items():
        alone = rate_of(partial(play, player, min(matches, 100)), min(matches, 100))
        deals, rates[player] = (
            in_a_study(player, deals=3 * matches),
            in_a_study(player, matches=matches),
        )
        ratio = rates[player] / rates["sampling"]
        print(
            f"{player:9} {alone:16.1f} {deals:18.1f} {rates[player]:8.1f} {ratio:17.0f}", flush=True
        )


if __name__ == "__main__":
    main()
