"""A check report, the differences of two rulesets, and the conflict map."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from rich.text import Text

from threetwofive.common.wording import counted, listed
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen
from threetwofive.solvers.checker.conflict_map import ConflictMap
from threetwofive.solvers.checker.conflicts import Conflict
from threetwofive.solvers.checker.differences import Differences
from threetwofive.solvers.checker.merging import DISAGREEMENT
from threetwofive.solvers.checker.report import Report
from threetwofive.solvers.checker.return_facts import ReturnFacts
from threetwofive.solvers.checker.verdicts import Status, Verdict
from threetwofive.solvers.checker.witnesses import Witness
from threetwofive.spec.kinds import written
from threetwofive.spec.options import OPTIONS

_STYLES = {Status.PROVED: "green", Status.FAILS: "bold red", Status.UNKNOWN: "yellow"}
_MOST_VALUES_LISTED = 4
_MOST_REPAIRS_LISTED = 12


def percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 1000):
        return f"1 in {round(1 / chance):,}"
    return f"{float(chance):.1%}"


def short(setting: str) -> str:
    """A setting of the map, with a long list of values cut down to a few."""
    name, _, text = setting.partition("=")
    values, option = text.split("|"), OPTIONS[name]
    if len(values) <= _MOST_VALUES_LISTED:
        return setting
    others = [value for value in map(written, option.kind.surveyed) if value not in values]
    if len(others) <= _MOST_VALUES_LISTED:
        return f"{name}!={'|'.join(others)}"
    first = written(option.default) if written(option.default) in values else values[0]
    return f"{name}={first}|({len(values) - 1} more)"


def verdict_text(report: Report) -> str:
    if report.sound:
        return "Sound: all the checks hold."
    failing = [verdict.name for verdict in report.checks if verdict.status == Status.FAILS]
    faults = [f"{listed(failing)} {'fails' if len(failing) == 1 else 'fail'}"] * bool(failing)
    if any(conflict.breaks == DISAGREEMENT for conflict in report.conflicts):
        faults.insert(0, "the rulesets disagree (the checks take the first one's word)")
    if faults:
        return f"Not sound: {', and '.join(faults)}."
    return "Not known to be sound: a check could not be decided."


def check_text(verdict: Verdict) -> str:
    return verdict.reason or verdict.sentence


def conflict_text(conflict: Conflict) -> str:
    def told(settings: Iterable[str]) -> list[str]:
        return [f"{s} (from {conflict.files[s]})" if s in conflict.files else s for s in settings]

    if conflict.breaks == DISAGREEMENT:
        return f"They disagree: {listed(told(conflict.rules))}."
    given = f", given {listed(told(conflict.given))}" if conflict.given else ""
    return (
        f"{' with '.join(told(conflict.rules)) or 'The default'} breaks {conflict.breaks}{given}."
    )


def return_texts(facts: ReturnFacts) -> list[str]:
    lines = [
        f"After one pull the fewest legal returns are {facts.fewest_returns}, as when "
        f"{' '.join(facts.hand)} pulls {listed(facts.pulled)}"
        + (f" with {facts.trump.word} as trump." if facts.trump else "."),
        f"A random pull of one card sticks with chance {percent(facts.stuck_chance)} "
        f"(exactly {facts.stuck_chance})."
        if facts.stuck_chance
        else "A pull of one card never sticks.",
    ]
    if facts.largest_safe_batch == facts.largest_batch:
        lines.append("Pulled together, a batch of any size is safe.")
    elif facts.largest_safe_batch:
        safe = facts.largest_safe_batch
        lines.append(f"Pulled together, a batch is safe up to {counted(safe, 'card')}.")
        if facts.batch_stuck_chance is not None:
            chance = percent(facts.batch_stuck_chance)
            lines.append(f"A random batch of {safe + 1} cannot all go back with chance {chance}.")
    return lines


def _show_witness(screen: Screen, witness: Witness) -> None:
    screen.say(witness.sentence)
    labels = [
        label
        for label in ("hand", "pulled", "returned", "cards", "trick")
        if witness.facts.get(label)
    ]
    if labels:
        screen.hands([(label.capitalize(), witness.facts[label]) for label in labels])


def _show_list(screen: Screen, title: str, lines: Sequence[str]) -> None:
    if lines:
        screen.heading(title)
        screen.bullets(lines)


def repair_texts(report: Report) -> list[str]:
    lines = [" ".join(f"--set {setting}" for setting in repair) for repair in report.repairs]
    more = len(lines) - _MOST_REPAIRS_LISTED
    return [*lines[:_MOST_REPAIRS_LISTED], f"and {more} more, in --json"] if more > 0 else lines


def show_report(screen: Screen, report: Report) -> None:
    screen.say(rules_text(report.rules))
    screen.say(verdict_text(report), "bold")
    screen.say()
    screen.table(
        ["Check", "Status", "What it says"],
        [
            [v.name, Text(v.status, _STYLES.get(v.status, "dim")), check_text(v)]
            for v in report.checks
        ],
    )
    for verdict in report.checks:
        if verdict.witness:
            screen.heading(f"How {verdict.name} fails")
            _show_witness(screen, verdict.witness)
    _show_list(screen, "Conflicts", [conflict_text(conflict) for conflict in report.conflicts])
    _show_list(screen, "Repairs: any one of these passes every check", repair_texts(report))
    _show_list(screen, "The return rule", return_texts(report.returns) if report.returns else [])
    _show_list(screen, "Remarks", report.remarks)


def differences_text(found: Differences) -> str:
    pair = f"{found.first.name} and {found.second.name}"
    if found.same:
        return f"{pair} are the same game: no clause judges any situation differently (proved)."
    return f"{pair} differ in {counted(len(found.differences), 'clause')}."


def show_differences(screen: Screen, found: Differences) -> None:
    screen.say(differences_text(found))
    names = [found.first.name, found.second.name]
    names = names if names[0] != names[1] else ["the first", "the second"]
    for difference in found.differences:
        screen.heading(difference.clause)
        if difference.situation:
            _show_witness(screen, difference.situation)
        screen.bullets([f"{names[0]}: {difference.first}", f"{names[1]}: {difference.second}"])
    if found.returns_differ_chance:
        screen.say()
        share = percent(found.returns_differ_chance)
        screen.say(f"They allow different returns after {share} of random pulls of one card.")


def shared_givens(conflicts: Sequence[Conflict]) -> list[str]:
    """The defaults that all of a check's conflicts involve, which need saying only once."""
    first, *rest = conflicts
    return [s for s in first.given if rest and all(s in conflict.given for conflict in rest)]


def map_rows(conflicts: Sequence[Conflict]) -> list[list[str]]:
    shared = shared_givens(conflicts)
    return [
        [" ".join(map(short, c.rules)), " ".join(short(s) for s in c.given if s not in shared)]
        for c in conflicts
    ]


def unusable_texts(found: ConflictMap) -> list[str]:
    by_option = groupby(found.unusable, key=lambda setting: setting.partition("=")[0])
    return [f"{name}={'|'.join(s.partition('=')[2] for s in group)}" for name, group in by_option]


MAP_NOTE = (
    "Each row is a conflict: with those settings the check fails whatever the other options are, "
    "and none can be dropped. a|b is either value, and != is any other. Quotas range over the 66 "
    "ways to share ten tricks, 5,3,1 and 5,3,3; slam-bonus and end over a few values; every other "
    "option over all of its values. --json lists every value."
)


def show_map(screen: Screen, found: ConflictMap) -> None:
    screen.note(MAP_NOTE)
    for check, group in groupby(found.conflicts, key=lambda conflict: conflict.breaks):
        conflicts = list(group)
        shared = shared_givens(conflicts)
        screen.heading(f"What breaks {check}" + (f", given {listed(shared)}" if shared else ""))
        screen.table(["Changed settings", "Given these defaults"], map_rows(conflicts))
    _show_list(screen, "Settings that can never be used", unusable_texts(found))
    _show_list(
        screen,
        "Settings that make other options pointless",
        [f"{setting}: {listed(options)}" for setting, options in found.pointless.items()],
    )
