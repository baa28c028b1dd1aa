"""Hypothesis strategies for rules and positions, and the data files that tests share."""

import json
from pathlib import Path

from hypothesis import strategies as st

from threetwofive.engine.exchanges import Exchange, moved
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import law_for
from threetwofive.spec.cards import cards_of, set_of
from threetwofive.spec.options import OPTIONS, Rules
from threetwofive.spec.pack_checks import pack_faults
from threetwofive.spec.seats import SEATS
from threetwofive.spec.trumps import nameable_trumps

DATA = Path(__file__).parent / "data"
SOLVED = [json.loads(line) for line in (DATA / "solved-positions.jsonl").read_text().splitlines()]
DEAL = "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8"

_PACKS = [
    {},
    {"high_sevens": "SH"},
    {"high_sevens": "HS"},
    {"no_trump": True},
    {"sevens": "DC"},
    {"sevens": "SHDC", "kitty": 2, "no_trump": True},
    {"sevens": "SHDC", "kitty": 2, "high_sevens": "HS"},
]


def any_rules(*names):
    """Rules, sound or not, with the named options (or all of them) drawn freely."""
    options = [OPTIONS[name] for name in names or OPTIONS]
    return st.builds(Rules, **{o.attribute: st.sampled_from(o.kind.surveyed) for o in options})


@st.composite
def play_rules(draw):
    """Sound rules that vary in everything that bears on trick play."""
    varied = draw(any_rules("five-seat", "must-trump", "must-beat"))
    rules = varied.setting(draw(st.sampled_from(_PACKS)))
    assert not pack_faults(rules)
    return rules


def random_ending(random, rules, size, trump=None):
    law = law_for(rules, trump or random.choice(nameable_trumps(rules)))
    pack = cards_of(law.pack)
    if random.random() < 0.4:  # Few suits make for long ones, where ranks matter most.
        left_out = random.choice(law.suits)
        fewer = cards_of(law.pack & ~left_out)
        pack = fewer if len(fewer) >= 3 * size else pack
    cards = random.sample(pack, 3 * size)
    return Position(law, tuple(set_of(cards[n::3]) for n in range(3)), random.choice(SEATS))


def played_on(random, position, cards):
    for _ in range(cards):
        position = position.following(random.choice(position.legal_cards()))
    return position


@st.composite
def endings(draw, rules=None, most=4):
    """Positions at the start or in the middle of a trick."""
    rules, random = (
        draw(play_rules() if rules is None else rules),
        draw(st.randoms(use_true_random=True)),
    )
    position = random_ending(random, rules, draw(st.integers(1, most)))
    return played_on(random, position, draw(st.integers(0, 2)))


@st.composite
def pending_returns(draw, most=4):
    rules = draw(play_rules()).setting({"keep": draw(st.integers(0, 1))})
    random = draw(st.randoms(use_true_random=True))
    position = random_ending(random, rules, most)
    puller, victim = random.sample(SEATS, 2)
    taken = random.choice(position.hands[victim])
    masks = moved(position.masks, taken, victim, puller)
    return Position(position.law, masks, exchanges=(Exchange(puller, victim, taken),))


JSON_JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=9) | st.sampled_from(["play AS", "take", "draw"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
