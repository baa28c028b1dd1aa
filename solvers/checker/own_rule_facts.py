"""What each of a household's own rules does: whether it matters, and what it clashes with."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from threetwofive.common.frozen import Json
from threetwofive.common.json_writer import Jsonable, json_object
from threetwofive.common.messages import ClauseName, Message, in_a_list
from threetwofive.solvers.checker.duty_orders import DutyOrders, Order
from threetwofive.solvers.checker.queries import Prover, UndecidedError, allowing, effort_spent
from threetwofive.solvers.checker.scenes import Found
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.topics import TOPIC_OF, Topic, disagreement, of_playing
from threetwofive.solvers.checker.witnesses import Witness
from threetwofive.spec.clause import Chapter, Clause, in_force
from threetwofive.spec.logic import Truth
from threetwofive.spec.own_rules import OwnRule
from threetwofive.spec.rules import Rules

T = TypeVar("T")

#: In Z3's measure. Once the second is spent, no more examples of clashes are sought.
_EFFORT_FOR_AN_EXAMPLE, _EFFORT_FOR_CLASHES = 30_000_000, 70_000_000


@dataclass(frozen=True)
class Clash:
    """Two rules whose order changes the legal cards. The first is written first, so it wins."""

    rules: tuple[str, str]
    witness: Witness | None  # None if it is not settled whether a match can come to such a hand.
    was_sought: bool = True

    def to_json(self) -> Json:
        return json_object(rules=self.rules, wins=self.rules[0], witness=self.witness)


@dataclass(frozen=True)
class OwnRuleFacts(Jsonable):
    name: str
    matters: bool  # False only if it is proved that the game is the same without it.
    clashes: tuple[str, ...]
    repeats: tuple[str, ...]  # Where it does not matter: the clauses that say or overrule it.

    @property
    def remark(self) -> str:
        if self.matters:
            return ""
        repeated = Message(" adds nothing to ", in_a_list(map(ClauseName, self.repeats)))
        why = repeated if self.repeats else " never applies"
        return Message("The rule ", ClauseName(self.name), why, ", so it can be left out.")


def _topic(rules: Rules, clause: Clause[...]) -> Topic:
    return next(TOPIC_OF[clause.chapter](rules))


def _without(rules: Rules, *clauses: Clause[...]) -> Rules:
    for clause in clauses:
        rules = rules.amending(clause, when=lambda logic, rules: False)
    return rules


_orders = lru_cache(maxsize=1)(DutyOrders)


def _changes_something(rules: Rules, clause: Clause[...], *without: Clause[...]) -> bool:
    if clause.chapter == Chapter.DUTIES:
        orders, gone = _orders(rules), {each.key for each in without}
        order = tuple(at for at, each in enumerate(orders.clauses) if each.key not in gone)
        fewer = tuple(at for at in order if orders.clauses[at].key != clause.key)
        if not without and any(legal(order) != legal(fewer) for legal in orders.turns_met()):
            return True
        prover = Prover(orders.premise(order), orders.differ(order, fewer), on_bits=True)
    else:
        rules = _without(rules, *without)
        ours, theirs = _topic(rules, clause), _topic(_without(rules, clause), clause)
        prover = Prover(disagreement(ours, theirs), on_bits=ours.on_bits)
    return prover.example() is not None


def _said_by(rules: Rules, clause: Clause[...]) -> tuple[str, ...]:
    """The other clauses without which this one would matter: some one of them, or else all."""
    others = [other for other in in_force(rules, clause.chapter) if other.key != clause.key]
    if not others or not _changes_something(rules, clause, *others):
        return ()
    # Each is put back unless that is what makes this clause idle again.
    needed = list(others)
    for other in others:
        fewer = [each for each in needed if each is not other]
        needed = fewer if _changes_something(rules, clause, *fewer) else needed
    return tuple(("the built-in " * (each.name == clause.name)) + each.name for each in needed)


def _swapped(order: Sequence[T], one: T, other: T) -> tuple[T, ...]:
    return tuple({one: other, other: one}.get(each, each) for each in order)


def _side_by_side(order: Order, one: int, other: int) -> Iterator[Order]:
    """The order with either of the two moved up to the other."""
    for moving, still in ((one, other), (other, one)):
        rest = [duty for duty in order if duty != moving]
        at = rest.index(still)
        yield (*rest[:at], one, other, *rest[at + 1 :])


def _clash_at(orders: DutyOrders, one: int, other: int) -> Truth:
    """A swap also moves each past the rules between, so it must show with none between too."""
    order = orders.as_written
    at_odds = (
        orders.differ(each, _swapped(each, one, other), "second-rival")
        for each in dict.fromkeys(_side_by_side(order, one, other))
    )
    return Z3.all(orders.differ(order, _swapped(order, one, other)), Z3.any(*at_odds))


def _can_clash(orders: DutyOrders, one: int, other: int) -> bool:
    order = orders.as_written
    whole, *near = (
        (o, _swapped(o, one, other)) for o in (order, *_side_by_side(order, one, other))
    )

    def is_shown() -> bool:
        return any(
            legal(whole[0]) != legal(whole[1]) and any(legal(a) != legal(b) for a, b in near)
            for legal in orders.turns_met()
        )

    if is_shown():
        return True
    prover = Prover(orders.premise(order), orders.pull_apart(order[:one], one, other), on_bits=True)
    example = prover.example()  # This settles most pairs, and far sooner than the whole question.
    if example:
        orders.note(example)
        if not is_shown() and (example := prover.example(_clash_at(orders, one, other))):
            orders.note(example)
    return example is not None


def clashes_in(rules: Rules, can_be_dealt: bool, step: Callable[[], None]) -> list[Clash]:
    """`step` is called once for each of `pairs_in`."""
    _orders.cache_clear()  # Turns noted for an earlier report would change what this one spends.
    start, pairs, clashes = effort_spent(), [], list[Clash]()
    for pair in pairs_in(rules):
        if _can_clash(_orders(rules), *map(_orders(rules).place_of, pair)):
            pairs.append(pair)
        step()
    for one, other in pairs:
        witness, is_sought = None, not clashes or effort_spent() - start < _EFFORT_FOR_CLASHES
        if can_be_dealt and is_sought:
            with allowing(_EFFORT_FOR_AN_EXAMPLE), suppress(UndecidedError):
                witness = _example(rules, one, other)
        clashes.append(Clash((one.name, other.name), witness, is_sought))
    return clashes


def pairs_in(rules: Rules) -> list[tuple[OwnRule, OwnRule]]:
    return list(combinations((rule for rule in rules.own if rule.key in ("play", "avoid")), 2))


def _example(rules: Rules, one: OwnRule, other: OwnRule) -> Witness | None:
    orders = _orders(rules)
    clash = _clash_at(orders, orders.place_of(one), orders.place_of(other))
    prover = Prover(orders.premise(orders.as_written), clash, on_bits=True)
    (topic,), swapped = of_playing(rules), rules.with_own(_swapped(rules.own, one, other))
    found = topic.scene((rules, swapped), prover)
    return found and _told(topic, found, rules, swapped, one, other)


def _told(topic: Topic, found: Found, rules: Rules, swapped: Rules, *pair: OwnRule) -> Witness:
    assert topic.tell
    (situation, here), (_, there) = topic.tell(found, rules), topic.tell(found, swapped)
    assert situation
    sentence = (
        f"{situation.sentence} With {pair[0].name} first: {here} With {pair[1].name} first: {there}"
    )
    return found.showing(Witness(sentence, situation.facts))


def own_rule_facts(rules: Rules, clashes: tuple[Clash, ...]) -> Iterator[OwnRuleFacts]:
    for clause in (each for each in rules.clauses if each.own):
        matters = _changes_something(rules, clause)
        pairs = (clash.rules for clash in clashes if clause.name in clash.rules)
        others = tuple(name for pair in pairs for name in pair if name != clause.name)
        yield OwnRuleFacts(clause.name, matters, others, () if matters else _said_by(rules, clause))
