"""The exchange of cards. A deal, a written position and a player's own account all step it here."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from threetwofive.common.errors import IllegalMoveError, InputError, note
from threetwofive.engine.returns import check_not_stuck, check_return, legal_returns
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.spec import pulls
from threetwofive.spec.cards import Card, CardSet, set_of
from threetwofive.spec.dealing import usual_quotas
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, SPLITS, Seat


class Exchange(NamedTuple):
    """One pull, with its return once that is made."""

    puller: Seat
    victim: Seat
    taken: Card
    returned: Card | None = None

    def __str__(self) -> str:
        return ",".join(filter(None, self))


def moved(hands: Sequence[CardSet], card: Card, taker: Seat) -> tuple[CardSet, ...]:
    after = [hand & ~card.bit for hand in hands]
    after[taker.slot] |= card.bit
    return tuple(after)


def law_of_pulls(law: TrickLaw) -> TrickLaw:
    """The law that says which suit a card is in when it is returned."""
    return law_for(law.rules, None) if pulls.pulls_before_trump(PLAIN, law.rules) else law


class Exchanging(NamedTuple):
    """The hands part-way through the pulls: a batch is taken card by card, and as many go back."""

    law: TrickLaw
    hands: tuple[CardSet, ...]
    exchanges: tuple[Exchange, ...] = ()
    pulled: CardSet = 0  # The cards of this batch that the puller still holds.
    #: Any other seat's hand is only the cards that it may hold, so its returns are not judged.
    known: Collection[Seat] = SEATS

    @property
    def waiting(self) -> list[int]:
        """The places of the exchanges that have no return yet."""
        return [at for at, exchange in enumerate(self.exchanges) if exchange.returned is None]

    def taking(self, puller: Seat, victim: Seat, card: Card) -> "Exchanging":
        if not card.bit & self.hands[victim.slot]:
            raise IllegalMoveError(
                f"Seat {puller} cannot pull {card} from seat {victim}, which does not hold it. "
                "Give the hands as they were dealt.",
                pulls.debt.name,
            )
        return self._replace(
            hands=moved(self.hands, card, puller),
            exchanges=(*self.exchanges, Exchange(puller, victim, card)),
            pulled=self.pulled | card.bit,
        )

    def legal_returns(self) -> CardSet:
        hand = self.hands[self.exchanges[-1].puller.slot]
        return legal_returns(law_of_pulls(self.law), hand, self.pulled)

    def not_stuck(self) -> "Exchanging":
        """The same, once it is sure that any card still to go back can."""
        if self.waiting and (puller := self.exchanges[-1].puller) in self.known:
            check_not_stuck(law_of_pulls(self.law), puller, self.hands[puller.slot], self.pulled)
        return self

    def returning(self, card: Card) -> "Exchanging":
        at, *later = self.waiting
        puller, victim, taken, _ = self.exchanges[at]
        hand = self.hands[puller.slot]
        if puller in self.known:
            check_return(law_of_pulls(self.law), puller, hand, self.pulled, card)
        elif not card.bit & hand:
            raise IllegalMoveError(
                f"Seat {puller} cannot have held {card} to return it.", "own-card"
            )
        done = Exchange(puller, victim, taken, card)
        return self._replace(
            hands=moved(self.hands, card, victim),
            exchanges=(*self.exchanges[:at], done, *self.exchanges[at + 1 :]),
            pulled=self.pulled & ~card.bit if later else 0,
        )

    def through(self, exchanges: Sequence[Exchange]) -> "Exchanging":
        """After exchanges that are written down, each of which must be legal."""
        rules, state = self.law.rules, self
        try:
            check_schedule(rules, exchanges)
        except IllegalMoveError as fault:
            # One seat's cards are the same in any order, and its advice is still of use.
            if self.known == SEATS or fault.clause != pulls.precedence.name:
                raise
            note(f"{fault} They are taken as you made them.")
        for batch in batches(rules, exchanges):
            if state.waiting:
                raise InputError(f"A card must go back first. {pulls.pulled_at_once.cited(rules)}")
            for puller, victim, taken, _ in batch:
                state = state.taking(puller, victim, taken)
            for returned in filter(None, (exchange.returned for exchange in batch)):
                state = state.returning(returned)
        return state.not_stuck()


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


def as_dealt(hands: Sequence[CardSet], exchanges: Sequence[Exchange]) -> tuple[CardSet, ...]:
    """The hands before the exchanges."""
    before = list(hands)
    for puller, victim, taken, returned in exchanges:
        # A move flips a card in both hands, so moves undo each other in any order.
        flipped = taken.bit ^ (returned.bit if returned else 0)
        before[puller.slot] ^= flipped
        before[victim.slot] ^= flipped
    return tuple(before)


def check_schedule(rules: Rules, exchanges: Sequence[Exchange]) -> None:
    """Refuse pulls that no result of the deal before could have earned."""
    if not exchanges:
        return
    if not pulls.has_pulls(PLAIN, rules):
        raise IllegalMoveError(
            f"The rules {rules.name} have no pulls. {pulls.debt.cited(rules)}", pulls.debt.name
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
    quotas = SPLITS if pulls.quotas_after_owing.in_force(PLAIN, rules) else [usual_quotas(rules)]
    return {pulls.next_pulls(rules, tricks, quota) for tricks in SPLITS for quota in quotas}
