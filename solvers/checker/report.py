"""All that the checker has to say about one ruleset."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from threetwofive.common.errors import UnsoundRulesError
from threetwofive.common.frozen import Drawn, FrozenMap, Json
from threetwofive.common.wording import listed
from threetwofive.solvers.checker.claims import CHECKS
from threetwofive.solvers.checker.conflicts import Conflict, Neighbourhood
from threetwofive.solvers.checker.duty_tables import DutyTable, tables_check
from threetwofive.solvers.checker.merging import merged, seating_options
from threetwofive.solvers.checker.queries import UndecidedError, proving
from threetwofive.solvers.checker.remarks import remarks_on
from threetwofive.solvers.checker.return_facts import ReturnFacts, return_facts
from threetwofive.solvers.checker.verdicts import Status, Verdict, decided, verdicts_on
from threetwofive.spec.cards import Trump
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules, as_call
from threetwofive.spec.pack_checks import quotas_add_up


@dataclass(frozen=True)
class Report(Drawn):
    rules: Rules
    checks: tuple[Verdict, ...]
    conflicts: tuple[Conflict, ...] = ()
    repairs: tuple[tuple[str, ...], ...] = ()
    returns: ReturnFacts | None = None
    remarks: tuple[str, ...] = ()

    @property
    def sound(self) -> bool:
        return all(verdict.holds for verdict in self.checks) and not self.conflicts

    def to_json(self) -> Json:
        return {
            "rules": self.rules.name,
            "changes": self.rules.changes(),
            "sound": self.sound,
            "checks": [verdict.to_json() for verdict in self.checks],
            "conflicts": [conflict.to_json() for conflict in self.conflicts],
            "repairs": self.repairs,
            "returns": self.returns and self.returns.to_json(),
            "remarks": self.remarks,
        }


def report_on(rules: Rules) -> Report:
    with proving():
        report = Report(rules, verdicts_on(rules))
        failing = [
            c for c, v in zip(CHECKS, report.checks, strict=True) if v.status == Status.FAILS
        ]
        try:
            if failing:
                around = Neighbourhood(rules)
                conflicts = tuple(found for check in failing for found in around.conflicts(check))
                report = replace(
                    report, conflicts=conflicts, repairs=tuple(around.repairs(failing))
                )
            remarks = tuple(remarks_on(rules)) if quotas_add_up(PLAIN, rules) else ()
            return replace(report, returns=return_facts(rules), remarks=remarks)
        except UndecidedError as error:
            return replace(report, remarks=(f"This report is incomplete. {error}",))


def report_on_merge(rulesets: Sequence[Rules]) -> Report:
    rules, disagreements = merged(rulesets)
    report = report_on(rules)
    files = {f"{statement.option}={statement.value}": statement.by for statement in rules.stated}
    conflicts = [
        replace(c, files=FrozenMap({s: files[s] for s in (*c.rules, *c.given) if s in files}))
        for c in report.conflicts
    ]
    # A repair must also settle each disagreement, which it does the first ruleset's way.
    disputed = {setting.partition("=")[0] for each in disagreements for setting in each.rules}
    if disputed & seating_options():
        disputed |= seating_options()
    settled = {name: value for name, value in rules.settings().items() if name in disputed}
    repairs = []
    for repair in report.repairs or [()] * bool(disagreements and report.sound):
        settings = settled | dict(setting.split("=") for setting in repair)
        repairs.append(tuple(f"{name}={value}" for name, value in settings.items()))
    return replace(report, conflicts=(*disagreements, *conflicts), repairs=tuple(repairs))


def with_table_proof(report: Report, tables: Mapping[Trump, DutyTable]) -> Report:
    with proving():
        check = tables_check(tables)
        verdict = decided(check, check.claim(report.rules), report.rules)
    return replace(report, checks=(*report.checks, verdict))


def refuse_unsound(rules: Rules) -> Rules:
    with proving():
        verdicts = verdicts_on(rules)
        failing = [c for c, v in zip(CHECKS, verdicts, strict=True) if v.status == Status.FAILS]
        fault = next((verdict for verdict in verdicts if not verdict.holds), None)
        if fault is None:
            return rules
        repairs = Neighbourhood(rules).repairs(failing) if failing else []
    ways = listed(map(as_call, repairs), "or")
    raise UnsoundRulesError(
        f"The rules {rules.name} are not {'sound' if failing else 'known to be sound'}. "
        f"{fault.witness.sentence if fault.witness else fault.reason} [{fault.name}]"
        + (f" To repair them: {ways}." if ways else "")
    )
