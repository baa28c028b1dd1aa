"""Solving streams of positions: order, laziness, threads, forks and bad input."""

import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random

import pytest
from generators import DEAL, random_ending
from hypothesis import given
from hypothesis import strategies as st

import threetwofive as ttf

# Sizes vary, so that a later position is often finished before an earlier one.
POSITIONS = [random_ending(Random(seed), ttf.rules(), 7 - seed % 7) for seed in range(40)]
PATIENCE = 60  # Seconds, only so that a deadlock fails rather than hangs.
any_jobs = pytest.mark.parametrize("jobs", [1, 3])


def one_by_one(**words):
    return [ttf.solve(position, **words) for position in POSITIONS]


@any_jobs
@pytest.mark.parametrize("only", [None, "guaranteed"])
def test_results_come_in_the_order_given(jobs, only):
    assert list(ttf.solve_many(POSITIONS, only=only, jobs=jobs)) == one_by_one(only=only)


@pytest.mark.parametrize("given_as", [tuple, iter, dict.fromkeys, lambda each: map(str, each)])
def test_any_iterable_serves(given_as):
    assert list(ttf.solve_many(given_as(POSITIONS), jobs=2)) == one_by_one()


@any_jobs
def test_nothing_in_gives_nothing_out(jobs):
    assert list(ttf.solve_many([], jobs=jobs)) == []


@any_jobs
def test_an_endless_iterable_is_drawn_only_a_little_ahead(jobs):
    drawn, threads = [], set(threading.enumerate())
    results = ttf.solve_many((drawn.append(p) or p for p in cycle(POSITIONS)), jobs=jobs)
    assert not drawn
    assert list(islice(results, len(POSITIONS))) == one_by_one()
    results.close()
    assert len(drawn) < 2 * len(POSITIONS)
    assert set(threading.enumerate()) <= threads


def test_several_threads_may_call_at_once_under_different_rules():
    def solve_all(rules):
        starts = [str(position) for position in POSITIONS]
        return list(ttf.solve_many(starts, rules=rules, jobs=2))

    rulesets = [ttf.rules(), ttf.rules(must_beat=True), ttf.rules(must_trump=True)] * 2
    with ThreadPoolExecutor(len(rulesets)) as pool:
        found = list(pool.map(solve_all, rulesets, timeout=PATIENCE))
    assert found == [one_by_one(rules=rules) for rules in rulesets]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork.")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@any_jobs
def test_a_fork_in_the_middle_of_a_stream_can_solve(jobs):
    expected, running = one_by_one(), ttf.solve_many(POSITIONS, jobs=2)
    first = next(running)

    def solve_again():
        assert list(ttf.solve_many(POSITIONS, jobs=jobs)) == expected

    child = multiprocessing.get_context("fork").Process(target=solve_again, daemon=True)
    child.start()
    child.join(PATIENCE)
    assert child.exitcode == 0
    assert [first, *running] == expected


@any_jobs
@pytest.mark.parametrize("bad", ["5:AK... 3:A... 2:Q...", None, 7])
def test_a_bad_position_raises_in_its_place(jobs, bad):
    results = ttf.solve_many([*POSITIONS[:20], bad, *POSITIONS[20:]], only="guaranteed", jobs=jobs)
    assert list(islice(results, 20)) == one_by_one(only="guaranteed")[:20]
    with pytest.raises(ttf.InputError, match=r"^Position 21: "):
        next(results)


@any_jobs
def test_a_fault_in_the_source_comes_after_the_results_before_it(jobs):
    def source():
        yield from POSITIONS
        raise OSError("The disk is gone.")

    results = ttf.solve_many(source(), only="guaranteed", jobs=jobs)
    assert list(islice(results, len(POSITIONS))) == one_by_one(only="guaranteed")
    with pytest.raises(OSError, match="disk"):
        next(results)


@pytest.mark.parametrize("positions", [DEAL, POSITIONS[0], None, 7])
def test_one_position_is_not_an_iterable_of_them(positions):
    with pytest.raises(ttf.InputError, match="For one position, use solve"):
        ttf.solve_many(positions)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary() | st.text("AS5 :.\0♠"),
    st.lists,
    max_leaves=3,
)


@given(st.sampled_from(["rules", "trump", "ties", "only", "after", "seat", "jobs"]), JUNK)
def test_a_junk_argument_is_refused_or_answered(name, junk):
    try:
        (solution,) = ttf.solve_many(["A... K... Q... trump:S"], **{name: junk})
    except ttf.InputError:
        return
    assert solution.guaranteed == {"5": 1, "3": 0, "2": 0}


@pytest.mark.parametrize(
    "masks", [(1, 1, 1), (0xFFFF, 2**16, 2**17), (2**40, 2, 4), (-1, 2, 4), (2**16, 2, 4)]
)
@pytest.mark.parametrize("only", [None, "guaranteed", "best-play"])
def test_a_forged_position_is_refused_and_the_search_lives_on(masks, only):
    with pytest.raises((ValueError, OverflowError)):
        ttf.solve(ttf.Position(ttf.position(DEAL, trump="S").law, masks), only=only)
    assert ttf.solve("A... K... Q... trump:S").guaranteed == {"5": 1, "3": 0, "2": 0}
