"""A seed gives one result: on every supported Python, and whatever ran before in the process.

CI runs this file on two Pythons and on the oldest libraries. To pin a change that is meant, run
it as a script.
"""

import builtins
import json
import math
import os
import signal
import subprocess
import sys

import pytest
from generators import DATA
from hypothesis import given, settings
from hypothesis import strategies as st
from seeded_jobs import JOBS, all_digests, digest_of

import threetwofive as ttf
from threetwofive.solvers.checker.queries import Prover

PINNED = DATA / "seeded-results.json"


@pytest.mark.slow
@settings(max_examples=4)
@given(st.lists(st.sampled_from(list(JOBS)), min_size=6, max_size=6))
def test_a_result_is_the_same_whatever_ran_before(jobs):
    pinned = json.loads(PINNED.read_text())
    assert [digest_of(job) for job in jobs] == [pinned[job] for job in jobs]


def test_a_new_process_gives_the_pinned_results():
    code = "import json, seeded_jobs; print(json.dumps(seeded_jobs.all_digests()))"
    path = os.pathsep.join([str(DATA.parent), *filter(None, [os.environ.get("PYTHONPATH")])])
    env = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": path}
    found = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert json.loads(found) == json.loads(PINNED.read_text())


@settings(max_examples=15)
@given(st.integers(0, 999))
def test_no_match_depends_on_how_python_sums_floats(seed):
    def exact_sum(numbers, start=0, usual=sum):
        total = usual(numbers := list(numbers), start)
        return math.fsum(numbers) if isinstance(total, float) else total

    expected = ttf.play("simple", seed=seed, rules="wikipedia")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtins, "sum", exact_sum)
        assert ttf.play("simple", seed=seed, rules="wikipedia") == expected


def test_ctrl_c_in_a_finaliser_during_a_proof_is_not_lost(cli, monkeypatch):
    class Interrupted:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    usual = Prover.add
    monkeypatch.setattr(Prover, "add", lambda *facts: Interrupted() and usual(*facts))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert cli("rules", "check", "--set", "keep=3") == (130, "", "")
    finally:
        signal.signal(signal.SIGINT, before)


if __name__ == "__main__":
    PINNED.write_text(json.dumps(all_digests(), indent=1) + "\n")
