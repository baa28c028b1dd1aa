"""Writing users' files: whole or not at all, never over another unasked, and one run at a time.

A file that is being written has two hidden files beside it: a lock, and the new content so far.
Only a run that is killed leaves them behind, and the next run in that folder clears them.
"""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from threetwofive.common.errors import InputError
from threetwofive.common.files import FilePath, explained, user_path
from threetwofive.common.messages import Argument, Message

_HIDDEN = ".threetwofive-"
_SECONDS_TO_WAIT = 1.0  # For another run, which may be in the middle of one short save.


class InUseError(InputError):
    """Another run is writing there."""


def _in_the_way(path: FilePath) -> InputError:
    return InputError(
        Message(
            f"{path} already exists. Choose another name, or add ", Argument("force", True), "."
        )
    )


def _lock_file_of(target: Path) -> Path:
    """Its name is short however long the target's is, and is blind to case, as many systems are."""
    digest = sha256(os.fsencode(target.name.casefold())).hexdigest()[:16]
    return target.with_name(f"{_HIDDEN}{digest}.lock")


@contextmanager
def _locked(lock_file: Path, name: FilePath, seconds: float) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Slow to load.

    lock = FileLock(lock_file)
    with explained("write", name):
        try:
            lock.acquire(seconds, poll_interval=0.01)
        except Timeout:
            raise InUseError(
                f"{name} is in use by another run. Let it end, or choose another name."
            ) from None
        except OSError as error:
            # Some network drives have no locks, and a folder that can only be read needs none.
            if error.errno != errno.ENOLCK and os.access(lock_file.parent, os.W_OK):
                raise
    try:
        yield
    finally:
        with suppress(OSError):  # While it is held, so that a run that is waiting makes a new one.
            lock_file.unlink()
        lock.release()


def clear_leftovers(folder: Path, stems: str = f"{_HIDDEN}*") -> None:
    """Delete what killed runs left in a folder. A live run holds its lock, and keeps its files."""
    for file in [*folder.glob(f"{stems}.part"), *folder.glob(f"{stems}.lock")]:
        with suppress(InputError, OSError), _locked(file.with_suffix(".lock"), folder, seconds=0):
            file.with_suffix(".part").unlink(missing_ok=True)


def _checked_target(path: FilePath, overwrite: bool) -> Path:
    target = Path(os.path.realpath(user_path(path)))
    with explained("write", path):
        if target.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if target.exists() and not overwrite:
            raise _in_the_way(path)
        if os.path.lexists(target) and not target.is_file():  # A device or a pipe must stay one.
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {Path(path).parent}.")
    return target


def check_writable(path: FilePath, overwrite: bool) -> None:
    """Refuse a place that cannot be written, so that callers can ask before any long work."""
    folder = _checked_target(path, overwrite).parent
    with explained("write", path), TemporaryFile(dir=folder):
        clear_leftovers(folder)


def check_outputs(overwrite: bool, **paths: FilePath | None) -> None:
    """As `check_writable` for each file that is asked for, by its argument. No two may be one."""
    arguments: dict[str, str] = {}
    for argument, path in paths.items():
        if path is not None:
            check_writable(path, overwrite)
            other = arguments.setdefault(os.path.realpath(user_path(path)), argument)
            if other != argument:
                raise InputError(
                    Message(
                        Argument(other), " and ", Argument(argument), " need different file names."
                    )
                )


def check_folder(path: FilePath) -> None:
    """As `check_writable`, for a folder that may have yet to be made."""
    folder = user_path(path).absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))
    with explained("write in", path), TemporaryFile(dir=nearest):
        clear_leftovers(nearest)


def made_folder(path: FilePath) -> Path:
    folder = user_path(path)
    with explained("make the folder", path):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class HeldFile:
    """One run's sole right to write a file, as often as it likes."""

    def __init__(self, name: FilePath, target: Path) -> None:
        self._name, self._target = name, target
        self.is_new = not target.exists()

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """A scratch file that takes the file's place, and its mode, only once it is whole."""
        target, scratch = self._target, _lock_file_of(self._target).with_suffix(".part")
        with explained("write", self._name):
            old = target.stat() if target.exists() else None
            scratch.unlink(missing_ok=True)
            scratch.touch(0o600 if old else 0o666, exist_ok=False)
            try:
                yield scratch
                with scratch.open("rb+") as file:
                    os.fsync(file.fileno())
                if old:
                    with suppress(OSError, AttributeError):  # Only some users and systems may.
                        os.chown(scratch, old.st_uid, old.st_gid)
                    scratch.chmod(stat.S_IMODE(old.st_mode))
                if not self.is_new:
                    scratch.replace(target)
                elif not _published(scratch, target):
                    raise _in_the_way(self._name)
                self.is_new = False
            finally:
                with suppress(OSError):
                    scratch.unlink()

    def write_text(self, text: str) -> None:
        with self.replacing() as scratch:
            scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def _published(scratch: Path, target: Path) -> bool:
    """A link, unlike a rename, fails if another program has taken the name in the meantime."""
    try:
        os.link(scratch, target)
    except (OSError, AttributeError):  # Or else there are no links here, as in a browser.
        if target.exists():
            return False
        scratch.replace(target)
    return True


@contextmanager
def claimed(path: FilePath, overwrite: bool) -> Iterator[HeldFile]:
    """What is read from the file inside this stays true, since every other writer is refused."""
    target = _checked_target(path, overwrite)
    with _locked(_lock_file_of(target), path, _SECONDS_TO_WAIT):
        claim = HeldFile(path, target)
        if not (claim.is_new or overwrite):
            raise _in_the_way(path)
        yield claim


@contextmanager
def claimed_folder(path: FilePath) -> Iterator[None]:
    """One run's sole use of a folder, which is made if need be."""
    folder = made_folder(path)
    with _locked(folder / f"{_HIDDEN}folder.lock", path, _SECONDS_TO_WAIT):
        yield


@contextmanager
def replacing(path: FilePath, overwrite: bool) -> Iterator[Path]:
    with claimed(path, overwrite) as claim, claim.replacing() as scratch:
        yield scratch


def write_text(path: FilePath, text: str, overwrite: bool = False) -> None:
    with claimed(path, overwrite) as claim:
        claim.write_text(text)
