"""The puzzle page, in a real browser."""

import pytest
from generators import DATA
from playwright.sync_api import expect

import threetwofive as ttf

TITLE = "</script><img src=x onerror=alert(1)> & {{ co }}"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def page_of(open_page, tmp_path):
    def make(settings=None, **request):
        made = ttf.puzzles(**request, html=tmp_path / "page.html")
        return made, open_page((tmp_path / "page.html").as_uri(), offline=True, **settings or {})

    return make


def card(page, name):
    return page.locator(f'#table button[data-card="{name}"]')


def settled(page):
    expect(page.locator("#status")).not_to_have_attribute("data-state", "line", timeout=20_000)
    return page.locator("#status").get_attribute("data-state")


def play_out(page, puzzle, pick, press):
    """Play the hand with `pick` choosing among the right cards, by the solver's own word."""
    graph = puzzle.graph
    name = graph.graph["root"]
    while graph[name]:
        right = {edge["card"]: to for to, edge in graph[name].items() if edge["right"]}
        chosen = pick(right)
        if graph.nodes[name]["state"] == "choice":
            assert settled(page) == "choice"
            press(chosen)
        name = right[chosen]
    assert settled(page) == "won"


@pytest.mark.parametrize("pick", [min, max])
def test_any_right_card_is_accepted_and_progress_survives_a_reload(page_of, pick):
    made, page = page_of(verify=DATA / "puzzles-v1.json")
    for number, puzzle in enumerate(made, 1):
        page.locator(f'[data-puzzle="{number}"]').click()
        play_out(page, puzzle, pick, lambda name: card(page, name).click())
        expect(page.locator("#answer")).to_contain_text(puzzle.explanation.splitlines()[0])
    page.reload()
    expect(page.locator("#list button")).to_have_text([f"{n} ✓" for n in (1, 2, 3, 4)])
    expect(page.locator("#status")).to_contain_text("Solved!")


def test_a_wrong_card_is_refuted_and_undone_by_keyboard(page_of):
    (puzzle,), page = page_of(count=1, theme="discard", cards=4, seed=1)
    expect(page.locator("#note")).to_contain_text("All hands are open")
    legal = puzzle.position.legal_cards()
    wrong = next(at for at, name in enumerate(legal) if name not in puzzle.solution)
    for key in ["ArrowRight"] * (wrong + 1) + ["Enter"]:
        page.keyboard.press(key)
    assert settled(page) == "lost"
    page.keyboard.press("u")
    assert settled(page) == "choice"
    page.keyboard.press("h")
    expect(page.locator("#status")).to_contain_text("can still do some work")
    page.keyboard.press("h")
    marked = page.locator(".ttf-marked").evaluate_all("cards => cards.map(c => c.dataset.card)")
    assert set(marked) == set(puzzle.solution)


def test_a_return_on_a_phone_names_the_clause_and_is_played_out(page_of):
    (puzzle,), page = page_of(PHONE, count=1, kind="return", rules="wikipedia", seed=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def tap(name):
        card(page, name).tap(position={"x": 10, "y": 20}, force=True)

    tap(puzzle.position.exchanges[-1].taken)
    expect(page.locator("#status")).to_contain_text("A card just pulled may not go back.")
    play_out(page, puzzle, min, tap)


def test_a_wrong_trump_is_played_out_to_its_loss(page_of):
    (puzzle,), page = page_of(count=1, kind="trump", seed=1)
    page.locator(f'#options button:not([data-answer="{puzzle.solution[0]}"])').first.click()
    assert settled(page) == "lost"
    page.click("#undo")
    page.locator(f'[data-answer="{puzzle.solution[0]}"]').click()
    expect(page.locator("#status")).to_have_text("Your turn.")


def test_rules_puzzles_take_every_right_pick(page_of):
    made, page = page_of(count=4, kind="rules", seed=1)
    for number, puzzle in enumerate(made, 1):
        page.locator(f'[data-puzzle="{number}"]').click()
        for answer in puzzle.solution:
            page.click("#check")
            expect(page.locator("#status")).to_contain_text("Not yet")
            page.locator(f'[data-answer="{answer}"]').click()
        page.click("#check")
        expect(page.locator("#status")).to_have_text("Right!")


def test_a_title_stays_text_and_print_gives_a_worksheet(page_of, tmp_path):
    (rules := tmp_path / "ours.toml").write_text(f"name = '{TITLE}'")
    _, page = page_of(count=2, cards=4, seed=1, title=TITLE, rules=rules)
    assert page.title() == TITLE
    expect(page.locator("main .rules h2")).to_contain_text(TITLE)
    assert page.locator("img").count() == 0
    expect(page.locator("#sheet")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator(".questions .ttf-position")).to_have_count(2)
    assert b"/Count 2" in page.pdf()  # The questions, and then the answers on a page of their own.
