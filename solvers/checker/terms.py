"""The spec's logic on Z3 terms, and rules whose options are variables."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar, cast

import z3

from threetwofive.spec.cards import CARDS
from threetwofive.spec.kinds import Count, Flag
from threetwofive.spec.logic import Cards, Logic, Number, Truth
from threetwofive.spec.options import OPTIONS, Option
from threetwofive.spec.rules import DROP, Rules

T = TypeVar("T")
Term: TypeAlias = Any

_BY_ATTRIBUTE = {option.attribute: option for option in OPTIONS.values()}


class OneOf:
    """A variable over an option's surveyed values. It compares with them as they would."""

    def __init__(self, name: str, values: tuple[Any, ...]) -> None:
        self.values = values
        self.index = z3.Int(name)

    def __eq__(self, value: object) -> Truth:
        return self.index == self.values.index(value)

    def __ne__(self, value: object) -> Truth:
        return self.index != self.values.index(value)


class Symbolic(Logic):
    """Builds Z3 terms, and decides on the spot whatever is already plain."""

    def all(self, *claims: Truth) -> Truth:
        open_claims = [claim for claim in claims if claim is not True]
        if any(claim is False for claim in open_claims):
            return False
        return z3.And(open_claims) if len(open_claims) > 1 else next(iter(open_claims), True)

    def any(self, *claims: Truth) -> Truth:
        open_claims = [claim for claim in claims if claim is not False]
        if any(claim is True for claim in open_claims):
            return True
        return z3.Or(open_claims) if len(open_claims) > 1 else next(iter(open_claims), False)

    def no(self, claim: Truth) -> Truth:
        return not claim if isinstance(claim, bool) else z3.Not(claim)

    def number_if(self, claim: Truth, then: Number, otherwise: Number = 0) -> Number:
        if isinstance(claim, bool):
            return then if claim else otherwise
        return z3.If(claim, then, otherwise)

    def cards_if(self, claim: Truth, then: Cards, otherwise: Cards = 0) -> Cards:
        if isinstance(claim, bool):
            return then if claim else otherwise
        return z3.If(claim, as_cards(then), as_cards(otherwise))

    def size(self, cards: Cards) -> Number:
        if isinstance(cards, int):
            return cards.bit_count()
        return z3.Sum([z3.If(z3.Extract(bit, bit, cards) == 1, 1, 0) for bit in range(len(CARDS))])

    def case(self, setting: T, reading: Callable[[T], bool | int]) -> Term:
        if not isinstance(setting, OneOf):
            return reading(setting)
        places: dict[bool | int, list[Truth]] = {}
        for index, value in enumerate(setting.values):
            places.setdefault(reading(value), []).append(setting.index == index)
        term, *others = places
        if isinstance(term, bool):
            return self.any(*places.get(True, ()))
        for fact in others:
            term = self.number_if(self.any(*places[fact]), fact, term)
        return term


SYMBOLIC = Symbolic()


def as_cards(cards: Cards) -> Term:
    return z3.BitVecVal(cards, len(CARDS)) if isinstance(cards, int) else cards


def card_set(name: str) -> Term:
    return z3.BitVec(name, len(CARDS))


def one_card(name: str) -> Term:
    """A set of exactly one card. Five bits of choice are far easier on Z3 than a constraint."""
    return 1 << z3.ZeroExt(len(CARDS) - 5, z3.BitVec(f"{name}-index", 5))


def is_one_card(cards: Cards) -> Truth:
    return SYMBOLIC.all(cards != 0, cards & cards - 1 == 0)


def has_size(cards: Cards, size: Number, sizes: Iterable[int]) -> Truth:
    """That a set has `size` cards, which is one of `sizes`. Z3 adds bits faster than integers."""
    count = _bits_set(cards, 0, len(CARDS))
    return SYMBOLIC.any(*(SYMBOLIC.all(size == each, count == each) for each in sizes))


def _bits_set(cards: Cards, start: int, stop: int) -> Term:
    """Adding by halves gives each suit a count of its own, which shortens proofs about suits."""
    if stop - start == 1:
        return z3.Extract(start, start, cards)
    middle = (start + stop) // 2
    return sum(z3.ZeroExt(1, _bits_set(cards, *half)) for half in ((start, middle), (middle, stop)))


@dataclass(frozen=True)
class Switch:
    """Whether one of a household's own rules is followed. It varies as an option does."""

    rule: str
    default = False
    kind = Flag()

    @property
    def name(self) -> str:
        return f"own:{self.rule}"

    def of(self, rules: Rules) -> Truth:
        return rules.follows(self.rule)

    def setting(self, value: object) -> str:
        return self.rule if value else f"{DROP}={self.rule}"


Setting: TypeAlias = Option | Switch


def settings_of(rules: Rules) -> list[Setting]:
    return [*OPTIONS.values(), *(Switch(rule.name) for rule in rules.own)]


def with_values(rules: Rules, values: Mapping[Setting, Any]) -> Rules:
    kept = (rule for rule in rules.own if values.get(Switch(rule.name), True))
    options = {each.attribute: value for each, value in values.items() if isinstance(each, Option)}
    return replace(rules.with_own(kept), **options)


class Variables:
    """Stands in for `Rules`, with the `free` options as variables. Notes which options are read.

    The others come from `fixed`, which may itself stand in for rules. A variable ranges over its
    option's surveyed values, and the value that it has in `around`, whose own rules vary too.
    """

    def __init__(
        self,
        free: Collection[str] = OPTIONS,
        fixed: Rules | None = None,
        around: Rules | None = None,
        tag: str = "",
    ) -> None:
        self._free, self._tag = free, tag
        self._fixed, self._around = fixed or Rules(), around or Rules()
        self.clauses = (around or self._fixed).clauses
        self.own = (around or self._fixed).own
        self.read: dict[Option, Any] = {}
        self.switches: dict[Switch, Truth] = {}

    def follows(self, own_rule: str) -> Truth:
        if not self._around.own:
            return self._fixed.follows(own_rule)
        switch = Switch(own_rule)
        return self.switches.setdefault(switch, z3.Bool(switch.name))

    def __getattr__(self, attribute: str) -> Any:
        if attribute not in _BY_ATTRIBUTE:
            raise AttributeError(attribute)
        option = _BY_ATTRIBUTE[attribute]
        if option not in self.read:
            name = option.name + self._tag
            if option.name not in self._free:
                self.read[option] = option.of(self._fixed)
            elif isinstance(option.kind, Flag):
                self.read[option] = z3.Bool(name)
            elif isinstance(option.kind, Count):
                self.read[option] = z3.Int(name)
            else:
                self.read[option] = OneOf(name, self.values(option))
        return self.read[option]

    @property
    def rules(self) -> Rules:
        return cast(Rules, self)

    def values(self, option: Setting) -> tuple[Any, ...]:
        return tuple(dict.fromkeys((*option.kind.surveyed, option.of(self._around))))

    def is_set_to(self, option: Setting, value: object) -> Truth:
        return option.of(self.rules) == value

    def fixing(self, option: Setting, value: object) -> tuple[Term, Term]:
        """An option's variable and the term for one of its values, to substitute for it."""
        variable = option.of(self.rules)
        if isinstance(variable, OneOf):
            variable, value = variable.index, variable.values.index(value)
        return variable, variable.sort().cast(value)

    def value_in(self, evaluate: Callable[[Term], Term], option: Setting) -> Any:
        variable = option.of(self.rules)
        if isinstance(variable, OneOf):
            return variable.values[evaluate(variable.index).as_long()]
        value = evaluate(variable)
        return z3.is_true(value) if z3.is_bool(value) else value.as_long()

    def ranges(self) -> list[Truth]:
        """That each variable read so far has one of its values."""
        return [
            SYMBOLIC.any(*(self.is_set_to(option, value) for value in self.values(option)))
            for option in self.read
            if option.name in self._free
        ]
