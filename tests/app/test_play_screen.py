"""The Play screen, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf
from threetwofive.formats.records import load_record

pytestmark = pytest.mark.slow
NO_PAUSES = "const usual = setTimeout; setTimeout = (f, ms) => usual(f, ms > 500 ? 0 : ms); 0"
PLAYABLE, BUTTONS = "#play .ttf-near [aria-disabled=false]", "#play .choices > *"
SIDEWAYS = {"width": 640, "height": 360}
#: With the first choice at every turn, the player calls and is then pulled from, or pulls twice.
SEED, PULLING_SEED = 12, 24


def sit_down(site, visit, rules, seed, name="Asha"):
    me = visit(f"play?match={site.begin_match(rules, name, seed)}")
    me.page.evaluate(NO_PAUSES)
    return me


def asked_of(me):
    """The question, once there is one."""
    status = me.page.locator("#play .asking .status")
    expect(status).not_to_be_empty()
    return status.inner_text()


def take_a_turn(me):
    """Makes the first choice that is offered."""
    if asked_of(me).endswith("is over."):
        me.press("Next deal")
        me.sees_no("is over.")
        return
    with me.site.answering(me.page, "move"):
        me.press(me.page.locator(f"{BUTTONS}, {PLAYABLE}"))


def play_until(me, words):
    while words not in asked_of(me):
        take_a_turn(me)


def moves_kept(site):
    (text,) = site.kept("matches").values()
    return load_record("kept.json", text).moves


def is_all_in_view(me):
    """Upright and sideways: the question, each player's score, and every card, large enough."""
    page, usual = me.page, me.page.viewport_size
    for size in (SIDEWAYS, usual) if me.way == "touch" else (usual,):
        page.set_viewport_size(size)
        for part in page.locator(
            "#play :is(.status, .ttf-seat p, .choices > *, button.ttf-card)"
        ).all():
            if part.is_visible():
                expect(part).to_be_in_viewport(ratio=0.99)
        for card in page.locator("#play button.ttf-card:visible").all():
            assert min(card.bounding_box()[side] for side in ("width", "height")) >= 44


def test_a_match_is_begun_against_the_chosen_opponents_with_four_colours(site, visit):
    me = visit("play")
    page = me.page
    me.field("Your name").fill(MARKUP)
    me.press(page.get_by_label("Beginner"))
    me.press(me.field("Four-colour pack"))
    me.looks_right("play-start")
    answer_again = site.silence(page, "new-match", is_heard=True)
    if me.way == "keyboard":
        me.field("Your name").press("Enter")
    else:
        me.press("Start a match")
    me.sees("The app is not answering")
    answer_again()
    asked_of(me)
    expect(page.locator("#play :is(.choices, .ttf-near) :focus")).to_have_count(1)
    (text,) = site.kept("matches").values()
    record = load_record("begun.json", text)
    assert (record.names[0], record.players) == (MARKUP, ("human", "simple", "simple"))
    page.reload()
    asked_of(me)
    me.press(page.locator("#play .match-bar").get_by_text("Rules"))
    diamond = page.locator("#play dialog .ttf-D")
    expect(diamond).to_have_css("color", "rgb(10, 69, 181)")
    me.press(me.field("Four-colour pack"))
    expect(diamond).to_have_css("color", "rgb(179, 13, 26)")
    me.press("Close")
    me.press(page.get_by_label("All matches"))
    me.sees("At deal 1")
    me.looks_right("play-list")
    me.press("Delete")
    me.sees_no("At deal 1")
    assert not site.kept("matches")


def test_a_whole_match_keeps_its_news_and_explains_its_rules(site, visit):
    rules = ttf.rules("wikipedia", end="deals:2", tie="share", decline="seventh-card")
    me = sit_down(site, visit, rules, SEED, name="JD")
    page, lessons = me.page, me.page.locator("#play .lessons")
    assert asked_of(me) == "Name the trump."
    expect(lessons).to_contain_text(re.compile("seven|7", re.IGNORECASE))
    expect(lessons).to_contain_text("2 deals")
    is_all_in_view(me)
    me.looks_right("play-trump")
    take_a_turn(me)
    asked_of(me)
    expect(lessons).not_to_contain_text("2 deals")
    take_a_turn(me)
    question = asked_of(me)
    me.press("Hint")
    me.sees("Best estimate")
    assert asked_of(me) == question
    expect(page.locator('#play [data-mark="hint"]')).to_have_count(1)
    is_all_in_view(me)
    me.looks_right("play-hint")
    me.press("Why?")
    me.looks_right("play-why")
    me.press("Close")
    me.press(page.locator("#play .match-bar").get_by_text("Rules"))
    me.sees("The rules: wikipedia")
    me.looks_right("play-rules")
    me.press("Close")

    play_until(me, "Deal 1 is over")
    expect(page.locator("#play .ttf-chances")).to_be_visible()
    expect(page.locator("#play .result")).to_contain_text("J\u2060D")  # And so not as a card.
    me.looks_right("play-result")
    page.reload()
    page.evaluate(NO_PAUSES)
    assert asked_of(me) == "Deal 1 is over."
    play_until(me, "may pull")
    me.looks_right("play-debt")
    take_a_turn(me)
    play_until(me, "Your turn")
    expect(page.locator("#play .news")).to_contain_text(re.compile("pulls .* from you"))
    expect(page.locator('#play [data-mark="given"]').first).to_be_visible()
    is_all_in_view(me)
    me.looks_right("play-pulled-from")
    me.press("Score")
    me.sees("This deal so far")
    assert page.locator("#play th").all_inner_texts()[:2] == ["Deal", "JD"]
    me.looks_right("play-score")
    me.press("Close")

    play_until(me, "after 2 deals")
    expect(page.locator("#play .ttf-chances")).to_be_visible()
    me.looks_right("play-over")
    replay = ttf.replay(me.download("Download the record")[1])
    assert (replay.legal, len(replay.sheet.deals)) == (True, 2)
    me.press("Turn the mistakes into puzzles")
    expect(page.frame_locator("iframe").locator("#question")).to_be_visible()


def test_the_keyboard_keeps_its_place_through_pulls_and_a_barred_card_is_explained(site, visit):
    me = sit_down(site, visit, ttf.rules(), PULLING_SEED)
    play_until(me, "You may pull")
    me.looks_right("play-pull")
    take_a_turn(me)
    assert "give it to Bot" in asked_of(me)
    expect(me.page.locator(f"{PLAYABLE}:focus")).to_have_count(1)
    me.press(me.page.locator('#play [data-mark="pulled"]'), force=True)
    expect(me.problem).to_contain_text("may not go back")
    is_all_in_view(me)
    me.looks_right("play-return")
    take_a_turn(me)
    assert "You may pull" in asked_of(me)
    expect(me.page.locator(BUTTONS).first).to_be_focused()


def test_discards_are_ticked_quickly_changed_and_then_put_away_together(site, visit):
    me = sit_down(site, visit, ttf.rules("kitty"), SEED)
    play_until(me, "to put away")
    cards = me.page.locator(PLAYABLE)
    first, second, third = (cards.nth(at).get_attribute("data-card") for at in range(3))
    me.press("Hint")
    for card in (first, second, first, third):
        if card == second:  # The hint has moved on to the card that goes with the first.
            expect(me.page.locator('#play [data-mark="hint"]')).to_have_count(1)
        me.card(card).tap() if me.way == "touch" else me.card(card).press("Enter")
    is_all_in_view(me)
    me.looks_right("play-discard")
    take_a_turn(me)
    assert [m.choice for m in moves_kept(site) if m.phase == "discard"] == [second, third]


def test_a_match_loses_nothing_to_another_tab_a_lost_reply_or_a_killed_server(site, visit_by):
    me = sit_down(site, lambda address: visit_by("touch", address), ttf.rules(), SEED)
    page = me.page
    play_until(me, "Your turn")
    other = me.in_another_tab()
    other.page.evaluate(NO_PAUSES)
    for step in (lambda: me.press("Hint"), lambda: take_a_turn(me)):
        take_a_turn(other)
        take_a_turn(other)
        asked_of(other)
        before = moves_kept(site)
        step()
        me.sees("moved on in another tab")
        expect(page.locator("#play .news")).to_have_text(
            other.page.locator("#play .news").text_content()
        )
        me.sees_no("Best estimate")
        assert moves_kept(site) == before

    answer_again = site.silence(page, "move", is_heard=True)
    me.press(page.locator(PLAYABLE))
    me.sees("The app is not answering")
    me.looks_right("play-not-answering")
    answer_again()
    asked_of(me)
    me.sees_no(re.compile("another tab|not answering"))

    site.break_once(page, "move")
    me.press(page.locator(PLAYABLE))
    me.press("Try again")
    asked_of(me)
    site.stop()
    me.press(page.locator(PLAYABLE))
    me.sees("The app is not answering")
    site.start()
    asked_of(me)
    me.sees_no("The app is not answering")
    expect(page.locator("#play .ttf-near button:visible")).to_have_count(3)
