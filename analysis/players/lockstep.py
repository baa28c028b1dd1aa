"""A table that plays many deals at once, for players whose every choice has a quick twin.

Given the same luck, its moves are those of `table.Table`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.simple import Simple, best_gift
from threetwofive.analysis.trained import _playouts
from threetwofive.analysis.trained.compiled import LINE, compiled, early_of, networks_of, play_of
from threetwofive.analysis.trained.early_facts import Occasion
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights, shipped_weights
from threetwofive.engine.deal import Deal
from threetwofive.engine.lockstep.cards import BITS, members
from threetwofive.engine.lockstep.deals import IN_HANDS, ManyDeals
from threetwofive.engine.lockstep.outlines import NOBODY, Outlines, words_of
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View, view_of
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec import scoring
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import HAND_SIZE, Card, cards_of
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS

_ALWAYS_BY_THUMB, _BY_THE_NETWORK = (100, 0, 0), (0, 0, 0)
_UNUSED = Random(0)  # `simple` leaves nothing to chance.


class ArrayLuck(Protocol):
    def shuffles(self, deals: ManyDeals, cases: Numbers) -> Numbers:
        """As `ManyDeals.dealt`."""

    def fractions(self, deals: ManyDeals, cases: Numbers, phase: Phase) -> NDArray[np.float64]:
        """A row for each, with a number for each card. Chance takes the card with the least."""


class Care(Protocol):
    def __call__(self, law: TrickLaw) -> tuple[int, _playouts.Proofs, int] | None:
        """As `Play.played_out` takes it."""


@lru_cache(maxsize=1 << 13)
def _view(outlines: Outlines, number: int) -> View:
    outline = outlines.deals[number]
    assert outline.to_move is not None
    return view_of(outline, outline.to_move)


@lru_cache(maxsize=1 << 13)
def _early(outlines: Outlines, number: int) -> _playouts.Early:
    return early_of(Occasion.of(_view(outlines, number)))


def _trained_choices(weights: Weights, deals: ManyDeals, cases: Numbers, legal: Numbers) -> Numbers:
    numbers, places = np.unique(deals.now[cases], return_inverse=True)
    posed = [_early(deals.outlines, number) for number in numbers.tolist()]
    hands = deals.hands[deals.facts(cases).chooser, cases]
    rows = np.stack([places, hands, deals.pulled[cases], legal], axis=1).astype(np.uint32)
    best = _playouts.early_choices(compiled(weights.early), posed, rows.ravel())
    return np.frombuffer(best, np.uint8).astype(np.int64)


def _simple_choices(
    player: Player, deals: ManyDeals, cases: Numbers, legal: Numbers
) -> Iterator[int]:
    for case, cards in zip(cases.tolist(), legal.tolist(), strict=True):
        view = _view(deals.outlines, int(deals.now[case]))
        view = view._replace(mask=int(deals.hands[view.seat.slot, case]))
        if words := words_of(deals.outlines.deals[deals.now[case]]):
            yield words.index(player.choose(view, _UNUSED))
        elif view.phase == Phase.GIVE:
            theirs = deals.places.cards[view.seat.slot, view.debts[0].victim.slot, case]
            seen = view.mask | int(deals.discards[case]) * (view.seat == deals.course.caller)
            yield index_of(best_gift(view.law, cards_of(cards), int(theirs) & ~seen))
        else:
            choice = player.choose(view._replace(choices=cards_of(cards)), _UNUSED)
            yield index_of(Card(choice))


def _groups(keys: Numbers) -> Iterator[Numbers]:
    """The places of each set of equal keys."""
    order = np.argsort(keys, kind="stable")
    return iter(np.split(order, np.flatnonzero(np.diff(keys[order])) + 1))


def secrets_of(deals: ManyDeals) -> NDArray[np.uint64]:
    """As `player.secret_of`, with a row for each deal."""
    by_seat = deals.dealt[:IN_HANDS].reshape(len(SEATS), HAND_SIZE, -1)
    secrets = (by_seat << 5 * np.arange(HAND_SIZE, dtype=np.int64)[:, None]).sum(axis=1)
    return np.asarray(secrets.T, np.uint64)


class LockstepTable(NamedTuple):
    players: Sequence[Player]
    seating: Numbers  # For each seat of each deal, its player's place among those.

    @classmethod
    def of_three(cls, player: Player, deals: int) -> "LockstepTable":
        return cls([player], np.zeros((len(SEATS), deals), np.int64))

    def _weights(self, player: int) -> Weights:
        seated = self.players[player]
        return seated.weights if isinstance(seated, Trained) else shipped_weights()

    def _alike(self) -> Numbers:
        """The seating, with the first of each kind of player standing for the others."""
        kinds = [(type(each), self._weights(at)) for at, each in enumerate(self.players)]
        return np.array([kinds.index(kind) for kind in kinds], np.int64)[self.seating]

    def choices(self, deals: ManyDeals, phase: Phase, cases: Numbers, luck: ArrayLuck) -> Numbers:
        legal, chooser = deals.choices(phase, cases), deals.facts(cases).chooser
        chosen = np.searchsorted(BITS, legal).astype(np.int64)  # Right if there is only one.
        has_a_choice = legal & legal - 1 != 0
        if (by_chance := np.flatnonzero(has_a_choice & (chooser == NOBODY))).size:
            fractions = luck.fractions(deals, cases[by_chance], phase)
            chosen[by_chance] = np.where(members(legal[by_chance]), fractions, 1).argmin(axis=1)
        asked = np.where(has_a_choice & (chooser != NOBODY), self._alike()[chooser, cases], NOBODY)
        for at, player in enumerate(self.players):
            if not (some := np.flatnonzero(asked == at)).size:
                continue
            if isinstance(player, Trained):
                chosen[some] = _trained_choices(player.weights, deals, cases[some], legal[some])
            else:
                chosen[some] = list(_simple_choices(player, deals, cases[some], legal[some]))
        return chosen

    def go_to_the_first_lead(self, deals: ManyDeals, luck: ArrayLuck) -> None:
        for phase, cases in deals.waiting():
            if phase == Phase.SHUFFLE:
                deals.shuffle(cases, luck.shuffles(deals, cases))
            else:
                deals.step(phase, cases, self.choices(deals, phase, cases, luck))

    def lines(
        self,
        deals: ManyDeals,
        secrets: NDArray[np.uint64],
        styles: NDArray[np.uint8] | None = None,
        care: Care = lambda law: None,
    ) -> Numbers:
        """Each deal played from its first lead: its cards, its split and its last winner."""
        seating, facts = self._alike(), deals.facts()
        if styles is None:
            mixes = [
                _ALWAYS_BY_THUMB if type(p) is Simple else _BY_THE_NETWORK for p in self.players
            ]
            styles = np.array(mixes, np.uint8)[seating.T]
        layouts = np.vstack([deals.hands, deals.discards]).T.astype(np.uint32)
        places = deals.places.cards.reshape(-1, len(deals)).T.astype(np.uint64)
        own, lines = np.hstack([secrets, places]), np.zeros((LINE, len(deals)), np.int64)
        keys = np.vstack([facts.trump, facts.quotas, seating])
        for some in _groups((HAND_SIZE + 1) ** np.arange(len(keys), dtype=np.int64) @ keys):
            outline: Deal = deals.outlines.deals[deals.now[some[0]]]
            networks = networks_of([self._weights(player) for player in seating[:, some[0]]])
            theirs = layouts[some].ravel(), own[some].ravel(), styles[some].ravel()
            played = play_of(outline).played_apart(networks, *theirs, care(outline.law))
            lines[:, some] = np.frombuffer(played, np.uint8).reshape(-1, LINE).T
        return lines

    def results(self, deals: ManyDeals, totals: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """The cards that are played from the first lead, the tricks, and the points."""
        cards, tricks, (last,) = np.split(self.lines(deals, secrets_of(deals)), [IN_HANDS, -1])
        facts = deals.facts()
        known = scoring.Particulars(facts.trump, np.array(SEATS, np.int64)[last], list(totals))
        points = scoring.points_of_all(ARRAYS, deals.rules, list(tricks), list(facts.quotas), known)
        return cards, tricks, np.array(points, np.int64)
