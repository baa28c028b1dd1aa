"""The app's server, asked as its pages ask it."""

import json
import operator
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from base64 import b64encode
from http.client import HTTPConnection

import psutil
import pytest
from generators import DATA, DEAL, JSON_JUNK, states_of, workbook
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import Served

import threetwofive as ttf
from threetwofive.app.lanes import LANES
from threetwofive.app.questions import stated_json
from threetwofive.app.work import Work
from threetwofive.display.option_words import WORDED, value_words
from threetwofive.formats.records import load_record
from threetwofive.formats.rulesets import pasted_rules, ruleset_text, shipped_names
from threetwofive.spec.cards import cards_of, set_of
from threetwofive.spec.kinds import written
from threetwofive.spec.options import OPTIONS

FIELDS = (
    *("rules", "other", "position", "play", "trump", "text", "match", "count", "set", "bytes"),
    *("tapped", "names", "quotas", "key", "effect", "conditions", "progress"),
)
CARD = re.compile(r"\b[AKQJT987][SHDC]\b")


def test_only_its_own_host_and_origin_are_answered(app):
    own = f"127.0.0.1:{app.port}"
    assert app.link == f"http://{own}/"
    assert app.request("GET", "/").status == 200
    assert app.request("POST", "/api/matches", "{}", Origin=f"http://{own}").status == 200
    for headers in (
        {"Host": f"example.test:{app.port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
    ):
        assert app.request("POST", "/api/matches", "{}", **headers).status == 403
    assert app.request("POST", "/api/matches", "{}", **{"Content-Type": "text/plain"}).status == 400
    assert "default-src 'self'" in app.request("GET", "/").headers["Content-Security-Policy"]


def test_with_a_host_only_the_printed_link_lets_anyone_in(tmp_path):
    with Served(tmp_path, "--host", "127.0.0.2") as served:
        key = served.link.partition("?key=")[2]
        assert len(key) >= 20
        assert {served.request("GET", path).status for path in ("/", "/?key=guess")} == {403}
        assert served.request("POST", "/api/matches", "{}").status == 403
        cookie = served.request("GET", f"/?key={key}").headers["Set-Cookie"].partition(";")[0]
        assert served.request("POST", "/api/matches", "{}", Cookie=cookie).status == 200
        served.process.send_signal(signal.SIGTERM)
        served.process.wait(20)


def test_a_port_in_use_is_one_message(app, cli):
    run = cli("serve", "--no-browser", "--port", app.port, "--data", app.folder)
    assert (run.status, "already in use" in run.err) == (2, True)


def test_an_address_that_cannot_be_used_is_told_by_its_cause(cli, tmp_path):
    run = cli("serve", "--no-browser", "--host", "::1", "--port", 0, "--data", tmp_path)
    assert (run.status, "Cannot listen on ::1: give an IPv4 address" in run.err) == (2, True)


def test_wrong_media_types_and_a_client_that_leaves_do_no_harm(tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nfor end in '.js', '.css', '.html': mimetypes.add_type('text/plain', end)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Served(tmp_path / "data") as served:
        paths = {"html": "/", "javascript": "/app/web/main.js", "css": "/display/web/table.css"}
        for kind, path in paths.items():
            assert served.request("GET", path).headers.get_content_type() == f"text/{kind}"
        leaver = HTTPConnection(served.host, served.port)
        headers = {"Content-Type": "application/json", "Content-Length": "99"}
        leaver.request("POST", "/api/matches", "{", headers)
        leaver.close()
        assert served.ask("matches")["matches"] == []
        served.process.terminate()
        served.process.wait(20)
    assert capfd.readouterr().err == ""


def test_no_request_can_name_a_file(app, tmp_path):
    (path := tmp_path / "secret.toml").write_text("keep = 0")
    (tmp_path / "x.json").write_text((DATA / "record-v1.json").read_text())
    assert "not a built-in ruleset" in app.ask("rulebook", rules=str(path))["error"]
    assert "not a built-in" in app.ask("read-rules", text=f"extends = '{path}'")["error"]
    assert "no such match" in app.ask("match", match=str(tmp_path / "x"))["error"]
    assert "error" in app.ask("read", text=str(tmp_path / "x.json"))
    assert "error" in app.work("review", text=str(tmp_path / "x.json"))
    named = app.ask("read", text=f"{DEAL}\nRules: {path}. Order of play: 5, 2, 3.")
    assert "not built in" in named["error"]
    assert app.request("GET", "/app/web/../routes.py").status == 404


def test_pasted_text_is_read_under_the_rules_that_it_names(app):
    def rules_of(text, in_use):
        answer = app.ask("read", text=text, rules=in_use)
        return answer.get("error") or answer["positions"][0]["rules"]["name"]

    ours = {"name": "Our house", "settings": {"keep": "0"}}
    assert rules_of("Rules: pagat\n5: SA Sx 3: KS QS 2: JS TS", ours) == "pagat"
    assert rules_of(f"Rules: Our house\n{DEAL}", ours) == rules_of(DEAL, ours) == "Our house"
    assert "on the Rules screen" in rules_of(f"Rules: Our house\n{DEAL}", "pagat")
    shown = app.ask("values", position=DEAL, rules="pagat")["notation"]
    assert rules_of(shown, ours) == "pagat"


def test_a_message_keeps_the_users_text_that_looks_like_a_term(app):
    refusal = app.ask("read-rules", text="[options]\nkeep = 1")["error"]
    assert refusal.endswith("Options need no heading or table, so remove [options].")
    assert "'keep=1'" in app.ask("values", position=f"{DEAL} trump:S", rules="keep=1")["error"]


def test_a_message_says_settings_in_a_players_words_and_names_no_clause(app):
    rules = {"name": "Ours", "settings": {"sevens": "none"}}
    refusal = app.ask("values", position=DEAL, rules=rules)["error"]
    assert "The pack has 28 cards (“" in refusal
    assert refusal.endswith("take 30. The check on the Rules screen suggests repairs.")


def test_hands_under_peoples_names_are_read_with_a_note(app):
    text = "Asha\nAS KS\n\nBela\nQS JS\n\nChet\nTS 9S"
    [found] = app.ask("read", text=text)["positions"]
    assert found["position"] == "5:AK.-.-.- 3:QJ.-.-.- 2:T9.-.-.-"
    assert found["notes"][0].startswith("The hands of Asha, Bela and Chet are read as")


def test_an_opened_file_comes_back_as_text(app):
    def opened(data):
        return app.ask("open", bytes=b64encode(data).decode())

    text = opened(workbook(Friday=[["Board", "Position"], [7, DEAL]]))["text"]
    [found] = app.ask("read", text=text)["positions"]
    assert (found["label"], found["position"]) == ("7", DEAL)
    assert opened("♠ A".encode("utf-16")) == {"text": "♠ A", "notes": []}
    assert "is read as cp" in opened("Café night, déjà vu".encode("cp1252"))["notes"][0]
    title, columns = app.ask("read", text=f"Friday,\nposition,Mood\n{DEAL},glad")["notes"]
    assert ("title: line 1" in title, "not used: 'Mood'" in columns) == (True, True)
    assert "not text" in opened(b"\xd0\xcf\x11\xe0")["error"]
    assert "512 KiB" in opened(b" " * (2**19 + 1))["error"]


def test_a_message_has_words_in_place_of_settings(app):
    message = app.ask("read", text="5: 7D 3: AS 2: KS")["error"]
    assert "“Sevens in the pack: spades and hearts”" in message


def test_requests_have_limits_of_size(app):
    assert "the limit is" in app.ask("read", text="A" * 2**20)["error"]
    assert "from 1 to 50" in app.ask("puzzles", count=51)["error"]
    assert "from 1 to 50" in app.ask("read", text=f"{DEAL}\n" * 51)["error"]


@settings(max_examples=150)
@given(
    st.sampled_from(sorted({name for lane in LANES.values() for name in lane} - {"course"})),
    st.sampled_from(FIELDS),
    JSON_JUNK,
)
def test_junk_gets_a_message_and_never_a_crash(app, question, name, junk):
    content = {"position": "5:A.Q.. 3:K.A.. 2:Q.K.. trump:S", name: junk}
    response = app.request("POST", f"/api/{question}", json.dumps(content))
    assert response.status in (200, 400)
    if job := json.loads(response.text).get("job"):
        app.ask("cancel", job=job)


def test_the_values_are_those_of_solve(app):
    shown = app.ask("values", position=DEAL, trump="S", play=["AH"])
    solution = ttf.solve(DEAL, trump="S", after="AH")
    assert {card: value["lines"] for card, value in shown["scene"]["values"].items()} == {
        v.card: [str(v.guaranteed), str(v.best_play[2])] for v in solution.cards
    }
    refusal = app.ask("values", position=DEAL, trump="S", play=["AH", "AC"])["error"]
    assert refusal.startswith("Seat 2 may not play AC. Play a card of the suit led if you can. It")


def seen_by_the_player(record, moves):
    """Every card that the rules have shown the first player, in the deals that these moves span."""
    seen, name = 0, record.names[0]
    for number, match in enumerate(states_of(record)):
        if number in moves and match.is_drawn:
            view = match.view(next(s for s in ttf.Seat if match.name_in(s) == name))
            seen |= view.mask | view.kitty | view.shown | set_of(card for _, card in view.plays)
            seen |= set_of(ttf.Card(s.choice) for s in view.steps if CARD.fullmatch(s.choice or ""))
    last = record.moves[moves.start : moves.stop]
    return set(cards_of(seen)) | {move.choice for move in last if move.phase == "play"}


@pytest.mark.parametrize(
    "rules",
    [
        ttf.rules("wikipedia", end="deals:3", tie="share"),
        ttf.rules("kitty", end="deals:2", tie="share", pulls="required"),
        pytest.param(
            ttf.rules(DATA / "own-rules-v1.toml", end="deals:4", pull_time="before-trump", keep=0),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_whole_match_shows_no_hidden_card_and_ends_as_a_legal_record(
    app, seeded_match, tmp_path, rules
):
    key = seeded_match(app, rules, "Asha", seed=20_261_225_001)
    state, since = app.ask("match", match=key), 0
    named_by_the_rules = set(CARD.findall(json.dumps(app.ask("match-notes", match=key)["book"])))
    assert "over" in app.ask("record", match=key)["error"]
    assert "over" in app.ask("review", match=key, deal=1)["error"]
    assert "over" in app.ask("mistakes", match=key)["error"]
    while True:
        record = load_record(app.folder / "matches" / f"{key}.json")
        shuffles = [
            at for at, move in enumerate(record.moves[: since + 1]) if move.phase == "shuffle"
        ]
        seen = seen_by_the_player(record, range(max(shuffles, default=0), len(record.moves) + 1))
        for shown in (state, *state["frames"]):
            del shown["scene"]["pack"]
        assert set(CARD.findall(" ".join(state.pop("lessons")))) <= named_by_the_rules
        assert set(CARD.findall(json.dumps(state))) <= seen
        assert str(record.seed) not in json.dumps(state)
        if state["isOver"]:
            break
        since, choices = state["at"], [each for each, _ in state["buttons"]]
        choice = (choices or state["scene"]["playable"])[0]
        state = app.ask("move", match=key, at=since, choice=choice)
    (path := tmp_path / "match.json").write_text(app.ask("record", match=key)["text"])
    assert (ttf.replay(path).legal, bool(ttf.replay(path).sheet.winners)) == (True, True)


@pytest.mark.slow
def test_long_work_holds_up_no_move_and_ends_when_every_page_has_cancelled_it(app):
    key = app.work("new-match")["match"]
    job = app.ask("compare", other="pagat")["job"]
    while not app.ask("job", job=job)["total"]:
        time.sleep(0.1)
    state = app.ask("match", match=key)
    choice = [*(each for each, _ in state["buttons"]), *state["scene"]["playable"]][0]
    assert app.ask("move", match=key, at=state["at"], choice=choice)["at"] > state["at"]
    assert "done" in app.ask("job", job=job)
    workers = psutil.Process(app.process.pid).children(recursive=True)
    shared = app.ask("compare", other="pagat")["job"]
    app.ask("cancel", job=job)
    assert "done" in app.ask("job", job=shared)
    app.ask("cancel", job=shared)
    assert app.ask("job", job=shared) == {"isLost": True}
    alive = psutil.wait_procs(workers, timeout=5)[1]
    assert workers
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_the_questions_load_without_a_server_or_the_heavy_libraries():
    code = "import sys, threetwofive.app.lanes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"starlette", "uvicorn", "psutil", "subprocess", "numpy", "z3"} & set(loaded)


def test_work_whose_server_is_gone_stops_without_a_word():
    unread, output = os.pipe()
    os.close(unread)
    with os.fdopen(output, "wb") as to_nobody:
        run = subprocess.run(
            [sys.executable, "-P", "-m", "threetwofive.app.worker", str(os.getpid())],
            input=pickle.dumps(Work(operator.call, (1, 2), "")),  # It only tells its progress.
            stdout=to_nobody,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (run.returncode, run.stderr) == (1, b"")


def test_saved_rules_are_a_ruleset_file_and_are_not_replaced_unasked(app):
    rules = {**stated_json(ttf.rules(DATA / "own-rules-v1.toml")), "name": '../"Nani\'s"'}
    assert app.ask("save-rules", rules=rules) == {}
    assert app.ask("save-rules", rules=rules) == {"isTaken": False}  # As after a lost answer.
    assert app.ask("save-rules", rules={**rules, "own_rules": []}) == {"isTaken": True}
    (path,) = (app.folder / "rules").iterdir()
    assert stated_json(ttf.rules(path)) == rules


@pytest.mark.parametrize("name", shipped_names())
def test_rules_come_back_whole_from_their_file(name):
    assert pasted_rules(ruleset_text(ttf.rules(name))) == ttf.rules(name)


def test_every_option_and_each_of_its_values_has_words_of_its_own():
    assert set(WORDED) == set(OPTIONS)
    for name, option in OPTIONS.items():
        values = {*WORDED[name].values, *map(written, option.kind.surveyed)}
        assert {written(option.read(value)) for value in values} == values
        assert len({value_words(name, value) for value in values}) == len(values)
