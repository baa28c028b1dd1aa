"""The verdict from a seat's own view, by advice, and how it meets the exact one."""

from dataclasses import replace
from random import Random

from threetwofive.analysis.advice.playing_out import (
    PlayedOut,
    equal_choices,
    played_out,
    usual_samples,
)
from threetwofive.analysis.advice.ranking import ranked_choices
from threetwofive.analysis.advice.results import Choice
from threetwofive.analysis.explaining.causes import Voice
from threetwofive.analysis.explaining.hidden_hands import choice_in_words, from_the_seat
from threetwofive.analysis.explaining.open_hands import against_the_defence
from threetwofive.analysis.review.cases import Case, Turn
from threetwofive.analysis.review.exact import whole
from threetwofive.analysis.review.results import Step, Verdict
from threetwofive.analysis.sure_tricks import sure_tricks
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.phases import Phase
from threetwofive.engine.position import Position
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Search
from threetwofive.spec.cards import Card, Trump

#: A choice is wrong if the best is ahead beyond the sampling error, and by one of these.
LEAST_TRICKS, LEAST_WINS = 0.3, 0.08
_FIRST_LOOK = 4  # It takes this many times fewer samples.


def _is_wrong(made: Choice) -> bool:
    wins = made.wins_behind.value if made.wins_behind else 0
    return not made.is_close and (made.behind.value >= LEAST_TRICKS or wins >= LEAST_WINS)


def _weighed(
    view: View, choice: str, weights: Weights, random: Random
) -> tuple[PlayedOut, dict[str, Choice]]:
    """The choices, best first. Unless a first look clears the one made, they are weighed anew."""
    for samples in (usual_samples(view) // _FIRST_LOOK, usual_samples(view)):
        played = played_out([view], samples, weights, random, lambda done, total: None)
        ranked = {each.choice: each for each in ranked_choices(view, played, weights)}
        made = ranked[choice]
        if made.behind.high < LEAST_TRICKS / 2 and not _is_wrong(made):
            break
    return played, ranked


def _as_the_cards_lay(
    search: Search, case: Case, turn: Turn, step: Step, best: str, voice: Voice
) -> str:
    deal, right = turn.deal, best if best in step.better else step.better[-1]

    def start(choice: str) -> tuple[Position, Card | None]:
        if deal.phase == Phase.TRUMP:
            return whole(deal, Trump(choice)), None
        if deal.position:
            return deal.position, Card(choice)
        return whole(deal.after(choice), case.trump), None

    if step.position is None:  # More cards have yet to go, so there is no one line.
        return f"With open hands, {right} guarantees {step.cost} more."
    choices = {choice: start(choice) for choice in (right, step.choice)}
    return against_the_defence(search, step.seat, choices, voice, "As the cards lay, with")


def with_verdict(
    search: Search, case: Case, turn: Turn, step: Step, weights: Weights, random: Random
) -> Step:
    view, voice = case.view(turn.deal), Voice(names=case.names)
    if view is None or len(equal_choices(view)) < 2:
        return step
    played, ranked = _weighed(view, turn.choice, weights, random)
    best, made = next(iter(ranked.values())), ranked[turn.choice]
    usual = ranked[Trained(weights).choose(view, random)]
    sure, is_wrong = sure_tricks(view), _is_wrong(made)
    has_quota = not (case.given and case.given.stands_alone)
    quota, right = view.quotas[view.seat.slot], choice_in_words(best.choice)
    gave_up = bool(has_quota and sure and sure[turn.choice] < quota <= max(sure.values()))
    if is_wrong:
        # A blind pull has no exact verdict, so nothing shows that it was lucky.
        verdict = (
            Verdict.MISTAKE
            if step.cost or step.phase in (Phase.PULL, Phase.DEBT)
            else Verdict.LUCKY
        )
        if made.behind.value >= LEAST_TRICKS or not made.wins_behind:
            by = f"{made.behind.value:.1f} tricks on average"
        else:
            by = f"{100 * made.wins_behind.value:.0f} points in the chance of winning the match"
        parts = [
            f"From that seat, {right} was better by {by}.",
            from_the_seat(view, played, best.choice, turn.choice, sure, voice),
        ]
    else:
        verdict = Verdict.UNLUCKY if step.cost else Verdict.GOOD
        parts = ["From that seat, no other choice was clearly better."]
    if gave_up and sure:
        safe = max(reversed(sure), key=sure.__getitem__)
        parts.append(f"It gave up a sure quota, which {safe} makes however the cards lie.")
    if step.cost:
        parts.append(_as_the_cards_lay(search, case, turn, step, best.choice, voice))
    elif verdict == Verdict.LUCKY:
        parts.append("As the cards lay, it cost no guaranteed trick.")
    return replace(
        step,
        verdict=verdict,
        loss=max(made.behind.value, 0.0),
        tricks_lost=usual.tricks.value - made.tricks.value,
        points_lost=usual.points.value - made.points.value,
        best=best.choice,
        makes_quota=(best.makes_quota.value, made.makes_quota.value) if has_quota else None,
        sure=sure[turn.choice] if sure else None,
        gave_up_quota=gave_up,
        reason=" ".join(filter(None, parts)),
    )
