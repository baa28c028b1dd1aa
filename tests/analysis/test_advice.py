"""Advice: what it reads, how it ranks, and that it comes true."""

import pytest
from advice import decisions, in_bands
from generators import DEAL, random_match, sound_rules, with_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.analysis.advice.adviser import Adviser
from threetwofive.analysis.inference.match_chances import match_chances
from threetwofive.analysis.trained.weights import shipped_weights
from threetwofive.common.errors import InputNote
from threetwofive.display.advice import recommendation
from threetwofive.engine.standings import possible_standings
from threetwofive.spec.cards import Card, cards_of, set_of
from threetwofive.spec.seats import SPLITS

HAND = "AKQ9.A8.KJ.T9"
PULLED, OWING = "--pulled KH --from 3 --returned 8H", "--rules wikipedia --quotas 6,3,1"


def by_choice(advice):
    return {choice.choice: choice for choice in advice.choices}


@pytest.mark.slow
def test_the_chances_of_the_quota_come_true_in_self_play():
    rows = [row for seed in range(3) for row in decisions(seed, ttf.rules(end="deals:3"), 20)]
    low, *_, high = in_bands([row[:2] for row in rows])
    assert low.happened < 0.1 < 0.9 < high.happened
    assert sum((row.predicted - row.happened) ** 2 for row in rows) / len(rows) < 0.17


def test_choices_are_ranked_by_the_match_and_equals_tie(cli):
    words = "advise", "return", "--hand", HAND, "--trump", "S", "--pulled", "KH", "--from", 3
    found = cli(*words, "--samples", 80, "--seed", 1, "--json").json
    wins = [choice["wins"]["value"] for choice in found["choices"]]
    behind = [each for each in wins if each < max(wins) - 0.02]
    assert wins[-len(behind) :] == sorted(behind, reverse=True)
    tricks = {choice["choice"]: choice["tricks"]["value"] for choice in found["choices"]}
    assert tricks["QS"] > tricks["AS"] + 0.3  # They touch, but the victim gets the one returned.
    cards = by_choice(ttf.advise("card", HAND, trump="S", samples=20, seed=1))
    assert cards["AS"].tricks == cards["QS"].tricks
    assert [choice["is_close"] for choice in found["choices"]][:2] == [True, False]
    assert 0 < found["effective_samples"] <= found["samples"] == 80
    assert found["choices"][0]["points"].keys() == found["choices"][0]["tricks"].keys()


def test_it_says_when_two_choices_are_too_close_to_call(cli):
    shown = cli("advise", "trump", "--hand", "9..AK.AK", "--seed", 1).out
    assert "Too close to call" in shown


def test_a_card_that_clearly_loses_tricks_is_not_called_too_close():
    rules = ttf.rules(quotas="4,4,2", next_dealer="loser", high_sevens="SH", owe_tricks=True)
    known = {"seat": 3, "trump": "C", "trick": "AH JH", "quotas": "2,5,3", "seed": 0}
    advice = ttf.advise("card", "A97.K9.Q8.A98", rules=rules, **known)
    assert [(each.choice, each.is_close) for each in advice.choices] == [("9H", True), ("KH", True)]
    said = "9H. KH would do about as well in the match, but with fewer tricks in this deal."
    assert recommendation(advice).endswith(said)


def test_the_totals_tell_which_rival_must_be_stopped():
    """Seat 2 loses both tricks either way, and its lead settles who wins them."""
    told = {"trump": "S", "seat": 2, "won": "5,2,1", "samples": 50, "seed": 1}
    told |= {
        "gone": cards_of(
            ttf.position(DEAL).live & ~set_of(map(Card, ["AD", "KD", "AC", "KC", "9D", "9C"]))
        )
    }
    told |= {"void": "5:C 3:D", "rules": ttf.rules(quotas="5,2,3")}
    best = [
        ttf.advise("card", "..9.9", totals=totals, **told).best for totals in ("4,0,3", "0,4,3")
    ]
    assert best == ["9C", "9D"]


@pytest.mark.parametrize(
    ("seat", "won", "totals", "chance"),
    [
        (5, "5,2,1", "4,0,0", 1),
        (3, "6,1,1", "4,0,0", 0),
        (5, "5,2,1", "4,4,0", 1),
        (5, "3,3,2", "4,0,0", None),
    ],
)
def test_the_match_is_certain_only_when_every_way_to_end_the_deal_decides_it(
    seat, won, totals, chance
):
    advice = ttf.advise("card", "A.8..", trump="S", seat=seat, won=won, totals=totals, samples=20)
    assert all((c.wins.value if c.wins.value in (0, 1) else None) == chance for c in advice.choices)


def test_a_gap_whose_interval_includes_zero_is_too_close_to_call():
    told = {"trump": "S", "seat": 5, "won": "4,2,1", "totals": "5,5,0", "samples": 300}
    choices = [
        c for seed in range(8) for c in ttf.advise("card", "K8.A..", seed=seed, **told).choices
    ]
    assert [c.is_close for c in choices] == [c.wins_behind.low <= 0 for c in choices]


def test_the_match_chances_are_exact_at_the_end_and_fair_at_the_start():
    rules, weights = ttf.rules(end="deals:3", tie="share"), shipped_weights()
    last = match_chances(rules, (5, 3, 2), (1, 2, 0), 3, weights)
    for split, shares in {
        (7, 1, 2): (1, 0, 0),
        (6, 2, 2): (0.5, 0.5, 0),
        (4, 1, 5): (0, 0, 1),
    }.items():
        assert tuple(last[:, SPLITS.index(split)]) == shares
    first = match_chances(rules, (5, 3, 2), (0, 0, 0), 1, weights)
    assert first.sum(axis=0) == pytest.approx(1)
    five = [first[0, SPLITS.index((tricks, 8 - tricks, 2))] for tricks in range(3, 9)]
    assert five == sorted(five)


@pytest.mark.parametrize(
    ("question", "told", "best"),
    [
        ("discard", {"hand": "AKQJ9.AK.AK.A", "kitty": "7H 8D", "rules": "kitty"}, {"7H", "8D"}),
        ("pull", {"hand": "987.98.98.T98", "from_": 3, "due": 2}, {"pull"}),
        ("owe", {"hand": "987.98.98.T98", "to": 3, "due": 2, "rules": "wikipedia"}, {"pay"}),
    ],
)
def test_every_kind_of_choice_is_covered(question, told, best):
    advice = ttf.advise(question, trump="S", samples=100, seed=1, **told)
    assert advice.best in best
    assert len(advice.choices) > 1


def test_a_call_follows_the_pulls_that_came_before_it():
    told = {"pulled": "AH", "from_": 3, "returned": "8C", "samples": 20, "seed": 1}
    advice = ttf.advise(
        "trump", "9.KQ.8.8", rules=ttf.rules(pull_time="before-trump", keep=0), **told
    )
    assert (advice.hand, advice.best) == (("9S", "AH", "KH", "QH", "8D"), "H")
    with pytest.raises(ttf.InputError, match="first batch alone"):
        ttf.advise("trump", "9.KQ.8.8", **told)


def test_owing_is_judged_against_the_higher_quota():
    told = {"trump": "S", "to": 3, "due": 2, "rules": "wikipedia", "samples": 100, "seed": 1}
    found = by_choice(ttf.advise("owe", "AKQJ7.A7.AK.A", **told))
    assert found["owe"].tricks.value > found["pay"].tricks.value
    assert found["owe"].points.value < found["owe"].tricks.value - 5


def test_it_plays_for_the_points_of_own_rules():
    rules = with_rules({"points": "-2 * tricks"}, scoring="tricks", pulls="none", end="deals:1")
    assert (
        ttf.advise("trump", "AKQJT...", rules=rules, samples=60, seed=1).choices[-1].choice == "S"
    )


def test_where_tricks_cost_points_none_is_kept_sure():
    rules = with_rules({"points": "-2 * tricks"}, scoring="tricks", pulls="none", end="deals:1")
    told = {"trump": "S", "seat": 5, "won": "3,2,2", "trick": "QH", "void": "2:S 3:S"}
    advice = ttf.advise("card", ".AK9..", rules=rules, samples=60, seed=1, **told)
    assert {each.sure for each in advice.choices} == {None}
    usual = ttf.advise("card", ".AK9..", samples=60, seed=1, **told)
    assert None not in {each.sure for each in usual.choices}


def test_the_hand_may_be_given_as_it_is_now():
    told = {"trump": "S", "pulled": "KH", "from_": 3, "returned": "8H", "samples": 20, "seed": 1}
    told["played"] = "AS 8S 7S AH 7H TH"
    assert ttf.advise("card", "KQ9.K.KJ.T9", **told) == ttf.advise("card", HAND, **told)


def test_a_half_remembered_deal_gets_an_answer_that_uses_what_is_remembered():
    def tricks(**told):
        return ttf.advise("card", ".K..", trump="S", seat=3, seed=1, **told).choices[0].tricks.value

    assert 3 < tricks(won="4,3,2") < 4
    assert tricks(won={5: 4, 3: 3, 2: 2}, gone="AH", void={5: "S", 2: ["spades"]}) == 4
    with pytest.warns(InputNote, match="only guessed"):
        assert 3.5 < tricks(gone="AH", void="seat 5: spades, 2:♠") < 5


def test_odd_cards_still_get_an_answer():
    for seed in range(3):
        for match in (
            m for m in random_match(ttf.rules("ways-to-play"), seed, 70) if m.deal.to_move
        ):
            if len(match.deal.plays) % 9 == 1:
                advice = ttf.advise(match.view(match.deal.to_move), samples=100, seed=1)
                assert advice.effective_samples > 3


def test_a_pull_between_the_others_lets_a_known_card_move():
    told = {"trump": "S", "lost": "KH", "to": 5, "got": "9S", "played": "AH KH", "samples": 9}
    with pytest.raises(ttf.InputError, match="Seat 2 cannot have played KH"):
        ttf.advise("card", "JT7.KQT.A98.K", **told)
    advice = ttf.advise("card", "JT7.KQT.A98.K", others="5:2", **told)
    assert by_choice(advice).keys() == {"QH", "TH"}


@pytest.mark.parametrize(
    "told", [{"trump": "H"}, {"played": "AS"}, {"seat": 3}, {"declined": True}]
)
def test_a_view_takes_no_other_facts(told):
    with pytest.raises(ttf.InputError, match=f"leave out `{next(iter(told))}=`"):
        ttf.advise(ttf.new_match(seed=1).view(), **told)


@settings(max_examples=15)
@given(sound_rules(), st.integers(0, 99))
def test_no_standing_of_a_real_match_is_refused(rules, seed):
    for match in random_match(rules, seed, 250):
        if match.is_drawn and match.deal.to_move and not match.deal.plays:
            views = [match.view(match.deal.to_move)]
            assert possible_standings(views, is_numbered=True, has_totals=True) == views


def test_the_expert_plays_what_advice_says_and_remembers_its_rivals(monkeypatch):
    asked = []

    def weighed(self, samples, random, usual=Adviser.weighed):
        asked.append((self.view, usual(self, samples, random)))
        return asked[-1][1]

    monkeypatch.setattr(Adviser, "weighed", weighed)
    rules = ttf.rules(end="deals:2", tie="share")
    record = ttf.play([ttf.Expert(8), "simple", "simple"], rules=rules, seed=1).record
    made = iter(move.choice for move in record.moves)
    assert all(each.best.choice in made for _, each in asked)
    assert {(view.deal, len(view.earlier)) for view, _ in asked} == {(1, 0), (2, 1)}
    assert record.players[0] == "expert"


def test_advice_on_a_return_weighs_just_the_legal_cards():
    advice = ttf.advise(
        "return", "AKQ9.A8.KJ.T9", trump="S", pulled="KH", from_=3, samples=60, seed=1
    )
    assert {choice.choice for choice in advice.choices} == set(
        ttf.returns("AKQ9.A8.KJ.T9", "KH").legal
    )
    assert advice.best == "8H"


def test_advice_is_exact_once_every_card_is_known():
    hand, played = "AKQJT.AKQJT..", "AS 9S AD KS 8S KD QS 7S QD JS 9H JD TS 8H TD AH 7H 9D"
    advice = ttf.advise("card", hand, trump="S", played=played, samples=3, seed=1)
    assert {choice.tricks for choice in advice.choices} == {(10, 10, 10)}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("trump --hand AKQ9.A8.KJ.T9", "the first batch has 5"),
        ("card --hand AKQ9.A8.KJ.T9", "needs --trump"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS --seat 3", "seat 2's turn"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS,KS,7S", "it is yours"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS,7H,7S,KS,8S,TS", "Seat 2 held 8S"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS,7H,9H", "No deal fits"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --pulled KH --from 3 --returned TC", "[keep]"),
        ("return --hand AKQ9.A8.KJ.T9 --trump S --pulled KH --from 5", "from itself"),
        ("trump --hand AKQ9...9 --trump S", "--trump belongs to advise redeal, discard"),
        ("trump --hand AKQ9...9 --totals 4,1", "a number for each of seats"),
        ("trump --hand AKQ9...9 --totals 99,1,0", "That match is over"),
        ("trump --hand AKQ9...9 --totals 1,0,0 --set end=deals:3", "which --deal"),
        ("trump --hand AKQ9...9 --quotas 5,3,3", "must add up to 10"),
        ("trump --hand AKQ9...9 --player simple", "takes a trained player"),
        ("trump --hand AKQ9...9 --totals -5,0,0", "cannot have -5, 0 and 0 points."),
        ("trump --hand AKQ9...9 --totals 9,9,0 --deal 1", "points in the first deal"),
        ("trump --hand AKQ9...9 --totals 1,1,1 --deal 2", "points after 1 deal"),
        ("trump --hand AKQ9...9 --totals 1,0,0 --set scoring=signed", "cannot have"),
        ("trump --hand AKQ9...9 --totals 2,1,1 --set scoring=tricks", "cannot have"),
        (f"pull --hand {HAND} --trump S --from 3 --due 2 --totals 1,0,0", "earned these pulls"),
        (f"card --hand {HAND} --trump S {PULLED} --totals 0,3,0 --deal 2", "earned these pulls"),
        (f"card --hand {HAND} --trump S {OWING} --totals 0,4,0 --deal 2", "earned these pulls"),
        ("card --hand AK.A8.. --trump S --seat 3 --won 6,0,0", "seat 3 won the last trick"),
        ("trump --hand AKQ9...9 --quotas 0,0,10", "the quotas are 5, 3 and 2"),
        ("pull --hand AKQ9.A8.KJ.T9 --trump S --from 3 --deal 1", "in the first deal"),
        (f"card --hand {HAND} --trump S {PULLED} --others 3:2", "3 cannot both pull and be"),
        (f"card --hand {HAND} --trump S {PULLED} --others 2:3 --deal 1", "in the first deal"),
        (f"card --hand {HAND} --trump S {PULLED} {OWING}", "5 cannot both pull and be"),
        ("discard --hand AKQ9.A8.KJ.T9 --trump S", "no card is left to discard"),
        ("discard --hand AKQ9.A8.KJ.T9 --trump S --rules kitty", "one with the kitty has 12"),
        ("owe --hand AKQ9.A8.KJ.T9 --trump S --to 3", "do not let a debt be owed"),
        ("owe --hand AKQ9.A8.KJ.T9 --trump S --to 2 --due 3 --rules wikipedia", "cannot be owed"),
        ("pull --hand AKQ9.A8.KJ.T9 --trump S --from 3 --rules kitty", "no pulls"),
        ("discard --hand AKQ9.A8.KJ.T9 --trump S --rules kitty --kitty AS,7C", "AS is in both"),
        ("pull --hand AKQ9.A.. --trump S --set pull-time=before-trump --set keep=0", "no --trump"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --declined", "do not let seat 5 decline"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --others 5:3", "between the other two"),
        ("card --hand AK.A8.. --trump S", "your --seat and the --trick"),
        ("card --hand AK.A8.. --trump S --trick 9S", "needs your --seat"),
        ("card --hand AK.A8.. --trump S --seat 3 --won 1,1,1", "must add up to 6"),
        ("card --hand AK.A8.. --trump S --seat 3 --void 3:H", "is not void"),
        ("card --hand AK.A8.. --trump S --seat 3 --void hearts", "seats and their suits"),
        ("card --hand AK.A8.. --trump S --seat 3 --gone AS", "AS cannot be gone"),
        ("card --hand AK.A8.. --trump S --seat 3 --trick 9D --void 2:D", "cannot have played"),
        ("card --hand AK.A8.. --trump S --seat 3 --void 2:SHDC", "No deal fits"),
        ("card --hand AK.A8.. --trump S --seat 3 --rules gnsharma", "--first card"),
        ("trumps --hand AKQ9...9 --samples 1", "Did you mean trump"),
    ],
)
def test_advice_refuses_what_cannot_have_happened(cli, words, message):
    run = cli("advise", *words.split())
    assert run.status == 2
    assert message in run.err


def test_advice_follows_a_players_own_exchanges():
    def advice(question, hand, **seen):
        return ttf.advise(question, hand, trump="S", samples=2, seed=1, **seen)

    with pytest.warns(InputNote, match=r"\[pull-order\]"):
        second = advice("return", "AKQ9.A8.KJ.T9", pulled="KH JH", from_="3,2", returned="9S")
    assert {c.choice for c in second.choices} == {"AS", "KS", "QS", "AH", "KH", "8H"}
    victim = advice("card", "JT7.KQT.A98.K", lost="KH", to=5, got="9S", played="AS 8S")
    assert {c.choice for c in victim.choices} == {"JS", "TS", "9S", "7S"}
    with pytest.raises(ttf.InputError, match="Seat 2 cannot have played KH"):
        advice("card", "JT7.KQT.A98.K", lost="KH", to=5, got="9S", played="AH KH")
    with pytest.raises(ttf.InputError, match="no pulls"):
        advice("card", "AKQ9.A8.KJ.T9", pulled="KH", from_=3, returned="9S", rules="kitty")


def test_advice_and_solve_refuse_the_same_pulls():
    refusals = []
    for ask in (
        lambda: ttf.solve(f"{DEAL} trump:S pulls:5,3,JS,9S/5,3,TS,QS/5,3,7S"),
        lambda: ttf.advise(
            "return", DEAL.split()[0], trump="S", pulled="JS TS 7S", from_=3, returned="9S QS"
        ),
    ):
        with pytest.raises(ttf.IllegalMoveError) as refusal:
            ask()
        refusals.append(str(refusal.value))
    assert refusals[0].endswith(refusals[1])
