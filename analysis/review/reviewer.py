"""A deal's whole review."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.cases import Case, Decision
from threetwofive.analysis.review.costs import with_its_cost, with_its_gift
from threetwofive.analysis.review.exact import exact_steps, whole
from threetwofive.analysis.review.gaps import claim_in_words, gaps_in
from threetwofive.analysis.review.moments import deciding_steps, lasting_gifts, moments_at
from threetwofive.analysis.review.results import DealReview
from threetwofive.analysis.trained.player import Trained
from threetwofive.engine.chance import stream
from threetwofive.engine.position import Position
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Search
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS, PerSeat, Seat


def _starts(case: Case) -> Iterator[Position | None]:
    """The first of these that is known is where the review begins."""
    yield case.given
    yield from (turn.position for turn in case.turns)
    last = case.claim.before if case.claim else case.end
    yield last.position if last.phase == Phase.PLAY else None
    for deal, _, _ in case.turns:
        if case.end.law.trump and deal.phase == Phase.TRUMP and not any(deal.unknown):
            yield whole(deal, case.end.law.trump)


def _view_at(case: Case, at: int) -> View | None:
    """None unless it is the same however the unknown cards lay."""
    view = case.view(case.turns[at])
    return view if all(case.view(turns[at]) == view for turns in case.other_turns) else None


def reviewed(
    case: Case, expert: Trained | None, seed: int, seats: Collection[Seat] = SEATS
) -> DealReview:
    """Of these seats' choices. With no `expert`, it has the exact verdict alone."""
    search, end = current_search(), case.end
    exact = exact_steps(search, case, of_every_kind=expert is not None)
    judged = {at: step for at, step in exact.items() if step.seat in seats}
    views = {at: _view_at(case, at) for at in judged} if expert else {}
    unseen = [at for at, view in views.items() if view is None]
    start = next(filter(None, _starts(case)), None)
    has_quotas = not (case.given and case.given.stands_alone)
    review = DealReview(
        case.given.rules if case.given else end.rules,
        case.number,
        case.names,
        start,
        PerSeat(search.guarantees(start)) if start else None,
        tuple(judged.values()),
        end.quotas if has_quotas else None,
        end.tricks if has_quotas and end.phase == Phase.OVER else None,
        case.points if has_quotas and end.phase == Phase.OVER else None,
        claim=claim_in_words(search, case.claim, Voice(names=case.names)) if case.claim else None,
        unjudged=tuple(gaps_in(case, judged, unseen, seats, in_full=expert is not None)),
    )
    if expert:
        from threetwofive.analysis.review.accounts import accounts_of
        from threetwofive.analysis.review.seat_verdicts import with_its_chance, with_verdict

        first_cards = {step.seat: at for at, step in reversed(judged.items()) if step.trick}
        for number, at in enumerate(exact):
            if view := views.get(at):
                random = stream(seed, "review", case.number, number)
                judged[at] = with_verdict(
                    case, case.turns[at], view, judged[at], expert.weights, random
                )
                if has_quotas and at in first_cards.values() and not judged[at].verdict:
                    judged[at] = with_its_chance(view, judged[at], expert.weights, random)
        review, random = (
            replace(review, steps=tuple(judged.values())),
            stream(seed, "account", case.number),
        )
        review = replace(review, accounts=accounts_of(case, review, seats, expert.weights, random))
    return _explained(search, case, review, [case.turns[at] for at in judged])


def _explained(search: Search, case: Case, review: DealReview, turns: list[Decision]) -> DealReview:
    """A gift is told if it lasted and has a cause, and is a moment if nothing else is."""
    steps = [
        with_its_cost(search, case, turn, step) if step.cost and not step.reason else step
        for turn, step in zip(turns, review.steps, strict=True)
    ]
    deciding = deciding_steps(review)
    for at, gift in lasting_gifts(review):
        if not steps[at].reason:
            told = with_its_gift(search, case, turns[at], steps[at], gift)
            if told.evidence and told.evidence.cause:
                steps[at], deciding = told, deciding or [at] * bool(review.tricks)
    review = replace(review, steps=tuple(steps))
    return replace(review, moments=moments_at(review, deciding))
