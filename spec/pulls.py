"""Clauses on who pulls how many cards from whom, when, and in what order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from threetwofive.spec.cards import HAND_SIZE, SUITS
from threetwofive.spec.clause import Chapter
from threetwofive.spec.dealing import batch_size, next_seats, next_slot
from threetwofive.spec.logic import PLAIN, Cards, Logic, Number, Truth, union
from threetwofive.spec.ranking import cards_that_beat, suit_cards
from threetwofive.spec.seats import SEATS, Seat

if TYPE_CHECKING:
    from threetwofive.spec.rules import Rules


_ORDERS = {
    "new-seats": "Pullers go in the order of the new deal's seats, 5, 3, 2, and take from "
    "victims in the order 2, 3, 5.",
    "old-seats": "Pullers go in the order of the last deal's seats, 5, 3, 2, and take from "
    "victims in the order 2, 3, 5.",
    "biggest-surplus": "The puller with the bigger surplus goes first, and the victim with the "
    "smaller shortfall is taken first. Ties go by the new seats: pullers 5, 3, 2, victims 2, 3, 5.",
}


class Debt(NamedTuple):
    """Cards that one seat may pull from another."""

    puller: Seat
    victim: Seat
    cards: int

    def moved(self, seats: Mapping[Seat, Seat]) -> Debt:
        """The same debt once the players have changed seats."""
        return Debt(seats[self.puller], seats[self.victim], self.cards)

    def to_json(self) -> dict[str, object]:
        return {"by": self.puller, "from": self.victim, "cards": self.cards}


def has_pulls(logic: Logic, rules: Rules) -> Truth:
    return rules.pulls != "none"


def has_returns(logic: Logic, rules: Rules) -> Truth:
    return logic.all(has_pulls(logic, rules), rules.exchange == "pull")


def has_gifts(logic: Logic, rules: Rules) -> Truth:
    return logic.all(has_pulls(logic, rules), rules.exchange == "give")


class PullWords(NamedTuple):
    """What players are told to do. Where cards are given, nobody draws one."""

    pull: str = "pull"
    pulled: str = "pulled"
    pulling: str = "pulling"
    from_: str = "from"


def words_for(rules: Rules) -> PullWords:
    if has_gifts(PLAIN, rules):
        return PullWords("exchange", "exchanged", "exchanging", "with")
    return PullWords()


@Chapter.PULLING.clause(
    "pull-debt",
    lambda rules: (
        "For each trick over quota, a player pulls one unseen card in the next deal from a player "
        "who fell short, and gives one back. A victim loses at most their own shortfall."
        if has_returns(PLAIN, rules)
        else "For each trick over quota, a player exchanges one card in the next deal with a "
        "player who fell short. That counts as a pull. A victim loses at most their own shortfall."
        if has_pulls(PLAIN, rules)
        else "No cards are pulled."
    ),
)
def debt(logic: Logic, rules: Rules, puller_surplus: Number, victim_surplus: Number) -> Number:
    # With three players one side of the ledger is a single player, so the smaller sum is owed.
    due = logic.most(0, logic.least(puller_surplus, -victim_surplus))
    return logic.number_if(has_pulls(logic, rules), due)


@Chapter.PULLING.clause(
    "pull-choice",
    lambda rules: (
        "A puller may stop at any point, and the unused pulls lapse."
        if rules.pulls == "optional"
        else "A puller must take every pull."
    ),
    when=has_pulls,
)
def may_stop(logic: Logic, rules: Rules) -> Truth:
    return rules.pulls == "optional"


@Chapter.PULLING.clause(
    "pull-time",
    lambda rules: (
        "Pulls come after the first batch, before trump is named."
        if rules.pull_time == "before-trump"
        else "Pulls come when trump is named and all the cards are dealt"
        + (" and discarded" if rules.kitty else "")
        + ", before the first lead."
    ),
    when=has_pulls,
)
def pulls_before_trump(logic: Logic, rules: Rules) -> Truth:
    return rules.pull_time == "before-trump"


def hand_size_at_pulls(logic: Logic, rules: Rules) -> Number:
    return logic.number_if(pulls_before_trump(logic, rules), batch_size(logic, rules, 0), HAND_SIZE)


@Chapter.PULLING.clause(
    "pull-order",
    lambda rules: f"{_ORDERS[rules.pull_order]} A puller finishes before the next one starts.",
    when=has_pulls,
)
def precedence(logic: Logic, rules: Rules, old_seat: Seat, surpluses: Sequence[Number]) -> Number:
    """Pullers go from the lowest precedence up, and victims from the highest down."""
    new_slot, surplus = next_slot(logic, rules, old_seat, surpluses), surpluses[old_seat.slot]
    by_seat = logic.number_if(rules.pull_order == "old-seats", old_seat.slot, new_slot)
    by_size = -len(SEATS) * logic.most(surplus, -surplus)
    return by_seat + logic.number_if(rules.pull_order == "biggest-surplus", by_size)


@Chapter.PULLING.clause(
    "pull-batch",
    lambda rules: (
        "Take all the cards due from one victim, at most their whole hand at a time, "
        "then return as many, one by one. All of them count as just pulled."
        if rules.pull_together
        else "Pull one card, look at it and return one before pulling again."
    ),
    when=has_returns,
)
def pulled_at_once(logic: Logic, rules: Rules, due: Number) -> Number:
    together = logic.least(due, hand_size_at_pulls(logic, rules))
    is_a_batch = logic.all(rules.pull_together, rules.exchange == "pull")
    return logic.number_if(is_a_batch, together, logic.least(due, 1))


@Chapter.PULLING.clause(
    "highest-back",
    "The victim hands back their highest card of the suit given, which may be the same card.",
    when=has_gifts,
)
def due_before(logic: Logic, rules: Rules, trump: Number, card: Cards) -> Cards:
    """The cards that a victim would have to hand back in place of this one."""
    suits = (suit_cards(logic, rules, trump, suit.number) for suit in SUITS)
    its_suit = union(*(logic.cards_if(suit & card != 0, suit) for suit in suits))
    return its_suit & cards_that_beat(logic, rules, trump, card)


@Chapter.PULLING.clause(
    "owe-tricks",
    "Before a puller's first pull, the victim may owe the whole debt in tricks instead. It is "
    f"added to the victim's quota and taken off the puller's, if both stay within 0 to "
    f"{HAND_SIZE}. This deal's points and the next deal's pulls use those quotas.",
    when=lambda logic, rules: logic.all(has_pulls(logic, rules), rules.owe_tricks),
)
def quotas_after_owing(
    logic: Logic, rules: Rules, quotas: Sequence[Number], puller: Seat, victim: Seat, due: Number
) -> list[Number]:
    moved = {puller: -due, victim: due}
    return [quotas[seat.slot] + moved.get(seat, 0) for seat in SEATS]


@Chapter.PULLING.clause(
    "owe-twice",
    "A victim may not owe a player whom they owed in the deal before.",
    when=lambda logic, rules: logic.all(
        quotas_after_owing.in_force(logic, rules), logic.no(rules.owe_twice)
    ),
)
def may_owe_again(logic: Logic, rules: Rules, owed_before: Truth) -> Truth:
    return logic.no(owed_before)


def may_owe(
    logic: Logic,
    rules: Rules,
    quotas: Sequence[Number],
    puller: Seat,
    victim: Seat,
    due: Number,
    owed_before: Truth,
) -> Truth:
    after = quotas_after_owing(logic, rules, quotas, puller, victim, due)
    return logic.all(
        quotas_after_owing.in_force(logic, rules),
        *(logic.all(quota >= 0, quota <= HAND_SIZE) for quota in after),
        logic.implies(
            may_owe_again.in_force(logic, rules), may_owe_again(logic, rules, owed_before)
        ),
    )


def schedule(rules: Rules, tricks: Sequence[int], quotas: Sequence[int]) -> tuple[Debt, ...]:
    """The pulls that a deal earns, in the order they are taken, named by that deal's seats."""
    surplus = {seat: tricks[seat.slot] - quotas[seat.slot] for seat in SEATS}
    place = {seat: precedence(PLAIN, rules, seat, list(surplus.values())) for seat in SEATS}
    pairs = sorted(permutations(SEATS, 2), key=lambda pair: (place[pair[0]], -place[pair[1]]))
    debts = (Debt(by, of, debt(PLAIN, rules, surplus[by], surplus[of])) for by, of in pairs)
    return tuple(owed for owed in debts if owed.cards)


def next_pulls(rules: Rules, tricks: Sequence[int], quotas: Sequence[int]) -> tuple[Debt, ...]:
    """The same, named by the seats of the deal in which they are collected."""
    seats = next_seats(rules, tricks, quotas)
    return tuple(owed.moved(seats) for owed in schedule(rules, tricks, quotas))
