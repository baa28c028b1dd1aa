"""A real player's view, rebuilt from what they say that they have seen, and checked."""

from collections.abc import Sequence
from itertools import zip_longest

from threetwofive.common.errors import InputError
from threetwofive.common.wording import counted
from threetwofive.engine.deal import Deal
from threetwofive.engine.exchanges import Exchange, Exchanging
from threetwofive.engine.notation.cards import distinct
from threetwofive.engine.notation.positions import check_in_pack
from threetwofive.engine.phases import Phase
from threetwofive.engine.returns import legal_returns
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import SeenExchange, View
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.dealing import batch_size, usual_quotas
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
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
    return View(deal.law, Seat.FIVE, Phase.TRUMP, deal.choices(), hand, deal.quotas)


def own_exchanges(
    seat: Seat,
    others: Sequence[Seat],
    taken: Sequence[Card],
    returned: Sequence[Card],
    pulling: bool,
) -> tuple[Exchange, ...]:
    """The pulls that a seat made or suffered. One other seat stands for all of them."""
    if seat in others:
        raise InputError(f"Seat {seat} cannot pull from itself.")
    if len(returned) > len(taken) or (taken and len(others) not in (1, len(taken))):
        raise InputError(
            "Give a card back for each one taken, and the other seat: one for all or for each."
        )
    partners = list(others) * len(taken) if len(others) == 1 else others[: len(taken)]
    return tuple(
        Exchange(seat if pulling else other, other if pulling else seat, card, back)
        for other, card, back in zip_longest(partners, taken, returned)
    )


def _after_exchanges(view: View, exchanges: Sequence[Exchange]) -> View:
    """The view with its hand as the exchanges leave it, and any batch still to go back."""
    law, seat = view.law, view.seat
    check_in_pack(set_of(card for each in exchanges for card in each[2:] if card), law, "the pulls")
    hands = tuple(view.mask if each == seat else law.pack & ~view.mask for each in SEATS)
    after = Exchanging(law, hands, known=[seat]).through(exchanges)
    seen = tuple(SeenExchange(*exchange) for exchange in exchanges)
    return view._replace(mask=after.hands[seat.slot], pulled=after.pulled, exchanges=seen)


def returning_view(law: TrickLaw, seat: Seat, hand: CardSet, exchanges: Sequence[Exchange]) -> View:
    """`hand` is as dealt, with or without the cards that await their return."""
    rules, waiting = law.rules, [e.taken for e in exchanges if not e.returned]
    size = pulls.hand_size_at_pulls(PLAIN, rules)
    hand = hand & ~set_of(waiting) if hand.bit_count() > size else hand
    _check_hand(law, hand, size, "one as dealt")
    debts = (pulls.Debt(seat, exchanges[-1].victim, len(waiting)),)
    view = _after_exchanges(
        View(law, seat, Phase.RETURN, (), hand, usual_quotas(rules), debts), exchanges
    )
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
    law: TrickLaw, hand: CardSet, exchanges: Sequence[Exchange], cards: Sequence[Card]
) -> View:
    (*players, seat), leader, split = turn_order(law, cards)
    _check_hand(law, hand, HAND_SIZE, "one as dealt")
    if not all(exchange.returned for exchange in exchanges):
        raise InputError("Before any card is played, one must have gone back for each card pulled.")
    view = _after_exchanges(
        View(law, seat, Phase.PLAY, (), hand, usual_quotas(law.rules)), exchanges
    )
    for by, card in zip(players, cards, strict=True):
        if by == seat:
            law.check_play(by, view.mask, view.trick, view.history, card)
        elif not card.bit & view.may_hold()[by.slot]:
            why = (
                "it is yours" if card.bit & view.mask else "the earlier cards show it has none such"
            )
            raise InputError(f"Seat {by} cannot have played {card}: {why}.")
        view = view._replace(mask=view.mask & ~card.bit, plays=(*view.plays, (by, card)))
    legal = cards_of(law.playable(view.mask, view.trick, view.history))
    return view._replace(choices=legal, leader=leader, split=split)
