"""Where a study's shards wait to be summed up, so that its memory does not grow."""

import shutil
import tempfile
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from threetwofive.analysis.studies.columns import FIGURES, Columns
from threetwofive.analysis.studies.plan import Plan
from threetwofive.common.files import explained

if TYPE_CHECKING:
    import pyarrow as pa


class ShardFolder(ABC):
    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        #: The shards that the study is made of, and the number of deals or matches in them.
        self.shards: Sequence[int] = range(plan.shards)
        self.count = plan.count
        #: Such a study is read as it stands, and nothing more of it is played.
        self.is_version_1 = False

    @abstractmethod
    def inner(self, name: str, plan: Plan) -> "ShardFolder":
        """For a second study that belongs to this one."""

    @abstractmethod
    def file_of(self, shard: int) -> Path: ...

    @abstractmethod
    def save(self, shard: int, columns: Columns) -> None: ...

    @abstractmethod
    def figures(self, shard: int) -> Columns: ...

    @abstractmethod
    def table(self, shard: int) -> "pa.Table": ...

    def has(self, shard: int) -> bool:
        return self.file_of(shard).exists()

    def tables(self) -> Iterator["pa.Table"]:
        return map(self.table, self.shards)


class ScratchFolder(ShardFolder):
    """A temporary one, which lasts as long as this object. It needs Arrow only to give tables."""

    def __init__(self, plan: Plan, files: Sequence[bytes] = ()) -> None:
        super().__init__(Path(tempfile.mkdtemp(prefix="threetwofive-")), plan)
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)
        for shard, data in enumerate(files):
            self.file_of(shard).write_bytes(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return ScratchFolder, (self.plan, [self.file_of(each).read_bytes() for each in self.shards])

    def inner(self, name: str, plan: Plan) -> ShardFolder:
        return ScratchFolder(plan)

    def file_of(self, shard: int) -> Path:
        return self.path / f"{shard}.npz"

    def save(self, shard: int, columns: Columns) -> None:
        arrays: dict[str, Any] = columns
        with explained("write", self.path):
            np.savez(self.file_of(shard), **arrays)

    def figures(self, shard: int) -> Columns:
        with np.load(self.file_of(shard)) as columns:
            return {name: columns[name] for name in FIGURES[self.plan.unit]}

    def table(self, shard: int) -> "pa.Table":
        from threetwofive.analysis.studies.shards import table_of

        with np.load(self.file_of(shard)) as columns:
            return table_of(dict(columns), self.plan)
