"""The Play screen. A match lives in its record, and the browser is sent only one seat's view."""

import secrets
from pathlib import Path

from threetwofive.analysis.trained.player import is_compiled
from threetwofive.api.arguments import Progress
from threetwofive.api.soundness import is_shipped, sound
from threetwofive.app.hints import advice_json
from threetwofive.app.kept_matches import (
    HUMAN,
    OPPONENTS,
    KeptMatch,
    kept_match,
    my_seat,
    remember,
)
from threetwofive.app.match_scenes import log_of, names_in, state_of
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError, one_of
from threetwofive.common.frozen import Json
from threetwofive.common.safe_files import write_text
from threetwofive.common.wording import printable, quoted
from threetwofive.display.scores import outlook, sheet_rows
from threetwofive.engine.chance import MOST_SEED
from threetwofive.engine.match import Match
from threetwofive.engine.score import checked_names
from threetwofive.engine.view import with_earlier
from threetwofive.formats.records import Record
from threetwofive.spec.phases import Phase
from threetwofive.spec.rulebook import rulebook

_RIVALS = ("Bot A", "Bot B", "Bot C")
_LISTED = 20
_MOVED_ON = "This match has moved on in another tab. This is how it stands now."


def loaded(store: Store, key: str) -> tuple[Record, Match]:
    return kept_match(store, key)[:2]


def _begin(progress: Progress, record: Record, path: Path) -> Json:
    sound(record.rules)
    if not path.exists():
        write_text(path, KeptMatch.begun(record).text)
    return {"match": path.stem}


def new(store: Store, asked: Asked) -> Json | Work:
    name = printable(asked.text("name")) or "Guest"
    names = checked_names([name, *[r for r in _RIVALS if r.casefold() != name.casefold()][:2]])
    kind = OPPONENTS[one_of(asked.text("opponents") or "trained", OPPONENTS, "a kind of opponent")]
    # The seed deals every card, so it is long, and stays here until the match is over.
    record = Record(asked.rules(), names, (HUMAN, kind, kind), secrets.randbelow(MOST_SEED))
    path = store.matches.room_for(key := asked.new_key())
    if is_shipped(record.rules):
        return _begin(lambda *_: None, record, path)
    return Work(_begin, (record, path), key)  # Rules of one's own must first be proved sound.


def matches(store: Store, asked: Asked) -> Json:
    def about(key: str) -> Json:
        record, now = loaded(store, key)
        standing = outlook(now.sheet)[0] if now.sheet.winners else f"At deal {now.deal_number}."
        return {"about": f"{key[:10]}: {record.names[0]}, under {record.rules.name}. {standing}"}

    opponents = [each for each in OPPONENTS if each != "expert" or is_compiled()]
    return {"matches": store.matches.listed(about, _LISTED), "opponents": opponents}


def match(store: Store, asked: Asked) -> Json:
    return state_of(kept_match(store, asked.text("match")))


def move(store: Store, asked: Asked) -> Json:
    """Several discards are one move, with spaces between them."""
    at, choices = asked.number("at"), asked.text("choice").split() or [""]
    with store.matches.changing(key := asked.text("match")) as claim:
        kept = kept_match(store, key)
        moves = kept.record.moves
        if at == len(moves):
            kept = kept.after(choices)
            claim.write_text(text := kept.text)
            remember(key, text, kept)
            return state_of(kept)
    # A move whose answer was lost is sent again, and is then the last that this player made.
    is_last = at + len(choices) - 1 == len(moves) - len(kept.since_my_choice)
    is_same = [getattr(each, "choice", "") for each in moves[at : at + len(choices)]] == choices
    return state_of(kept) | ({} if is_last and is_same else {"notice": _MOVED_ON})


def hint(store: Store, asked: Asked) -> Json:
    """A discard is advised to go with those that are `ticked`."""
    kept = kept_match(store, asked.text("match"))
    if asked.number("at") != len(kept.record.moves):
        return {**state_of(kept), "notice": _MOVED_ON}
    if (now := kept.now).phase == Phase.OVER:
        raise InputError("The match is over.")
    for card in asked.texts("ticked"):
        if now.phase != Phase.DISCARD or card not in now.deal.choices():
            raise InputError(f"You cannot put away {quoted(card)} now.")
        if (after := now.after(card)).phase != Phase.DISCARD:
            break
        now = after
    return advice_json([with_earlier(now.view(my_seat(now)), now.recent)], names_in(now))


def notes(store: Store, asked: Asked) -> Json:
    """What is a tap away from the table: the score sheet, this deal so far, and the rules."""
    kept = kept_match(store, asked.text("match"))
    sheet, rules = kept.now.sheet, kept.record.rules
    return {
        "sheet": [["Deal", *sheet.names], *sheet_rows(sheet)],
        "log": log_of(kept),
        "rules": rules.name,
        "book": {title: [text for _, text in part] for title, part in rulebook(rules).items()},
    }


def finished(store: Store, key: str) -> Record:
    record, now = loaded(store, key)
    if now.phase != Phase.OVER:
        raise InputError("A record shows every hand, so it must wait until the match is over.")
    return record


def record(store: Store, asked: Asked) -> Json:
    return {"text": finished(store, asked.text("match")).text()}


def delete(store: Store, asked: Asked) -> Json:
    store.matches.remove(asked.text("match"))
    return {}
