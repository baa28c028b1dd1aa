"""The search's signature: its node counts on fixed deals, which show a change without a clock.

A change that only tidies must leave them alone. One that means to change the search, or new
weights, must update them, and say in its commit what `benchmarks/solver.py` showed.
"""

import pytest

import threetwofive as ttf
from threetwofive.solvers.search.compiled import CompiledSearch
from threetwofive.solvers.search.solver import Only, Question, solve_position

#: The options, the trump, what is asked, the number of deals, and their nodes.
SIGNATURES = {
    "table": ({}, None, Only.GUARANTEED, 20, 131_502),
    "table under must-beat": ({"must_beat": True}, None, Only.GUARANTEED, 20, 246_880),
    "best play": ({}, "S", Only.BEST_PLAY, 5, 35_322),
    "whole solution": ({}, "S", None, 3, 88_460),
}


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize("work", SIGNATURES)
def test_node_counts_are_as_recorded(work, portable):
    options, trump, only, deals, nodes = SIGNATURES[work]
    search = CompiledSearch(portable=portable)
    for deal in ttf.deal(deals, seed=1, trump=trump, rules=ttf.rules(**options)):
        search.kernel.forget()
        solve_position(search, deal, Question(only=only))
    assert search.kernel.nodes == nodes
