"""A wide search for the fairest quotas, ending and exchange: python benchmarks/fairest.py

Each round plays new cards, and keeps the fairest few of each exchange and tie rule for a longer
round. So the last round's figures owe nothing to the luck that picked its rulesets.
"""

from collections.abc import Sequence
from itertools import product

import threetwofive as ttf
from threetwofive.analysis.studies.summary import Standing

#: Every way to share ten tricks that gives seat 5 three or more, and the others two or more.
QUOTAS = [f"{a},{b},{10 - a - b}" for a in range(3, 7) for b in range(2, 9 - a)]
ENDINGS = ["points:3", "points:5", "points:10", "deals:3", "deals:6", "deals:9"]
EXCHANGES = [{}, {"keep": 0}, {"exchange": "give"}, {"pulls": "none"}]
TIES = ["play-on", "share"]
#: The matches of a round, and how many rulesets go on from it.
ROUNDS = [(2000, 8), (15_000, 2), (100_000, 2)]


def fairest(rulesets: Sequence[ttf.Rules]) -> Sequence[Standing]:
    for seed, (matches, kept) in enumerate(ROUNDS, 11):
        best = ttf.compare(rulesets, matches=matches, seed=seed).summary[:kept]
        rulesets = [rules for rules in rulesets if rules.name in {each.rules for each in best}]
    return best


def main() -> None:
    for tie, exchange in product(TIES, EXCHANGES):
        settings = product(QUOTAS, ENDINGS)
        rulesets = [ttf.rules(quotas=q, end=end, tie=tie, **exchange) for q, end in settings]
        for each in fairest(rulesets):
            shares = ", ".join(f"{level.value:.1%}" for level in each.seats.values())
            gap = f"{each.gap.value:.1%} ({each.gap.low:.1%} to {each.gap.high:.1%})"
            print(f"{each.rules}: wins {shares}, gap {gap}", flush=True)


if __name__ == "__main__":
    main()
