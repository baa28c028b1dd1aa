import csv
import os
import subprocess
import sys
import time

import matplotlib
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import threetwofive as ttf
from threetwofive.analysis import intervals
from threetwofive.analysis.compare.estimating import estimates
from threetwofive.analysis.compare.plan import arms_of
from threetwofive.analysis.players.roster import seated
from threetwofive.display.study_report import report_html

MIRROR = ttf.rules(five_seat="left", play_direction="counter-clockwise")


def by_name(items):
    return {item.name: item for item in items}


@pytest.mark.parametrize("size", [{"deals": 20}, {"matches": 4}])
def test_a_ruleset_against_itself_or_its_mirror_image_differs_by_exactly_zero(size):
    study = ttf.compare("playmore", "playmore", MIRROR, players="random", seed=1, jobs=1, **size)
    assert {(m.difference, m.low, m.high, m.real) for m in study.metrics} == {(0, 0, 0, False)}


def test_rulesets_share_shuffles_even_with_different_packs():
    rows = ttf.compare(
        "playmore", ttf.rules(sevens="DC"), deals=10, seed=1, jobs=1
    ).rows.to_pylist()
    for ours, theirs in zip(rows[::2], rows[1::2], strict=True):
        first = ttf.position(ours["position"]).hands
        second = ttf.position(theirs["position"], rules=ttf.rules(sevens="DC")).hands
        assert sum(len({*first[seat]} & {*second[seat]}) for seat in first) >= 14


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
        for name in (
            "decisions",
            "decisions_that_matter",
            "cards_pulled",
            "tricks_from_pulls",
            "comeback",
            "better_player_wins",
        ):
            columns[name] = unit * 0 + 1
        arms.append(pa.table({name: values * 1.0 for name, values in columns.items()}))
    return pa.concat_tables(arms)


def test_intervals_cover_a_known_answer_about_95_percent_of_the_time():
    random, arms = np.random.default_rng(1), arms_of([ttf.rules(), MIRROR], seated("simple"))
    truth = {"guaranteed-5": 0.25, "carry": 0.3, "first-dealer-wins": 0.1, "points-3": 0}
    covered, false_alarms, runs = dict.fromkeys(truth, 0), 0, 300
    for _ in range(runs):
        rows = made_up_matches(random, 80, carry=(0.1, 0.4), dealer_wins=(0.3, 0.4))
        metrics = by_name(estimates(arms, "matches", 80, lambda rows=rows: [rows])[1])
        for name, value in truth.items():
            covered[name] += metrics[name].low <= value <= metrics[name].high
        false_alarms += any(metrics[f"points-{seat}"].real for seat in "532")
    assert all(0.91 < hits / runs < 0.985 for hits in covered.values()), covered
    assert false_alarms / runs < 0.05


def test_holm_allows_for_the_number_of_tests():
    assert intervals.holm([0.02, 0.001, 0.3]) == [True, True, False]
    assert intervals.holm([0.02, 0.03, 0.3]) == [False, False, False]


def test_rules_that_differ_only_in_pulls_play_matches_or_say_so(monkeypatch):
    monkeypatch.setattr("threetwofive.api.comparing.default_count", lambda arms, unit: 12)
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
    monkeypatch.setattr("threetwofive.api.comparing.shard_size_for", lambda arms, unit: 3)

    class Lowest(ttf.Simple):
        def play_card(self, view, random):
            return view.choices[-1]

    one, two = (
        ttf.compare("playmore", "pagat", deals=9, players=Lowest, seed=1, jobs=n) for n in (1, 2)
    )
    assert one.rows == two.rows
    assert one.to_json() == two.to_json()


def test_a_stopped_study_resumes_to_the_same_result(tmp_path, monkeypatch):
    monkeypatch.setattr("threetwofive.api.comparing.shard_size_for", lambda arms, unit: 4)
    study, steps = {"deals": 12, "jobs": 1}, []

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ttf.compare("playmore", "pagat", **study, seed=1, out=tmp_path, progress=stop)
    resumed = ttf.compare(
        "playmore", "pagat", **study, out=tmp_path, progress=lambda *s: steps.append(s)
    )
    assert steps == [(2, 3), (3, 3)]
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
    assert all(
        part in page for part in ("=1+1&lt;script&gt;", "data:image/svg+xml", "ttf-card ttf-S")
    )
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
        ("playmore", "from 2 to 16"),
        ("--vary keep=2/3", "To repair them"),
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


def test_a_users_plot_settings_do_not_reach_the_report():
    study = ttf.compare("playmore", "pagat", deals=4, seed=1, jobs=1)
    page = report_html(study)
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
        assert report_html(study) == page


def test_a_study_on_all_cores_ends_without_pgrep_or_psutil(tmp_path):
    (tmp_path / "psutil.py").write_text("raise ImportError")
    words = ["compare", "playmore", "pagat", "--deals", "300", "--jobs", "2"]
    bare = {**os.environ, "PATH": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-m", "threetwofive", *words], env=bare, capture_output=True, timeout=120
    )
    assert (run.returncode, run.stderr) == (0, b"")
