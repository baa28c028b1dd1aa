"""Why one choice beats another from a seat's view, in the deals that fit it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from threetwofive.analysis.advice.playouts import PlayedOut
from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.analysis.reasons.diagnosis import causes_in
from threetwofive.analysis.reasons.evidence import Cause, Fate, Link, Reason, Yardstick
from threetwofive.analysis.reasons.openings import (
    call_in_words,
    debt_in_words,
    pull_in_words,
    quota_chance,
)
from threetwofive.analysis.reasons.voice import Voice, suit_word
from threetwofive.common.wording import counted, listed, percent
from threetwofive.engine.view import View
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import Card, set_of
from threetwofive.spec.phases import DECLINE, Phase
from threetwofive.spec.seats import SEATS

_DEALS_LOOKED_AT, _FEWEST_ALIKE = 40, 10
_DEALS_COUNTED, _LEAST_COUNTED = 100, 12
_LEAST_TRICKS, _LEAST_CHANCE = 0.05, 0.03
#: No rival is named, nor any card of theirs, since those change from deal to deal.
_RISKS = {
    Link.DRAWS_TRUMPS: "a side winner is ruffed, which drawing trumps first would have saved",
    Link.TAKES_NOW: "{card} would have won this trick, and kept back it wins none",
    Link.WINS_CHEAPLY: "{card} would have won this trick too, and kept {wrong} for another",
    Link.GUARDS: "{card} has lost a guard, and falls under a higher card",
    Link.WAITS: "{card} would have won if the others had been left to lead {suit}",
    Link.SETS_UP: "{right} would have brought out higher {suit}, and set up {card}",
    Link.SHORTENS: "{right} would have shortened {whose} {won_on}, ready to ruff them",
    Link.FORCES_A_RUFF: "{right} would have cost a rival a trump to ruff it",
    Link.GAINS_THE_LEAD: "{right} would have won the lead, to cash {card}",
    Link.KEEPS_AN_ENTRY: "{wrong} was needed later, to win back the lead and cash {card}",
    Link.EXITS: "{who} must later lead {card}, which would have won on a rival's lead",
    Link.KEEPS_TRUMPS: "it uses up a trump, and the trumps then take a trick fewer",
    Link.ARMS: "it comes back to beat {card}",
    Link.MAKES_FOLLOW: "{card} is ruffed, where giving {right} would have made a rival follow",
}
_RISKS_OF_THE_CHOSEN = {
    Fate.GIVEN: "",  # That would be to say nothing, so its chance of a trick is told instead.
    Fate.SPENT: "it is wasted here, and kept back it would have won a later trick",
    Fate.RUFFED: "it is ruffed, and kept back it would have won a later trick",
    Fate.OVERRUFFED: "it is overruffed, and kept back it would have won a later trick",
    Fate.BEATEN: "a higher card beats it, and kept back it would have won a later trick",
}


class FromTheSeat(NamedTuple):
    words: str  # Empty if there is no one cause to tell.
    evidence: Reason | None  # A deal that fits the view, in which the right choice takes more.


def _has_one_layout(reason: Reason) -> bool:
    """Pulls and discards that follow a choice may give each line other hands."""
    right, wrong = reason.right, reason.wrong
    chosen = set_of(each.choice for each in (right, wrong) if isinstance(each.choice, Card))
    return not any(
        (a ^ b) & ~chosen for a, b in zip(right.start.masks, wrong.start.masks, strict=True)
    )


def _risk(reason: Reason, cause: Cause, voice: Voice) -> str:
    assert cause.card is not None
    assert cause.link is not None
    right, law = reason.right, reason.right.start.law
    is_chosen = cause.link == Link.PLAYS_IT
    return (_RISKS_OF_THE_CHOSEN[cause.fate] if is_chosen else _RISKS[cause.link]).format(
        card=cause.card,
        right=right.choice,
        wrong=reason.wrong.choice,
        who=voice.who(reason.seat),
        whose=voice.whose(reason.seat),
        suit=suit_word(law, cause.card),
        won_on=suit_word(law, right.trick_with(cause.card).led),
    )


def _risk_in_words(reason: Reason | None, voice: Voice) -> str:
    if not (reason and reason.cause and reason.share) or reason.cause.fate == Fate.GIVEN:
        return ""
    return (
        f"Choosing {reason.wrong.choice} instead of {reason.right.choice} can cost a trick. "
        "In the imagined deals where it does, that is "
        f"{'mostly' if reason.share > 1 / 2 else 'often'} because "
        f"{_risk(reason, reason.cause, voice)}."
    )


def _spread(weights: Numbers, count: int) -> Counter[int]:
    """So many deals, evenly spaced by weight."""
    sums = np.cumsum(weights)
    marks = (2 * np.arange(count) + 1) * sums[-1] // (2 * count)
    return Counter(np.searchsorted(sums, marks, side="right").tolist())


def likely_reason(view: View, played: PlayedOut, right: str, wrong: str) -> Reason | None:
    """A deal in which the right choice takes more. It has any cause that many of them share."""
    seat = view.seat
    gains = played.endings[right][:, seat.slot] > played.endings[wrong][:, seat.slot]
    if (
        not played.weights @ gains
        or view.phase in (Phase.DEBT, Phase.PULL)
        or DECLINE in (right, wrong)
    ):
        return None
    counts, examples = Counter[str](), dict[str, Reason]()
    for deal, times in _spread(played.weights * gains, _DEALS_LOOKED_AT).items():
        lines = [played.continuation(choice, deal, seat) for choice in (right, wrong)]
        reason = Reason(seat, Yardstick.ONE_DEAL, lines[0], lines[1], None)
        examples.setdefault("", reason)
        causes = causes_in(seat, *lines) if view.trump and _has_one_layout(reason) else ()
        held = (each for each in causes if each.card and each.card.bit & view.mask)
        for risk, cause in {_risk(reason, each, Voice()): each for each in held}.items():
            counts[risk] += times
            examples.setdefault(risk, replace(reason, cause=cause))
    for risk, alike in counts.most_common(1):
        if alike >= _FEWEST_ALIKE:
            return replace(examples[risk], share=alike / _DEALS_LOOKED_AT)
    return examples[""]


def _winner_in_words(view: View, played: PlayedOut, right: str, wrong: str) -> str:
    """The card whose chance of a trick suffers most. One of the two chosen says more."""
    wins = {choice: Counter[str]() for choice in (right, wrong)}
    for deal, times in _spread(played.weights, _DEALS_COUNTED).items():
        for choice, counts in wins.items():
            winners = played.continuation(choice, deal, view.seat).winners(view.seat)
            counts.update(dict.fromkeys(winners, times))
    # Which of some equal cards wins is an accident, so they are counted together.
    runs = view.law.runs(view.mask, (view.unseen | set_of(view.trick)) & ~view.mask)
    loss = {run: sum(wins[right][card] - wins[wrong][card] for card in run) for run in runs}
    losers = [run for run in runs if loss[run] >= _LEAST_COUNTED]
    if not losers:
        return ""
    run = max(losers, key=lambda run: (right in run or wrong in run, loss[run]))
    better, worse = (sum(wins[each][card] for card in run) for each in (right, wrong))
    if run[1:]:
        return (
            f"On average {listed(run)} win {better / _DEALS_COUNTED:.1f} tricks between them after "
            f"{right}, and {worse / _DEALS_COUNTED:.1f} after {wrong}."
        )
    opening = f"Of {_DEALS_COUNTED} imagined deals, {run[0]} wins a trick in {better}"
    if view.phase == Phase.GIVE:  # A card that is given may come straight back.
        return f"{opening} after giving {right}, and in {worse} after giving {wrong}."
    if run[0] == wrong and view.phase != Phase.PLAY:
        return f"{opening} if it is kept."
    now, kept = "if played now", "if kept back"
    ways = {right: (now, kept), wrong: (kept, now)}
    good, bad = ways.get(run[0], (f"after {right}", f"after {wrong}"))
    return f"{opening} {good}, and in {worse} {bad}."


def _quotas_in_words(view: View, played: PlayedOut, right: str, wrong: str, voice: Voice) -> str:
    """The seat's own chance of the quota if that suffers most, or else a rival's that gains."""
    chances = {
        seat: [quota_chance(played, choice, seat) for choice in (right, wrong)] for seat in SEATS
    }
    harm = {s: (a - b) * (1 if s == view.seat else -1) for s, (a, b) in chances.items()}
    seat = max(SEATS, key=harm.__getitem__)
    if harm[seat] < _LEAST_CHANCE:
        return ""
    better, worse = map(percent, chances[seat])
    does = "hurts" if seat == view.seat else "helps"
    return (
        f"The choice of {answer_word(wrong)} {does} {voice.whose(seat)} quota, which is then made "
        f"in {worse} of the imagined deals, against {better} with {answer_word(right)}."
    )


def from_the_seat(
    view: View,
    played: PlayedOut,
    right: str,
    wrong: str,
    sure: Mapping[str, int] | None,
    voice: Voice,
) -> FromTheSeat:
    """One cause, or else the figure that shows most. Nothing favours the wrong choice."""
    more = played.weights @ (played.endings[right] - played.endings[wrong])[:, view.seat.slot]
    costs_tricks = more / played.weights.sum() > _LEAST_TRICKS
    evidence = likely_reason(view, played, right, wrong) if costs_tricks else None
    words = "" if view.guessed & view.mask else _risk_in_words(evidence, voice)
    if not words and sure and sure[right] > sure[wrong]:
        fewer = f"only {sure[wrong]}" if sure[wrong] else "none"
        words = f"{right} makes {counted(sure[right], 'trick')} certain, and {wrong} {fewer}."
    elif view.phase in (Phase.REDEAL, Phase.DEBT):
        words = debt_in_words(view, played, right, wrong, voice)
    elif view.phase == Phase.PULL:
        words = pull_in_words(view, played, right, voice)
    elif view.phase == Phase.TRUMP:
        words = call_in_words(view, right, wrong, voice)
    elif costs_tricks and view.trump and not words and not view.guessed & view.mask:
        words = _winner_in_words(view, played, right, wrong)
    if not (words or costs_tricks):
        words = _quotas_in_words(view, played, right, wrong, voice)
    return FromTheSeat(words, evidence)
