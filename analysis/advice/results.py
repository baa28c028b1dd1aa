"""What advice says."""

from dataclasses import dataclass

from threetwofive.analysis.intervals import Estimate
from threetwofive.analysis.reasons.evidence import Reason
from threetwofive.common.frozen import Drawn, Json
from threetwofive.common.json_writer import Jsonable
from threetwofive.common.wording import listed, percent
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.phases import Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import PerSeat, Seat

CAVEAT = (
    "The estimates come from deals that fit what you have seen and what the others chose. The "
    "others are imagined as players from beginners to strong ones, going by their play so far."
)


@dataclass(frozen=True)
class Choice(Jsonable):
    choice: str
    tricks: Estimate
    makes_quota: Estimate
    behind: Estimate  # Tricks fewer than the first choice, on the same deals.
    points: Estimate
    #: The chance of winning the match, and how much less it is than the first choice's.
    wins: Estimate
    wins_behind: Estimate
    is_close: bool  # The first choice does not clearly beat it, or it is that choice.
    #: The tricks in all that a card makes certain, unless the hand is too long to tell.
    sure: int | None = None


@dataclass(frozen=True)
class Advice(Drawn, Jsonable):
    rules: Rules
    phase: Phase
    seat: Seat
    quota: int
    hand: tuple[Card, ...]
    trump: Trump | None
    trick: tuple[Card, ...]
    seed: int
    samples: int
    choices: tuple[Choice, ...]  # Best first.
    effective_samples: int  # As many equally likely deals would tell as much.
    totals: PerSeat[int]
    reason: str  # Why the best beats the next that is clearly worse, as far as that can be told.
    evidence: Reason | None  # An imagined deal that shows it.

    @property
    def best(self) -> str:
        return self.choices[0].choice

    @property
    def caveat(self) -> str:
        return CAVEAT

    @property
    def gambles_turned_down(self) -> list[str]:
        """Those that look better for the match than the advised card, but risk its sure quota."""
        is_safe = self.choices[0].makes_quota.value == 1
        ahead = (each for each in self.choices if is_safe and each.wins_behind.value < 0)
        return [each.choice for each in ahead if each.makes_quota.value < 1]

    @property
    def risk(self) -> str:
        """What hangs on a sure quota, if the choice is between that and a gamble."""
        best = self.choices[0]
        safe = next((each for each in self.choices if each.makes_quota.value == 1), best)
        if safe is not best:
            return (
                f"{best.choice} risks your quota, which {safe.choice} makes sure: its chance of "
                f"falling short is {percent(1 - best.makes_quota.value)}. Even so, it is clearly "
                "better against every kind of rival."
            )
        if gambles := self.gambles_turned_down:
            return (
                f"{best.choice} makes your quota sure. With {listed(gambles, 'or')} you could "
                "fall short, and you would not be clearly more likely to win the match."
            )
        return ""

    def to_json(self) -> Json:
        return super().to_json() | {"best": self.best, "risk": self.risk, "caveat": self.caveat}
