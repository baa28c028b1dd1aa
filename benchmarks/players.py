"""How much better one player is than another: python benchmarks/players.py

Each shuffle is played by three of the weaker player, and then three more times with the stronger
one in each seat in turn. A margin is what the stronger one gains a deal over the weaker one in
the same seat with the same cards.
"""

import argparse

from threetwofive.analysis.intervals import Estimate, mean_of
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.players.table import finished
from threetwofive.engine.deal import Deal
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.scoring import points
from threetwofive.spec.seats import SEATS


def margins(stronger: str, weaker: str, deals: int, seed: int = 1) -> tuple[Estimate, Estimate]:
    """The gain in tricks, and in points."""
    rules, tricks, scores = Rules(), [], []
    for unit in range(deals):
        even = finished(Deal.new(rules), seated(weaker), (0, 0, 0), seed, unit).tricks
        gained = scored = 0
        for seat, quota in enumerate(rules.quotas):
            table = seated([stronger if at == seat else weaker for at in range(3)])
            taken = finished(Deal.new(rules), table, (0, 0, 0), seed, unit).tricks[seat]
            gained += taken - even[seat]
            ours, theirs = (
                points(PLAIN, rules, SEATS[seat], n, quota) for n in (taken, even[seat])
            )
            scored += ours - theirs
        tricks.append(gained / 3)
        scores.append(scored / 3)
    return mean_of(tricks), mean_of(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    deals = parser.parse_args().deals
    for stronger, weaker in (("simple", "random"), ("sampling", "simple")):
        tricks, scores = margins(stronger, weaker, deals)
        shown = ["{:+.2f} ({:+.2f} to {:+.2f})".format(*margin) for margin in (tricks, scores)]
        print(f"{stronger} over {weaker}, {deals:,} deals: {shown[0]} tricks, {shown[1]} points")


if __name__ == "__main__":
    main()
