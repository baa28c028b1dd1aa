"""Reviews to walk through: of a pasted evening, or of one deal of a match in the app."""

from collections.abc import Iterable
from dataclasses import replace

from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.cases import Case, cases_in
from threetwofive.analysis.review.results import DealReview, Review
from threetwofive.analysis.review.reviewer import reviewed
from threetwofive.analysis.review.sentences import story_of
from threetwofive.analysis.trained.player import Trained, is_compiled
from threetwofive.api.arguments import Progress
from threetwofive.api.reviews import reviews
from threetwofive.app import matches
from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Json
from threetwofive.common.wording import listed
from threetwofive.display.review_page import review_json
from threetwofive.display.scenes import unlike_a_card
from threetwofive.display.scores import outlook
from threetwofive.formats.evenings.reader import refereed_text
from threetwofive.formats.records import Record, load_record
from threetwofive.formats.referee import referee
from threetwofive.formats.stated_rules import Unstated
from threetwofive.formats.stored import checksum
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.rules import Rules

MOST_DEALS, _MOST_OWN_TOLD = 60, 3


def _own_mistakes(deal: DealReview, me: str | None) -> list[Json]:
    steps = enumerate(deal.steps)
    wrong = [(at, s) for at, s in steps if s.is_wrong and deal.names and deal.names[s.seat] == me]
    worst = sorted(wrong, key=lambda pair: -(pair[1].loss or 0))[:_MOST_OWN_TOLD]
    return [
        {"step": at, "text": story_of(step, Voice(names=deal.names))} for at, step in sorted(worst)
    ]


def _seating(deal: DealReview) -> list[str]:
    if not deal.names:
        return []
    seats = (f"{deal.names[seat]} in seat {seat}" for seat in order_of_play(deal.rules))
    return [f"In the order of play: {listed(seats)}."]


def _json_of(
    rules: Rules, deals: Iterable[DealReview], me: str | None = None, standing: str = ""
) -> Json:
    found = Review(rules, tuple(deals))
    if not found.deals:
        raise InputError("There is nothing to review: no deal has reached its trump.")
    shown = review_json(found, me)
    for deal, each in zip(found.deals, shown["deals"], strict=True):
        each["own"] = _own_mistakes(deal, me)
        each["facts"] = [*_seating(deal), *each["facts"]]
        each |= {"names": deal.names and deal.names.in_order, "quotas": deal.quotas}
    return {**shown, "rules": stated_json(rules), "standing": standing}


def _for_a_page(record: Record) -> Record:
    return replace(record, names=tuple(map(unlike_a_card, record.names)))


def _of_a_record(progress: Progress, record: Record) -> Json:
    record = _for_a_page(record)
    total, done = sum(1 for _ in cases_in(record)), []
    progress(0, total)
    for deal in reviews(record)[1]:
        done.append(deal)
        progress(len(done), total)
    sheet = referee(record)[0].sheet
    totals = listed(f"{name} {points}" for name, points in sheet.totals.items())
    standing = " ".join([f"Totals: {totals}.", *outlook(sheet) * bool(sheet.winners)])
    return _json_of(record.rules, done, standing=standing)


def _of_pasted_text(progress: Progress, text: str, rules: Rules, store: Store) -> Json:
    """It is kept as a record, so that its review has an address."""
    record = refereed_text(text, "What you pasted", Unstated(rules)).legal_record()
    if record.shuffles > MOST_DEALS:
        raise InputError(f"The app reviews {MOST_DEALS} deals at most. The command takes more.")
    key = record.checksum[:16]
    if not store.evenings.has(key):
        record.save(store.evenings.room_for(key))
    return {"evening": key}


def _of_a_deal(progress: Progress, case: Case, record: Record) -> Json:
    deal = reviewed(case, Trained() if is_compiled() else None, 0)
    return _json_of(record.rules, [deal], record.names[0])


def review(store: Store, asked: Asked) -> Work:
    if asked.has("text"):
        text = asked.text("text").replace("\r\n", "\n").lstrip("\ufeff")
        return Work(
            _of_pasted_text,
            (text, asked.rules(), store),
            checksum(asked.content),
            is_remembered=False,
        )
    if asked.has("evening"):
        record = load_record(store.evenings.kept(asked.text("evening")))
        return Work(_of_a_record, (record,), record.checksum)
    (record, now), number = matches.loaded(store, asked.text("match")), asked.number("deal")
    if not 0 < number <= len(now.sheet.deals):
        raise InputError("A review shows every hand, so it must wait until that deal is over.")
    record = _for_a_page(record)
    case = next(case for case in cases_in(record) if case.number == number)
    return Work(_of_a_deal, (case, record), checksum([asked.text("match"), number]))
