"""The verdict from a seat's own view, by advice, and how it meets the exact one."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from threetwofive.analysis.advice.adviser import Adviser, Weighed
from threetwofive.analysis.advice.playouts import equal_choices, usual_samples
from threetwofive.analysis.advice.results import Choice
from threetwofive.analysis.reasons.contest import choice_in_words
from threetwofive.analysis.reasons.hidden_hands import from_the_seat
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.cases import Case, Decision
from threetwofive.analysis.review.results import ReviewedChoice, Verdict
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.common.wording import percent
from threetwofive.engine.view import View
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.phases import Phase

#: A choice is wrong if the best is ahead beyond the sampling error, and by one of these.
LEAST_TRICKS, LEAST_WINS = 0.3, 0.08
#: Or by this in the chance of winning the match, if that is half of all the chance there was.
_LEAST_OF_A_SMALL_CHANCE = 0.03
#: From this share of those, a gap that is too small to be wrong is marked as small.
_WORTH_TELLING = 0.4
_FIRST_LOOK = 4  # It takes this many times fewer samples.


class Judgment(NamedTuple):
    weighed: Weighed
    gap: float  # From the best choice. It is 1 where a choice becomes wrong.
    is_proved_as_good: bool  # Whatever the estimate said.

    @property
    def is_wrong(self) -> bool:
        return self.gap >= 1


def _gap(best: Choice, tricks: float, wins: float) -> float:
    least_wins = min(LEAST_WINS, max(best.wins.value / 2, _LEAST_OF_A_SMALL_CHANCE))
    return max(tricks / LEAST_TRICKS, wins / least_wins)


def clear_gap(best: Choice, made: Choice) -> float:
    """Tricks that are clearly lost for nothing count even if the match hardly hangs on them."""
    if not made.is_close:
        return _gap(best, made.behind.value, made.wins_behind.value)
    buys_something = made.wins_behind.high < 0 or made.points.value > best.points.value
    return 0 if buys_something or made.behind.low <= 0 else _gap(best, made.behind.value, 0)


def judgment_of(adviser: Adviser, choice: str, random: Random) -> Judgment:
    """Unless a first look clears the choice, all are weighed anew."""
    usual = usual_samples(adviser.view)
    for samples in (usual // _FIRST_LOOK, usual):
        weighed = adviser.weighed(samples, random)
        best, made = weighed.best, weighed.ranked[choice]
        if _gap(best, made.behind.high, made.wins_behind.high) < _WORTH_TELLING:
            break
    gap = clear_gap(best, made)
    is_cleared = gap >= _WORTH_TELLING and adviser.is_proved_as_good(choice, best.choice)
    return Judgment(weighed, 0 if is_cleared else gap, is_cleared)


def _lead_in_words(best: Choice, made: Choice) -> str:
    """By the one measure on which the gap is judged."""
    right = choice_in_words(best.choice)
    right = f"naming {right}" if best.choice in tuple(Trump) else right
    right = right if isinstance(best.choice, Card) else right.capitalize()
    by_wins = 0 if made.is_close else _gap(best, 0, made.wins_behind.value)
    if _gap(best, made.behind.value, 0) >= min(by_wins, 1):
        return f"{right} was better by {made.behind.value:.1f} tricks on average."
    chances = (percent(each.wins.value) for each in (best, made))
    return "{} gave a {} chance of winning the match, against {}.".format(right, *chances)


def with_its_chance(
    view: View, step: ReviewedChoice, weights: Weights, random: Random
) -> ReviewedChoice:
    """For a card that was no real choice, and so has no verdict to bring a chance of the quota."""
    weighed = Adviser([view], weights).weighed(usual_samples(view) // _FIRST_LOOK, random)
    chance = weighed.best.makes_quota.value
    return replace(step, makes_quota=(chance, chance))


def with_verdict(
    case: Case,
    turn: Decision,
    view: View,
    step: ReviewedChoice,
    weights: Weights,
    random: Random,
) -> ReviewedChoice:
    """It has a reason unless what it cost as the cards lay tells the story."""
    voice, choice = Voice(names=case.names), turn.choice
    if choice is None or len(equal_choices(view)) < 2:
        return step
    adviser = Adviser([view], weights)
    judgment, sure = judgment_of(adviser, choice, random), adviser.sure
    (played, ranked), made = judgment.weighed, judgment.weighed.ranked[choice]
    best, usual = judgment.weighed.best, ranked[Trained(weights).choose(view, random)]
    if judgment.is_proved_as_good:  # So no estimate is held against it.
        best = usual = made
    is_a_small_gap = _WORTH_TELLING <= judgment.gap < 1
    has_quota = not (case.given and case.given.stands_alone)
    quota = view.quotas[view.seat.slot]
    gave_up = bool(has_quota and sure and sure[choice] < quota <= max(sure.values()))
    verdict = Verdict.UNLUCKY if step.cost else Verdict.GOOD
    if judgment.is_wrong:  # A blind pull has no exact verdict, so nothing shows that it was lucky.
        has_cost = step.cost or step.phase in (Phase.PULL, Phase.DEBT)
        verdict = Verdict.MISTAKE if has_cost else Verdict.LUCKY
    reason, evidence = "", None
    if judgment.is_wrong and best.choice not in step.better:
        why, evidence = from_the_seat(view, played, best.choice, choice, sure, voice)
        is_told = why or not step.cost  # Otherwise the open hands may show a cause.
        reason = f"{_lead_in_words(best, made)} {why}".strip() if is_told else ""
    elif gave_up and not step.cost:
        safe = max(reversed(sure), key=sure.__getitem__)
        reason = f"It gave up a sure quota, which {safe} makes however the cards lie."
    return replace(
        step,
        verdict=verdict,
        loss=max(best.tricks.value - made.tricks.value, 0.0),
        tricks_lost=usual.tricks.value - made.tricks.value,
        points_lost=usual.points.value - made.points.value,
        best=best.choice,
        makes_quota=(best.makes_quota.value, made.makes_quota.value) if has_quota else None,
        sure=sure[choice] if sure else None,
        gave_up_quota=gave_up,
        small_gap=is_a_small_gap,
        first_cards=tuple(view.hand) if view.phase == Phase.TRUMP else None,
        reason=reason,
        evidence=evidence,
    )
