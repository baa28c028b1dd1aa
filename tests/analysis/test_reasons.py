"""Every reason is held to its evidence by the plain checker, and the checker to false reasons."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from generators import DATA, random_match, sound_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.analysis.reasons.audit import faults_in
from threetwofive.analysis.reasons.evidence import Cause, Fate, Link, Yardstick
from threetwofive.analysis.reasons.open_hands import (
    against_the_defence,
    of_cards,
    why_the_best_card,
)
from threetwofive.analysis.reasons.sentences import cause_in_words, in_words
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.seats import SEATS, Seat
from threetwofive.spec.trumps import nameable_trumps

SEARCH = current_search()


def reasons_in(rules, seed):
    """For a call, a return and each card of one deal, against a choice that guarantees less."""
    random = Random(seed)
    deals = (match.deal for match in random_match(rules, seed, moves=60) if match.deal.has_begun)
    positions = [deal.position for deal in deals if not deal.position.is_over][:27]
    start = positions[0]
    pulled = start.pulling(SEATS[1], SEATS[2], random.choice(start.hands[SEATS[2]]))
    for position in [*positions, *[pulled] * bool(pulled.legal_cards())]:
        seat = position.to_play
        values = {c: SEARCH.guarantee(position.following(c), seat) for c in position.legal_cards()}
        if worse := [card for card in values if values[card] < max(values.values())]:
            yield of_cards(SEARCH, position, max(values, key=values.get), random.choice(worse))
    called = {trump: start.with_trump(trump) for trump in nameable_trumps(rules)}
    least, *_, most = sorted(called, key=lambda trump: SEARCH.guarantee(called[trump], SEATS[0]))
    if SEARCH.guarantee(called[least], SEATS[0]) < SEARCH.guarantee(called[most], SEATS[0]):
        yield against_the_defence(SEARCH, SEATS[0], {t: (called[t], None) for t in (most, least)})


@pytest.fixture(scope="module")
def reasons():
    rulesets = [ttf.rules(name) for name in ("playmore", "wikipedia", "kitty", "pagat")]
    return [each for seed in range(100) for each in reasons_in(rulesets[seed % 4], seed)]


@pytest.mark.slow
def test_a_thousand_reasons_are_borne_out_and_most_have_a_cause(reasons):
    assert len(reasons) > 1000
    assert [fault for each in reasons for fault in faults_in(SEARCH, each)] == []
    fates = Counter(each.cause and each.cause.fate for each in reasons)
    assert set(fates) == {None, *Fate}
    assert fates[None] < 0.15 * len(reasons)
    assert all(in_words(each, Voice()).endswith(".") for each in reasons)


@pytest.mark.slow
@settings(max_examples=30)
@given(sound_rules(), st.integers(0, 10_000))
def test_so_they_are_under_any_rules(rules, seed):
    for reason in reasons_in(rules, seed):
        assert list(faults_in(SEARCH, reason)) == []
        assert "None" not in in_words(reason, Voice())


def test_the_reasons_of_a_review_are_borne_out_gifts_too():
    records = (ttf.play("simple", seed=seed, rules=ttf.rules(end="deals:3")) for seed in range(12))
    steps = [s for each in records for s in ttf.review(each, exact=True).steps if s.evidence]
    assert [fault for step in steps for fault in faults_in(SEARCH, step.evidence)] == []
    assert {step.phase for step in steps} == {"trump", "return", "play"}
    assert any(step.evidence.seat != step.seat for step in steps)


def test_a_reason_under_best_play_is_borne_out():
    solutions = (ttf.solve(position) for position in ttf.deal(60, seed=5, trump="H"))
    found = list(filter(None, (why_the_best_card(SEARCH, each) for each in solutions)))
    assert {each.measure for each in found} == {Yardstick.GUARANTEE, Yardstick.BEST_PLAY}
    assert [fault for each in found for fault in faults_in(SEARCH, each)] == []


def falsehoods(reason):
    cause, wrong = reason.cause, reason.wrong
    yield replace(reason, wrong=replace(wrong, tricks=wrong.tricks - 1))
    yield replace(reason, right=reason.wrong, wrong=reason.right)
    yield replace(reason, wrong=replace(wrong, cards=wrong.cards[:-1]))
    yield replace(reason, wrong=replace(wrong, choice=reason.right.choice))
    if cause and cause.by:
        other = next(seat for seat in SEATS if seat not in (reason.seat, cause.rival))
        yield replace(reason, cause=cause._replace(rival=other))
        yield replace(reason, cause=cause._replace(won_at=(cause.won_at or 0) + 1))
        yield replace(reason, cause=cause._replace(lost_at=cause.lost_at + 1))
        yield replace(reason, cause=cause._replace(by=cause.card))
        if cause.link in (Link.TAKES_NOW, Link.PLAYS_IT) and cause.card:
            for link in (Link.TAKES_NOW, Link.PLAYS_IT, Link.CALLS, Link.LETS_IT_WIN):
                yield from [replace(reason, cause=cause._replace(link=link))] * (link != cause.link)
        for fate in (
            set(Fate) - {cause.fate, Fate.WITHHELD, Fate.SPENT} if cause.fate in APART else ()
        ):
            yield replace(reason, cause=cause._replace(fate=fate))


#: No card meets one of these and another fate at once.
APART = (Fate.RUFFED, Fate.OVERRUFFED, Fate.BEATEN, Fate.STRANDED)


def test_the_checker_finds_each_false_claim(reasons):
    cards = [each for each in reasons[:400] if isinstance(each.wrong.choice, Card)]
    for reason in cards:
        assert all(any(faults_in(SEARCH, each)) for each in falsehoods(reason))
    call = next(each for each in reasons if isinstance(each.wrong.choice, Trump))
    assert any(
        faults_in(SEARCH, replace(call, wrong=replace(call.wrong, choice=call.right.choice)))
    )


@pytest.mark.parametrize(
    ("position", "right", "wrong", "words"),
    [
        (
            "5:8.K7.Q.- 3:7.JT.-.K 2:-.8.AK8.- trump:H lead:5 won:2,1,3",
            "KH",
            "8S",
            "Drawing trumps first makes 8S safe. Otherwise seat 2 can ruff 8S.",
        ),
        (
            "5:-.-.Q9.J 3:K.J.-.8 2:-.-.A8.A9 trump:S lead:3 won:1,5,0 trick:9S,JD",
            "AD",
            "AC",
            "AC is thrown away. Kept back, it can take a trick.",
        ),
        (
            "5:KJ.Q.Q.- 3:Q.J8.-.- 2:8.-.J.JT trump:H lead:3 won:2,3,1 trick:9S",
            "JS",
            "KS",
            "JS wins this trick too, and keeps KS for another. "
            "After KS, JS can fall under seat 3's QS.",
        ),
        (
            "5:QJ7.-.-.Q 3:-.KT.-.KT 2:A8.J8.-.- trump:S lead:5 won:5,0,1",
            "JS",
            "7S",
            "After 7S, seat 2 can win this trick cheaply with 8S, "
            "where JS is high enough to stop that.",
        ),
    ],
)
def test_a_reason_in_words(position, right, wrong, words):
    reason = of_cards(SEARCH, ttf.position(position), Card(right), Card(wrong))
    assert cause_in_words(reason, Voice()) == words


AFTER_TWO = "5:K7.A.T7.K87 3:Q8.QT98.A.Q 2:J.-.KQ98.AJ9 trump:H lead:3 won:0,2,0"
LONG_TRUMPS = "5:KT98.-.-.T 3:A.T98.-.Q 2:Q.AKQ.Q.- trump:S lead:3 won:3,1,1"
TOP_TRUMP = "5:K7.AJ.T7.K87 3:Q8.QT98.A.Q 2:J.-.KQ98.AJ9 trump:H lead:3 won:0,1,0 trick:KH,7H"
A_DUCK = "5:K7.-.T.7 3:Q8.98.-.- 2:J.-.KQ.J trump:H lead:3 won:1,4,1"
TOP_DIAMONDS = "5:97.8.8.KJ 3:AKQ.9.KJ.- 2:JT8.-.T.Q9 trump:S lead:2 won:2,1,1"
QUEEN_FALLS = "5:J8.K9.AKJ.QJ8 3:AKT.A7.T9.AT9 2:Q97.QJT8.Q8.K trump:S lead:5"
TWO_GUARDS = "5:KT7.AJ.T7.K87 3:AQ8.KQT98.A.Q 2:J9.7.KQ98.AJ9 trump:H lead:5"
KING_OUT = "5:-.K.AJ.AQT 3:-.J98.KQ.K9 2:-.AQ7.T98.J trump:C lead:5 won:1,2,0 trick:TH"
WITH_A_KITTY = (AFTER_TWO, TOP_TRUMP, A_DUCK, TWO_GUARDS)


def reason_for(seat, position, right, wrong):
    start = ttf.position(position, rules="kitty" if position in WITH_A_KITTY else "playmore")
    starts = {card: (start, Card(card)) for card in (right, wrong)}
    return against_the_defence(SEARCH, Seat(seat), starts)


@pytest.mark.parametrize(
    ("seat", "position", "right", "wrong", "doubtful"),
    [
        ("5", AFTER_TWO, "TH", "AD", "was needed to|would have kept"),
        ("3", LONG_TRUMPS, "AS", "8H", "can draw seat 5"),
        ("5", TOP_TRUMP, "AH", "JH", "nothing back"),
        ("3", A_DUCK, "8H", "8S", "cheaply"),
        ("3", TOP_DIAMONDS, "TD", "9C", "take this trick"),
        ("5", QUEEN_FALLS, "KD", "8S", "sets up"),
    ],
)
def test_a_doubtful_cause_is_withheld_and_the_checker_refuses_it(
    seat, position, right, wrong, doubtful
):
    reason = reason_for(seat, position, right, wrong)
    assert not re.search(doubtful, cause_in_words(reason, Voice()))
    assert list(faults_in(SEARCH, reason)) == []
    claims = [replace(reason, cause=cause) for cause in conceivable_causes(reason)]
    claims = [each for each in claims if re.search(doubtful, cause_in_words(each, Voice()))]
    assert claims
    assert all(any(faults_in(SEARCH, each)) for each in claims)


def conceivable_causes(reason):
    """Of the kinds above, for each trick that is lost in the wrong line."""
    for lost in (each for each in reason.wrong.played if each.winner != reason.seat):
        where = sum(lost.after.split), lost.winner, lost.card_of(lost.winner)
        yield Cause(Fate.FORGONE, None, None, *where)
        for link in (Link.DRAWS_TRUMPS, Link.LETS_IT_WIN):
            yield Cause(Fate.CONCEDED, None, None, *where, link)
        for card in reason.right.winners(reason.seat):
            won_at = sum(reason.right.trick_with(card).after.split)
            for link in (Link.RELEASES, Link.LETS_IT_WIN, Link.SETS_UP):
                for fate in (Fate.RUFFED, Fate.STRANDED, Fate.WITHHELD):
                    yield Cause(fate, card, won_at, *where, link)


def test_the_words_allow_for_the_other_cards_of_the_suit():
    guard, queen = reason_for("5", TWO_GUARDS, "AH", "TS"), reason_for("2", KING_OUT, "QH", "AH")
    assert "With one guard fewer, KS can fall" in cause_in_words(guard, Voice())
    assert "the chance to win with QH." in cause_in_words(queen, Voice())


def test_the_trumps_are_said_to_go_only_if_a_rival_holds_one(reasons):
    told = [each for each in reasons if "trumps have gone" in cause_in_words(each, Voice())]
    assert told
    for reason in told:
        start = reason.right.start
        assert sum(start.masks) & ~start.masks[reason.seat.slot] & start.law.trumps


def test_a_card_that_a_rival_could_beat_now_is_not_said_to_win_now():
    position = ttf.position("5:-.J.Q9.- 3:-.A.-.QT 2:J9.T.-.- trump:H lead:5 won:2,3,2")
    reason = of_cards(SEARCH, position, Card("QD"), Card("JH"))
    assert not (reason.cause and reason.cause.card)
    right, wrong = (
        replace(line, cards=tuple(map(Card, cards.split())))
        for line, cards in (
            (reason.right, "QD 9S TC 9D TH QC JS AH JH"),
            (reason.wrong, "JH TH AH TC 9D 9S QC QD JS"),
        )
    )
    claim = Cause(Fate.STRANDED, Card("QD"), 8, 10, SEATS[1], Card("QC"), Link.TAKES_NOW)
    faults = faults_in(SEARCH, replace(reason, right=right, wrong=wrong, cause=claim))
    assert list(faults) == ["QD wins only because the rivals let it."]


def test_solve_shows_the_lines_of_its_reason(cli):
    position = "5:8.K7.Q.- 3:7.JT.-.K 2:-.8.AK8.- trump:H lead:5 won:2,1,3"
    reason, shown = why_the_best_card(SEARCH, ttf.solve(position)), cli("solve", position).out
    for line in (reason.right, reason.wrong):
        assert f"gang up: {' '.join(line.cards)}." in shown.replace(",", "")


@pytest.mark.parametrize(
    ("question", "facts", "words"),
    [
        ("trump", {"hand": "AS KS QS 9H 8D"}, "spades give more trumps than diamonds: AS KS QS"),
        (
            "owe",
            {
                "hand": "KT8.AT8.8.KQ8",
                "seat": 3,
                "trump": "C",
                "to": 5,
                "due": 2,
                "rules": "wikipedia",
            },
            "towards a quota of 5",
        ),
    ],
)
def test_a_choice_before_the_first_lead_has_a_cause(question, facts, words):
    assert words in ttf.advise(question, **facts, samples=100, seed=1).reason


def test_a_card_that_is_given_is_not_spoken_of_as_lost_for_good():
    matches = random_match(ttf.rules(exchange="give"), 5, moves=100)
    views = [m.view(m.deal.to_move) for m in matches if m.deal.phase == "give"]
    told = " ".join(ttf.advise(view, samples=60, seed=1).reason or "" for view in views)
    assert "after giving" in told
    assert "if it is kept" not in told


def test_where_cards_are_given_neither_a_reason_nor_a_puzzle_speaks_of_a_pull():
    rules, hand = ttf.rules(exchange="give"), "AKQ9.A8.KJ.T9"
    advice = ttf.advise("pull", hand=hand, trump="S", seat=5, due=1, from_=3, rules=rules, seed=1)
    assert advice.reason.startswith("An exchange lets you trade a poor card")
    assert "is given in" in advice.reason
    [puzzle] = ttf.puzzles(1, kind="rules", theme="who-pulls", rules=rules, seed=1)
    assert "every exchange" in puzzle.question
    assert all(" exchanges " in option for option in puzzle.options)


def test_a_card_that_is_clearly_better_for_the_match_and_costs_no_tricks_is_advised():
    advice = ttf.advise("card", hand="K8.Q.A.-", trump="H", seat=5, won=(3, 2, 1), seed=1)
    best, other = advice.choices[:2]
    assert (best.choice, other.choice) == ("AD", "QH")
    # The chances count as level, so by points alone the other would be advised.
    assert 0 < other.wins_behind.low < other.wins_behind.high < 0.02
    assert other.points.value > best.points.value


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["playmore", "wikipedia", "kitty"])
def test_the_reasons_of_advice_are_borne_out_in_deals_that_fit_the_view(rules):
    found = []
    for number, match in enumerate(random_match(ttf.rules(rules), 3, moves=150)):
        if (seat := match.deal.to_move) and len(match.choices()) > 1:
            view = match.view(seat)
            advice = ttf.advise(view, samples=80, seed=number)
            if reason := advice.evidence:
                assert list(faults_in(SEARCH, reason)) == []
                assert reason.right.choice == advice.best
                if view.phase == "play":
                    pairs = zip(reason.wrong.start.masks, view.may_hold(), strict=False)
                    assert not any(held & ~may for held, may in pairs)
                found.append(reason.cause)
    assert len(found) > 10
    assert any(found)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["touching-cards.json", "five-deals.txt"])
def test_each_reason_of_a_review_begins_with_the_card_really_played(name):
    steps = [step for step in ttf.review(DATA / name).steps if step.evidence]
    assert steps
    for step in steps:
        assert list(faults_in(SEARCH, step.evidence)) == []
        is_a_gift = step.evidence.seat != step.seat
        assert (step.evidence.right if is_a_gift else step.evidence.wrong).choice == step.choice


def test_solve_says_no_more_than_the_position_allows(cli):
    def said(*words):
        return " ".join(cli("solve", *words).out.split())

    on_lead = said("5:Q.-.KQ.- 3:T8.7.-.- 2:-.-.T.T8 trump:H", "--set", "must-trump=true")
    assert "never get the chance to cash KD" in on_lead
    hopeless = said("5:A.-.J.- 3:J.-.A.- 2:Q.Q.-.- trump:S won:0,0,8")
    assert "seat 5 and seat 3 can no longer make the quota" in hopeless
    assert "7S is a trump here" in said("A7... KQ... JT... trump:C", "--rules", "wikipedia")
