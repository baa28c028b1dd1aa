"""The Play screen. A match lives in its record, and the browser is sent only one seat's view."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import threetwofive as ttf
from threetwofive.analysis.players.table import played_out
from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.api.arguments import Progress
from threetwofive.api.soundness import sound
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError, located
from threetwofive.common.files import read_text
from threetwofive.common.frozen import Json
from threetwofive.common.wording import printable
from threetwofive.display.advice import advice_table, recommendation
from threetwofive.display.choices import question
from threetwofive.display.scenes import after_a_trick, seen_scene
from threetwofive.display.scores import outlook, sheet_rows, told
from threetwofive.engine.chance import MOST_SEED
from threetwofive.engine.events import Move, begins_a_deal
from threetwofive.engine.match import Match
from threetwofive.engine.score import checked_names
from threetwofive.engine.view import view_of, with_earlier
from threetwofive.formats.records import RECORD, Record, load_record, totals_of
from threetwofive.formats.referee import referee
from threetwofive.spec.cards import cards_of
from threetwofive.spec.phases import DECLINE, KEEP, OWE, PAY, PULL, REDEAL, STOP, Phase
from threetwofive.spec.seats import SEATS, Seat

_RIVALS, _PLAYERS = ("Bot A", "Bot B", "Bot C"), ("human", "trained", "trained")
_LISTED = 20
_TOO_FINE = ("Points", "Behind the best")  # For a hint on a phone.
_CHOICE_WORDS = {
    DECLINE: "Leave it to chance",
    KEEP: "Keep this hand",
    REDEAL: "Ask for a new deal",
    PAY: "Let them pull",
    OWE: "Owe the tricks",
    PULL: "Pull",
    STOP: "Stop pulling",
}


@lru_cache(maxsize=2 * _LISTED)
def _replayed(name: str, text: str) -> tuple[Record, Match]:
    verdict, now = referee(record := load_record(name, text))
    if verdict.fault or record.players != _PLAYERS:
        raise InputError(f"{name} is not a match that the app can go on with.")
    # A command may have stopped at a computer's turn. Those moves follow from the seed.
    with located(name):
        steps = list(_until_my_choice(now, record.seed))
    return (_after(record, steps), steps[-1][1]) if steps else (record, now)


def loaded(store: Store, key: str) -> tuple[Record, Match]:
    """Read from the file every time, so that tabs and restarts all see one match."""
    path = store.matches.kept(key)
    return _replayed(path.name, read_text(path, "a record", RECORD.most_bytes))


def _my_seat(now: Match) -> Seat:
    return next(seat for seat in SEATS if now.name_in(seat) == now.names[0])


def _names(now: Match) -> dict[Seat, str]:
    return {seat: now.name_in(seat) for seat in SEATS}


def _is_my_choice(now: Match) -> bool:
    return now.is_drawn and now.deal.to_move == _my_seat(now)


def _until_my_choice(now: Match, seed: int) -> Iterator[tuple[Move, Match]]:
    moves = played_out(now, [ttf.Trained()] * len(SEATS), seed)
    while now.phase != Phase.OVER and not _is_my_choice(now):
        move, now = next(moves)
        yield move, now


def _after(record: Record, steps: list[tuple[Move, Match]]) -> Record:
    moves = (*record.moves, *(move for move, _ in steps))
    return replace(record, moves=moves, totals=totals_of(steps[-1][1]))


def _news(before: Match, move: Move, after: Match) -> list[str]:
    return [in_app(line) for line in told(before, move, after, before.names[:1]) if line]


def _frame(before: Match, move: Move, after: Match) -> Json | None:
    """The table just after a move, if there is anything to see."""
    news = _news(before, move, after)
    if not (news or move.phase in (Phase.PLAY, Phase.DISCARD)) or after.phase == Phase.DRAW:
        return None
    has_ended = len(after.sheet.deals) > len(before.sheet.deals)
    deal = before.deal.after(move.choice) if has_ended else after.deal
    if deal.phase == Phase.SHUFFLE:  # It was annulled, so the hands are those before.
        deal = before.deal
    view = view_of(deal, _my_seat(before), number=before.deal_number)._replace(choices=())
    scene = seen_scene(view, _names(before))
    status = after_a_trick(scene) if move.phase == Phase.PLAY else " ".join(news)
    if has_ended:
        status += " ".join([news[-1], *outlook(after.sheet)[:1] * bool(after.sheet.winners)])
    return {"scene": scene, "status": status, "ended": before.deal_number if has_ended else None}


def _log(record: Record, now: Match) -> list[str]:
    """What this player has seen of the deal, but for tricks that are turned over."""
    lines: list[str] = []
    last = max(at for at, move in enumerate(record.moves) if begins_a_deal(move))
    before = referee(replace(record, moves=record.moves[:last]), check_totals=False)[1]
    for move in record.whole_moves[last:]:
        after = before.after(move.choice)
        lines += _news(before, move, after)
        before = after
    return lines


def _state(record: Record, now: Match, frames: list[Json]) -> Json:
    view, names = now.view(_my_seat(now)), _names(now)
    scene, is_over = seen_scene(view, names), now.phase == Phase.OVER
    pulled = f"You have pulled {' and '.join(cards_of(view.pulled))}. " * bool(view.pulled)
    opening = pulled if view.phase == Phase.RETURN else after_a_trick(scene)
    words = [each for each in view.choices if each not in view.hand]
    return {
        "at": len(record.moves),
        "rules": record.rules.name,
        "frames": frames,
        "scene": scene,
        "status": outlook(now.sheet)[0] if is_over else opening + question(view, names, "Tap"),
        "buttons": [[w, _CHOICE_WORDS.get(w) or answer_word(w).capitalize()] for w in words],
        "log": _log(record, now),
        "sheet": [["Deal", *now.sheet.names], *sheet_rows(now.sheet)],
        "deals": len(now.sheet.deals),
        "isEarly": len(view.plays) < len(SEATS),
        "isOver": is_over,
    }


def _begin(progress: Progress, record: Record, path: Path) -> Json:
    """Rules of one's own must first be proved sound, which takes a moment."""
    now = Match.new(sound(record.rules), record.names)
    _after(record, list(_until_my_choice(now, record.seed))).save(path)
    return {"match": path.stem}


def new(store: Store, asked: Asked) -> Work:
    name = printable(asked.text("name")) or "Guest"
    names = checked_names([name, *[r for r in _RIVALS if r.casefold() != name.casefold()][:2]])
    # The seed deals every card, so it is long, and stays here until the match is over.
    record = Record(asked.rules(), names, _PLAYERS, secrets.randbelow(MOST_SEED))
    key = f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}"
    return Work(_begin, (record, store.matches.room_for(key)), key)


def matches(store: Store, asked: Asked) -> Json:
    def about(key: str) -> Json:
        record, now = loaded(store, key)
        standing = outlook(now.sheet)[0] if now.sheet.winners else f"At deal {now.deal_number}."
        return {"about": f"{key[:10]}: {record.names[0]}, under {record.rules.name}. {standing}"}

    return {"matches": store.matches.listed(about, _LISTED)}


def match(store: Store, asked: Asked) -> Json:
    return _state(*loaded(store, asked.text("match")), [])


def move(store: Store, asked: Asked) -> Json:
    with store.matches.changing(key := asked.text("match")) as claim:
        record, now = loaded(store, key)
        if asked.number("at") != len(record.moves):
            return {**_state(record, now, []), "notice": "This match has moved on in another tab."}
        mine = Move(now.phase, asked.text("choice"))
        after = now.after(mine.choice)
        steps = [(mine, after), *_until_my_choice(after, record.seed)]
        record = _after(record, steps)
        claim.write_text(record.text())
    befores = [now, *(each for _, each in steps)]
    frames = (_frame(before, *step) for before, step in zip(befores, steps, strict=False))
    return _state(record, steps[-1][1], list(filter(None, frames)))


def hint(store: Store, asked: Asked) -> Json:
    _, now = loaded(store, asked.text("match"))
    if now.phase == Phase.OVER:
        raise InputError("The match is over.")
    advice = ttf.advise(with_earlier(now.view(_my_seat(now)), now.recent), seed=0)
    headings, rows = advice_table(advice)
    kept = [at for at, each in enumerate(headings) if each not in _TOO_FINE]
    rows = [[_CHOICE_WORDS.get(choice, choice), *figures] for choice, *figures in rows]
    buttons = {choice: f"“{words}”" for choice, words in _CHOICE_WORDS.items()}
    return {
        "best": advice.best,
        "status": recommendation(advice, buttons),
        "reason": in_app(advice.reason),
        "table": [[row[at] for at in kept] for row in (headings, *rows)],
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
