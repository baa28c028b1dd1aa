"""Every question that a page can ask. Each gives JSON, or long work, and none needs a server."""

import json
from collections.abc import Callable
from typing import TypeAlias

from threetwofive.app import (
    backups,
    differences,
    disputes,
    evenings,
    matches,
    own_hands,
    puzzles,
    reviews,
    rule_forms,
    rulesets,
    score_sheets,
    solutions,
)
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError
from threetwofive.common.files import check_modest
from threetwofive.common.frozen import Json

Question: TypeAlias = Callable[[Store, Asked], Json | Work]

_MOST_BYTES = 2**20
#: Each lane is one thread. So moves are made one at a time, and none waits for a search.
LANES: dict[str, dict[str, Question]] = {
    "moves": {
        "matches": matches.matches,
        "match": matches.match,
        "move": matches.move,
        "match-notes": matches.notes,
        "record": matches.record,
        "delete-match": matches.delete,
    },
    "taps": {
        "sheets": score_sheets.sheets,
        "new-sheet": score_sheets.new,
        "sheet-step": score_sheets.step,
        "rename-sheet": score_sheets.rename,
        "sheet-record": score_sheets.record,
        "delete-sheet": score_sheets.delete,
        "hand-step": own_hands.step,
    },
    "disputes": {"dispute-step": disputes.step, "keep-dispute": disputes.keep},
    "values": {"values": solutions.values},
    "forms": {
        "open": solutions.opened,
        "read": solutions.read,
        "deal": solutions.deal,
        "pack": solutions.pack,
        "new-match": matches.new,
        "review": reviews.review,
        "evenings": evenings.evenings,
        "delete-evening": evenings.delete,
        "rulesets": rulesets.rulesets,
        "rulebook": rulesets.described,
        "read-rules": rulesets.read,
        "save-rules": rulesets.save,
        "delete-rules": rulesets.delete,
        "check": rulesets.check,
        "own-rule": rule_forms.built,
        "differences": differences.differences,
        "compare": rulesets.compare,
        "shelf": puzzles.shelf,
        "course": puzzles.course,
        "puzzles": puzzles.puzzles,
        "mistakes": puzzles.mistakes,
        "page": puzzles.page,
        "delete-set": puzzles.delete,
        "backup": backups.backup,
        "restore": backups.restore,
    },
    "extras": {
        "trumps": solutions.trumps,
        "reasons": solutions.reasons,
        "hint": matches.hint,
        "hand-advice": own_hands.advice,
    },
}


def lane_of(name: str) -> str:
    for lane, questions in LANES.items():
        if name in questions:
            return lane
    raise InputError("There is no such question.")


def most_bytes(name: str) -> int:
    return _MOST_BYTES + (backups.MOST_ZIPPED * 3 // 2 if name in ("backup", "restore") else 0)


def asked_in(name: str, body: bytes) -> Asked:
    if len(body) > most_bytes(name):
        raise InputError(f"That is too long: the limit is {most_bytes(name):,} bytes.")
    try:
        content = json.loads(body)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise InputError("A request must be a JSON object.")
    check_modest(content)
    return Asked(content)
