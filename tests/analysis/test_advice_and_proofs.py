"""Advice never contradicts what is proved, whoever is at the table."""

import re
from random import Random

import pytest
from generators import DATA, random_own_duties, with_rules
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_layouts import positions_that_fit

import threetwofive as ttf
from threetwofive.analysis.advice import adviser as advising
from threetwofive.analysis.advice.adviser import Adviser
from threetwofive.analysis.advice.ranking import Ranking
from threetwofive.analysis.inference.rivals import STYLES, all_of_one_style
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.players.table import Table
from threetwofive.analysis.review import seat_verdicts
from threetwofive.analysis.review.cases import cases_in
from threetwofive.analysis.sure_tricks import sure_tricks
from threetwofive.analysis.trained.lessons import new_deal
from threetwofive.analysis.trained.weights import shipped_weights
from threetwofive.common.errors import InputNote
from threetwofive.common.wording import percent
from threetwofive.display.advice import advice_table, recommendation
from threetwofive.engine.layouts import hands_that_fit
from threetwofive.engine.view import view_of
from threetwofive.formats.questions import views_for
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.cards import Card

pytestmark = pytest.mark.filterwarnings("ignore::threetwofive.common.errors.InputNote")

TRUMPS_BROKEN = with_rules({"when": "leading and not played(trumps)", "avoid": "trumps"})
RANDOMS = st.randoms(use_true_random=True)
TABLES = st.sampled_from(["simple", "random", "trained"])
#: Advice first plays a thousand deals under any new rules, so the tests share a few.
RULES = st.sampled_from(
    [
        *map(ttf.rules, ("playmore", "wikipedia", "kitty", "gnsharma")),
        *(random_own_duties(Random(seed)) for seed in range(3)),
        TRUMPS_BROKEN,
    ]
)


def turns(rules, table, random, most_cards=10):
    """The view at each real choice of a card in one deal."""
    deal, players = new_deal(rules, random), seated(table)
    while deal.phase != "over":
        view = deal.position and view_of(deal, deal.to_move)
        if view and view.choices[1:] and len(view.hand) <= most_cards:
            yield view
        deal = deal.after(Table.drawing_on(random, players).choice(deal))


def adviser_of(view):
    return Adviser([view], shipped_weights())


@pytest.mark.slow
@settings(max_examples=9)
@given(RULES, TABLES, RANDOMS)
def test_no_line_falls_below_the_sure_tricks_and_only_a_proof_prints_as_certain(
    rules, table, random
):
    for view in list(turns(rules, table, random))[::2]:
        adviser, quota = adviser_of(view), view.quotas[view.seat.slot]
        played, ranked = adviser.weighed(40, random)
        for card, choice in ranked.items():
            sure = view.won[view.seat] if choice.sure is None else choice.sure
            assert played.endings[card][:, view.seat.slot].min() >= sure
            shown = percent(choice.makes_quota.value)
            assert (shown == "100%") == (sure >= quota)
            assert (shown == "0%") == (view.won[view.seat] + len(view.hand) < quota)
            if percent(choice.wins.value, 1) in ("0.0%", "100.0%"):  # From no points, in one deal.
                least = {**view.won, view.seat: sure}
                assert max(least[s] - view.quotas[s.slot] for s in least) >= rules.end.target


@settings(max_examples=12)
@given(RULES, TABLES, RANDOMS)
def test_in_an_ending_the_seat_keeps_every_trick_that_becomes_sure(rules, table, random):
    for view in list(turns(rules, table, random, most_cards=5))[:2]:
        played = adviser_of(view).weighed(10, random).played
        for card, deal in zip(view.choices, range(len(played.weights)), strict=False):
            later = view
            tricks = played.continuation(card, deal, view.seat).played
            for seat, each in (play for trick in tricks for play in trick.plays):
                if (seat, each) in view.plays:
                    continue
                if seat == view.seat and later != view:
                    sure = sure_tricks(later)
                    assert sure[each] == max(sure.values())
                later = later.following(each)


@settings(max_examples=15)
@given(RULES, TABLES, RANDOMS)
def test_a_sure_quota_is_given_up_only_for_what_beats_it_against_every_style(rules, table, random):
    for view in turns(rules, table, random, most_cards=6):
        adviser, quota = adviser_of(view), view.quotas[view.seat.slot]
        safe = [card for card, sure in adviser.sure.items() if sure >= quota]
        if 0 < len(safe) < len(view.choices):
            advice = ttf.advise(view, samples=200, seed=1)
            assert (advice.best in safe) != ("risks your quota" in recommendation(advice))
            if advice.best not in safe:
                check_it_beats_the_best_safe_card(adviser, advice)


def check_it_beats_the_best_safe_card(adviser, advice):
    safe = next(each.choice for each in advice.choices if each.sure >= advice.quota)
    for style in STYLES:
        played = adviser.playouts.played_out(1000, all_of_one_style(style), Random(2))
        against = Ranking(adviser.view, played, adviser.sure, shipped_weights())
        assert against.clearly_beats(advice.best, safe)


@pytest.fixture(scope="module")
def gamble():
    """Advice that gives up a sure quota, and its view."""
    for seed in range(200):
        for view in turns(ttf.rules(), "simple", Random(seed), most_cards=6):
            sure = sure_tricks(view).values()
            if min(sure) < view.quotas[view.seat.slot] <= max(sure):
                advice = ttf.advise(view, samples=200, seed=1)
                if advice.choices[0].sure < advice.quota:
                    return view, advice
    raise AssertionError("No gamble was ever advised.")


def test_a_gamble_says_what_it_risks(gamble):
    view, advice = gamble
    check_it_beats_the_best_safe_card(adviser_of(view), advice)
    assert re.search(rf"{advice.best} risks your quota.*falling short is", recommendation(advice))


def test_a_gamble_that_fails_against_one_style_is_turned_down(gamble, monkeypatch):
    class FailingLast(Ranking):
        made = 0

        def __init__(self, *given):
            FailingLast.made += 1
            super().__init__(*given)
            self.fails = FailingLast.made == 1 + len(STYLES)

        def clearly_beats(self, one, other):
            return not self.fails and super().clearly_beats(one, other)

    monkeypatch.setattr(advising, "Ranking", FailingLast)
    advice = ttf.advise(gamble[0], samples=200, seed=1)
    assert advice.choices[0].sure >= advice.quota
    assert gamble[1].best in advice.gambles_turned_down
    assert "you could fall short, and you would not be clearly more" in recommendation(advice)


@settings(max_examples=10)
@given(RULES, TABLES, RANDOMS)
def test_a_card_that_no_layout_makes_worse_is_never_wrong(monkeypatch, rules, table, random):
    monkeypatch.setattr(seat_verdicts, "usual_samples", lambda view: 40)
    monkeypatch.setattr(seat_verdicts, "LEAST_TRICKS", 1e-9)  # So that any gap would be wrong.
    search = current_search()
    for view in turns(rules, table, random, most_cards=3 if rules.kitty else 4):
        adviser, positions = adviser_of(view), list(positions_that_fit(view))
        assert sorted(hands_that_fit(view)) == sorted(each.masks for each in positions)
        values = {
            card: [search.guarantee(each.following(card), view.seat) for each in positions]
            for card in view.choices
        }
        for card in view.choices:
            judgment = seat_verdicts.judgment_of(adviser, card, random)
            best = judgment.weighed.best.choice
            is_as_good = adviser.sure[card] >= adviser.sure[best] and all(
                ours >= theirs for ours, theirs in zip(values[card], values[best], strict=True)
            )
            assert adviser.is_proved_as_good(card, best) == is_as_good
            assert not (is_as_good and judgment.is_wrong)


@pytest.mark.slow
@settings(max_examples=15)
@given(RULES, TABLES, RANDOMS)
def test_half_a_memory_is_sure_of_no_more_and_bars_no_legal_card(monkeypatch, rules, table, random):
    monkeypatch.setattr("threetwofive.api.advice.sound", lambda rules: rules)  # It is slow.
    for view in list(turns(rules, table, random, most_cards=6))[::3]:
        told = {"seat": view.seat, "trump": view.trump, "trick": view.trick, "rules": rules}
        first = view.plays[0][1] if view.law.duties.ask_the_first_card else None
        advice = ttf.advise("card", view.hand, first=first, samples=12, seed=1, **told)
        vague, truly = {each.choice: each.sure for each in advice.choices}, sure_tricks(view)
        assert all((vague[card] or 0) <= truly[card] for card in view.choices)
        for each in advice.choices:
            assert each.tricks.value >= (each.sure or 0)
            assert (each.makes_quota.value == 1) <= ((each.sure or 1) >= advice.quota)


def test_a_sure_quota_is_made_every_time_and_a_finesse_is_not():
    played = "JC 8D TC KS 9S 7S AS JS TD 9C AD 8C 7H"
    advice = ttf.advise("card", "QJ9.AQJ.J9.T8", trump="D", played=played, samples=200, seed=1)
    rows = {row[0]: (row[1], row[4]) for row in advice_table(advice)[1]}
    assert (advice.best, rows["AH"], rows["JH"][0]) == ("AH", ("3", "100%"), "0")
    assert rows["JH"][1] not in ("0%", "100%")  # It wins only if the leader has the king.


@pytest.mark.parametrize(
    ("evening", "trick", "card", "other"),
    [("five-trumps-left", 5, "KD", "TC"), ("two-deals", 4, "7H", "9H")],
)
def test_a_card_that_is_as_good_in_every_layout_is_cleared(evening, trick, card, other):
    *_, case = cases_in(ttf.replay(DATA / f"{evening}.txt").record)
    (view,) = (case.view(t) for t in case.turns if (t.choice, t.trick) == (card, trick))
    adviser = adviser_of(view)
    assert adviser.is_proved_as_good(card, other)
    assert not seat_verdicts.judgment_of(adviser, card, Random(1)).is_wrong


def test_tricks_that_were_guessed_are_not_sure():
    with pytest.warns(InputNote, match="only guessed"):
        advice = ttf.advise("card", "KD QD AC TC", seat=3, trump="C", samples=60, seed=1)
    assert {each.sure for each in advice.choices} == {2}  # The last trick, and the ace of trumps.
    assert all(each.makes_quota.value < 1 for each in advice.choices)


def test_a_card_given_as_x_makes_nothing_sure_or_known():
    told = {"seat": 3, "trump": "C", "won": "3,2,1", "samples": 200, "seed": 1}
    exact, vague = (ttf.advise("card", hand, **told) for hand in ("..KQ.A8", "..KQ.Ax"))
    assert (exact.choices[0].sure, vague.choices[0].sure) == (3, None)
    assert "certain" not in vague.reason


def test_a_kitty_that_an_evening_does_not_tell_is_not_known(tmp_path):
    text = ttf.evening(ttf.play("simple", rules=ttf.rules("kitty", end="deals:1"), seed=1).record)
    (tmp_path / "untold.txt").write_text(re.sub(r"(?m)^(Kitty|Dealt to).*\n", "", text))
    case = next(cases_in(ttf.replay(tmp_path / "untold.txt").record))
    assert {case.view(turn).kitty for turn in case.turns if turn.position} == {0}


@pytest.mark.parametrize(
    ("hand", "told", "legal"),
    [
        ("A.Q.-.-", {"won": "4,2,2"}, {"AS", "QH"}),  # Seven other trumps cannot fit in two hands.
        (
            "AKQ.Q9.AK.AK",
            {"won": "1,0,0", "gone": "9S 8S 7S"},
            {"AS", "KS", "QS", "AD", "KD", "AC", "KC"},
        ),
        ("AK.Q9.AK.AK", {"won": "2,0,0"}, {"AS", "KS", "QH", "9H", "AD", "KD", "AC", "KC"}),
    ],
)
def test_a_card_is_offered_if_it_is_legal_in_some_history_that_fits(hand, told, legal, recwarn):
    advice = ttf.advise("card", hand, trump="H", seat=5, rules=TRUMPS_BROKEN, samples=8, **told)
    assert {each.choice for each in advice.choices} == legal
    assert any("QH or 9H hangs on" in str(each.message) for each in recwarn) == ("9H" in legal)


def test_a_lead_shows_nothing_that_hangs_on_a_forgotten_card(monkeypatch):
    """A trump lead shows a hand of nothing else only if no trump had been played."""
    seen = []
    monkeypatch.setattr(
        "threetwofive.api.advice.views_for", lambda *told: seen.extend(views_for(*told)) or seen
    )
    told = {"trump": "H", "seat": 2, "trick": "KH", "won": "4,2,1", "samples": 4}
    ttf.advise("card", "A.Q9..", rules=TRUMPS_BROKEN, **told)
    assert seen[0].may_hold()[0] & Card("KS").bit
