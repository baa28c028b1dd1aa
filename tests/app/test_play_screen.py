"""The Play screen, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf

pytestmark = pytest.mark.slow
NO_PAUSES = "const usual = setTimeout; setTimeout = (f, ms) => usual(f, ms > 500 ? 0 : ms); 0"


def take_a_turn(me):
    """Makes the first choice that is offered. False once the match is over."""
    page = me.page
    offers = page.locator(
        "#play :is(.ttf-controls .ttf-controls button, .ttf-near [aria-disabled=false])"
    )
    over = page.get_by_text("The match is over")
    offers.or_(over).first.wait_for()
    if over.is_visible():
        return False
    if offers.first.inner_text() == "Next deal":
        expect(page.get_by_text("Your play in deal").first).to_be_visible()
        me.looks_right("play-review")
        me.press(offers)
        return True
    with me.site.answering(page, "move"):
        me.press(offers)
    page.wait_for_timeout(50)
    return True


def test_a_match_survives_two_tabs_and_a_killed_server(site, visit, tmp_path):
    me = visit('rules?rules={"name":"Two","settings":{"end":"deals:2"},"own_rules":[]}')
    page = me.page
    me.press("Scoring")
    expect(page.get_by_text("The other screens still use")).to_be_visible()
    page.get_by_label("If the lead is tied").select_option(label="Share the win")
    expect(page).to_have_url(re.compile("share"))
    expect(page.get_by_text("These rules are sound")).to_be_visible()
    me.press("Use these rules")
    me.press(page.get_by_role("link", name="Play", exact=True))
    page.get_by_label("Your name").fill(MARKUP)
    me.looks_right("play-start")
    me.press("Start a match")
    expect(page.locator("#play .ttf-near button").first).to_be_visible()
    (tmp_path / "begun.json").write_text(*site.kept("matches").values())
    begun = ttf.replay(tmp_path / "begun.json")
    assert (begun.record.rules.name, begun.record.names[0]) == ("Two", MARKUP)
    key = site.begin_match(begun.record.rules, MARKUP, seed=1)
    page.goto(f"{site.link}#play?match={key}")
    page.reload()
    page.evaluate(NO_PAUSES)
    take_a_turn(me)
    take_a_turn(me)
    page.locator("#play .ttf-near [aria-disabled=false]").first.wait_for()
    me.press("Hint")
    expect(page.locator("#play .status")).to_contain_text("Best estimate")
    page.evaluate("scrollTo(0, 0)")
    me.looks_right("play")

    other = me.in_another_tab()
    take_a_turn(other)
    take_a_turn(me)
    expect(page.get_by_text("moved on in another tab")).to_be_visible()

    site.stop()
    me.press(page.locator("#play .ttf-near [aria-disabled=false]"))
    expect(page.get_by_text("The app is not answering")).to_be_visible()
    site.start()
    me.sees_no("The app is not answering")
    while take_a_turn(me):
        pass
    with page.expect_download() as download:
        me.press("Download the record")
    replay = ttf.replay(download.value.path())
    assert (replay.legal, len(replay.sheet.deals), replay.record.names[0]) == (True, 2, MARKUP)
    me.press("Turn the mistakes into puzzles")
    expect(me.page.frame_locator("iframe").locator("#question")).to_be_visible()
