"""Keep score for a game with real cards. A sheet is a record that tells only each deal's result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from threetwofive.app.interviews import Interview, UnansweredError, option, trump_of
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError, located
from threetwofive.common.files import read_text
from threetwofive.common.frozen import Json
from threetwofive.common.safe_files import HeldFile
from threetwofive.common.wording import counted, listed
from threetwofive.display.scenes import unlike_a_card
from threetwofive.display.scores import outlook
from threetwofive.engine.events import Event, Forgotten, Move
from threetwofive.engine.match import DRAWS, Match
from threetwofive.engine.score import DealScore, ScoreSheet, checked_names
from threetwofive.engine.tricks import law_for
from threetwofive.formats.openings import Opening, ToldWord
from threetwofive.formats.records import RECORD, Record, load_record, totals_of
from threetwofive.formats.referee import Dealing, dealing_of, dealings_in
from threetwofive.formats.stored import checksum
from threetwofive.spec import particulars
from threetwofive.spec.cards import HAND_SIZE, Trump
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.phases import OWE, PAY, Phase
from threetwofive.spec.seats import SEATS, Seat

MOST_DEALS, _LISTED = 200, 20
PEOPLE = ("human",) * len(SEATS)
_CHANGED = "This sheet was changed in another tab, so your last taps were left out."


class ToldResult(NamedTuple):
    """One deal by the players' names, so that it stays true when an earlier deal is corrected."""

    tricks: dict[str, int]
    trump: Trump | None = None
    last: str | None = None  # Who won the last trick.
    owed: Sequence[tuple[str, str]] = ()  # Each puller, and the victim who owed them.

    @classmethod
    def of(cls, dealing: Dealing) -> "ToldResult":
        end, name = dealing.replay.end, dealing.before.name_in
        return cls(
            {name(seat): end.tricks[seat.slot] for seat in SEATS},
            end.law.trump,
            end.last_winner and name(end.last_winner),
            [(name(puller), name(victim)) for puller, victim, _ in end.owed],
        )

    def events(self, now: Match) -> list[Event]:
        """A debt that is no longer due is not owed."""
        seat = {now.name_in(each): each for each in SEATS}
        words = [ToldWord(OWE, seat[puller], seat[victim]) for puller, victim in self.owed]
        opening = Opening(trump=self.trump, words=words).events(now.deal)
        split = tuple(self.tricks[name] for name in seat)
        return [*(each.event for each in opening), Forgotten(split, last=seat.get(self.last or ""))]

    def renamed(self, names: dict[str, str]) -> "ToldResult":
        return self._replace(
            tricks={names[name]: count for name, count in self.tricks.items()},
            last=self.last and names[self.last],
            owed=[(names[puller], names[victim]) for puller, victim in self.owed],
        )


class Sheet(NamedTuple):
    record: Record
    results: Sequence[ToldResult]
    before: Sequence[Match]  # Each deal, and the one to come.

    @property
    def score(self) -> ScoreSheet:
        return self.before[-1].sheet


def _at_a_shuffle(now: Match) -> Match:
    return now.dealing_on() if now.phase == Phase.OVER else now


def _with_results(record: Record, results: Iterable[ToldResult]) -> Record:
    moves: list[Event] = [Move(Phase.DRAW, DRAWS[0])]
    now, plays_on = record.before_the_draw().after(DRAWS[0]), False
    for result in results:
        plays_on, now = bool(now.sheet.winners), _at_a_shuffle(now)
        moves += (events := result.events(now))
        now = dealing_of(now, events, may_play_on=True).after
    return replace(record, moves=tuple(moves), totals=totals_of(now), plays_on=plays_on)


@lru_cache(maxsize=2 * _LISTED)
def _read(name: str, text: str) -> Sheet:
    record = load_record(name, text)
    with located(name):
        if record.shuffles > MOST_DEALS:
            raise InputError(f"A score sheet holds {MOST_DEALS} deals at most.")
        dealings = list(dealings_in(record))
        is_cut_short = any(each.replay.end.phase != Phase.OVER for each in dealings)
        if is_cut_short or record.moves[:1] != (Move(Phase.DRAW, DRAWS[0]),):
            raise InputError("It is a record, but not one of a score sheet.")
    first = record.before_the_draw().after(DRAWS[0])
    before = [first, *(_at_a_shuffle(each.after) for each in dealings)]
    return Sheet(record, list(map(ToldResult.of, dealings)), before)


def _sheet(store: Store, key: str) -> Sheet:
    path = store.scores.kept(key)
    return _read(path.name, read_text(path, "a record", RECORD.most_bytes))


def _totals(sheet: ScoreSheet) -> str:
    return listed(f"{name} {points}" for name, points in sheet.totals.items())


def sheets(store: Store, asked: Asked) -> Json:
    def about(key: str) -> Json:
        record, results, _ = found = _sheet(store, key)
        deals = counted(len(results), "deal")
        words = f"{key[:10]}: {_totals(found.score)} after {deals}, under {record.rules.name}."
        return {"about": words, "names": record.names}

    return {"sheets": store.scores.listed(about, _LISTED)}


def new(store: Store, asked: Asked) -> Json:
    """The names are those of the first deal's seats 5, 3 and 2."""
    record = Record(refuse_impossible(asked.rules()), _names(asked), PEOPLE, 0)
    if not store.scores.has(key := asked.new_key()):
        _with_results(record, []).save(store.scores.room_for(key))
    return {"sheet": key}


def _names(asked: Asked) -> tuple[str, ...]:
    names = [name.strip() for name in asked.texts("names")]
    if not all(names) or len({name.casefold() for name in names}) != len(SEATS):
        raise InputError("Give three different names.")
    return checked_names(names)


def rename(store: Store, asked: Asked) -> Json:
    """A name that is kept keeps its tricks, even in another seat. A new one takes those left."""
    with store.scores.changing(key := asked.text("sheet")) as claim:
        (record, results, _), names = _sheet(store, key), _names(asked)
        fresh = (name for name in names if name not in record.names)
        now = {name: name if name in names else next(fresh) for name in record.names}
        results = [each.renamed(now) for each in results]
        claim.write_text(_with_results(replace(record, names=names), results).text())
    return {"sheet": key}


def _owing(talk: Interview, now: Match) -> list[tuple[str, str]]:
    """The sheet goes to the page after each answer, since owing changes the quotas."""
    deal, owed = now.deal.after(None), []
    talk.extras |= _table(now.sheet)
    while not deal.has_begun:
        choice = None
        if deal.phase == Phase.DEBT:
            puller, victim = map(now.name_in, deal.debts[0][:2])
            by, of, due = unlike_a_card(puller), unlike_a_card(victim), deal.debts[0].cards
            answers = {PAY: f"{by} pulls", OWE: f"{of} owes {counted(due, 'trick')}"}
            prompt = f"Does {by} pull {counted(due, 'card')} from {of}, or are they owed as tricks?"
            choice = talk.word(
                f"debt{deal.debts[0].puller}{deal.debts[0].victim}", "Debt", prompt, answers
            )
            owed += [(puller, victim)] * (choice == OWE)
        deal = deal.after(choice)
        if choice == OWE:
            talk.extras |= _table(now.reaching(deal).sheet)
    return owed


def _table(sheet: ScoreSheet) -> Json:
    """Who sits where in the deal to come, in the order of play."""
    order, names = law_for(sheet.rules, None).order, sheet.next_names
    roles = {Seat.FIVE: "calls trump", Seat.THREE: "", Seat.TWO: "deals"}
    going_on = replace(sheet, deals=tuple(replace(each, winners=()) for each in sheet.deals[-2:]))
    return {
        "seats": [
            {"name": names[seat], "role": roles[seat], "quota": sheet.next_quotas[seat.slot]}
            for seat in order
        ],
        "pulls": outlook(going_on)[1:],
    }


def _result_told(talk: Interview, sheet: Sheet, number: int) -> ToldResult:
    now, names = sheet.before[number - 1], sheet.record.names
    asked_for = particulars.asked_by(now.rules)
    owed = _owing(talk, now)
    trump = trump_of(talk, now.rules) if particulars.TRUMP in asked_for else None
    prompt, shown = "How many tricks did {} take?", list(map(unlike_a_card, names))
    counts = talk.counts("tricks", "Tricks", prompt, shown, HAND_SIZE)
    tricks, last = dict(zip(names, counts, strict=True)), None
    if particulars.LAST in asked_for:
        winners = {name: unlike_a_card(name) for name in names if tricks[name]}
        last = talk.word("last", "Last trick", "Who won the last trick?", winners)
    if talk.step:  # An earlier answer is being changed.
        raise UnansweredError
    return ToldResult(tricks, trump, last, owed)


def _rows(sheet: ScoreSheet) -> list[Json]:
    def cells(line: DealScore) -> list[Json]:
        seats = {name: seat for seat, name in line.names.items()}
        return [
            {"tricks": line.tricks[seat], "quota": line.quotas[seat], "points": line.points[seat]}
            for seat in map(seats.__getitem__, sheet.names)
        ]

    return [{"deal": line.number, "cells": cells(line)} for line in sheet.deals]


class _Entry:
    """The script for one deal, which may be an old one. `results` are all, once it is told."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.results: Sequence[ToldResult] | None = None

    def __call__(self, talk: Interview) -> None:
        sheet, results = self._sheet, self._sheet.results
        numbers = list(map(str, range(1, len(results) + 1)))
        old = next((int(each) for each in talk.given("deal") if each in numbers), None)
        number = old or len(results) + 1
        talk.extras |= {"number": number, "isOld": bool(old), "isOver": False}
        if old and talk.given("remove"):
            self.results = [*results[: old - 1], *results[old:]]
        elif sheet.score.winners and not (old or sheet.record.plays_on or talk.given("on")):
            talk.extras["isOver"] = True
            talk.ask("", [option("Score more deals", on=["yes"])])
        elif number > MOST_DEALS:
            raise InputError(f"A score sheet holds {MOST_DEALS} deals at most. Start another.")
        else:
            result = _result_told(talk, sheet, number)
            self.results = [*results[: number - 1], result, *results[number:]]


def _stepped(sheet: Sheet, talk: Interview, claim: HeldFile) -> Json:
    record, score, version = sheet.record, sheet.score, [checksum(sheet.record.text())[:12]]
    if talk.given("version") != version:
        talk.facts = {"version": version}
    shown = talk.held(entry := _Entry(sheet))
    if entry.results is not None:
        claim.write_text(text := _with_results(record, entry.results).text())
        return _stepped(_read("The sheet", text), Interview(Asked({})), claim) | {"isFresh": True}
    goal = in_force(record.rules, Chapter.POINTS, Chapter.ENDING)
    return shown | {
        "names": record.names,
        "totals": list(score.totals.values()),
        "winners": score.winners,
        "won": outlook(score)[0] if score.winners else "",
        "rows": _rows(score),
        "rules": record.rules.name,
        "goal": [clause.sentence(record.rules) for clause in goal],
    }


def step(store: Store, asked: Asked) -> Json:
    """A deal is saved with its last tap. Taps made on an older state of the sheet are dropped."""
    with store.scores.changing(key := asked.text("sheet")) as claim:
        sheet, talk = _sheet(store, key), Interview(asked)
        seen, tapped, (number, *_) = (
            talk.given("version"),
            talk.given("tricks"),
            talk.given("deal") or [""],
        )
        shown = _stepped(sheet, talk, claim)
    if tapped and not shown.get("isFresh") and seen != shown["facts"]["version"]:
        rows = [row for row in shown["rows"] if str(row["deal"]) == number] or shown["rows"][-1:]
        saved = [str(cell["tricks"]) for row in rows for cell in row["cells"]]
        # Otherwise these very taps were saved, and only the answer was lost.
        shown["problem"] = _CHANGED * (saved[: len(tapped)] != tapped)
        shown["isFresh"] = True
    return shown


def record(store: Store, asked: Asked) -> Json:
    return {"text": _sheet(store, asked.text("sheet")).record.text()}


def delete(store: Store, asked: Asked) -> Json:
    store.scores.remove(asked.text("sheet"))
    return {}
