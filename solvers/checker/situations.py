"""Every situation that the game can come to, as Z3 variables with the premises that bound them.

Variables are known by name, so the same situation built under two rulesets shares them.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, permutations
from typing import NamedTuple

import z3

from threetwofive.solvers.checker.queries import Example
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import Term, card_set, has_size, is_one_card, one_card
from threetwofive.spec import dealing, duties, pulls, ranking, redeals, returns, trumps
from threetwofive.spec.cards import (
    CARDS,
    HAND_SIZE,
    SUITS,
    UNNAMED,
    Card,
    CardSet,
    cards_of,
    set_of,
)
from threetwofive.spec.clause import Chapter
from threetwofive.spec.logic import Cards, Logic, Number, Truth, union
from threetwofive.spec.returns import Holding
from threetwofive.spec.rules import Rules, asks_the_seat, sorts_in
from threetwofive.spec.scoring import Particulars
from threetwofive.spec.seats import SEATS, Seat, Split

TRUMP = z3.Int("trump")
SEAT = z3.Int("seat")  # Of the player who is to play or return.
_IS_A_SEAT = z3.Or([int(seat) == SEAT for seat in SEATS])


def _numbers(name: str, labels: Sequence[str]) -> list[Term]:
    return [z3.Int(f"{name}-{label}") for label in labels]


def _within(numbers: Sequence[Number], least: Number, most: Number) -> Truth:
    return Z3.all(*(Z3.all(number >= least, number <= most) for number in numbers))


def _apart(sets: Sequence[Cards], among: Cards) -> Truth:
    return Z3.all(union(*sets) & ~among == 0, *(a & b == 0 for a, b in combinations(sets, 2)))


def _suits(rules: Rules, trump: Number) -> list[Cards]:
    pack = dealing.pack(Z3, rules)
    return [ranking.suit_cards(Z3, rules, trump, suit.number) & pack for suit in SUITS]


class AnyCall(NamedTuple):
    """Seat 5's ten cards in the order dealt, and the place of one drawn from the later ones."""

    premise: Truth
    dealt: list[Cards]
    drawn: Number


def any_call(rules: Rules) -> AnyCall:
    dealt, drawn = [card_set(f"dealt-{place}") for place in range(HAND_SIZE)], z3.Int("drawn")
    seen = dealing.batch_size(Z3, rules, 0)
    premise = Z3.all(
        *map(is_one_card, dealt),
        _apart(dealt, dealing.pack(Z3, rules)),
        _within([drawn], Z3.least(seen, HAND_SIZE - 1), HAND_SIZE - 1),
    )
    return AnyCall(premise, dealt, drawn)


class AnyTrick(NamedTuple):
    premise: Truth
    cards: list[Cards]


def any_trick(rules: Rules) -> AnyTrick:
    """Three cards, each of which has a suit: `card-has-suit` answers for any that has none."""
    cards = [one_card(name) for name in ("first", "second", "third")]
    has_suit = _apart(cards, union(*_suits(rules, TRUMP)))
    return AnyTrick(Z3.all(trumps.may_name(Z3, rules, TRUMP), has_suit), cards)


def trick_winners(rules: Rules, cards: Sequence[Cards]) -> list[Truth]:
    return [ranking.wins(Z3, rules, TRUMP, cards[0], card, union(*cards)) for card in cards]


class AnyTurn(NamedTuple):
    """A hand on turn, facing up to two cards. One not yet played is the empty set."""

    premise: Truth
    hand: Cards
    trick: list[Cards]
    played: Cards  # So far in the deal, this trick included.
    opening: Cards  # The deal's first card.
    turn: duties.Turn
    sizes: tuple[Number, ...]  # What makes one such situation simpler than another.


def any_turn(rules: Rules, opens_legally: bool = True) -> AnyTurn:
    hand, first, second = (card_set(name) for name in ("hand", "first", "second"))
    played, opening = card_set("played"), card_set("opening")
    suits, size = _suits(rules, TRUMP), z3.Int("hand-size")
    led = duties.NOTHING_LED
    for suit, cards in zip(SUITS, suits, strict=True):
        led = Z3.number_if(first & cards != 0, suit.number, led)
    takes = Z3.all(second != 0, trick_winners(rules, [first, second])[1])
    on_table = Z3.how_many(first != 0, second != 0)
    facts = [
        trumps.may_name(Z3, rules, TRUMP),
        _apart([hand, first, second], union(*suits)),
        Z3.any(is_one_card(first), first | second == 0),
        Z3.any(is_one_card(second), second == 0),
        has_size(hand, size, range(1, HAND_SIZE + 1)),
    ]
    if asks_the_seat(rules, Chapter.DUTIES):
        for count, seat in enumerate(_first_trick(rules)):
            facts.append(Z3.implies(Z3.all(size == HAND_SIZE, on_table == count), seat == SEAT))
        facts.append(_IS_A_SEAT)
    if any(next(rule.history_facts(), None) for rule in rules.own):
        earlier = played & ~(first | second)
        facts += [
            _apart([hand, played], union(*suits)),
            (first | second) & ~played == 0,
            has_size(earlier, len(SEATS) * (HAND_SIZE - size), range(0, 30, len(SEATS))),
            Z3.implies(size == HAND_SIZE, opening == first),
            Z3.implies(size < HAND_SIZE, Z3.all(is_one_card(opening), opening & earlier != 0)),
            not opens_legally or Z3.any(opening == 0, _may_open(rules, opening)),
        ]
    elif opens_legally and any(rule.clause.chapter == Chapter.DUTIES for rule in rules.own):
        facts.append(Z3.any(size < HAND_SIZE, first == 0, _may_open(rules, first)))
    turn = duties.Turn(TRUMP, SEAT, size, led, Z3.cards_if(takes, second, first), played, opening)
    sizes = size, on_table, TRUMP
    return AnyTurn(Z3.all(*facts), hand, [first, second], played, opening, turn, sizes)


def _first_trick(rules: Rules) -> list[Number]:
    """The seats in the order that they play to it."""
    five, three, two = map(int, SEATS)
    dealer_next = dealing.dealer_follows_five(Z3, rules)
    return [five, Z3.number_if(dealer_next, two, three), Z3.number_if(dealer_next, three, two)]


def first_lead(rules: Rules) -> tuple[Truth, Cards, duties.Turn]:
    """A premise, and any hand that leads to the first trick, with its turn."""
    hand, pack = card_set("unplayed-hand"), union(*_suits(rules, TRUMP))
    turn = duties.Turn(TRUMP, _first_trick(rules)[0], HAND_SIZE, duties.NOTHING_LED, 0)
    return Z3.all(hand & ~pack == 0, has_size(hand, HAND_SIZE, [HAND_SIZE])), hand, turn


def _may_open(rules: Rules, card: Cards) -> Truth:
    is_a_hand, hand, turn = first_lead(rules)
    return Z3.all(is_a_hand, duties.playable(Z3, rules, turn, hand) & card != 0)


@dataclass(frozen=True)
class _CountedHand(redeals.DealtHand):
    """A hand as a 0 or 1 for each card, since Z3 counts far better on integers than on bits."""

    def count(self, logic: Logic, cards: Cards, only_first: bool = False) -> Number:
        held = zip(CARDS, self.first if only_first else self.cards, strict=True)
        return sum(logic.number_if(cards & card.bit != 0, has) for card, has in held)


class AnyDeal(NamedTuple):
    """The three hands once all their cards are dealt and trump is named."""

    premise: Truth
    hands: list[redeals.DealtHand]

    def cards(self, example: Example) -> tuple[tuple[Card, ...], ...]:
        """Each hand in the order dealt."""

        def held(counts: Sequence[Number]) -> CardSet:
            return set_of(compress(CARDS, example.numbers(counts)))

        sets = ((held(hand.first), held(hand.cards)) for hand in self.hands)
        return tuple(cards_of(first) + cards_of(whole & ~first) for first, whole in sets)


def any_deal(rules: Rules) -> AnyDeal:
    holds = [_numbers(f"holds-{seat}", CARDS) for seat in SEATS]
    firsts = [_numbers(f"first-{seat}", CARDS) for seat in SEATS]
    hands: list[redeals.DealtHand] = [
        _CountedHand(TRUMP, *each) for each in zip(map(int, SEATS), holds, firsts, strict=True)
    ]
    if not rules.clauses.of(Chapter.REDEALS, Chapter.THROWING_IN):  # Nothing is asked of them.
        return AnyDeal(True, hands)
    pack = dealing.pack(Z3, rules)
    premise = Z3.all(
        trumps.may_name(Z3, rules, TRUMP),
        *(has >= 0 for hand in holds for has in hand),
        *(z3.Sum(hand) == HAND_SIZE for hand in holds),
        *(
            z3.Sum(holders) <= Z3.number_if(pack & card.bit != 0, 1)
            for card, *holders in zip(CARDS, *holds, strict=True)
        ),
    )
    for hand in hands if any(rule.asks_the_first_batch for rule in rules.own) else ():
        is_held = (_within([a], 0, b) for a, b in zip(hand.first, hand.cards, strict=True))
        premise = Z3.all(premise, z3.Sum(hand.first) == dealing.batch_size(Z3, rules, 0), *is_held)
    return AnyDeal(premise, hands)


class AnyResult(NamedTuple):
    """The tricks of a deal, the quotas that were in force, and who was owed in it by whom."""

    premise: Truth
    tricks: list[Number]
    quotas: list[Number]
    owed: Mapping[tuple[Seat, Seat], Truth]

    @property
    def code(self) -> Number:
        return _code(self.tricks, self.quotas, self.owed.values())

    @property
    def sizes(self) -> tuple[Number, ...]:
        return (sum(Z3.most(over, 0) for over in self.surplus),)

    @property
    def surplus(self) -> list[Number]:
        return [tricks - quota for tricks, quota in zip(self.tricks, self.quotas, strict=True)]


_PAIRS = list(permutations(SEATS, 2))


def _code(tricks: Sequence[Number], quotas: Sequence[Number], owed: Iterable[Truth]) -> Number:
    digits = (*tricks, *quotas, *(Z3.number_if(was, 1) for was in owed))
    return sum(digit * (HAND_SIZE + 1) ** place for place, digit in enumerate(digits))


def result_code(tricks: Split, quotas: Split, owed: Collection[tuple[Seat, Seat]]) -> int:
    """One number for a result, so that Z3 can be held to a long list of them."""
    return int(_code(tricks, quotas, (pair in owed for pair in _PAIRS)))


def any_result(rules: Rules) -> AnyResult:
    """Owed tricks may shift the quotas to any with the same sum, which covers all that they can."""
    tricks, quotas = _numbers("tricks", SEATS), _numbers("quota", SEATS)
    usual = [dealing.quota(Z3, rules, seat) for seat in SEATS]
    owed = {(by, of): z3.Bool(f"was-owed-{by}-{of}") for by, of in _PAIRS}
    premise = Z3.all(
        _within(tricks + quotas, 0, HAND_SIZE),
        sum(tricks) == HAND_SIZE,
        sum(quotas) == sum(usual),
        Z3.any(
            pulls.quotas_after_owing.in_force(Z3, rules),
            Z3.all(*(quota == fixed for quota, fixed in zip(quotas, usual, strict=True))),
        ),
    )
    return AnyResult(premise, tricks, quotas, owed)


class AnyScoring(NamedTuple):
    premise: Truth
    result: AnyResult
    particulars: Particulars


def any_scoring(rules: Rules) -> AnyScoring:
    """A result with all else that its points may hang on."""
    result, last = any_result(rules), z3.Int("last-winner")
    may_be_last = (Z3.all(last == int(s), result.tricks[s.slot] > 0) for s in SEATS)
    premise = Z3.all(result.premise, trumps.may_name(Z3, rules, TRUMP), Z3.any(*may_be_last))
    return AnyScoring(premise, result, Particulars(TRUMP, last, _numbers("total-before", SEATS)))


class AnyStanding(NamedTuple):
    """The totals after some number of deals."""

    premise: Truth
    totals: list[Number]
    deals: Number
    sizes: tuple[Number, ...]


def any_standing() -> AnyStanding:
    totals, deals = _numbers("total", SEATS), z3.Int("deals")
    return AnyStanding(deals >= 1, totals, deals, (deals, sum(Z3.most(t, -t) for t in totals)))


class AnyPull(NamedTuple):
    """A puller part-way through returning a batch: some cards have gone back, each legally.

    Any hand can be dealt, and earlier exchanges only leave another hand of the same size. So
    this covers every run of pulls.
    """

    premise: Truth
    start: Holding
    batch: Number
    returned: Number
    steps: list[Number]  # For each card returned, its place among the kinds.
    now: Holding
    suits: list[Cards]  # The cards of each group that the counts may stand for.
    sizes: tuple[Number, ...]  # What makes one such situation simpler than another.


def _holding(name: str, trump: Number, sorts: tuple[CardSet, ...]) -> Holding:
    groups = [suit + (str(sort) if sort else "") for sort in range(len(sorts)) for suit in SUITS]
    own, pulled = _numbers(f"{name}-own", groups), _numbers(f"{name}-pulled", groups)
    return Holding(own, pulled, trump, SEAT, sorts)


def _counts(holding: Holding) -> list[Number]:
    return [holding.held(kind) for kind in holding.kinds]


def any_pull(rules: Rules, *others: Rules, most: int) -> AnyPull:
    """A batch of any size up to `most`, whether or not a debt can be so large."""
    trump = Z3.number_if(pulls.pulls_before_trump(Z3, rules), UNNAMED, TRUMP)
    sorts = sorts_in(rules, *others)
    start, now = _holding("start", trump, sorts), _holding("now", trump, sorts)
    batch, returned = z3.Int("batch"), z3.Int("returned")
    size = pulls.hand_size_at_pulls(Z3, rules)
    suits = returns.groups_of(_suits(rules, trump), sorts)
    allowed = [z3.BoolSort().cast(may) for may in returns.returnable(Z3, rules, now)]
    facts = [
        pulls.has_returns(Z3, rules),
        trumps.may_name(Z3, rules, TRUMP),
        not asks_the_seat(rules, Chapter.RETURN_LIMITS) or _IS_A_SEAT,
        _within(_counts(start) + _counts(now), 0, HAND_SIZE),
        *(own + new <= Z3.size(suit) for own, new, suit in zip(*start[:2], suits, strict=True)),
        sum(start.own) == size,
        sum(start.pulled) == batch,
        _within([batch], 1, Z3.least(size, most)),
        _within([returned], 0, batch - 1),
        # These follow from the steps below, and spare Z3 from trying them in every order.
        sum(_counts(now)) == size + batch - returned,
        *(left <= first for left, first in zip(_counts(now), _counts(start), strict=True)),
    ]
    steps, counts = _numbers("step", [str(n) for n in range(most - 1)]), _counts(start)
    for number, step in enumerate(steps):
        goes = [z3.And(returned > number, step == kind) for kind in range(len(allowed))]
        is_legal = z3.Or([z3.And(*pair) for pair in zip(goes, allowed, strict=True)])
        then = zip(_counts(now), counts, strict=True)
        facts.append(z3.Implies(returned > number, z3.substitute(is_legal, *then)))
        counts = [count - z3.If(it_goes, 1, 0) for count, it_goes in zip(counts, goes, strict=True)]
    facts += [left == count for left, count in zip(_counts(now), counts, strict=True)]
    return AnyPull(Z3.all(*facts), start, batch, returned, steps, now, suits, (batch, returned))


def any_real_pull(rules: Rules, *others: Rules) -> AnyPull:
    """A batch of a size that the result of some deal brings about."""
    largest = pulls.pulled_at_once(Z3, rules, HAND_SIZE)
    pull = any_pull(rules, *others, most=largest if isinstance(largest, int) else HAND_SIZE)
    # Only the two surpluses are variables, so that one example stands for many sets of quotas.
    up, down = z3.Int("puller-surplus"), z3.Int("victim-surplus")
    quotas = [dealing.quota(Z3, rules, seat) for seat in SEATS]
    can_happen = [
        _within([puller + up, victim + down, puller + up + victim + down], 0, HAND_SIZE)
        for puller, victim in permutations(quotas, 2)
    ]
    may_shift = Z3.all(
        pulls.quotas_after_owing.in_force(Z3, rules), _within([-down], 0, sum(quotas))
    )
    premise = Z3.all(
        pull.premise,
        _within([up, down], -HAND_SIZE, HAND_SIZE),
        Z3.any(may_shift, *can_happen),
        pull.batch == pulls.pulled_at_once(Z3, rules, pulls.debt(Z3, rules, up, down)),
    )
    return pull._replace(premise=premise, sizes=(*pull.sizes, up - down))
