"""A study as a table and a few sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from threetwofive.common.wording import listed
from threetwofive.display.screen import Screen
from threetwofive.spec.dealing import order_of_play

if TYPE_CHECKING:
    from threetwofive.analysis.compare.estimating import Metric
    from threetwofive.analysis.compare.study import Study

METRIC_HEADINGS = ("Measure", "Base", "Value", "Difference", "95% interval", "Verdict")
_MOST_TOLD = 3
_HOPELESS = 10**6


def figure(number: float | None, is_share: bool, sign: str = "") -> str:
    if number is None:
        return "n/a"
    return f"{number:{sign}z.1%}" if is_share else f"{number:{sign}z.2f}"


def verdict(metric: "Metric") -> str:
    if metric.real:
        return "real"
    if metric.difference is None:
        return ""
    if metric.low == metric.high == 0:
        return "identical"
    if metric.more_needed is None or metric.more_needed > _HOPELESS:
        return "too small to settle"
    return f"needs {float(f'{metric.more_needed:.2g}'):,.0f} more"


def metric_row(metric: "Metric") -> list[str]:
    low, high = (figure(end, metric.is_share, "+") for end in (metric.low, metric.high))
    return [
        metric.title,
        figure(metric.base, metric.is_share),
        figure(metric.value, metric.is_share),
        figure(metric.difference, metric.is_share, "+"),
        "" if metric.low is None else f"{low} to {high}",
        verdict(metric),
    ]


def sections(study: "Study") -> Iterator[tuple[str, list["Metric"]]]:
    """A title and the metrics of each later ruleset, for each table of players."""
    base = study.levels[0].rules
    for (rules, players), metrics in groupby(study.metrics, lambda m: (m.rules, m.players)):
        yield f"{rules} against {base}, with {players} players", list(metrics)


def findings(metrics: Sequence["Metric"]) -> str:
    def clarity(metric: "Metric") -> float:
        return ((metric.high or 0) - (metric.low or 0)) / abs(metric.difference or 1)

    real = sorted((metric for metric in metrics if metric.real), key=clarity)
    if all(metric.low == metric.high and not metric.difference for metric in metrics):
        return "Every measure came out identical."
    if not real:
        return "There is no difference that this study can tell from chance."
    told = listed(
        f'"{m.title}" {"rises" if (m.difference or 0) > 0 else "falls"} from '
        f"{figure(m.base, m.is_share)} to {figure(m.value, m.is_share)}"
        for m in real[:_MOST_TOLD]
    )
    verb = "is" if len(real) == 1 else "are"
    return f"{len(real)} of the {len(metrics)} differences {verb} real. Most clearly, {told}."


def study_heading(study: "Study") -> list[str]:
    orders = {arm.label: ", ".join(order_of_play(arm.rules)) for arm in study.folder.plan.arms}
    return [
        f"{study.count:,} {study.unit} under each ruleset, on the same cards. Seed {study.seed}.",
        "Order of play: "
        + "; ".join(f"{order} under {name}" for name, order in orders.items())
        + ".",
        *study.notes,
    ]


def study_footnote(study: "Study") -> str:
    return (
        f"A difference is real if it stands when all {len(study.metrics)} tests are allowed for "
        "(Holm's method, 5% in all), which is stricter than its interval alone. Otherwise the "
        f"verdict is how many more {study.unit} would probably settle a difference of that size. "
        "A decision matters when some legal card would lower its player's guarantee."
    )


def show_study(screen: Screen, study: "Study") -> None:
    for line in study_heading(study):
        screen.say(line)
    for title, metrics in sections(study):
        screen.heading(title)
        rows = [
            [Text(cell, "bold" * metric.real) for cell in metric_row(metric)] for metric in metrics
        ]
        screen.table(METRIC_HEADINGS, rows, right=[1, 2, 3, 4])
        screen.say()
        screen.say(findings(metrics))
    screen.say()
    screen.note(study_footnote(study))
