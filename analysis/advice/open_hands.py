"""The estimate with open hands: each imagined deal is solved for best play."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from random import Random

from threetwofive.analysis.advice.results import Choice
from threetwofive.analysis.intervals import mean_of, share_of
from threetwofive.analysis.players.possible_deals import at_first_lead, imagined
from threetwofive.engine.deal import Deal
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import fast_search
from threetwofive.solvers.search.threads import in_order
from threetwofive.spec import scoring
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.logic import PLAIN

SAMPLES = 200


def solved_choices(
    views: Sequence[View],
    samples: int,
    random: Random,
    jobs: int,
    progress: Callable[[int, int | None], None],
) -> list[Choice]:
    view, seat = views[0], views[0].seat

    def results(sample: tuple[Deal, float]) -> list[tuple[int, bool, int]]:
        row = []
        for choice in view.choices:
            position, quotas = at_first_lead(sample[0].after(choice), sample[1])
            won = fast_search("Advice").best_play(position, Ties.NEXT)[seat.slot]
            quota = quotas[seat.slot]
            row.append((won, won >= quota, scoring.points(PLAIN, view.rules, seat, won, quota)))
        return row

    deals = chain.from_iterable(zip(*(imagined(each, random) for each in views), strict=True))
    rows = []
    drawn = ((deal, random.random()) for deal in islice(deals, samples))
    for row in in_order(lambda batch: list(map(results, batch)), drawn, jobs):
        rows.append(row)
        progress(len(rows), samples)
    tricks, made, points = (
        {choice: [row[at][part] for row in rows] for at, choice in enumerate(view.choices)}
        for part in range(3)
    )
    ranked = sorted(tricks, key=lambda choice: (-sum(tricks[choice]), -sum(made[choice])))
    behind = [
        mean_of([best - this for best, this in zip(tricks[ranked[0]], tricks[c], strict=True)])
        for c in ranked
    ]
    last_close = max(rank for rank, each in enumerate(behind) if each.low <= 0)
    return [
        Choice(
            choice,
            mean_of(tricks[choice], 0, HAND_SIZE),
            share_of(sum(made[choice]), samples),
            behind[rank],
            mean_of(points[choice]),
            wins=None,
            wins_behind=None,
            is_close=rank <= last_close,
        )
        for rank, choice in enumerate(ranked)
    ]
