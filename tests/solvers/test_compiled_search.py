"""The compiled search against the reference, and the design that lets both follow the spec."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from generators import (
    DEAL,
    endings,
    pending_returns,
    play_rules,
    played_on,
    random_ending,
    random_own_duties,
    with_rules,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.answers import Ties, preference, rational_outcomes
from threetwofive.solvers.search.compiled import TIE_RULES, CompiledSearch, as_seen_by_kernel
from threetwofive.solvers.search.reference import ReferenceSearch
from threetwofive.solvers.search.solver import Question, solve_position
from threetwofive.solvers.search.tables import play_tables
from threetwofive.spec.cards import HAND_SIZE, Trump
from threetwofive.spec.seats import SEATS
from threetwofive.spec.short_rules import must_trump

WARM = CompiledSearch()
TINY = CompiledSearch(cache_bits=0)
PORTABLE = CompiledSearch(portable=True)
OWN_DUTIES = st.randoms(use_true_random=True).map(random_own_duties)
QUESTIONS = st.builds(Question, st.sampled_from(Ties), st.none(), st.sampled_from(SEATS))


def solved(search, position, question):
    return replace(solve_position(search, position, question), search="")


@pytest.mark.slow
@settings(max_examples=100)
@given(endings() | pending_returns(), QUESTIONS)
def test_whole_solutions_equal_the_reference_with_any_cache(position, question):
    assume(position.legal_cards())
    expected = solved(ReferenceSearch(), position, question)
    for search in (CompiledSearch(cache_bits=8), WARM, TINY, PORTABLE):
        assert solved(search, position, question) == expected
    asked = ttf.solve(str(position), rules=position.rules, ties=question.ties, seat=question.seat)
    assert replace(asked, search="") == expected


@settings(max_examples=40)
@given(OWN_DUTIES | play_rules(), st.randoms(use_true_random=True))
def test_the_decisions_of_a_line_equal_the_reference(rules, random):
    start = position = random_ending(random, rules, 4)
    cards = []
    while not position.is_over:
        cards.append(random.choice(position.legal_cards()))
        position = position.following(cards[-1])
    expected = ReferenceSearch().decisions(start, cards)
    assert WARM.decisions(start, cards) == PORTABLE.decisions(start, cards) == expected
    with pytest.raises(ValueError, match="not in the hand"):
        WARM.decisions(start, [cards[1], cards[0], *cards[2:]])


@settings(max_examples=60)
@given(endings(most=6))
def test_guarantees_of_longer_endings_equal_the_reference(position):
    assert WARM.guarantees(position) == ReferenceSearch().guarantees(position)


@settings(max_examples=15)
@given(st.lists(endings() | pending_returns(), max_size=6))
def test_positions_of_any_rules_and_stage_can_be_searched_together(positions):
    one_by_one = [ReferenceSearch().guarantees(position) for position in positions]
    assert WARM.guarantees_of_each(positions) == one_by_one


@settings(max_examples=25)
@given(play_rules() | OWN_DUTIES, st.randoms(use_true_random=True))
def test_shortcuts_change_no_value_of_a_long_hand(rules, random):
    position = played_on(random, random_ending(random, rules, 7), random.randrange(3))
    tables, state = as_seen_by_kernel(position)
    plain = type(tables)(play_tables(position.law, shortcuts=False))
    kernel = WARM.kernel
    quick, slow = kernel.guarantees(((tables, state), (plain, state)), 0b111)
    assert quick == slow
    for ties in TIE_RULES.values():
        assert kernel.splits(tables, state, ties) == kernel.splits(plain, state, ties)


@settings(max_examples=25)
@given(st.randoms(use_true_random=True), st.integers(5, 8), QUESTIONS)
def test_the_loops_for_plain_rules_search_as_the_general_ones_do(random, size, question):
    position = played_on(random, random_ending(random, ttf.rules(), size), random.randrange(3))
    quick, general = CompiledSearch(), CompiledSearch(portable=True)
    assert solved(quick, position, question) == solved(general, position, question)
    assert quick.kernel.nodes == general.kernel.nodes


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


@settings(max_examples=60)
@given(endings(OWN_DUTIES), QUESTIONS)
def test_whole_solutions_under_own_rules_equal_the_reference(position, question):
    expected = solved(ReferenceSearch(), position, question)
    for search in (WARM, TINY, PORTABLE):
        assert solved(search, position, question) == expected
    assert ttf.position(str(position), rules=position.rules) == position


@settings(max_examples=40)
@given(endings(OWN_DUTIES, most=5))
def test_guarantees_under_own_rules_equal_the_reference(position):
    assert WARM.guarantees(position) == ReferenceSearch().guarantees(position)


@pytest.mark.parametrize(
    "duty",
    [
        {"when": "leading and trick == 8", "avoid": "trumps"},
        {"when": "leading", "avoid": "aces"},
        {"avoid": "winners"},
        {"when": "played(aces)", "play": "kings | jacks"},
        {"when": "leading and first_lead(trumps | hearts)", "play": "trumps"},
    ],
    ids=str,
)
def test_an_own_rule_changes_answers_and_keeps_relative_ranks(duty):
    rules = with_rules(duty)
    assert play_tables(law_for(rules, Trump.SPADES)).relative
    sample = [random_ending(Random(seed), rules, 4) for seed in range(200)]
    plain = [ttf.Position(law_for(ttf.rules(), p.trump), p.masks, p.leader) for p in sample]
    assert list(map(WARM.guarantees, sample)) != list(map(WARM.guarantees, plain))


@pytest.mark.parametrize(
    "looks",
    [
        lambda size: size == 3,
        lambda size: size < 3,
        lambda size: size + 1 == 4,
        lambda size: size in {3},
        lambda size: size.bit_length() == 2,
    ],
)
def test_any_look_at_the_size_of_the_hand_is_noticed(looks):
    rules = ttf.rules(must_trump=True)
    assert len(play_tables(law_for(rules, Trump.SPADES)).duty_tables) == 1
    amended = rules.amending(must_trump, formula=lambda _, __, turn: int(looks(turn.hand_size)))
    law = law_for(amended, Trump.SPADES)
    for size in range(1, HAND_SIZE + 1):
        assert law.duties.at(size, 0, law.so_far(()))[-1] == looks(size)


def test_the_first_lead_may_not_be_a_trump():
    says = "The first lead may not be a trump."
    rule = {"name": "first-lead", "says": says, "when": "leading and trick == 1", "never": "trumps"}
    rules = with_rules(rule)
    start = ttf.position(DEAL, trump="S", rules=rules)
    with pytest.raises(ttf.IllegalMoveError, match=r"may not be a trump\. \[first-lead\]"):
        start.play("AS")
    assert "AS" in start.after("AH 7H TH").legal_cards()
    # Seat 5 could draw trumps and cash everything, but must let seat 2 ruff first.
    sure = ttf.position("5:AKQJT9.AKQJ.. 3:7.T987.AKQ.AK 2:8..JT98.QJT98 trump:S", rules=rules)
    assert WARM.guarantee(sure, ttf.Seat.FIVE) == 9
    assert not ReferenceSearch().can_reach(sure, ttf.Seat.FIVE, 10)
    assert {value.card for value in ttf.solve(sure).cards} == {"AH", "KH", "QH", "JH"}


def test_a_hand_of_nothing_but_aces_may_lead_one():
    rules = with_rules({"when": "leading", "avoid": "aces"})
    assert ttf.position("A.A.. K.K.. Q.Q.. trump:S", rules=rules).legal_cards() == ("AS", "AH")
    assert ttf.position("A.J.. K.K.. Q.Q.. trump:S", rules=rules).legal_cards() == ("JH",)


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


def by_the_first_trick(position):
    """The outcomes and the best play under each tie rule, from the search's for nine tricks."""
    if position.tricks_left < HAND_SIZE:
        return WARM.outcomes(position), *(WARM.best_play(position, ties) for ties in Ties)
    outcomes, *best = zip(
        *(by_the_first_trick(position.following(card)) for card in position.legal_cards()),
        strict=True,
    )
    return rational_outcomes(position, outcomes), *(
        max(splits, key=preference(position, ties)) for ties, splits in zip(Ties, best, strict=True)
    )


@pytest.mark.parametrize("lead", SEATS)
@pytest.mark.parametrize(
    "hands",
    [
        f"{DEAL} trump:S",
        "5:AKQJ.AKQ.AQ.A 3:T9.JT9.KJ.KQJ 2:87.87.T98.T98 trump:S",
        "5:AKQJT.AKQJ.-.K 3:9.T98.AKQJ.A8 2:87.7.T98.QJT9 trump:S",
    ],
)
def test_ten_tricks_follow_from_nine_whether_or_not_a_hand_may_take_them_all(hands, lead):
    position, search = ttf.position(f"{hands} lead:{lead}"), CompiledSearch()
    outcomes, *best = by_the_first_trick(position)
    for ties, split in zip(Ties, best, strict=True):
        assert search.best_play_is(position, ties, (10, 0, 0)) == (split == (10, 0, 0))
        assert search.best_play(position, ties) == split
    assert search.outcomes(position) == outcomes


def test_rules_of_one_family_with_a_longer_suit_do_not_mix_in_the_cache():
    search = CompiledSearch()
    for seed, rules in product(range(10), [ttf.rules(), ttf.rules(high_sevens="SH")]):
        position = random_ending(Random(seed), rules, 7)
        assert solved(search, position, Question()) == solved(
            CompiledSearch(), position, Question()
        )


@settings(max_examples=30)
@given(endings(most=6) | pending_returns(), st.sampled_from(Ties))
def test_only_the_split_of_best_play_is_confirmed(position, ties):
    assume(position.legal_cards())
    search, total = CompiledSearch(cache_bits=4), sum(position.split) + position.tricks_left
    splits = [split for split in product(range(-1, total + 2), repeat=3) if sum(split) == total]
    confirmed = [split for split in splits if search.best_play_is(position, ties, split)]
    assert confirmed == [WARM.best_play(position, ties)]


def test_a_cache_that_grows_old_starts_again():
    search, deal = CompiledSearch(), random_ending(Random(1), ttf.rules(), 6)
    expected = solved(WARM, deal, Question())
    for _ in range(3):
        assert solved(search, deal, Question()) == expected
        for _ in range(2**14 - 1):  # Each skips 2**16 numbers, and they start again at 2**30.
            search.kernel.forget()


@given(
    st.tuples(*[st.integers(-1, 2**33)] * 3) | st.just((1, 2, 4)),
    st.lists(st.integers(-1, 40), max_size=3).map(tuple),
    st.just(0) | st.integers(-1, 100),
)
def test_the_kernel_answers_or_refuses_any_numbers(hands, trick, history):
    tables = as_seen_by_kernel(ttf.position(DEAL, trump="S"))[0]
    try:
        [tricks] = WARM.kernel.guarantees(((tables, (hands, trick, history)),), 0b111)
    except (ValueError, OverflowError):
        return
    assert 0 <= sum(tricks) <= hands[2].bit_count()
