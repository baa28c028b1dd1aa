"""The review's page, in a real browser."""

from dataclasses import replace

import pytest
from generators import DATA
from playwright.sync_api import expect

import threetwofive as ttf
from threetwofive.display.glossary import Glossary
from threetwofive.display.review_page import deal_json
from threetwofive.display.reviews import nothing_decided

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NAME = "</script><img src=x>"


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    record = ttf.play("random", names=[NAME, "Bela", "Chet"], seed=2).record
    review = ttf.review(record, deal=1, jobs=1, html=folder / "page.html")
    return review.deals[0], (folder / "page.html").as_uri()


def cards_on(page, where):
    cards = page.locator(f".ttf-table {where} [data-card]:visible").all()
    return {each.get_attribute("data-card") for each in cards}


def test_a_tap_on_a_mistake_puts_each_line_on_the_table(reviewed, open_page, faults_of_access):
    deal, address = reviewed
    page = open_page(address, offline=True, **PHONE)
    expect(page.get_by_role("heading", level=1)).to_contain_text(NAME)
    wrong = [(at, s) for at, s in enumerate(deal.steps) if s.is_wrong]
    assert page.locator(".ttf-mark", has_text="?").count() == len(wrong)
    at, step = next((at, s) for at, s in reversed(wrong) if s.trick and s.evidence)
    page.locator(f'.ttf-mark[data-step="{at}"]').tap()
    expect(page.get_by_role("status")).to_contain_text(f"At trick {step.trick}")
    for line in (step.evidence.wrong, step.evidence.right):
        page.locator(f'.ttf-lines button:has([data-card="{line.choice}"])').tap()
        for count in range(len(line.cards) + 1):
            position = line.start.after(line.cards[:count]) if count else line.start
            if count in (0, 1, len(line.cards)):
                for seat in "532":
                    assert cards_on(page, f'[data-seat="{seat}"]') == set(position.hands[seat])
            page.get_by_label("Forward one card").dispatch_event("click")
        expect(page.locator(f'.ttf-seat[data-seat="{step.seat}"]')).to_contain_text(
            f"{line.tricks} of "
        )
        expect(page.get_by_role("status")).to_contain_text("Trick 10: ")
    page.get_by_role("button", name="As played").tap()
    page.get_by_label("Forward one card").tap()
    expect(page.get_by_role("button", name="As played")).to_be_visible()
    expect(page.get_by_text("Order of play:")).to_contain_text("Bela")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not faults_of_access(page)


def test_a_line_points_at_the_trick_that_its_reason_speaks_of(reviewed):
    deal, _ = reviewed
    pairs = zip(deal.steps, deal_json(deal)["frames"], strict=True)
    told = [(s.evidence.cause, frame) for s, frame in pairs if s.evidence and s.evidence.cause]
    cause, frame = next((cause, frame) for cause, frame in told if cause.card)
    marked = [play for play in frame["lines"][1]["plays"] if play["isKey"]]
    assert cause.card in [play["card"] for play in marked]
    assert all(play["comment"].startswith(f"Trick {cause.won_at}:") for play in marked)


def test_the_page_explains_its_words_and_shows_what_the_caller_had_seen(reviewed, open_page):
    deal, address = reviewed
    page, call = open_page(address, offline=True), deal.steps[0]
    shown = page.get_by_role("status").locator("[data-card]").all()
    assert tuple(each.get_attribute("data-card") for each in shown) == call.first_cards
    assert len(call.first_cards) == 5
    for term in ("Force tricks:", "Quota:"):
        expect(page.get_by_text(term)).to_be_visible()


@pytest.mark.slow
def test_each_line_begins_in_the_first_trick_and_the_call_stands_before_it():
    (deal,) = ttf.review(ttf.play("random", seed=4).record, deal=1, jobs=1).deals
    graph = deal_json(deal)["graph"]
    axis = {words: x for x, words in graph["axis"]}
    firsts = [step for step in deal.steps if step.trick == 1]
    assert not all(step.verdict for step in firsts)  # One was forced.
    assert all(step.makes_quota for step in firsts)
    (caller,) = (each for each in graph["players"] if each["name"] == deal.names["5"])
    assert caller["points"][0][0] == axis["Call"] < axis["First lead"]
    assert (axis["First lead"], firsts[0].makes_quota[1]) in caller["points"]


def test_a_word_is_explained_only_beside_a_text_that_uses_it(reviewed):
    shown = deal_json(reviewed[0])
    summary = " ".join(["quota", *(each["text"] for each in shown["moments"])])
    for text, part in [(summary, shown), *((each["reason"], each) for each in shown["frames"])]:
        used = {term.name for term in Glossary().new_in(text)}
        assert {each.split(":")[0] for each in part["terms"]} <= used


def test_a_trick_that_was_given_back_is_named(reviewed):
    deal, _ = reviewed
    step = next(s for s in deal.steps if s.trick == 2 and deal.names[s.seat] == "Bela")
    assert nothing_decided(replace(deal, steps=(replace(step, cost=1),))) == (
        f"The trick let go by Bela's {step.choice} at trick 2 was given back later."
    )


def test_a_deal_known_only_by_its_score_has_no_table(open_page, tmp_path):
    ttf.review(DATA / "record-v2.json", exact=True, html=tmp_path / "page.html")
    page = open_page((tmp_path / "page.html").as_uri(), offline=True)
    expect(page.locator(".ttf-table")).to_be_visible()
    page.get_by_label("Deal").select_option("3")
    expect(page.get_by_text("Only the score of this deal is known")).to_be_visible()
    expect(page.locator(".ttf-table")).to_be_hidden()


def test_a_page_is_not_written_over_unasked(cli, tmp_path):
    (tmp_path / "page.html").write_text("mine")
    run = cli("review", DATA / "record-v2.json", "--exact", "--html", tmp_path / "page.html")
    assert (run.status, (tmp_path / "page.html").read_text()) == (2, "mine")
