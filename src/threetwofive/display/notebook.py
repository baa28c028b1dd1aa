"""Results as HTML for Jupyter. Most are drawn by the code that draws them on a terminal."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from rich.text import Text

from threetwofive.display.html import rendered, svg_address
from threetwofive.display.screen import Screen
from threetwofive.spec.cards import Card

#: For each kind of result, the module and function that draw it. Modules load when first needed.
_DRAWN_BY = {
    "Advice": ("advice", "show_advice"),
    "ConflictMap": ("checks", "show_map"),
    "Differences": ("checks", "show_differences"),
    "Position": ("positions", "show_position"),
    "Replay": ("sheets", "show_replay"),
    "Report": ("checks", "show_report"),
    "Returns": ("rulebooks", "show_returns"),
    "Review": ("reviews", "show_review"),
    "Rules": ("rulebooks", "show_rulebook"),
    "ScoreSheet": ("sheets", "show_sheet"),
    "Solution": ("solutions", "show_solution"),
    "TrumpTable": ("solutions", "show_trump_table"),
}


class Page(Screen):
    """A screen that collects blocks for a template, instead of printing them."""

    def __init__(self) -> None:
        self.has_symbols = True
        self.blocks: list[tuple[str, Any]] = []

    def say(self, text: str | Text = "", style: str = "") -> None:
        if text:
            self.blocks.append(("strong" if style else "paragraph", str(text)))

    def line(self, text: str | Text) -> None:
        self.blocks.append(("code", str(text)))

    def note(self, text: str) -> None:
        self.blocks.append(("note", text))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], right: Iterable[int] = ()
    ) -> None:
        self.blocks.append(("table", (headings, [list(map(str, row)) for row in rows])))

    def glossary(self, entries: Iterable[tuple[str, str | Text]]) -> None:
        self.table((), entries)

    def bullets(self, lines: Iterable[str]) -> None:
        self.blocks.append(("list", list(lines)))

    def hands(self, titled: Sequence[tuple[str, Sequence[Card]]]) -> None:
        self.blocks.append(("hands", titled))


def as_html(result: Any) -> str:
    kind = type(result).__name__
    if kind == "Study":
        from threetwofive.display.study_report import study_values

        return rendered("notebook.html", part="study.html", **study_values(result))
    if kind in ("Puzzle", "PuzzleSet"):
        from threetwofive.display.puzzle_page import sheet_entries

        entries = sheet_entries([result] if kind == "Puzzle" else result)
        note = getattr(result, "shortfall", "")
        return rendered("notebook.html", part="worksheet.html", entries=entries, note=note)
    module, function = _DRAWN_BY[kind]
    page = Page()
    getattr(import_module(f"threetwofive.display.{module}"), function)(page, result)
    if kind == "ConflictMap":
        from threetwofive.display.graphs import conflicts_svg

        page.blocks.insert(0, ("image", svg_address(conflicts_svg(result).encode())))
    return rendered("notebook.html", part="blocks.html", blocks=page.blocks)
