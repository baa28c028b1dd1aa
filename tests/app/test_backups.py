"""The one file that holds everything kept."""

import io
import os
import zipfile
from base64 import b64decode, b64encode

import pytest
from generators import DATA
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.app import backups, rulesets
from threetwofive.app.questions import Asked
from threetwofive.app.store import Shelf, Store

SAMPLE = DATA / "app-data-v1"
#: As it was first written, from the sample.
RELEASED = (DATA / "app-backup-v1.zip").read_bytes()
HELD = "1 match, 1 evening, 1 set of puzzles and the rules Nani's rules"
NOT_IN_USE = "The rules in use are still playmore. Choose the loaded ones under Rules."


def answer(question, folder, **content):
    work = question(Store(folder), Asked(content))
    return work.function(lambda *_: None, *work.arguments)


def load(folder, data):
    return answer(backups.restore, folder, bytes=b64encode(data).decode())


def files_in(folder):
    paths = (path for path in folder.glob("*/*") if path.suffix != ".html")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_every_shelf_but_the_pages_is_backed_up(tmp_path):
    store = Store(tmp_path)
    shelves = {each for each in vars(store).values() if isinstance(each, Shelf)}
    assert set(store.shelves) == shelves - {store.pages}


def test_a_released_file_loads_whole_and_only_once(tmp_path):
    loaded = load(tmp_path, RELEASED)
    assert (loaded["told"], len(loaded["progress"])) == ([f"Added {HELD}.", NOT_IN_USE], 1)
    assert files_in(tmp_path) == files_in(SAMPLE)
    assert load(tmp_path, RELEASED)["told"] == ["Nothing was added.", f"Already here: {HELD}."]


def test_another_version_is_kept_beside_the_one_that_is_there(tmp_path):
    Store(tmp_path).rules.write("ours", "keep = 1")
    for _ in range(2):
        load(tmp_path, zipped({"rules/ours.toml": "keep = 0"}))
    found = files_in(tmp_path)
    assert (found.pop("rules/ours.toml"), [*found.values()]) == (b"keep = 1", [b"keep = 0"])


def test_two_versions_of_rules_can_each_be_chosen_and_saved(tmp_path):
    (store := Store(tmp_path)).rules.write("ours", 'name = "ours"\nkeep = 1')
    told = load(tmp_path, zipped({"rules/ours.toml": 'name = "ours"\nkeep = 0'}))["told"]
    assert told[0] == "Added beside a different version of the same name: the rules ours-2."

    def keeps():
        saved = (e["rules"] for e in rulesets.rulesets(store, Asked({}))["rulesets"] if e["key"])
        return {rules["name"]: rules["settings"]["keep"] for rules in saved}

    assert keeps() == {"ours": "1", "ours-2": "0"}
    changed = {"name": "ours-2", "settings": {"keep": "3"}}
    rulesets.save(store, Asked({"rules": changed, "replace": True}))
    assert keeps() == {"ours": "1", "ours-2": "3"}


def test_loaded_rules_that_are_in_use_need_no_choosing(tmp_path):
    data = b64encode(zipped({"rules/ours.toml": 'name = "ours"\nkeep = 0'})).decode()
    rules = {"name": "ours", "settings": {"keep": "0"}}
    told = answer(backups.restore, tmp_path, bytes=data, rules=rules)["told"]
    assert told == ["Added the rules ours."]


def test_a_data_folder_that_a_mac_has_zipped_is_loaded(tmp_path):
    files = {f"data/{p.relative_to(SAMPLE).as_posix()}": p.read_bytes() for p in SAMPLE.glob("*/*")}
    files |= {"data/.DS_Store": b"\0", "__MACOSX/data/rules/._ours.toml": b"\0", "data/rules/": b""}
    assert load(tmp_path, zipped(files))["told"][1:] == [NOT_IN_USE]
    assert files_in(tmp_path) == files_in(SAMPLE)
    assert not list(tmp_path.glob("*/*.html"))  # A page holds scripts, so it is made anew.


def test_files_keep_their_dates(tmp_path):
    (store := Store(tmp_path / "here")).rules.write("ours", "keep = 1")
    os.utime(store.rules.kept("ours"), (0, then := 1_700_000_000))
    load(tmp_path, b64decode(answer(backups.backup, store.folder)["bytes"]))
    assert (tmp_path / "rules" / "ours.toml").stat().st_mtime == then


def test_a_draft_that_was_never_saved_goes_with_the_rest(tmp_path):
    draft = {"name": "ours", "settings": {"keep": "0"}}
    made = answer(backups.backup, tmp_path / "here", rules="pagat", draft=draft)
    load(tmp_path, b64decode(made["bytes"]))
    assert [ttf.rules(path).keep for path in tmp_path.glob("rules/*")] == [0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rules/a.toml", "extends = '../other.toml'"),
        ("rules/Not a key.toml", "keep = 1"),
        ("matches/a.json", "[1]"),
        ("matches/a.json", b"\xff"),
        ("../a.json", "{}"),
        ("progress.json", '{"a": 1}'),
        ("matches/a.json", " " * (2**24 + 1)),
    ],
    ids=range(7),
)
def test_a_bad_entry_is_named_and_spoils_no_other(tmp_path, name, content):
    told = load(tmp_path, zipped({name: content, "backup/rules/good.toml": "keep = 1"}))["told"]
    assert (told[0], told[-1].startswith(f"{name} is left out.")) == ("Added the rules good.", True)
    assert list(files_in(tmp_path)) == ["rules/good.toml"]


@settings(max_examples=40)
@given(st.integers(0, len(RELEASED) - 1), st.integers(0, 255))
def test_a_damaged_file_never_adds_damaged_content(tmp_path_factory, at, byte):
    folder = tmp_path_factory.mktemp("data")
    try:
        load(folder, RELEASED[:at] + bytes([byte]) + RELEASED[at + 1 :])
    except ttf.InputError:
        assert not files_in(folder)
    assert set(files_in(folder).values()) <= set(files_in(SAMPLE).values())
