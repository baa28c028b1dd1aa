"""A seat's guarantee as a bridge problem, for DDS (through `endplay`) to solve.

    python benchmarks/dds.py [--deals 100000] [--seed 2]

compares the tables of that many deals with DDS's, and stops at the first that differs.

The seat is South, the next in order of play is West, and the third is East. North holds 2s to 6s
of two side suits, so it never wins a trick. This holds only under plain rules of play.
"""

import argparse
from time import process_time

from endplay import _dds

import threetwofive as ttf
from threetwofive.engine.position import Position
from threetwofive.spec.cards import SUITS, Trump
from threetwofive.spec.seats import SEATS, Seat

_NORTH, _EAST, _SOUTH, _WEST = range(4)
_TWO_TO_SIX = 0b11111 << 2
_SEVEN = 7
_MOST_TRICKS, _ONE_CARD, _ALWAYS_SEARCH = -1, 1, 1


def bridge_problem(position: Position, seat: Seat, trump: Trump) -> _dds.deal:
    problem = _dds.deal()
    problem.trump = trump.number
    for hand, holder in zip((_SOUTH, _WEST, _EAST), position.law.turns[seat], strict=True):
        if holder == position.leader:
            problem.first = hand
        for suit in SUITS:
            holding = position.masks[holder.slot] >> 8 * suit.number & 0xFF
            problem.remainCards[hand][suit.number] = holding << _SEVEN
    for suit in [suit for suit in SUITS if suit.number != trump.number][:2]:
        problem.remainCards[_NORTH][suit.number] = _TWO_TO_SIX
    return problem


def guarantee(problem: _dds.deal) -> int:
    result = _dds.futureTricks()
    _dds.SolveBoard(problem, _MOST_TRICKS, _ONE_CARD, _ALWAYS_SEARCH, result, 0)
    return result.score[0] if problem.first == _SOUTH else 10 - result.score[0]


def table_problems(position: Position) -> list[_dds.deal]:
    """The twelve problems of a full deal's table, trump by trump."""
    return [bridge_problem(position, seat, Trump(suit)) for suit in SUITS for seat in SEATS]


def insist_on(expected: list[int], table: ttf.TrumpTable) -> None:
    if [n for each in table.trumps.values() for n in each.guaranteed.values()] != expected:
        raise SystemExit(f"DDS disagrees on {table.position}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    ours = theirs = 0.0
    for deal in ttf.deal(arguments.deals, seed=arguments.seed):
        problems = table_problems(deal)
        start = process_time()
        expected = list(map(guarantee, problems))
        between = process_time()
        table = ttf.solve(deal, only="guaranteed")
        ours, theirs = ours + process_time() - between, theirs + between - start
        insist_on(expected, table)
    print(f"{arguments.deals:,} tables agree with DDS.")
    print(f"They took {ours:.1f} s of CPU time, and DDS {theirs:.1f} s: {theirs / ours:.2f} times.")


if __name__ == "__main__":
    main()
