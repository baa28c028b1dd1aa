"""Each screen's work from start to end, in a real browser. SCREENSHOTS names a folder for them."""

import re
import tomllib

import pytest
from generators import DATA, DEAL, workbook
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf

pytestmark = pytest.mark.slow


def test_solving_a_deal_that_is_tapped_in(visit):
    me = visit("solve")
    page, status = me.page, me.page.locator("#solve .status")
    me.press("Tap the cards in")
    hands = ttf.position("5:AJ.K.Q.- 3:K9.Q.A.- 2:Q.A.J9.-").hands
    for seat, hand in hands.items():
        if seat == "2":
            me.press("Solve these")
            expect(page.locator("#solve .problem:visible")).to_contain_text("card")
            me.looks_right("solve-entering")
        me.press(f"Seat {seat}:")
        for name in hand:
            me.press(page.locator(f'.pack [data-name="{name}"]'))
    me.press("Solve these")
    expect(status).to_contain_text("Choose a trump")
    me.press(page.locator("[data-trump=S]"))
    expect(page.get_by_text("No card does better").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    me.looks_right("solve")
    me.press(me.card("JS"))
    expect(status).to_contain_text("Seat 2 plays next")
    me.press(me.card("AH"), force=True)
    expect(page.locator("#solve .problem:visible")).to_contain_text("Play a card of the suit led")
    me.press(page.locator("#solve").get_by_label("Forward one card"))
    expect(status).to_contain_text("Seat 3 plays next")
    page.reload()
    expect(status).to_contain_text("Seat 3 plays next")
    page.go_back()
    expect(status).to_contain_text("Seat 2 plays next")
    me.press(page.locator("#solve").get_by_label("Back one card"))
    expect(status).to_contain_text("Seat 5 leads")
    me.press(me.card("AS"))
    expect(page.locator("#solve .ttf-trick [data-card=AS]")).to_be_visible()
    me.press(page.locator("#solve").get_by_label("Play on"))
    expect(status).to_contain_text("The deal is over")


def test_pasting_a_position_and_an_evening(visit):
    me = visit("solve")
    page, box = me.page, me.page.get_by_label("A position or an evening")
    me.press("Take a random deal")
    expect(page.locator("#solve .ttf-table button")).to_have_count(30)
    me.press("New deal")
    me.press("Paste a position")
    box.fill(typed := DEAL.replace("AKQ9", "AKQJ"))
    me.press("Read it")
    expect(page.locator("#solve .problem:visible")).to_contain_text("J♠")
    page.reload()
    me.press("Paste a position")
    expect(box).to_have_value(typed)
    box.fill(f"{DEAL} trump:S")
    me.press("Read it")
    expect(page.get_by_text("No card does better").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    me.looks_right("solve-whole")
    me.press("New deal")
    book = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook(A=[[DEAL]])}
    page.locator("#solve input[type=file]").set_input_files(book)
    expect(box).to_have_value(f"#### Sheet: A\n{DEAL}")
    page.locator("#solve input[type=file]").set_input_files(DATA / "evening.txt")
    expect(box).to_have_value(re.compile("Asha"))
    me.press("Read it")
    expect(page.get_by_text("Each player's account")).to_be_visible()
    me.press("Show me")
    page.reload()
    expect(page.locator("#review .status")).to_contain_text(re.compile("mistake|lucky"))
    me.looks_right("review")
    me.press(page.locator("#review").get_by_label("Forward one card"))
    me.press("Try another card here")
    expect(page.locator("#solve .ttf-slot small span").first).to_be_visible()


def test_a_slow_or_failed_answer_leaves_nothing_stale(site, open_page):
    page = open_page(f"{site.link}#solve?position={DEAL}")
    spades = page.locator("tr:has([data-trump=S]) td").nth(1)
    expect(spades).to_have_text("5 / 7")
    release = site.hold_back(page, "trumps")
    page.goto(f"{site.link}#solve?position=5:7.-.-.- 3:A.-.-.- 2:K.-.-.-")
    expect(page.locator("#solve .ttf-table button")).to_have_count(3)
    page.go_back()
    expect(spades).to_have_text("5 / 7")
    release()
    page.goto(f"{site.link}#solve?position={DEAL}&trump=S&play=AH")
    expect(page.locator("#solve .status")).to_contain_text("Seat 2 plays next")
    expect(spades).to_have_text("5 / 7")
    page.get_by_text("Edit cards").click()
    expect(page.get_by_text("Seat 5: 10")).to_be_visible()
    page.goto(f"{site.link}#solve?position=hello")
    expect(page.locator("#solve .problem:visible")).to_contain_text("hello")
    expect(spades).to_be_hidden()

    page.goto(f"{site.link}#rules")
    page.locator("summary", has_text="Playing a card").click()
    release = site.hold_back(page, "rulebook")
    for label in ("You must trump", "You must beat"):
        page.get_by_label(label).select_option(label="Yes")
    release()
    expect(page).to_have_url(re.compile("must-trump.*must-beat"))


def test_rules_are_checked_repaired_merged_and_saved(visit):
    me = visit("rules")
    page = me.page
    expect(page.get_by_text("These rules are sound")).to_be_visible()
    me.press(page.locator("summary", has_text="Pulls"))
    page.get_by_label("Pull all cards before returning any").select_option(label="Yes")
    expect(page.get_by_text("These rules are not sound")).to_be_visible()
    expect(page.get_by_text("Use these rules")).to_be_disabled()
    me.looks_right("rules")
    me.press("See why")
    expect(page.locator("#verdict [data-mark=pulled]")).to_have_count(5)
    me.looks_right("rules-fault")
    me.press(page.locator("#verdict .repair"))
    expect(page.get_by_text("These rules are sound")).to_be_visible()
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Pull all cards before returning any")).to_have_value("false")

    me.press("Rules of your own")
    me.press(page.locator("li", has_text="Making your quota").get_by_text("Adapt"))
    page.get_by_label("When it applies").fill("triks > quota")
    me.press("Add this rule")
    expect(page.locator("#rules .problem:visible")).to_contain_text("Did you mean tricks")
    page.get_by_label("When it applies").fill("tricks > quota")
    page.get_by_label("Its sentence").fill(MARKUP)
    me.press("Add this rule")
    expect(page.locator("#book")).to_contain_text(MARKUP)
    me.looks_right("rules-own")

    me.press("Another household")
    page.get_by_label("Their rules").select_option(label="From a file")
    page.get_by_label("Their file of rules").fill('extends = "pagat"\nkeep = 3')
    me.press("Merge with ours")
    me.press(page.locator("details .repair"))
    expect(page.get_by_label("Play goes")).to_have_value("counter-clockwise")

    me.press("Save these rules")
    page.get_by_label("Their name").fill(name := f"Ours on a {me.way}")
    me.press("Save and use")
    expect(page.get_by_text("Saved. The other screens")).to_be_visible()
    with page.expect_download() as download:
        me.press("Download as a file")
    assert tomllib.loads(download.value.path().read_text())["rule"][0]["says"] == MARKUP
    assert ttf.rules(download.value.path()).name == name
    if me.way == "keyboard":
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        assert page.inner_text("main").startswith(f"Three-Two-Five: {name}")
        page.emulate_media(media="screen")
    me.press(page.get_by_role("link", name="Learn"))
    expect(page.locator("#learn")).to_contain_text(name)


def test_a_comparison_shows_its_progress_and_its_answer(visit):
    me = visit('rules?rules={"name":"Short","settings":{"end":"deals:1"},"own_rules":[]}')
    page = me.page
    me.press("Another household")
    if me.way == "keyboard":
        page.get_by_label("To compare").select_option(index=1)
    page.get_by_label("Their rules").select_option(label="pagat")
    me.press("Compare for fairness")
    expect(page.locator("details progress[value]")).to_be_visible()
    if me.way == "touch":
        page.locator("details progress[value]").scroll_into_view_if_needed()
        me.looks_right("rules-comparing")
        me.press(page.locator("details").get_by_text("Cancel").filter(visible=True))
        expect(page.locator("details progress:visible")).to_have_count(0)
    else:
        expect(page.get_by_text("pagat is fairer than Short by")).to_be_visible(timeout=200_000)
        page.locator("details .figures").scroll_into_view_if_needed()
        me.looks_right("rules-compared")


def test_one_ruleset_is_told_how_fair_it_is(visit):
    me = visit('rules?rules={"name":"Short","settings":{"end":"deals:1"},"own_rules":[]}')
    page = me.page
    me.press("Are our rules fair?")
    page.get_by_label("Computer players play").first.select_option(index=1)
    me.press("Measure how fair they are")
    expect(page.get_by_text("Short favours whoever begins in seat 2")).to_be_visible()
    five, _, two = (bar.bounding_box() for bar in page.locator(".ttf-bar-fill").all())
    third = page.locator(".ttf-bar-even").first.bounding_box()["x"]
    assert five["x"] + five["width"] < third < two["x"] + two["width"]
    page.locator(".ttf-bars").scroll_into_view_if_needed()
    me.looks_right("rules-fairness")
