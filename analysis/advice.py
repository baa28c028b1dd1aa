"""Advice from one player's own view: each choice weighed over many imagined deals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from threetwofive.analysis.intervals import Estimate, mean_of, share_of
from threetwofive.analysis.players.possible_deals import at_first_lead, imagined
from threetwofive.common.frozen import Drawn, Json
from threetwofive.engine.deal import Deal
from threetwofive.engine.phases import Phase
from threetwofive.engine.shuffling import stream
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import fast_search
from threetwofive.solvers.search.threads import in_order
from threetwofive.spec.cards import HAND_SIZE, Card, Trump
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

CAVEAT = (
    "These are estimates from deals that fit what you have seen. They assume that everyone then "
    "plays with open hands and takes as many tricks as they can."
)


@dataclass(frozen=True)
class Choice:
    choice: str
    tricks: Estimate
    makes_quota: Estimate
    behind: Estimate  # Tricks fewer than the first choice, on the same deals.

    def to_json(self) -> Json:
        return {k: v if k == "choice" else v._asdict() for k, v in vars(self).items()}


@dataclass(frozen=True)
class Advice(Drawn):
    rules: Rules
    phase: Phase
    seat: Seat
    quota: int
    hand: tuple[Card, ...]
    trump: Trump | None
    trick: tuple[Card, ...]
    seed: int
    samples: int
    choices: tuple[Choice, ...]  # Best first.

    @property
    def best(self) -> str:
        return self.choices[0].choice

    def to_json(self) -> Json:
        return {
            **vars(self),
            "rules": self.rules.name,
            "best": self.best,
            "choices": [choice.to_json() for choice in self.choices],
            "caveat": CAVEAT,
        }


def advice_on(
    views: Sequence[View],
    seed: int,
    samples: int,
    jobs: int,
    progress: Callable[[int, int | None], None],
) -> Advice:
    """`views` are alike but for something that the player did not say, and are sampled in turn."""
    view, random = views[0], stream(seed, "advice")
    seat, quota = view.seat, view.quotas[view.seat.slot]

    def tricks_by_choice(sample: tuple[Deal, float]) -> list[int]:
        positions = (at_first_lead(sample[0].after(c), sample[1])[0] for c in view.choices)
        return [fast_search("Advice").best_play(after, Ties.NEXT)[seat.slot] for after in positions]

    deals = chain.from_iterable(zip(*(imagined(each, random) for each in views), strict=True))
    rows = []
    for row in in_order(
        tricks_by_choice, ((d, random.random()) for d in islice(deals, samples)), jobs
    ):
        rows.append(row)
        progress(len(rows), samples)
    tricks = dict(zip(view.choices, zip(*rows, strict=True), strict=True))
    made = {choice: sum(count >= quota for count in counts) for choice, counts in tricks.items()}
    ranked = sorted(tricks, key=lambda choice: (-sum(tricks[choice]), -made[choice]))
    choices = tuple(
        Choice(
            choice,
            mean_of(tricks[choice], 0, HAND_SIZE),
            share_of(made[choice], samples),
            mean_of(
                [best - this for best, this in zip(tricks[ranked[0]], tricks[choice], strict=True)]
            ),
        )
        for choice in ranked
    )
    return Advice(
        view.rules,
        view.phase,
        seat,
        quota,
        view.hand,
        view.trump,
        view.trick,
        seed,
        samples,
        choices,
    )
