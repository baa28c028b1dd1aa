"""The smallest situation that each clause of two rulesets judges differently."""

from dataclasses import dataclass
from fractions import Fraction

from threetwofive.common.frozen import Drawn, Json
from threetwofive.solvers.checker.aspects import (
    GROUPS,
    ON_BITS,
    common_ground,
    disagreement,
    of_returning,
)
from threetwofive.solvers.checker.queries import Prover, proving
from threetwofive.solvers.checker.return_facts import differing_chance
from threetwofive.solvers.checker.terms import Variables
from threetwofive.solvers.checker.witnesses import Witness, confirm
from threetwofive.spec import dealing, pulls, ranking
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules
from threetwofive.spec.seats import Seat


@dataclass(frozen=True)
class Difference:
    clause: str
    situation: Witness | None  # None where the clause differs outright.
    first: str
    second: str

    def to_json(self) -> Json:
        return {**vars(self), "situation": self.situation and self.situation.to_json()}


@dataclass(frozen=True)
class Differences(Drawn):
    first: Rules
    second: Rules
    differences: tuple[Difference, ...]
    returns_differ_chance: Fraction | None  # After a random pull of one card.

    @property
    def same(self) -> bool:
        """Whether the two are proved to be the same game."""
        return not self.differences

    def to_json(self) -> Json:
        chance = self.returns_differ_chance
        return {
            "rules": [self.first.name, self.second.name],
            "same": self.same,
            "differences": [difference.to_json() for difference in self.differences],
            "returns_differ_chance": None if chance is None else float(chance),
        }


def _in_the_setting_of(first: Rules, second: Rules) -> Rules:
    """The second rules, but with the pack, quotas and hands of the first."""
    noting = Variables(free=(), fixed=first)
    for clause in (dealing.pack, ranking.high_sevens, pulls.hand_size_at_pulls):
        clause(PLAIN, noting.rules)
    dealing.quota(PLAIN, noting.rules, Seat.FIVE)
    return second.setting({option.name: value for option, value in noting.read.items()})


def differences_between(first: Rules, second: Rules) -> Differences:
    found: dict[str, Difference] = {}
    chance = None
    moved = _in_the_setting_of(first, second)
    with proving():
        for group in GROUPS:
            aspects = zip(group(first), group(second), group(moved), strict=True)
            for ours, theirs, theirs_moved in aspects:
                # With other quotas, say, no situation is shared, yet the clause may differ too.
                shared = Prover(common_ground(ours, theirs)).example()
                judge, other = (second, theirs) if shared else (moved, theirs_moved)
                example = Prover(disagreement(ours, other), on_bits=group in ON_BITS).first(
                    *ours.sizes
                )
                if example is None or ours.clause in found:
                    continue
                (situation, here), (_, there) = ours.tell(example, first), ours.tell(example, judge)
                confirm(here != there)
                found[ours.clause] = Difference(ours.clause, situation, here, there)
                if group is of_returning and chance is None:
                    chance = differing_chance(first, judge)
    return Differences(first, second, tuple(found.values()), chance)
