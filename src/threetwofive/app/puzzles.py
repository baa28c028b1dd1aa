"""The Learn screen: the course and sets of puzzles, each kept as a set and as its page."""

import secrets
from typing import Any

import threetwofive as ttf
from threetwofive.analysis.puzzles import counting, rule_questions
from threetwofive.analysis.puzzles.puzzle import Kind
from threetwofive.analysis.puzzles.sets import PUZZLE_SET, StoredSet, migrated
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

MOST_IN_A_SET, _LISTED = 50, 30
_THEMES = {
    Kind.PLAY: {name: name.replace("-", " ").capitalize() for name in THEMES},
    Kind.COUNTING: {name: topic.about for name, topic in counting.TOPICS.items()},
    Kind.RULES: rule_questions.TOPICS,
}


def shelf(store: Store, asked: Asked) -> Json:
    def about(key: str) -> Json:
        with PUZZLE_SET.reading(store.sets.kept(key)) as content:
            if not store.pages.has(key):
                raise InputError("Its page is missing.")
            stored = from_json(StoredSet, migrated(content))
            size = counted(len(stored["puzzles"]), "puzzle")
            rules = from_json(StoredRules, stored["rules"], "rules")
            return {"about": f"{stored['title']}: {size} under {rules.name}."}

    return {"sets": store.sets.listed(about, _LISTED), "themes": _THEMES}


def _make(progress: Progress, store: Store, key: str, request: dict[str, Any]) -> Json:
    out, page = store.sets.room_for(key), store.pages.room_for(key)
    made = ttf.puzzles(**request, out=out, html=page, force=True, progress=progress)
    if not made.puzzles:
        raise InputError(made.shortfall)
    return {"set": key, "shortfall": made.shortfall}


def _once(store: Store, key: str, **request: Any) -> Json | Work:
    """The same set opens again, with the progress that has been made in it."""
    if store.sets.has(key) and store.pages.has(key):
        return {"set": key}
    return Work(_make, (store, key, request), key, is_remembered=False)


def course(store: Store, asked: Asked) -> Json | Work:
    rules = asked.rules()
    key = f"course-{checksum([rules.name, rules.fingerprint])[:12]}"
    return _once(store, key, course=True, rules=rules, seed=1)


def puzzles(store: Store, asked: Asked) -> Json | Work:
    return _once(
        store,
        f"puzzles-{secrets.token_hex(6)}",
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
