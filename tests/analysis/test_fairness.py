"""The answer of a study: who wins from each first seat, what is said of it, and its subsample."""

import json
from collections import Counter

import pytest

import threetwofive as ttf
from threetwofive.analysis.players.quick_play import played_match
from threetwofive.analysis.players.roster import seated
from threetwofive.analysis.studies.plan import arms_of, default_count
from threetwofive.analysis.studies.shuffles import SharedLuck
from threetwofive.display.study_report import report_html
from threetwofive.display.verdicts import verdicts

VARY = ["quotas=4,3,3/8,1,1", "keep=2/3"]


@pytest.fixture(scope="module")
def study():
    rules = ttf.rules(end="deals:2", tie="share")
    return ttf.compare(rules, vary=VARY, matches=120, seed=1, jobs=1)


def test_the_fairest_comes_first_and_is_measured_on_other_matches(study):
    first, last = study.to_json()["summary"]
    assert ("4,3,3" in first["rules"], first["is_measured_anew"]) == (True, True)
    assert (first["count"], first["anew"]["count"]) == (120, 60)
    assert (last["favours_a_seat"], last["is_less_fair"], last["is_measured_anew"]) == (
        True,
        True,
        False,
    )
    assert last["seat_wins"]["5"]["high"] < 1 / 3
    for each in (first, last):
        assert sum(share["value"] for share in each["seat_wins"].values()) == pytest.approx(1)
    ranked_on = next(level for level in study.levels if level.name == "first-seat-wins-5")
    assert ranked_on.value == first["seat_wins"]["5"]["value"]
    assert ranked_on.value != first["anew"]["seat_wins"]["5"]["value"]
    (answer,) = verdicts(study)
    assert answer.sentences[0].startswith("quotas=4,3,3 keep=2 is fairer than quotas=8,1,1")
    assert "it played 60 new matches" in answer.key


def test_unsound_combinations_are_skipped_with_the_reason(study):
    assert [note.split(" are not sound")[0][-19:] for note in study.notes] == [
        "quotas=4,3,3 keep=3",
        "quotas=8,1,1 keep=3",
    ]
    assert all("[return-exists]" in note for note in study.notes)


def test_costly_measures_are_null_outside_the_subsample(study):
    rows = study.rows.to_pylist()
    for name in ("guaranteed_5", "decisions", "better_player_wins", "tricks_from_pulls"):
        assert {row["unit"] for row in rows if row[name] is not None} == set(range(0, 120, 10))
    solved = [row["guaranteed_3"] for row in rows if not row["arm"] and not row["unit"] % 10]
    assert study.levels[1].value == pytest.approx(sum(solved) / len(solved))
    every = ttf.compare("playmore", "pagat", deals=20, measure_all=True, jobs=1)
    assert every.rows["guaranteed_5"].null_count == 0


def test_intervals_of_shares_stay_within_0_and_1(study):
    ends = [end for level in study.levels if level.is_share for end in (level.low, level.high)]
    assert 0 == min(ends) < max(ends) <= 1


@pytest.mark.slow
def test_what_is_true_by_definition_is_no_finding():
    study = ttf.compare(
        vary=["scoring=overtricks/signed", "end=deals:1/deals:2"], matches=30, seed=1, jobs=1
    )
    told = {(m.name, m.rules.split(" ", 1)[1]) for m in study.metrics if m.real and m.by_definition}
    assert {
        ("points-5", "scoring=signed end=deals:1"),
        ("match-length", "scoring=overtricks end=deals:2"),
    } <= told
    assert "longer" not in " ".join(next(verdicts(study)).sentences)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"next_dealer": "loser"}, {"tie": "share", "owe_tricks": True}]
)
def test_wins_by_first_seat_are_those_of_the_score_sheets(options):
    study = ttf.compare(ttf.rules(**options), "playmore", matches=19, seed=1, jobs=1)
    plan, wins = study.folder.plan, Counter()
    for unit in range(19):
        arm, shuffler = plan.arms[0], SharedLuck(plan).shuffler(unit)
        *_, (_, sheet) = played_match(arm.rules, arm.players, 1, unit, 99, shuffler)
        first = sheet.deals[0]
        leaders = [first.names[s] for s in "532" if first.points[s] == max(first.points.values())]
        for name in sheet.winners:
            wins[f"first-seat-wins-{'532'[sheet.names.index(name)]}"] += 1 / len(sheet.winners)
            wins["leader-wins"] += (name in leaders) / len(leaders) / len(sheet.winners)
    wins["first-dealer-wins"] = wins.pop("first-seat-wins-2")
    found = {level.name: level.value * 19 for level in study.levels[::-1] if level.name in wins}
    assert found == pytest.approx(wins)


def test_the_report_names_every_setting_and_who_played():
    study = ttf.compare("playmore", "wikipedia", matches=3, players="simple", seed=1, jobs=1)
    page = report_html(study)
    for words in ("Play goes", "in batches of", "Two sevens", "may owe tricks", ">wikipedia</th>"):
        assert words in page
    assert "simple beats two random players" in page
    assert page.index('ttf-verdict">') < page.index("<details>")


def test_the_default_size_settles_three_points_between_two_rulesets():
    from threetwofive.analysis.intervals import size_settled

    count = default_count(arms_of([ttf.rules(), ttf.rules("pagat")], seated("trained")), "matches")
    unpaired = (2 * (1 / 3) * (2 / 3) / count) ** 0.5
    assert size_settled(unpaired, count, tests=5) < 0.03


def test_a_study_runs_on_a_file_of_deals(cli, tmp_path):
    (file := tmp_path / "deals.txt").write_text(cli("deal", "--count", 6, "--seed", 2).out)
    hands = [str(position).split()[:3] for position in ttf.deal(6, seed=2)]
    study = ttf.compare("playmore", "wikipedia", file=file, seed=1, jobs=1, out=tmp_path / "study")
    assert [row.split()[:3] for row in study.rows["position"].to_pylist()[1::2]] == hands
    rules = ttf.rules(pulls="none", end="deals:2", tie="share")
    rows = ttf.compare(rules, rules, file=file, matches=3, seed=1, jobs=1).rows.to_pylist()
    assert [r["position"].split()[:3] for r in rows if r["arm"]] == [
        hands[n] for n in (0, 3, 1, 4, 2, 5)
    ]
    with pytest.raises(ttf.InputError, match="differs in its file of deals"):
        ttf.compare("playmore", "wikipedia", file=ttf.deal(6, seed=3), out=tmp_path / "study")


def test_players_learn_each_ruleset_once_and_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("threetwofive.analysis.trained.adaptation.RATE", 0.5)
    asked = {"deals": 4, "train_deals": 100, "seed": 1, "jobs": 1, "out": tmp_path}
    study = ttf.compare("playmore", "playmore", "pagat", **asked)
    arms = json.loads((tmp_path / "study.json").read_text())["arms"]
    first, same, other = (arm["player_settings"][0]["weights"] for arm in arms)
    assert first == same != other
    assert len(list((tmp_path / "players").iterdir())) == 2
    monkeypatch.delattr("threetwofive.analysis.studies.line_ups.having_learnt")
    (tmp_path / "shards" / "000000.parquet").unlink()
    assert ttf.compare("playmore", "playmore", "pagat", **asked) == study
