"""All that is kept, as one zip with a folder for each shelf. Loading one replaces nothing."""

import io
import json
import os
import time
import zipfile
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from threetwofive.api.arguments import Progress
from threetwofive.app import rulesets
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked
from threetwofive.app.store import MOST_ON_A_SHELF, Shelf, Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError
from threetwofive.common.files import explained
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.common.wording import counted, listed, printable
from threetwofive.formats.rulesets import load_rules, pasted_rules, ruleset_text, shipped_names
from threetwofive.formats.stored import checksum, rules_from_json
from threetwofive.spec.rules import Rules

MOST_ZIPPED, _MOST_IN_A_FILE, _MOST_UNZIPPED = 32 * 2**20, 16 * 2**20, 512 * 2**20
#: What the browser keeps of the puzzles that have been solved.
_PROGRESS = "progress.json"
_MOST_NAMED = 10
_FATES = {
    "new": "Added",
    "beside": "Added beside a different version of the same name:",
    "known": "Already here:",
}
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def _zipped(progress: Progress, store: Store, asked: Asked) -> Json:
    files, entries, left_out = dict[str, bytes](), dict[str, zipfile.ZipInfo](), []
    for shelf in store.shelves:
        for key in shelf.latest_first():
            name = f"{shelf.folder.name}/{key}{shelf.suffix}"
            try:
                files[name] = shelf.read(key, _MOST_IN_A_FILE)
                with explained("read", path := shelf.kept(key)):
                    entries[name] = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
            except InputError as error:
                left_out.append(in_app(error.message))
    # These two are in the browser alone, unless they have been saved.
    for rules in map(asked.rules, ("rules", "draft")):
        text, key = ruleset_text(rules).encode(), rulesets.key_for(rules.name)
        is_built_in = rules.name in shipped_names() and rules == load_rules(rules.name)
        if not is_built_in and text not in files.values():
            key = _beside(key, text) if f"rules/{key}.toml" in files else key
            files[f"rules/{key}.toml"] = text
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_PROGRESS, json.dumps(asked.content.get("progress") or {}))
        for done, (name, content) in enumerate(files.items()):
            progress(done, len(files))
            archive.writestr(entries.get(name, name), content, zipfile.ZIP_DEFLATED)
    if data.tell() > MOST_ZIPPED:
        raise InputError(f"That would be over {MOST_ZIPPED >> 20} MiB. Delete some puzzles first.")
    told = [f"The file holds {counted(len(files), 'thing')}.", *left_out[:_MOST_NAMED]]
    return {"bytes": b64encode(data.getvalue()).decode(), "told": told}


def backup(store: Store, asked: Asked) -> Work:
    return Work(_zipped, (store, asked), checksum(["backup", asked.content]), is_remembered=False)


def _beside(key: str, content: bytes) -> str:
    return f"{key[:56]}-{sha256(content).hexdigest()[:6]}"


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> str:
    if entry.file_size > _MOST_IN_A_FILE:
        raise InputError(f"It is over {_MOST_IN_A_FILE >> 20} MiB.")
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with suppress(*_BAD_ZIP), archive.open(entry) as file:
            return file.read(_MOST_IN_A_FILE).decode()
    raise InputError("It is damaged.")


def _json_in(text: str) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(text), dict):
            return content
    raise InputError("It is damaged.")


class _Shelved(NamedTuple):
    shelf: Shelf
    key: str
    fate: Literal["new", "beside", "known"]


def _shelved(
    shelf: Shelf, key: str, text: str, written: tuple[int, int, int, int, int, int]
) -> _Shelved:
    """Under a name that is taken, it goes beside the file that is there."""
    if shelf.suffix == ".toml":
        pasted_rules(text)  # So that it cannot extend a file of this machine.
    elif not str(_json_in(text).get("format")).startswith("threetwofive-"):
        raise InputError("It is not a file of threetwofive.")
    for place in (key, _beside(key, text.encode())):
        if not shelf.is_taken(place):
            shelf.write(place, text)
            with suppress(OSError, OverflowError):  # The lists give each file's date, and go by it.
                os.utime(shelf.kept(place), (time.time(), time.mktime((*written, 0, 0, -1))))
            return _Shelved(shelf, place, "new" if place == key else "beside")
        with suppress(InputError):
            if shelf.read(place, _MOST_IN_A_FILE) == text.encode():
                break
    return _Shelved(shelf, place, "known")


def _report(store: Store, things: Sequence[_Shelved], in_use: Rules) -> Iterator[str]:
    """Each thing is told once. Rules go by the names that the Rules screen gives them."""
    saved = {each["key"]: each["rules"] for each in rulesets.saved_rules(store) if "rules" in each}
    for fate, opening in _FATES.items():
        met = [each for each in things if each.fate == fate]
        keys = [each.key for each in met if each.shelf == store.rules and each.key in saved]
        named = keys[:_MOST_NAMED]
        counts = Counter(e.shelf for e in met if e.shelf != store.rules or e.key not in named)
        words = [f"{n} {shelf.noun if n == 1 else shelf.plural}" for shelf, n in counts.items()]
        if words := words + [f"the rules {saved[key]['name']}" for key in named]:
            yield f"{opening} {listed(words)}."
        elif fate == "new" and all(each.fate == "known" for each in things):
            yield "Nothing was added."
    added = (e.key for e in things if e.shelf == store.rules and e.fate != "known")
    if any(rules_from_json(saved[key]) != in_use for key in added if key in saved):
        yield f"The rules in use are still {in_use.name}. Choose the loaded ones under Rules."


def _loaded(progress: Progress, store: Store, data: bytes, in_use: Rules) -> Json:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _BAD_ZIP:
        raise InputError("That is not a zip file. Choose one that the app downloaded.") from None
    # A Mac adds hidden files of its own when it zips a folder.
    entries = [
        entry
        for entry in archive.infolist()
        if not entry.is_dir() and not PurePosixPath(entry.filename).name.startswith(".")
    ]
    most = 2 * MOST_ON_A_SHELF * len(store.shelves)
    if len(entries) > most or sum(entry.file_size for entry in entries) > _MOST_UNZIPPED:
        raise InputError("That zip file holds more than the app can keep.")
    shelves = {(shelf.folder.name, shelf.suffix): shelf for shelf in store.shelves}
    things, left_out, solved = list[_Shelved](), [], dict[str, str]()
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        path = PurePosixPath(entry.filename)
        try:
            if path.name == _PROGRESS and (path.parent.name, ".json") not in shelves:
                solved = from_json(dict[str, str], _json_in(_unzipped(archive, entry)))
            elif shelf := shelves.get((path.parent.name, path.suffix)):
                things.append(
                    _shelved(shelf, path.stem, _unzipped(archive, entry), entry.date_time)
                )
            elif path.suffix != store.pages.suffix:  # A page is made again from its set.
                raise InputError("The app keeps no such file.")
        except InputError as error:
            left_out.append(
                f"{printable(entry.filename)[:80]} is left out. {in_app(error.message)}"
            )
    told = list(_report(store, things, in_use))
    more = len(left_out) - _MOST_NAMED
    told += [*left_out[:_MOST_NAMED], *[f"So are {more} more."] * (more > 0)]
    return {"told": told, "progress": solved}


def restore(store: Store, asked: Asked) -> Work:
    data = asked.file(MOST_ZIPPED)
    return Work(
        _loaded, (store, data, asked.rules()), sha256(data).hexdigest(), is_remembered=False
    )
