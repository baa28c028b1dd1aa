"""What a player tells when asking for advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from threetwofive.common.errors import IllegalMoveError, InputError, note
from threetwofive.common.messages import Message, naming
from threetwofive.common.wording import counted
from threetwofive.engine.deal import Deal
from threetwofive.engine.events import Event
from threetwofive.engine.exchanges import Exchange, as_dealt, check_schedule, debts_paid
from threetwofive.engine.replay import replayed
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.view import View, view_of
from threetwofive.formats.notation.cards import CardsLike, distinct
from threetwofive.formats.notation.hands import named_in, read_hand
from threetwofive.formats.notation.plays import Played
from threetwofive.formats.openings import Opening, ToldPull
from threetwofive.formats.positions.reader import check_in_pack
from threetwofive.spec import pulls, trumps
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, Suit, Trump, cards_of, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import Phase
from threetwofive.spec.pulls import Debt
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, SPLITS, Seat, Split

Cards = Sequence[Card]


@dataclass(frozen=True)
class Recollection:
    """Each field is named as `advise` names it, and is false if it was not told."""

    rules: Rules
    hand: CardsLike
    seat: Seat | None = None
    quotas: Split = ()
    trump: Trump | None = None
    declined: bool = False
    kitty: Cards = ()
    discarded: Cards = ()
    pulled: Cards = ()
    from_: Sequence[Seat] = ()
    returned: Cards = ()
    lost: Cards = ()
    to: Sequence[Seat] = ()
    got: Cards = ()
    due: int = 0
    others: Debt | None = None
    played: Sequence[Played] = ()
    trick: Cards = ()
    won: Split = ()
    void: Sequence[tuple[Seat, Suit]] = ()
    gone: Cards = ()
    first: Cards = ()

    @property
    def law(self) -> TrickLaw:
        return law_for(self.rules, self.trump)

    @property
    def pulls_come_first(self) -> bool:
        return bool(pulls.pulls_before_trump(PLAIN, self.rules))

    def cards_held(self, elsewhere: Cards = ()) -> CardSet:
        """No x in the hand becomes a card that is `elsewhere`."""
        taken = set_of((*self.pulled, *self.got, *self.gone, *self.trick, *elsewhere))
        hand = read_hand(self.hand, self.law, taken)
        check_in_pack(hand, self.law, "the hand")
        return hand

    def exchanges(self, seat: Seat) -> list[ToldPull]:
        """Pulls between the other two are put last, which claims the least about the cards."""
        if self.pulled and self.lost:
            raise InputError("A player either pulls cards or loses them, not both.")
        made = _own_exchanges(seat, self.from_, self.pulled, self.returned, True)
        made += _own_exchanges(seat, self.to, self.lost, self.got, False)
        cards = set_of((*self.pulled, *self.returned, *self.lost, *self.got))
        check_in_pack(cards, self.law, "the pulls")
        try:
            check_schedule(self.rules, debts_paid(made))
        except IllegalMoveError as fault:
            # One seat's cards are the same in any order, and its advice is still of use.
            if fault.clause != pulls.precedence.name:
                raise
            note(Message(fault.message, " They are taken as you made them."))
        if not self.others:
            return made
        if seat in self.others[:2]:
            raise InputError(naming("{others} is for pulls between the other two seats."))
        check_debt(self.rules, self.others)
        return made + [ToldPull(*self.others[:2])] * self.others.cards

    def opening(self, seat: Seat, hand: CardSet, exchanges: list[ToldPull]) -> Opening:
        """The `hand` is as the seat held it before any pull, but after any discard."""
        rules, size = self.rules, self.law.course.kitty_size
        if self.declined and not trumps.deciding_cards.in_force(PLAIN, rules):
            raise InputError(f"The rules {rules.name} do not let seat 5 decline to name trump.")
        kitty, discards = distinct(self.kitty), distinct(self.discarded)
        check_in_pack(kitty | discards, self.law, "the kitty")
        if len(self.kitty) not in (0, size) or len(self.discarded) > size:
            raise InputError(f"Under the rules {rules.name} the kitty has {counted(size, 'card')}.")
        if discards and seat != Seat.FIVE:
            raise InputError("Only seat 5 sees the discards.")
        if hand & discards:
            raise InputError("Give the hand as it stood after the discard.")
        if self.trump is None:
            first = [cards_of(hand) * (each == seat) for each in SEATS]
            return Opening(dealt=first, pulls=exchanges)
        has_discarded = seat == Seat.FIVE and size
        if has_discarded and hand and self.pulls_come_first:
            hand = across_exchanges(hand, seat, exchanges)
        return Opening(
            kitty=() if has_discarded else self.kitty,  # Seat 5 learns nothing from it.
            hands=(Phase.DISCARD if has_discarded else Phase.SHUFFLE, one_hand(seat, hand)),
            trump=self.trump,
            declined=self.declined,
            discards=[*self.discarded, *[None] * size][:size],
            pulls=exchanges,
        )

    def deal(self, opening: Opening, due: Debt | None = None, then: Sequence[Event] = ()) -> Deal:
        """Where the opening, and `then` these events, lead. A debt may still be `due`."""
        return replayed(*self.events(opening, due, then)).end

    def events(
        self, opening: Opening, due: Debt | None, then: Sequence[Event]
    ) -> tuple[Deal, list[Event]]:
        if self.quotas and self.quotas not in SPLITS:
            raise InputError(
                naming(f"The {{quotas}} must add up to {HAND_SIZE}, and none be negative.")
            )
        debts = list(debts_paid(opening.pulls))
        if (
            due
            and debts
            and debts[-1][:2] == due[:2]
            and pulls.pulled_at_once(PLAIN, self.rules, HAND_SIZE) == 1
        ):
            debts[-1] = due._replace(cards=debts[-1].cards + due.cards)
        elif due:
            debts.append(due)
        start = Deal.new(self.rules, debts, quotas=self.quotas)
        return start, [*(told.event for told in opening.events(start, is_whole=False)), *then]

    def view(self, deal: Deal, seat: Seat, hand: CardSet) -> View:
        if deal.annulled_by:
            clause = deal.annulled_by[-1]
            why = Message("That hand annuls the deal. ", clause.cited(self.rules))
            raise IllegalMoveError(why, clause.name)
        return view_of(deal, seat)._replace(guessed=hand & ~named_in(self.hand))


def one_hand(seat: Seat, hand: CardSet) -> tuple[CardSet, ...]:
    return tuple(hand * (each == seat) for each in SEATS)


def across_exchanges(hand: CardSet, seat: Seat, exchanges: Sequence[ToldPull]) -> CardSet:
    """The hand on the other side of the exchanges, whichever side it is given on."""
    seen = [Exchange(by, of, taken, back) for by, of, taken, back, _ in exchanges if taken]
    return as_dealt(one_hand(seat, hand), seen)[seat.slot]


def _own_exchanges(
    seat: Seat, others: Sequence[Seat], taken: Cards, returned: Cards, pulling: bool
) -> list[ToldPull]:
    """The pulls that a seat made or suffered. One other seat stands for all of them."""
    if seat in others:
        raise InputError(f"Seat {seat} cannot pull from itself.")
    if len(returned) > len(taken) or (taken and len(others) not in (1, len(taken))):
        raise InputError(
            "Give a card back for each one taken, and the other seat: one for all or for each."
        )
    partners = list(others) * len(taken) if len(others) == 1 else others[: len(taken)]
    return [
        ToldPull(seat if pulling else other, other if pulling else seat, card, back)
        for other, card, back in zip_longest(partners, taken, returned)
    ]


def check_debt(rules: Rules, debt: Debt) -> None:
    if debt.puller == debt.victim:
        raise InputError(f"Seat {debt.puller} cannot pull from itself.")
    check_schedule(rules, [debt])
