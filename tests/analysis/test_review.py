"""Verdicts from a seat's own view, what decided a deal, and the sentences that say why."""

import json
from dataclasses import replace
from random import Random

import pytest
from generators import DEAL

import threetwofive as ttf
from threetwofive.analysis.advice.adviser import Adviser
from threetwofive.analysis.intervals import Estimate
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.cases import cases_in
from threetwofive.analysis.review.exact import exact_steps
from threetwofive.analysis.review.seat_verdicts import clear_gap, with_verdict
from threetwofive.common.errors import InputNote
from threetwofive.display.reviews import remark
from threetwofive.engine.exchanges import Exchange
from threetwofive.solvers.search.selection import current_search


@pytest.fixture(scope="module")
def played():
    return ttf.play(
        ["trained", "random", "trained"], rules=ttf.rules(end="deals:2", tie="share"), seed=2
    )


@pytest.fixture(scope="module")
def review(played):
    return ttf.review(played, jobs=1)


def test_the_two_verdicts_make_one(review):
    kinds = {
        (step.verdict, step.cost > 0)
        for step in review.steps
        if step.phase != "pull" and step.verdict
    }
    assert kinds == {("good", False), ("lucky", False), ("mistake", True), ("unlucky", True)}
    for step in review.steps:
        assert (step.verdict is None) == (step.loss is None) == (step.reason is None)
        assert not step.is_wrong or step.best != step.choice
    assert [step.verdict for step in review.steps if step.trick == 10] == [None] * 6


def test_the_account_charges_the_random_player(review, played):
    accounts = review.accounts
    assert {name: account.points for name, account in accounts.items()} == played.sheet.totals
    assert accounts["B"].tricks_lost > 3 * max(accounts[name].tricks_lost for name in "AC")
    assert accounts["B"].wrong > accounts["A"].wrong + accounts["C"].wrong


@pytest.mark.slow
def test_a_deal_opens_with_what_decided_it_and_a_match_ends_with_the_accounts(
    played, review, cli, tmp_path
):
    played.record.save(tmp_path / "match.json")
    shown = cli("review", tmp_path / "match.json", "--jobs", 2).out
    assert len(shown.splitlines()) < 25
    assert shown.rindex("Each player's account") > shown.rindex("Deal 2")
    for deal in review.deals:  # The same, on any number of cores.
        assert 1 <= len(deal.moments) <= 3
        assert all(moment.text in shown for moment in deal.moments)
    json.dumps(review.to_json())


def test_the_exact_verdict_alone_is_the_same_but_for_the_rest(played, review):
    exact = [
        (step.choice, step.cost, step.guaranteed, step.verdict)
        for step in ttf.review(played, exact=True).steps
    ]
    assert exact == [
        (s.choice, s.cost, s.guaranteed, None) for s in review.steps if s.phase != "pull"
    ]


def test_only_the_seed_changes_a_review():
    one, same, other = (ttf.review(DEAL, "9S", trump="S", seed=seed) for seed in (None, None, 1))
    assert one == same != other


def test_a_card_that_gives_up_a_sure_quota_is_told():
    (step,) = ttf.review("5:Q.8.. 3:.A.. 2:A... trump:S won:4,3,1 trick:KD,QD lead:2", "8H").steps
    assert (step.sure, step.gave_up_quota, step.verdict) == (4, True, "mistake")
    assert "Gives up a sure quota." in remark(step, Voice())


@pytest.mark.parametrize(
    ("wins", "behind", "verdict", "words"),
    [
        (0.057, 0.048, "mistake", "To stop gave a 6% chance of winning the match, against"),
        (0.4, 0.048, "good", "nothing"),
        (0.4, 0.01, "good", "nothing"),
    ],
)
def test_a_gap_is_wrong_or_else_is_marked_as_small(
    monkeypatch, played, wins, behind, verdict, words
):
    def weighed(self, samples, random, usual=Adviser.weighed):
        found = usual(self, 4, random)
        nothing, chance, gap = (Estimate(each, each, each) for each in (0, wins, behind))
        best = replace(found.ranked["stop"], wins=chance)
        made = replace(found.ranked["pull"], behind=nothing, wins_behind=gap, is_close=False)
        return found._replace(ranked={"stop": best, "pull": made})

    monkeypatch.setattr(Adviser, "weighed", weighed)
    *_, case = cases_in(played.record)
    judged = exact_steps(current_search(), case, of_every_kind=True)
    turn, step = next((case.turns[at], s) for at, s in judged.items() if s.choice == "pull")
    view, weights = case.view(turn), ttf.Trained().weights
    step = with_verdict(case, turn, view, step, weights, Random(1))
    assert (step.verdict, words in (step.reason or "nothing")) == (verdict, True)
    assert step.small_gap == (verdict == "good" and behind > 0.04)


def test_tricks_thrown_away_are_a_mistake_though_the_match_is_as_good_as_lost():
    nothing, gap = Estimate(0, -0.01, 0.01), Estimate(1.6, 1.5, 1.7)
    best = ttf.advise(
        "card", hand="K8.Q.A.-", trump="H", seat=5, samples=8, seed=1, won=(3, 2, 1)
    ).choices[0]
    made = replace(best, behind=gap, wins_behind=nothing, is_close=True)
    assert clear_gap(best, made) > 1
    assert clear_gap(best, replace(made, wins_behind=Estimate(-0.02, -0.03, -0.01))) == 0
    assert clear_gap(best, replace(made, behind=Estimate(0.4, -0.1, 0.9))) == 0


def test_returns_in_a_position_are_judged_as_in_a_record(played, review):
    second = review.deals[1]
    returns = [step for step in second.steps if step.phase == "return"]
    *_, case = cases_in(played.record)
    exchanges = tuple(Exchange(*each) for each in case.end.exchanges)
    typed = ttf.Position(second.position.law, second.position.masks, exchanges=exchanges)
    steps = ttf.review(str(typed), "", rules=played.record.rules).steps
    assert [(s.choice, s.cost, s.guaranteed) for s in steps] == [
        (s.choice, s.cost, s.guaranteed) for s in returns
    ]
    assert returns
    assert all(step.verdict for step in steps)


@pytest.mark.slow
def test_discards_and_debts_are_judged_too():
    rules = ttf.rules(
        "kitty", pulls="optional", owe_tricks=True, keep=0, end="deals:2", tie="share"
    )
    phases = {
        s.phase
        for s in ttf.review(ttf.play("simple", rules=rules, seed=2), jobs=1).steps
        if s.verdict
    }
    assert {"trump", "discard", "debt", "play"} <= phases


def test_an_ending_that_stands_alone_is_judged_by_its_tricks():
    (step,) = ttf.review("5:Q.8.. 3:.A.. 2:A... trump:S trick:KD,QD lead:2", "8H").steps
    assert (step.verdict, step.loss, step.sure, step.makes_quota) == ("mistake", 1, 0, None)


def test_unsound_rules_get_the_exact_verdict_with_a_note():
    with pytest.warns(InputNote, match="exact verdicts alone"):
        assert ttf.review(DEAL, "9S", trump="S", rules=ttf.rules(keep=3)).steps[0].cost == 1


def test_solve_tells_the_stakes_and_lists_outcomes_only_when_asked(cli):
    shown = cli("solve", DEAL, "--trump", "S").out
    assert "The quota is safe for seat 5; seat 3 and seat 2 can each be stopped" in shown
    pulls = "seat 5 pulls 1 card from seat 2 and 1 card from seat 3"
    assert f"score 2, 0 and 0, and if the match goes on, {pulls}" in " ".join(shown.split())
    assert "(seats 5-3-2)" not in shown
    assert "(seats 5-3-2)" in " ".join(cli("solve", DEAL, "--trump", "S", "--outcomes").out.split())
