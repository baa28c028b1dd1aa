"""Deals and matches a second for each player, move by move and in a study, on one core."""

from collections.abc import Callable
from functools import partial
from time import process_time
from unittest.mock import patch

import threetwofive as ttf
from threetwofive.analysis.studies import games

#: Enough matches for each player to take a few seconds.
MATCHES = {"trained": 4000, "sampling": 4, "open": 10, "simple": 100, "random": 100}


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
    study = ttf.compare("playmore", "pagat", players=player, seed=1, jobs=1, **size)
    played = study.count * len(study.summary) + study.summary[0].anew.count
    return played / (process_time() - start)


def main() -> None:
    in_a_study("trained", matches=300)  # Loads the libraries and the tables.
    print("Player    Matches a second  In a study: deals  matches")
    rates = {}
    for player, matches in MATCHES.items():
        alone = rate_of(partial(play, player, min(matches, 100)), min(matches, 100))
        deals = in_a_study(player, deals=3 * matches)
        rates[player] = in_a_study(player, matches=matches)
        print(f"{player:9} {alone:16.1f} {deals:18.1f} {rates[player]:8.1f}", flush=True)
    with patch.object(games, "can_play_in_lockstep", return_value=False):
        ratio = rates["trained"] / in_a_study("trained", matches=400)
    print(f"In lockstep, trained players play {ratio:.1f} times as many matches as by the engine.")


if __name__ == "__main__":
    main()
