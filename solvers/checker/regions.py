"""Where among all rulesets a check fails.

With the options as variables, Z3 finds a ruleset and a situation that break the check. Fixing
the situation leaves a formula on the options alone: all the rulesets that this one situation
breaks. A region is learnt one such part at a time, so no quantifier is needed.
"""

from functools import cached_property

import z3

from threetwofive.solvers.checker.claims import Check
from threetwofive.solvers.checker.queries import Prover, constants_of
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import Term, Variables
from threetwofive.spec.logic import Truth
from threetwofive.spec.options import OPTIONS, Rules


class Region:
    def __init__(self, check: Check, variables: Variables) -> None:
        self.variables = variables
        claim = check.claim(variables.rules)
        self.options = [option for option in OPTIONS.values() if option in variables.read]
        self.parts: list[Term] = []
        self._sizes, self._on_bits = claim.sizes, claim.on_bits
        self._fault = z3.simplify(z3.BoolSort().cast(Z3.all(claim.premise, Z3.no(claim.goal))))

    @property
    def known(self) -> Truth:
        """Holds of the rulesets that are known to fail so far."""
        return z3.Or(self.parts) if self.parts else z3.BoolVal(False)

    def _learn_from(self, prover: Prover) -> bool:
        example = prover.smallest(*self._sizes)
        if example:
            situation = [(unknown, example.term(unknown)) for unknown in self._unknowns]
            self.parts.append(z3.simplify(z3.substitute(self._fault, *situation)))
        return example is not None

    @cached_property
    def _unknowns(self) -> list[Term]:
        return [constant for constant in constants_of(self._fault) if str(constant) not in OPTIONS]

    def fails(self, rules: Rules) -> bool:
        """Whether these rules fail. If so, the region grows to hold them."""
        values = [self.variables.fixing(option, option.of(rules)) for option in self.options]
        return self._learn_from(Prover(z3.substitute(self._fault, *values), on_bits=self._on_bits))

    def complete(self) -> None:
        """Learn parts until Z3 proves that no other ruleset fails."""
        prover = Prover(self._fault, *self.variables.ranges(), on_bits=self._on_bits)
        while self._learn_from(prover):
            prover.add(z3.Not(self.parts[-1]))
