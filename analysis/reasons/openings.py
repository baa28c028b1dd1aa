"""Why one call, or one choice to pull or to owe, beats another from a seat's view."""

from collections import Counter

from threetwofive.analysis.advice.playouts import PlayedOut
from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.common.wording import percent
from threetwofive.engine.tricks import law_for
from threetwofive.engine.view import View
from threetwofive.spec.cards import SUITS, Card, Trump, cards_of
from threetwofive.spec.phases import PULL
from threetwofive.spec.seats import Seat

_DEALS_LOOKED_AT = 40


def quota_chance(played: PlayedOut, choice: str, seat: Seat) -> float:
    tricks, quotas = played.tricks_and_quotas(choice, seat)
    return float(played.weights @ (tricks >= quotas) / played.weights.sum())


def _held(view: View, trump: str) -> list[tuple[int, Card]]:
    """The trumps from the top, each with how many of the pack's beat it."""
    law = law_for(view.rules, Trump(trump))
    return sorted((law.beaters[c].bit_count(), c) for c in cards_of(view.mask & law.trumps))


def call_in_words(view: View, right: str, wrong: str, voice: Voice) -> str:
    """Empty unless the cards in hand favour the right call in a way that a player would see."""
    if not {right, wrong} <= set(SUITS):
        return ""
    ours, theirs = _held(view, right), _held(view, wrong)
    better, worse = (" ".join(card for _, card in each) or "none" for each in (ours, theirs))
    pairs = [(a, b) for (a, _), (b, _) in zip(ours, theirs, strict=False)]
    seen = f"Among {voice.whose(view.seat)} first cards, {' '.join(view.hand)},"
    than = f"than {answer_word(wrong)}"
    if len(ours) > len(theirs):
        return f"{seen} {answer_word(right)} give more trumps {than}: {better} against {worse}."
    if any(a < b for a, b in pairs) and all(a <= b for a, b in pairs):
        return f"{seen} {answer_word(right)} give higher trumps {than}: {better} against {worse}."
    if ours and theirs and theirs[0][0] == 0 < ours[0][0]:
        return (
            f"{seen} {theirs[0][1]} is likely to win whatever is trumps, while {better} "
            f"{'need' if ours[1:] else 'needs'} the help of being trumps."
        )
    return ""


def debt_in_words(view: View, played: PlayedOut, right: str, wrong: str, voice: Voice) -> str:
    """Owing keeps the hand and raises the quota, so tricks alone would mislead."""

    def result(choice: str) -> tuple[float, str]:
        figures = played.tricks_and_quotas(choice, view.seat)
        tricks, quota = figures @ played.weights / played.weights.sum()
        return float(tricks - quota), f"{tricks:.1f} tricks towards a quota of {round(quota, 1):g}"

    (more, better), (fewer, worse) = result(right), result(wrong)
    return (
        f"In the imagined deals, choosing to {right} gives {voice.who(view.seat)} {better}, and "
        f"choosing to {wrong} {worse}."
    ) * (more > fewer)


def pull_in_words(view: View, played: PlayedOut, right: str, voice: Voice) -> str:
    """By the card that a pull most often lets the seat part with."""
    deals, gone = range(min(len(played.weights), _DEALS_LOOKED_AT)), Counter[Card]()
    for deal in deals:
        hand = played.continuation(PULL, deal, view.seat).start.masks[view.seat.slot]
        gone.update(cards_of(view.mask & ~hand))
    does = "lets {} trade a poor card for a better one" if right == PULL else "costs {} a card too"
    move, goes = (
        ("An exchange", "is given") if view.law.course.has_gifts else ("A pull", "goes back")
    )
    return "".join(
        f"{move} {does.format(voice.who(view.seat))}: {card} {goes} in "
        f"{percent(times / len(deals))} of the imagined deals."
        for card, times in gone.most_common(1)
    )
