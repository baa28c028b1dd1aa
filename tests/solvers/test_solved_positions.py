"""The solver against two outside referees: an independent full search, and DDS."""

import os

import dds
import pytest
from generators import SOLVED

import threetwofive as ttf
from threetwofive.solvers.search.reference import ReferenceSearch

DDS_DEALS = int(os.environ.get("DDS_DEALS", "60"))


@pytest.mark.parametrize("row", SOLVED, ids=range(len(SOLVED)))
def test_every_field_of_a_solved_position(row):
    rules = ttf.rules(**row["set"])
    found = ttf.solve(row["position"], rules=rules).to_json()
    for field in ("position", "to_play", "guaranteed", "outcomes"):
        assert found[field] == row[field]
    assert {card["card"]: card["guaranteed"] for card in found["cards"]} == row["card_guaranteed"]
    for ties, tricks in row["best_play"].items():
        solution = ttf.solve(row["position"], rules=rules, ties=ties, only="best-play")
        assert solution.best_play.tricks == tricks
        end = solution.position.after(solution.best_play.line)
        assert end.is_over
        assert end.won == tricks


def test_guarantees_equal_dds():
    for deal in ttf.deal(DDS_DEALS, seed=2):
        table = ttf.solve(deal, only="guaranteed")
        ours = [tricks for each in table.trumps.values() for tricks in each.guaranteed.values()]
        assert ours == [dds.guarantee(problem) for problem in dds.table_problems(deal)], deal


@pytest.mark.slow
def test_the_reference_manages_a_full_deal():
    row = next(
        r
        for r in SOLVED
        if ttf.position(r["position"], rules=ttf.rules(**r["set"])).tricks_left == 10
        and "must-beat" in r["set"]
        and "must-trump" in r["set"]
    )
    position = ttf.position(row["position"], rules=ttf.rules(**row["set"]))
    assert ReferenceSearch().guarantees(position) == tuple(row["guaranteed"].values())
