"""How fair each ruleset is, as a sentence and as bars. Both read the figures of the table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from threetwofive.common.wording import listed

if TYPE_CHECKING:
    from threetwofive.analysis.studies.estimates import Level
    from threetwofive.analysis.studies.summary import Standing

_MOST_NAMED = 4
_HEADROOM = 1.15  # The scale of the bars, against the longest.
_GAP = {
    "matches": "the best first seat wins {} more of every 100 matches than the worst",
    "deals": "the best seat makes its quota in {} more of every 100 deals than the worst",
}
_CAPTION = {
    "matches": "Matches won from each first seat. The line marks a third, which is a fair share.",
    "deals": "How often each seat makes its quota. The line marks the average of the three.",
}


class Bar(NamedTuple):
    seat: str
    share: str
    length: float  # As a percentage of the scale.


class BarGroup(NamedTuple):
    rules: str
    bars: list[Bar]
    even: float  # Where they would all end, were the seats alike.


class BarChart(NamedTuple):
    caption: str
    groups: list[BarGroup]


def per_hundred(share: float | None) -> str:
    return f"{100 * (share or 0):.1f}"


def interval_text(level: "Level") -> str:
    return f"{per_hundred(level.low)} to {per_hundred(level.high)}"


def share_text(level: "Level") -> str:
    return f"{per_hundred(level.value)}%"


def _lead(fairer: "Standing", other: "Standing") -> float:
    """Between the gaps as they are printed, so that a reader's own subtraction agrees."""
    return float(per_hundred(other.gap.value)) - float(per_hundred(fairer.gap.value))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED + 1
    return listed([*names[: _MOST_NAMED - 1], f"{more} more"] if more > 1 else names)


def _first_gap(standing: "Standing") -> str:
    return _GAP[standing.unit].format(per_hundred(standing.gap.value))


def _gaps(ranked: Sequence["Standing"], names: Mapping[str, str]) -> str:
    first, *others = ranked
    if len(ranked) > _MOST_NAMED:  # The table has the rest.
        others = [*others[: _MOST_NAMED - 2], others[-1]]
    opening = (
        f"{_first_gap(first)} under {names[first.rules]} (95% interval {interval_text(first.gap)})"
    )
    rest = (
        f"{per_hundred(each.gap.value)} under {names[each.rules]} ({interval_text(each.gap)})"
        for each in others
    )
    return f"{opening}, against {listed(rest)}"


def _ruling(ranked: Sequence["Standing"], names: Mapping[str, str]) -> str:
    from threetwofive.analysis.studies.summary import NOTICEABLE

    first, *others = ranked
    size = f"{first.count:,} {first.unit}"
    rival = next((each for each in others if each.is_less_fair), others[-1])
    margin = f"than {names[rival.rules]} by {_lead(first, rival):.1f} {first.unit} in 100"
    if rival.is_less_fair:
        is_alone = len(others) > 1 and all(each.is_less_fair for each in others)
        return f"{names[first.rules]} is {'the fairest, and ' * is_alone}fairer {margin}"
    if _lead(first, rival) >= 100 * NOTICEABLE["unfairness"]:
        return f"{names[first.rules]} looks fairer {margin}, though {size} are too few to be sure"
    everyone = _some([names[each.rules] for each in ranked])
    return f"{everyone} are about equally fair, as far as {size} can tell"


def _on_one(standing: "Standing", name: str) -> str:
    from threetwofive.analysis.studies.summary import NOTICEABLE

    gap, noticeable = standing.gap, NOTICEABLE["unfairness"]
    shares = {seat: share.value or 0 for seat, share in standing.seats.items()}
    worst, middle, best = sorted(shares, key=shares.__getitem__)
    # Where the top two are about level, it is the third that stands out.
    is_one_behind = 3 * (shares[best] - shares[middle]) < shares[middle] - shares[worst]
    which = listed(sorted((best, middle), reverse=True), "or") if is_one_behind else best
    seat = f"whoever begins in seat {which}" if standing.unit == "matches" else f"seat {which}"
    if standing.favours_a_seat:
        ruling = f"{'slightly ' * ((gap.value or 0) < noticeable)}favours {seat}"
    elif (gap.value or 0) < noticeable:
        ruling = f"is about fair, as far as {standing.count:,} {standing.unit} can tell"
    else:
        size = f"{standing.count:,} {standing.unit}"
        ruling = f"seems to favour {seat}, though {size} are too few to be sure"
    return f"{name} {ruling}: {_first_gap(standing)} (95% interval {interval_text(gap)})."


def on_fairness(ranked: Sequence["Standing"], names: Mapping[str, str]) -> Iterator[str]:
    """The verdict in one sentence, and then whatever qualifies it."""
    first, *others = ranked
    if not others:
        yield _on_one(first, names[first.rules])
    else:
        yield f"{_ruling(ranked, names)}: {_gaps(ranked, names)}."
    close = [names[each.rules] for each in others if not each.is_less_fair]
    if 0 < len(close) < len(others):
        yield f"{_some(close)} may be as fair as {names[first.rules]}."
    for each in (each for each in ranked if each.unfinished):
        yield (
            f"Under {names[each.rules]}, {each.unfinished:,} of the {each.count:,} matches did not "
            "end, and were given up. Its shares of wins are of the rest."
        )


def bar_chart(ranked: Sequence["Standing"], names: Mapping[str, str]) -> BarChart:
    shares = [[level.value or 0 for level in each.seats.values()] for each in ranked]
    scale = _HEADROOM * max(map(max, shares)) or 1

    def length(share: float) -> float:
        return round(100 * share / scale, 1)

    groups = [
        BarGroup(
            names[each.rules],
            [
                Bar(f"Seat {seat}", share_text(level), length(level.value or 0))
                for seat, level in each.seats.items()
            ],
            length(sum(theirs) / len(theirs)),
        )
        for each, theirs in zip(ranked, shares, strict=True)
    ]
    return BarChart(_CAPTION[ranked[0].unit], groups)
