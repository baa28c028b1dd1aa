"""The user's data folder. Each kind of thing has a shelf, and is kept in its usual format."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from threetwofive.app.messages import in_app
from threetwofive.common.errors import InputError
from threetwofive.common.files import FilePath, explained
from threetwofive.common.frozen import Json
from threetwofive.common.safe_files import (
    HeldFile,
    InUseError,
    check_folder,
    claimed,
    clear_leftovers,
    made_folder,
    write_text,
)

MOST_ON_A_SHELF = 500
_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


@dataclass(frozen=True)
class Shelf:
    folder: Path
    suffix: str
    noun: str
    plural: str

    def _path(self, key: str) -> Path:
        """A key is letters, digits and hyphens, so it can lead nowhere else."""
        if not _KEY.fullmatch(key):
            raise InputError(f"There is no such {self.noun}.")
        return self.folder / f"{key}{self.suffix}"

    def has(self, key: str) -> bool:
        return os.path.isfile(self._path(key))

    def is_taken(self, key: str) -> bool:
        return os.path.lexists(self._path(key))

    def kept(self, key: str) -> Path:
        if not os.path.lexists(path := self._path(key)):
            raise InputError(f"There is no such {self.noun}. It may have been deleted.")
        if not self.has(key):
            raise InputError(f"{path.name} is a broken link, or is not an ordinary file.")
        return path

    def read(self, key: str, most_bytes: int) -> bytes:
        with explained("read", (path := self.kept(key)).name), path.open("rb") as file:
            if len(data := file.read(most_bytes + 1)) > most_bytes:
                raise InputError(f"{path.name} is over {most_bytes >> 20} MiB.")
        return data

    def write(self, key: str, text: str, overwrite: bool = False) -> None:
        write_text(self.room_for(key), text, overwrite)

    @contextmanager
    def changing(self, key: str) -> Iterator[HeldFile]:
        """Other servers and commands may share the folder, and none writes the file meanwhile."""
        try:
            with claimed(self.kept(key), overwrite=True) as claim:
                yield claim
        except InUseError:
            raise InputError(
                f"This {self.noun} is open in another program, such as `threetwofive play`. "
                "Quit that, and then try again."
            ) from None

    def tidy(self) -> None:
        clear_leftovers(self.folder)
        clear_leftovers(self.folder, "." + "[0-9a-f]" * 12)  # As a folder from 0.1.0 may hold them.

    def room_for(self, key: str) -> Path:
        if not self.has(key) and len(self.latest_first()) >= MOST_ON_A_SHELF:
            raise InputError(
                f"The app keeps {MOST_ON_A_SHELF} of these at most. Delete some first."
            )
        made_folder(self.folder)
        self.tidy()  # Work that is cancelled is killed.
        return self._path(key)

    def latest_first(self) -> list[str]:
        times: dict[str, float] = {}
        for path in self.folder.glob(f"*{self.suffix}"):
            with suppress(OSError):  # Another server may have just deleted it.
                times[path.stem] = path.lstat().st_mtime
        return sorted(filter(_KEY.fullmatch, times), key=lambda key: -times[key])

    def listed(
        self, read: Callable[[str], Json], most: int = MOST_ON_A_SHELF, also: str = ""
    ) -> list[Json]:
        """What `read` says of the latest. A file that it refuses is named, and can be deleted."""
        found = []
        for key in (key for at, key in enumerate(self.latest_first()) if at < most or key == also):
            try:
                found.append({"key": key, **read(key)})
            except InputError as error:
                cause = in_app(error.message).replace(f"{self.folder}{os.sep}", "")
                found.append({"key": key, "about": f"Damaged: {cause}", "isDamaged": True})
        return found

    def remove(self, key: str) -> None:
        path = self._path(key)
        with self.changing(key) if self.has(key) else nullcontext(), explained("delete", path):
            path.unlink(missing_ok=True)


class Store:
    def __init__(self, folder: FilePath) -> None:
        check_folder(folder)
        self.folder = made_folder(folder).absolute()
        self.matches = Shelf(self.folder / "matches", ".json", "match", "matches")
        self.evenings = Shelf(self.folder / "evenings", ".json", "evening", "evenings")
        self.scores = Shelf(self.folder / "scores", ".json", "score sheet", "score sheets")
        self.rules = Shelf(self.folder / "rules", ".toml", "ruleset", "rulesets")
        self.sets = Shelf(self.folder / "puzzles", ".json", "set of puzzles", "sets of puzzles")
        self.pages = Shelf(self.folder / "puzzles", ".html", "page of puzzles", "pages")
        #: All but the pages, which can be made again from their sets.
        self.shelves = (self.matches, self.evenings, self.scores, self.rules, self.sets)
        for shelf in self.shelves:
            shelf.tidy()
