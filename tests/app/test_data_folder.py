"""The app's data folder: as it was released, with bad files in it, and shared with other runs."""

import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from generators import DATA
from serving import Served

import threetwofive as ttf
from threetwofive.app import evenings, matches, puzzles, reviews, rulesets, store
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.formats.records import load_record

SAMPLE = DATA / "app-data-v1"
(MATCH,) = (path.stem for path in SAMPLE.glob("matches/*"))
#: Each shelf's suffix, the question that lists it, and the one that deletes from it.
SHELVES = {
    "matches": (".json", matches.matches, "matches", matches.delete, "match"),
    "evenings": (".json", evenings.evenings, "evenings", evenings.delete, "evening"),
    "rules": (".toml", rulesets.rulesets, "damaged", rulesets.delete, "key"),
    "puzzles": (".json", puzzles.shelf, "sets", puzzles.delete, "set"),
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "data")


def ask(question, folder, **content):
    return question(Store(folder), Asked(json.loads(json.dumps(content))))


def choices_in(state):
    return [each for each, _ in state["buttons"]] or state["scene"]["playable"]


def test_the_released_sample_opens_whole(folder):
    (match,) = ask(matches.matches, folder)["matches"]
    assert match["about"] == "2026-12-29: Asha, under pagat. At deal 2."
    state = ask(matches.match, folder, match=MATCH)
    ask(matches.move, folder, match=MATCH, at=state["at"], choice=choices_in(state)[0])
    before, after = (load_record(each / "matches" / f"{MATCH}.json") for each in (SAMPLE, folder))
    assert after.moves[: state["at"]] == before.moves != after.moves

    (evening,) = ask(evenings.evenings, folder)["evenings"]
    (record,) = ask(reviews.review, folder, evening=evening["key"]).arguments
    assert ttf.replay(record).sheet == ttf.replay(DATA / "evening.txt").sheet
    assert record.checksum.startswith(evening["key"])  # So its puzzles keep their address.

    lists = ask(rulesets.rulesets, folder)
    saved = Asked(lists["rulesets"][-1]).rules()
    assert (saved.name, lists["damaged"]) == ("Nani's rules", [])
    assert saved.settings() == (ours := ttf.rules(DATA / "own-rules-v1.toml")).settings()
    assert [rule.to_json() for rule in saved.own] == [rule.to_json() for rule in ours.own]

    (kept,) = ask(puzzles.shelf, folder)["sets"]
    assert kept["about"] == "Tuesday club: 3 puzzles under playmore."
    assert not ttf.puzzles(verify=Store(folder).sets.kept(kept["key"])).faults


@pytest.mark.parametrize("shelf", SHELVES)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.symlink_to("nowhere"),
        lambda path: path.symlink_to(path.name),
        lambda path: path.write_bytes(b"{\xff"),
        os.mkfifo,
    ],
    ids=["dangling", "looped", "junk", "pipe"],
)
def test_a_bad_file_is_named_spoils_nothing_else_and_can_be_deleted(folder, shelf, spoil):
    suffix, listing, name, delete, argument = SHELVES[shelf]
    before = ask(listing, folder)
    spoil(folder / shelf / f"bad{suffix}")
    now = ask(listing, folder)
    bad, *others = now[name]
    assert (bad["isDamaged"], bad["about"].startswith(f"Damaged: bad{suffix}")) == (True, True)
    assert {**now, name: others} == before
    ask(matches.delete, folder, **ask(matches.new, folder))
    ask(delete, folder, **{argument: bad["key"]})
    assert ask(listing, folder) == before


@pytest.mark.parametrize("moves", [0, 1, 2, 3])
def test_a_match_that_stopped_before_my_turn_goes_on_to_it(folder, moves):
    record = load_record(path := folder / "matches" / f"{MATCH}.json")
    replace(record, moves=record.moves[:moves], totals=(0, 0, 0)).save(path, overwrite=True)
    assert "At deal 1" in ask(matches.matches, folder)["matches"][0]["about"]
    state = ask(matches.match, folder, match=MATCH)
    ask(matches.move, folder, match=MATCH, at=state["at"], choice=choices_in(state)[0])
    assert ttf.replay(path).legal
    assert len(load_record(path).moves) > state["at"] >= max(moves, 2)


def test_what_a_killed_save_left_is_cleared(folder):
    for name in ("matches/.0123456789ab.part", "puzzles/.threetwofive-0.lock", "rules/.mine.lock"):
        (folder / name).touch()
    Store(folder)
    assert [path.name for path in folder.rglob(".*")] == [".mine.lock"]


def test_a_full_shelf_of_evenings_has_room_once_one_is_deleted(folder, monkeypatch):
    monkeypatch.setattr(store, "MOST_ON_A_SHELF", 1)
    with pytest.raises(ttf.InputError, match="Delete some first"):
        Store(folder).evenings.room_for("new")
    ask(evenings.delete, folder, evening=ask(evenings.evenings, folder)["evenings"][0]["key"])
    assert Store(folder).evenings.room_for("new").name == "new.json"


def test_the_app_leaves_alone_a_match_that_a_command_is_playing_and_then_catches_up(folder):
    state, path = ask(matches.match, folder, match=MATCH), folder / "matches" / f"{MATCH}.json"
    move = {"match": MATCH, "at": state["at"], "choice": choices_in(state)[0]}

    class Human(ttf.Simple):
        pass

    def interfere(*_):
        for question in (matches.move, matches.delete):
            with pytest.raises(ttf.InputError, match="open in another program"):
                ask(question, folder, **move)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ttf.play([Human, "trained", "trained"], resume=path, watch=interfere)
    saved = path.read_text()
    assert len(json.loads(saved)["moves"]) == state["at"] + 1
    assert "moved on" in ask(matches.move, folder, **move)["notice"]
    assert path.read_text() == saved


def test_two_servers_never_both_take_a_move(folder):
    together = threading.Barrier(2)

    def move(served, choice):
        together.wait()
        return served.ask("move", match=MATCH, at=state["at"], choice=choice)

    with Served(folder) as one, Served(folder) as other, ThreadPoolExecutor(2) as pool:
        for _ in range(6):
            state, _ = (served.ask("match", match=MATCH) for served in (one, other))
            choices = choices_in(state)[0], choices_in(state)[-1]
            answers = zip(choices, pool.map(move, (one, other), choices), strict=True)
            (taken,) = {choice for choice, answer in answers if not {"error", "notice"} & {*answer}}
            record = load_record(folder / "matches" / f"{MATCH}.json")
            assert record.moves[state["at"]].choice == taken
