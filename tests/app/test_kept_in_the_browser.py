"""What the browser keeps, or refuses to keep, and the lists of what the server keeps."""

import json

import pytest
from generators import DATA
from playwright.sync_api import expect

import threetwofive as ttf

pytestmark = pytest.mark.slow
#: As Chromium and Safari do when site data is blocked.
BLOCKED = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
"""


SAMPLE = DATA / "app-data-v1"


@pytest.fixture
def released(site):
    site.keep_all(SAMPLE)
    return site


def test_what_the_release_saved_in_a_browser_is_taken_up(released, visit_by):
    saved, me = json.loads((DATA / "browser-storage-v1.json").read_text()), visit_by("touch", "")
    me.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", saved)
    me.page.reload()
    expect(me.field("Your name")).to_have_value("Asha")
    expect(me.page.locator("nav small")).to_have_text("pagat")
    (stored,) = SAMPLE.glob("puzzles/*.json")
    released.keep("puzzles/with-no-page.json", stored.read_bytes())
    puzzle, frame = ttf.puzzles(verify=stored)[1], me.page.frame_locator("iframe")
    for key in (stored.stem, "with-no-page"):
        me.go("learn")
        me.sees("Tuesday club: 3 puzzles under playmore. Solved: 1 of 3.")
        me.go(f"puzzles?set={key}")
        expect(frame.locator("#list button")).to_have_text(["1 ✓", "2", "3"])
        expect(frame.locator("#list [aria-current=true]")).to_have_text("2")
        held = frame.locator("#table button[data-card]:visible")
        cards = {card.get_attribute("data-card") for card in held.all()}
        assert set(puzzle.position.legal_cards()) - cards == {puzzle.solution[0]}


def test_the_app_works_where_site_data_is_blocked(released, open_page):
    page = released.new_page(open_page)
    page.add_init_script(BLOCKED)
    page.goto(f"{released.link}#rules?rules=kitty")
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator("nav small")).to_have_text("kitty")
    page.locator('nav a[href="#play"]').click()
    page.get_by_text("Start a match").click()
    expect(page.locator("#play .ttf-table")).to_be_visible()
    assert any('"name": "kitty"' in text for text in released.kept("matches").values())


def test_a_download_can_still_be_read_after_its_click(released, open_page):
    page = open_page(released.link, bypass_csp=True)
    text = page.evaluate("""async () => {
      let href;
      HTMLAnchorElement.prototype.click = function () { href = this.href; };
      const beside = document.querySelector("script[type=module]").src;
      (await import(new URL("ui.js", beside))).download("a.txt", "kept");
      await new Promise((wake) => setTimeout(wake, 200));
      return (await fetch(href)).text();
    }""")
    assert text == "kept"


def test_evenings_and_damaged_rules_are_listed_and_deleted(released, open_page, faults_of_access):
    released.keep("rules/ours.toml", "keep = <b>")
    (evening,) = SAMPLE.glob("evenings/*")
    page = released.new_page(open_page, viewport={"width": 360, "height": 640})
    page.goto(f"{released.link}#solve")
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.get_by_role("link", name="Review")).to_have_attribute(
        "href", f"#review?evening={evening.stem}"
    )
    for screen, words, shelf, name in (
        ("solve", "under playmore", "evenings", evening.name),
        ("rules", "ours.toml", "rules", "ours.toml"),
    ):
        page.goto(f"{released.link}#{screen}")
        row = page.locator(f"#{screen} .rows li").filter(has_text=words)
        expect(row).to_be_visible()
        assert not faults_of_access(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        row.get_by_text("Delete").click()
        expect(row).to_have_count(0)
        assert name not in released.kept(shelf)


def test_a_course_begun_under_other_rules_is_still_offered(site, visit_by):
    (stored,) = SAMPLE.glob("puzzles/*.json")
    site.keep("puzzles/course-of-old.json", stored.read_bytes())
    saved, me = json.loads((DATA / "browser-storage-v1.json").read_text()), visit_by("touch", "")
    me.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", saved)
    me.page.reload()
    me.go("learn")
    me.sees("The course and new sets follow the rules pagat.")
    me.sees("Your progress under playmore is kept, with 1 of 3 puzzles solved.")
    expect(me.page.get_by_text("Go on with that course")).to_have_attribute(
        "href", "#puzzles?set=course-of-old"
    )
