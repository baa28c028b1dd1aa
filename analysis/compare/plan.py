"""What a study is to play. The same plan always gives the same rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.open_hands import OpenHands
from threetwofive.common.arithmetic import added
from threetwofive.common.frozen import Json
from threetwofive.engine.storage.formats import rules_to_json
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import search_kind
from threetwofive.spec.rules import Rules

#: Roughly the milliseconds that a deal takes. These size shards and the default study.
_DEAL_COST = {"random": 6, "simple": 6, "trained": 6, "open": 30, "open-previous": 30}
_OTHER_DEAL_COST = 70
_DEALS_IN_A_MATCH = 9  # With the replays that measure pulls and skill.
_SHARD_COST, _DEFAULT_COST = 1500, 70_000
_LEAST_DEFAULT, _MOST_DEFAULT = 10, 2000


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


def _unit_cost(arms: Sequence[Arm], unit: str) -> float:
    deal = added(_DEAL_COST.get(p.name, _OTHER_DEAL_COST) / 3 for arm in arms for p in arm.players)
    return deal * (_DEALS_IN_A_MATCH if unit == "matches" else 1)


def default_count(arms: Sequence[Arm], unit: str) -> int:
    """A round number that takes under a minute on two cores."""
    if search_kind() == "reference":  # Each deal then takes half a minute.
        return 2
    count = min(max(int(_DEFAULT_COST / _unit_cost(arms, unit)), _LEAST_DEFAULT), _MOST_DEFAULT)
    return count - count % (100 if count > 500 else 5)


@dataclass(frozen=True)
class Plan:
    arms: tuple[Arm, ...]
    unit: str  # deals or matches: the things that are independent of each other.
    count: int
    seed: int
    shard_size: int

    @property
    def shards(self) -> int:
        return -(-self.count // self.shard_size)

    def units_of(self, shard: int) -> range:
        return range(shard * self.shard_size, min((shard + 1) * self.shard_size, self.count))

    def to_json(self) -> Json:
        arms = [
            {
                "label": arm.label,
                "rules": rules_to_json(arm.rules),
                "players": [player.name for player in arm.players],
                "player_settings": [dict(_plain_settings(player)) for player in arm.players],
                "base": arm.base,
            }
            for arm in self.arms
        ]
        return {**vars(self), "arms": arms}


def shard_size_for(arms: Sequence[Arm], unit: str) -> int:
    return max(1, int(_SHARD_COST / _unit_cost(arms, unit)))


def _plain_settings(player: Player) -> Iterator[tuple[str, object]]:
    for name, value in sorted(vars(player).items()):
        if isinstance(value, bool | int | float | str):
            yield name, value
