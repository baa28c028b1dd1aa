"""What a study is to play. The same plan always gives the same rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.open_hands import OpenHands
from threetwofive.analysis.players.roster import can_play_in_lockstep
from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.trained.player import Trained, plays_cards_as_trained
from threetwofive.analysis.trained.weights import Weights
from threetwofive.common.arithmetic import added
from threetwofive.common.frozen import Json
from threetwofive.formats.stored import checksum, rules_to_json
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import search_kind
from threetwofive.spec.rules import Rules

#: Roughly the milliseconds that a deal takes. These size shards and the default study.
_DEAL_COST = {
    "random": 6,
    "simple": 6,
    "trained": 6,
    "open": 30,
    "open-previous": 30,
    "expert": 2500,
}
_TRAINED_DEAL_COST, _LOCKSTEP_DEAL_COST, _OTHER_DEAL_COST = 0.55, 0.05, 70
_FEWEST_IN_LOCKSTEP = (
    500  # With fewer units to a shard, each step on arrays costs more than it saves.
)
_DEALS_FOR_EACH = 2.5  # In a match, with the replays that measure pulls and skill.
_SHARD_COST, _DEFAULT_COST = 1500, 70_000
_LEAST_DEFAULT, _MOST_DEFAULT = 10, 10_000
#: None is a multiple of 3, since different players take the seats in turn.
_SUBSAMPLES, _FEWEST_MEASURED = (10, 5, 2), 10
_ALMOST_NONE = 10**6  # Fairness needs no costly measure.
_LONGEST_REMATCH = 10_000  # Unless the study itself is longer.


class Arm(NamedTuple):
    """One ruleset, played by one table of players."""

    label: str
    rules: Rules
    players: tuple[Player, ...]
    base: int  # The number of the arm that it is compared with: its own, for the first ruleset.

    @property
    def table(self) -> str:
        names = [player.name for player in self.players]
        return names[0] if len(set(names)) == 1 else ",".join(names)

    @property
    def uneven_table(self) -> tuple[Player, ...]:
        """Players whose matches show what skill is worth. The first is the one measured."""
        first = self.players[0]
        if self.table != first.name:
            return self.players
        weaker = Player() if first.name in ("random", "simple") else Simple()
        return Simple() if first.name == "random" else first, weaker, weaker


def arms_of(rulesets: Sequence[Rules], players: tuple[Player, ...]) -> tuple[Arm, ...]:
    """Open play hangs on its tie rule, so a study with it is played under both."""
    tables = [players]
    if any(player.name == "open" for player in players):
        tables.append(tuple(OpenHands(Ties.PREVIOUS) if p.name == "open" else p for p in players))
    labels: list[str] = []
    for number, rules in enumerate(rulesets, 1):
        labels.append(f"{rules.name} ({number})" if rules.name in labels else rules.name)
    return tuple(
        Arm(label, rules, table, base=at * len(rulesets))
        for at, table in enumerate(tables)
        for label, rules in zip(labels, rulesets, strict=True)
    )


def _is_quick(arm: Arm) -> bool:
    return all(map(plays_cards_as_trained, arm.players))


def _is_in_lockstep(arm: Arm) -> bool:
    return _is_quick(arm) and can_play_in_lockstep(arm.players)


def _cost(arm: Arm, unit: str) -> float:
    names = ("trained" if plays_cards_as_trained(p) else p.name for p in arm.players)
    slow = added(_DEAL_COST.get(name, _OTHER_DEAL_COST) for name in names)
    deal = _TRAINED_DEAL_COST if _is_quick(arm) else slow / len(arm.players)
    deal = _LOCKSTEP_DEAL_COST if _is_in_lockstep(arm) else deal
    if unit == "deals":
        return deal
    # The leader gains about 1.4 points a deal, or about 3.3 where every trick scores.
    end, pace = arm.rules.end, 3.3 if arm.rules.scoring == "tricks" else 1.4
    return deal * _DEALS_FOR_EACH * (end.target if end.kind == "deals" else end.target / pace)


def _unit_cost(arms: Sequence[Arm], unit: str) -> float:
    return added(_cost(arm, unit) for arm in arms)


def default_count(arms: Sequence[Arm], unit: str) -> int:
    """A round number that takes under a minute on two cores."""
    if search_kind() == "reference":  # Each deal then takes half a minute.
        return 2
    count = min(max(int(_DEFAULT_COST / _unit_cost(arms, unit)), _LEAST_DEFAULT), _MOST_DEFAULT)
    return count - count % (100 if count > 500 else 5)


def shard_size_for(arms: Sequence[Arm], unit: str) -> int:
    fewest = _FEWEST_IN_LOCKSTEP if all(map(_is_in_lockstep, arms)) else 1
    return max(fewest, int(_SHARD_COST / _unit_cost(arms, unit)))


def subsample_for(arms: Sequence[Arm], count: int) -> int:
    """Beside slower players the costly measures cost little, so there they are always taken."""
    if not all(map(_is_quick, arms)):
        return 1
    return next((every for every in _SUBSAMPLES if count >= every * _FEWEST_MEASURED), 1)


class StoredArm(TypedDict):
    label: str
    rules: Json
    players: list[str]
    player_settings: list[Json]
    base: int


class StoredPlan(TypedDict):
    arms: list[StoredArm]
    unit: str
    count: int
    seed: int
    shard_size: int
    every: int
    train_deals: int
    start: int
    deals: str | None  # The checksum of any that were given.


@dataclass(frozen=True)
class Plan:
    arms: tuple[Arm, ...]
    unit: str  # deals or matches: the things that are independent of each other.
    count: int
    seed: int
    shard_size: int
    every: int = 1  # The costly measures are taken on one unit in so many.
    train_deals: int = 0  # For which the players learnt each ruleset.
    start: int = 0  # The number of the first unit.
    #: Given deals by their number, each as the three hands in order and then any kitty.
    deals: Mapping[int, str] = field(default_factory=dict)

    @property
    def shards(self) -> int:
        return -(-self.count // self.shard_size)

    def units_of(self, shard: int) -> range:
        return range(self.start, self.start + self.count)[shard * self.shard_size :][
            : self.shard_size
        ]

    def for_shard(self, shard: int) -> "Plan":
        """With only the given deals that the shard may use, so that a task stays small."""
        numbers = (
            n for unit in self.units_of(shard) for n in range(unit, len(self.deals), self.count)
        )
        return replace(self, deals={number: self.deals[number] for number in numbers})

    def rematch(self, arm: Arm) -> "Plan | None":
        """New units under one ruleset, for a quarter as much work again.

        None if there are no new cards, or if it was the only ruleset and so was never picked.
        """
        if self.deals or all(each.base == at for at, each in enumerate(self.arms)):
            return None
        count = min(self.count * len(self.arms) // 4, max(self.count, _LONGEST_REMATCH))
        return replace(
            self,
            arms=(arm._replace(base=0),),
            count=max(count, 2),
            shard_size=self.shard_size * len(self.arms),
            every=_ALMOST_NONE,
            start=self.count,
        )

    def weights(self) -> dict[str, Weights]:
        """Those of its trained players, by checksum."""
        trained = (p for arm in self.arms for p in arm.players if isinstance(p, Trained))
        return {player.weights.checksum: player.weights for player in trained}

    def to_json(self) -> Json:
        deals = checksum(list(self.deals.values())) if self.deals else None
        return {**vars(self), "arms": list(map(_arm_json, self.arms)), "deals": deals}


def _arm_json(arm: Arm) -> StoredArm:
    return {
        "label": arm.label,
        "rules": rules_to_json(arm.rules),
        "players": [player.name for player in arm.players],
        "player_settings": [dict(_plain_settings(player)) for player in arm.players],
        "base": arm.base,
    }


def _plain_settings(player: Player) -> Iterator[tuple[str, object]]:
    for name, value in sorted(vars(player).items()):
        if isinstance(value, bool | int | float | str) and name != "_name":
            yield name, value
    if isinstance(player, Trained):
        yield "weights", player.weights.checksum
