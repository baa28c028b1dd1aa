"""Asking Z3, with effort bounded by a count so that a verdict never depends on the clock."""

import threading
from collections.abc import Iterable

import z3

from threetwofive.solvers.checker.terms import Term
from threetwofive.spec.cards import Card, Trump, cards_of
from threetwofive.spec.errors import ThreeTwoFiveError
from threetwofive.spec.logic import Number, Truth

#: Z3's own measure of work, for one query. The shipped rulesets need under a thousandth of it.
EFFORT = 500_000_000
#: Z3's terms share one context, which only one thread may use at a time.
LOCK = threading.RLock()


class UndecidedError(ThreeTwoFiveError):
    """Z3 gave up, or gave an example that the engine does not bear out. Nothing is proved."""


class Example:
    """The plain values of a situation that Z3 found."""

    def __init__(self, model: Term) -> None:
        self._model = model

    def term(self, term: Term) -> Term:
        return self._model.eval(term, model_completion=True)

    def number(self, term: Number) -> int:
        return term if isinstance(term, int) else int(self.term(term).as_long())

    def numbers(self, terms: Iterable[Number]) -> tuple[int, ...]:
        return tuple(map(self.number, terms))

    def truth(self, term: Truth) -> bool:
        return term if isinstance(term, bool) else bool(z3.is_true(self.term(term)))

    def cards(self, *terms: Term) -> tuple[Card, ...]:
        return tuple(card for term in terms for card in cards_of(self.number(term)))

    def trump(self, term: Number) -> Trump:
        return list(Trump)[self.number(term)]


class Prover:
    def __init__(self, *facts: Truth, on_bits: bool = False) -> None:
        """`on_bits` is ten times faster for facts about tricks, and slower for counts."""
        bits_first = z3.Then("simplify", "propagate-values", "bit-blast", "smt")
        self._solver = bits_first.solver() if on_bits else z3.SimpleSolver()
        self._solver.set(rlimit=EFFORT, ctrl_c=False)
        self.add(*facts)

    def add(self, *facts: Truth) -> None:
        self._solver.add(*facts)

    def example(self, *more: Truth) -> Example | None:
        """A situation in which the facts and `more` hold, or None if there is proved to be none."""
        self._solver.push()
        try:
            self._solver.add(*more)
            answer = self._solver.check()
            if answer == z3.unknown:
                raise UndecidedError(f"Z3 gave up ({self._solver.reason_unknown()}).")
            return Example(self._solver.model()) if answer == z3.sat else None
        finally:
            self._solver.pop()

    def holds_with(self, example: Example, variable: Term, value: Term) -> bool:
        """Whether the facts still hold of an example with one variable changed."""
        return example.truth(z3.substitute(z3.And(self._solver.assertions()), (variable, value)))

    def smallest(self, *sizes: Number) -> Example | None:
        """An example that is least in the first size, then in the second, and so on."""
        best, fixed = self.example(), list[Truth]()
        for size in sizes if best else ():
            assert best is not None
            while smaller := self.example(*fixed, size < best.number(size)):
                best = smaller
            fixed.append(size == best.number(size))
        return best


def as_smtlib(comment: str, answer: str, *facts: Truth) -> str:
    solver = z3.Solver()
    solver.add(*facts)
    return (
        f"; {comment}\n(set-info :status {answer})\n(set-logic ALL)\n{solver.sexpr()}(check-sat)\n"
    )
