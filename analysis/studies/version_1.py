"""Reading a study of format version 1, which had no checksums and dealt its cards another way."""

from typing import TYPE_CHECKING

from threetwofive.analysis.studies.columns import SHARES, Row
from threetwofive.analysis.studies.plan import Plan
from threetwofive.common.frozen import Json
from threetwofive.spec import scoring
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.seats import SEATS, SPLITS

if TYPE_CHECKING:
    import pyarrow as pa


def migrated(content: Json) -> Json:
    """The plan, with what it meant by leaving out the fields that were added since."""
    return {**content, "every": 1, "train_deals": 0, "start": 0, "deals": None}


def caveats(plan: Plan, count: int) -> list[str]:
    """`count` is how many of the plan's units were played."""
    found = []
    if count < plan.count:
        found.append(
            f"Only {count:,} of this study's {plan.count:,} {plan.unit} were played. It was begun "
            "with other shuffles than today's, so it cannot go on. For more, give a new folder."
        )
    if len({arm.rules.batches for arm in plan.arms}) > 1:
        found.append(
            "This study shares only its shuffles, from which other batches deal other hands."
        )
    return found


def can_be(table: "pa.Table", plan: Plan, shard: int) -> bool:
    """Without a checksum, the most that can be asked is that the game could give these rows."""
    from threetwofive.analysis.studies.shards import schema_of

    if table.schema != schema_of(plan):
        return False
    rows = table.to_pylist()
    firsts = [(row["unit"], row["arm"]) for row in rows if row["deal"] == 1]
    places = [(row["unit"], row["arm"], row["deal"]) for row in rows]
    return (
        firsts == [(unit, arm) for unit in plan.units_of(shard) for arm in range(len(plan.arms))]
        and all(
            deal == 1 or (unit, arm, deal - 1) == before
            for (unit, arm, deal), before in zip(places, [None, *places], strict=False)
        )
        and all(_row_can_be(row, plan) for row in rows)
    )


def _row_can_be(row: Row, plan: Plan) -> bool:
    arm = plan.arms[row["arm"]]
    quotas, sure, tricks, points = (
        tuple(row[f"{name}_{seat}"] for seat in SEATS)
        for name in ("quota", "guaranteed", "tricks", "points")
    )
    small = ("tricks_from_pulls", "cards_pulled", *(f"last_surplus_{seat}" for seat in SEATS))
    return (
        (row["rules"], row["players"]) == (arm.label, arm.table)
        and {quotas, tricks} <= set(SPLITS)
        and min(sure) >= 0
        and sum(sure) <= HAND_SIZE
        and points == scoring.points_of_all(PLAIN, arm.rules, tricks, quotas, scoring.Particulars())
        and 0 <= row["decisions_that_matter"] <= row["decisions"] <= len(SEATS) * HAND_SIZE
        and all(abs(row.get(name) or 0) <= HAND_SIZE for name in small)
        and all(row.get(name) in (None, 0, 1 / 3, 1 / 2, 2 / 3, 1) for name in SHARES)
    )
