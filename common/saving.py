"""Writing users' files: whole or not at all, never over another unasked, and one run at a time."""

import os
import secrets
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from threetwofive.common.errors import InputError
from threetwofive.common.files import FilePath, explained, user_path

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _in_the_way(path: FilePath) -> InputError:
    return InputError(f"{path} already exists. Choose another name, or add `force=True`.")


@contextmanager
def _scratch_in(folder: Path, mode: int = 0o666) -> Iterator[Path]:
    """A new, empty file that is gone afterwards, even if the process is told to stop."""
    scratch = folder / f".{secrets.token_hex(6)}.part"

    def stop(number: int, frame: object) -> None:
        scratch.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    is_main = threading.current_thread() is threading.main_thread()
    fatal = [each for each in _STOP_SIGNALS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, stop)
        scratch.touch(mode, exist_ok=False)
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _checked_target(path: FilePath, overwrite: bool) -> Path:
    target = Path(os.path.realpath(user_path(path)))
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
    with explained("write", path), _scratch_in(_checked_target(path, overwrite).parent):
        pass


def check_outputs(overwrite: bool, **paths: FilePath | None) -> None:
    """As `check_writable` for each file that is asked for, by its argument. No two may be one."""
    arguments: dict[str, str] = {}
    for argument, path in paths.items():
        if path is not None:
            check_writable(path, overwrite)
            other = arguments.setdefault(os.path.realpath(user_path(path)), argument)
            if other != argument:
                raise InputError(f"`{other}=` and `{argument}=` need different file names.")


def check_folder(path: FilePath) -> None:
    """As `check_writable`, for a folder that may have yet to be made."""
    folder = user_path(path).absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))
    with explained("write in", path), _scratch_in(nearest):
        pass


def made_folder(path: FilePath) -> Path:
    folder = user_path(path)
    with explained("make the folder", path):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def replacing(path: FilePath, overwrite: bool) -> Iterator[Path]:
    """A scratch file that takes the place of `path`, and its mode, only once it is whole."""
    with explained("write", path):
        target = _checked_target(path, overwrite)
        old = target.stat() if target.exists() else None
        with _scratch_in(target.parent, 0o600 if old else 0o666) as scratch:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if old:
                with suppress(OSError, AttributeError):  # Only some users and systems may.
                    os.chown(scratch, old.st_uid, old.st_gid)
                scratch.chmod(stat.S_IMODE(old.st_mode))
            if overwrite:
                scratch.replace(target)
            elif not _published(scratch, target):
                raise _in_the_way(path)


def _published(scratch: Path, target: Path) -> bool:
    """A link, unlike a rename, fails if another run has taken the name in the meantime."""
    try:
        os.link(scratch, target)
    except OSError:  # Or else this file system has no links.
        if target.exists():
            return False
        scratch.replace(target)
    return True


def _fill(scratch: Path, text: str) -> None:
    scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def write_text(path: FilePath, text: str, overwrite: bool = False) -> None:
    with replacing(path, overwrite) as scratch:
        _fill(scratch, text)


class Claim:
    """One run's sole use of a file or folder. It ends with the process, and leaves no lock file."""

    def __init__(self, path: FilePath) -> None:
        self._name, self._path = path, user_path(path)
        self._held: list[int] = []
        self.is_new = not os.path.exists(self._path)

    def __enter__(self) -> "Claim":
        try:
            if not self.is_new:
                with explained("open", self._name):
                    self._lock(self._path)
                    # The run that holds it may have just put a new file in its place.
                    if self._held and not os.path.samestat(
                        os.fstat(self._held[0]), self._path.stat()
                    ):
                        raise self._in_use()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        self._release(keep=0)

    def write_text(self, text: str) -> None:
        """The lock is on the file itself, so each new file is locked before it takes the name."""
        with replacing(self._name, overwrite=not self.is_new) as scratch:
            _fill(scratch, text)
            self._lock(scratch)
        self.is_new = False
        self._release(keep=1)

    def _in_use(self) -> InputError:
        return InputError(
            f"{self._name} is in use by another run. Let it end, or choose another name."
        )

    def _lock(self, path: Path) -> None:
        if sys.platform == "win32":
            return
        import fcntl

        self._held.append(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
        try:
            fcntl.flock(self._held[-1], fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise self._in_use() from None
        except OSError:
            pass  # Some network file systems have no locks.

    def _release(self, keep: int) -> None:
        while len(self._held) > keep:
            os.close(self._held.pop(0))
