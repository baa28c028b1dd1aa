"""What holds for every command."""

import os
import subprocess
import sys

import numpy as np
import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.cli.app import app


def commands(command=None, path=()):
    command = command or typer.main.get_command(app)
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*path, name))


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_help_has_an_example(cli, path):
    run = cli(*path, "--help")
    assert run.status == 0
    assert f"  threetwofive {' '.join(path)}" in run.out.partition("Example")[2]


def test_version_says_which_search_is_in_use(cli, monkeypatch):
    assert cli("--version").out == f"threetwofive {ttf.__version__} (compiled search)\n"
    monkeypatch.setenv("THREETWOFIVE_SEARCH", "reference")
    assert "reference search" in cli("--version").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("puz", "puzzles"),
        ("solve --rules wiki", "wikipedia"),
        ("solve --set must-b", "must-beat=true"),
    ],
)
def test_shell_completion(typed, offered):
    words = f"threetwofive {typed}"
    asked = {"_THREETWOFIVE_COMPLETE": "complete_bash", "COMP_WORDS": words}
    env = {**os.environ, **asked, "COMP_CWORD": str(words.count(" "))}
    command = [sys.executable, "-m", "threetwofive"]
    assert offered in subprocess.check_output(command, env=env, text=True).split()


PIECES = [
    *"=\"'[]{},.#\n 012-",
    "extends",
    "keep",
    "quotas",
    "end",
    "name",
    "version",
    "true",
    "pagat",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(str.encode) | st.binary())
def test_a_junk_ruleset_is_rules_or_one_message(cli, tmp_path, data):
    (path := tmp_path / "junk.toml").write_bytes(data)
    run = cli("rules", "show", path, "--json")
    assert (run.status, run.err.count("\n"), bool(run.out)) in ((0, 0, True), (2, 1, False))


@pytest.mark.parametrize(
    "words", ["score 7,1,2", "rules list", "rules show", "rules differ pagat", "deal"]
)
def test_the_shared_flags_are_taken_everywhere(cli, words):
    shared = "--rules pagat --set keep=1 --seed 1 --jobs 1 --json"
    assert cli(*words.split(), *shared.split()).status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("deal --fix 5:A... --fix 3:K...", "--fix is given twice"),
        ("compare --vary keep=0/1 --vary keep=2/1", "an option twice"),
        ("solve -", "write --file -"),
        ("solve A... K... Q... --set trump=S", "--trump"),
        ("review A... K... Q... --trump S", "--played"),
        ("review missing.json", "Cannot read missing.json"),
    ],
)
def test_a_slip_is_refused_with_its_cause(cli, words, message):
    run = cli(*words.split())
    assert (run.status, message in run.err) == (2, True)


def test_functions_take_natural_python_values():
    count, tricks = np.int64(2), {5: 7, "3": 1, "dealer": 2}
    assert list(ttf.deal(count, seed=1, fix={"5": ["AS"]}, rules=None)) == list(
        ttf.deal(2, seed=1, fix="5:A...")
    )
    assert ttf.score(tricks) == ttf.score(np.array([[7, 1, 2]])) == ttf.score("7,1,2", owe=None)
    assert ttf.replay(ttf.play(seed=1)).legal
    assert ttf.check(["pagat", "cardzmania"], merge=True).sound
    assert ttf.rules(play_direction="Anticlockwise") == ttf.rules("pagat")
