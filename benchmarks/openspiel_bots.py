"""The trained player against OpenSpiel's IS-MCTS bot: python benchmarks/openspiel_bots.py

Each deal is played by three trained players, and then with the bot in each seat in turn.
"""

import argparse
from random import Random

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from threetwofive import openspiel
from threetwofive.analysis.intervals import mean_of
from threetwofive.analysis.processes import in_processes
from threetwofive.solvers.search.threads import settled_jobs

WORLDS, EXPLORATION = 50, 1.0


def result(seed: int, bots_seat: int | None, simulations: int) -> tuple[list[int], list[int]]:
    game, luck, random = openspiel.game(), Random(seed), np.random.RandomState(seed)
    bots = [openspiel.Bot()] * 3
    if bots_seat is not None:
        evaluator = RandomRolloutEvaluator(1, random)
        bot = ISMCTSBot(game, evaluator, EXPLORATION, simulations, WORLDS, random)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, random.rand))
        bots[bots_seat] = bot
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(luck.choice(state.legal_actions()))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    (deal,) = state.table.match.sheet.deals
    return list(deal.tricks.values()), list(deal.points.values())


def loss(seed: int, simulations: int) -> tuple[float, float]:
    even, *changed = (result(seed, seat, simulations) for seat in (None, 0, 1, 2))
    tricks, points = (
        sum(even[at][seat] - changed[seat][at][seat] for seat in range(3)) / 3 for at in (0, 1)
    )
    return tricks, points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--simulations", type=int, default=200)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    tasks = ((seed, given.simulations) for seed in range(given.deals))
    found = map(mean_of, zip(*in_processes(loss, tasks, settled_jobs(given.jobs)), strict=True))
    tricks, points = ("{:+.2f} ({:+.2f} to {:+.2f})".format(*margin) for margin in found)
    print(f"trained over IS-MCTS with {given.simulations:,} simulations, {given.deals:,} deals:")
    print(f"{tricks} tricks, {points} points")


if __name__ == "__main__":
    main()
