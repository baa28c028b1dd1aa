"""The game as OpenSpiel sees it."""

from random import Random

import numpy as np
import pytest
from generators import with_rules

import threetwofive as ttf

pyspiel = pytest.importorskip("pyspiel")
openspiel = pytest.importorskip("threetwofive.openspiel")

OWN = with_rules(
    {"when": "leading and not played(trumps)", "avoid": "trumps"},
    {"redeal": "count(aces) == 0"},
    sevens="SHDC",
    kitty=2,
    decline="random-of-rest",
    owe_tricks=True,
)


@pytest.mark.parametrize(("rules", "deals"), [("playmore", 1), ("gnsharma", 2), (OWN, 3)])
def test_it_passes_openspiels_own_test(rules, deals):
    pyspiel.random_sim_test(openspiel.game(rules, deals), num_sims=2, serialize=True, verbose=False)


def test_it_is_registered_by_name_and_our_players_can_sit():
    from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

    game, random = pyspiel.load_game("threetwofive(rules=pagat,deals=3)"), np.random.RandomState(1)
    bots = [openspiel.Bot("trained"), openspiel.Bot("random", 1), openspiel.Bot(ttf.Player, 2)]
    returns = np.mean([evaluate_bots(game.new_initial_state(), bots, random) for _ in range(8)], 0)
    assert returns[0] > 0 > max(returns[1:])


def test_a_resampled_state_looks_the_same_to_its_player_alone():
    state, random, differs = openspiel.game(OWN, 2).new_initial_state(), Random(1), 0
    while not state.is_terminal():
        if (player := state.current_player()) >= 0 and random.random() < 0.3:
            other = state.resample_from_infostate(player, random.random)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.observation_tensor(player) == state.observation_tensor(player)
            assert other.legal_actions() == state.legal_actions()
            differs += other.history() != state.history()
        state.apply_action(random.choice(state.legal_actions()))
    assert differs > 10
