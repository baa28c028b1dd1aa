"""An evening or a record that tells only a few tricks of a deal."""

import pytest

import threetwofive as ttf
from threetwofive.formats.notation.events import read_event

EVENING = """Players: Asha (5), Bela (3), Chet (2)
Trump: spades
{}
9. Bela KH, Asha 8H, Chet AH
10. 8D 9H 9D
"""


def replay(tmp_path, earlier):
    (path := tmp_path / "evening.txt").write_text(EVENING.format(earlier))
    return ttf.replay(path)


@pytest.mark.parametrize(
    "line",
    [
        "Earlier tricks: 4, 2, 2, then Bela leads",
        "earlier tricks: Chet 2, Bela 2, Asha 4. Bela led.",
    ],
)
def test_the_last_tricks_are_added_to_the_earlier_ones(tmp_path, line):
    assert replay(tmp_path, line).sheet.deals[0].tricks.in_order == (5, 2, 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Earlier tricks: 4, 2, 2", "Say who led next"),
        ("Earlier tricks: 6, 0, 2, then Bela leads", "Bela took no trick"),
        ("Earlier tricks: 6, 2, 2, then Bela leads", "between 1 and 9"),
        ("AS KS QS\nEarlier tricks: 4, 2, 2, then Bela leads", "must come once, before the play"),
    ],
)
def test_earlier_tricks_that_cannot_be_are_refused(tmp_path, line, cause):
    with pytest.raises(ttf.InputError, match=cause):
        replay(tmp_path, line)


@pytest.mark.parametrize("text", ["tricks 0 2 2 lead 5", "tricks 6 2 2 lead 5"])
def test_a_record_cannot_give_the_lead_to_a_seat_that_could_not_have_it(text):
    with pytest.raises(ttf.InputError, match="not how a deal can stand"):
        read_event(text)


def test_a_blank_with_few_answers_is_reviewed_though_no_hand_is_known(tmp_path):
    (path := tmp_path / "evening.txt").write_text(
        "Players: Asha (5), Bela (3), Chet (2)\nTrump: spades\nQS ? JS, Chet wins\nUnfinished"
    )
    (deal,) = ttf.review(path, exact=True).deals
    assert (deal.steps, deal.unjudged[0].startswith("Too little is known")) == ((), True)
