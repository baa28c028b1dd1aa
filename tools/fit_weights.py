"""Fit the compiled search's move-ordering weights, and write `solvers/search/weights.json`.

    python tools/fit_weights.py [--rounds 3] [--walks 64000]

Each round walks down the proofs of random deals with the weights so far. Wherever the player on
turn has a card that works, it measures the nodes that each card's search costs. The weights are
then fitted so that the cheapest working card scores highest. The seeds here are not the
benchmarks' seeds, so no benchmark deal is fitted on.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from threetwofive.engine.position import Position
from threetwofive.engine.shuffling import Dealer, stream
from threetwofive.solvers.search import _kernel
from threetwofive.solvers.search.compiled import WEIGHTS_FILE, CompiledSearch, as_seen_by_kernel
from threetwofive.spec.cards import CARDS, SUITS, Trump
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

SEED = 325_000_000
# Mostly the default game, with enough of the others that they are not strangers.
MIX = [Rules()] * 12 + [Rules(high_sevens="SH"), Rules(must_trump=True), Rules(must_beat=True)]
WALKS_A_TASK = 500
SMALLEST_ENDING = 3
TRICK_COST = 2  # What trying a card costs, in nodes, even when it is settled at once.
EPOCHS, STEP, DECAY = 120, 0.06, 0.6
ROW_LENGTH = 32

Floats = NDArray[np.float64]


class Choice(NamedTuple):
    features: list[list[int]]  # For each card.
    costs: list[float]  # The log of the nodes spent if that card is tried first.


def random_deal(number: int, random: Random) -> Position:
    trump = Trump(random.choice(SUITS))
    return Dealer(random.choice(MIX), trump=trump).deal(SEED, number)


def walk(search: CompiledSearch, position: Position, seat: Seat, random: Random) -> list[Choice]:
    """Follow one line of the proof that a seat does, or just does not, reach a target."""
    target = search.guarantee(position, seat) + random.randrange(2)
    found = []
    while position.tricks_left >= SMALLEST_ENDING:
        need = target - position.split[seat.slot]
        if not 0 < need <= position.tricks_left:
            break
        tables, (hands, trick, _) = as_seen_by_kernel(position)
        solo = position.law.turns[position.leader].index(seat)
        cards = tables.features(hands, trick, solo, need)
        after = [position.following(CARDS[card]) for card in cards]
        if len(after) == 1:
            position = after[0]
            continue
        works, nodes = [], []
        for child in after:
            search.kernel.forget()
            before = search.kernel.nodes
            works.append(search.can_reach(child, seat, target) == (position.to_play == seat))
            nodes.append(search.kernel.nodes - before + TRICK_COST)
        if any(works):
            working = [cost for cost, ok in zip(nodes, works, strict=True) if ok]
            retry = sum(working) / len(working)
            costs = [cost + (0 if ok else retry) for cost, ok in zip(nodes, works, strict=True)]
            found.append(Choice(list(cards.values()), np.log(costs).tolist()))
            odds = [ok / cost**2 for cost, ok in zip(nodes, works, strict=True)]
        else:
            odds = nodes
        if max(nodes) <= TRICK_COST + 1 and not position.trick:
            break
        position = random.choices(after, odds)[0]
    return found


def walks(weights: bytes, start: int) -> tuple[NDArray[np.int32], Floats, NDArray[np.int64]]:
    search = CompiledSearch(weights=weights)
    choices = []
    for number in range(start, start + WALKS_A_TASK):
        random = stream(SEED, "walk", number)
        choices += walk(search, random_deal(number, random), random.choice(SEATS), random)
    return (
        np.array([card for choice in choices for card in choice.features], dtype=np.int32),
        np.array([cost - min(choice.costs) for choice in choices for cost in choice.costs]),
        np.array([len(choice.costs) for choice in choices]),
    )


def design(features: NDArray[np.int32]) -> csr_array:
    """A row for each sample, with a 1 under each weight that it uses."""
    rows, width = features.shape
    starts = np.arange(0, features.size + 1, width)
    return csr_array((np.ones(features.size), features.ravel(), starts), (rows, _kernel.WEIGHTS))


def fit_ordering(features: NDArray[np.int32], regrets: Floats, sizes: NDArray[np.int64]) -> Floats:
    """Minimise the expected regret of a softmax over the cards' scores, by Adam."""
    uses = design(features)
    starts = np.cumsum(sizes) - sizes
    weights, drift, spread = np.zeros((3, _kernel.WEIGHTS))
    for epoch in range(1, EPOCHS + 1):
        odds = np.exp(uses @ weights)
        chance = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        expected = np.add.reduceat(chance * regrets, starts)
        slope = uses.T @ (chance * (regrets - np.repeat(expected, sizes))) + DECAY * weights
        drift += 0.1 * (slope - drift)
        spread += 0.01 * (slope**2 - spread)
        weights -= STEP * drift / (1 - 0.9**epoch) / (np.sqrt(spread / (1 - 0.99**epoch)) + 1e-3)
    print(f"{len(sizes):,} choices, mean regret {expected.mean():.4f}", flush=True)
    return weights * 127 / np.abs(weights).max()


def fit_guess(weights: bytes, deals: int) -> Floats:
    """Least squares from the solo player's holdings to their guarantee."""
    search = CompiledSearch(weights=weights)
    features, values = [], []
    for number in range(deals):
        position = random_deal(number, stream(SEED, "guess", number))
        tables, (hands, *_) = as_seen_by_kernel(position)
        for solo, seat in enumerate(position.order):
            features.append(tables.guess_features(hands, solo))
            values.append(search.guarantee(position, seat))
    fitted: Floats = lsqr(design(np.array(features, dtype=np.int32)), np.array(values), damp=0.5)[0]
    return fitted * _kernel.TRICK_WEIGHT


def as_bytes(weights: Floats) -> bytes:
    return np.clip(np.rint(weights), -127, 127).astype(np.int8).tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--walks", type=int, default=64_000, help="in the last round")
    arguments = parser.parse_args()
    weights, start = np.zeros(_kernel.WEIGHTS), 0
    with ProcessPoolExecutor() as pool:
        for rounds_left in reversed(range(arguments.rounds)):
            count = max(arguments.walks // 4**rounds_left, WALKS_A_TASK)
            tasks = range(start, start := start + count, WALKS_A_TASK)
            parts = list(pool.map(partial(walks, as_bytes(weights)), tasks))
            weights = fit_ordering(*map(np.concatenate, zip(*parts, strict=True)))
    weights += fit_guess(as_bytes(weights), arguments.walks // 4)
    values = np.frombuffer(as_bytes(weights), dtype=np.int8).tolist()
    rows = [values[at : at + ROW_LENGTH] for at in range(0, len(values), ROW_LENGTH)]
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    WEIGHTS_FILE.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
