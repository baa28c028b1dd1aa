"""Changing, building, merging, comparing and sharing rules, in a real browser."""

import re
import tomllib

import pytest
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf

pytestmark = pytest.mark.slow
ALL_FIRST = "Pull all cards before returning any"
THEIRS = """
name = "Nani"
extends = "pagat"
keep = 1
[[rule]]
name = "quota-point"
when = "tricks >= quota"
points = "2"
"""


def in_use(me):
    return me.page.locator("nav small")


def open_panel(me, title):
    summary = me.page.locator("summary", has_text=title).filter(visible=True).first
    if summary.locator("..").get_attribute("open") is None:
        me.press(summary)


def saved(site, tmp_path):
    """By name."""
    found = {}
    for name, text in site.kept("rules").items():
        (tmp_path / name).write_text(text, encoding="utf-8")
        rules = ttf.rules(tmp_path / name)
        found[rules.name] = rules
    return found


def test_a_draft_is_kept_checked_repaired_used_and_deleted(site, visit, tmp_path):
    me = visit("rules")
    me.sees("These rules are sound")
    me.looks_right("rules")
    open_panel(me, "Pulls")
    release = site.hold_back(me.page, "rulebook")
    me.choose(ALL_FIRST, "Yes")
    me.field("The name of these rules").fill(name := 'Nani\'s "rules"')
    me.field("The name of these rules").press("Tab")
    release()
    me.sees(f"Draft: {name}. Still in use: playmore")
    me.open_tab("Learn")
    me.page.reload()
    me.open_tab("Rules")
    expect(me.sees("These rules are not sound")).to_be_in_viewport()
    expect(me.control("Use these rules")).to_be_disabled()
    me.press("See why")
    bar, heading = (me.page.locator(each).first for each in (".verdict-bar", ".verdict h2:visible"))
    assert heading.bounding_box()["y"] >= bar.bounding_box()["y"] + bar.bounding_box()["height"]
    expect(me.page.locator(".verdict [data-mark=pulled]")).to_have_count(5)
    expect(me.page.locator(".verdict li", has_text="Not ").first).to_be_visible()
    me.looks_right("rules-fault")
    me.press(me.page.locator(".repair"))
    me.sees("These rules are sound")
    me.press("Undo")
    me.sees("These rules are not sound")
    me.press(me.page.locator(".repair").nth(1))
    me.sees("These rules are sound")
    me.press("Use these rules")
    me.sees(f"In use: {name}")
    expect(in_use(me)).to_have_text(name)
    open_panel(me, "Save or share")
    assert ttf.rules(me.download("Download as a file")[1]) == saved(site, tmp_path)[name]
    me.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    me.page.emulate_media(media="print")
    assert me.page.inner_text("main").startswith(f"Three-Two-Five: {name}")
    me.page.emulate_media(media="screen")
    me.press("Delete")
    expect(in_use(me)).to_have_text("playmore")
    assert not site.kept("rules")


def test_rules_that_are_not_checked_yet_cannot_be_used(site, visit_by):
    me = visit_by("touch", "rules")
    me.sees("These rules are sound")
    site.break_once(me.page, "check")
    me.choose("Start from", "kitty")
    expect(me.problem).to_be_in_viewport()
    expect(me.control("Use these rules")).to_be_disabled()
    me.press("Try again")
    me.press("Use these rules")
    expect(in_use(me)).to_have_text("kitty")


def test_own_rules_are_built_from_choices(visit):
    me = visit("rules")
    reading = me.page.locator(".our-reading")
    open_panel(me, "Rules of your own")
    for at, cards in enumerate(("aces", "kings"), 1):
        me.field("Which cards").select_option(cards)
        me.page.get_by_label(re.compile("^When")).first.select_option("leading")
        me.field("And when").select_option("trick == 1")
        expect(reading).to_contain_text(re.compile(f"We read it as: .*lead.*{cards[:-1]}"))
        if at == 1:
            reading.scroll_into_view_if_needed()
            me.looks_right("rules-building")
        me.press("Add this rule")
        expect(me.control("Remove")).to_have_count(at)
    open_panel(me, "Examples")
    me.press(me.page.locator("li", has_text="Making your quota").get_by_text("Adapt"))
    expect(me.field("In your own words")).to_have_value("Making your quota earns a point.")
    me.page.get_by_label(re.compile("^When")).first.select_option(label="Write a formula…")
    me.field("When, as a formula").fill("triks > quota")
    expect(me.problem).to_contain_text("Did you mean tricks")
    expect(me.field("In your own words")).to_have_value("")
    me.field("In your own words").fill(MARKUP)
    me.field("When, as a formula").fill("tricks > quota + 1")
    expect(reading).to_contain_text("We read it as")
    me.page.reload()
    open_panel(me, "Rules of your own")
    open_panel(me, "Words for formulas")
    me.sees("last_trick")
    me.press("Add this rule")
    expect(me.control("Remove")).to_have_count(3)
    expect(reading).to_contain_text("Now in the draft")
    me.press("Remove")
    expect(me.control("Remove")).to_have_count(2)
    expect(reading).to_be_empty()
    me.looks_right("rules-own")
    open_panel(me, "Save or share")
    kings, bonus = tomllib.loads(me.download("Download as a file")[1].read_text())["rule"]
    assert (kings["avoid"], kings["when"]) == ("kings", "leading and trick == 1")
    assert (bonus["says"], bonus["when"], bonus["points"]) == (MARKUP, "tricks > quota + 1", "1")


def test_a_merge_lets_each_difference_be_picked_and_is_played_by(site, visit, tmp_path):
    ours = THEIRS.replace("Nani", "ours").replace('extends = "pagat"', "")
    site.keep("rules/ours.toml", ours.replace("keep = 1", "keep = 0").replace('"2"', '"1"'))
    me = visit("rules")
    me.choose("Start from", "ours")
    me.sees("Draft: ours")
    open_panel(me, "Another household")
    me.choose("Their rules", "From a file or a link")
    me.field("Their file or link").fill(THEIRS)
    me.press("Merge with ours")
    expect(me.sees("3 differences")).to_be_in_viewport()
    me.looks_right("rules-merge")
    seating, keep, own = me.page.locator(".merge fieldset").all()
    expect(seating.get_by_label("Theirs")).to_be_checked()
    me.press("Play by the merged rules")
    expect(keep.get_by_label("Ours")).to_be_focused()
    me.press(keep.get_by_label("Theirs"))
    me.page.reload()
    expect(keep.get_by_label("Theirs")).to_be_checked()
    me.press(own.get_by_label("Ours"))
    me.press("Play by the merged rules")
    expect(in_use(me)).to_have_text("ours and Nani")
    merged = saved(site, tmp_path)["ours and Nani"]
    assert (merged.keep, merged.play_direction) == (1, "counter-clockwise")
    assert [rule.formula for rule in merged.own] == ["1"]


def test_rules_in_a_link_are_shown_first_and_replace_nothing(site, visit, tmp_path):
    site.keep("rules/nani.toml", THEIRS.replace("Nani", "nani"))
    me = visit("rules")
    me.choose("Start from", "nani")
    me.sees("Draft: nani")
    open_panel(me, "Save or share")
    me.press("Share a link")
    address = me.field("The link").input_value().partition("#")[2]
    me.looks_right("rules-sharing")
    site.keep("rules/nani.toml", 'name = "nani"\nkeep = 0')
    other = visit(address)
    other.sees("They are not in use")
    other.sees("ounter-clockwise")
    other.sees("These rules are sound")
    other.looks_right("rules-offered")
    other.press("Keep my own rules")
    other.sees("In use: playmore")
    expect(other.page.locator("#rules")).to_be_focused()
    other.page.go_back()
    other.press("Merge with ours")
    other.sees("3 differences")
    other.go(address)
    other.press("Use these rules")
    expect(in_use(other)).to_have_text("nani-2")
    keeps = {name: rules.keep for name, rules in saved(site, tmp_path).items()}
    assert keeps == {"nani": 0, "nani-2": 1}


@pytest.fixture
def with_short_matches(site, visit):
    site.keep("rules/short.toml", 'name = "Short"\nend = "deals:1"')
    me = visit("rules")
    me.choose("Start from", "Short")
    me.sees("Draft: Short")
    return me


def test_a_comparison_shows_its_progress_and_outlives_a_reload(site, with_short_matches):
    me = with_short_matches
    open_panel(me, "Another household")
    me.choose("Their rules", "pagat")
    if me.way == "keyboard":
        me.field("Computer players play").select_option(index=1)
    me.press("Compare for fairness")
    me.sees("Playing matches")
    site.keep("rules/added.toml", 'name = "added"')
    me.page.reload()
    expect(me.field("Their rules").locator(":checked")).to_have_text("pagat")
    if me.way == "touch":
        me.sees("Playing matches").scroll_into_view_if_needed()
        me.looks_right("rules-comparing")
        me.press(me.page.locator("details").get_by_text("Cancel").filter(visible=True))
        me.sees("Cancelled")
        return
    expect(me.page.get_by_text("pagat is fairer than Short by")).to_be_visible(timeout=200_000)
    site.silence(me.page, "compare")
    me.page.reload()
    me.sees("pagat is fairer than Short by").scroll_into_view_if_needed()
    me.looks_right("rules-compared")
    me.choose("Their rules", "kitty")
    me.sees_no("pagat is fairer")


def test_one_ruleset_is_told_how_fair_it_is(with_short_matches):
    me, page = with_short_matches, with_short_matches.page
    open_panel(me, "Are our rules fair?")
    me.field("Computer players play").select_option(index=1)
    me.press("Measure how fair they are")
    expect(me.sees("Short favours whoever begins in seat 2")).to_be_in_viewport()
    five, _, two = (bar.bounding_box() for bar in page.locator(".ttf-bar-fill").all())
    third = page.locator(".ttf-bar-even").first.bounding_box()["x"]
    assert five["x"] + five["width"] < third < two["x"] + two["width"]
    me.looks_right("rules-fairness")
