"""The answer of a study, in a few sentences and one small table."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, NamedTuple

from threetwofive.common.wording import listed
from threetwofive.display import fairness
from threetwofive.spec.seats import SEATS

if TYPE_CHECKING:
    from threetwofive.analysis.studies.estimates import Level
    from threetwofive.analysis.studies.study import Study
    from threetwofive.analysis.studies.summary import Finding, Standing


class _Question(NamedTuple):
    heading: str
    topic: str
    finding: str  # With the higher ruleset and its figure, and then the lower.


_QUESTIONS = {
    "leader-wins": _Question(
        "Leader wins",
        "how often the leader runs away",
        "The leader runs away more under {0}: whoever leads after one deal wins {1} of matches, "
        "against {3} under {2}.",
    ),
    "better-player-wins": _Question(
        "Skill wins",
        "how well skill pays",
        "Skill pays more under {0}: {title} in {1} of matches, against {3} under {2}.",
    ),
    "match-length": _Question(
        "Deals",
        "how long a match is",
        "A match is longer under {0}: {1} deals, against {3} under {2}.",
    ),
    "decisions-that-matter": _Question(
        "Choice matters",
        "how often a choice matters",
        "A choice of card matters more often under {0}: {1} of the time, against {3} under {2}.",
    ),
}
_ROUGH, _NARROW = 0.06, 0.05


class Conclusion(NamedTuple):
    sentences: list[str]  # The first is the verdict on fairness.
    chart: fairness.BarChart
    headings: list[str]
    rows: list[list[str]]
    key: str


def _asked_of(standing: "Standing") -> list[str]:
    return [name for name in _QUESTIONS if name in standing.figures]


def _figure(level: "Level", digits: int = 0) -> str:
    if level.value is None:
        return "n/a"
    return f"{level.value:.{digits}%}" if level.is_share else f"{level.value:.1f}"


def _cell(level: "Level") -> str:
    """A share that is only roughly known says so."""
    spread = (level.high or 0) - (level.low or 0) if level.is_share else 0
    return _figure(level) + f" ±{50 * spread:.0f}" * (spread > _ROUGH)


def _size(share: float | None, what: str) -> list[str]:
    """Nothing, where the study is too small to settle anything or saw no spread to go by."""
    return [f"{100 * share:.1f} in 100 in {what}"] if share and share < 1 else []


def short_names(labels: Sequence[str]) -> dict[str, str]:
    """Without the words that they all begin with."""
    columns = zip(*(label.split()[:-1] for label in labels), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1 < len(labels), columns)))
    return {label: " ".join(label.split()[shared:]) for label in labels}


def _on_the_rest(
    ranked: Sequence["Standing"], findings: Sequence["Finding"], names: dict[str, str]
) -> Iterator[str]:
    figures = {standing.rules: standing.figures for standing in ranked}
    findings = [finding for finding in findings if finding.name in _QUESTIONS]
    for finding in (each for each in findings if each.is_noticeable):
        pair = [(names[r], figures[r][finding.name]) for r in (finding.higher, finding.lower)]
        # Rounded to whole percentages, a narrow gap would read as narrower still.
        digits = int(abs((pair[0][1].value or 0) - (pair[1][1].value or 0)) < _NARROW)
        parts = (part for name, level in pair for part in (name, _figure(level, digits)))
        yield _QUESTIONS[finding.name].finding.format(*parts, title=pair[0][1].title)
    slight = [
        _QUESTIONS[each.name].topic
        + f" ({names[each.higher]} against {names[each.lower]})" * bool(ranked[2:])
        for each in findings
        if not each.is_noticeable
    ]
    if slight:
        yield (
            f"Apart from what is true by definition, they differ in {listed(slight)}, but too "
            "little to notice."
        )


def _on_unsuited_players(ranked: Sequence["Standing"], names: dict[str, str]) -> Iterator[str]:
    skills = {names[each.rules]: each.figures.get("better-player-wins") for each in ranked}
    if poor := [name for name, skill in skills.items() if skill and 0 < (skill.high or 0) < 1 / 3]:
        yield (
            f"Do not trust the figures for {listed(poor)}: there the computer players lose to "
            "weaker ones, so they need training for those rules."
        )


def _key(study: "Study", first: "Standing") -> str:
    from threetwofive.analysis.studies.measures import BY_SEAT

    settles, every = study.settles, study.folder.plan.every
    sizes = _size(max(settles[name] or 0 for name in BY_SEAT[study.unit]), "a seat's share")
    parts, costly = ["Seats: how often each makes its quota."], "Choices and guarantees"
    if study.unit == "matches":
        parts = [
            "Seats: matches won from each first seat, against a third.",
            (
                "Leader: whoever leads after one deal. Skill: "
                f"{first.figures['better-player-wins'].title}."
            ),
        ]
        sizes += _size(settles["leader-wins"], "the leader's")
        sizes += _size(settles["better-player-wins"], "skill's")
        costly = "Skill, choices, guarantees and the worth of a pull"
    parts.insert(1, f"Gap: between the best seat and the worst, in every 100 {study.unit}.")
    parts.append("Choice matters: some legal card would lower its player's guarantee.")
    if any("±" in _cell(each.figures[n]) for each in study.summary for n in _asked_of(each)):
        parts.append("±: how far out a rough share may be.")
    if first.anew and any(standing.is_less_fair for standing in study.summary):
        parts.append(
            f"Picking the fairest can flatter it, so it played {first.anew.count:,} new "
            f"{study.unit}, where the 95% interval of its gap was "
            f"{fairness.interval_text(first.anew.gap)}."
        )
    if sizes:
        parts.append(f"The study can settle a difference of {listed(sizes)}.")
    if every > 1:
        parts.append(f"{costly} are measured on one in {every} of the {study.unit}.")
    return " ".join(parts)


def verdicts(study: "Study") -> Iterator[Conclusion]:
    """One for each table of players."""
    for players, group in groupby(study.summary, lambda standing: standing.players):
        ranked = list(group)
        names = short_names([standing.rules for standing in ranked])
        findings = [finding for finding in study.findings if finding.players == players]
        asked = _asked_of(ranked[0])
        rest = list(_on_the_rest(ranked, findings, names))
        if ranked[1:] and not rest:
            rest = ["Nothing else in the table differs beyond chance, unless by definition."]
        is_mixed = len({player.name for player in study.folder.plan.arms[0].players}) > 1
        doubts = () if is_mixed else _on_unsuited_players(ranked, names)
        yield Conclusion(
            [*fairness.on_fairness(ranked, names), *doubts, *rest],
            fairness.bar_chart(ranked, names),
            [
                f"Rules ({players})",
                *(f"Seat {s}" for s in SEATS),
                "Gap",
                *(_QUESTIONS[n].heading for n in asked),
            ],
            [
                [
                    names[each.rules],
                    *map(fairness.share_text, each.seats.values()),
                    fairness.per_hundred(each.gap.value),
                    *(_cell(each.figures[name]) for name in asked),
                ]
                for each in ranked
            ],
            _key(study, ranked[0]),
        )
