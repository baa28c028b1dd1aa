"""The deals and matches of a study, played in lockstep where the players allow it.

Any others sit at the engine's table, one deal at a time. Both ways give the same columns.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.quick_play import PlayedDeal, played_deal, played_match
from threetwofive.analysis.players.roster import can_play_in_lockstep
from threetwofive.analysis.players.table import Table
from threetwofive.analysis.studies.shuffles import LuckOfDeals, SharedLuck
from threetwofive.engine.deal import Deal
from threetwofive.engine.lockstep.deals import ManyDeals
from threetwofive.engine.lockstep.outlines import outlines_of, split_numbers
from threetwofive.engine.match import seeded
from threetwofive.engine.score import DEFAULT_NAMES
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec import dealing, scoring
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.logic import Number, Truth
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

#: A match is given up after so many deals, or sooner if every total has sunk below zero.
LONGEST_MATCH, LONGEST_SUNK_MATCH = 1000, 50


class Fixtures(NamedTuple):
    """Deals that are to be played. The last axis of each column is the deal."""

    units: Numbers
    numbers: Numbers
    seating: Numbers  # For each seat, the place of its player among the players.
    totals: Numbers  # Before the deal.


class PlayedDeals(NamedTuple):
    """Those columns and what came of them. A match's deals are together, and in order."""

    units: Numbers
    numbers: Numbers
    seating: Numbers
    totals: Numbers
    trumps: Numbers
    hands: Numbers  # At the first lead.
    quotas: Numbers
    pulls: Numbers
    cards: Numbers
    tricks: Numbers
    points: Numbers
    winners: Numbers  # 1 for each seat that has won the match.

    def picked(self, cases: Numbers | NDArray[np.bool_]) -> "PlayedDeals":
        return PlayedDeals._make(column[..., cases] for column in self)


def _is_given_up(rules: Rules, number: int, totals: Sequence[Number]) -> Truth:
    has_sunk = ARRAYS.all(rules.end.kind == "points", *(total < 0 for total in totals))
    return number >= ARRAYS.number_if(has_sunk, LONGEST_SUNK_MATCH, LONGEST_MATCH)


def _in_columns(rows: Sequence[Sequence[object]]) -> PlayedDeals:
    return PlayedDeals._make(np.array(column, np.int64).T for column in zip(*rows, strict=True))


def _told(played: PlayedDeal, totals: Sequence[int]) -> tuple[object, ...]:
    """From its `totals` to its `points`."""
    start, cards = played.start, list(map(index_of, played.cards))
    pulls = [sum(exchange.puller == seat for exchange in start.exchanges) for seat in SEATS]
    result = played.tricks, played.points(tuple(totals))
    return totals, start.law.trump_number, start.masks, start.quotas, pulls, cards, *result


class Games(NamedTuple):
    """Those of one table of players under one ruleset."""

    luck: SharedLuck
    rules: Rules
    players: Sequence[Player]

    def deals(self, fixtures: Fixtures) -> PlayedDeals:
        """With nothing to be pulled."""
        if not can_play_in_lockstep(self.players):
            return _in_columns(list(self._deals_by_the_engine(fixtures)))
        return self._in_lockstep(fixtures, self._with_no_pulls(len(fixtures.units)))[0]

    def matches(self, units: Sequence[int]) -> PlayedDeals:
        """Each until it ends or is given up."""
        if not can_play_in_lockstep(self.players):
            return _in_columns([row for unit in units for row in self._match_by_the_engine(unit)])
        rounds = zip(*self._rounds(np.array(units, np.int64)), strict=True)
        played = PlayedDeals._make(np.concatenate(columns, axis=-1) for columns in rounds)
        return played.picked(np.argsort(played.units, kind="stable"))

    def _deals_by_the_engine(self, fixtures: Fixtures) -> Iterator[Sequence[object]]:
        start, seed = Deal.new(self.rules), self.luck.plan.seed
        for unit, number, seating, totals in zip(*(c.T.tolist() for c in fixtures), strict=True):
            luck = seeded(seed, *self.luck.place_of(unit, number))
            players = [self.players[at] for at in seating]
            table = Table(players, luck, tuple(totals), number, shuffler=self.luck.shuffler(unit))
            yield unit, number, seating, *_told(played_deal(start, table), totals), (0, 0, 0)

    def _match_by_the_engine(self, unit: int) -> Iterator[Sequence[object]]:
        rules, seed, totals = self.rules, self.luck.plan.seed, (0,) * len(SEATS)
        shuffler = self.luck.shuffler(unit)
        for played, sheet in played_match(rules, self.players, seed, unit, LONGEST_MATCH, shuffler):
            line = sheet.deals[-1]
            seating = [DEFAULT_NAMES.index(name) for name in line.names.in_order]
            winners = [name in sheet.winners for name in line.names.in_order]
            yield unit, line.number, seating, *_told(played, totals), winners
            if _is_given_up(rules, line.number, totals := sheet.next_totals):
                return

    def _with_no_pulls(self, deals: int) -> Numbers:
        return np.full(deals, outlines_of(self.rules).number_of(Deal.new(self.rules)), np.int64)

    def _in_lockstep(self, fixtures: Fixtures, starts: Numbers) -> tuple[PlayedDeals, Numbers]:
        """The deals, and their outlines at the first lead."""
        from threetwofive.analysis.players.lockstep import LockstepTable

        deals, table = ManyDeals(self.rules, starts), LockstepTable(self.players, fixtures.seating)
        table.go_to_the_first_lead(deals, LuckOfDeals(self.luck, fixtures.units, fixtures.numbers))
        facts, no_winners = deals.facts(), np.zeros_like(fixtures.totals)
        before = facts.trump, deals.hands, facts.quotas, deals.pulls
        return PlayedDeals(
            *fixtures, *before, *table.results(deals, fixtures.totals), no_winners
        ), deals.now

    def _rounds(self, units: Numbers) -> Iterator[PlayedDeals]:
        """The first deal of every match, then the second of those that go on, and so on."""
        rules, seating = (
            self.rules,
            np.array(list(map(self.luck.seating, units.tolist())), np.int64).T,
        )
        totals, starts = np.zeros_like(seating), self._with_no_pulls(len(units))
        for number in count(1):
            fixtures = Fixtures(units, np.full_like(units, number), seating, totals)
            played, ends = self._in_lockstep(fixtures, starts)
            totals, surpluses = totals + played.points, list(played.tricks - played.quotas)
            winners = np.array(scoring.winners(ARRAYS, rules, list(totals), number), np.int64)
            yield played._replace(winners=winners)
            goes_on = ~winners.any(axis=0) & ~_is_given_up(rules, number, list(totals))
            if not goes_on.any():
                return
            slots = [dealing.next_slot(ARRAYS, rules, seat, surpluses) for seat in SEATS]
            comes_from = np.argsort(slots, axis=0)
            seating, totals = (
                np.take_along_axis(each, comes_from, 0)[:, goes_on] for each in (seating, totals)
            )
            splits = split_numbers(played.tricks[:, goes_on])
            units, starts = units[goes_on], outlines_of(rules).following(ends[goes_on], splits)
