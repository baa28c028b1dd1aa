"""The course and sets of puzzles in the app, and the file that holds everything kept."""

import pytest
from generators import DATA
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf

pytestmark = pytest.mark.slow


def answer(me, puzzle):
    frame = me.page.frame_locator("iframe")
    for each in puzzle.solution[: 1 if puzzle.takes_one_answer else None]:
        me.press(frame.locator(f'[data-answer="{each}"], button[data-card="{each}"]'))
    if not puzzle.takes_one_answer:
        me.press(frame.locator("#check"))
    expect(frame.locator("#list [aria-current=true]")).to_contain_text("✓")


def test_a_set_is_made_played_downloaded_and_deleted(site, visit, tmp_path):
    me = visit("learn")
    me.press(me.field("Playing the cards"))
    me.press(me.page.get_by_label("Counting", exact=True))
    me.field("How many").fill("99")
    me.press("Make the set")
    expect(me.problem).to_contain_text("from 1 to 50")
    me.field("How many").fill("2")
    me.field("Title").fill("Tuesday club")
    answer_again = site.silence(me.page, "puzzles", is_heard=True)
    me.press("Make the set")
    me.sees("The app is not answering")
    answer_again()
    name, path = me.download("Download")
    assert name == "Tuesday club (playmore).html"
    assert '<script type="module">' in path.read_text(encoding="utf-8")
    (text,) = (text for name, text in site.kept("puzzles").items() if name.endswith(".json"))
    (tmp_path / "set.json").write_text(text, encoding="utf-8")
    answer(me, ttf.puzzles(verify=tmp_path / "set.json")[0])
    me.looks_right("puzzle")
    me.page.evaluate("() => { frames[0].print = () => (window.wasPrinted = true); }")
    me.press("Print")
    assert me.page.evaluate("window.wasPrinted")
    me.press("Back to Learn")
    me.sees("Tuesday club: 2 puzzles under playmore. Solved: 1 of 2.")
    me.press("Delete")
    me.sees_no("Your puzzles")
    expect(me.page.locator('a[href^="#puzzles"]')).to_have_count(0)
    me.page.go_back()
    expect(me.problem).to_contain_text("It may have been deleted")
    expect(me.page.locator("iframe")).to_have_count(0)


@pytest.fixture(scope="module")
def made_course():
    """By file name. The first test that takes the course leaves it for the next."""
    return {}


def test_the_course_shows_how_far_a_pupil_has_come(site, visit, made_course, tmp_path):
    for name, text in made_course.items():
        site.keep(f"puzzles/{name}", text)
    me = visit("learn")
    me.press("Open the course")
    frame = me.page.frame_locator("iframe")
    expect(frame.locator("#begin")).to_be_visible(timeout=300_000)
    me.looks_right("course")
    me.press(frame.locator("#begin"))
    expect(frame.locator("#status")).to_contain_text("This is a worked example")
    made_course |= site.kept("puzzles")
    (text,) = (text for name, text in made_course.items() if name.endswith(".json"))
    (tmp_path / "set.json").write_text(text, encoding="utf-8")
    course = ttf.puzzles(verify=tmp_path / "set.json")
    for puzzle in course[1 : course.lessons[0].size]:
        me.press(frame.locator("#next"))
        answer(me, puzzle)
    me.press("Back to Learn")
    me.sees(f"finished 1 of {len(course.lessons)} lessons. Next: {course.lessons[1].title}")
    me.looks_right("learn")


def test_a_barred_return_quotes_its_rule(site, visit_by, tmp_path):
    made = ttf.puzzles(
        6, kind="return", hands="open", seed=1, title=MARKUP, out=tmp_path / "a.json"
    )
    at, (card, clause) = next(
        (at, barred) for at, p in enumerate(made) for barred in p.position.barred_cards().items()
    )
    site.keep("puzzles/returns.json", (tmp_path / "a.json").read_bytes())
    me = visit_by("touch", "puzzles?set=returns")
    frame = me.page.frame_locator("iframe")
    me.press(frame.locator("#list button").nth(at))
    me.press(frame.locator(f'button[data-card="{card}"]'), force=True)
    expect(frame.locator("#status")).to_contain_text(clause.sentence(made.rules))
    expect(frame.locator("h1")).to_have_text(MARKUP)


def test_everything_is_downloaded_and_loaded_elsewhere(site, visit):
    site.keep_all(DATA / "app-data-v1")
    site.keep("scores/sheet.json", (DATA / "score-sheet-v2.json").read_bytes())
    shelves = ("matches", "evenings", "scores", "rules")
    before, me = [site.kept(shelf) for shelf in shelves], visit("learn")
    saved = (DATA / "browser-storage-v1.json").read_text()
    me.page.evaluate("(saved) => Object.assign(localStorage, JSON.parse(saved)) && 0", saved)
    me.press("Back up or move everything")
    name, path = me.download("Download everything")
    assert name.startswith("threetwofive-20")
    site.empty()
    other = visit("kept")
    other.field("Load a file").set_input_files(DATA / "evening.txt")
    expect(other.problem).to_contain_text("not a zip file")
    site.break_once(other.page, "restore")
    other.field("Load a file").set_input_files(path)
    other.press("Try again")
    other.sees("Added 1 match, 1 evening, 1 score sheet, 1 set of puzzles and the rules")
    other.looks_right("kept")
    assert [site.kept(shelf) for shelf in shelves] == before
    other.open_tab("Learn")
    other.sees("Tuesday club: 3 puzzles under playmore. Solved: 1 of 3.")
