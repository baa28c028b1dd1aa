"""Reading and writing users' files: any common encoding in, nothing lost on the way out."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from threetwofive.spec.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

_WINDOWS_FALLBACK = "threetwofive-cp1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows_text)


def encoding_of(start: bytes) -> tuple[str, str]:
    """The encoding and error handler for a file that begins with these bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    if start[1:4:2] == b"\0\0":
        return "utf-16-le", "replace"
    if start[0:3:2] == b"\0\0":
        return "utf-16-be", "replace"
    return "utf-8-sig", _WINDOWS_FALLBACK


@contextmanager
def explained(action: str, path: FilePath) -> Iterator[None]:
    """Turn a failure of the file system into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot {action} {path}: {error.strerror or error}.") from None


def read_text(path: FilePath, what: str, most_bytes: int) -> str:
    if "\0" in str(path):
        raise InputError(f"The name of {what} may not hold a null character.")
    with explained("read", path), Path(path).open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{path} is too large for {what}: the limit is {most_bytes:,} bytes.")
    return data.decode(*encoding_of(data)).replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: FilePath, overwrite: bool) -> None:
    """Refuse a place that cannot be written, so that callers can ask before any long work."""
    target = Path(path)
    with explained("write", path):
        if target.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if target.exists() and not overwrite:
            raise InputError(f"{path} already exists. Choose another name, or add --force.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")


@contextmanager
def replacing(path: FilePath, overwrite: bool) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only once it is whole."""
    check_writable(path, overwrite)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
        raise InputError(f"Cannot write {path}: it is not an ordinary file.")
    scratch = target.with_name(f".{secrets.token_hex(6)}.part")
    with explained("write", path):
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def write_text(path: FilePath, text: str, overwrite: bool = False) -> None:
    with replacing(path, overwrite) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
