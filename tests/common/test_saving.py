"""Writing users' files."""

import os
import signal
import stat
import subprocess
import sys

import pytest

import threetwofive as ttf
from threetwofive.common.saving import replacing, write_text


def test_a_replaced_file_keeps_its_mode_and_is_never_more_open(tmp_path):
    (path := tmp_path / "private.json").touch(0o600)
    with replacing(path, overwrite=True) as scratch:
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
    path.chmod(0o640)
    write_text(path, "new", overwrite=True)
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o640)


def test_a_file_that_appears_during_a_save_is_kept(tmp_path):
    path = tmp_path / "a.json"
    with pytest.raises(ttf.InputError, match="already exists"), replacing(path, overwrite=False):
        path.write_text("theirs")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["theirs"]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_in_a_save_leaves_the_old_file_and_nothing_else(tmp_path, stop):
    (path := tmp_path / "a.json").write_text("old")
    code = (
        "import signal, sys\n"
        "from threetwofive.common.saving import replacing\n"
        f"signal.signal({int(stop)}, signal.SIG_DFL)\n"
        "with replacing(sys.argv[1], True) as scratch:\n"
        f"    scratch.write_text('new'); signal.raise_signal({int(stop)})"
    )
    assert subprocess.run([sys.executable, "-c", code, path], check=False).returncode == -stop
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_tilde_is_the_home_folder_in_every_path(cli, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(tmp_path)
    (home / "ours.toml").write_text("keep = 1")
    (home / "deals.txt").write_text("A... K... Q... trump:S")
    for words in (
        "compare playmore ~/ours.toml --deals 2 --jobs 1 --out=~/study",
        "play --seed 1 --out=~/match.json",
        "replay ~/match.json",
        "review ~/match.json --exact --set keep=2",
        "puzzles --count 1 --cards 3 --out=~/set.json --html=~/set.html --graphs=~/graphs",
        "puzzles --verify=~/set.json",
        "rules check --smtlib=~/queries",
        "solve --file=~/deals.txt",
    ):
        assert cli(*words.split()).status == 0, words
    assert os.listdir(tmp_path) == ["home"]
    assert len(list(home.glob("[!.]*"))) == 8


@pytest.mark.skipif(
    not os.path.isdir("/proc/self"), reason="It needs a folder closed even to root."
)
@pytest.mark.parametrize("argument", ["out", "html", "graphs"])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(argument):
    done = []
    with pytest.raises(ttf.InputError, match="Cannot write"):
        ttf.puzzles(2, **{argument: "/proc/self/a"}, progress=lambda *step: done.append(step))
    assert not done
