"""Each choice played out on the same likely deals.

The rivals play in the styles drawn for them. The seat itself plays as the network does, but never
lets go a trick that its choice made sure, nor in the last four tricks one that has become sure.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from threetwofive.analysis.inference.likely_layouts import Likely, likely_layouts
from threetwofive.analysis.inference.rivals import ByStyle
from threetwofive.analysis.players.drawn_luck import DrawnLuck
from threetwofive.analysis.players.lockstep import LockstepTable
from threetwofive.analysis.reasons.evidence import Continuation
from threetwofive.analysis.trained._playouts import Proofs
from threetwofive.analysis.trained.compiled import LINE, PLAYS, networks_of, play_of
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS, Card, cards_of, set_of
from threetwofive.spec.phases import WORD_PHASES, Phase
from threetwofive.spec.seats import SEATS, Seat

_SAMPLES_FOR_A_CARD = 2000
#: Before the first lead each line is a whole deal, so the lines of all the choices are bounded.
_EARLY_LINES = 4000


class PlayedOut(NamedTuple):
    weights: Numbers  # Of each deal.
    #: For each choice, a row for each deal: its split, its quotas, the number of its trump, and the
    #: slot of the seat that won its last trick.
    endings: dict[str, Numbers]
    lines: dict[str, Sequence["_Lines"]]  # One after another, they cover the deals.

    def tricks_and_quotas(self, choice: str, seat: Seat) -> Numbers:
        """A row of each."""
        return self.endings[choice][:, [seat.slot, len(SEATS) + seat.slot]].T

    def continuation(self, choice: str, deal: int, seat: Seat) -> Continuation:
        """Equal cards share one line, in which this one is put in the place of the one played."""
        for part in self.lines[choice]:
            if deal < len(part.endings):
                break
            deal -= len(part.endings)
        start, cards = part.start_and_cards(deal)
        if choice != part.choice:
            swap = {Card(choice): Card(part.choice), Card(part.choice): Card(choice)}
            cards = [swap.get(card, card) for card in cards]
            hands = (
                set_of(swap.get(card, card) for card in cards_of(each)) for each in start.masks
            )
            start = replace(start, masks=tuple(hands))
        return Continuation(choice, start, tuple(cards), int(part.endings[deal, seat.slot]))


class _Lines(NamedTuple):
    choice: str
    endings: Numbers
    start_and_cards: Callable[[int], tuple[Position, Sequence[Card]]]


def equal_choices(view: View) -> list[tuple[str, ...]]:
    """The choices, with equal cards together. The last of each group stands for it."""
    # A card that is returned stays in play, so its neighbours are not its equals.
    if view.phase not in (Phase.PLAY, Phase.DISCARD):
        return [(word,) for word in view.choices]
    cards = set_of(map(Card, view.choices))
    return list(view.law.runs(cards, (view.unseen | view.mask | set_of(view.trick)) & ~cards))


def usual_samples(view: View) -> int:
    if view.phase == Phase.PLAY:
        return _SAMPLES_FOR_A_CARD
    return min(_EARLY_LINES // len(equal_choices(view)), _SAMPLES_FOR_A_CARD)


class Playouts(NamedTuple):
    """What the lines behind one piece of advice share."""

    views: Sequence[View]  # They are alike but for something that the player did not say.
    weights: Weights
    sure: Mapping[str, int]  # Empty if that is not known.
    proofs: Callable[[TrickLaw], Proofs] | None  # Without them, the seat keeps no trick.

    def _care(self, law: TrickLaw, sure: int) -> tuple[int, Proofs, int] | None:
        return (self.views[0].seat.slot, self.proofs(law), sure) if self.proofs else None

    def _after_cards(
        self, view: View, cards: Sequence[str], likely: Likely, random: Random
    ) -> list[_Lines]:
        networks, play = networks_of([self.weights] * len(SEATS)), play_of(view)
        secrets, first = _secrets(random), PLAYS - sum(view.hand_sizes) + 1

        def after(card: Card) -> _Lines:
            sure = self.sure[card] + view.tricks_guessed if self.sure else 0
            care = self._care(view.law, sure)
            layouts, mixes = likely.layouts.ravel(), likely.mixes.ravel()
            played = play.played_out(networks, layouts, secrets, index_of(card), mixes, care)
            lines = np.frombuffer(played, np.uint8).reshape(-1, LINE)

            def start_and_cards(deal: int) -> tuple[Position, list[Card]]:
                hands = tuple(likely.layouts[deal, :ASIDE].tolist())
                start = view.position_with(hands)
                return start, [card, *(CARDS[number] for number in lines[deal, first:PLAYS])]

            results = lines[:, PLAYS:].astype(np.int64)
            setting = np.tile([*view.quotas, view.law.trump_number], (len(lines), 1))
            endings = np.hstack([results[:, :-1], setting, results[:, -1:]])
            return _Lines(card, endings, start_and_cards)

        return [after(Card(card)) for card in cards]

    def _after_early_choices(
        self, view: View, choices: Sequence[str], likely: Likely, random: Random
    ) -> list[_Lines]:
        draws, count = Draws(random), len(likely.weights)
        copies = np.tile(np.arange(count, dtype=np.int64), len(choices))
        deals = likely.deals().picked(copies)
        chosen = [
            view.choices.index(choice) if view.phase in WORD_PHASES else index_of(Card(choice))
            for choice in choices
        ]
        deals.step(view.phase, np.arange(len(deals), dtype=np.int64), np.repeat(chosen, count))
        table = LockstepTable.of_three(Trained(self.weights), len(deals))
        table.go_to_the_first_lead(deals, DrawnLuck(draws, count))
        secrets = np.array([_secrets(random) for _ in range(count)], np.uint64)[copies]
        lines = table.lines(deals, secrets, likely.mixes[copies], partial(self._care, sure=0))
        facts = deals.facts()
        endings = np.vstack([lines[PLAYS:-1], facts.quotas, facts.trump, lines[-1]]).T

        def after(choice: str, first: int) -> _Lines:
            def start_and_cards(deal: int) -> tuple[Position, list[Card]]:
                cards = [CARDS[number] for number in lines[:PLAYS, first + deal]]
                return deals.position(first + deal), cards

            return _Lines(choice, endings[first : first + count], start_and_cards)

        return list(map(after, choices, range(0, len(deals), count)))

    def played_out(
        self,
        samples: int,
        styles: ByStyle,
        random: Random,
        progress: Callable[[int, int | None], None] = lambda done, total: None,
    ) -> PlayedOut:
        """The views share the samples."""
        views, groups = self.views[:samples], equal_choices(self.views[0])
        choices, found, parts = [group[-1] for group in groups], [], []
        after = self._after_cards if views[0].phase == Phase.PLAY else self._after_early_choices
        for number, view in enumerate(views):
            count = len(range(number, samples, len(views)))
            likely = likely_layouts(view, count, styles, self.weights, random)
            found.append(likely.weights)
            parts.append(after(view, choices, likely, random))
            progress(sum(int(each.sum()) for each in found), samples)
        by_group = zip(groups, zip(*parts, strict=True), strict=True)
        lines: dict[str, Sequence[_Lines]] = {c: some for run, some in by_group for c in run[::-1]}
        endings = {c: np.vstack([part.endings for part in some]) for c, some in lines.items()}
        return PlayedOut(np.hstack(found), endings, lines)


def _secrets(random: Random) -> list[int]:
    """Every choice meets the same whims and slips."""
    return [random.getrandbits(64) for _ in SEATS]
