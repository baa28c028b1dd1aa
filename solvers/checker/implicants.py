"""All the conflicts of a check: the prime implicants of its failing region."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import z3
from numpy.typing import NDArray

from threetwofive.solvers.checker.claims import Check
from threetwofive.solvers.checker.regions import Region
from threetwofive.solvers.checker.terms import Term, Variables
from threetwofive.spec.options import OPTIONS, Option

#: Options, each with some of its values. Any one value of each makes a conflict.
Implicant: TypeAlias = Mapping[Option, tuple[Any, ...]]
#: A decision diagram: a verdict, or one diagram for each value of the next option.
_Diagram: TypeAlias = int
_FAILS, _HOLDS = 1, 0


def _tabulated(
    region: Term, variables: Variables, options: Sequence[Option]
) -> tuple[NDArray[np.bool_], list[list[tuple[Any, ...]]]]:
    """The region as an array with an axis an option, whose like values share a place."""
    levels: list[dict[tuple[_Diagram, ...], _Diagram]] = [{} for _ in options]
    known: dict[tuple[int, int], tuple[Term, _Diagram]] = {}

    def diagram(formula: Term, level: int) -> _Diagram:
        if level == len(options):
            return _FAILS if z3.is_true(formula) else _HOLDS
        key = level, formula.get_id()
        if key not in known:
            option = options[level]
            below = tuple(
                diagram(
                    z3.simplify(z3.substitute(formula, variables.fixing(option, value))), level + 1
                )
                for value in option.kind.surveyed
            )
            # The formula is kept so that Z3 cannot give its number to another.
            known[key] = formula, levels[level].setdefault(below, len(levels[level]))
        return known[key][1]

    root = diagram(z3.simplify(region), 0)
    table, classes = np.array([False, True]), []
    for option, nodes in zip(reversed(options), reversed(levels), strict=True):
        alike: dict[tuple[_Diagram, ...], list[Any]] = {}
        for value, column in zip(option.kind.surveyed, zip(*nodes, strict=True), strict=True):
            alike.setdefault(column, []).append(value)
        table = table[np.array(list(alike)).T]
        classes.append([tuple(values) for values in alike.values()])
    return table[root], classes[::-1]


def _prime_places(table: NDArray[np.bool_]) -> Iterator[tuple[int, ...]]:
    """The prime implicants of a table. Along each axis, one place past the end means "any"."""
    for axis in range(table.ndim):
        table = np.concatenate([table, table.all(axis, keepdims=True)], axis)
    prime = table.copy()
    for axis in range(table.ndim):
        fixed, free = ((slice(None),) * axis + (part,) for part in (slice(-1), slice(-1, None)))
        prime[fixed] &= ~table[free]
    return (tuple(place) for place in np.argwhere(prime).tolist())


@cache
def implicants_of(check: Check) -> tuple[Implicant, ...]:
    variables = Variables()
    region = Region(check, variables)
    region.complete()
    # Options with few values go first, so that the formula is small by the time of the others.
    options = sorted(
        variables.read, key=lambda o: (len(o.kind.surveyed), list(OPTIONS).index(o.name))
    )
    table, classes = _tabulated(region.known, variables, options)
    implicants: list[Implicant] = []
    for place in _prime_places(np.asarray(table)):
        fixed = {o: c[at] for o, c, at in zip(options, classes, place, strict=True) if at < len(c)}
        implicants.append({option: fixed[option] for option in OPTIONS.values() if option in fixed})
    for option in reversed(options):
        implicants = _joined_on(option, implicants)
    return tuple(implicants)


def _joined_on(option: Option, implicants: Sequence[Implicant]) -> list[Implicant]:
    """Implicants that differ in nothing but this option's values become one."""
    joined: dict[object, Implicant] = {}
    for implicant in implicants:
        rest = tuple((each, each is option or values) for each, values in implicant.items())
        if rest in joined:
            both = implicant[option] + joined[rest][option]
            implicant = {**implicant, option: tuple(v for v in option.kind.surveyed if v in both)}
        joined[rest] = implicant
    return list(joined.values())
