"""Work stays bounded under as many own rules as the limits allow, and its shortcuts are exact."""

from itertools import product
from random import Random

import pytest
from generators import DATA, DEAL, random_own_duties, with_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.engine import duties
from threetwofive.engine.tricks import TrickLaw
from threetwofive.solvers.checker import own_rule_facts, report
from threetwofive.solvers.checker.duty_orders import DutyOrders
from threetwofive.solvers.checker.queries import Prover
from threetwofive.solvers.checker.situations import TRUMP
from threetwofive.solvers.search.tables import play_tables
from threetwofive.spec.cards import Trump, cards_of, set_of
from threetwofive.spec.duties import NOTHING_LED, Turn, narrowed
from threetwofive.spec.logic import PLAIN

MANY = DATA / "house-rules" / "many-rules.toml"
THREE = [{"when": "leading", "play": cards} for cards in ("aces", "kings", "queens")]
RANDOMS = st.integers(0, 10**6).map(Random)


def test_the_tables_of_many_rules_hold_each_duty_once_for_each_way_it_stands():
    assert len(play_tables(TrickLaw(ttf.rules(MANY), Trump.SPADES)).duties) == 1 + 2 * 24
    solved = ttf.solve(DEAL, trump="S", rules=MANY)
    assert solved.guaranteed.in_order == (6, 3, 0)


@settings(max_examples=15)
@given(RANDOMS)
def test_duties_read_on_arrays_or_plainly_are_those_of_the_clauses(random):
    rules = random_own_duties(random)
    first, *played = random.sample(cards_of(TrickLaw(rules, Trump.SPADES).pack), 4)
    size, seat = random.randint(1, 10), random.choice(list(ttf.Seat))
    past = set_of([first, *played]), first.bit
    for most in (0, 10**6):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(duties, "_MOST_READ_PLAINLY", most)
            law = TrickLaw(rules, Trump.SPADES)
            state = law.duties.state(law.duties.history(*past), seat)
            for (led, card), (at, clause) in product(
                law.duties.tricks, enumerate(law.duties.clauses)
            ):
                turn = Turn(law.trump_number, int(seat), size, led, card.bit if card else 0, *past)
                expected = clause(PLAIN, rules, turn) & law.pack
                assert law.duties.cards(at, size, state, (led, card)) == expected


@settings(max_examples=6)
@given(RANDOMS)
def test_orders_differ_just_where_the_legal_cards_do(random):
    sets = ["aces | kings", "trumps", "hearts | tens", "pack - clubs", "kings"]
    rules = with_rules(*({random.choice(["play", "avoid", "never"]): each} for each in sets))
    orders, pack = DutyOrders(rules), cards_of(TrickLaw(rules, Trump.SPADES).pack)
    for _ in range(8):
        hand = set_of(random.sample(pack, random.randint(1, 5)))
        turn = Turn(Trump.SPADES.number, 5, hand.bit_count(), NOTHING_LED, 0)
        order = tuple(random.sample(orders.as_written, 5))
        other, legal = tuple(random.sample(order, random.randint(3, 5))), [hand, hand]
        for at, each in enumerate((order, other)):
            for clause in (orders.clauses[duty] for duty in each):
                legal[at] = narrowed(PLAIN, legal[at], clause(PLAIN, rules, turn), clause.is_strict)
        fixed = orders.turn.hand == hand, orders.turn.trick[0] == 0, turn.trump == TRUMP
        prover = Prover(orders.premise(order), *fixed, orders.differ(order, other), on_bits=True)
        assert bool(prover.example()) == (legal[0] != legal[1])


def test_past_the_limit_on_examples_the_other_clashes_are_counted(monkeypatch):
    monkeypatch.setattr(own_rule_facts, "_EFFORT_FOR_CLASHES", 0)
    steps = []
    found = ttf.check(with_rules(*THREE), progress=lambda *step: steps.append(step))
    assert [bool(clash.witness) for clash in found.clashes] == [True, False, False]
    assert "none was sought for the last 2 pairs" in found.remarks[1]
    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]


def test_past_the_limit_of_work_a_report_keeps_its_verdicts(monkeypatch):
    monkeypatch.setattr(report, "_EFFORT_FOR_OWN_RULES", 1)
    found = ttf.check(with_rules(*THREE))
    assert found.sound
    assert found.concerns == ("This report is incomplete. The checker reached its limit of work.",)


@pytest.mark.slow
def test_many_rules_get_a_whole_report():
    found = ttf.check(MANY)
    assert (found.sound, len(found.clashes)) == (True, 133)
    idle = {each.name: each.repeats for each in found.own_rules if not each.matters}
    assert idle == {"r13": ("r5",), "r16": ("r0",), "r19": ("r11",)}
    assert not any("incomplete" in remark for remark in found.remarks)
