"""A match in the app, with no browser: what is kept of it, and what its player is told."""

import json
import re
import subprocess
import sys
from itertools import chain

import pytest
from visitors import begin_match

import threetwofive as ttf
from threetwofive.app import kept_matches, matches
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.formats.records import load_record


def ask(question, folder, **content):
    return json.loads(json.dumps(question(Store(folder), Asked(content))))


def first_choice(state):
    return ([each for each, _ in state["buttons"]] or state["scene"]["playable"])[0]


def states_of_a_match(folder, key):
    state = ask(matches.match, folder, match=key)
    while not state["isOver"]:
        yield state
        state = ask(matches.move, folder, match=key, at=state["at"], choice=first_choice(state))


@pytest.mark.parametrize("name", ["playmore", "wikipedia", "kitty"])
def test_a_match_kept_at_hand_is_the_one_that_its_file_gives(tmp_path, name):
    key = begin_match(tmp_path, ttf.rules(name), "Asha", seed=5)
    path = Store(tmp_path).matches.kept(key)
    for _, state in zip(range(30), states_of_a_match(tmp_path, key), strict=False):
        assert path.read_text() == load_record(path).text()
        if state["at"] % 3 == 0:
            kept_matches._at_hand.clear()
            assert ask(matches.match, tmp_path, match=key) == state
    assert len(ttf.replay(path).sheet.deals) >= 2


def test_a_move_that_arrives_twice_is_made_once_and_blames_no_other_tab(tmp_path):
    key = begin_match(tmp_path, ttf.rules(), "Asha", seed=24)
    for _, state in zip(range(16), states_of_a_match(tmp_path, key), strict=False):
        move = {"match": key, "at": state["at"], "choice": first_choice(state)}
        first, again = (ask(matches.move, tmp_path, **move) for _ in range(2))
        assert (again, "notice" in first) == (first, False)


@pytest.mark.parametrize(
    ("name", "words", "question"),
    [
        ("kitty", "or no-trump", "Name the trump"),
        ("ways-to-play", "Between equal highest cards", "Name the trump"),
        ("gnsharma", "lead a trump whenever you hold one", "Your turn"),
        ("gnsharma", "bigger surplus goes first", ""),
        ("playmore", "5 points or more", "Name the trump"),
    ],
)
def test_a_rule_is_explained_when_it_first_matters(tmp_path, name, words, question):
    states = states_of_a_match(tmp_path, begin_match(tmp_path, ttf.rules(name), "Asha", seed=12))
    first = next(each for each in states if words in " ".join(each["lessons"]))
    assert question in first["question"]
    assert (first["number"] > 1) == (not question)  # Nobody pulls in the first deal.


def test_a_refused_card_does_not_say_who_holds_it(tmp_path):
    key = begin_match(tmp_path, ttf.rules(), "Asha", seed=1)
    state = next(each for each in states_of_a_match(tmp_path, key) if each["scene"]["playable"])
    for card in {*chain(*state["scene"]["pack"]["groups"])} - {*state["scene"]["playable"]}:
        with pytest.raises(ttf.InputError, match=rf"^You cannot choose '{card}' now\.$"):
            ask(matches.move, tmp_path, match=key, at=state["at"], choice=card)


@pytest.mark.slow
def test_hints_and_refusals_name_the_players_as_the_table_does(tmp_path):
    key, said = begin_match(tmp_path, ttf.rules(), "Asha", seed=1), []
    for _, state in zip(range(12), states_of_a_match(tmp_path, key), strict=False):
        hint = ask(matches.hint, tmp_path, match=key, at=state["at"])
        with pytest.raises(ttf.InputError) as refusal:
            ask(matches.move, tmp_path, match=key, at=state["at"], choice="7D")
        said += [hint["status"], hint["reason"], *state["barred"].values(), str(refusal.value)]
    assert [words for words in said if re.search(r"[Ss]eat \d", words)] == []
    assert any("Bot" in words for words in said)


@pytest.mark.slow
def test_playing_and_keeping_score_load_neither_numpy_nor_z3(tmp_path):
    code = """
import json, sys
from threetwofive.app import matches, score_sheets
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
def ask(question, **content):
    return json.loads(json.dumps(question(Store(sys.argv[1]), Asked(content))))
for opponents in "beginner", "trained":
    key = ask(matches.new, opponents=opponents)
    state = ask(matches.match, **key)
    while state["number"] < 3 and not state["isOver"]:
        choice = ([each for each, _ in state["buttons"]] or state["scene"]["playable"])[0]
        state = ask(matches.move, **key, at=state["at"], choice=choice)
key = ask(score_sheets.new, names=list("ABC"))
facts = ask(score_sheets.step, **key)["facts"] | {"tricks": ["6", "2"]}
assert ask(score_sheets.step, **key, facts=facts)["totals"] == [1, 0, 0]
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split()
    assert not {"numpy", "z3"} & set(loaded)


@pytest.mark.slow
def test_experts_make_moves_that_the_commands_can_read(tmp_path):
    key = ask(matches.new, tmp_path, opponents="expert")["match"]
    next(
        each
        for each in states_of_a_match(tmp_path, key)
        if len(each["scene"]["seats"][0]["cards"]) == 8
    )
    replay = ttf.replay(Store(tmp_path).matches.kept(key))
    assert (replay.legal, replay.record.players) == (True, ("human", "expert", "expert"))


@pytest.mark.slow
def test_the_hint_for_a_discard_goes_with_the_one_that_is_ticked(tmp_path):
    key = begin_match(tmp_path, ttf.rules("kitty"), "Asha", seed=1)
    state = next(each for each in states_of_a_match(tmp_path, key) if each["toTick"])

    def best(*ticked):
        return ask(matches.hint, tmp_path, match=key, at=state["at"], ticked=list(ticked))["best"]

    second = best(first := best())
    assert second in {*state["scene"]["playable"]} - {first}
    assert best(first, second) == second
    with pytest.raises(ttf.InputError, match="cannot put away"):
        best(first, first)
