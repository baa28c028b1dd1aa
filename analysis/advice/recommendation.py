"""Advice on a view."""

from collections.abc import Callable, Mapping, Sequence

from threetwofive.analysis.advice.adviser import Adviser
from threetwofive.analysis.advice.playouts import usual_samples
from threetwofive.analysis.advice.ranking import effective_samples
from threetwofive.analysis.advice.results import Advice
from threetwofive.analysis.reasons.hidden_hands import FromTheSeat, from_the_seat
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.chance import stream
from threetwofive.engine.view import View
from threetwofive.spec.seats import PerSeat, Seat


def advice_on(
    views: Sequence[View],
    weights: Weights,
    seed: int,
    samples: int | None,
    progress: Callable[[int, int | None], None],
    names: Mapping[Seat, str] | None = None,
) -> Advice:
    """`views` are alike but for something that the player did not say."""
    view, adviser, samples = views[0], Adviser(views, weights), samples or usual_samples(views[0])
    played, ranked = adviser.weighed(samples, stream(seed, "advice"), progress)
    best, reason = next(iter(ranked)), FromTheSeat("", None)
    if worse := next((choice for choice, each in ranked.items() if not each.is_close), None):
        reason = from_the_seat(view, played, best, worse, adviser.sure, Voice(view.seat, names))
    return Advice(
        view.rules,
        view.phase,
        view.seat,
        view.quotas[view.seat.slot],
        view.hand,
        view.trump,
        view.trick,
        seed,
        samples,
        tuple(ranked.values()),
        round(effective_samples(played.weights)),
        PerSeat(view.totals),
        *reason,
    )
