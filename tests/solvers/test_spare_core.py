"""A hard whole solution is shared with a second thread, where one can start."""

import threading

import pytest
from generators import DEAL

import threetwofive as ttf
from threetwofive.solvers.search import solver
from threetwofive.solvers.search.compiled import CompiledSearch
from threetwofive.solvers.search.threads import meanwhile

PATIENCE = 60  # Seconds, only so that a deadlock fails rather than hangs.


def test_work_aside_is_not_begun_if_the_block_ends_first():
    with meanwhile(lambda: 1, PATIENCE) as found:
        pass
    assert found == []


def test_the_card_values_of_a_hard_deal_come_from_another_thread(monkeypatch):
    expected = ttf.solve(DEAL, trump="S", jobs=1)
    begun, threads = threading.Event(), []
    outcomes, card_values = CompiledSearch.outcomes, solver.card_values

    def slow_outcomes(search, position):
        assert begun.wait(PATIENCE)
        return outcomes(search, position)

    def noted_card_values(*arguments):
        threads.append(threading.current_thread())
        begun.set()
        return card_values(*arguments)

    monkeypatch.setattr(CompiledSearch, "outcomes", slow_outcomes)
    monkeypatch.setattr(solver, "card_values", noted_card_values)
    assert ttf.solve(DEAL, trump="S", jobs=2) == expected
    assert len(threads) == 1
    assert threading.current_thread() not in threads


@pytest.mark.parametrize(("jobs", "tries"), [(1, 0), (2, 1)])
def test_a_solution_needs_no_thread(monkeypatch, jobs, tries):
    expected, refused = ttf.solve(DEAL, trump="S", jobs=1), []

    def refuse(thread):
        refused.append(thread)
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert ttf.solve(DEAL, trump="S", jobs=jobs) == expected
    assert len(refused) == tries
