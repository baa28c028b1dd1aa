"""A review, move by move."""

from collections.abc import Iterable

from threetwofive.analysis.review import DealReview, Review, Step
from threetwofive.common.wording import counted, listed
from threetwofive.display.positions import show_position, split_text
from threetwofive.display.screen import Screen
from threetwofive.engine.phases import Phase
from threetwofive.spec.seats import SEATS

REVIEW_HEADINGS = ("When", "Seat", "Choice", "Guaranteed 5-3-2", "Remark")
REVIEW_NOTE = (
    "Guaranteed: the tricks that each seat can force from there with all hands open, those already "
    "won included. A gift raised a rival's guarantee when another choice, as good for its maker, "
    "would not have."
)
HINDSIGHT_NOTE = (
    "Trump calls and returns are judged in hindsight: on all ten cards of every hand, with the "
    "exchanges made so far. The player could not see these."
)


def remark(step: Step) -> str:
    parts = [
        f"Gives {counted(gift.tricks, 'trick')} to seat {gift.seat}; "
        f"{listed(gift.instead, 'or')} would not."
        for gift in step.gifts
    ]
    if step.cost:
        parts.insert(
            0, f"Costs {counted(step.cost, 'trick')}; {listed(step.better, 'or')} would not."
        )
    return " ".join(parts)


def review_rows(deal: DealReview) -> list[list[str]]:
    rows = []
    last = None
    for step in deal.steps:
        when = f"trick {step.trick}" if step.trick else str(step.phase)
        values = split_text(step.guaranteed.in_order)
        rows.append(["" if when == last else when, step.seat, step.choice, values, remark(step)])
        last = when
    return rows


def verdict(deal: DealReview) -> str:
    plays = [step for step in deal.steps if step.phase == Phase.PLAY]
    costs = {seat: sum(step.cost for step in plays if step.seat == seat) for seat in SEATS}
    losses = [f"seat {seat} lost {counted(cost, 'trick')}" for seat, cost in costs.items() if cost]
    return f"In the play, {listed(losses) or 'no card cost its player a guaranteed trick'}."


def show_review(screen: Screen, review: Review) -> None:
    show_deals(screen, review.deals)


def show_deals(screen: Screen, deals: Iterable[DealReview]) -> None:
    phases: set[Phase] | None = None
    for deal in deals:
        phases = {*(phases or ()), *(step.phase for step in deal.steps)}
        if deal.names:
            who = ", ".join(f"{name} in seat {seat}" for seat, name in deal.names.items())
            screen.say(f"Deal {deal.number}: {who}", "bold")
        show_position(screen, deal.position)
        screen.say(f"Guaranteed from here: {split_text(deal.guaranteed.in_order)}.")
        screen.say()
        screen.table(REVIEW_HEADINGS, review_rows(deal))
        screen.say()
        screen.say(verdict(deal))
        screen.say()
    if phases is None:
        screen.say("There is nothing to review: no deal has reached its trump.")
        return
    screen.note(REVIEW_NOTE)
    if phases - {Phase.PLAY}:
        screen.note(HINDSIGHT_NOTE)
