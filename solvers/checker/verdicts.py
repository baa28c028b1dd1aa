"""The verdict of each check on one ruleset."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from threetwofive.common.frozen import Json
from threetwofive.common.json_writer import Jsonable
from threetwofive.solvers.checker import scenes
from threetwofive.solvers.checker.claims import CLAIMED, AnyCheck, Check, SearchedCheck
from threetwofive.solvers.checker.queries import Prover, UndecidedError, as_smtlib
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import Variables
from threetwofive.solvers.checker.witnesses import Witness
from threetwofive.spec.cards import Label
from threetwofive.spec.clause import Clauses
from threetwofive.spec.options import Option
from threetwofive.spec.pack_checks import pack_faults
from threetwofive.spec.rules import Rules

_OUT_OF_REACH = "It would fail only in situations that no match can reach."


class Status(Label):
    PROVED = "proved"
    NOT_APPLICABLE = "not-applicable"
    FAILS = "fails"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class CheckResult(Jsonable):
    name: str
    sentence: str
    status: Status
    witness: Witness | None = None
    reason: str = ""  # Why it does not apply, is unknown, or holds only in real matches.

    @property
    def holds(self) -> bool:
        return self.status in (Status.PROVED, Status.NOT_APPLICABLE)

    def to_json(self) -> Json:
        return super().to_json() | {"holds": self.holds}


@lru_cache(maxsize=512)
def _proofs_of(check: Check, clauses: Clauses) -> list[tuple[dict[Option, object], CheckResult]]:
    """Verdicts that hold in every situation, each with the settings that its claim read."""
    return []


def verdict_outright(check: Check, rules: Rules) -> CheckResult | None:
    """The verdict, if the check holds whether or not a match can come to each situation."""
    for settings, verdict in _proofs_of(check, rules.clauses):
        if all(option.of(rules) == value for option, value in settings.items()):
            return verdict
    noting = Variables(free=(), fixed=rules)
    claim = check.claim(noting.rules)
    prover = Prover(claim.premise, on_bits=claim.on_bits)
    if prover.example() is None:
        verdict = CheckResult(
            check.name, check.sentence, Status.NOT_APPLICABLE, reason=check.if_vacuous
        )
    elif claim.needs_only_one == bool(
        prover.example(claim.goal if claim.needs_only_one else Z3.no(claim.goal))
    ):
        fault = check.trial(rules)
        verdict = CheckResult(
            check.name, check.sentence, Status.FAILS if fault else Status.PROVED, fault
        )
    else:
        return None
    # How often deals stand depends on settings that the claim does not read.
    if not claim.needs_only_one or verdict.status == Status.NOT_APPLICABLE:
        _proofs_of(check, rules.clauses).append((dict(noting.read), verdict))
    return verdict


def holds_outright(check: AnyCheck, rules: Rules) -> bool:
    if isinstance(check, SearchedCheck):
        with suppress(UndecidedError):
            return not (check.applies(rules) and check.fault(rules))
        return False
    verdict = verdict_outright(check, rules)
    return bool(verdict and verdict.holds)


def _verdict_by_search(check: SearchedCheck, rules: Rules) -> CheckResult:
    if not check.applies(rules):
        status, reason = Status.NOT_APPLICABLE, check.if_vacuous
        return CheckResult(check.name, check.sentence, status, reason=reason)
    fault = check.witness(rules)
    return CheckResult(check.name, check.sentence, Status.FAILS if fault else Status.PROVED, fault)


@lru_cache(maxsize=256)
def _verdict_in_play(check: Check, rules: Rules, name: str) -> CheckResult:
    claim = check.claim(rules)
    prover = Prover(claim.premise, Z3.no(claim.goal), on_bits=claim.on_bits)
    # Where the pack allows no deal at all, there is no match to look for.
    scene = scenes.outright(*claim.sizes) if pack_faults(rules) else claim.scene
    if not (found := scene([rules], prover)):
        return CheckResult(check.name, check.sentence, Status.PROVED, reason=_OUT_OF_REACH)
    return CheckResult(check.name, check.sentence, Status.FAILS, found.showing(claim.tell(found)))


def verdict_of(check: AnyCheck, rules: Rules) -> CheckResult:
    try:
        if isinstance(check, SearchedCheck):
            return _verdict_by_search(check, rules)
        return verdict_outright(check, rules) or _verdict_in_play(check, rules, rules.name)
    except UndecidedError as error:
        return CheckResult(check.name, check.sentence, Status.UNKNOWN, reason=error.message)


def smtlib_queries(rules: Rules) -> Iterator[tuple[str, str]]:
    """A file name and its text for both queries of each claim, with the answer that Z3 gave."""
    for check in CLAIMED:
        claim, verdict = check.claim(rules), verdict_of(check, rules)
        premises, fault = {
            Status.PROVED: ("sat", "sat" if verdict.reason else "unsat"),
            Status.NOT_APPLICABLE: ("unsat", "unsat"),
            Status.FAILS: ("sat", "sat"),
            Status.UNKNOWN: ("unknown", "unknown"),
        }[verdict.status]
        comment, sought = (
            f"Unsat if this holds in every situation: {check.sentence}",
            Z3.no(claim.goal),
        )
        if claim.needs_only_one and premises == "sat":
            comment, sought = f"Sat if any situation at all bears out {check.name}.", claim.goal
            fault = "sat" if Prover(claim.premise, sought).example() else "unsat"
        yield (
            f"{check.name}.premises.smt2",
            as_smtlib(f"Sat if {check.name} applies at all.", premises, claim.premise),
        )
        yield f"{check.name}.smt2", as_smtlib(comment, fault, claim.premise, sought)
