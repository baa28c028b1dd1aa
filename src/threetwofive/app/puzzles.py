"""The Learn screen: the course and sets of puzzles, each kept as a set and as its page."""

import secrets
from functools import partial
from typing import Any

import threetwofive as ttf
from threetwofive.analysis.puzzles import counting, rule_questions
from threetwofive.analysis.puzzles.puzzle import Kind
from threetwofive.analysis.puzzles.sets import (
    PUZZLE_SET,
    StoredSet,
    migrated,
    progress_key,
    read_lesson,
)
from threetwofive.analysis.puzzles.themes import THEMES
from threetwofive.api.arguments import Progress
from threetwofive.app import matches
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError, in_range
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.common.wording import counted
from threetwofive.formats.records import load_record
from threetwofive.formats.stored import StoredRules, checksum
from threetwofive.spec.rules import Rules

MOST_IN_A_SET, _LISTED, _MOST_IN_A_PAGE = 50, 30, 64 * 2**20
_THEMES = {
    Kind.PLAY: {name: name.replace("-", " ").capitalize() for name in THEMES},
    Kind.COUNTING: {name: topic.about for name, topic in counting.TOPICS.items()},
    Kind.RULES: rule_questions.TOPICS,
}


def _course_key(rules: Rules) -> str:
    return f"course-{checksum([rules.name, rules.fingerprint])[:12]}"


def _about(store: Store, key: str) -> Json:
    """With the puzzles that earn a tick, lesson by lesson, since the browser keeps the ticks."""
    with PUZZLE_SET.reading(store.sets.kept(key)) as content:
        stored = from_json(StoredSet, migrated(content))
        ids = [from_json(str, puzzle.get("id"), "id") for puzzle in stored["puzzles"]]
        lessons, first = [], 0
        for lesson in map(read_lesson, stored["lessons"]):
            lessons.append({"title": lesson.title, "ids": ids[first + 1 : first + lesson.size]})
            first += lesson.size
        title, rules = stored["title"], from_json(StoredRules, stored["rules"], "rules")
        size = counted(len(lessons), "lesson") if lessons else counted(len(ids), "puzzle")
        return {
            "about": f"{title}: {size} under {rules.name}.",
            "name": f"{title} ({rules.name})",
            "rules": rules.name,
            "progress": progress_key(ids),
            "lessons": lessons or [{"title": "", "ids": ids}],
        }


def shelf(store: Store, asked: Asked) -> Json:
    """The course is listed however long ago it was made."""
    course = _course_key(asked.rules())
    sets = store.sets.listed(partial(_about, store), _LISTED, also=course)
    return {"sets": sets, "course": course, "themes": _THEMES}


def _page_json(store: Store, key: str) -> Json:
    html = store.pages.read(key, _MOST_IN_A_PAGE).decode(errors="replace")
    return {"html": html, "name": _about(store, key)["name"]}


def _page_anew(progress: Progress, store: Store, key: str) -> Json:
    made = ttf.puzzles(verify=store.sets.kept(key), html=store.pages.room_for(key), force=True)
    if made.faults or not made.puzzles:
        raise InputError(" ".join(["This set is damaged.", *made.faults[:1]]))
    return _page_json(store, key)


def page(store: Store, asked: Asked) -> Json | Work:
    """A set that was loaded from a file has no page yet, since a page holds scripts."""
    store.sets.kept(key := asked.text("set"))
    if store.pages.has(key):
        return _page_json(store, key)
    return Work(_page_anew, (store, key), f"page-{key}", is_remembered=False)


def _make(progress: Progress, store: Store, key: str, request: dict[str, Any]) -> Json:
    out, page = store.sets.room_for(key), store.pages.room_for(key)
    made = ttf.puzzles(**request, out=out, html=page, force=True, progress=progress)
    if not made.puzzles:
        raise InputError(made.shortfall)
    return {"set": key, "shortfall": made.shortfall}


def _once(store: Store, key: str, **request: Any) -> Json | Work:
    """The same set opens again, with the progress that has been made in it."""
    if store.sets.has(key):
        return {"set": key}
    return Work(_make, (store, key, request), key, is_remembered=False)


def course(store: Store, asked: Asked) -> Json | Work:
    rules = asked.rules()
    return _once(store, _course_key(rules), course=True, rules=rules, seed=1)


def puzzles(store: Store, asked: Asked) -> Json | Work:
    return _once(
        store,
        f"puzzles-{checksum([asked.text('token') or secrets.token_hex(), asked.content])[:12]}",
        count=in_range(asked.number("count"), 1, MOST_IN_A_SET, "The number of puzzles"),
        kind=asked.texts("kinds") or None,
        theme=asked.texts("themes") or None,
        rules=asked.rules(),
        **{name: asked.text(name) or None for name in ("hands", "difficulty", "title")},
    )


def mistakes(store: Store, asked: Asked) -> Json | Work:
    if asked.has("evening"):
        record = load_record(store.evenings.kept(asked.text("evening")))
    else:
        record = matches.finished(store, asked.text("match"))
    key, title = f"mistakes-{record.checksum[:12]}", "Puzzles from the mistakes of a match"
    return _once(store, key, count=MOST_IN_A_SET, source=record, title=title, seed=1)


def delete(store: Store, asked: Asked) -> Json:
    store.pages.remove(asked.text("set"))
    store.sets.remove(asked.text("set"))
    return {}
