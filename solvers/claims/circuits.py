"""A formula about a deal as a list of gates, which bound its value while only a part is known."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from threetwofive.common.errors import InputError
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS, HAND_SIZE, CardSet
from threetwofive.spec.logic import Logic, Number, Truth
from threetwofive.spec.seats import SEATS, Seat

LARGEST = 10**12
#: The outcome of a deal that does not meet the premise.
EXCLUDED = -LARGEST - 1
#: The least and the most that a gate may come to, in each of many cases.
Span: TypeAlias = tuple[Any, Any]


class Op(Enum):
    TALLY = auto()  # Its numbers are a weight for each seat and card.
    GUARANTEED = auto()  # Its number is the seat's slot,
    BEST_PLAY = auto()  # as is this one's.
    SUM = auto()  # Its numbers are a factor for each part, and a constant.
    LEAST = auto()
    MOST = auto()
    IS_ZERO = auto()
    NOT_NEGATIVE = auto()
    ONLY_IF = auto()  # The second part where the first is true, and elsewhere EXCLUDED.


class Gate(NamedTuple):
    op: Op
    parts: tuple[int, ...] = ()  # Earlier gates.
    numbers: tuple[int, ...] = ()


class Amount:
    """A constant, plus multiples of gates and of single cards in hands. A truth is 0 or 1."""

    def __init__(self, circuit: "Circuit", terms: dict[int | tuple[int, int], int], plus: int = 0):
        self.circuit, self.terms, self.plus = circuit, terms, plus

    def __add__(self, other: Number) -> "Amount":
        if not isinstance(other, Amount):
            return Amount(self.circuit, self.terms, self.plus + other)
        sums = {t: self.terms.get(t, 0) + other.terms.get(t, 0) for t in self.terms | other.terms}
        return Amount(self.circuit, sums, self.plus + other.plus)

    def __mul__(self, factor: int) -> "Amount":
        terms = {term: times * factor for term, times in self.terms.items()}
        return Amount(self.circuit, terms, self.plus * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Amount":
        return self * -1

    def __sub__(self, other: Number) -> "Amount":
        return self.__add__(-other)

    def __rsub__(self, other: int) -> "Amount":
        return -self + other

    def __eq__(self, other: Number) -> Truth:
        return self.circuit.of(Op.IS_ZERO, self - other)

    def __ne__(self, other: Number) -> Truth:
        return 1 - (self == other)

    def __ge__(self, other: Number) -> Truth:
        return self.circuit.of(Op.NOT_NEGATIVE, self - other)

    def __le__(self, other: Number) -> Truth:
        return -self >= -other

    def __gt__(self, other: Number) -> Truth:
        return self >= other + 1

    def __lt__(self, other: Number) -> Truth:
        return self <= other - 1


class Circuit(Logic):
    """The logic that writes a formula down as gates. The last gate is the outcome of a deal."""

    def __init__(self) -> None:
        self.gates: list[Gate] = []

    def all(self, *claims: Truth) -> Truth:
        return self.of(Op.LEAST, True, *claims)

    def any(self, *claims: Truth) -> Truth:
        return self.of(Op.MOST, False, *claims)

    def no(self, claim: Truth) -> Truth:
        return 1 - claim

    def least(self, first: Number, second: Number) -> Number:
        return self.of(Op.LEAST, first, second)

    def most(self, first: Number, second: Number) -> Number:
        return self.of(Op.MOST, first, second)

    def held(self, seat: Seat, cards: CardSet) -> Amount:
        return Amount(self, {(seat.slot, at): 1 for at in range(len(CARDS)) if cards >> at & 1})

    def tricks(self, op: Op, seat: Seat) -> Amount:
        return Amount(self, {self._added(Gate(op, (), (seat.slot,))): 1})

    def of(self, op: Op, *parts: Number) -> Number:
        if op in (Op.LEAST, Op.MOST) and not any(isinstance(part, Amount) for part in parts):
            return min(parts) if op == Op.LEAST else max(parts)
        return Amount(self, {self._added(Gate(op, tuple(map(self._gate_of, parts)))): 1})

    def _added(self, gate: Gate) -> int:
        if gate not in self.gates:
            self.gates.append(gate)
        return self.gates.index(gate)

    def _gate_of(self, amount: Number) -> int:
        terms, plus = (amount.terms, amount.plus) if isinstance(amount, Amount) else ({}, amount)
        factors = {term: times for term, times in terms.items() if isinstance(term, int) and times}
        weights = [terms.get((seat.slot, at), 0) for seat in SEATS for at in range(len(CARDS))]
        if any(weights):
            factors[self._added(Gate(Op.TALLY, (), tuple(weights)))] = 1
        if not plus and list(factors.values()) == [1]:
            return next(iter(factors))
        return self._added(Gate(Op.SUM, tuple(factors), (*factors.values(), int(plus))))

    def finish(self, premise: Truth, value: Number) -> None:
        """Add the last gate, and drop those that it does not read."""
        self.of(Op.ONLY_IF, premise, value)
        read = {len(self.gates) - 1}
        for at, gate in reversed(list(enumerate(self.gates))):
            read.update(gate.parts if at in read else ())
        places = {old: new for new, old in enumerate(sorted(read))}
        kept = (self.gates[old] for old in places)
        self.gates = [g._replace(parts=tuple(places[part] for part in g.parts)) for g in kept]
        self._refuse_too_large()

    def _refuse_too_large(self) -> None:
        sizes: list[int] = []
        for op, parts, numbers in self.gates:
            reach = [*(sizes[part] for part in parts), 1]
            if op == Op.SUM:
                reach = [sum(size * abs(n) for size, n in zip(reach, numbers, strict=True))]
            sizes.append(sum(map(abs, numbers)) if op == Op.TALLY else max(*reach, HAND_SIZE))
        if max(sizes) > LARGEST:
            raise InputError(f"The numbers in a formula may not grow past {LARGEST:,}.")

    @property
    def weights(self) -> Numbers:
        """By tally, seat and card."""
        numbers = [gate.numbers for gate in self.gates if gate.op == Op.TALLY]
        return np.array(numbers, np.int64).reshape(len(numbers), len(SEATS), len(CARDS))

    def seats(self, *ops: Op) -> list[int]:
        """The slots of those whose tricks it asks for."""
        return sorted({gate.numbers[0] for gate in self.gates if gate.op in ops})

    def spans(
        self, tallies: Sequence[Span], guaranteed: Sequence[Span], best_play: Sequence[Span]
    ) -> list[Span]:
        spans: list[Span] = []
        in_turn = iter(tallies)
        for op, parts, numbers in self.gates:
            if op == Op.TALLY:
                spans.append(next(in_turn))
            elif op in (Op.GUARANTEED, Op.BEST_PLAY):
                spans.append((guaranteed if op == Op.GUARANTEED else best_play)[numbers[0]])
            else:
                spans.append(_span(op, [_wide(spans[part]) for part in parts], numbers))
        return spans

    def essentials(self, spans: Sequence[Span]) -> list[Any]:
        """Columns in which two cases agree only if all that is still to come affects them alike.

        A gate that is settled is told by its value, and then those that feed it do not matter.
        """
        matters: list[Any] = [np.False_] * (len(spans) - 1) + [np.True_]
        columns = []
        for at in reversed(range(len(spans))):
            (least, most), gate = spans[at], self.gates[at]
            is_told = np.equal(least, most) | (gate.op == Op.TALLY)
            for part in gate.parts:
                matters[part] = matters[part] | matters[at] & ~is_told
            if gate.parts or gate.op == Op.TALLY:
                columns.append(np.where(matters[at] & is_told, 2 * least + 1, 0))
        return columns


def _wide(span: Span) -> Span:
    """NumPy's own choice of integer has only 32 bits in a browser."""
    return np.asarray(span[0], np.int64), np.asarray(span[1], np.int64)


def _span(op: Op, parts: Sequence[Span], numbers: Sequence[int]) -> Span:
    if op == Op.SUM:
        terms = list(zip(parts, numbers, strict=False))
        least, most = (sum(n * s[end != (n < 0)] for s, n in terms) for end in (False, True))
        return least + numbers[-1], most + numbers[-1]
    if op in (Op.LEAST, Op.MOST):
        pick: Any = np.minimum if op == Op.LEAST else np.maximum
        return reduce(pick, (part[0] for part in parts)), reduce(pick, (part[1] for part in parts))
    least, most = parts[0]
    if op == Op.IS_ZERO:
        return 1 * ((least == 0) & (most == 0)), 1 * ((least <= 0) & (most >= 0))
    if op == Op.NOT_NEGATIVE:
        return 1 * (least >= 0), 1 * (most >= 0)
    return np.where(least, parts[1][0], EXCLUDED), np.where(most, parts[1][1], EXCLUDED)


def grouped(columns: Sequence[Any], count: int) -> tuple[Numbers, Numbers]:
    """The first of each set of cases that agree in all the columns, and the set of each case."""
    keys, room = np.zeros(count, np.int64), 1
    for column in columns:
        least, spread = np.min(column), int(np.ptp(column)) + 1
        if spread == 1:
            continue
        if spread > count:
            column, least, spread = np.unique(column, return_inverse=True)[1], 0, count
        if room * spread >= 2**62:
            keys, room = np.unique(keys, return_inverse=True)[1], count
        keys, room = keys * spread + (column - least), room * spread
    return np.unique(keys, return_index=True, return_inverse=True)[1:]
