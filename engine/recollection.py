"""A real player's view, rebuilt from what they say that they have seen, and checked."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from threetwofive.common.errors import InputError
from threetwofive.common.wording import counted
from threetwofive.engine.deal import Deal
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.notation.cards import distinct
from threetwofive.engine.notation.positions import check_in_pack
from threetwofive.engine.phases import Phase
from threetwofive.engine.returning import check_return, legal_returns
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import SeenExchange, View
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.dealing import batch_size
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules
from threetwofive.spec.seats import SEATS, Seat, Split


def _check_hand(law: TrickLaw, hand: CardSet, size: int, what: str) -> None:
    check_in_pack(hand, law, "the hand")
    if hand.bit_count() != size:
        raise InputError(
            f"The hand has {counted(hand.bit_count(), 'card')}, but {what} has {size}."
        )


def naming_view(rules: Rules, hand: CardSet) -> View:
    deal = Deal.new(rules)._replace(phase=Phase.TRUMP)
    _check_hand(deal.law, hand, batch_size(PLAIN, rules, 0), "the first batch")
    return View(deal.law, Seat.FIVE, Phase.TRUMP, deal.choices(), hand, rules.quotas)


def own_exchanges(
    seat: Seat,
    others: Sequence[Seat],
    taken: Sequence[Card],
    returned: Sequence[Card],
    pulling: bool,
) -> tuple[SeenExchange, ...]:
    """The pulls that a seat made or suffered. One other seat stands for all of them."""
    if seat in others:
        raise InputError(f"Seat {seat} cannot pull from itself.")
    if len(returned) > len(taken) or (taken and len(others) not in (1, len(taken))):
        raise InputError(
            "Give a card back for each one taken, and the other seat: one for all or for each."
        )
    partners = list(others) * len(taken) if len(others) == 1 else others[: len(taken)]
    return tuple(
        SeenExchange(seat if pulling else other, other if pulling else seat, card, back)
        for other, card, back in zip_longest(partners, taken, returned)
    )


def _exchanged(view: View) -> View:
    """The view with its hand as the exchanges leave it, and any batch still to go back."""
    rules, law, hand, fresh = view.rules, law_of_pulls(view.law), view.mask, 0
    if view.exchanges and not pulls.has_pulls(PLAIN, rules):
        raise InputError(f"The rules {rules.name} have no pulls.")
    for (puller, _), debt in groupby(view.exchanges, key=lambda exchange: exchange[:2]):
        due = list(debt)
        while due:
            size = pulls.pulled_at_once(PLAIN, rules, len(due))
            batch, due = due[:size], due[size:]
            if fresh:
                raise InputError(f"A card must go back first. {pulls.pulled_at_once.cited(rules)}")
            taken = distinct(e.taken for e in batch if e.taken)
            backs = [e.returned for e in batch if e.returned]
            check_in_pack(taken | set_of(backs), law, "the pulls")
            if puller == view.seat:
                hand = _gaining(hand, taken)
                for card in backs:
                    check_return(law, puller, hand, taken, card)
                    hand ^= card.bit
            elif taken & ~hand:
                raise InputError(f"{cards_of(taken & ~hand)[0]} was not in the hand to be lost.")
            else:
                hand = _gaining(hand & ~taken, distinct(backs))
            fresh = taken & hand if len(backs) < size else 0
    return view._replace(mask=hand, pulled=fresh)


def _gaining(hand: CardSet, cards: CardSet) -> CardSet:
    if hand & cards:
        raise InputError(f"{cards_of(hand & cards)[0]} came in a pull, so it was not in the hand.")
    return hand | cards


def returning_view(
    law: TrickLaw, seat: Seat, hand: CardSet, exchanges: tuple[SeenExchange, ...]
) -> View:
    """`hand` is as dealt, with or without the cards that await their return."""
    rules, waiting = law.rules, [e.taken for e in exchanges if e.taken and not e.returned]
    size = pulls.hand_size_at_pulls(PLAIN, rules)
    hand = hand & ~set_of(waiting) if hand.bit_count() > size else hand
    _check_hand(law, hand, size, "one as dealt")
    debts = (pulls.Debt(seat, exchanges[-1].victim, len(waiting)),)
    view = _exchanged(View(law, seat, Phase.RETURN, (), hand, rules.quotas, debts, exchanges))
    return view._replace(choices=cards_of(legal_returns(law, view.mask, view.pulled)))


def turn_order(law: TrickLaw, cards: Sequence[Card]) -> tuple[list[Seat], Seat, Split]:
    """Who played each card and who is next, then the current leader and the tricks won."""
    check_in_pack(distinct(cards), law, "the cards played")
    if len(cards) >= len(SEATS) * HAND_SIZE:
        raise InputError("The deal is over: every card has been played.")
    leader, split, seats = Seat.FIVE, [0, 0, 0], list[Seat]()
    for start in range(0, len(cards) + 1, len(SEATS)):
        trick = tuple(cards[start : start + len(SEATS)])
        seats += law.turns[leader]
        if len(trick) == len(SEATS):
            leader = law.turns[leader][trick.index(law.winning_card(trick))]
            split[leader.slot] += 1
    return seats[: len(cards) + 1], leader, tuple(split)


def playing_view(
    law: TrickLaw, hand: CardSet, exchanges: tuple[SeenExchange, ...], cards: Sequence[Card]
) -> View:
    (*players, seat), leader, split = turn_order(law, cards)
    _check_hand(law, hand, HAND_SIZE, "one as dealt")
    if not all(exchange.returned for exchange in exchanges):
        raise InputError("Before any card is played, one must have gone back for each card pulled.")
    view = _exchanged(View(law, seat, Phase.PLAY, (), hand, law.rules.quotas, exchanges=exchanges))
    for by, card in zip(players, cards, strict=True):
        if by == seat:
            law.check_play(by, view.mask, view.trick, card)
        elif not card.bit & view.may_hold()[by.slot]:
            why = (
                "it is yours" if card.bit & view.mask else "the earlier cards show it has none such"
            )
            raise InputError(f"Seat {by} cannot have played {card}: {why}.")
        view = view._replace(mask=view.mask & ~card.bit, plays=(*view.plays, (by, card)))
    legal = cards_of(law.playable(view.mask, view.trick))
    return view._replace(choices=legal, leader=leader, split=split)
