"""Python, the libraries and this package, as the packs that the site's workers unpack."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from site_build.toolchain import PYODIDE, PYTHON_VERSION, ROOT, SETTINGS, Toolchain

from threetwofive.app import puzzles
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work

Files = dict[str, bytes]

FIRST = ("loader", "runtime", "library", "threetwofive")
_PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"
#: For each pack, its libraries. One is fetched when the module of its name is first missed.
_LIBRARIES = {
    "threetwofive": "attrs cattrs filelock jinja2 markupsafe rich tomli-w typing-extensions",
    "chardet": "chardet",
    "networkx": "networkx",
    "numpy": "numpy",
    "openpyxl": "openpyxl et-xmlfile",
    "z3": "z3-solver",
}
#: The second is for MarkupSafe, whose wheels are all compiled, but work without that part.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_NEVER_RUN = re.compile(
    r"(^|/)(tests|include|f2py|__pycache__)/|\.(pyi|pxd|pxi|pyx|[ach]|typed)$|linux-gnu\.so$"
    r"|\.so\.\d|^threetwofive/(cli/|openspiel|(app|site)/web/)|\.dist-info/(RECORD|METADATA|sboms/)"
    r"|^rich/(_emoji_codes|_spinners|_win|markdown|progress\.|syntax|traceback|logging)"
)
_UNUSED_IN_THE_LIBRARY = re.compile(
    r"(_pyrepl|unittest|xmlrpc|wsgiref|http|dbm|pdb|bdb|pydoc|doctest|pickletools|mailbox|imaplib"
    r"|optparse|ftplib|poplib|smtplib|_pydatetime|_pydecimal|_pyio|trace|profile|pstats"
    r"|multiprocessing/(managers|pool|forkserver|shared_memory|heap|dummy))\b"
    r"|encodings/(mac_|cp(?!125|437)|iso2022|big5|euc_|shift_|gb|koi8|iso8859)"
)


def _files_in(folder: Path, prefix: str = "") -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zipped(files: Files, folder: str = "") -> bytes:
    """Not compressed, since the whole pack is. It has no dates, so equal files give equal bytes."""
    with zipfile.ZipFile(sink := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(f"{folder}/{name}".lstrip("/")), data)
    return sink.getvalue()


def _as_bytecode(tools: Toolchain, files: Files, optimise: int = 2) -> Files:
    """In place of the source, so that a browser compiles nothing. Level 2 drops docstrings."""
    with TemporaryDirectory() as name:
        for path, data in files.items():
            if not _NEVER_RUN.search(path):
                (file := Path(name, path)).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
        flags = f"-qb -o{optimise} --invalidation-mode unchecked-hash".split()
        tools.run(
            tools.python, "-X", "no_debug_ranges", "-m", "compileall", *flags, "-s", name, name
        )
        return {path: data for path, data in _files_in(Path(name)).items() if path[-3:] != ".py"}


def _library(tools: Toolchain, name: str) -> Files:
    folder = tools.cache / "wheels" / name
    if not any(folder.glob("*.whl")):
        needs = SETTINGS["project"]["dependencies"]
        need = next((each for each in needs if each.partition(">=")[0] == name), name)
        platforms = _PLATFORMS if name == "markupsafe" else _PLATFORMS[:1]
        flags = "download --quiet --disable-pip-version-check --no-deps --only-binary :all:"
        target = f"--python-version={PYTHON_VERSION}", *(f"--platform={p}" for p in platforms)
        tools.run(sys.executable, "-m", "pip", *flags.split(), *target, "--dest", folder, need)
    return _unzipped(next(folder.glob("*.whl")))


def _this_package(tools: Toolchain) -> Files:
    files: Files = {}
    for package, folder in SETTINGS["tool"]["setuptools"]["package-dir"].items():
        files |= _files_in(ROOT / folder, f"{package.replace('.', '/')}/")
    source = {path: data for path, data in files.items() if not path.endswith((".so", ".pyd"))}
    return _as_bytecode(tools, source, optimise=0) | tools.kernels()


def _the_course() -> tuple[str, bytes]:
    """Its name is the key of the work that it saves."""
    with TemporaryDirectory() as folder:
        work = puzzles.course(Store(folder), Asked({}))
        assert isinstance(work, Work)
        work.function(lambda *_: None, *work.arguments)
        return work.key, _zipped(_files_in(Path(folder)), "data")


def _contents(tools: Toolchain) -> Iterator[tuple[str, bytes]]:
    yield "loader", (PYODIDE / "pyodide.asm.mjs").read_bytes()
    yield "runtime", (PYODIDE / "pyodide.asm.wasm").read_bytes()
    modules = _unzipped(PYODIDE / "python_stdlib.zip")
    used = {path: data for path, data in modules.items() if not _UNUSED_IN_THE_LIBRARY.match(path)}
    yield "library", _zipped(_as_bytecode(tools, used))
    for pack, names in _LIBRARIES.items():
        files = {p: data for name in names.split() for p, data in _library(tools, name).items()}
        ours = _this_package(tools) if pack == "threetwofive" else {}
        yield pack, _zipped(_as_bytecode(tools, files) | ours, _PACKAGES)
    yield _the_course()


def packs(tools: Toolchain) -> Files:
    return {name: tools.compressed(data) for name, data in _contents(tools)}
