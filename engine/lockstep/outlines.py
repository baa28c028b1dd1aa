"""The course of a deal as a table, read off the engine.

An outline is a deal whose cards are all blank. It knows the phase, who acts, the words that may be
said and what is still due. Thousands of deals share a few hundred, so the engine steps each once.
"""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threetwofive.engine.deal import Deal
from threetwofive.engine.events import Turned
from threetwofive.spec import dealing, pulls
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import HAND_SIZE, Trump
from threetwofive.spec.phases import WORD_PHASES, Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, SPLITS, Seat

PHASES = tuple(Phase)
NOBODY = -1
_MOST_WAYS_ON = len(SPLITS)
_SPLIT_NUMBERS = np.zeros((HAND_SIZE + 1, HAND_SIZE + 1), np.int64)
_SPLIT_NUMBERS[tuple(np.array(SPLITS).T[:2])] = range(len(SPLITS))


def split_numbers(tricks: Numbers) -> Numbers:
    """The place in `SPLITS` of each split, given a row for each seat."""
    return np.asarray(_SPLIT_NUMBERS[tricks[0], tricks[1]])


class Facts(NamedTuple):
    """Of each of some outlines. A seat is its slot, and a phase its place in `PHASES`."""

    phase: Numbers
    trump: Numbers
    chooser: Numbers
    giver: Numbers
    taker: Numbers
    word_count: Numbers
    quotas: Numbers


def words_of(outline: Deal) -> tuple[str, ...]:
    return outline.choices() if outline.phase in WORD_PHASES else ()


def _slot(seat: Seat | None) -> int:
    return seat.slot if seat else NOBODY


def _facts_of(outline: Deal) -> list[int]:
    chooser, _, giver, taker = outline.cast
    roles, words = map(_slot, (chooser, giver, taker)), len(words_of(outline))
    return [PHASES.index(outline.phase), outline.law.trump_number, *roles, words, *outline.quotas]


def _what_lies_ahead(outline: Deal) -> object:
    """Outlines that agree in this go on alike, however they came about."""
    is_counted = outline.phase in (Phase.REDEAL, Phase.DISCARD)
    return (
        outline.law.trump,
        outline.phase,
        outline.stage,
        is_counted and sum(step.phase == outline.phase for step in outline.steps),
        outline.quotas,
        outline.debts,
        outline.owed,
        outline.owed_before.intersection(debt[:2] for debt in outline.debts),
        outline.to_take,
        outline.to_return,
    )


def _next_deal(outline: Deal, split: int) -> Deal:
    result = outline.rules, SPLITS[split], outline.quotas
    seats = dealing.next_seats(*result)
    owed = ((seats[puller], seats[victim]) for puller, victim, _ in outline.owed)
    return Deal.new(outline.rules, pulls.next_pulls(*result), owed)


def _after(outline: Deal, way: int) -> Deal:
    if outline.phase == Phase.PLAY:
        return _next_deal(outline, way)
    if outline.phase == Phase.TURN_UP:
        return outline.told(Turned(tuple(Trump)[way]))
    return outline.after(words[way] if (words := words_of(outline)) else None)


class Outlines:
    """Those of one ruleset, numbered as they are met."""

    def __init__(self, rules: Rules) -> None:
        self.deals: list[Deal] = []
        self._numbers: dict[object, int] = {}
        self._facts = np.zeros((0, len(_facts_of(Deal.new(rules)))), np.int64)
        self._following = np.zeros((0, _MOST_WAYS_ON), np.int32)
        self._lock = threading.RLock()

    def number_of(self, outline: Deal) -> int:
        with self._lock:
            number = self._numbers.setdefault(_what_lies_ahead(outline), len(self.deals))
            if number == len(self._facts):
                room = (0, number + 64), (0, 0)
                self._facts = np.pad(self._facts, room)
                self._following = np.pad(self._following, room, constant_values=-1)
            if number == len(self.deals):
                self._facts[number] = _facts_of(outline)
                self.deals.append(outline)
            return number

    def facts(self, numbers: Numbers) -> Facts:
        rows = self._facts[numbers].T
        return Facts._make((*rows[: -len(SEATS)], rows[-len(SEATS) :]))

    def read(self, numbers: Numbers, fact: Callable[[Deal], object]) -> Numbers:
        """Any other number, or row of numbers, that can be read off each."""
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.array([fact(self.deals[number]) for number in distinct], np.int64)[places]

    def following(self, numbers: Numbers, ways: Numbers | int = 0) -> Numbers:
        """A way is a word's place, the trump that was turned up, or a place in `SPLITS`."""
        with self._lock:
            is_new = self._following[numbers, ways] < 0
            for key in set((numbers * _MOST_WAYS_ON + ways)[is_new].tolist()):
                number, way = divmod(key, _MOST_WAYS_ON)
                after = self.number_of(_after(self.deals[number], way))
                self._following[number, way] = after
            return np.asarray(self._following[numbers, ways], np.int64)


outlines_of = lru_cache(maxsize=64)(Outlines)
