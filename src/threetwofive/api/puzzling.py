"""Making puzzles, and checking a saved set."""

import os
import re
from dataclasses import replace
from pathlib import Path

from threetwofive.analysis.puzzles.generating import Request, can_show_a_pull, generate
from threetwofive.analysis.puzzles.puzzle import Kind
from threetwofive.analysis.puzzles.rule_questions import HARDEST, TOPICS
from threetwofive.analysis.puzzles.sets import MOST_PUZZLES, PuzzleSet, verified
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.api.arguments import Progress, checked, silent
from threetwofive.api.checking import sound
from threetwofive.common.errors import InputError, in_range, one_of
from threetwofive.common.files import FilePath, explained
from threetwofive.common.saving import (
    check_folder,
    check_outputs,
    made_folder,
    write_text,
)
from threetwofive.common.wording import as_text, printable, quoted
from threetwofive.engine.shuffling import settled_seed
from threetwofive.engine.storage.rulesets import RulesLike, load_rules
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules

Span = int | str | tuple[int, int] | range

FEWEST_CARDS = 3
USUAL_CARDS = range(4, 8)
MOST_FULL_DEALS_ON_A_PAGE = 200
_LONGEST_TITLE = 200
_OTHER_NAMES = {
    "duck": "ducking",
    "ruff": "ruffing",
    "draw-trumps": "drawing-trumps",
    "endplay": "throw-in",
    "right-discard": "discard",
    "promoting-a-trump": "trump-promotion",
    "cashing-before-the-ruff": "cashing-first",
}


@checked
def puzzles(
    count: int = 10,
    *,
    kind: str | None = None,
    cards: Span | None = None,
    theme: str | None = None,
    difficulty: Span = "1-5",
    title: str | None = None,
    rules: RulesLike | None = None,
    seed: int | None = None,
    html: FilePath | None = None,
    out: FilePath | None = None,
    graphs: FilePath | None = None,
    verify: FilePath | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> PuzzleSet:
    """Sound puzzles, from easy to hard. If too few can be found, the set's `shortfall` says why.

    `kind` is `play` (the default), `trump`, `return` or `rules`. `cards` and `difficulty` are a
    number or a span such as `"1-3"`. `html` writes the page, `out` the set, and `graphs` a folder
    with the play of each puzzle as SVG and GraphML. With `verify`, a saved set is solved again
    instead, and its `faults` list what is wrong with it.

    >>> [puzzle.themes[0] for puzzle in puzzles(2, theme="ducking", cards=4, seed=1)]
    ['ducking', 'ducking']
    """
    check_outputs(force, html=html, out=out)
    if html and verify and os.path.realpath(html) == os.path.realpath(verify):
        raise InputError("The page would replace the set. Give it another name.")
    if graphs is not None:
        with explained("read", graphs):
            if os.path.exists(graphs) and os.listdir(graphs) and not force:
                raise InputError(
                    f"{graphs} is not empty. Choose another folder, or add `force=True`."
                )
        check_folder(graphs)
    if title is not None and len(title := printable(as_text(title))) > _LONGEST_TITLE:
        raise InputError(f"A title may have at most {_LONGEST_TITLE} characters.")
    if verify is None:
        request = _request(load_rules(rules), count, kind, cards, theme, difficulty, seed)
        if graphs is not None and request.kind == Kind.RULES:
            raise InputError("A puzzle on the rules has no play to draw.")
        if html is not None:
            _check_page(request.kind, request.count)
        found, shortfall = generate(request, progress or silent)
        made = PuzzleSet(
            "Three-Two-Five puzzles", request.rules, request.seed, tuple(found), shortfall
        )
    else:
        made = verified(current_search(), verify)
        if html is not None and made.puzzles:
            _check_page(made[0].kind, len(made))
    made = replace(made, title=title or made.title)
    if made.puzzles and not made.faults:
        if out is not None:
            made.save(out, force)
        if html is not None:
            from threetwofive.display.puzzle_page import page_html

            write_text(html, page_html(made), force)
        if graphs is not None:
            _write_graphs(made, Path(graphs), force)
    return made


def _check_page(kind: Kind, count: int) -> None:
    if kind in (Kind.TRUMP, Kind.RETURN) and count > MOST_FULL_DEALS_ON_A_PAGE:
        raise InputError(
            f"A page holds at most {MOST_FULL_DEALS_ON_A_PAGE} {kind} puzzles, so that a phone "
            "can open it. Make several sets, or leave out `html=`."
        )


def _write_graphs(made: PuzzleSet, folder: Path, force: bool) -> None:
    from threetwofive.display.graphs import play_svg, write_graphml

    made_folder(folder)
    for number, puzzle in enumerate(made, 1):
        graph, name = puzzle.graph, f"{number:02}-{puzzle.id}"
        write_text(folder / f"{name}.svg", play_svg(graph, str(puzzle.position)), force)
        write_graphml(graph, folder / f"{name}.graphml", force)


def _span(given: Span, least: int, most: int, what: str) -> range:
    ends = (given.start, given.stop - 1) if isinstance(given, range) else given
    text = "-".join(map(as_text, ends)) if isinstance(ends, tuple | list) else as_text(ends)
    parts = re.fullmatch(r"\s*(\d{1,2})\s*(?:(?:-|–|,|\.\.|to)\s*(\d{1,2})\s*)?", text)
    if not parts or not least <= int(parts[1]) <= int(parts[2] or parts[1]) <= most:
        raise InputError(
            f"{what} is a number from {least} to {most}, or a span such as "
            f"{least}-{least + 2}, not {quoted(text)}."
        )
    return range(int(parts[1]), int(parts[2] or parts[1]) + 1)


def _request(
    rules: Rules,
    count: int,
    kind: str | None,
    cards: Span | None,
    theme: str | None,
    difficulty: Span,
    seed: int | None,
) -> Request:
    count = in_range(count, 1, MOST_PUZZLES, "The count")
    if theme is not None:
        theme = _OTHER_NAMES.get("-".join(as_text(theme).lower().split()), theme)
        theme = one_of(theme, (*THEMES, *TOPICS), "a theme")
    natural = Kind.RULES if theme in TOPICS else Kind.PLAY
    chosen = natural if kind is None else Kind(one_of(kind, Kind, "a kind of puzzle"))
    if theme is not None and chosen != natural:
        raise InputError(f"{theme} is a theme of {natural} puzzles, not of {chosen} puzzles.")
    sizes = (
        USUAL_CARDS
        if cards is None
        else _span(cards, FEWEST_CARDS, HAND_SIZE, "The number of cards")
    )
    if chosen in (Kind.TRUMP, Kind.RETURN) and cards is not None and HAND_SIZE not in sizes:
        raise InputError(f"A {chosen} puzzle is always a full deal of {HAND_SIZE} cards a hand.")
    needs_a_return = chosen == Kind.RETURN or theme == "legal-returns"
    if (needs_a_return or theme == "who-pulls") and not pulls.has_pulls(PLAIN, rules):
        raise InputError(f"The rules {rules.name} have no pulls to make such a puzzle of.")
    if needs_a_return and not can_show_a_pull(rules):
        raise InputError(
            f"Under {rules.name} cards go back before trump is named, so a puzzle cannot show it."
        )
    levels = _span(difficulty, 1, 5, "The difficulty")
    if chosen == Kind.RULES and levels.start > HARDEST:
        raise InputError(f"Puzzles on the rules go no higher than difficulty {HARDEST}.")
    return Request(sound(rules), chosen, count, sizes, levels, theme, settled_seed(seed))
