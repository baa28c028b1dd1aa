"""The Solve screen: getting a position, and its values with their reasons."""

from collections.abc import Iterable

import threetwofive as ttf
from threetwofive.analysis.reasons.open_hands import why_not
from threetwofive.analysis.reasons.sentences import why_in_words
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.api.soundness import solvable
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.store import Store
from threetwofive.app.tapped_positions import Tapped, past_asked, position_of, tapped_from
from threetwofive.common.errors import IllegalMoveError, InputError, kept_notes, located
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.common.messages import by_name
from threetwofive.common.wording import counted, listed, printable
from threetwofive.display.positions import turn_text
from threetwofive.display.scenes import (
    after_a_trick,
    groups_of,
    open_scene,
    order_text,
    unlike_a_card,
)
from threetwofive.display.solutions import grouped_cards, seat_columns, stakes
from threetwofive.engine.position import Position
from threetwofive.engine.score import checked_names
from threetwofive.engine.tricks import law_for
from threetwofive.formats.evenings.reader import is_a_match
from threetwofive.formats.positions.files import entries_of, text_in
from threetwofive.formats.positions.reader import reading_of
from threetwofive.formats.stated_rules import Unstated, with_remark
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search, fast_search
from threetwofive.solvers.search.solution import BestPlay, CardValue, Solution
from threetwofive.solvers.search.solver import card_values
from threetwofive.spec.cards import HAND_SIZE, Card
from threetwofive.spec.kinds import numbers_in
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.seats import SEATS, PerSeat, Seat, Split
from threetwofive.spec.trumps import nameable_trumps

MOST_PASTED = 50
MOST_OPENED = 512 * 2**10  # Bytes. web/files.js sends one more, at most.


def _found(position: Position, label: str = "", notes: tuple[str, ...] = ()) -> Json:
    rules = stated_json(position.rules)
    return {
        "position": str(position),
        "rules": rules,
        "label": label,
        "notes": [*map(in_app, notes)],
    }


def opened(store: Store, asked: Asked) -> Json:
    """The text of a file that was chosen in the browser, which sends its bytes."""
    data = asked.file(MOST_OPENED)
    with kept_notes() as notes:
        return {"text": text_in(data, MOST_OPENED), "notes": [*map(in_app, notes)]}


def read(store: Store, asked: Asked) -> Json:
    text, positions = asked.text("text").replace("\r\n", "\n").lstrip("\ufeff"), []
    if is_a_match(text):
        return {"isAMatch": True}
    with kept_notes() as left_out:
        entries = entries_of(text)
    for entry in entries[: MOST_PASTED + 1]:
        with located(entry.place):
            position, notes = reading_of(entry, Unstated(asked.rules()))
        positions.append(_found(position, entry.label or entry.place, notes))
    if not 0 < len(positions) <= MOST_PASTED:
        raise InputError(f"Paste an evening, a record, or from 1 to {MOST_PASTED} positions.")
    return {"positions": positions, "notes": [*dict.fromkeys(map(in_app, left_out))]}


def pack(store: Store, asked: Asked) -> Json:
    """What the form needs to know of the rules."""
    law = law_for(rules := refuse_impossible(asked.rules()), None)
    return {
        "groups": groups_of(law),
        "trumps": [[trump, trump.word.capitalize()] for trump in nameable_trumps(rules)],
        "past": past_asked(law),
    }


def deal(store: Store, asked: Asked) -> Json:
    """What was `tapped` in, with short hands made up at random if it says `fill`. Or any deal."""
    if not asked.has("tapped"):
        return _found(ttf.deal(rules=asked.rules())[0])
    form = from_json(Tapped, asked.content["tapped"], "tapped")
    position, guessed = position_of(form, asked.rules(), asked.has("fill"))
    return {**_found(position), "guessed": guessed}


def _voice(asked: Asked) -> Voice:
    names = list(map(printable, asked.texts("names")))
    return Voice(names=PerSeat(map(unlike_a_card, checked_names(names))) if names else None)


def _quotas(asked: Asked) -> Split | None:
    """Those of a deal under review, which owing may have changed."""
    if not asked.has("quotas"):
        return None
    quotas = numbers_in(asked.text("quotas"))
    if len(quotas) != len(SEATS):
        raise InputError("The quotas must be three numbers.")
    return quotas


def _start(asked: Asked, trump: str | None) -> Position:
    position = solvable(ttf.position(asked.text("position"), rules=asked.rules(), trump=trump))
    if position.tricks_left > current_search().longest_for_best_play:
        fast_search("A hand of this length")
    return position


def _path(asked: Asked) -> list[Position]:
    path = [_start(asked, asked.text("trump") or None)]
    for card in asked.texts("play")[: len(SEATS) * HAND_SIZE + HAND_SIZE]:
        try:
            path.append(path[-1].play(card))
        except IllegalMoveError as error:
            names = _voice(asked).names
            raise InputError(error.message.worded(by_name(names))) if names else error from None
    return path


def _solved(position: Position, with_cards: bool = True) -> Solution:
    """Less than `solve` gives: a card's values must not wait for the outcomes or a line."""
    search = current_search()
    cards = card_values(search, position, Ties.NEXT) if with_cards and not position.is_over else ()
    best = BestPlay(Ties.NEXT, PerSeat(search.best_play(position, Ties.NEXT)), ())
    sure = PerSeat(search.guarantees(position))
    return Solution(position, search.name, sure, best, None, cards, None)


def _turn(now: Position, voice: Voice) -> str:
    if not voice.names or now.is_over or now.awaits_return:
        return turn_text(now)
    return f"{voice.who(now.to_play)} {'plays next' if now.trick else 'leads'}."


def _table(now: Position, before: Position, values: Iterable[CardValue], asked: Asked) -> Json:
    scene, quotas = open_scene(now, before, values, _voice(asked).names), _quotas(asked)
    for each in scene["seats"] if quotas else ():
        each["note"] = f"{now.won[each['seat']]} of {quotas and quotas[each['seat'].slot]}"
    if now.trump:  # The cards on the table show the order.
        scene["facts"].remove(order_text(now.law))
    return scene


def _best(solution: Solution) -> tuple[Card | None, str]:
    """A card that is marked best, and a remark if best play would take another."""
    seat, cards = solution.position.to_play, solution.cards
    if not (cards and solution.best_play):
        return None, ""
    line = solution.best_play.tricks
    best = max(cards, key=lambda v: (v.guaranteed, v.best_play[seat], v.best_play == line))
    if best.best_play[seat] >= line[seat]:
        return best.card, ""
    bolder = next(each.card for each in cards if each.best_play == line)
    return best.card, f" {best.card} guarantees the most, though {bolder} takes more in best play."


def values(store: Store, asked: Asked) -> Json:
    *earlier, now = path = _path(asked)
    shown: Json = {"notation": with_remark(now, now.rules), "trump": now.trump}
    shown |= {"tapped": tapped_from(now), "tappedAtFirst": tapped_from(path[0])}
    if now.trump is None:
        status = "Choose a trump, to see what each card is worth."
        scene = _table(now, now, (), asked) | {"values": None, "trick": None}
        return {**shown, "scene": scene, "status": status, "table": [], "stakes": []}
    solution, voice, quotas = _solved(now), _voice(asked), _quotas(asked)
    scene = _table(now, [now, *earlier][-1], solution.cards or (), asked)
    columns, (best, remark) = seat_columns(solution, quotas), _best(solution)
    if voice.names:
        columns["Seat"] = [f"{seat}: {voice.who(seat)}" for seat in SEATS]
    return {
        **shown,
        "scene": scene,
        "status": after_a_trick(scene) + _turn(now, voice) + remark,
        "table": [list(columns), *zip(*columns.values(), strict=True)],
        "stakes": list(stakes(solution, quotas, voice.names)),
        "next": best,
    }


def trumps(store: Store, asked: Asked) -> Json:
    """Each trump's result at the start. One under which the start is not legal has a note."""
    found, notes = {}, []
    for trump in nameable_trumps(asked.rules()):
        try:
            sure, best = (s := _solved(_start(asked, trump), False)).guaranteed, s.best_play
        except InputError as error:
            names = _voice(asked).names
            why = error.message.worded(by_name(names)) if names else error.message
            notes.append(f"Left out: {trump.word}. {in_app(why)}")
        else:
            assert sure is not None
            assert best is not None
            found[trump] = {seat: (sure[seat], best.tricks[seat]) for seat in SEATS}
    most = max((each[Seat.FIVE] for each in found.values()), default=None)
    return {
        "trumps": [
            {
                "trump": trump,
                "word": trump.word.capitalize(),
                "cells": [f"{sure} / {best}" for sure, best in each.values()],
                "isBest": each[Seat.FIVE] == most,
            }
            for trump, each in found.items()
        ],
        "notes": notes,
    }


def reasons(store: Store, asked: Asked) -> Json:
    now = _path(asked)[-1]
    groups = grouped_cards(_solved(now)) if now.trump else []
    told: dict[str, list[Card]] = {}
    for cards, value in groups:
        why = why_not(current_search(), now, groups[0][1], value, Ties.NEXT)
        worth = (
            f"{counted(value.guaranteed, 'trick')} guaranteed, and "
            f"{value.best_play[now.to_play]} under best play"
        )
        words = why_in_words(why, _voice(asked)) if why else "No card does better."
        told.setdefault(f"{worth}. {words}", []).extend(cards)
    return {"reasons": [f"{listed(cards, 'or')}: {words}" for words, cards in told.items()]}
