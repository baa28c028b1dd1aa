"""What one player knows: all that the rules show them, and nothing else."""

from typing import NamedTuple

from threetwofive.engine.deal import Deal
from threetwofive.engine.phases import Phase
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec import dealing, pulls
from threetwofive.spec.cards import HAND_SIZE, SUITS, Card, CardSet, Suit, Trump, cards_of, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.pulls import Debt
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, PerSeat, Seat, Split


class SeenExchange(NamedTuple):
    """A pull and its return. The third player sees that it happened, but neither card."""

    puller: Seat
    victim: Seat
    taken: Card | None
    returned: Card | None


class View(NamedTuple):
    law: TrickLaw
    seat: Seat
    phase: Phase
    choices: tuple[str, ...]  # Empty unless this seat is to move.
    mask: CardSet
    quotas: Split
    debts: tuple[Debt, ...] = ()
    exchanges: tuple[SeenExchange, ...] = ()
    pulled: CardSet = 0  # The cards of the batch that this seat has just pulled.
    kitty: CardSet = 0  # Once it is shown.
    discards: CardSet = 0  # Known to seat 5 alone.
    declined: bool = False
    plays: tuple[tuple[Seat, Card], ...] = ()
    leader: Seat = Seat.FIVE
    split: Split = (0, 0, 0)
    totals: Split = (0, 0, 0)  # Match points, by this deal's seats.
    open_hands: tuple[CardSet, ...] | None = None  # Only for a player that asks to see them all.
    shown: CardSet = 0  # Seat 5's cards that were turned up for all to see, after a decline.

    @property
    def rules(self) -> Rules:
        return self.law.rules

    @property
    def trump(self) -> Trump | None:
        return self.law.trump

    @property
    def hand(self) -> tuple[Card, ...]:
        return cards_of(self.mask)

    @property
    def won(self) -> PerSeat[int]:
        return PerSeat(self.split)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return tuple(card for _, card in self.plays[len(self.plays) // 3 * 3 :])

    @property
    def unseen(self) -> CardSet:
        """The cards that another hand may still hold."""
        return self.law.pack & ~(self.mask | self.discards | set_of(c for _, c in self.plays))

    @property
    def history(self) -> int:
        """What the duties know of the play so far."""
        return self._history_after(len(self.plays))

    def _history_after(self, count: int) -> int:
        if not (count and self.law.has_history):
            return 0
        cards = [card for _, card in self.plays[:count]]
        return self.law.duties.history(set_of(cards), cards[0].bit)

    def position_with(self, hands: tuple[CardSet, ...]) -> Position:
        """The position now, were these the hands."""
        position = Position(self.law, hands, self.leader, self.trick, self.split)
        if not (self.plays and self.law.has_history):
            return position
        away = self.law.pack & ~sum(hands) & ~set_of(card for _, card in self.plays)
        return position.remembering(away, self.plays[0][1])

    def ruled_out(self) -> list[CardSet]:
        """For each seat, the cards that it would have had to play by now if it held them."""
        law, out = self.law, [0, 0, 0]
        trick: tuple[Card, ...] = ()
        for number, (seat, card) in enumerate(self.plays):
            allowed, size = law.pack, HAND_SIZE - number // 3
            for duty in law.duties.at(size, self._history_after(number), law.so_far(trick)):
                if card.bit & duty:
                    allowed &= duty
                else:
                    out[seat.slot] |= allowed & duty
            trick = (*trick, card) if len(trick) < 2 else ()
        return out

    @property
    def voids(self) -> PerSeat[tuple[Suit, ...]]:
        """The suits that each seat has shown out of."""
        return PerSeat(
            tuple(suit for suit in SUITS if not self.law.suits[suit.number] & ~out)
            for out in self.ruled_out()
        )

    def may_hold(self) -> list[CardSet]:
        """The cards that each seat may hold, and last those that may be in no hand."""
        others = [seat for seat in SEATS if seat != self.seat]
        nobody = len(SEATS)
        places = [self.law.pack] * (nobody + 1)

        def only_in(place: int, cards: CardSet) -> None:
            places[:] = [p | cards if at == place else p & ~cards for at, p in enumerate(places)]

        def take_kitty() -> None:
            only_in(Seat.FIVE.slot, self.shown)
            if self.kitty:
                only_in(Seat.FIVE.slot, self.kitty)
                places[nobody] = 0 if self.seat == Seat.FIVE else places[Seat.FIVE.slot]
            elif not dealing.kitty_size(PLAIN, self.rules):
                places[nobody] = 0

        kitty_comes_first = not pulls.pulls_before_trump(PLAIN, self.rules)
        if self.trump and kitty_comes_first:
            take_kitty()
        for puller, victim, taken, returned in self.exchanges:
            if taken is None:
                first, second = (seat.slot for seat in others)
                places[first] = places[second] = places[first] | places[second]
            elif puller != self.seat:
                only_in(puller.slot, taken.bit)
            elif returned:
                only_in(victim.slot, returned.bit)
        if self.trump and not kitty_comes_first:
            take_kitty()
        unseen = self.unseen
        found = [p & unseen & ~out for p, out in zip(places, [*self.ruled_out(), 0], strict=True)]
        found[self.seat.slot] = self.mask
        return found

    @property
    def known_cards(self) -> PerSeat[tuple[Card, ...]]:
        """The cards that each seat is sure to hold, since they can be nowhere else."""
        places = self.may_hold()
        return PerSeat(
            tuple(c for c in cards_of(mine) if sum(bool(c.bit & p) for p in places) == 1)
            for mine in places[: len(SEATS)]
        )


def view_of(deal: Deal, seat: Seat, totals: Split = (0, 0, 0), open_hands: bool = False) -> View:
    is_puller = bool(deal.debts) and deal.debts[0].puller == seat
    return View(
        deal.law,
        seat,
        deal.phase,
        deal.choices() if deal.to_move == seat else (),
        deal.masks[seat.slot],
        deal.quotas,
        deal.debts,
        tuple(
            SeenExchange(*exchange)
            if seat in exchange[:2]
            else SeenExchange(*exchange[:2], None, None)
            for exchange in deal.exchanges
        ),
        deal.pulled if is_puller else 0,
        deal.kitty if deal.law.trump else 0,
        deal.discards if seat == Seat.FIVE else 0,
        deal.declined,
        deal.plays,
        Seat.FIVE if deal.position is None else deal.position.leader,
        deal.tricks,
        totals,
        deal.masks if open_hands and deal.law.trump else None,
        deal.shown,
    )
