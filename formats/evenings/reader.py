"""Reading a match from a file or a text, whether it is a record or a typed evening."""

import os
import re
import warnings
from contextlib import suppress
from dataclasses import replace

from threetwofive.common.encodings import saved_text, stored_text
from threetwofive.common.errors import InputError, located, note
from threetwofive.common.files import FilePath, read_bytes
from threetwofive.common.messages import Message
from threetwofive.common.wording import listed
from threetwofive.engine.passages import ImpossibleEventError
from threetwofive.formats.evenings.lines import looks_like_an_evening, read_evening
from threetwofive.formats.evenings.readings import EveningReading
from threetwofive.formats.evenings.seatings import likeliest_reading
from threetwofive.formats.evenings.typed import TypedEvening
from threetwofive.formats.notation.lines import as_typed
from threetwofive.formats.positions import pbn
from threetwofive.formats.positions.entries import Entry
from threetwofive.formats.positions.files import entries_of
from threetwofive.formats.positions.reader import gathered, parts_of
from threetwofive.formats.positions.streams import ZIP
from threetwofive.formats.records import RECORD, Record, load_record, totals_of
from threetwofive.formats.referee import Fault, Replay, referee
from threetwofive.formats.rulesets import pasted_rules
from threetwofive.formats.stated_rules import RulesChoice, rules_to_use
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.clause import Chapter
from threetwofive.spec.own_rules import own_rule
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

_DOTTED_HAND = re.compile(r"[AKQJT\d-]+(\.[AKQJT\d-]+){3}")
_NO_MATCH = "and not the record of a match or a typed evening."
_ENOUGH_TO_TELL, _LINES_TO_TELL = 1 << 16, 200


def is_a_match(text: str) -> bool:
    """Whether text is a record or an evening. Positions have a trump too, but no tricks."""
    if re.search(r'"format"\s*:\s*"threetwofive-|"moves"\s*:', text):
        return True
    if not looks_like_an_evening(text):
        return False
    lines = list(map(as_typed, text.splitlines()))
    if any(_DOTTED_HAND.search(line) and not re.match(r"(?i)\W*dealt to", line) for line in lines):
        return False
    if any(re.match(r"(?i)\W*players\b", line) for line in lines):
        return True
    with suppress(InputError):
        return any(len(deal.tricks) >= HAND_SIZE - 1 for deal in read_evening(text).deals)
    return False


def is_an_evening(given: str) -> bool:
    """Whether a string is itself an evening, and not the name of a file."""
    return (
        "\n" in given
        and len(given) <= RECORD.most_bytes
        and looks_like_an_evening(given)
        and is_a_match(given)
    )


def _rules_of(typed: TypedEvening, choice: RulesChoice) -> Rules:
    rules, notes = rules_to_use(choice, typed.rules, "")
    if not all(isinstance(entry, dict) for entry in typed.own_rules):
        raise InputError("An own rule here is a JSON object.")
    own = [own_rule(entry, rules.name) for entry in typed.own_rules if isinstance(entry, dict)]
    for each in () if own else notes:
        note(each)
    return rules.adding(own) if own and not isinstance(choice, Rules) else rules


def _text_of(path: FilePath) -> str:
    data = read_bytes(path, "a record", RECORD.most_bytes)
    if data.startswith(ZIP):
        raise InputError(f"{path} is a workbook or an archive, {_NO_MATCH}")
    return (stored_text if b'"threetwofive-' in data else saved_text)(data, path)


def _other_kind(text: str) -> str:
    """What a text is that was given for a match, if it is something else that we read."""
    start = "\n".join(text[:_ENOUGH_TO_TELL].splitlines()[:_LINES_TO_TELL])
    if is_a_match(text):
        return ""
    if any(map(pbn.has_a_tag, start.splitlines())) and '"' in start:
        return "a file of deals in PBN"
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        if any(map(_has_three_hands, entries_of(start))):
            return "a file of positions"
        if "=" in start and pasted_rules(text):
            return "a ruleset"
    return ""


def _has_three_hands(entry: Entry) -> bool:
    with suppress(InputError):
        fields = gathered(parts_of(entry))
        return all(seat in fields and "." in fields[seat][0] for seat in SEATS)
    return False


def _typed_or_stored(text: str, name: FilePath) -> TypedEvening | Record:
    is_typed = looks_like_an_evening(text)
    try:
        if not is_typed:
            return load_record(name, text)
        with located(name):
            return read_evening(text)
    except InputError:
        if kind := _other_kind(text):
            raise InputError(f"{name} is {kind}, {_NO_MATCH}") from None
        if not is_typed and text.strip() and "{" not in text:
            raise InputError(
                f"{name} is neither a record nor a typed evening, "
                "whose deals each have a line such as Trump: spades."
            ) from None
        raise


def rules_in(path: FilePath) -> Rules:
    """Those that a record or an evening states."""
    found = _typed_or_stored(_text_of(path), path)
    with located(path):
        return found.rules if isinstance(found, Record) else _rules_of(found, None)


def refereed(
    source: Record | Replay | FilePath, rules: Rules | None = None, keeps_its_rules: bool = False
) -> Replay:
    """Under the rules given, if any are, unless it is a record that keeps its own."""
    if isinstance(source, Replay) and source.fault and source.fault.line:
        return source  # Its record stops short of the fault.
    if isinstance(source, str) and is_an_evening(source):
        return _of_an_evening(read_evening(source), "The evening", rules)
    if isinstance(source, str | os.PathLike):
        found = _typed_or_stored(_text_of(source), source)
        if isinstance(found, TypedEvening):
            return _of_an_evening(found, source, rules)
        source = found
    record = load_record(source.record if isinstance(source, Replay) else source)
    if rules is None or rules == record.rules:
        return referee(record)[0]
    if keeps_its_rules:
        raise InputError(f"The record was played under its own rules, {record.rules.name}.")
    return referee(replace(record, rules=rules), check_totals=False)[0]


def refereed_text(text: str, name: FilePath, rules: RulesChoice = None) -> Replay:
    """For text that is at hand. A record keeps its own rules, and errors give the `name`."""
    found = _typed_or_stored(text, name)
    return referee(found)[0] if isinstance(found, Record) else _of_an_evening(found, name, rules)


def _of_an_evening(evening: TypedEvening, name: FilePath, rules: RulesChoice) -> Replay:
    with located(name):
        is_stated = bool(evening.rules) or isinstance(rules, Rules)
        return _replay_of(evening, likeliest_reading(evening, _rules_of(evening, rules), is_stated))


def _replay_of(evening: TypedEvening, reading: EveningReading) -> Replay:
    """A card that breaks a rule of play is a fault. Any other slip is raised."""
    rules, slip = reading.seating.rules, reading.slip
    rules_of_play = [
        clause.name for clause in rules.clauses.of(Chapter.DUTIES, Chapter.RETURN_LIMITS)
    ]
    if slip and not (isinstance(slip, ImpossibleEventError) and slip.clause in rules_of_play):
        raise slip
    first, *_, last = reading.matches[0], *reading.matches
    won_in = next((line.number for line in last.sheet.deals if line.winners), None)
    record = Record(
        rules,
        evening.players.names,
        evening.played_by,
        evening.seed,
        tuple(reading.moves),
        totals_of(last),
        tuple(evening.packs),
        first.sheet.start,
        plays_on=won_in is not None and last.deal_number > won_in,
    )
    if isinstance(slip, ImpossibleEventError):
        as_played = " If it really happened, write that deal as its Tricks: line alone."
        slip.message = Message(slip.message, as_played)
        fault = Fault.of(slip, len(reading.moves) + slip.at + 1, last.sheet.next_number)
        return Replay(record, last.sheet, replace(fault, line=reading.line))
    for typed, match in zip(evening.deals, reading.matches, strict=False):
        if typed.number not in (None, number := match.sheet.next_number):
            note(f"Line {typed.line} says deal {typed.number}, but it is taken as deal {number}.")
        if len(typed.tricks) == typed.trick_count == HAND_SIZE - 1 and not (
            typed.claim or typed.is_unfinished
        ):
            last_line = typed.tricks[-1].line
            note(f"Line {last_line} is a ninth trick, so the cards left are taken as the tenth.")
    if record.plays_on:
        note(
            f"{listed(last.sheet.winners)} won the match in deal {won_in}. "
            "The deals after it are scored too."
        )
    if first.sheet.start.totals is None:
        note(
            f"This begins at deal {first.deal_number}, and the totals count from there. "
            "For those of the match, put a line such as Totals: 4, 0, 1 before it."
        )
    return Replay(record, last.sheet)
