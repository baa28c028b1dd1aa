"""Mixed sets, courses, and puzzles from a teacher's positions or a match's mistakes."""

import json
import re
from collections import Counter

import pytest
from generators import DATA

import threetwofive as ttf
from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.display.glossary import TERMS
from threetwofive.display.worksheets import sheet_of

LESSONS = DATA / "lessons-v1.toml"
FINESSE = "5:Q.-.-.A 3:-.-.AQT.- 2:KJ.J.-.- trump:C lead:5 won:6,1,0 trick:8S"
NO_CHOICE = "5:AK... 3:QJ... 2:T9... trump:H"


def test_kinds_and_themes_share_the_count(cli):
    words = ("--kind", "play,counting", "--kind", "rules", "--theme", "ruffing,finesse")
    lines = cli("puzzles", *words, "--count", 8, "--cards", "3-4", "--seed", 1, "--json").lines
    sorts = Counter(line["themes"][0] if line["kind"] == "play" else line["kind"] for line in lines)
    assert sorts == {"ruffing": 2, "finesse": 2, "counting": 2, "rules": 2}
    assert [line["difficulty"] for line in lines] == sorted(line["difficulty"] for line in lines)


def test_a_teachers_lessons_are_written_as_a_page_that_is_never_overwritten(
    cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert "6 puzzles in 3 lessons" in cli("puzzles", "--lessons", LESSONS, "--seed", 1).out
    assert "Play a card of the suit led" in (tmp_path / "course.html").read_text(encoding="utf-8")
    assert "already exists" in cli("puzzles", "--course", LESSONS).err


def test_each_term_is_explained_once_and_no_later_than_its_first_use():
    sheet = sheet_of(ttf.puzzles(verify=DATA / "puzzles-v3.json"))
    read = []
    for part in sheet:
        read.append((" ".join([*part.lesson.text, *part.rules]), part.terms))
        read.append((part.example.puzzle.question, part.example.question_terms))
        read.append((part.example.puzzle.explanation, part.example.answer_terms))
        read += [(entry.puzzle.question, entry.question_terms) for entry in part.entries]
    read += [(e.puzzle.explanation, e.answer_terms) for part in sheet for e in part.entries]
    met = []
    for text, terms in read:
        met += terms
        used = {term for term in TERMS if re.search(rf"\b({'|'.join(term.forms)})\b", text, re.I)}
        assert used <= set(met)
    assert len(met) == len(set(met)) > 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "from 1 to 50 lessons"),
        ("[[lesson]]\ntheme = 'ruffing'", "Lesson 1: It needs a title"),
        ("[[lesson]]\ntitle = 'A'\ntheam = 'ruffing'", "Did you mean theme"),
        ("[[lesson]]\ntitle = 'A'\n[[lesson]]\ntitle = 'B'\ncount = 99", "Lesson 2: The count"),
        ("[[lesson]]\ntitle = 'A'\nrules = 'scorng'", "Did you mean scoring"),
        ("version = 2\n[[lesson]]\ntitle = 'A'", "Upgrade"),
    ],
)
def test_a_bad_file_of_lessons_names_its_fault(tmp_path, text, message):
    (path := tmp_path / "ours.toml").write_text(text)
    with pytest.raises(ttf.InputError, match=message):
        ttf.puzzles(lessons=path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--course --kind trump", "leave out --kind"),
        ("--whose Asha", "give a match as --from"),
        ("--hands hidden --cards 9", "at most 7 cards"),
        ("--kind counting --hands open", "have hidden hands"),
        ("--kind play,rules --count 1", "a count of at least 2"),
        (f"--from {DATA / 'evening.txt'} --whose Ashe", "Did you mean Asha"),
        ("--from nowhere.txt", "Cannot read"),
    ],
)
def test_bad_requests(cli, words, message):
    run = cli("puzzles", *words.split())
    assert (run.status, message in run.err) == (2, True)


def test_positions_become_puzzles_and_those_left_out_are_named(cli, tmp_path):
    (path := tmp_path / "ours.txt").write_text(f"{NO_CHOICE}\n{FINESSE}\n{FINESSE}\n")
    run = cli("puzzles", "--from", path, "--json", "--out", tmp_path / "set.json")
    ((line),) = run.lines
    assert (line["position"], line["solution"], line["themes"][0]) == (FINESSE, ["JS"], "finesse")
    assert "Line 1; Line 3" in run.err
    assert cli("puzzles", "--verify", tmp_path / "set.json").status == 0


def test_an_ending_with_no_history_can_be_set_with_hidden_hands(tmp_path):
    (path := tmp_path / "ours.txt").write_text("5:JT.K9.-.- 3:A.-.-.A98 2:K.-.QJ9.- trump:S")
    made = ttf.puzzles(
        source=path, hands="hidden", out=tmp_path / "s.json", html=tmp_path / "p.html"
    )
    # One defender may hold both top trumps, and draw yours if you lead one.
    assert (made[0].solution, made[0].target) == (("KH", "9H"), 2)
    assert "Still out" in (tmp_path / "p.html").read_text(encoding="utf-8")
    assert not ttf.puzzles(verify=tmp_path / "s.json").faults


@pytest.mark.filterwarnings("ignore:Left out", "ignore:Deal 2 tells of no pull")
@pytest.mark.slow
def test_a_mistake_becomes_a_puzzle_in_which_it_is_a_wrong_answer(tmp_path):
    match = ttf.play("random", rules=ttf.rules(end="deals:2", tie="share"), seed=3)
    (path := tmp_path / "evening.txt").write_text(ttf.evening(match.record))
    made = ttf.puzzles(source=path, whose="b", seed=2, out=tmp_path / "set.json")
    assert {puzzle.kind for puzzle in made} == {"play", "trump"}
    for puzzle in made:
        name, chosen = re.fullmatch(
            r"(?s).*In the match, (\w+) .* chose (\w+)\.", puzzle.explanation
        ).groups()
        assert (name, puzzle.hands) == ("B", "hidden")
        assert chosen not in map(answer_word, puzzle.solution)
        assert chosen in map(answer_word, puzzle.options or puzzle.view.choices)
    assert json.loads(made.text())["version"] == 4
    assert not ttf.puzzles(verify=tmp_path / "set.json").faults
