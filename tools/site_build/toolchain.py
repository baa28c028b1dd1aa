"""The programs that turn Cython into WebAssembly, and the two kernels made with them."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "node_modules" / "pyodide"
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
#: That of the Pyodide in package.json. Its bytecode and its headers must be the same.
PYTHON_VERSION = "3.14"
_FLAGS = "-fPIC -DNDEBUG -fwrapv -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128"
_CONFIGURATION = """
const { loadPyodide } = await import(process.argv[1]);
(await loadPyodide()).runPython(`
import sysconfig
for name, value in sysconfig.get_config_vars().items():
    if isinstance(value, int) and value and name.isidentifier():
        print("#define", name, value)
`);
"""


class Toolchain:
    def __init__(self, programs: Path, cache: Path) -> None:
        """`programs` is the conda environment that the Makefile makes."""
        self.programs, self.cache = programs.absolute(), cache.absolute()
        self.python = self.programs / "bin" / f"python{PYTHON_VERSION}"

    def run(self, *command: object) -> str:
        path = os.pathsep.join([str(self.programs / "bin"), os.environ["PATH"]])
        settings = {**os.environ, "PATH": path, "CONDA_PREFIX": str(self.programs)}
        return subprocess.check_output(list(map(str, command)), env=settings, text=True, cwd=ROOT)

    def compressed(self, data: bytes) -> bytes:
        """As gzip, but 3% smaller than zlib makes it."""
        return subprocess.check_output([self.programs / "bin/libdeflate-gzip", "-12"], input=data)

    def _headers(self) -> Path:
        """Python's own, with Pyodide's settings in place of this machine's."""
        folder = self.cache / "headers"
        if not (folder / "pyconfig.h").exists():
            ours = self.programs / "include" / f"python{PYTHON_VERSION}"
            ignored = shutil.ignore_patterns("pyconfig.h")
            shutil.copytree(ours, folder, ignore=ignored, dirs_exist_ok=True)
            script = "--input-type=module", "--eval", _CONFIGURATION
            defined = self.run("node", *script, (PYODIDE / "pyodide.mjs").as_uri())
            (folder / "pyconfig.h").write_text(defined, encoding="utf-8")
        return folder

    def _kernel(self, name: str, source: Path, flags: list[str]) -> bytes:
        parts = [source, *sorted((source.parent / "kernel").iterdir())]
        digest = sha256(b"".join([repr([_FLAGS, flags]).encode(), *map(Path.read_bytes, parts)]))
        made = self.cache / f"{source.stem}-{digest.hexdigest()[:12]}.so"
        if not made.exists():
            c, compiled = made.with_suffix(".c"), made.with_suffix(".o")
            self.run(sys.executable, "-m", "cython", "--module-name", name, source, "-o", c)
            includes = f"-I{self._headers()}", f"-I{source.parent}"
            self.run("emcc", *_FLAGS.split(), *flags, *includes, "-w", "-c", c, "-o", compiled)
            # With -O3 here, emcc would end with a wasm-opt that is too old for it.
            exports = "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{source.stem}"
            self.run("emcc", *_FLAGS.split(), "-O0", *exports, compiled, "-o", made)
        return made.read_bytes()

    def kernels(self) -> dict[str, bytes]:
        """By their paths in the package. Each is compiled again only when its source changes."""
        self._headers()
        with ThreadPoolExecutor() as pool:
            begun = {
                f"{each['name'].replace('.', '/')}.so": pool.submit(
                    self._kernel,
                    each["name"],
                    ROOT / each["sources"][0],
                    each["extra-compile-args"],
                )
                for each in SETTINGS["tool"]["setuptools"]["ext-modules"]
            }
        return {path: kernel.result() for path, kernel in begun.items()}
