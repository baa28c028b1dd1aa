"""The exchanges of a written position: applying them, undoing them, and refusing illegal ones."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from threetwofive.common.errors import IllegalMoveError, InputError
from threetwofive.engine.returning import check_not_stuck, check_return
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules
from threetwofive.spec.seats import SPLITS, Seat


class Exchange(NamedTuple):
    """One pull, with its return once that is made."""

    puller: Seat
    victim: Seat
    taken: Card
    returned: Card | None = None

    def __str__(self) -> str:
        return ",".join(filter(None, self))


def moved(hands: Sequence[CardSet], card: Card, giver: Seat, taker: Seat) -> tuple[CardSet, ...]:
    after = list(hands)
    after[giver.slot] ^= card.bit
    after[taker.slot] ^= card.bit
    return tuple(after)


def as_dealt(hands: tuple[CardSet, ...], exchanges: Sequence[Exchange]) -> tuple[CardSet, ...]:
    # A move flips a card in both hands, so moves undo each other in any order.
    for puller, victim, taken, returned in exchanges:
        for card in filter(None, (taken, returned)):
            hands = moved(hands, card, puller, victim)
    return hands


def batches(rules: Rules, exchanges: Sequence[Exchange]) -> list[Sequence[Exchange]]:
    """Exchanges grouped into the cards that were pulled at one time."""
    groups: list[Sequence[Exchange]] = []
    for _, debt in groupby(exchanges, key=lambda exchange: exchange[:2]):
        due = list(debt)
        while due:
            size = pulls.pulled_at_once(PLAIN, rules, len(due))
            groups.append(due[:size])
            due = due[size:]
    return groups


def just_pulled(rules: Rules, exchanges: Sequence[Exchange]) -> CardSet:
    return set_of(exchange.taken for exchange in batches(rules, exchanges)[-1])


def law_of_pulls(law: TrickLaw) -> TrickLaw:
    """The law that says which suit a card is in when it is returned."""
    return law_for(law.rules, None) if pulls.pulls_before_trump(PLAIN, law.rules) else law


def exchanged(
    law: TrickLaw, hands: tuple[CardSet, ...], exchanges: Sequence[Exchange]
) -> tuple[CardSet, ...]:
    """The hands after the exchanges, each of which must be legal."""
    _check_schedule(law.rules, exchanges)
    if any(exchange.returned is None for exchange in exchanges[:-1]):
        raise InputError("In pulls:, only the last exchange may leave out its return.")
    law = law_of_pulls(law)
    for batch in batches(law.rules, exchanges):
        for puller, victim, taken, _ in batch:
            if not taken.bit & hands[victim.slot]:
                raise IllegalMoveError(
                    f"Seat {puller} cannot pull {taken} from seat {victim}, which does not hold "
                    "it. With pulls:, write the hands as they were dealt.",
                    pulls.debt.name,
                )
            hands = moved(hands, taken, victim, puller)
        pulled = set_of(exchange.taken for exchange in batch)
        for puller, victim, _, returned in batch:
            if returned is None:
                check_not_stuck(law, puller, hands[puller.slot], pulled)
            else:
                check_return(law, puller, hands[puller.slot], pulled, returned)
                hands = moved(hands, returned, puller, victim)
    return hands


def _check_schedule(rules: Rules, exchanges: Sequence[Exchange]) -> None:
    if not pulls.has_pulls(PLAIN, rules):
        raise IllegalMoveError(
            f"The position has pulls:, but under these rules: {pulls.debt.cited(rules)}",
            pulls.debt.name,
        )
    if pulls.hand_size_at_pulls(PLAIN, rules) != HAND_SIZE:
        raise InputError(
            "Under these rules pulls come before the hands are complete, so pulls: cannot show "
            "them. Leave it out, and write the hands as they stand at the first lead."
        )
    taken = [
        pulls.Debt(puller, victim, len(list(run)))
        for (puller, victim), run in groupby((e.puller, e.victim) for e in exchanges)
    ]
    if any(_fits(taken, schedule) for schedule in _schedules(rules)):
        return
    pairs = {debt[:2] for debt in taken}
    only_the_order = any(
        _fits([debt for pair in schedule for debt in taken if debt[:2] == pair[:2]], schedule)
        for schedule in _schedules(rules)
        if pairs <= {debt[:2] for debt in schedule}
    )
    clause = pulls.precedence if only_the_order else pulls.debt
    told = ", then ".join(f"seat {by} takes {cards} from seat {of}" for by, of, cards in taken)
    raise IllegalMoveError(
        f"No result of the deal before allows these pulls: {told}. {clause.cited(rules)}",
        clause.name,
    )


def _fits(taken: Sequence[pulls.Debt], schedule: Sequence[pulls.Debt]) -> bool:
    remaining = iter(schedule)
    return all(
        any(debt[:2] == due[:2] and debt.cards <= due.cards for due in remaining) for debt in taken
    )


@lru_cache(maxsize=32)
def _schedules(rules: Rules) -> set[tuple[pulls.Debt, ...]]:
    quotas = SPLITS if pulls.quotas_after_owing.in_force(PLAIN, rules) else [rules.quotas]
    return {
        pulls.in_new_seats(rules, pulls.schedule(rules, tricks, quota))
        for tricks in SPLITS
        for quota in quotas
    }
