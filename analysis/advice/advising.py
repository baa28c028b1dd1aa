"""Advice on a view, with hidden hands or with open ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from threetwofive.analysis.advice.open_hands import SAMPLES, solved_choices
from threetwofive.analysis.advice.results import Advice
from threetwofive.analysis.explaining.causes import Voice
from threetwofive.analysis.trained.player import is_compiled
from threetwofive.analysis.trained.weights import Weights
from threetwofive.common.errors import InputError
from threetwofive.engine.shuffling import stream
from threetwofive.engine.view import View
from threetwofive.spec.seats import PerSeat


def advice_on(
    views: Sequence[View],
    weights: Weights | None,
    seed: int,
    samples: int | None,
    jobs: int,
    progress: Callable[[int, int | None], None],
) -> Advice:
    """With no `weights` to play them out, the deals are solved with open hands.

    `views` are alike but for something that the player did not say.
    """
    view, random = views[0], stream(seed, "advice")
    reason = ""
    if not is_compiled():
        raise InputError(
            "Advice needs the compiled search. Install a C compiler, then reinstall threetwofive."
        )
    from threetwofive.analysis.sure_tricks import sure_tricks

    sure = sure_tricks(view)
    if weights is None:
        effective = samples = samples or SAMPLES
        choices = solved_choices(views, samples, random, jobs, progress)
    else:
        from threetwofive.analysis.advice.playing_out import played_out, usual_samples
        from threetwofive.analysis.advice.ranking import effective_samples, ranked_choices
        from threetwofive.analysis.explaining.hidden_hands import from_the_seat

        samples = samples or usual_samples(view)
        played = played_out(views, samples, weights, random, progress)
        choices = ranked_choices(view, played, weights)
        effective = round(effective_samples(played.weights))
        if worse := next((each.choice for each in choices if not each.is_close), None):
            reason = from_the_seat(view, played, choices[0].choice, worse, sure, Voice(view.seat))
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
        tuple(replace(each, sure=sure[each.choice]) if sure else each for each in choices),
        effective,
        PerSeat(view.totals),
        open_hands=weights is None,
        reason=reason,
    )
