"""The search's signature: its node counts on fixed deals, which show a change without a clock.

A change that only tidies must leave them alone. One that means to change the search, or new
weights, must update them, and say in its commit what `benchmarks/solver.py` showed.
"""

import pytest

import threetwofive as ttf
from threetwofive.solvers.search.compiled import CompiledSearch
from threetwofive.solvers.search.solving import Only, Question, solve_position

#: The options, the trump, what is asked, the number of deals, and their nodes.
SIGNATURES = {
    "table": ({}, None, Only.GUARANTEED, 20, 144_631),
    "table under must-beat": ({"must_beat": True}, None, Only.GUARANTEED, 20, 254_291),
    "best play": ({}, "S", Only.BEST_PLAY, 5, 42_768),
    "whole solution": ({}, "S", None, 3, 200_906),
}


@pytest.mark.parametrize("instructions", ["none", "popcnt", "pext", "popcnt pext"])
@pytest.mark.parametrize("work", SIGNATURES)
def test_node_counts_are_the_same_with_any_instructions(work, instructions):
    options, trump, only, deals, nodes = SIGNATURES[work]
    search = CompiledSearch()
    search.kernel.use_instructions(popcnt="popcnt" in instructions, pext="pext" in instructions)
    if (" ".join(search.kernel.instructions) or "none") != instructions:
        pytest.skip(f"This CPU cannot run {instructions}.")
    for deal in ttf.deal(deals, seed=1, trump=trump, rules=ttf.rules(**options)):
        search.kernel.forget()
        solve_position(search, deal, Question(only=only))
    assert search.kernel.nodes == nodes


def test_the_portable_search_uses_no_special_instruction():
    assert CompiledSearch(portable=True).kernel.instructions == ()
