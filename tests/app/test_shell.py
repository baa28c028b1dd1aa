"""What all screens share: the tabs, the rules in use, and questions that fail."""

import pytest
from generators import DATA, DEAL
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_every_tab_of_the_browser_names_the_rules_in_use(visit_by):
    me = visit_by("touch", "learn")
    other = me.in_another_tab()
    other.go("rules?rules=kitty")
    other.sees("These rules are sound")
    other.press("Use these rules")
    expect(me.page.locator("nav small")).to_have_text("kitty")
    expect(me.page.locator('#learn a[href="#rules"]')).to_have_text("kitty")
    me.looks_right("shell")


def test_a_question_that_fails_is_asked_again(site, visit):
    me = visit("solve")
    site.break_once(me.page, "deal")
    me.press("Take a random deal")
    expect(me.problem).to_be_in_viewport()
    me.press("Try again")
    me.sees("Choose a trump")
    me.go(f"solve?position={DEAL}&trump=S")
    me.sees("No card does better")
    answer_again = site.silence(me.page)
    me.press(me.card("AH"))
    me.sees("The app is not answering")
    expect(me.card("AS")).to_be_visible()
    me.looks_right("not-answering")
    answer_again()
    me.sees("Seat 2 plays next")
    me.sees_no("The app is not answering")


def test_long_work_outlives_a_cancel_in_another_tab_and_a_restart(site, visit_by):
    site.keep_all(DATA / "app-data-v1")
    me = visit_by("keyboard", "solve")
    me.press(me.page.get_by_role("link", name="Review"))
    site.stop()
    me.sees("The app is not answering")
    site.start()
    other = me.in_another_tab()
    other.press("Cancel")
    expect(other.control("Try again")).to_be_focused()
    me.sees("Each player's account")
    other.press("Try again")
    other.sees("Each player's account")
