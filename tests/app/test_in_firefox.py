"""The main jobs of Solve, Review, Rules and Learn in Firefox, by touch and by keyboard."""

import pytest
from generators import DATA, DEAL
from visitors import FirefoxVisitor

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("way", ["touch", "keyboard"])
def test_the_main_jobs(site, firefox, way):
    site.keep_all(DATA / "app-data-v1")
    me = FirefoxVisitor(site, firefox, way)
    me.go("solve")
    me.press("Paste a position")
    me.find("//*[@id='solve']//textarea").send_keys(DEAL)
    me.press("Read it")
    me.press("Spades")
    me.press("ace of hearts")
    me.sees("Seat 2 plays next")
    me.press("New deal")
    me.press("Review")
    me.press("Show me")
    me.sees("Try another card here")

    me.press("Rules")
    me.press("Rules of your own")
    me.press("Examples")
    me.press("Add")
    me.sees("Draft: our-house")
    me.sees("These rules are sound")
    me.press("Use these rules")
    me.sees("In use: our-house")
    assert "trumps-broken" in site.kept("rules")["our-house.toml"]

    me.press("Learn")
    me.press("Open", exactly=True)
    firefox.switch_to_frame(me.find("//iframe"))
    me.press("Hint")
    me.press("queen of diamonds")
    me.press("Next")
    me.sees("2. ")
    firefox.switch_to_frame()
    me.press("Back to Learn")
    me.sees("Tuesday club")
