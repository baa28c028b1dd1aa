"""The verdict on fairness: its sentence, its table and its bars."""

import re
from dataclasses import replace

import numpy as np
import pytest
from generators import DATA, with_rules

import threetwofive as ttf
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.studies import games
from threetwofive.analysis.studies.estimates import Estimates
from threetwofive.analysis.studies.plan import Plan, arms_of
from threetwofive.analysis.studies.summary import standings_of
from threetwofive.display.fairness import on_fairness
from threetwofive.display.study_report import report_html
from threetwofive.display.verdicts import verdicts

SINKING = DATA / "house-rules" / "totals-sink.toml"


def made_up(*made):
    """A study of deals. For each ruleset, whether each seat made its quota in each deal."""
    rulesets = [replace(ttf.rules(), name=name) for name, _ in zip("ABCDEF", made, strict=False)]
    count = len(made[0])
    plan = Plan(arms_of(rulesets, seated("simple")), "deals", count, 0, count)
    columns = {
        "unit": np.tile(np.arange(count), len(made)),
        "arm": np.repeat(np.arange(len(made)), count),
        **dict.fromkeys(("decisions", "decisions_that_matter"), np.ones(count * len(made))),
    }
    for seat, tricks in zip("532", np.concatenate(made).T * 1.0, strict=True):
        columns |= {f"{name}_{seat}": tricks for name in ("tricks", "points", "guaranteed")}
        columns[f"quota_{seat}"] = np.ones(len(tricks))
    return Estimates(plan, lambda: [columns])


def winning(*counts):
    """So many deals that each seat alone makes."""
    return np.repeat(np.eye(3), counts, axis=0)


def sentences(*made):
    ranked = standings_of(made_up(*made))
    return list(on_fairness(ranked, {each.rules: each.rules for each in ranked}))


@pytest.mark.parametrize(
    ("counts", "opening"),
    [
        ([(300, 300, 400)], "A favours seat 2: the best seat makes its quota in 10.0 more of "),
        ([(330, 330, 340)], "A is about fair, as far as 1,000 deals can tell: "),
        ([(3, 3, 4)], "A seems to favour seat 2, though 10 deals are too few to be sure: "),
        ([(200, 300, 500), (330, 330, 340)], "B is fairer than A by 29.0 deals in 100: "),
        ([(300, 300, 400), (400, 301, 299)], "A and B are about equally fair, as far as 1,000 "),
        ([(3, 3, 4), (2, 3, 5)], "A looks fairer than B by 20.0 deals in 100, though 10 "),
        (
            [(100, 300, 600), (330, 330, 340), (200, 300, 500)],
            "B is the fairest, and fairer than C by 29.0 deals in 100: ",
        ),
    ],
)
def test_the_verdict_is_one_sentence_with_each_gap_and_its_interval(counts, opening):
    (sentence,) = sentences(*(winning(*each) for each in counts))
    assert sentence.startswith(opening)
    assert len(re.findall(r"\d+\.\d to \d+\.\d\)", sentence)) == len(counts)
    assert ". " not in sentence


def test_a_ruleset_that_may_be_as_fair_is_named():
    counts = (330, 330, 340), (341, 330, 329), (100, 300, 600)
    verdict, doubt = sentences(*(winning(*each) for each in counts))
    assert verdict.startswith("A is fairer than C by 49.0")
    assert doubt == "B may be as fair as A."


@pytest.mark.parametrize("shares", [(1 / 3, 1 / 3, 1 / 3), (0.32, 0.32, 0.36), (0.29, 0.33, 0.38)])
def test_the_interval_of_a_gap_covers_the_truth_even_when_there_is_no_gap(shares):
    random, gap = np.random.default_rng(1), max(shares) - min(shares)
    studies = (made_up(random.multinomial(1, shares, 400)) for _ in range(400))
    levels = [each.level("unfairness", 0) for each in studies]
    assert np.mean([level.low <= gap <= level.high for level in levels]) >= 0.93


def test_two_matches_won_from_one_seat_prove_nothing():
    gap = made_up(winning(2, 0, 0)).level("unfairness", 0)
    assert (gap.value, gap.low, gap.high) == (1, 0, 1)


@pytest.mark.parametrize("seed", range(6))
def test_the_sentence_the_table_and_the_bars_lean_one_way(seed):
    rulesets = [replace(ttf.rules(end="deals:1", keep=n), name=f"keep{n}") for n in (1, 2)]
    rulesets[1] = replace(rulesets[1].setting({"must-trump": True}), name="keep2")
    study = ttf.compare(*rulesets, matches=24, seed=seed, jobs=1)
    (answer,) = verdicts(study)
    names, gaps = [row[0] for row in answer.rows], [float(row[4]) for row in answer.rows]
    told = re.findall(r"(\d+\.\d) (?:more of every[\w ]*? )?under (\w+)", answer.sentences[0])
    assert answer.sentences[0].startswith(names[0])
    assert told == [(row[4], row[0]) for row in answer.rows]
    assert gaps == sorted(gaps)
    assert [each["rules"] for each in study.to_json()["summary"]] == names
    for group, row, gap in zip(answer.chart.groups, answer.rows, gaps, strict=True):
        assert [group.rules, *(bar.share for bar in group.bars)] == row[:4]
        shares = [bar.length / group.even * 100 / 3 for bar in group.bars]
        assert shares == pytest.approx([float(cell[:-1]) for cell in row[1:4]], abs=0.2)
        assert max(shares) - min(shares) == pytest.approx(gap, abs=0.3)


def test_one_ruleset_alone(cli, tmp_path):
    words = "compare", "pagat", "--matches", 30, "--seed", 1, "--jobs", 1, "--out", tmp_path
    run, (standing,) = cli(*words, "--details"), cli(*words, "--json").json["summary"]
    gap = standing["unfairness"]
    assert run.status == 0
    assert run.out.startswith("30 matches of trained players under pagat.")
    assert f"wins {100 * gap['value']:.1f} more of every 100 matches" in run.out
    assert f"(95% interval {100 * gap['low']:.1f} to {100 * gap['high']:.1f})" in run.out
    assert "Cards pulled a deal" in run.out
    assert not (tmp_path / "fairest").exists()
    study = ttf.compare("pagat", out=tmp_path, jobs=1)
    for page in (report_html(study), study._repr_html_()):
        assert page.count('class="ttf-bar-fill"') == 3
        assert "What differs" not in page


@pytest.mark.slow
def test_a_study_counts_the_matches_that_did_not_end():
    study = ttf.compare(SINKING, "playmore", matches=60, seed=1, jobs=1)
    rows = [row for row in study.rows.to_pylist() if row["rules"] == "totals-sink"]
    unended = 60 - sum(row["comeback"] is not None for row in rows)
    found = {each["rules"]: each for each in study.to_json()["summary"]}
    assert (found["totals-sink"]["unfinished"], found["playmore"]["unfinished"]) == (unended, 0)
    assert unended > 0
    wins = found["totals-sink"]["seat_wins"].values()
    assert sum(share["value"] for share in wins) == pytest.approx(1)
    assert f"{unended} of the 60 matches did not end" in " ".join(next(verdicts(study)).sentences)


def test_a_study_in_which_no_match_ends_says_so(monkeypatch):
    monkeypatch.setattr(games, "LONGEST_MATCH", 2)
    with pytest.raises(ttf.InputError, match="None of the 3 matches under"):
        ttf.compare(ttf.rules(end="deals:3"), matches=3, jobs=1)


@pytest.mark.slow
def test_players_who_lose_to_weaker_ones_are_not_to_be_trusted():
    misere = with_rules({"points": "0 - 2 * tricks"}, scoring="tricks", end="deals:3")
    study = ttf.compare(misere, "playmore", matches=600, seed=1, jobs=1, measure_all=True)
    (doubt,) = (each for each in next(verdicts(study)).sentences if "Do not trust" in each)
    assert f"for {misere.name}: " in doubt


def test_only_what_the_rules_settle_is_true_by_definition():
    study = ttf.compare(ttf.rules(quotas="4,4,2", end="deals:1"), "playmore", matches=6, jobs=1)
    defined = {metric.name for metric in study.metrics if metric.by_definition}
    assert {"makes-quota-5", "leader-wins"} <= defined
    assert "makes-quota-2" not in defined


def test_a_file_that_runs_out_is_said_to(cli, tmp_path):
    (file := tmp_path / "deals.txt").write_text(cli("deal", "--count", 9, "--seed", 1).out)
    shown = cli("compare", "pagat", "--file", file, "--matches", 4, "--jobs", 1, "--seed", 1).out
    assert "enough for 2 deals of each match" in " ".join(shown.split())
