"""What advice says."""

from dataclasses import dataclass

from threetwofive.analysis.intervals import Estimate
from threetwofive.common.frozen import Drawn, Json
from threetwofive.engine.phases import Phase
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import PerSeat, Seat

_CAVEATS = {
    False: "These are estimates from deals that fit what you have seen and what the others chose. "
    "They assume that everyone then plays as the trained player does, with hidden hands.",
    True: "These are estimates from deals that fit what you have seen. They assume that everyone "
    "then plays with open hands and takes as many tricks as they can.",
}


@dataclass(frozen=True)
class Choice:
    choice: str
    tricks: Estimate
    makes_quota: Estimate
    behind: Estimate  # Tricks fewer than the first choice, on the same deals.
    points: Estimate
    #: The chance of winning the match, and how much less it is than the first choice's. The
    #: estimate with open hands has neither.
    wins: Estimate | None
    wins_behind: Estimate | None
    is_close: bool  # It cannot be told from the first choice, or is that choice.
    #: The tricks in all that a card makes certain, unless the hand is too long to tell.
    sure: int | None = None

    def to_json(self) -> Json:
        return {k: v._asdict() if isinstance(v, Estimate) else v for k, v in vars(self).items()}


@dataclass(frozen=True)
class Advice(Drawn):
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
    open_hands: bool
    reason: str  # Why the best beats the next that is clearly worse, as far as that can be told.

    @property
    def best(self) -> str:
        return self.choices[0].choice

    @property
    def caveat(self) -> str:
        return _CAVEATS[self.open_hands]

    def to_json(self) -> Json:
        return {
            **vars(self),
            "rules": self.rules.name,
            "totals": self.totals.to_json(),
            "best": self.best,
            "choices": [choice.to_json() for choice in self.choices],
            "caveat": self.caveat,
        }
