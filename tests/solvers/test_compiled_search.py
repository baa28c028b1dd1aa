"""The compiled search against the reference, and the design that lets both follow the spec."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from generators import DEAL, endings, pending_returns, play_rules, played_on, random_ending
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.compiled import CompiledSearch, as_seen_by_kernel
from threetwofive.solvers.search.reference import ReferenceSearch
from threetwofive.solvers.search.solving import Question, solve_position
from threetwofive.solvers.search.tables import plan_for
from threetwofive.spec.cards import HAND_SIZE, Trump, rank_cards
from threetwofive.spec.duties import NOTHING_LED
from threetwofive.spec.ranking import cards_that_beat, trump_cards
from threetwofive.spec.seats import SEATS

WARM = CompiledSearch()
TINY = CompiledSearch(cache_bits=0)
PORTABLE = CompiledSearch(portable=True)
WITH_PEXT = CompiledSearch()
WITH_PEXT.kernel.use_instructions(popcnt=True, pext=True)  # Even where it is slow.
QUESTIONS = st.builds(Question, st.sampled_from(Ties), st.none(), st.sampled_from(SEATS))


def solved(search, position, question):
    return replace(solve_position(search, position, question), search="")


@settings(max_examples=100)
@given(endings() | pending_returns(), QUESTIONS)
def test_whole_solutions_equal_the_reference_with_any_cache(position, question):
    assume(position.legal_cards())
    expected = solved(ReferenceSearch(), position, question)
    for search in (CompiledSearch(cache_bits=8), WARM, TINY, PORTABLE, WITH_PEXT):
        assert solved(search, position, question) == expected
    asked = ttf.solve(str(position), rules=position.rules, ties=question.ties, seat=question.seat)
    assert replace(asked, search="") == expected


@settings(max_examples=60)
@given(endings(most=6))
def test_guarantees_of_longer_endings_equal_the_reference(position):
    assert WARM.guarantees(position) == ReferenceSearch().guarantees(position)


@settings(max_examples=25)
@given(play_rules(), st.randoms(use_true_random=True))
def test_shortcuts_change_no_value_of_a_long_hand(rules, random):
    position = played_on(random, random_ending(random, rules, 8), random.randrange(3))
    tables, hands, trick = as_seen_by_kernel(position)
    plan = plan_for(position.law)
    plain = type(tables)(replace(plan, relative=False, only_follow=False, family=repr(plan)))
    kernel = WARM.kernel
    for ask in (
        lambda given: kernel.guarantees(given, hands, trick, 0b111),
        lambda given: kernel.best_play(given, hands, trick, True),
        lambda given: kernel.best_play(given, hands, trick, False),
        lambda given: kernel.outcomes(given, hands, trick),
    ):
        assert ask(tables) == ask(plain)


@settings(max_examples=10)
@given(rules=play_rules(), data=st.data())
def test_a_file_equals_the_reference(rules, data, cli, tmp_path):
    positions = data.draw(st.lists(endings(st.just(rules)), min_size=8, max_size=8))
    (tmp_path / "endings.txt").write_text("\n".join(map(str, positions)))
    flags = [word for pair in rules.changes().items() for word in ("--set", "=".join(pair))]
    lines = cli("solve", "--file", tmp_path / "endings.txt", "--json", "--jobs", 2, *flags).lines
    for number, (position, found) in enumerate(zip(positions, lines, strict=True), 1):
        expected = solve_position(ReferenceSearch(), position, Question()).to_json()
        assert found == {**expected, "search": "compiled", "rules": found["rules"], "line": number}


def no_trump_on_the_first_lead(logic, rules, turn):
    is_first_lead = logic.all(turn.led == NOTHING_LED, turn.hand_size == HAND_SIZE)
    return logic.cards_if(is_first_lead, ~trump_cards(logic, rules, turn.trump))


def no_trump_on_the_lead_from_three(logic, rules, turn):
    return no_trump_on_the_first_lead(logic, rules, turn._replace(hand_size=turn.hand_size + 7))


def no_ace_led(logic, rules, turn):
    return logic.cards_if(turn.led == NOTHING_LED, ~rank_cards(7))


def must_duck(logic, rules, turn):
    beaters = cards_that_beat(logic, rules, turn.trump, turn.winning)
    return logic.cards_if(turn.led != NOTHING_LED, ~beaters)


def must_duck_holding_three(logic, rules, turn):
    return logic.cards_if(turn.hand_size == 3, must_duck(logic, rules, turn))


@pytest.mark.parametrize(
    ("duty", "relative", "cashing_size"),
    [
        (no_trump_on_the_lead_from_three, True, 2),
        (no_ace_led, False, 0),
        (must_duck, True, 10),
        (must_duck_holding_three, True, 10),
    ],
)
def test_both_searches_follow_an_added_clause(add_duty, duty, relative, cashing_size):
    rules = ttf.rules()

    def sample():
        return [random_ending(Random(seed), rules, 4) for seed in range(40)]

    before = [WARM.guarantees(position) for position in sample()]
    add_duty("added", "An added duty.", duty)
    plan = plan_for(law_for(rules, Trump.SPADES))
    assert (plan.relative, plan.cashing_size) == (relative, cashing_size)
    for position in sample():
        assert solved(WARM, position, Question()) == solved(ReferenceSearch(), position, Question())
    assert [WARM.guarantees(position) for position in sample()] != before


@pytest.mark.parametrize(
    "looks",
    [
        lambda size: size == 3,
        lambda size: size != 3,
        lambda size: size < 3,
        lambda size: size + 1 == 4,
        lambda size: size in {3},
        lambda size: size.bit_length() == 2,
        bool,
    ],
)
def test_any_look_at_the_size_of_the_hand_is_noticed(add_duty, looks):
    assert not plan_for(law_for(ttf.rules(), Trump.SPADES)).size_matters
    add_duty("added", "An added duty.", lambda logic, _, turn: logic.cards_if(looks(turn[1]), 1))
    law = law_for(ttf.rules(), Trump.SPADES)
    assert plan_for(law).size_matters
    for size in range(1, HAND_SIZE + 1):
        assert law.duties(size, NOTHING_LED, None)[-1] == looks(size)


def test_the_first_lead_may_not_be_a_trump(add_duty):
    add_duty("first-lead", "The first lead may not be a trump.", no_trump_on_the_first_lead)
    start = ttf.position(DEAL, trump="S")
    with pytest.raises(ttf.IllegalMoveError, match=r"may not be a trump\. \[first-lead\]"):
        start.play("AS")
    assert "AS" in start.after("AH 7H TH").legal_cards()
    # Seat 5 could draw trumps and cash everything, but must let seat 2 ruff first.
    sure = ttf.position("5:AKQJT9.AKQJ.. 3:7.T987.AKQ.AK 2:8..JT98.QJT98 trump:S")
    assert WARM.guarantee(sure, ttf.Seat.FIVE) == 9
    assert not ReferenceSearch().can_reach(sure, ttf.Seat.FIVE, 10)
    assert {value.card for value in ttf.solve(sure).cards} == {"AH", "KH", "QH", "JH"}


def test_a_hand_of_nothing_but_aces_may_lead_one(add_duty):
    add_duty("no-ace-led", "No ace may be led.", no_ace_led)
    assert ttf.position("A.A.. K.K.. Q.Q.. trump:S").legal_cards() == ("AS", "AH")
    assert ttf.position("A.J.. K.K.. Q.Q.. trump:S").legal_cards() == ("JH",)


@pytest.mark.parametrize(
    "text",
    [
        "5:-.AK.Q.J 3:-.Q9.AK.- 2:-.J.J9.A trump:H",
        "5:AJ.-.Q.J 3:K9.-.AK.- 2:Q.-.J9.A trump:H",
        "5:AJ.K.Q.- 3:K9.Q.A.- 2:Q.A.J9.- trump:S",
        "5:.A.K. 2:QJT... 3:K.K.A. trump:C trick:9S",
    ],
    ids=["first suit void", "middle suit void", "last suit void", "all legal cards equal"],
)
def test_faults_that_other_solvers_have_shipped(text):
    position = ttf.position(text)
    found = solved(CompiledSearch(), position, Question())
    assert found == solved(ReferenceSearch(), position, Question())
    assert {value.card for value in found.cards} == set(position.legal_cards())


def test_a_one_card_ending_and_then_a_full_deal():
    search, deal = CompiledSearch(), ttf.position(DEAL, trump="S")
    assert search.guarantees(ttf.position("A... K... Q... trump:S")) == (1, 0, 0)
    assert solved(search, deal, Question()) == solved(CompiledSearch(), deal, Question())


@pytest.mark.parametrize("lead", SEATS)
def test_all_ten_tricks_from_any_place_at_the_table(lead):
    split = 10, 0, 0
    sweep = ttf.position(f"5:AKQJT987.AK.. 3:.QJT.AKQJ.AKQ 2:.987.T98.JT98 trump:S lead:{lead}")
    assert WARM.outcomes(sweep) == {split}
    assert [WARM.best_play(sweep, ties) for ties in Ties] == [split, split]


@settings(max_examples=30)
@given(endings(most=6) | pending_returns(), st.sampled_from(Ties))
def test_only_the_split_of_best_play_is_confirmed(position, ties):
    assume(position.legal_cards())
    search, total = CompiledSearch(cache_bits=4), sum(position.split) + position.tricks_left
    splits = [split for split in product(range(-1, total + 2), repeat=3) if sum(split) == total]
    confirmed = [split for split in splits if search.best_play_is(position, ties, split)]
    assert confirmed == [WARM.best_play(position, ties)]


def test_a_cache_that_grows_old_starts_again():
    search, deal = CompiledSearch(cache_bits=4), random_ending(Random(1), ttf.rules(), 6)
    expected = solved(WARM, deal, Question())
    for _ in range(3):
        assert solved(search, deal, Question()) == expected
        for _ in range(2**14 - 1):
            search.kernel.forget()


@given(
    st.tuples(*[st.integers(-1, 2**33)] * 3) | st.just((1, 2, 4)),
    st.lists(st.integers(-1, 40), max_size=3).map(tuple),
)
def test_the_kernel_answers_or_refuses_any_numbers(hands, trick):
    tables = as_seen_by_kernel(ttf.position(DEAL, trump="S"))[0]
    try:
        tricks = WARM.kernel.guarantees(tables, hands, trick, 0b111)
    except (ValueError, OverflowError):
        return
    assert 0 <= sum(tricks) <= hands[2].bit_count()
