"""What a review says."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from threetwofive.analysis.reasons.evidence import Reason
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.json_writer import Jsonable, json_object
from threetwofive.engine.position import Position
from threetwofive.formats.stated_rules import printed_name
from threetwofive.spec.cards import Label
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.phases import Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import PerSeat, Seat, Split


class Verdict(Label):
    GOOD = "good"
    MISTAKE = "mistake"
    UNLUCKY = "unlucky"  # Right from the seat, but it cost a trick as the cards lay.
    LUCKY = "lucky"  # Wrong from the seat, but it cost nothing as the cards lay.


class Gift(NamedTuple):
    """A rival's guarantee rose, though a choice as good for its maker would have held it down."""

    seat: Seat
    tricks: int
    instead: tuple[str, ...]


@dataclass(frozen=True)
class ReviewedChoice(Jsonable):
    phase: Phase
    trick: int | None
    seat: Seat
    choice: str
    guaranteed: PerSeat[int]  # After the choice.
    cost: int  # Guaranteed tricks that its maker lost by it.
    better: tuple[str, ...]  # The choices that would have kept them.
    gifts: tuple[Gift, ...]
    position: Position | None  # After the choice, unless more cards must still go.
    # The rest are from the seat's own view, and None where there was no real choice.
    verdict: Verdict | None = None
    loss: float | None = None  # Expected tricks, against the best choice.
    #: These two are against the trained player's choice, so a better one makes them negative.
    tricks_lost: float | None = None
    points_lost: float | None = None
    best: str | None = None
    #: The chance with the best, and with this. A seat's first card has it even if it was forced.
    makes_quota: tuple[float, float] | None = None
    sure: int | None = None  # The tricks that this card made certain.
    gave_up_quota: bool = False  # Another card made the quota certain, and this one did not.
    small_gap: bool = False  # The best choice was clearly ahead, but by too little to be wrong.
    first_cards: tuple[str, ...] | None = None  # Of a call: those that its maker had seen.
    reason: str | None = None
    evidence: Reason | None = None  # The layout and the two lines behind the reason.

    @property
    def is_wrong(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.LUCKY)

    def to_json(self) -> Json:
        won = self.position and self.position.won
        return super().to_json() | json_object(won=won, hindsight=self.phase != Phase.PLAY)


class Moment(NamedTuple):
    step: int  # Its place in `steps`.
    text: str


class Account(NamedTuple):
    """One player's points, beside what the cards gave and what the choices cost."""

    points: int
    from_cards: float  # What three trained players would have scored in this seat.
    points_lost: float
    tricks_lost: float
    wrong: int  # Mistakes, lucky or not.


@dataclass(frozen=True)
class DealReview:
    rules: Rules
    number: int | None  # In a match.
    names: PerSeat[str] | None
    #: Where the given cards begin, or the first position of a match's deal whose hands are known.
    position: Position | None
    guaranteed: PerSeat[int] | None  # In that position.
    steps: tuple[ReviewedChoice, ...]
    quotas: Split | None = None  # None for an ending that stands alone.
    tricks: Split | None = None  # Once the deal is over.
    points: Split | None = None
    moments: tuple[Moment, ...] = ()
    accounts: Mapping[Seat, Account] | None = None
    claim: str | None = None  # Who claimed the last tricks, and whether rightly.
    unjudged: tuple[str, ...] = ()  # Sentences on the choices for which too little is known.

    def to_json(self) -> Json:
        return json_object(
            deal=self.number,
            names=self.names,
            rules=printed_name(self.rules),
            position=self.position,
            order=order_of_play(self.rules),
            guaranteed=self.guaranteed,
            quotas=self.quotas and PerSeat(self.quotas),
            tricks=self.tricks and PerSeat(self.tricks),
            moments=self.moments,
            accounts=self.accounts,
            claim=self.claim,
            unjudged=self.unjudged,
            steps=self.steps,
        )


def with_accounts_of(deal: DealReview, so_far: dict[str, Account]) -> dict[str, Account]:
    totals = dict(so_far)
    for seat, account in (deal.accounts or {}).items():
        name = deal.names[seat] if deal.names else seat
        both: Iterable[tuple[float, ...]] = zip(
            account, totals.get(name, [0] * len(account)), strict=True
        )
        totals[name] = Account._make(now + before for now, before in both)
    return totals


@dataclass(frozen=True)
class Review(Drawn):
    rules: Rules
    deals: tuple[DealReview, ...]

    @property
    def steps(self) -> tuple[ReviewedChoice, ...]:
        return tuple(step for deal in self.deals for step in deal.steps)

    @property
    def accounts(self) -> dict[str, Account]:
        """By name, over all the deals that were played to the end."""
        totals: dict[str, Account] = {}
        for deal in self.deals:
            totals = with_accounts_of(deal, totals)
        return totals

    def to_json(self) -> list[Json]:
        return [deal.to_json() for deal in self.deals]
