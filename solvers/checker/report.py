"""All that the checker has to say about one ruleset."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeAlias

from threetwofive.common.errors import UnsoundRulesError
from threetwofive.common.frozen import Drawn, FrozenMap, Json
from threetwofive.common.json_writer import Jsonable
from threetwofive.common.messages import ClauseName, ClauseTag, Message, Settings, in_a_list
from threetwofive.common.wording import counted
from threetwofive.formats.records import Record
from threetwofive.solvers.checker.claims import CHECKS, AnyCheck
from threetwofive.solvers.checker.conflicts import Conflict, Neighbourhood, as_one_drop, hitting
from threetwofive.solvers.checker.duty_tables import SearchTables, tables_check
from threetwofive.solvers.checker.merges import CLASH, DISAGREEMENT, merged, seating_options
from threetwofive.solvers.checker.own_rule_facts import (
    Clash,
    OwnRuleFacts,
    clashes_in,
    own_rule_facts,
    pairs_in,
)
from threetwofive.solvers.checker.queries import UndecidedError, allowing, proving
from threetwofive.solvers.checker.redeal_chance import RedealChance, redeal_chance
from threetwofive.solvers.checker.remarks import Aside, may_not_end, remarks_on
from threetwofive.solvers.checker.return_facts import ReturnFacts, return_facts
from threetwofive.solvers.checker.verdicts import CheckResult, Status, verdict_of
from threetwofive.spec.cards import Trump
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import OPTIONS
from threetwofive.spec.pack_checks import pack_faults, quotas_add_up
from threetwofive.spec.rules import DROP, Rules

Progress: TypeAlias = Callable[[int, int], None]

#: In Z3's measure. Past either, a report keeps its verdicts and says that it is incomplete.
_EFFORT_FOR_REPAIRS, _EFFORT_FOR_OWN_RULES = 120_000_000, 180_000_000


@dataclass(frozen=True)
class Report(Drawn, Jsonable):
    rules: Rules
    checks: tuple[CheckResult, ...]
    conflicts: tuple[Conflict, ...] = ()
    repairs: tuple[tuple[str, ...], ...] = ()
    returns: ReturnFacts | None = None
    remarks: tuple[str, ...] = ()
    own_rules: tuple[OwnRuleFacts, ...] = ()
    clashes: tuple[Clash, ...] = ()
    redeal: RedealChance | None = field(default=None, repr=False)
    may_not_end: bool = False  # Every match can end, but the totals tend to sink.

    @property
    def sound(self) -> bool:
        return all(verdict.holds for verdict in self.checks) and not self.conflicts

    @property
    def concerns(self) -> tuple[str, ...]:
        """The remarks that are about these rules in particular."""
        return tuple(remark for remark in self.remarks if not isinstance(remark, Aside))

    def witness(self) -> Record | None:
        """A match that leads to the first fault, or else to the first clash of own rules."""
        witnesses = [*(each.witness for each in self.checks), *(c.witness for c in self.clashes)]
        return next((each.record for each in witnesses if each and each.record), None)

    def to_json(self) -> Json:
        redeal = self.redeal
        return {
            "rules": self.rules.name,
            "changes": self.rules.changes(),
            "sound": self.sound,
            **super().to_json(),
            "redeal_chance": redeal and float(redeal.chance),
            "redeal_chance_exact": str(redeal.chance) if redeal and redeal.is_exact else None,
        }


def _clash_remark(clash: Clash) -> str:
    first, second = map(ClauseName, clash.rules)
    verb = "clash" if clash.witness else "may clash, though no match was found that shows it"
    return Message("The rules ", first, " and ", second, f" {verb}. The first of them wins.")


def _clash_remarks(clashes: Sequence[Clash]) -> Iterator[str]:
    yield from (_clash_remark(clash) for clash in clashes if clash.was_sought)
    if more := sum(not clash.was_sought for clash in clashes):
        yield (
            f"There are too many clashes to seek a match for each, so none was sought for the last "
            f"{counted(more, 'pair')} of rules. The rule that is written first always wins."
        )


def _with_repairs(report: Report, failing: Sequence[AnyCheck]) -> Report:
    around = Neighbourhood(report.rules)
    try:
        with allowing(_EFFORT_FOR_REPAIRS):
            report = replace(report, repairs=tuple(around.repairs(failing)))
            conflicts = tuple(found for check in failing for found in around.conflicts(check))
            return replace(report, conflicts=conflicts)
    except UndecidedError as error:
        return _incomplete(report, error)


def _incomplete(report: Report, error: UndecidedError) -> Report:
    remark = Message("This report is incomplete. ", error.message)
    return replace(report, remarks=tuple(dict.fromkeys([remark, *report.remarks])))


def _with_own_rules(report: Report, step: Callable[[], None]) -> Report:
    rules, clashes, facts = report.rules, list[Clash](), list[OwnRuleFacts]()
    try:
        with allowing(_EFFORT_FOR_OWN_RULES):
            clashes = clashes_in(rules, not pack_faults(rules), step)
            for each in own_rule_facts(rules, tuple(clashes)):
                facts.append(each)
                step()
    except UndecidedError as error:
        report = _incomplete(report, error)
    remarks = *report.remarks, *_clash_remarks(clashes), *(f.remark for f in facts if f.remark)
    return replace(report, remarks=remarks, own_rules=tuple(facts), clashes=tuple(clashes))


def report_on(rules: Rules, progress: Progress) -> Report:
    done, total = count(1), len(CHECKS) + len(pairs_in(rules)) + len(rules.own) + 1

    def step() -> None:
        progress(next(done), total)

    def verdict(check: AnyCheck) -> CheckResult:
        step()
        return verdict_of(check, rules)

    with proving():
        report = Report(rules, tuple(map(verdict, CHECKS)))
        failing = [
            c for c, v in zip(CHECKS, report.checks, strict=True) if v.status == Status.FAILS
        ]
        report = _with_repairs(report, failing) if failing else report
        step()
        try:
            report = _with_own_rules(report, step)
            remarks = list(report.remarks)
            adds_up = bool(quotas_add_up.holds(PLAIN, rules))
            remarks += remarks_on(rules) if adds_up else ()
            return replace(
                report,
                returns=return_facts(rules),
                remarks=tuple(remarks),
                redeal=None if pack_faults(rules) else redeal_chance(rules),
                may_not_end=adds_up and may_not_end(rules),
            )
        except UndecidedError as error:
            return _incomplete(report, error)


def report_on_merge(rulesets: Sequence[Rules], progress: Progress) -> Report:
    rules, disagreements = merged(rulesets)
    report = report_on(rules, progress)
    # Neither household comes first, so a clash is a conflict unless one of them has both rules.
    households = [{rule.name for rule in each.own} for each in rulesets]
    clashes = [c for c in report.clashes if not any(set(c.rules) <= names for names in households)]
    files = {f"{statement.option}={statement.value}": statement.by for statement in rules.stated}
    files |= {rule.name: rule.by for rule in rules.own}
    conflicts = [
        replace(c, files=FrozenMap({s: files[s] for s in (*c.rules, *c.given) if s in files}))
        for c in (*(Conflict(CLASH, clash.rules, ()) for clash in clashes), *report.conflicts)
    ]
    # A rule that the other household's overrules here would matter in the other order.
    disputed = [each for each in report.own_rules if any(each.name in c.rules for c in clashes)]
    own_rules = tuple(
        replace(each, matters=True, repeats=()) if each in disputed else each
        for each in report.own_rules
    )
    unsaid = [*map(_clash_remark, clashes), *(each.remark for each in disputed)]
    remarks = tuple(each for each in report.remarks if each not in unsaid)
    repairs = _repairs_of_merge(report, [*disagreements, *conflicts[: len(clashes)]])
    every = *disagreements, *conflicts
    return replace(report, conflicts=every, repairs=repairs, remarks=remarks, own_rules=own_rules)


def _repairs_of_merge(report: Report, disputes: Sequence[Conflict]) -> tuple[tuple[str, ...], ...]:
    """Each also settles every dispute: over an option the first ruleset's way, or by a drop."""
    rules, own = report.rules, [rule.name for rule in report.rules.own]
    options = (
        each for conflict in disputes if conflict.breaks == DISAGREEMENT for each in conflict.rules
    )
    disputed = {setting.partition("=")[0] for setting in options if setting not in own}
    if disputed & seating_options():
        disputed |= seating_options()
    settled = {name: value for name, value in rules.settings().items() if name in disputed}
    repairs: dict[tuple[str, ...], None] = {}
    for repair in report.repairs or [()] * bool(disputes and report.sound):
        settings = settled | dict(setting.split("=") for setting in repair)
        drops = [frozenset(filter(None, settings.pop(DROP, "").split(",")))]
        for names in filter(None, ([n for n in each.rules if n in own] for each in disputes)):
            drops = list(hitting(drops, names))
        for dropped in (each for each in drops if len(each) == min(map(len, drops))):
            changes = [f"{name}={value}" for name, value in settings.items()]
            repairs[as_one_drop([*changes, *(f"{DROP}={n}" for n in own if n in dropped)])] = None
    return tuple(repairs)


def with_table_proof(report: Report, tables: Mapping[Trump, SearchTables]) -> Report:
    with proving():
        verdict = verdict_of(tables_check(tables), report.rules)
    return replace(report, checks=(*report.checks, verdict))


def refuse_unsound(rules: Rules, *names: str) -> Rules:
    """The same rules, if they pass the checks named, or all of them."""
    with proving():
        checks = [check for check in CHECKS if check.name in names or not names]
        verdicts = [verdict_of(check, rules) for check in checks]
        failing = [c for c, v in zip(checks, verdicts, strict=True) if v.status == Status.FAILS]
        fault = next((verdict for verdict in verdicts if not verdict.holds), None)
        if fault is None:
            return rules
        repairs = []
        # The fault is certain, even if no repair is.
        with allowing(_EFFORT_FOR_REPAIRS), suppress(UndecidedError):
            repairs = Neighbourhood(rules).repairs(failing) if failing else []
    ways = in_a_list(map(_as_settings, repairs), "or")
    raise UnsoundRulesError(
        Message(
            f"The rules {rules.name} are not {'sound' if failing else 'known to be sound'}. ",
            fault.witness.sentence if fault.witness else fault.reason,
            ClauseTag(fault.name),
            Message(" To repair them: ", ways, ".") if ways else "",
        )
    )


def _as_settings(repair: Sequence[str]) -> Settings:
    values = []
    for name, _, text in (setting.partition("=") for setting in repair):
        value = OPTIONS[name].read(text) if name in OPTIONS else text
        values.append((name, value if isinstance(value, int) else text))
    return Settings(tuple(values))
