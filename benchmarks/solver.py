"""The table of guarantees, timed beside DDS in one run: python benchmarks/solver.py"""

import argparse
from time import perf_counter

import dds

import threetwofive as ttf
from threetwofive.solvers.search.selection import current_search

SEED = 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    deals = ttf.deal(parser.parse_args().deals, seed=SEED)
    ttf.solve(deals[0], only="guaranteed")  # Works out the tables of the rules.
    ours = theirs = 0.0
    for deal in deals:
        problems = dds.table_problems(deal)
        current_search().kernel.forget()
        start = perf_counter()
        expected = [dds.guarantee(problem) for problem in problems]
        middle = perf_counter()
        table = ttf.solve(deal, only="guaranteed")
        theirs, ours = theirs + middle - start, ours + perf_counter() - middle
        found = [tricks for each in table.trumps.values() for tricks in each.guaranteed.values()]
        if found != expected:
            raise SystemExit(f"DDS disagrees on {deal}")
    print(f"{len(deals):,} tables agree with DDS, at {theirs / ours:.1f} times its speed.")


if __name__ == "__main__":
    main()
