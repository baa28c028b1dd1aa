"""The map of conflicts among the options, as text and as a picture with one panel a check."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, permutations
from textwrap import wrap
from typing import NamedTuple

from threetwofive.common.wording import listed
from threetwofive.display.screen import Screen
from threetwofive.solvers.checker.conflict_map import ConflictMap
from threetwofive.spec.kinds import written
from threetwofive.spec.options import OPTIONS

_FEW_VALUES = 4
MAP_NOTE = (
    "Each row is a conflict: with those settings the check fails whatever the other options are, "
    "if the match lasts long enough, and none can be dropped. a|b is either value, and != is any "
    "other. Quotas range over the 66 ways to share ten tricks, 5,3,1 and 5,3,3; batches, "
    "slam-bonus and end over a few values; every other option over all of its values."
)


def _in_any_order(values: Sequence[str]) -> str:
    """Lists such as quotas are told once each, if every order of them is there."""
    orders = {",".join(order) for value in values for order in permutations(value.split(","))}
    once = {tuple(sorted(value.split(","))): value for value in values}.values()
    is_shorter = orders == set(values) and len(once) < len(values)
    return f"{'|'.join(once)} in any order" if is_shorter else "|".join(values)


def in_brief(setting: str) -> str:
    """A setting of the map, by its values or by the others, whichever is shorter."""
    name, _, text = setting.partition("=")
    values = text.split("|")
    others = [value for value in map(written, OPTIONS[name].kind.surveyed) if value not in values]
    if len(values) <= _FEW_VALUES:
        return setting
    return min(f"{name}={_in_any_order(values)}", f"{name}!={_in_any_order(others)}", key=len)


class Panel(NamedTuple):
    title: str
    rows: list[tuple[list[str], list[str]]]  # For each conflict, the changes and the defaults.


def _panels(found: ConflictMap) -> Iterator[Panel]:
    for check, group in groupby(found.conflicts, key=lambda conflict: conflict.breaks):
        first, *rest = conflicts = list(group)
        shared = [s for s in first.given if rest and all(s in other.given for other in rest)]
        yield Panel(
            f"What breaks {check}" + (f", given {listed(shared)}" if shared else ""),
            [
                ([in_brief(s) for s in c.rules], [in_brief(s) for s in c.given if s not in shared])
                for c in conflicts
            ],
        )


def show_map(screen: Screen, found: ConflictMap) -> None:
    screen.note(MAP_NOTE)
    for title, rows in _panels(found):
        screen.heading(title)
        cells = [["; ".join(settings) for settings in row] for row in rows]
        screen.table(["Changed settings", "Given these defaults"], cells)
    by_option = groupby((s.partition("=") for s in found.unusable), key=lambda parts: parts[0])
    screen.heading("Settings that can never be used")
    screen.bullets(f"{name}={'|'.join(parts[2] for parts in group)}" for name, group in by_option)
    screen.heading("Settings that make other options pointless")
    screen.bullets(f"{setting}: {listed(options)}" for setting, options in found.pointless.items())


# In pixels. The picture is narrow enough to be shown at its own size in a page or a notebook.
_WIDTH, _MARGIN, _FONT, _CHARACTER, _LINE, _GAP = 760, 16, 14, 8.45, 28, 6
_COLUMNS = int((_WIDTH - 4 * _MARGIN) / _CHARACTER)
_CHANGED, _GIVEN = 'fill="#d9e8fb" stroke="#35507a"', 'fill="#fff" stroke="#999"'


def _text(x: float, top: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{top + 17:.0f}"{style}>{escape(text)}</text>'


def _chips(settings: Sequence[tuple[str, str]], top: float) -> tuple[list[str], float]:
    """Settings in boxes that flow from left to right, and where the last line of them ends."""
    shapes, left = [], 1.5 * _MARGIN
    for setting, paint in settings:
        for piece in wrap(setting, _COLUMNS):
            width = len(piece) * _CHARACTER + 2 * _GAP
            if left + width > _WIDTH - 1.5 * _MARGIN:
                left, top = 2.5 * _MARGIN, top + _LINE
            shapes.append(
                f'<rect x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="24" rx="5" '
                f"{paint}/>{_text(left + _GAP, top, piece)}"
            )
            left += width + _GAP
    return shapes, top + _LINE


def _band(top: float, bottom: float, colour: str) -> str:
    return (
        f'<rect x="{_MARGIN}" y="{top:.0f}" width="{_WIDTH - 2 * _MARGIN}" '
        f'height="{bottom - top:.0f}" fill="{colour}"/>'
    )


def conflicts_svg(found: ConflictMap) -> str:
    bold = ' font-weight="bold"'
    shapes = [_text(_MARGIN, 10, "Each row is a set of settings that cannot go together.", bold)]
    key = [("a changed setting", _CHANGED), ("a default that is needed too", _GIVEN)]
    chips, top = _chips(key, 10 + _LINE)
    shapes += [*chips, _text(_MARGIN, top, "a|b is either value, and != is any other.")]
    top += _LINE
    for title, rows in _panels(found):
        top += _MARGIN
        for line in wrap(title, _COLUMNS, break_on_hyphens=False):
            shapes += [
                _band(top, top + _LINE, "#fbdcd9"),
                _text(1.5 * _MARGIN, top + 2, line, bold),
            ]
            top += _LINE
        for number, (changed, given) in enumerate(rows):
            painted = [*((s, _CHANGED) for s in changed), *((s, _GIVEN) for s in given)]
            chips, bottom = _chips(painted, top + _GAP)
            shapes += [_band(top, bottom + 2, "#e9e9e9" if number % 2 else "#f7f7f7"), *chips]
            top = bottom + 2
    size = f'width="{_WIDTH}" height="{top + _MARGIN:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} '
        f'{top + _MARGIN:.0f}" font-family="monospace" font-size="{_FONT}">\n'
        "<title>Conflicts among the options of Three-Two-Five</title>\n"
        f'<rect {size} fill="white"/>\n' + "\n".join((*shapes, "</svg>\n"))
    )
