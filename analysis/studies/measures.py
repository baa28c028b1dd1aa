"""What a study measures. Each measure is a formula on sums over independent deals or matches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.studies.columns import Columns
from threetwofive.analysis.studies.plan import Arm
from threetwofive.spec import dealing, pulls, scoring
from threetwofive.spec.array_logic import ARRAYS
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

Sums: TypeAlias = Mapping[str, Any]
Terms: TypeAlias = dict[str, NDArray[np.float64]]


def _nothing(rules: Rules) -> object:
    return None


def _scoring(rules: Rules) -> object:
    sentences = [clause.sentence(rules) for clause in in_force(rules, Chapter.POINTS)]
    return sentences, dealing.usual_quotas(rules)


def _quota_of(seat: Seat, rules: Rules) -> object:
    return dealing.usual_quotas(rules)[seat.slot]


def _ending(rules: Rules) -> object:
    sentences = [clause.sentence(rules) for clause in in_force(rules, Chapter.POINTS)]
    return rules.end, rules.end.kind == "points" and sentences


class Measure(NamedTuple):
    name: str
    title: str
    formula: Callable[[Sums], Any]
    is_share: bool = False
    is_costly: bool = False  # So it may be taken on a subsample.
    #: What in the rules sets it outright. If that differs, so does the measure, by definition.
    defined_by: Callable[[Rules], object] = _nothing


def _ratio(name: str, title: str, over: str, under: str, **traits: Any) -> Measure:
    return Measure(name, title, lambda sums: sums[over] / sums[under], **traits)


def _for_each_seat(name: str, title: str, under: str, **traits: Any) -> list[Measure]:
    return [
        _ratio(f"{name}-{seat}", title.format(seat), f"{name}_{seat}", under, **traits)
        for seat in SEATS
    ]


def _gap(name: str, under: str) -> Callable[[Sums], Any]:
    def formula(sums: Sums) -> Any:
        shares = np.array([sums[f"{name}_{seat}"] / sums[under] for seat in SEATS])
        order = np.argsort(shares.real.reshape(len(SEATS), -1)[:, 0], kind="stable")
        return shares[order[-1]] - shares[order[0]]

    return formula


def _carry(sums: Sums) -> Any:
    """The slope of a surplus on the same player's last one, with each seat's average taken out."""
    pairs = sums["pairs"]
    together = sum(sums[f"last_{seat}"] * sums[f"next_{seat}"] for seat in SEATS) / pairs
    alone = sum(sums[f"last_{seat}"] ** 2 for seat in SEATS) / pairs
    return (sums["last_by_next"] - together) / (sums["last_squared"] - alone)


_SHARE, _COSTLY = {"is_share": True}, {"is_costly": True}
_MAKES_QUOTA = _for_each_seat("makes-quota", "Seat {} makes its quota", "deals", **_SHARE)
_OF_DEALS = (
    *_for_each_seat("guaranteed", "Seat {}'s guarantee", "solved", **_COSTLY),
    *_for_each_seat("tricks", "Seat {}'s tricks", "deals"),
    *(
        measure._replace(defined_by=partial(_quota_of, seat))
        for seat, measure in zip(SEATS, _MAKES_QUOTA, strict=True)
    ),
    *_for_each_seat("points", "Seat {}'s points", "deals", defined_by=_scoring),
    _ratio(
        "decisions-that-matter",
        "Decisions that matter",
        "decisions_that_matter",
        "decisions",
        **_SHARE,
        **_COSTLY,
    ),
)
_OF_MATCHES = (
    _ratio(
        "pulls-a-deal",
        "Cards pulled a deal",
        "cards_pulled",
        "deals",
        defined_by=lambda rules: pulls.has_pulls(PLAIN, rules),
    ),
    _ratio(
        "tricks-a-pull", "Tricks gained a pulled card", "tricks_from_pulls", "replayed", **_COSTLY
    ),
    Measure("carry", "Surplus carried to the next deal", _carry),
    _ratio("first-dealer-wins", "The first dealer wins", "first_dealer_wins", "ended", **_SHARE),
    _ratio("comebacks", "The winner was once last", "comeback", "ended", **_SHARE),
    _ratio("match-length", "Deals in a match", "deals", "matches", defined_by=_ending),
    _ratio("better-player-wins", "{}", "better_player_wins", "uneven", **_SHARE, **_COSTLY),
    *_for_each_seat("first-seat-wins", "The first seat {} wins", "ended", **_SHARE)[:-1],
    _ratio(
        "leader-wins",
        "The leader after one deal wins",
        "leader_wins",
        "ended",
        **_SHARE,
        defined_by=lambda rules: rules.end == ("deals", 1),
    ),
    Measure(
        "unfairness", "Gap between the first seats' wins", _gap("first-seat-wins", "ended"), True
    ),
)
_QUOTA_GAP = Measure(
    "unfairness", "Gap between the seats' quotas made", _gap("makes-quota", "deals"), True
)
MEASURES = {"deals": (*_OF_DEALS, _QUOTA_GAP), "matches": _OF_DEALS + _OF_MATCHES}
#: For each unit, the measure of how each of seats 5, 3 and 2 fares.
BY_SEAT = {
    "deals": [f"makes-quota-{seat}" for seat in SEATS],
    "matches": ["first-seat-wins-5", "first-seat-wins-3", "first-dealer-wins"],
}


def title_of(measure: Measure, arm: Arm) -> str:
    first, second, third = (player.name for player in arm.uneven_table)
    rivals = f"two {second} players" if second == third else f"{second} and {third}"
    return measure.title.format(f"{first} beats {rivals}")


def _shares_of_the_lead(totals: NDArray[Any]) -> NDArray[np.float64]:
    leads = totals == totals.max(axis=0)
    return np.asarray(leads / leads.sum(axis=0))


def _by_first_seat(terms: Terms, arms: Sequence[Arm]) -> Terms:
    """Follow each match's players from seat to seat, and put their wins on its first row."""
    firsts = np.flatnonzero(terms["deal"] == 1)
    lengths = np.diff(firsts, append=len(terms["deal"]))
    points, tricks, quotas = (
        np.array([terms[f"{name}_{seat}"] for seat in SEATS])
        for name in ("points", "tricks", "quota")
    )
    moves, wins = np.zeros(points.shape, np.int64), np.zeros(points.shape)
    for number, arm in enumerate(arms):
        theirs = terms["arm"] == number
        surpluses = list((tricks - quotas)[:, theirs])
        moves[:, theirs] = [dealing.next_slot(ARRAYS, arm.rules, s, surpluses) for s in SEATS]
    slots = np.repeat(np.arange(len(SEATS))[:, None], len(firsts), axis=1)
    totals = np.zeros(slots.shape)
    for deal in range(lengths.max()):
        on = np.flatnonzero(lengths > deal)
        totals[:, on] += points[slots[:, on], firsts[on] + deal]
        slots[:, on] = moves[slots[:, on], firsts[on] + deal]
    for number, arm in enumerate(arms):
        theirs = terms["arm"][firsts] == number
        won = np.array(scoring.winners(ARRAYS, arm.rules, list(totals[:, theirs]), lengths[theirs]))
        wins[:, firsts[theirs]] = won / np.maximum(won.sum(axis=0), 1)
    by_seat = {f"first-seat-wins_{seat}": wins[seat.slot] for seat in SEATS}
    return {**by_seat, "leader_wins": (wins * _shares_of_the_lead(points)).sum(axis=0)}


def terms_of(rows: Columns, arms: Sequence[Arm]) -> Terms:
    """What each row adds to each sum. A NaN adds nothing, above the line or below it."""
    given = {name: np.asarray(values, np.float64) for name, values in rows.items()}
    terms: dict[str, NDArray[Any]] = {name: np.nan_to_num(each) for name, each in given.items()}
    surplus = {seat: terms[f"tricks_{seat}"] - terms[f"quota_{seat}"] for seat in SEATS}
    terms["deals"] = np.ones(len(rows["unit"]))
    terms["solved"] = np.isfinite(given["guaranteed_5"]) * 1.0
    terms |= {f"makes-quota_{seat}": (over >= 0) * 1.0 for seat, over in surplus.items()}
    if "comeback" in terms:
        terms["matches"], terms["pairs"] = (terms["deal"] == 1) * 1.0, (terms["deal"] > 1) * 1.0
        terms["ended"] = np.isfinite(given["comeback"]) * 1.0
        terms["uneven"] = np.isfinite(given["better_player_wins"]) * 1.0
        terms["replayed"] = np.isfinite(given["tricks_from_pulls"]) * terms["cards_pulled"]
        last = {seat: terms[f"last_surplus_{seat}"] for seat in SEATS}
        terms |= {f"last_{seat}": last[seat] for seat in SEATS}
        terms |= {f"next_{seat}": surplus[seat] * terms["pairs"] for seat in SEATS}
        terms["last_by_next"] = np.sum([last[seat] * surplus[seat] for seat in SEATS], axis=0)
        terms["last_squared"] = np.sum([last[seat] ** 2 for seat in SEATS], axis=0)
        terms |= _by_first_seat(terms, arms)
    return terms
