from collections import Counter
from itertools import islice
from random import Random

import pytest
from generators import DEAL
from players import margins

import threetwofive as ttf
from threetwofive.analysis.players.possible_deals import imagined
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.players.table import finished, played_out
from threetwofive.common.errors import InputNote
from threetwofive.engine.deal import Deal
from threetwofive.engine.match import Match
from threetwofive.engine.phases import Phase
from threetwofive.engine.view import view_of
from threetwofive.spec.cards import cards_of, set_of
from threetwofive.spec.seats import SEATS

EVERY_DECISION = {
    "sevens": "SHDC",
    "kitty": 2,
    "decline": "random-of-rest",
    "owe_tricks": True,
    "must_beat": True,
    "keep": 0,
    "end": "deals:3",
}
VARIANTS = [{}, {"pull_time": "before-trump"}, {"pull_together": True, "high_sevens": "SH"}]


@pytest.mark.parametrize("more", VARIANTS, ids=str)
def test_imagined_deals_fit_the_view(more):
    random, phases = Random(1), set()
    for seed in range(6):
        start = Match.new(ttf.rules(**EVERY_DECISION, **more))
        for _, match in played_out(start, [ttf.Player()] * 3, seed):
            if (seat := match.deal.to_move) is None:
                continue
            view, real = match.view(seat), match.deal
            phases.add(view.phase)
            deal = next(imagined(view, random))
            assert deal.choices() == view.choices
            assert [m.bit_count() for m in deal.masks] == [m.bit_count() for m in real.masks]
            assert not any(m & ~may for m, may in zip(deal.masks, view.may_hold(), strict=False))
            assert sum(deal.whole_hands()).bit_count() == sum(
                m.bit_count() for m in real.whole_hands()
            )
    assert len(phases) == 6


def test_every_layout_is_imagined_equally_often():
    deal = finished(Deal.new(ttf.rules()), seated("simple"), (0, 0, 0), 1)
    hands = [set_of(c for by, c in deal.plays[24:] if by == seat) for seat in SEATS]
    view = view_of(deal, SEATS[0])._replace(mask=hands[0], plays=deal.plays[:24], phase=Phase.PLAY)
    either = cards_of(view.may_hold()[1] & view.may_hold()[2])
    counts = Counter(each.masks for each in islice(imagined(view, Random(1)), 1200))
    assert len(counts) > 1
    assert all(any(masks[1] & card.bit for masks in counts) for card in either)
    assert max(counts.values()) < 1.4 * min(counts.values())


@pytest.mark.parametrize("player", ["random", "simple", "open", ttf.Sampling(samples=1)])
def test_each_player_makes_every_decision(player):
    played = ttf.play(player, seed=3, rules=ttf.rules(**{**EVERY_DECISION, "end": "deals:2"}))
    assert ttf.replay(played.record).legal
    assert {"trump", "discard", "play"} <= {move.phase for move in played.record.moves}


def test_only_a_player_that_asks_sees_other_hands_and_never_before_trump():
    seen = set()

    class Spy(ttf.Simple):
        def choose(self, view, random):
            seen.add((self.sees_all_hands, view.phase, view.open_hands is not None))
            return super().choose(view, random)

    class OpenSpy(Spy):
        sees_all_hands = True

    ttf.play([Spy, OpenSpy, OpenSpy], seed=1, rules=ttf.rules(end="deals:3"))
    assert (True, "trump", False) in seen
    assert all(sees == (asks and phase != "trump") for asks, phase, sees in seen)


@pytest.mark.parametrize("player", ["open", "open-previous"])
def test_open_players_take_the_tricks_of_best_play(player):
    deal = finished(Deal.new(ttf.rules()), seated(player), (0, 0, 0), 5)
    start = ttf.Position(deal.law, tuple(map(set_of, deal.dealt)))
    ties = "next" if player == "open" else "previous"
    assert ttf.solve(start, ties=ties, only="best-play").best_play.line == tuple(
        c for _, c in deal.plays
    )


def test_quotas_and_scoring_change_the_play_of_sampling():
    def plays(**options):
        deals = (Deal.new(ttf.rules(**options)) for _ in range(4))
        return [finished(d, [ttf.Sampling()] * 3, (0, 0, 0), n).plays for n, d in enumerate(deals)]

    assert plays(scoring="tricks") != plays() != plays(quotas="2,3,5")


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals"),
    [("simple", "random", 30), ("sampling", "simple", 100), ("trained", "simple", 100)],
)
def test_each_player_beats_the_last(stronger, weaker, deals):
    tricks, _ = margins(stronger, weaker, deals)
    assert tricks.low > 0


def test_advice_ranks_by_expected_tricks_with_intervals(cli):
    words = ("advise", "trump", "--hand", "A♠ K♠ Q♠ J♠ 8♥", "--samples", 8, "--seed", 1)
    found = cli(*words, "--json", "--jobs", 1).json
    assert found == cli(*words, "--json", "--jobs", 2).json
    tricks = [choice["tricks"] for choice in found["choices"]]
    assert (found["best"], len(tricks)) == ("S", 4)
    assert [t["value"] for t in tricks] == sorted((t["value"] for t in tricks), reverse=True)
    assert all(t["low"] <= t["value"] <= t["high"] for t in tricks)
    assert "estimates" in cli(*words).out


def test_advice_on_a_return_weighs_just_the_legal_cards():
    advice = ttf.advise(
        "return", "AKQ9.A8.KJ.T9", trump="S", pulled="KH", from_=3, samples=6, seed=1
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
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS,7H,7S,KS,8S,TS", "earlier cards show"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --played AS,7H,9H", "No deal fits"),
        ("card --hand AKQ9.A8.KJ.T9 --trump S --pulled KH --from 3 --returned TC", "[keep]"),
        ("return --hand AKQ9.A8.KJ.T9 --trump S --pulled KH --from 5", "from itself"),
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
