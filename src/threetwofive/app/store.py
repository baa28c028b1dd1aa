"""The user's data folder. Each kind of thing has a shelf, and is kept in its usual format."""

import re
from dataclasses import dataclass
from pathlib import Path

from threetwofive.common.errors import InputError
from threetwofive.common.files import FilePath, explained
from threetwofive.common.saving import check_folder, made_folder

MOST_ON_A_SHELF = 500
_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


@dataclass(frozen=True)
class Shelf:
    folder: Path
    suffix: str
    noun: str

    def _path(self, key: str) -> Path:
        """A key is letters, digits and hyphens, so it can lead nowhere else."""
        if not _KEY.fullmatch(key):
            raise InputError(f"There is no such {self.noun}.")
        return self.folder / f"{key}{self.suffix}"

    def has(self, key: str) -> bool:
        return self._path(key).is_file()

    def kept(self, key: str) -> Path:
        if not self.has(key):
            raise InputError(f"There is no such {self.noun}. It may have been deleted.")
        return self._path(key)

    def room_for(self, key: str) -> Path:
        if not self.has(key) and len(self.latest_first()) >= MOST_ON_A_SHELF:
            raise InputError(
                f"The app keeps {MOST_ON_A_SHELF} of these at most. Delete some first."
            )
        made_folder(self.folder)
        return self._path(key)

    def latest_first(self) -> list[str]:
        files = [path for path in self.folder.glob(f"*{self.suffix}") if _KEY.fullmatch(path.stem)]
        return [path.stem for path in sorted(files, key=lambda path: -path.stat().st_mtime)]

    def remove(self, key: str) -> None:
        with explained("delete", path := self._path(key)):
            path.unlink(missing_ok=True)


class Store:
    def __init__(self, folder: FilePath) -> None:
        check_folder(folder)
        self.folder = made_folder(folder).absolute()
        self.matches = Shelf(self.folder / "matches", ".json", "match")
        self.evenings = Shelf(self.folder / "evenings", ".json", "evening")
        self.rules = Shelf(self.folder / "rules", ".toml", "ruleset")
        self.sets = Shelf(self.folder / "puzzles", ".json", "set of puzzles")
        self.pages = Shelf(self.folder / "puzzles", ".html", "set of puzzles")
