"""Write the parts of the manual that come from the code. With --check, only compare them."""

import re
import sys
from pathlib import Path

import threetwofive as ttf
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.display.rulebooks import settings_text
from threetwofive.formats.rulesets import shipped_names
from threetwofive.solvers.checker.claims import CHECKS
from threetwofive.spec.kinds import written
from threetwofive.spec.options import OPTIONS
from threetwofive.spec.rulebook import RULINGS, rulebook

DOCS = Path(__file__).parent.parent / "docs"


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def states(rules: ttf.Rules) -> str:
    settings = f"`{settings_text(rules.changes())}`" if rules.changes() else "The defaults"
    return ". ".join([settings, *(rule.says.removesuffix(".") for rule in rules.own)])


def parts() -> dict[str, str]:
    clauses = [pair for chapter in rulebook(ttf.rules()).values() for pair in chapter]
    rulesets = [ttf.rules(name) for name in shipped_names()]
    return {
        "clauses": table(["Clause", "Rule"], [[f"`{name}`", text] for name, text in clauses]),
        "rulings": table(["Question", "Ruling"], [list(pair) for pair in RULINGS.items()]),
        "options": table(
            ["Option", "Default", "Values", "Meaning", "Source"],
            [
                [f"`{name}`", f"`{written(o.default)}`", o.kind.described, o.meaning, o.source]
                for name, o in OPTIONS.items()
            ],
        ),
        "rulesets": table(
            ["Name", "States", "Source"],
            [
                [
                    f"`{r.name}`",
                    states(r),
                    r.source,
                ]
                for r in rulesets
            ],
        ),
        "checks": table(["Check", "Holds when"], [[f"`{c.name}`", c.sentence] for c in CHECKS]),
        "themes": table(["Theme", "Test"], [[f"`{n}`", theme.test] for n, theme in THEMES.items()]),
    }


def main() -> None:
    generated, stale = parts(), []
    for path in sorted(DOCS.glob("*.md")):
        text = path.read_text(encoding="utf-8")
        current = re.sub(
            r"(?s)<!-- generated: (\w+) -->.*?<!-- end -->",
            lambda mark: f"<!-- generated: {mark[1]} -->\n{generated[mark[1]]}\n<!-- end -->",
            text,
        )
        if current != text and "--check" in sys.argv:
            stale.append(path.name)
        elif current != text:
            path.write_text(current, encoding="utf-8")
    if stale:
        raise SystemExit(f"Out of date: {', '.join(stale)}. Run `make docs`.")


if __name__ == "__main__":
    main()
