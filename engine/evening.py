"""A typed evening as a record, and a record as a typed evening."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from threetwofive.common.errors import InputError, located, note
from threetwofive.common.files import FilePath, read_text
from threetwofive.common.wording import listed
from threetwofive.engine.deal import Deal
from threetwofive.engine.match import DRAWS, Match
from threetwofive.engine.mending import likeliest_mend
from threetwofive.engine.notation.evenings import (
    TypedDeal,
    TypedEvening,
    looks_like_an_evening,
    read_evening,
)
from threetwofive.engine.notation.stated_rules import rules_to_use
from threetwofive.engine.phases import STOP, Phase
from threetwofive.engine.record import (
    RECORD,
    Move,
    Record,
    Replay,
    load_record,
    referee,
    states_of,
    totals_of,
)
from threetwofive.engine.storage.rulesets import load_rules
from threetwofive.engine.typed_deal import Reconstruction
from threetwofive.spec import dealing, pulls
from threetwofive.spec.cards import HAND_SIZE, cards_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.own_rules import own_rule
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, PerSeat, Seat

_DOTTED_HAND = re.compile(r"[AKQJT\d-]+(\.[AKQJT\d-]+){3}")


def is_a_match(text: str) -> bool:
    """Whether text is a record or an evening. Positions have a trump too, but no tricks."""
    if re.search(r'"format"\s*:\s*"threetwofive-|"moves"\s*:', text):
        return True
    if not looks_like_an_evening(text) or _DOTTED_HAND.search(text):
        return False
    if re.search(r"(?im)^\W*players\b", text):
        return True
    with suppress(InputError):
        return any(len(deal.tricks) == HAND_SIZE for deal in read_evening(text).deals)
    return False


def _rules_of(typed: TypedEvening, given: Rules | None) -> Rules:
    rules, notes = rules_to_use(given, typed.rules, "")
    if notes and not given:
        raise InputError(f"Its rules, {typed.rules}, are not built in. Give them with `rules=`.")
    if not all(isinstance(entry, dict) for entry in typed.own_rules):
        raise InputError("An own rule here is a JSON object.")
    own = [own_rule(entry, rules.name) for entry in typed.own_rules if isinstance(entry, dict)]
    return rules.adding(own) if own and not given else rules


def rules_in(path: FilePath) -> Rules:
    """Those that a record or an evening states."""
    text = read_text(path, "a record", RECORD.most_bytes)
    if not looks_like_an_evening(text):
        return load_record(path, text).rules
    with located(path):
        return _rules_of(read_evening(text), None)


def load_match(source: Record | Replay | FilePath, rules: Rules | None = None) -> Record:
    """A record keeps its own rules. An evening is read under those given, if any are."""
    if not isinstance(source, str | os.PathLike):
        return load_record(source.record if isinstance(source, Replay) else source)
    return match_in(read_text(source, "a record", RECORD.most_bytes), source, rules)


def match_in(text: str, name: FilePath, rules: Rules | None = None) -> Record:
    """As `load_match`, for text that is at hand. Errors give its `name`."""
    if not looks_like_an_evening(text):
        return load_record(name, text)
    with located(name):
        typed = read_evening(text)
        return record_of(typed, _rules_of(typed, rules))


def _moves_of(typed: TypedDeal, match: Match) -> tuple[list[Move], bool]:
    names = match.sheet.next_names
    try:
        deal = Reconstruction(typed, match.deal, names)
        return deal.moves(), deal.is_ordered
    except InputError as error:
        line = int((re.findall(r"^Line (\d+)", str(error)) or [typed.line])[0])
        text = re.sub(r"(?i)\bseat ([532])\b", lambda seat: names[seat[1]], str(error))
        text = text.replace(". It may ", ". They may ").replace("] It may ", "] They may ")
        error.args = (f"{text} {likeliest_mend(typed, match.deal, names, line)}".strip(),)
        raise


def record_of(typed: TypedEvening, rules: Rules) -> Record:
    moves, unordered = [Move(Phase.DRAW, DRAWS[0])], set()
    match = Match.new(rules, typed.names).after(DRAWS[0])
    for number, deal in enumerate(typed.deals, 1):
        if match.phase != Phase.SHUFFLE:
            fault = "Only the last deal may be unfinished."
            if match.sheet.winners:
                fault = (
                    f"{listed(match.sheet.winners)} has won already. Give rules with a later end."
                )
            raise InputError(f"Line {deal.line}: {fault}")
        more, is_ordered = _moves_of(deal, match)
        unordered |= set() if is_ordered else {number}
        for move in more:
            if move.choice == STOP and not deal.pulls:
                note(
                    f"Deal {number} tells of no pull, so "
                    f"{match.name_in(match.deal.debts[0].puller)} "
                    "is taken to have made none."
                )
            match = match.after(move.choice)
        moves += more
    record = Record(rules, typed.names, ("human",) * len(SEATS), 0, tuple(moves), totals_of(match))
    return replace(record, unordered=frozenset(unordered))


def _rule_lines(rules: Rules) -> Iterator[str]:
    """They never name a file, so that the text stands alone."""
    usual, base = load_rules().settings(), load_rules().name
    changes = [
        f"{name}={value}" for name, value in rules.settings().items() if value != usual[name]
    ]
    try:
        is_named = rules_to_use(None, rules.name, "") == (rules, [])
    except InputError:
        is_named = False
    yield f"Rules: {rules.name if is_named else ' '.join([base, *changes])}"
    for rule in () if is_named else rules.own:
        yield f"Own rule: {json.dumps(rule.to_json(), ensure_ascii=False)}"


def _deal_lines(deal: Deal, names: PerSeat[str], is_ordered: bool) -> Iterator[str]:
    rules, is_over = deal.rules, deal.phase == Phase.OVER
    pulls_first = bool((deal.unshuffled or deal).debts) and pulls.pulls_before_trump(PLAIN, rules)
    if not is_over or (is_ordered and (pulls_first or deal.declined)):
        for seat in SEATS if pulls_first or not is_over else [Seat.FIVE]:
            yield f"Dealt to {names[seat]}: {' '.join(deal.dealt[seat.slot])}"
    elif is_ordered:
        size = dealing.batch_size(PLAIN, rules, 0)
        yield f"First {'five' if size == 5 else size}: {' '.join(deal.dealt[0][:size])}"
    if deal.law.trump or deal.declined:
        yield (
            f"Trump: {deal.law.trump.word if deal.law.trump else ''}{' (declined)' * deal.declined}"
        )
    for label, phase in (("Turned up", Phase.TURN_UP), ("Discards", Phase.DISCARD)):
        if cards := [str(step.choice) for step in deal.steps if step.phase == phase]:
            yield from [f"Kitty: {' '.join(cards_of(deal.kitty))}"] * (phase == Phase.DISCARD)
            yield f"{label}: {' '.join(cards)}"
    yield from (f"{names[victim]} owes {names[puller]}" for puller, victim, _ in deal.owed)
    for puller, victim, taken, returned in deal.exchanges:
        yield (
            f"{names[puller]} pulls {taken} from {names[victim]}"
            + f", returns {returned}" * bool(returned)
        )
    cards = [card for _, card in deal.plays]
    yield from (" ".join(cards[at : at + len(SEATS)]) for at in range(0, len(cards), len(SEATS)))
    yield from ["Unfinished"] * (not is_over)


def evening_text(record: Record) -> str:
    """Annulled deals are left out. The record must be legal."""
    lines, last = [], referee(record)[1]
    for before, move in zip(states_of(record), record.moves, strict=False):
        if (
            move.phase == Phase.PLAY
            and (deal := before.deal.after(move.choice)).phase == Phase.OVER
        ):
            is_ordered = before.deal_number not in record.unordered
            lines += [
                "",
                f"Deal {before.deal_number}",
                *_deal_lines(deal, before.sheet.next_names, is_ordered),
            ]
    if last.phase not in (Phase.DRAW, Phase.SHUFFLE, Phase.OVER):
        lines += [
            "",
            f"Deal {last.deal_number}",
            *_deal_lines(last.deal, last.sheet.next_names, True),
        ]
    return "\n".join(
        [f"Players: {', '.join(last.sheet.names)}", *_rule_lines(record.rules), *lines, ""]
    )
