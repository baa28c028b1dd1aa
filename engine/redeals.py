"""The clauses on dealing again, read on as much as is known of the hands at the call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from threetwofive.common.errors import StuckError
from threetwofive.common.messages import Message
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import HAND_SIZE, CardSet
from threetwofive.spec.clause import Chapter, Clause, in_force
from threetwofive.spec.logic import PLAIN, Cards, Logic, Number
from threetwofive.spec.redeals import MOST_REDEALS, DealtHand
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

_MOST_SUPPOSED = 500


class AtTheCall(NamedTuple):
    """What is known of one seat's cards."""

    seat: Seat
    whole: CardSet
    first: CardSet


@dataclass(frozen=True)
class _SupposedHand(DealtHand):
    counter: Callable[[CardSet, bool], int] = lambda cards, only_first: 0

    def count(self, logic: Logic, cards: Cards, only_first: bool = False) -> Number:
        return self.counter(cards, only_first)


@lru_cache(maxsize=256)  # One turn asks several times.
def _verdicts(law: TrickLaw, clause: Clause[...], hand: AtTheCall) -> frozenset[bool]:
    """For each number of cards that it may be counting. Each count is supposed by itself."""
    counts: dict[tuple[CardSet, bool], range] = {}

    def noted(cards: CardSet, only_first: bool) -> int:
        known, size = (
            (hand.first, law.course.first_batch) if only_first else (hand.whole, HAND_SIZE)
        )
        sure, room = (cards & known).bit_count(), size - known.bit_count()
        counts[cards, only_first] = range(sure, min(sure + room, cards.bit_count()) + 1)
        return sure

    def holds(counter: Callable[[CardSet, bool], int]) -> bool:
        supposed = _SupposedHand(law.trump_number, int(hand.seat), 0, 0, counter)
        return bool(clause(PLAIN, law.rules, supposed))

    found, ways = {holds(noted)}, product(*counts.values())
    for numbers in islice(ways, 1, _MOST_SUPPOSED):
        supposed = dict(zip(counts, numbers, strict=True))
        found.add(holds(lambda *asked: supposed[asked]))  # noqa: B023
    return frozenset((False, True) if law.trump is None or next(ways, None) else found)


def annulling_clause(law: TrickLaw, hands: list[AtTheCall]) -> Clause[...] | None:
    """The first that is sure to annul the deal, whatever the cards that are not known."""
    clauses = in_force(law.rules, Chapter.REDEALS)
    return next((c for c in clauses if any(all(_verdicts(law, c, h)) for h in hands)), None)


def allowing_clause(law: TrickLaw, hand: AtTheCall) -> Clause[...] | None:
    """The first under which a seat may ask for a new deal, or might, for all that is known."""
    clauses = in_force(law.rules, Chapter.THROWING_IN)
    return next((clause for clause in clauses if any(_verdicts(law, clause, hand))), None)


def check_may_deal_again(rules: Rules, annulled_before: int, clause: Clause[...]) -> None:
    if annulled_before + 1 >= MOST_REDEALS:
        stop = f"{MOST_REDEALS:,} deals in a row were annulled, so the match stops. "
        raise StuckError(Message(stop, clause.cited(rules)), clause.name)
