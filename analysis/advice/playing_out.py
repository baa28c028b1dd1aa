"""Each choice played out by the trained player, on the same likely deals."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, cast

import numpy as np

from threetwofive.analysis.explaining.contest import Trick, tricks_of
from threetwofive.analysis.inference.likely_layouts import Likely, likely_layouts
from threetwofive.analysis.players.possible_deals import deal_with
from threetwofive.analysis.trained.compiled import LINE, PLAYS, networks_of, play_of, played_on
from threetwofive.analysis.trained.lessons import at_first_lead
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.knowledge import ASIDE
from threetwofive.engine.phases import Phase
from threetwofive.engine.position import Position
from threetwofive.engine.view import View
from threetwofive.solvers.search.tables import index_of
from threetwofive.spec import dealing
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS, Card, cards_of, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.seats import SEATS

_SAMPLES_FOR_A_CARD = 2000
#: Before the first lead the engine takes each step, so the steps in all are what is bounded.
_STEPS_IN_ALL, _FEWEST_SAMPLES = 2400, 100


class PlayedOut(NamedTuple):
    weights: Numbers  # Of each deal.
    #: For each choice, a row for each deal: its split, and then its quotas.
    endings: dict[str, Numbers]
    lines: dict[str, Sequence["_Lines"]]  # One after another, they cover the deals.

    def line(self, choice: str, deal: int) -> list[Trick]:
        for part in self.lines[choice]:
            if deal < len(part.endings):
                return tricks_of(*part.start_and_cards(deal))
            deal -= len(part.endings)
        raise IndexError(deal)


class _Lines(NamedTuple):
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
    to_discard = dealing.kitty_size(PLAIN, view.rules) * (
        view.phase == Phase.DISCARD or not view.trump
    )
    to_pull = sum(debt.cards for debt in view.debts)
    steps = max(1, to_discard + 2 * to_pull - (view.phase == Phase.RETURN))
    return max(_STEPS_IN_ALL // (steps * len(equal_choices(view))), _FEWEST_SAMPLES)


def _after_a_card(view: View, card: Card, likely: Likely, weights: Weights) -> _Lines:
    networks, layouts = networks_of([weights] * len(SEATS)), likely.layouts.ravel()
    played = play_of(view).played_out(networks, layouts, index_of(card))
    lines = np.frombuffer(played, np.uint8).reshape(-1, LINE)
    splits, first = lines[:, PLAYS:].astype(np.int64), PLAYS - sum(view.hand_sizes) + 1

    def start_and_cards(deal: int) -> tuple[Position, list[Card]]:
        hands = tuple(likely.layouts[deal, :ASIDE].tolist())
        start = Position(view.law, hands, view.leader, view.trick, view.split)
        return start, [card, *(CARDS[number] for number in lines[deal, first:PLAYS])]

    return _Lines(np.hstack([splits, np.broadcast_to(view.quotas, splits.shape)]), start_and_cards)


def _after_early_choices(
    view: View, choices: Sequence[str], likely: Likely, weights: Weights, random: Random
) -> list[_Lines]:
    players, rows, lines = [Trained(weights)] * len(SEATS), [], []
    for layout in likely.layouts.tolist():
        aside = layout.pop(ASIDE)
        undealt = [] if view.trump else random.sample(cards_of(aside), aside.bit_count())
        deal = deal_with(view, layout, undealt)._replace(
            discards=aside if view.trump else 0, shown=view.shown, owed_before=view.owed_before
        )
        luck = random.getrandbits(64)
        for choice in choices:
            ready = deal.after(choice)
            ready = ready if ready.position else at_first_lead(ready, players, Random(luck))
            cards, split = played_on(ready, [weights] * len(SEATS))
            rows.append(split + ready.quotas)
            lines.append((cast(Position, ready.position), cards))
    each = len(choices)
    return [
        _Lines(np.array(rows[at::each], np.int64), lines[at::each].__getitem__)
        for at in range(each)
    ]


def played_out(
    views: Sequence[View],
    samples: int,
    weights: Weights,
    random: Random,
    progress: Callable[[int, int | None], None],
) -> PlayedOut:
    """`views` are alike but for something that the player did not say, and share the samples."""
    groups = equal_choices(views[0])
    choices, found, parts = [group[-1] for group in groups], [], []
    for number, view in enumerate(views):
        likely = likely_layouts(view, len(range(number, samples, len(views))), weights, random)
        found.append(likely.weights)
        if view.phase == Phase.PLAY:
            parts.append([_after_a_card(view, Card(card), likely, weights) for card in choices])
        else:
            parts.append(_after_early_choices(view, choices, likely, weights, random))
        progress(int(sum(map(sum, found))), samples)
    by_group = zip(groups, zip(*parts, strict=True), strict=True)
    lines: dict[str, Sequence[_Lines]] = {c: some for group, some in by_group for c in group[::-1]}
    endings = {choice: np.vstack([part.endings for part in some]) for choice, some in lines.items()}
    return PlayedOut(np.hstack(found), endings, lines)
