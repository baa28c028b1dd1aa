"""Solving and reviewing from start to end, in a real browser."""

import re

import pytest
from generators import DATA, DEAL, workbook
from playwright.sync_api import expect

import threetwofive as ttf

pytestmark = pytest.mark.slow


def tap_in(me, places):
    for place, cards in places.items():
        me.press(f"{place}:")
        for name in cards.split():
            me.press(me.page.locator(f'.pack [data-name="{name}"]'))


def step(me, label):
    me.press(me.page.get_by_label(label).filter(visible=True))


def notation(me):
    return me.page.locator("#solve code")


def test_a_deal_is_tapped_in_and_played_through(visit):
    me = visit("solve")
    page, status = me.page, me.page.locator("#solve .status")
    me.looks_right("solve-start")
    me.press("Tap the cards in")
    tap_in(me, {"Seat 5": "AS JS KH QD", "Seat 3": "KS 9S QH AD"})
    me.press("Solve these")
    expect(me.problem).to_contain_text("seat 3 has 4 and seat 2 has 0")
    expect(me.problem).to_be_in_viewport()
    tap_in(me, {"Seat 2": "QS AH JD 9D"})
    me.press("Solve these")
    expect(status).to_contain_text("Choose a trump")
    solved = {trump: ttf.solve("5:AJ.K.Q.- 3:K9.Q.A.- 2:Q.A.J9.-", trump=trump) for trump in "SHDC"}
    best = max(solved, key=lambda t: (solved[t].guaranteed[5], solved[t].best_play.tricks[5]))
    expect(page.locator("[data-trump]", has_text="★")).to_have_attribute("data-trump", best)
    me.looks_right("solve-trumps")
    me.press(page.locator("[data-trump=S]"))
    me.sees("No card does better")
    me.press(me.card("JS"))
    expect(status).to_contain_text("Seat 2 plays next")
    me.press(me.card("AH"), force=True)
    expect(me.problem).to_contain_text("Play a card of the suit led")
    step(me, "Forward one card")
    expect(status).to_contain_text("Seat 3 plays next")
    page.reload()
    expect(status).to_contain_text("Seat 3 plays next")
    page.go_back()
    expect(status).to_contain_text("Seat 2 plays next")
    step(me, "Back one card")
    expect(status).to_contain_text("Seat 5 leads")
    step(me, "Play on")
    expect(status).to_contain_text("The deal is over")


def test_the_step_is_a_best_card_even_after_a_worse_one_was_taken_back(visit_by):
    me = visit_by("keyboard", f"solve?position={DEAL}&trump=S")
    me.sees("Seat 5 leads")
    marked = me.page.locator(".ttf-slot:has(.ttf-best) button").all()
    best = {card.get_attribute("data-card") for card in marked}
    me.press(me.card(min(set(ttf.position(DEAL).hands[5]) - best)))
    me.sees("Seat 2 plays next")
    step(me, "Back one card")
    me.sees("Seat 5 leads")
    step(me, "Forward one card")
    assert me.page.locator("#solve .ttf-trick [data-card]").get_attribute("data-card") in best


def test_an_ending_is_tapped_in_with_all_that_its_rules_ask(visit):
    me = visit("solve?rules=gnsharma")
    me.press("Tap the cards in")
    tap_in(me, {"Seat 5": "AS KH", "Seat 3": "QH", "Seat 2": "QS AH", "On the table": "KS"})
    me.choose("Trump", "Hearts")
    me.choose("Who leads", "Seat 3")
    for seat, won in zip("532", "422", strict=True):
        me.page.locator(".won").get_by_label(f"Seat {seat}").select_option(won)
    me.press("Solve these")
    expect(me.problem).to_contain_text("Tap in its first card")
    tap_in(me, {"First card": "AC"})
    me.page.reload()
    me.sees("First card: 1")
    me.looks_right("solve-entering")
    me.press("Solve these")
    typed = "5:A.K.-.- 3:K.Q.-.- 2:Q.A.-.- trump:H lead:3 won:4,2,2 first:AC"
    wanted = str(ttf.position(typed, rules="gnsharma").play("KS"))
    expect(notation(me)).to_contain_text(wanted)
    address = me.page.url
    me.press("Edit cards")
    me.press("Solve these")
    expect(me.page).to_have_url(address)
    me.press("New deal")
    me.sees("Seat 5: 0")
    expect(me.field("Who leads")).to_have_value("5")


def test_cards_dealt_at_random_follow_the_form_and_are_called_a_guess(visit):
    me = visit("solve")
    me.press("Tap the cards in")
    tap_in(me, {"Seat 5": "AS KS"})
    me.choose("Trump", "Spades")
    me.choose("Who leads", "Seat 2")
    me.press("Deal the rest at random")
    me.sees("Seat 2 leads")
    expect(me.sees("28 cards were dealt at random")).to_be_in_viewport()
    me.sees("No card does better")
    me.looks_right("solve-whole")
    widths = [each.bounding_box()["width"] for each in me.page.locator(".ttf-fan button").all()]
    assert (len(widths), min(widths) >= 27) == (30, True)
    me.press("Edit cards")
    me.sees("Seat 5: 2")
    me.sees("Seat 3: 0")


def test_pasting_a_position(visit):
    me = visit("solve")
    page, box = me.page, me.page.get_by_label("A position or an evening")
    me.press("Take a random deal")
    expect(page.locator("#solve .ttf-table button")).to_have_count(30)
    me.press("New deal")
    me.press("Paste a position")
    box.fill(typed := f"{DEAL}\n" * 20 + DEAL.replace("AKQ9", "AKQJ") + f"\n{DEAL}" * 20)
    me.press("Read it")
    expect(me.problem).to_contain_text("J♠")
    selected, middle = box.evaluate("""(box) => [
        box.value.slice(box.selectionStart, box.selectionEnd),
        (box.scrollTop + box.clientHeight / 2) / box.scrollHeight]""")
    assert ("AKQJ" in selected, 0.45 < middle < 0.55) == (True, True)
    me.looks_right("solve-pasting")
    page.reload()
    expect(box).to_have_value(typed)
    book = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook(A=[[DEAL]])}
    page.locator("#solve input[type=file]").set_input_files(book)
    expect(box).to_have_value(f"#### Sheet: A\n{DEAL}")
    box.fill(f"{DEAL} trump:S")
    me.press("Read it")
    me.sees("No card does better")


def test_an_evening_is_reviewed_and_another_card_is_tried(visit):
    me = visit("solve")
    page = me.page
    me.press("Paste a position")
    page.locator("#solve input[type=file]").set_input_files(DATA / "evening.txt")
    expect(me.field("A position or an evening")).to_have_value(re.compile("Asha"))
    me.press("Read it")
    me.sees("The rules are playmore.")
    me.sees(re.compile(r"In the order of play: Asha in seat 5, \w+ in seat 2 and \w+ in seat 3"))
    me.looks_right("review-top")
    me.press("Show me")
    page.reload()
    expect(page.locator("#review .status")).to_contain_text(re.compile("mistake|lucky"))
    expect(page.locator("#review .status")).to_be_in_viewport()
    me.looks_right("review")
    step(me, "Forward one card")
    me.press("Try another card here")
    expect(page.locator("#solve .ttf-near p")).to_contain_text(re.compile(r"Asha \d of 5"))
    me.sees("No card does better")
    me.looks_right("solve-named")
    me.open_tab("Solve")
    me.sees("Your evenings")
    me.press(page.get_by_role("link", name="Review"))
    me.sees("Each player's account")


def test_a_link_shows_its_rules_before_its_position(visit):
    me = visit(f"solve?position={DEAL}&trump=S&play=AH&rules=pagat")
    me.sees("Seat 3 plays next")
    me.press("Share a link")
    link = me.field("The link").input_value()
    assert link.partition("#")[0] == me.site.link
    other = visit(link.partition("#")[2])
    other.sees("This position comes with the rules pagat")
    other.sees("ounter-clockwise")
    expect(other.card("AS")).to_have_count(0)
    other.looks_right("solve-sent")
    other.press("Solve it under these rules")
    other.sees("Seat 3 plays next")
    expect(other.page.locator("nav small")).to_have_text("playmore")
    other.press("New deal")
    other.press("Paste a position")
    other.field("A position or").fill(link.replace("pagat", "playmore").replace("http:", "https:"))
    other.press("Read it")
    other.sees("Seat 2 plays next")


def test_a_slow_or_failed_answer_leaves_nothing_stale(site, visit_by):
    me = visit_by("keyboard", f"solve?position={DEAL}")
    spades = me.page.locator("tr:has([data-trump=S]) td").nth(1)
    expect(spades).to_have_text("5 / 7")
    release = site.hold_back(me.page, "trumps")
    me.go("solve?position=5:7.-.-.- 3:A.-.-.- 2:K.-.-.-")
    expect(me.page.locator("#solve .ttf-table button")).to_have_count(3)
    me.page.go_back()
    expect(spades).to_have_text("5 / 7")
    release()
    me.go(f"solve?position={DEAL}&trump=S")
    me.sees("Seat 5 leads")
    site.break_once(me.page, "values")
    me.press(me.card("AH"))
    expect(me.problem).to_be_in_viewport()
    expect(me.card("AS")).to_be_visible()
    me.press("Try again")
    me.sees("Seat 2 plays next")
    expect(spades).to_have_text("5 / 7")
    me.go("solve?position=hello")
    expect(me.problem).to_contain_text("hello")
    expect(spades).to_be_hidden()
