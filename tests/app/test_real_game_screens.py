"""Keep score, Ask and Settle, from start to end in a real browser."""

import re

import pytest
from generators import DATA
from playwright.sync_api import expect
from visitors import MARKUP

import threetwofive as ttf
from threetwofive.formats.records import load_record

pytestmark = pytest.mark.slow


def answer(me, *answers):
    """Each is a button's whole words, or some cards. The keyboard must never lose its place."""
    talk = me.page.locator(".interview:visible")
    for words in map(str, answers):
        is_cards = re.fullmatch(r"(\w[SHDC] ?)+", words)
        for each in words.split() if is_cards else [words]:
            expect(talk).to_have_attribute("aria-busy", "false")
            named = talk.get_by_role("button", name=re.compile(rf"^(\W+ )?{each}$"))
            me.press(talk.locator(f'button[data-card="{each}"]') if is_cards else named)
    expect(talk).to_have_attribute("aria-busy", "false")
    if me.way == "keyboard":
        expect(talk.locator(":focus")).to_have_count(1)


def change(me, label):
    me.press(me.page.locator(".told button:visible").filter(has_text=label))


def test_an_evening_is_scored_corrected_and_won_through_a_restart(site, visit):
    me = visit("play")
    page, totals = me.page, me.page.locator(".totals li")
    me.open_tab("Real game")
    for seat, name in {"seat 5": "Asha", "seat 3": "JD", "seat 2": "asha"}.items():
        me.field(seat).fill(name)
    me.press("Start scoring")
    expect(me.problem).to_have_text("Give three different names.")
    me.looks_right("score-names")
    me.field("seat 2").fill(MARKUP)
    me.press("Start scoring")
    me.sees("How many tricks did Asha take?")
    me.looks_right("score-first")
    answer(me, 6)
    answer_again = site.silence(page, "sheet-step", is_heard=True)
    me.press(page.get_by_role("button", name="1", exact=True))
    me.sees("The app is not answering")
    answer_again()
    expect(totals).to_have_text(["Asha 1", "JD 0", f"{MARKUP} 1"])
    expect(page.locator(".next-deal")).to_contain_text(re.compile("Asha pulls 1 card from J.?D"))
    assert page.locator("#score .ttf-chip").count() == 0
    me.looks_right("score-second")

    answer(me, 3, 5, 4)
    site.stop()
    site.start()
    page.reload()
    me.sees(re.compile("How many tricks did J.?D take?"))
    answer(me, 2)
    me.press(page.get_by_label("Correct deal 1"))
    me.sees("Correcting deal 1")
    me.looks_right("score-correcting")
    answer(me, 9, 0)
    me.sees("Asha won the match at deal 2, when")
    answer(me, "Undo")
    me.sees("Correcting deal 1")
    me.sees_no("won the match")
    answer(me, 0)
    me.sees("Asha won the match at deal 2, when")
    expect(page.locator(".sheet-rows tr").nth(2)).to_contain_text("The match ended with deal 2.")
    me.looks_right("score-won")
    me.press(page.get_by_label("Correct deal 2"))
    me.press("Remove this deal")
    me.sees("Deal 2 is removed. Undo takes that back.")
    answer(me, "Undo")
    me.sees("Asha won the match at deal 2, when")
    replay = ttf.replay(me.download("Download")[1])
    expect(totals).to_have_text([f"{name} {n}" for name, n in replay.sheet.totals.items()])
    assert [line.tricks.in_order[0] for line in replay.sheet.deals] == [9, 5, 4]

    me.press("New sheet")
    me.sees("after 3 deals")
    me.looks_right("score-list")
    me.press("Delete")
    me.sees_no("after 3 deals")
    assert not site.kept("scores")


def test_a_double_tap_scores_one_answer_however_slow_the_reply(site, visit_by):
    site.keep("scores/kept.json", (DATA / "score-sheet-v2.json").read_text())
    me = visit_by("keyboard", "score?sheet=kept")
    answer(me, "Score more deals", "Asha pulls", "Asha pulls")
    four = me.page.get_by_role("button", name="4", exact=True)
    four.dblclick(delay=150)
    me.sees("How many tricks did Bela take?")
    release = site.hold_back(me.page, "sheet-step")
    four.press("Enter")
    four.press("Enter")
    release()
    me.sees("Deal 4")
    expect(me.page.locator("#score .interview")).to_have_attribute("aria-busy", "false")
    me.sees_no("Bela take")
    expect(me.page.get_by_label("Correct deal")).to_have_count(3)
    assert me.page.locator("#score .told li").count() == 0


def test_a_player_asks_about_the_call_a_return_and_a_card(site, visit):
    me = visit("score")
    page, star = me.page, me.page.locator('#ask [data-mark="hint"]')
    me.press(page.get_by_role("link", name="Ask", exact=True))
    me.sees("What do you want to know?")
    me.looks_right("ask-start")
    answer(me, "Which trump to call", "AS KS 7H", "Undo", "QS")
    me.looks_right("ask-five")
    site.break_once(page, "hand-advice")
    answer(me, "9H 8D")
    me.press("Try again")
    expect(page.locator("#ask .best")).to_contain_text("spades")
    me.sees(re.compile(r"sure of \d tricks"))
    me.looks_right("ask-trump")

    answer(me, "Another question", "Which card may go back", "Seat 5: I call", "Spades")
    answer(me, "9H 8D", "9S AH 8H KD JD TC 9C", "QD")  # The first five were still ticked.
    expect(star).to_have_count(1)
    answer(me, "8H")
    expect(me.sees("at least 2 cards in the suit")).to_be_in_viewport()
    me.looks_right("ask-barred")
    answer(me, "JD")
    me.sees("may go back. ")
    me.press("I gave")
    me.sees("Tap the card that you pulled")

    answer(me, "Another question", "Which card to play", "AS 8S")
    me.looks_right("ask-their-card")
    page.locator('#ask .pad [data-card="KS"]').click(force=True)
    me.sees("is in your own hand")
    page.reload()
    answer(me, "7S")
    me.sees("Trick 2. Your turn")
    expect(star).to_have_count(1)
    me.press("Every choice")
    me.looks_right("ask-card")
    answer(me, "New deal")
    me.sees("What do you want to know?")


def test_an_argument_is_settled_with_no_typing(site, visit):
    site.keep("scores/kept.json", (DATA / "score-sheet-v2.json").read_text())
    me = visit("settle")
    me.sees("Who played?")
    me.looks_right("settle-start")
    answer(me, "Asha, Bela and Chet", "Bela", "Asha")
    me.sees("Who played after Bela?")
    answer(me, "Chet", "Spades", "AS 7S 8S", "AH KS")
    me.looks_right("settle-trick")
    answer(me, "8H", "KH QH JH")
    expect(me.problem).to_contain_text("Chet")
    me.looks_right("settle-revoke")
    change(me, "Trick 3")
    answer(me, "AD", "Forgotten", "8D", "Chet", "Skip to the result", 4, 4)
    me.sees("No card can be judged yet")
    change(me, "Trick 1")
    answer(me, "Only the last tricks", "The last 2", 3, 3, "Bela", "KH AH 9H", "QD 9D TD")
    me.sees("Enough is known to review 6 cards")
    me.looks_right("settle-ready")
    site.break_once(me.page, "keep-dispute")
    me.press("Review the deal")
    me.press("Try again")
    expect(me.page.locator("#review .ttf-table")).to_contain_text("Bela")
    me.looks_right("settle-review")
    me.press("Change what was told")
    me.sees("Enough is known")
    (text,) = site.kept("evenings").values()
    (line,) = ttf.replay(load_record("kept.json", text)).sheet.deals
    assert (line.names.in_order, line.tricks.in_order) == (("Bela", "Chet", "Asha"), (3, 5, 2))
