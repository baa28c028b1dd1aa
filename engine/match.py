"""A whole match: the draw for seats, then deal after deal until the sheet shows a winner."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import permutations
from random import Random
from typing import NamedTuple, TypeAlias

from threetwofive.common.errors import IllegalMoveError
from threetwofive.common.wording import listed, quoted
from threetwofive.engine.chance import shuffled, stream
from threetwofive.engine.deal import Deal
from threetwofive.engine.score import DEFAULT_NAMES, BroughtForward, ScoreSheet
from threetwofive.engine.view import DEALS_REMEMBERED, View, view_of
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.dealing import next_slot
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.phases import Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

#: Each draw gives the seats of the first, second and third player.
DRAWS = tuple(" ".join(seats) for seats in permutations(SEATS))
#: Gives the random numbers for a deal and a purpose in it.
Luck: TypeAlias = Callable[..., Random]


class Match(NamedTuple):
    names: tuple[str, ...]
    sheet: ScoreSheet
    deal: Deal
    is_drawn: bool = False
    unowed: ScoreSheet | None = None  # The sheet before this deal's owing, which a redeal undoes.
    packs: tuple[str, ...] = ()  # Shuffles that were given, and are still to come.
    recent: tuple[Deal, ...] = ()  # The last few deals, as they ended.

    @classmethod
    def new(
        cls,
        rules: Rules,
        names: tuple[str, ...] = DEFAULT_NAMES,
        packs: tuple[str, ...] = (),
        start: BroughtForward = BroughtForward(),  # noqa: B008
    ) -> "Match":
        sheet = ScoreSheet(refuse_impossible(rules), names, start=start)
        return cls(names, sheet, Deal.new(rules, start.pulls), packs=packs)

    @property
    def rules(self) -> Rules:
        return self.sheet.rules

    @property
    def phase(self) -> Phase:
        return self.deal.phase if self.is_drawn else Phase.DRAW

    @property
    def is_left_to_chance(self) -> bool:
        return self.phase != Phase.OVER and self.deal.to_move is None

    @property
    def deal_number(self) -> int:
        return self.sheet.next_number - (self.phase == Phase.OVER)

    def name_in(self, seat: Seat) -> str:
        over = self.phase == Phase.OVER
        return (self.sheet.deals[-1].names if over else self.sheet.next_names)[seat]

    def view(self, seat: Seat, open_hands: bool = False) -> View:
        before = self.sheet
        if self.phase == Phase.OVER:
            before = replace(before, deals=before.deals[:-1])
        return view_of(self.deal, seat, before.next_totals, open_hands, self.deal_number)

    def by_chance(self, seed: int, *place: object) -> str:
        """The outcome of the chance move that is next."""
        if not self.is_drawn:
            return drawn_seats(seed, *place)
        if self.packs and self.phase == Phase.SHUFFLE:
            return self.packs[0]
        return by_chance(self.deal, seeded(seed, *place, self.deal_number))

    def choices(self) -> tuple[str, ...]:
        return self.deal.choices() if self.is_drawn else DRAWS

    def after(self, choice: str | None) -> "Match":
        if not self.is_drawn:
            return self._drawn(choice)
        self.check_not_over()
        return self.reaching(self.deal.after(choice))

    def check_not_over(self) -> None:
        if self.phase == Phase.OVER:
            raise IllegalMoveError(f"The match is over: {listed(self.sheet.winners)} won.")

    def reaching(self, deal: Deal, tricks: Split = (), last: Seat | None = None) -> "Match":
        """Once the present deal has come to this state, and perhaps gone on to these `tricks`.

        Then `last` is who won the last of them.
        """
        sheet, unowed = self.sheet, self.unowed
        if deal.owed != self.deal.owed:
            unowed = unowed or sheet
            sheet = reduce(ScoreSheet.owing_next, deal.owed, unowed)
        shuffles = deal.redeals - self.deal.redeals
        shuffles += (deal.phase != Phase.SHUFFLE) - (self.phase != Phase.SHUFFLE)
        match = Match(self.names, sheet, deal, True, unowed, self.packs[shuffles:], self.recent)
        if deal.phase == Phase.OVER:
            tricks, last = deal.tricks, deal.last_winner
        return match._scored(tricks, last) if tricks else match

    def _scored(self, tricks: Split, last: Seat | None) -> "Match":
        match = self._replace(
            sheet=self.sheet.with_deal(tricks, self.deal.law.trump, last), unowed=None
        )
        return match if match.sheet.winners else match.dealing_on()

    def dealing_on(self) -> "Match":
        """At the shuffle after a deal that is scored, even one that ended the match."""
        sheet, is_whole = self.sheet, len(self.deal.plays) == len(SEATS) * HAND_SIZE
        recent = (*self.recent, self.deal)[-DEALS_REMEMBERED:] if is_whole else ()
        deal = Deal.new(self.rules, sheet.next_pulls, sheet.owed_before)
        return self._replace(deal=deal, recent=recent)

    def _drawn(self, draw: str | None) -> "Match":
        if draw is None or draw not in DRAWS:
            raise IllegalMoveError(
                f"{quoted(draw)} is not a draw, which gives each player a seat, as {DRAWS[0]}.",
                next_slot.name,
            )
        names = tuple(self.names[draw.split().index(seat)] for seat in SEATS)
        return self._replace(sheet=replace(self.sheet, names=names), is_drawn=True)


def drawn_seats(seed: int, *place: object) -> str:
    return stream(seed, *place, Phase.DRAW).choice(DRAWS)


def luck_after(redeals: int, seed: int, *purpose: object) -> Random:
    """A deal that follows an annulled one has new luck."""
    return stream(seed, *purpose, "redeal", redeals) if redeals else stream(seed, *purpose)


def seeded(seed: int, *place: object) -> Luck:
    """Each purpose has its own stream, so rulesets share luck and a resumed match is unchanged."""
    return lambda deal, *purpose: luck_after(deal.redeals, seed, *place, *purpose)


def by_chance(deal: Deal, luck: Luck) -> str:
    """The outcome of a chance move."""
    if deal.phase in (Phase.REDEAL, Phase.HAND_BACK):  # Only one thing can happen.
        return deal.choices()[0]
    pack = shuffled(deal.rules, luck(deal, deal.phase, len(deal.exchanges)))
    if deal.phase == Phase.SHUFFLE:
        return " ".join(pack)
    return min(deal.choices(), key=pack.index)
