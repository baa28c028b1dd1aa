"""Comparing rulesets on the same cards."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from threetwofive.analysis.compare.plan import Plan, arms_of, default_count, shard_size_for
from threetwofive.analysis.players.roster import PlayersLike, seated
from threetwofive.api.arguments import Progress, checked, silent
from threetwofive.api.checking import flat, sound
from threetwofive.common.errors import InputError, in_range, note
from threetwofive.common.files import FilePath
from threetwofive.common.saving import Claim, made_folder
from threetwofive.common.wording import as_text, listed, quoted
from threetwofive.engine.shuffling import settled_seed
from threetwofive.engine.storage.rulesets import RulesLike, load_rules
from threetwofive.solvers.search.threads import settled_jobs
from threetwofive.spec.clause import Chapter
from threetwofive.spec.dealing import next_slot
from threetwofive.spec.options import DEFAULT_RULESET, option_named
from threetwofive.spec.rules import Rules

if TYPE_CHECKING:
    from threetwofive.analysis.compare.study import Study

Variations = str | Iterable[str] | Mapping[str, Iterable[object]]

MOST_RULESETS = 16
MOST_UNITS = 10**8
_BETWEEN_DEALS = (
    Chapter.PULLING,
    Chapter.RETURN_LIMITS,
    Chapter.NO_RETURN,
    Chapter.POINTS,
    Chapter.ENDING,
)
_OPEN_NOTE = (
    "Open players see every hand, take as many tricks as they can and ignore quotas. "
    "Their free choices go against the next player (open) or the previous one (open-previous)."
)


@checked
def compare(
    *rulesets: RulesLike | Sequence[RulesLike],
    rules: RulesLike | None = None,
    deals: int | None = None,
    matches: int | None = None,
    vary: Variations | None = None,
    players: PlayersLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    out: FilePath | None = None,
    cluster: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> "Study":
    """Play rulesets on the same cards, and measure each later one against the first.

    `vary="keep=0/1/2"` makes a ruleset for each value. `players` are `simple` for deals and
    `sampling` for matches unless given. `out` keeps the study, so that it can resume, with its
    report and rows; `force` writes those afresh. `cluster` is a Dask scheduler's address.

    >>> study = compare("playmore", "pagat", deals=20, seed=1, jobs=1)
    >>> study.rows.num_rows, study.metrics[0].name
    (40, 'guaranteed-5')
    """
    from threetwofive.analysis.compare.folder import StudyFolder, stored_plan
    from threetwofive.analysis.compare.study import run_study

    if deals is not None and matches is not None:
        raise InputError("Give a number of deals or of matches, not both.")
    count = matches if deals is None else deals
    if count is not None:
        count = in_range(
            count, 2, MOST_UNITS, f"The number of {'matches' if deals is None else 'deals'}"
        )
    workers, folder = settled_jobs(jobs), None if out is None else Path(out)
    if seed is None and folder and (stored := stored_plan(folder)):
        seed = stored["seed"]
    chosen = [sound(each) for each in _varied(flat([rules or (), *rulesets]), vary or ())]
    unit, notes = _unit_for(chosen, deals, matches)
    arms = arms_of(chosen, seated(players or ("simple" if unit == "deals" else "sampling")))
    if any(player.name.startswith("open") for player in arms[0].players):
        notes.append(_OPEN_NOTE)
    count = count or default_count(arms, unit)
    plan = Plan(arms, unit, count, settled_seed(seed), shard_size_for(arms, unit))
    with nullcontext() if folder is None else Claim(made_folder(folder)):
        stored_study = StudyFolder(folder, plan)
        if not stored_study.has_checksums:
            note(
                f"{folder} was made before studies had checksums, so only gross damage would show."
            )
        study = run_study(stored_study, tuple(notes), workers, cluster, progress or silent)
        if folder:
            _export(study, force)
    return study


def _export(study: "Study", force: bool) -> None:
    from threetwofive.analysis.compare.exports import write_csv, write_parquet
    from threetwofive.display.study_report import report_html

    folder = study.folder
    folder.export("rows.parquet", partial(write_parquet, folder), force)
    folder.export("rows.csv", partial(write_csv, folder), force)
    folder.export("report.html", lambda path: path.write_bytes(report_html(study).encode()), force)


def _varied(rulesets: Sequence[RulesLike], vary: Variations) -> list[Rules]:
    chosen = [load_rules(ruleset) for ruleset in rulesets or [DEFAULT_RULESET]]
    if not isinstance(vary, Mapping):
        texts = [vary] if isinstance(vary, str) else list(map(as_text, vary))
        if odd := [text for text in texts if "=" not in text]:
            raise InputError(
                f"`vary=` takes OPTION=A/B/C, such as keep=0/1/2, not {quoted(odd[0])}."
            )
        vary = dict(text.split("=", 1) for text in texts)
        if len(set(map(option_named, vary))) < len(texts):
            raise InputError(
                "`vary=` names an option twice. Give all its values at once, as keep=0/1/2."
            )
    for name, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = as_text(values).split("/")
        option = option_named(name)
        read = [option.read(value) for value in islice(values, MOST_RULESETS + 1)]
        chosen = [
            replace(rules.setting({name: value}), name=f"{rules.name} {option.setting(value)}")
            for rules in chosen[: MOST_RULESETS + 1]
            for value in read
        ]
    if not 2 <= len(chosen) <= MOST_RULESETS:
        raise InputError(
            f'Compare from 2 to {MOST_RULESETS} rulesets: name them, or use `vary="keep=0/1/2"`.'
        )
    return chosen


def _unit_for(
    chosen: Sequence[Rules], deals: int | None, matches: int | None
) -> tuple[str, list[str]]:
    """Deals or matches, and what the reader should know of that choice."""
    from threetwofive.solvers.checker.differences import clauses_that_may_differ

    if matches is not None:
        return "matches", []
    between = {
        next_slot.name,
        *(c.name for rules in chosen for c in rules.clauses.of(*_BETWEEN_DEALS)),
    }
    differing = [clauses_that_may_differ(chosen[0], rules) for rules in chosen[1:]]
    if deals is None and any(clauses and clauses <= between for clauses in differing):
        return "matches", [
            "The rules differ only in pulls or scoring, so whole matches were played."
        ]
    unseen = sorted(between.intersection(set().union(*differing)))
    if not unseen:
        return "deals", []
    return "deals", [
        f"The rules differ in {listed(unseen)}. Single deals cannot show what pulls or scoring do "
        "to a match: play whole matches for that."
    ]
