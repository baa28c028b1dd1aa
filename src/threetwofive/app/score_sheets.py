"""Keep score for a game with real cards. A sheet is a record that tells only each deal's result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from threetwofive.app.interviews import Interview, option, trump_of
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError, located
from threetwofive.common.files import read_text
from threetwofive.common.frozen import Json
from threetwofive.common.safe_files import HeldFile
from threetwofive.common.wording import counted, listed
from threetwofive.display.scenes import unlike_a_card
from threetwofive.display.scores import as_it_was_won, outlook, totals_text
from threetwofive.engine.events import Event, Forgotten, Move
from threetwofive.engine.match import DRAWS, Match
from threetwofive.engine.score import DealScore, ScoreSheet, checked_names
from threetwofive.engine.tricks import law_for
from threetwofive.formats.openings import Opening, ToldWord
from threetwofive.formats.records import RECORD, Record, load_record, totals_of
from threetwofive.formats.referee import Dealing, dealing_of, dealings_in
from threetwofive.formats.stored import checksum
from threetwofive.spec import particulars, pulls
from threetwofive.spec.cards import HAND_SIZE, Trump
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.logic import PLAIN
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
    asked: Sequence[tuple[str, str]] = ()  # Each such pair that had the choice, whatever it chose.

    @classmethod
    def of(cls, dealing: Dealing) -> "ToldResult":
        end, name = dealing.replay.end, dealing.before.name_in
        moments = (each.before for each in dealing.replay.passages)
        debts = [each.debts[0] for each in moments if each.phase == Phase.DEBT]
        return cls(
            {name(seat): end.tricks[seat.slot] for seat in SEATS},
            end.law.trump,
            end.last_winner and name(end.last_winner),
            [(name(puller), name(victim)) for puller, victim, _ in end.owed],
            [(name(puller), name(victim)) for puller, victim, _ in debts],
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
            asked=[(names[puller], names[victim]) for puller, victim in self.asked],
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


def _with_results(record: Record, results: Iterable[ToldResult], talk: Interview) -> Record:
    moves: list[Event] = [Move(Phase.DRAW, DRAWS[0])]
    now, plays_on = record.before_the_draw().after(DRAWS[0]), False
    for result in results:
        plays_on, now = bool(now.sheet.winners), _at_a_shuffle(now)
        moves += (events := _with_new_debts(talk, now, result).events(now))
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


def sheets(store: Store, asked: Asked) -> Json:
    def about(key: str) -> Json:
        record, results, _ = found = _sheet(store, key)
        deals = counted(len(results), "deal")
        words = f"{key[:10]}: {totals_text(found.score)} after {deals}, under {record.rules.name}."
        return {"about": words, "names": record.names}

    return {"sheets": store.scores.listed(about, _LISTED)}


def new(store: Store, asked: Asked) -> Json:
    """The names are those of the first deal's seats 5, 3 and 2."""
    record = Record(refuse_impossible(asked.rules()), _names(asked), PEOPLE, 0)
    if not store.scores.has(key := asked.new_key()):
        _with_results(record, [], Interview(asked)).save(store.scores.room_for(key))
    return {"sheet": key}


def _names(asked: Asked) -> tuple[str, ...]:
    names = [name.strip() for name in asked.texts("names")]
    if not all(names) or len({name.casefold() for name in names}) != len(SEATS):
        raise InputError("Give three different names.")
    return checked_names(names)


def rename(store: Store, asked: Asked) -> Json:
    """The facts that ask `step` for these names, since other seats may bring other debts."""
    names = _names(asked)
    return {"version": _version(_sheet(store, asked.text("sheet"))), "names": names}


def _renamed(sheet: Sheet, names: tuple[str, ...]) -> tuple[Record, list[ToldResult]]:
    """A name that is kept keeps its tricks, even in another seat. A new one takes those left."""
    before = sheet.record.names
    fresh = (name for name in names if name not in before)
    now = {name: name if name in names else next(fresh) for name in before}
    return replace(sheet.record, names=names), [each.renamed(now) for each in sheet.results]


def _pays_or_owes(talk: Interview, now: Match, debt: pulls.Debt, is_again: bool = False) -> str:
    by, of = (unlike_a_card(now.name_in(seat)) for seat in debt[:2])
    (pull, _, _, from_), number = pulls.words_for(now.rules), now.deal_number
    answers = {PAY: f"{by} {pull}s", OWE: f"{of} owes {counted(debt.cards, 'trick')}"}
    asks = f"{by} {pull} {counted(debt.cards, 'card')} {from_} {of}, or are they owed as tricks?"
    if not is_again:
        return talk.word(f"debt{debt.puller}{debt.victim}", "Debt", f"Does {asks}", answers)
    prompt = f"That brings a new debt to deal {number}. Does {asks}"
    return talk.word(f"debt\n{number}\n{by}\n{of}", f"Debt in deal {number}", prompt, answers)


def _owing(
    now: Match, answer: Callable[[pulls.Debt], str], show: Callable[[ScoreSheet], object]
) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Who owed, and who was asked. The sheet is shown anew, since owing changes the quotas."""
    deal, owed, asked = now.deal.after(None), [], []
    show(now.sheet)
    while not deal.has_begun:
        choice = None
        if deal.phase == Phase.DEBT:
            choice = answer(debt := deal.debts[0])
            asked.append((now.name_in(debt.puller), now.name_in(debt.victim)))
            owed += asked[-1:] * (choice == OWE)
        deal = deal.after(choice)
        if choice == OWE:
            show(now.reaching(deal).sheet)
    return owed, asked


def _with_new_debts(talk: Interview, now: Match, result: ToldResult) -> ToldResult:
    """An answer stands for as long as its debt does. One that was never given is asked for."""

    def answer(debt: pulls.Debt) -> str:
        if (pair := (now.name_in(debt.puller), now.name_in(debt.victim))) in result.asked:
            return OWE if pair in result.owed else PAY
        return _pays_or_owes(talk, now, debt, is_again=True)

    if not pulls.quotas_after_owing.in_force(PLAIN, now.rules):
        return result
    return result._replace(owed=_owing(now, answer, lambda _: None)[0])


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
    owed, asked = _owing(
        now, partial(_pays_or_owes, talk, now), lambda score: talk.extras.update(_table(score))
    )
    trump = trump_of(talk, now.rules) if particulars.TRUMP in asked_for else None
    prompt, shown = "How many tricks did {} take?", list(map(unlike_a_card, names))
    counts = talk.counts("tricks", "Tricks", prompt, shown, HAND_SIZE)
    tricks, last = dict(zip(names, counts, strict=True)), None
    if particulars.LAST in asked_for:
        winners = {name: unlike_a_card(name) for name in names if tricks[name]}
        last = talk.word("last", "Last trick", "Who won the last trick?", winners)
    return ToldResult(tricks, trump, last, owed, asked)


def _rows(sheet: ScoreSheet) -> list[Json]:
    def cells(line: DealScore) -> list[Json]:
        seats = {name: seat for seat, name in line.names.items()}
        return [
            {"tricks": line.tricks[seat], "quota": line.quotas[seat], "points": line.points[seat]}
            for seat in map(seats.__getitem__, sheet.names)
        ]

    owed = {
        line.number + 1: [
            f"{line.names[of]} owed {line.names[by]} {counted(due, 'trick')}."
            for by, of, due in line.owed
        ]
        for line in sheet.deals
    }
    return [
        {"deal": line.number, "cells": cells(line), "owed": owed.get(line.number, [])}
        for line in sheet.deals
    ]


class _Entry:
    """The script for one deal, which may be an old one. Once it is told, `record` has it."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.record: Record | None = None
        self.changed = ""  # What became of an old deal.

    def __call__(self, talk: Interview) -> None:
        sheet, results = self._sheet, self._sheet.results
        numbers = list(map(str, range(1, len(results) + 1)))
        old = next((int(each) for each in talk.given("deal") if each in numbers), None)
        number = old or len(results) + 1
        talk.extras |= {"number": number, "isOld": bool(old), "isOver": False}
        if talk.given("names"):
            talk.tell("New names", listed(map(unlike_a_card, talk.given("names"))), names=[])
            self._finish(talk, *_renamed(sheet, _names(Asked({"names": talk.given("names")}))))
        elif old and talk.given("remove"):
            self.changed = f"Deal {old} is removed."
            self._finish(talk, sheet.record, [*results[: old - 1], *results[old:]])
        elif sheet.score.winners and not (old or sheet.record.plays_on or talk.given("on")):
            talk.extras["isOver"] = True
            talk.ask("", [option("Score more deals", on=["yes"])])
        elif number > MOST_DEALS:
            raise InputError(f"A score sheet holds {MOST_DEALS} deals at most. Start another.")
        else:
            result = _result_told(talk, sheet, number)
            self.changed = f"Deal {old} is corrected." if old else ""
            self._finish(talk, sheet.record, [*results[: number - 1], result, *results[number:]])

    def _finish(self, talk: Interview, record: Record, results: Sequence[ToldResult]) -> None:
        record = _with_results(record, results, talk)
        if not talk.step:  # Otherwise an earlier answer is being changed.
            self.record = record


def _version(sheet: Sheet) -> list[str]:
    return [checksum(sheet.record.text())[:12]]


def _undone(sheet: Sheet, talk: Interview, claim: HeldFile) -> Sheet:
    """The page hands back the sheet as it was before a tap, if nothing has changed it since."""
    undoes, before = talk.facts.pop("undoes", []), talk.facts.pop("before", [])
    if before and undoes == _version(sheet):
        sheet = _read("The sheet", before[0])
        claim.write_text(sheet.record.text())
    return sheet


def _stepped(sheet: Sheet, talk: Interview, claim: HeldFile) -> Json:
    record, score, version = sheet.record, sheet.score, _version(sheet)
    if talk.given("version") != version:
        talk.facts = {"version": version}
    shown = talk.held(entry := _Entry(sheet))
    if entry.record:
        claim.write_text(text := entry.record.text())
        shown = _stepped(_read("The sheet", text), Interview(Asked({})), claim)
        undo = {"undoes": shown["facts"]["version"], "before": [record.text()]}
        return shown | {"isFresh": True, "undo": undo, "changed": entry.changed}
    goal = in_force(record.rules, Chapter.POINTS, Chapter.ENDING)
    return shown | {
        "names": record.names,
        "totals": list(score.totals.values()),
        "winners": score.winners,
        "won": outlook(score)[0] if score.winners else "",
        "extra": len(score.deals) - len(as_it_was_won(score).deals),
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
        is_an_undo = bool(talk.given("undoes"))
        shown = _stepped(_undone(sheet, talk, claim), talk, claim)
    if is_an_undo and seen != shown["facts"]["version"]:
        return shown | {"problem": _CHANGED, "isFresh": True}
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
