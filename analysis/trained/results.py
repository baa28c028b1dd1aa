"""What training gives. It loads with no compiled code, unlike the training itself."""

from dataclasses import dataclass, field

from threetwofive.analysis.intervals import Estimate
from threetwofive.analysis.trained.player import Trained
from threetwofive.common.frozen import Drawn, Json
from threetwofive.spec.rules import Rules


@dataclass(frozen=True)
class Training(Drawn):
    rules: Rules
    deals: int
    seed: int
    test_deals: int
    #: The gain a deal over the weights that it started from, in the same seat with the same cards.
    tricks: Estimate
    points: Estimate
    player: Trained = field(compare=False)

    def to_json(self) -> Json:
        gains = {"tricks": self.tricks._asdict(), "points": self.points._asdict()}
        return {**vars(self), "rules": self.rules.name, **gains, "player": self.player.name}
