"""Asking Z3, with effort bounded by a count so that a verdict never depends on the clock."""

import os
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, repeat
from operator import lt
from typing import ClassVar

import z3

from threetwofive.common.errors import ThreeTwoFiveError
from threetwofive.solvers.checker.terms import Term
from threetwofive.solvers.checker.variable_key import key_to
from threetwofive.spec.cards import Card, Trump, cards_of
from threetwofive.spec.logic import Number, Truth

#: Z3's own measure of work, for one query. The shipped rulesets need under a thousandth of it.
EFFORT = 500_000_000
#: What setting up a query costs in the same measure, of which Z3 does some 4,000,000 a second.
_EFFORT_TO_ASK = 50_000
#: Z3's terms share one context, which only one thread may use at a time.
_LOCK = threading.RLock()
_held_back: list[int] = []  # Each Ctrl-C that has yet to be raised.

# Python frees a term in whichever thread lets go of it last, with or without the lock.
z3.Z3_enable_concurrent_dec_ref(z3.main_ctx().ref())
if hasattr(os, "register_at_fork"):  # A fork waits, or its child would inherit half a proof.
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


@contextmanager
def proving() -> Iterator[None]:
    """Use Z3 alone, with Ctrl-C held back until the next query.

    Raised at once, it would often land in one of Z3's finalisers, where Python ignores it.
    """
    with _LOCK:
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, lambda number, frame: _held_back.append(number))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            stop_if_interrupted()


def stop_if_interrupted() -> None:
    if _held_back:
        _held_back.clear()
        raise KeyboardInterrupt


def constants_of(*terms: Term) -> list[Term]:
    """The variables of some terms, by name."""
    found, seen, stack = [], set(), [term for term in terms if z3.is_expr(term)]
    while stack:
        node = stack.pop()
        if node.get_id() not in seen:
            seen.add(node.get_id())
            stack.extend(node.children())
            if z3.is_const(node) and node.decl().kind() == z3.Z3_OP_UNINTERPRETED:
                found.append(node)
    return sorted(found, key=lambda constant: constant.decl().name())


class UndecidedError(ThreeTwoFiveError):
    """Z3 gave up, or gave an example that the engine does not bear out. Nothing is proved."""


class _Work:
    """Only the thread that is `proving` counts here."""

    done = 0
    limits: ClassVar[list[int]] = []


@contextmanager
def allowing(effort: int) -> Iterator[None]:
    """Limit all the work within, which then raises `UndecidedError`. Outer limits hold too."""
    _Work.limits.append(_Work.done + effort)
    try:
        yield
    finally:
        _Work.limits.pop()


def effort_spent() -> int:
    return _Work.done


def spend(effort: int) -> None:
    stop_if_interrupted()
    _Work.done += effort
    if any(_Work.done >= limit for limit in _Work.limits):
        raise UndecidedError("The checker reached its limit of work.")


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
        self._solver.set(ctrl_c=False)
        self.add(*facts)

    def add(self, *facts: Truth) -> None:
        self._solver.add(*facts)

    def example(self, *more: Truth) -> Example | None:
        """A situation in which the facts and `more` hold, or None if there is proved to be none."""
        spend(_EFFORT_TO_ASK)
        self._solver.set(rlimit=min([EFFORT, *(limit - _Work.done for limit in _Work.limits)]))
        self._solver.push()
        try:
            self._solver.add(*more)
            before = _z3_count()
            answer = self._solver.check()
            _Work.done += (_z3_count() - before) % 2**32
            if answer == z3.unknown:
                spend(0)  # If a limit is the cause, that is what to say.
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
            best = self._least(best, size, fixed)
            fixed.append(size == best.number(size))
        return best

    def first(self, *sizes: Number) -> Example | None:
        """Of the smallest examples, the one whose variables are least, in the order of their names.

        Which example Z3 finds depends on all that it did before, but this one does not.
        """
        return self.smallest(*sizes, *map(_as_size, constants_of(*self._solver.assertions())))

    def _least(self, best: Example, size: Number, fixed: list[Truth]) -> Example:
        """No size is below zero. Halving finds the least, but most often it is the one in hand."""
        is_below, floor = z3.ULT if z3.is_bv(size) else lt, 0
        bounds = chain([best.number(size), 1], repeat(0))
        while floor < (known := best.number(size)):
            bound = next(bounds) or (floor + known + 1) // 2
            if smaller := self.example(*fixed, is_below(size, bound)):
                best = smaller
            else:
                floor = bound
        return best


@cache
def _meter() -> Term:
    solver = z3.SimpleSolver()
    solver.check()
    return solver


def _z3_count() -> int:
    """Z3 keeps one count for all its solvers."""
    return int(_meter().statistics().get_key_value("rlimit count"))


def _as_size(variable: Term) -> Number:
    if z3.is_bool(variable):
        return z3.If(variable, 1, 0)
    return variable if z3.is_bv(variable) else z3.If(variable < 0, -2 * variable - 1, 2 * variable)


def as_smtlib(comment: str, answer: str, *facts: Truth) -> str:
    solver = z3.Solver()
    solver.add(*facts)
    variables = constants_of(*facts)
    key = key_to(map(str, variables), has_sets=any(map(z3.is_bv, variables)))
    notes = "".join(f"; {line}\n" for line in (comment, *key))
    return f"{notes}(set-info :status {answer})\n(set-logic ALL)\n{solver.sexpr()}(check-sat)\n"
