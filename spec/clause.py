"""A clause is one rule: a name, a plain sentence and a formula. Chapters collect them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias

from threetwofive.spec.logic import PLAIN, Logic, Truth
from threetwofive.spec.options import Rules

P = ParamSpec("P")
Formula: TypeAlias = Callable[Concatenate[Logic, Rules, P], Any]
Sentence: TypeAlias = str | Callable[[Rules], str]
Condition: TypeAlias = Callable[[Logic, Rules], Truth]


def _always(logic: Logic, rules: Rules) -> Truth:
    return True


@dataclass(eq=False)
class Clause(Generic[P]):
    name: str
    wording: Sentence
    formula: Formula[P]
    in_force: Condition

    def __call__(self, logic: Logic, rules: Rules, /, *args: P.args, **kwargs: P.kwargs) -> Any:
        return self.formula(logic, rules, *args, **kwargs)

    def sentence(self, rules: Rules) -> str:
        return self.wording if isinstance(self.wording, str) else self.wording(rules)

    def cited(self, rules: Rules) -> str:
        """The clause as an error message quotes it."""
        return f"{self.sentence(rules)} [{self.name}]"


@dataclass
class Chapter:
    title: str
    clauses: list[Clause[...]] = field(default_factory=list)

    def clause(
        self, name: str, sentence: Sentence, when: Condition = _always
    ) -> Callable[[Formula[P]], Clause[P]]:
        """Add the decorated formula to this chapter, in force `when` the rules say so."""

        def add(formula: Formula[P]) -> Clause[P]:
            clause = Clause(name, sentence, formula, when)
            self.clauses.append(clause)
            return clause

        return add

    def in_force(self, rules: Rules) -> list[Clause[...]]:
        return [clause for clause in self.clauses if clause.in_force(PLAIN, rules)]
