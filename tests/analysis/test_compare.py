import csv
import os
import subprocess
import sys
import time
from collections import Counter
from itertools import chain

import numpy as np
import pyarrow.parquet as pq
import pytest

import threetwofive as ttf
from threetwofive.analysis import intervals
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.studies.estimates import Estimates
from threetwofive.analysis.studies.plan import Plan, arms_of
from threetwofive.analysis.studies.shuffles import SharedLuck
from threetwofive.engine.deal import Deal

MIRROR = ttf.rules(five_seat="left", play_direction="counter-clockwise")


def by_name(items):
    return {item.name: item for item in items}


@pytest.mark.parametrize("size", [{"deals": 20}, {"matches": 4}])
def test_a_ruleset_against_itself_or_its_mirror_image_differs_by_exactly_zero(size):
    study = ttf.compare("playmore", "playmore", MIRROR, players="random", seed=1, jobs=1, **size)
    assert {(m.difference, m.low, m.high, m.real) for m in study.metrics} == {(0, 0, 0, False)}


def dealt(rules, unit, number):
    plan, deal = Plan((), "matches", 9, 1, 1), Deal.new(rules)
    return deal.shuffled(SharedLuck(plan).shuffler(unit)(deal, number)).dealt


def test_each_seat_gets_the_same_ten_cards_in_the_same_order():
    for unit in range(20):
        usual = dealt(ttf.rules(), unit, 2)
        assert (
            usual
            == dealt(ttf.rules("wikipedia"), unit, 2)
            == dealt(ttf.rules(batches="10"), unit, 2)
        )
        with_a_kitty = chain(*dealt(ttf.rules("kitty"), unit, 2))
        assert {
            new for old, new in zip(chain(*usual), with_a_kitty, strict=True) if old != new
        } <= {"7D", "7C"}
    rows = (
        ttf.compare("playmore", "wikipedia", deals=10, seed=1, jobs=1).rows["position"].to_pylist()
    )
    assert [row.split()[:3] for row in rows[::2]] == [row.split()[:3] for row in rows[1::2]]
    assert "packs differ in 7D and 7C" in ttf.compare("playmore", "kitty", deals=2, jobs=1).notes[0]


def test_every_card_is_as_likely_in_every_place():
    places = Counter(list(chain(*dealt(ttf.rules(), unit, 1))).index("7S") for unit in range(3000))
    assert (len(places), min(places.values()) > 65, max(places.values()) < 135) == (30, True, True)


def test_guarantees_under_a_random_trump_match_the_guide():
    tables = ttf.solve_many(ttf.deal(500, seed=7), only="guaranteed")
    means = np.mean([s.guaranteed.in_order for t in tables for s in t.trumps.values()], axis=0)
    assert means == pytest.approx([2.59, 2.24, 2.24], abs=0.12)


def made_up_matches(random, matches, carry, dealer_wins):
    """Rows with a known truth. Matches vary in length, and their deals hang together."""
    arms = []
    lengths, luck = random.integers(2, 7, matches), random.normal(size=matches)
    unit = np.repeat(np.arange(matches), lengths)
    deal = np.concatenate([np.arange(1, length + 1) for length in lengths])
    for arm in range(2):
        columns = {"unit": unit, "arm": unit * 0 + arm, "deal": deal}
        for seat in "532":
            last = random.normal(int(seat), 1, len(unit)) * (deal > 1)
            noise = random.normal(size=len(unit))
            columns |= {f"last_surplus_{seat}": last, f"tricks_{seat}": carry[arm] * last + noise}
            columns |= {f"quota_{seat}": unit * 0, f"points_{seat}": noise}
            columns[f"guaranteed_{seat}"] = 3 + arm * (0.25 + luck[unit]) + noise
        columns["first_dealer_wins"] = (deal == 1) * (random.random(len(unit)) < dealer_wins[arm])
        columns["comeback"] = np.where(deal == 1, 1, np.nan)  # A match that ended has one.
        for name in (
            "decisions",
            "decisions_that_matter",
            "cards_pulled",
            "tricks_from_pulls",
            "better_player_wins",
        ):
            columns[name] = unit * 0 + 1
        arms.append(columns)
    return {name: np.concatenate([arm[name] for arm in arms]) for name in arms[0]}


@pytest.mark.slow
def test_intervals_cover_a_known_answer_about_95_percent_of_the_time():
    random, arms = np.random.default_rng(1), arms_of([ttf.rules(), MIRROR], seated("simple"))
    truth = {"guaranteed-5": 0.25, "carry": 0.3, "first-dealer-wins": 0.1, "points-3": 0}
    covered, false_alarms, runs = dict.fromkeys(truth, 0), 0, 300
    for _ in range(runs):
        rows = made_up_matches(random, 80, carry=(0.1, 0.4), dealer_wins=(0.3, 0.4))
        metrics = by_name(Estimates(Plan(arms, "matches", 80, 1, 80), lambda r=rows: [r]).metrics())
        for name, value in truth.items():
            covered[name] += metrics[name].low <= value <= metrics[name].high
        false_alarms += any(metrics[f"points-{seat}"].real for seat in "532")
    assert all(0.91 < hits / runs < 0.985 for hits in covered.values()), covered
    assert false_alarms / runs < 0.05


def test_holm_allows_for_the_number_of_tests():
    assert intervals.holm([0.02, 0.001, 0.3]) == [True, True, False]
    assert intervals.holm([0.02, 0.03, 0.3]) == [False, False, False]


def test_matches_are_the_default_and_single_deals_say_what_they_miss(monkeypatch):
    monkeypatch.setattr("threetwofive.api.studies.default_count", lambda arms, unit: 12)
    study = ttf.compare(vary="pulls=optional/none", players="simple", seed=1, jobs=1)
    metrics = by_name(study.metrics)
    assert (study.unit, metrics["pulls-a-deal"].value, metrics["pulls-a-deal"].real) == (
        "matches",
        0,
        True,
    )
    assert metrics["tricks-a-pull"].base > 0
    assert metrics["tricks-a-pull"].value is None
    assert metrics["better-player-wins"].base > 0.5
    (note,) = ttf.compare(vary={"keep": [0, 1]}, deals=2, jobs=1).notes
    assert "Single deals cannot show" in note


def test_open_players_are_reported_under_both_tie_rules(cli):
    found = cli(
        "compare", "playmore", "pagat", "--deals", 2, "--players", "open", "--json", "--jobs", 1
    ).json
    assert {metric["players"] for metric in found["metrics"]} == {"open", "open-previous"}
    assert "ignore quotas" in found["notes"][0]
    assert {"name", "rules", "base", "value", "difference", "low", "high"} <= set(
        found["metrics"][0]
    )


def test_a_class_with_no_module_works_on_all_cores(monkeypatch):
    monkeypatch.setattr("threetwofive.api.studies.shard_size_for", lambda arms, unit: 3)

    class Lowest(ttf.Simple):
        def play_card(self, view, random):
            return view.choices[-1]

    one, two = (
        ttf.compare("playmore", "pagat", deals=9, players=Lowest, seed=1, jobs=n) for n in (1, 2)
    )
    assert one.rows == two.rows
    assert one.to_json() == two.to_json()


def test_a_stopped_study_resumes_to_the_same_result(tmp_path, monkeypatch):
    monkeypatch.setattr("threetwofive.api.studies.shard_size_for", lambda arms, unit: 4)
    study, steps = {"deals": 12, "jobs": 1}, []

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ttf.compare("playmore", "pagat", **study, seed=1, out=tmp_path, progress=stop)
    resumed = ttf.compare(
        "playmore", "pagat", **study, out=tmp_path, progress=lambda *s: steps.append(s)
    )
    assert steps == [(2, 4), (3, 4), (4, 4)]  # The last is of the fairest alone.
    assert resumed == ttf.compare("playmore", "pagat", **study, seed=1)
    assert pq.read_table(tmp_path / "rows.parquet") == resumed.rows
    for other in ({"seed": 2}, {"players": "random"}, {"deals": 13}):
        with pytest.raises(ttf.InputError, match="another study"):
            ttf.compare("playmore", "pagat", **{**study, **other}, out=tmp_path)
    (tmp_path / "shards" / "000001.parquet").write_text("junk")
    with pytest.raises(ttf.InputError, match=r"000001\.parquet is damaged"):
        ttf.compare("playmore", "pagat", **study, out=tmp_path)


def test_names_stay_text_in_the_report_and_the_spreadsheet(tmp_path, cli):
    (rules := tmp_path / "ours.toml").write_text('name = "=1+1<script>"\nmust-trump = true')
    assert (
        cli(
            "compare", "playmore", rules, "--deals", 8, "--seed", 1, "--out", tmp_path / "study"
        ).status
        == 0
    )
    page = (tmp_path / "study" / "report.html").read_text()
    assert "<script>" not in page
    assert all(part in page for part in ("=1+1&lt;script&gt;", "ttf-bar-fill", "ttf-card ttf-S"))
    assert "http" not in page
    with (tmp_path / "study" / "rows.csv").open() as file:
        assert {row["rules"] for row in csv.DictReader(file)} == {"playmore", "'=1+1<script>"}
    assert (
        "holds other files"
        in cli("compare", "playmore", rules, "--deals", 8, "--out", tmp_path).err
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--vary keep=2/3", "To repair them"),
        ("--vary keep=0/1/2 --vary slam-bonus=" + "/".join(map(str, range(22))), "from 1 to 64"),
        ("playmore pagat --train --players simple", "needs a trained player"),
        ("playmore kitty --file deals.txt", "packs that differ in 7D and 7C"),
        ("--vary keep", "OPTION=A/B"),
        ("playmore pagat --deals 1", "from 2 to"),
        ("playmore pagat --deals 5 --matches 5", "not both"),
        ("playmore pagat --players simpel", "Did you mean simple"),
    ],
)
def test_bad_requests(cli, words, message):
    run = cli("compare", *words.split())
    assert run.status == 2
    assert message in run.err


@pytest.mark.slow
def test_a_killed_study_leaves_no_worker_behind(tmp_path):
    words = ["compare", "playmore", "pagat", "--deals", "100000", "--jobs", "2", "--out", tmp_path]
    study = subprocess.Popen([sys.executable, "-m", "threetwofive", *words], stderr=subprocess.PIPE)
    while study.poll() is None and not list(tmp_path.glob("shards/*.parquet")):
        time.sleep(0.1)
    study.kill()
    study.communicate(timeout=60)  # The pipe stays open for as long as any worker lives.
    assert study.returncode < 0


def test_a_few_units_that_happen_to_agree_prove_nothing():
    assert intervals.p_value(1.0, 0.0, units=2) == 0.5
    assert intervals.p_value(1.0, 0.0, units=20) < 1e-5
    assert intervals.units_to_settle(1.0, 0.0, units=2, tests=20) > 9


@pytest.mark.parametrize("size", [0.25, 0.7])
def test_the_size_that_a_small_study_asks_for_has_its_power(size):
    random, tests, found = np.random.default_rng(1), 20, []
    for _ in range(400):
        pilot = random.normal(size, 1, 15)
        needed = int(
            np.ceil(intervals.units_to_settle(size, pilot.std(ddof=1) / 15**0.5, 15, tests))
        )
        larger = random.normal(size, 1, needed)
        error = larger.std(ddof=1) / needed**0.5
        found.append(intervals.p_value(larger.mean(), error, needed) < 0.05 / tests)
    assert 0.8 <= np.mean(found) < 0.95


@pytest.mark.slow
def test_a_study_on_all_cores_ends_without_pgrep_or_psutil(tmp_path):
    (tmp_path / "psutil.py").write_text("raise ImportError")
    words = ["compare", "playmore", "pagat", "--deals", "300", "--jobs", "2"]
    bare = {**os.environ, "PATH": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-m", "threetwofive", *words], env=bare, capture_output=True, timeout=120
    )
    assert (run.returncode, run.stderr) == (0, b"")
