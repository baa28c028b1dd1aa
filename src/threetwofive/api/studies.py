"""Comparing rulesets on the same cards."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from threetwofive.analysis.players.roster import DEFAULT_PLAYER, PlayersLike, seated
from threetwofive.analysis.studies.caveats import caveats_of, uneven_cards
from threetwofive.analysis.studies.plan import (
    Plan,
    arms_of,
    default_count,
    shard_size_for,
    subsample_for,
)
from threetwofive.analysis.trained.player import Trained, check_compiled
from threetwofive.api.arguments import Progress, check_type, path_from, progress_from
from threetwofive.api.checks import flat
from threetwofive.api.variations import Variations, sound_rulesets
from threetwofive.common.errors import InputError, in_range, located, note
from threetwofive.common.files import FilePath
from threetwofive.common.messages import Argument, Message
from threetwofive.common.safe_files import claimed_folder
from threetwofive.engine.chance import settled_seed
from threetwofive.formats.positions.given_deals import DealsLike, in_dealt_order, whole_deals
from threetwofive.formats.rulesets import RulesLike
from threetwofive.solvers.search.threads import settled_jobs
from threetwofive.spec.rules import Rules

if TYPE_CHECKING:
    from threetwofive.analysis.studies.folder import StudyFolder
    from threetwofive.analysis.studies.study import Study

MOST_UNITS, MOST_GIVEN_DEALS, TRAIN_DEALS = 10**8, 100_000, 100_000


def compare(
    *rulesets: RulesLike | Sequence[RulesLike],
    rules: RulesLike | None = None,
    deals: int | None = None,
    matches: int | None = None,
    file: DealsLike | None = None,
    vary: Variations | None = None,
    players: PlayersLike | None = None,
    train: bool = False,
    train_deals: int | None = None,
    measure_all: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    out: FilePath | None = None,
    cluster: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> "Study":
    """Play rulesets on the same cards, rank them by fairness, and measure each against the first.

    One ruleset alone is told how fair it is.
    `vary="keep=0/1/2"` makes a ruleset for each value, and several make every combination. Whole
    matches are played unless `deals` are asked for, or a `file` of them is given. `players` are
    `trained` unless given. With `train` they first learn each ruleset, for `train_deals` each.
    The costly measures are taken on a subsample, unless `measure_all` is set.

    `out` keeps the study, so that it can resume, with its report and rows; `force` writes those
    afresh. `cluster` is a Dask scheduler's address.

    >>> study = compare("playmore", "pagat", deals=20, seed=1, jobs=1)
    >>> study.rows.num_rows, study.metrics[0].name
    (40, 'guaranteed-5')
    """
    from threetwofive.analysis.studies import line_ups, version_1
    from threetwofive.analysis.studies.folder import StudyFolder, stored_plan, stored_rulesets
    from threetwofive.analysis.studies.shard_folders import ScratchFolder
    from threetwofive.analysis.studies.study import run_study

    check_type("vary", vary, Iterable, "text such as keep=0/1/2, a list of it, or a mapping")
    check_type("cluster", cluster, str, "the address of a Dask scheduler")
    if deals is not None and matches is not None:
        raise InputError("Give a number of deals or of matches, not both.")
    unit, count = ("matches", matches) if deals is None else ("deals", deals)
    if count is not None:
        count = in_range(count, 2, MOST_UNITS, f"The number of {unit}")
    if train or train_deals is not None:
        budget = TRAIN_DEALS if train_deals is None else train_deals
        train_deals = in_range(budget, 100, 10**9, "The number of deals to train for")
    workers, folder, progress = settled_jobs(jobs), path_from("out", out), progress_from(progress)
    # What the command leaves open, a study that is under way has settled already.
    stored = folder and stored_plan(folder)
    seed = settled_seed(stored["seed"] if stored and seed is None else seed)
    begun_with = stored_rulesets(folder, stored) if folder and stored else []
    chosen, skipped = sound_rulesets(flat([rules or (), *rulesets]), vary or (), begun_with)
    given = {} if file is None else _given_deals(file, chosen, seed)
    if count is None and (stored or given):
        unit, count = (stored["unit"], stored["count"]) if stored else ("deals", len(given))
    if given and not 2 <= (count or 0) <= len(given):
        raise InputError(
            Message(
                "The ",
                Argument("file"),
                f" has {len(given):,} deals. It needs two, and one for each of the {unit}.",
            )
        )
    with nullcontext() if folder is None else claimed_folder(folder):
        if folder and stored:
            with located(folder / "study.json"):
                table = seated(players) if players else line_ups.stored_players(stored)
                arms = line_ups.as_stored(arms_of(chosen, table), stored, folder)
        else:
            arms = arms_of(chosen, seated(players or DEFAULT_PLAYER))
            if train_deals:
                if Trained not in map(type, arms[0].players):
                    raise InputError(Message(Argument("train", True), " needs a trained player."))
                check_compiled("Training")
                arms = line_ups.having_learnt(arms, train_deals, seed, workers, progress)
        count = count or default_count(arms, unit)
        every = stored["every"] if stored else subsample_for(arms, count)
        plan = Plan(
            arms,
            unit,
            count,
            seed,
            shard_size_for(arms, unit),
            every=1 if measure_all else every,
            train_deals=train_deals or 0,
            deals=given,
        )
        kept = StudyFolder(folder, plan) if folder else ScratchFolder(plan)
        caveats = (*skipped, *caveats_of(kept.plan, chosen))
        if kept.is_version_1:
            caveats = (*version_1.caveats(kept.plan, kept.count), *caveats)
            note(
                f"{folder} was made before studies had checksums, so only gross damage would show."
            )
        study = run_study(kept, caveats, workers, cluster, progress)
        if isinstance(kept, StudyFolder):
            _export(study, kept, force)
    return study


def _export(study: "Study", folder: "StudyFolder", force: bool) -> None:
    from threetwofive.analysis.studies.exports import write_csv, write_parquet
    from threetwofive.display.study_report import report_html

    folder.export("rows.parquet", partial(write_parquet, folder), force)
    folder.export("rows.csv", partial(write_csv, folder), force)
    folder.export("report.html", lambda path: path.write_bytes(report_html(study).encode()), force)


def _given_deals(file: DealsLike, chosen: Sequence[Rules], seed: int) -> dict[int, str]:
    if uneven := uneven_cards(chosen):
        raise InputError(
            Message(
                "One ", Argument("file"), f" of deals cannot serve packs that differ in {uneven}."
            )
        )
    positions = enumerate(whole_deals(file, chosen[0], MOST_GIVEN_DEALS))
    return {at: " ".join(in_dealt_order(position, seed, at)) for at, position in positions}
