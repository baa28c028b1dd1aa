"""Run the examples in the README and the manual, each page in an empty folder.

A `pycon` block is a doctest. In a `console` block each `$` line is run by the shell, and must
print what follows it, where `...` stands for any text. A `toml` block that opens with a comment
naming a file is written to that file.
"""

import doctest
import re
import subprocess
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def console_failures(block: str) -> int:
    failures = 0
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, _, expected = example.partition("\n")
        run = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        printed = run.stdout + run.stderr
        if not doctest.OutputChecker().check_output(expected, printed, FLAGS):
            print(f"$ {command}\nExpected:\n{expected}Got:\n{printed}")
            failures += 1
    return failures


def failures_in(page: Path) -> int:
    runner, names, failures = doctest.DocTestRunner(optionflags=FLAGS), dict[str, object](), 0
    for kind, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8")):
        if kind == "console":
            failures += console_failures(block)
        elif kind == "toml" and (named := re.match(r"# (\S+\.toml)", block)):
            Path(named[1]).write_text(block, encoding="utf-8")
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            failures += runner.run(test, clear_globs=False).failed
            names = test.globs
    return failures


def main() -> None:
    failures = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with TemporaryDirectory() as folder, chdir(folder):
            failures += failures_in(page)
    if failures:
        raise SystemExit(f"{failures} examples differ from what they print.")
    print("Every example prints what the manual says.")


if __name__ == "__main__":
    main()
