"""The verdict of each check on one ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from threetwofive.common.frozen import Json
from threetwofive.solvers.checker.claims import CHECKS, Check, Claim
from threetwofive.solvers.checker.queries import Prover, UndecidedError, as_smtlib
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import Variables
from threetwofive.solvers.checker.witnesses import Witness
from threetwofive.spec.cards import Label
from threetwofive.spec.options import Option, Rules


class Status(Label):
    PROVED = "proved"
    NOT_APPLICABLE = "not-applicable"
    FAILS = "fails"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    name: str
    sentence: str
    status: Status
    witness: Witness | None = None
    reason: str = ""  # Why it does not apply, or is unknown.

    @property
    def holds(self) -> bool:
        return self.status in (Status.PROVED, Status.NOT_APPLICABLE)

    def to_json(self) -> Json:
        return {
            **vars(self),
            "holds": self.holds,
            "witness": self.witness and self.witness.to_json(),
        }


@cache
def _proofs_of(check: Check) -> list[tuple[dict[Option, object], Verdict]]:
    """Verdicts that hold, each with the settings that its claim read."""
    return []


def verdict_of(check: Check, rules: Rules) -> Verdict:
    for settings, verdict in _proofs_of(check):
        if all(option.of(rules) == value for option, value in settings.items()):
            return verdict
    noting = Variables(free=(), fixed=rules)
    claim = check.claim(noting.rules)
    settings = dict(noting.read)
    verdict = decided(check, claim, rules)
    if verdict.holds:
        _proofs_of(check).append((settings, verdict))
    return verdict


def decided(check: Check, claim: Claim, rules: Rules) -> Verdict:
    name, sentence = check.name, check.sentence
    try:
        prover = Prover(claim.premise, on_bits=claim.on_bits)
        if prover.example() is None:
            return Verdict(name, sentence, Status.NOT_APPLICABLE, reason=check.if_vacuous)
        prover.add(Z3.no(claim.goal))
        if example := prover.first(*claim.sizes):
            return Verdict(name, sentence, Status.FAILS, check.claim(rules).tell(example))
    except UndecidedError as error:
        return Verdict(name, sentence, Status.UNKNOWN, reason=str(error))
    return Verdict(name, sentence, Status.PROVED)


def verdicts_on(rules: Rules) -> tuple[Verdict, ...]:
    return tuple(verdict_of(check, rules) for check in CHECKS)


def smtlib_queries(rules: Rules) -> Iterator[tuple[str, str]]:
    """A file name and its text for both queries of each check, with the answer that Z3 gave."""
    for check, verdict in zip(CHECKS, verdicts_on(rules), strict=True):
        claim = check.claim(rules)
        premises, fault = {
            Status.PROVED: ("sat", "unsat"),
            Status.NOT_APPLICABLE: ("unsat", "unsat"),
            Status.FAILS: ("sat", "sat"),
            Status.UNKNOWN: ("unknown", "unknown"),
        }[verdict.status]
        yield (
            f"{check.name}.premises.smt2",
            as_smtlib(f"Sat if {check.name} applies at all.", premises, claim.premise),
        )
        yield (
            f"{check.name}.smt2",
            as_smtlib(
                f"Unsat if this holds: {check.sentence}", fault, claim.premise, Z3.no(claim.goal)
            ),
        )
