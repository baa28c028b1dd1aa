"""A study on disk: its plan, a file for each shard that has been played, and its exports."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired

from threetwofive.analysis.studies import version_1
from threetwofive.analysis.studies.columns import FIGURES, Columns
from threetwofive.analysis.studies.plan import Plan, StoredPlan
from threetwofive.analysis.studies.shard_folders import ShardFolder
from threetwofive.analysis.trained.weights import Weights, load_weights, shipped_weights
from threetwofive.common.errors import InputError, in_range, located, note, one_of
from threetwofive.common.files import explained
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.common.messages import Argument, Message
from threetwofive.common.release import VERSION
from threetwofive.common.safe_files import clear_leftovers, made_folder, replacing, write_text
from threetwofive.formats.stored import (
    Format,
    checksum,
    release_in,
    rules_from_json,
    rules_to_json,
)
from threetwofive.spec.rules import Rules

if TYPE_CHECKING:
    import pyarrow as pa

STUDY = Format("study", version=3, most_bytes=2**22)
_PLAN_FILE = "study.json"
_NOT_THE_PLAN = ("format", "version", "exports", "checksum")


class StoredStudy(StoredPlan):
    release: NotRequired[str]
    exports: NotRequired[dict[str, str]]  # The checksum of each file of results.


def _checksum_of(content: Json) -> str:
    return checksum({name: value for name, value in content.items() if name != "checksum"})


def _identity_of(content: Json) -> str:
    return checksum({name: value for name, value in content.items() if name not in _NOT_THE_PLAN})


def _checked(content: Json) -> StoredStudy:
    is_sealed = content["version"] > 1
    if content.get("checksum") != _checksum_of(content) and (is_sealed or "checksum" in content):
        raise InputError("It is damaged: it does not match its checksum.")
    if not is_sealed:  # Its later shards were sealed with the plan as it is stored.
        content = {**version_1.migrated(content), "identity": _identity_of(content)}
    stored = from_json(StoredStudy, content)
    in_range(stored["shard_size"], 1, 10**6, "The size of a shard")
    in_range(stored["count"], 2, 10**9, "The count")
    in_range(stored["every"], 1, 10**6, '"every"')
    one_of(stored["unit"], ("deals", "matches"), "a unit")
    arms = stored["arms"]
    if not arms or any(not len(a["players"]) == len(a["player_settings"]) == 3 for a in arms):
        raise InputError('Each of "arms" must have three players.')
    return stored


def stored_plan(path: Path) -> StoredStudy | None:
    """The plan of the study in a folder, or None if the folder is new or empty."""
    with explained("read", path):
        if (path / _PLAN_FILE).exists():
            with STUDY.reading(path / _PLAN_FILE) as content:
                return _checked(content)
        if path.exists() and any(not entry.name.startswith(".") for entry in path.iterdir()):
            raise InputError(f"{path} holds other files. Give a new or empty folder.")
    return None


def stored_rulesets(path: Path, stored: StoredPlan) -> list[Rules]:
    with located(path / _PLAN_FILE):
        return [rules_from_json(arm["rules"]) for arm in stored["arms"]]


def _weights_file(path: Path, name: str) -> Path:
    return path / "players" / f"{name[:16]}.player"


def stored_weights(path: Path, name: object) -> Weights:
    """Those with this checksum, so that a study finishes the same whatever is shipped by then."""
    if not (isinstance(name, str) and re.fullmatch("[0-9a-f]{64}", name)):
        raise InputError(f"{path / _PLAN_FILE} is damaged: it names no weights.")
    if name == shipped_weights().checksum:
        return shipped_weights()
    weights = load_weights(_weights_file(path, name))
    if weights.checksum != name:
        raise InputError(f"{_weights_file(path, name)} is not the player that began the study.")
    return weights


class StudyFolder(ShardFolder):
    def __init__(self, path: Path, plan: Plan) -> None:
        """Begin a study in a folder, or take up the same study where it stopped."""
        stored = stored_plan(path)
        if stored is not None:
            plan = replace(plan, shard_size=stored["shard_size"])
            _check_same(path, stored, plan)
        super().__init__(path.absolute(), plan)
        self._stored: Json = dict(stored or STUDY.whole({"release": VERSION, **plan.to_json()}))
        self._identity = self._stored.get("identity") or _identity_of(self._stored)
        self.release = release_in(self._stored)
        self.is_version_1 = self._stored["version"] == 1
        if self.is_version_1:
            self.shards = list(filter(self.has, self.shards))
            self.count = sum(len(plan.units_of(shard)) for shard in self.shards)
            if not self.count:
                raise InputError(
                    f"{path} holds a study that had played nothing yet, and was begun with other "
                    "shuffles than today's. Give another folder."
                )
        made_folder(path)
        if stored is None:
            self._save_plan(overwrite=False)
        for each in (path, made_folder(path / "shards"), path / "players"):
            clear_leftovers(each)
        for name, weights in {} if plan.start else plan.weights().items():
            if not (file := _weights_file(path, name)).exists():
                made_folder(file.parent)
                write_text(file, weights.text(), overwrite=False)

    def inner(self, name: str, plan: Plan) -> ShardFolder:
        return StudyFolder(self.path / name, plan)

    def _save_plan(self, overwrite: bool) -> None:
        self._stored["checksum"] = _checksum_of(self._stored)
        write_text(self.path / _PLAN_FILE, STUDY.text(self._stored), overwrite)

    def file_of(self, shard: int) -> Path:
        return self.path / "shards" / f"{shard:06}.parquet"

    def save(self, shard: int, columns: Columns) -> None:
        from threetwofive.analysis.studies.shards import shard_bytes, table_of

        data = shard_bytes(table_of(columns, self.plan), f"{self._identity} {shard}")
        with replacing(self.file_of(shard), overwrite=True) as scratch:
            scratch.write_bytes(data)

    def figures(self, shard: int) -> Columns:
        table = self.table(shard)
        return {name: table[name].to_numpy() for name in FIGURES[self.plan.unit]}

    def table(self, shard: int) -> "pa.Table":
        from threetwofive.analysis.studies.shards import shard_rows

        path, identity = self.file_of(shard), f"{self._identity} {shard}"
        can_be = partial(version_1.can_be, plan=self.plan, shard=shard)
        with explained("read", path):
            table = shard_rows(path.read_bytes(), identity, can_be if self.is_version_1 else None)
        if table is None:
            raise InputError(f"{path} is damaged. Delete it and run the study again.")
        return table

    def export(self, name: str, write: Callable[[Path], object], overwrite: bool) -> None:
        """Write a file of results, unless it is there. One that has changed since gets a note."""
        path, known = self.path / name, self._stored.get("exports", {})
        if overwrite or not path.exists():
            with replacing(path, overwrite) as scratch:
                write(scratch)
                if not self.is_version_1:
                    self._stored["exports"] = {**known, name: _file_checksum(scratch)}
                    self._save_plan(overwrite=True)
        elif name in known and _file_checksum(path) != known[name]:
            note(
                Message(
                    f"{path} has changed since it was written. ",
                    Argument("force", True),
                    " writes it afresh.",
                )
            )


def _file_checksum(path: Path) -> str:
    with explained("read", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _check_same(path: Path, stored: StoredPlan, plan: Plan) -> None:
    with located(path / _PLAN_FILE):  # Options added since the study began take their defaults.
        arms = [{**a, "rules": rules_to_json(rules_from_json(a["rules"]))} for a in stored["arms"]]
    today = {**stored, "arms": arms}
    for name, value in plan.to_json().items():
        if today[name] != value:
            what = {"arms": "rules or players", "count": f"number of {plan.unit}"}
            what |= {"every": "subsample", "train_deals": "training", "deals": "file of deals"}
            raise InputError(
                f"{path / _PLAN_FILE} is the plan of another study, which differs in its "
                f"{what.get(name, name)}. Give another folder."
            )
