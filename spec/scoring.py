"""Clauses on points and the end of the match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from threetwofive.common.wording import counted
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.clause import Chapter
from threetwofive.spec.logic import Logic, Number, Truth
from threetwofive.spec.seats import SEATS, Seat

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules


_SCORES = {
    "overtricks": "Score one point for each trick over your quota. Falling short scores 0.",
    "signed": "Score one point for each trick over your quota, and lose one for each under it.",
    "tricks": "Score one point for each trick.",
}


@Chapter.POINTS.clause("score", lambda rules: _SCORES[rules.scoring])
def trick_points(logic: Logic, rules: Rules, seat: Seat, tricks: Number, quota: Number) -> Number:
    surplus = tricks - quota
    against_quota = logic.number_if(rules.scoring == "signed", surplus, logic.most(surplus, 0))
    return logic.number_if(rules.scoring == "tricks", tricks, against_quota)


@Chapter.POINTS.clause(
    "slam-bonus",
    lambda rules: f"Taking all ten tricks adds {counted(rules.slam_bonus, 'point')}.",
    when=lambda logic, rules: rules.slam_bonus != 0,
)
def slam_bonus(logic: Logic, rules: Rules, seat: Seat, tricks: Number, quota: Number) -> Number:
    return logic.number_if(tricks == HAND_SIZE, rules.slam_bonus)


def points(logic: Logic, rules: Rules, seat: Seat, tricks: Number, quota: Number) -> Number:
    return sum(
        logic.number_if(clause.in_force(logic, rules), clause(logic, rules, seat, tricks, quota))
        for clause in rules.clauses.of(Chapter.POINTS)
    )


def points_of_all(
    logic: Logic, rules: Rules, tricks: Sequence[Number], quotas: Sequence[Number]
) -> tuple[Number, ...]:
    return tuple(points(logic, rules, *each) for each in zip(SEATS, tricks, quotas, strict=True))


@Chapter.ENDING.clause(
    "match-end",
    lambda rules: (
        "The match ends after a deal that leaves a player with "
        f"{counted(rules.end.target, 'point')} or more."
        if rules.end.kind == "points"
        else f"The match ends after {counted(rules.end.target, 'deal')}."
    ),
)
def end_is_reached(logic: Logic, rules: Rules, totals: Sequence[Number], deals: Number) -> Truth:
    target = logic.case(rules.end, lambda end: end.target)
    by_points = logic.case(rules.end, lambda end: end.kind == "points")
    return logic.any(
        logic.all(by_points, logic.any(*(total >= target for total in totals))),
        logic.all(logic.no(by_points), deals >= target),
    )


@Chapter.ENDING.clause(
    "match-winner",
    lambda rules: (
        "The highest total wins. "
        + (
            "If the lead is tied, play on."
            if rules.tie == "play-on"
            else "Players tied for the lead share the win."
        )
    ),
)
def winners(logic: Logic, rules: Rules, totals: Sequence[Number], deals: Number) -> list[Truth]:
    """For each total, whether its player has won. The match goes on until someone has."""
    leads = [logic.all(*(total >= other for other in totals)) for total in totals]
    decided = logic.any(rules.tie == "share", logic.how_many(*leads) == 1)
    over = logic.all(end_is_reached(logic, rules, totals, deals), decided)
    return [logic.all(over, is_leading) for is_leading in leads]
