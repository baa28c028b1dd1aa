"""What holds for every command."""

import os
import subprocess
import sys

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
