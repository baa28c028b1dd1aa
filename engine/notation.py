"""Reading a position from its one-line notation, and refusing one that cannot be."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from threetwofive.engine.exchanges import Exchange, exchanged
from threetwofive.engine.position import NO_TRICKS, Position
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.typed import (
    SEAT_WORDS,
    read_cards,
    read_seat,
    read_trump,
    tidy,
    tidy_hand,
)
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, Trump, cards_of, set_of
from threetwofive.spec.errors import (
    IllegalMoveError,
    InputError,
    counted,
    listed,
    quoted,
    suggestion,
)
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.seats import SEATS, Seat, Split
from threetwofive.spec.trumps import may_name, nameable_trumps

PositionLike: TypeAlias = Position | str

EXAMPLE = "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"
_DETAILS = ("trump", "lead", "won", "trick", "pulls")
#: Every way to name a field, in upper case, and the field that it names.
FIELD_WORDS = {
    **SEAT_WORDS,
    **{name.upper(): name for name in _DETAILS},
    **{"TRUMPS": "trump", "LEADER": "lead", "PULL": "pulls"},
}
_LABEL = re.compile(rf"(?:SEAT\s*)?({'|'.join(FIELD_WORDS)})\s*[:=]")
_STRAY_LABEL = re.compile(r"\b(?!(?:[SHDC]|SPADES|HEARTS|DIAMONDS|CLUBS)\b)(\w+)\s*[:=]")
_DOTTED_HAND = re.compile(r"[^\s.,;|/]*(?:\.[^\s.,;|/]*)+")
_SEAT = "|".join(SEAT_WORDS)
_EXCHANGE = re.compile(rf"[\s,;/|]*({_SEAT})[\s,]+({_SEAT})[\s,]+(.*?)(?=[;/|]|\b(?:{_SEAT})\b|$)")


def labelled_parts(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The bare hands that open a text, and the (field, value) pairs after them."""
    start, *rest = _LABEL.split(tidy(text))
    for part in (start, *rest[1::2]):
        if (":" in part or "=" in part) and (stray := _STRAY_LABEL.search(part)):
            hint = suggestion(stray[1].replace("TRICKS", "WON"), (*SEATS, *_DETAILS))
            raise InputError(f"{quoted(stray[1].lower())} is not a field of a position. {hint}")
    bare = _bare_hands(start) if start.strip() else []
    fields = []
    for word, value in zip(rest[::2], rest[1::2], strict=True):
        name = FIELD_WORDS[word]
        if name in _DETAILS and "." in value and (hands := _DOTTED_HAND.findall(value)):
            bare += [hand for hand in hands if hand.count(".") > 1]
            value = _DOTTED_HAND.sub(lambda hand: hand[0] * (hand[0].count(".") == 1), value)
        fields.append((name, value))
    return bare, fields


def _bare_hands(text: str) -> list[str]:
    if "." not in text:
        return [hand for hand in re.split(r"[;|/\n]", text) if hand.strip()]
    hands = re.split(r"[\s,;|/]+", text.strip(" ,;|/\t\r\n"))
    if all(hand.count(".") == 3 for hand in hands):
        return hands
    return re.split(r"[\s,;|/]+", re.sub(r"\s*\.\s*", ".", text).strip(" ,;|/\t\r\n"))


def read_position(text: PositionLike, rules: Rules, trump: object = None) -> Position:
    """The position that a text describes. A `trump` given here wins over one in the text."""
    if isinstance(text, Position):
        if trump is None and text.law is law_for(rules, text.trump):
            return text
    elif not isinstance(text, str):
        raise InputError(f"A position is text such as {EXAMPLE}, not {quoted(text)}.")
    bare, pairs = labelled_parts(str(text))
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        raise InputError(f"{next(n for n in names if names.count(n) > 1)}: is given twice.")
    if bare:
        unlabelled = [seat for seat in SEATS if seat not in fields]
        if len(bare) > len(unlabelled) or len(bare) + len(SEATS) - len(unlabelled) < 2:
            found = quoted(" ".join(bare).strip())
            raise InputError(f"Cannot find three hands in {found}. A position looks like {EXAMPLE}")
        fields.update(zip(unlabelled, bare, strict=False))
    return _from_fields(fields, refuse_impossible(rules), trump)


def _from_fields(fields: Mapping[str, str], rules: Rules, trump: object) -> Position:
    details = {name: fields[name] for name in _DETAILS if fields.get(name, "").strip(" ,;-\t\n")}
    trump = details.get("trump") if trump is None else trump
    law = law_for(rules, None if trump is None else nameable_trump(trump, rules))
    leader = read_seat(details["lead"].strip()) if "lead" in details else Seat.FIVE
    trick = read_cards(details["trick"]) if "trick" in details else ()
    if len(trick) >= len(SEATS):
        raise InputError(f"trick: holds at most two cards, not {len(trick)}.")
    hands = _hands(fields, law, trick)
    size = _even_size(hands, law.turns[leader][: len(trick)])
    split = _tricks_won(details["won"], size) if "won" in details else NO_TRICKS
    if "pulls" in details and (trick or split != NO_TRICKS):
        raise InputError(
            "pulls: belongs before the first lead, so it cannot go with trick: or won:. "
            "Write the hands as they stand now, or play on with --after."
        )
    exchanges = _exchanges(details["pulls"]) if "pulls" in details else ()
    position = Position(law, hands, leader, trick, split)
    return _replayed(position, exchanges) if trick or exchanges else position


def nameable_trump(text: object, rules: Rules) -> Trump:
    trump = read_trump(text)
    if not may_name(PLAIN, rules, trump.number):
        raise IllegalMoveError(
            f"The rules {rules.name} do not allow {trump.word}. {may_name.cited(rules)}",
            may_name.name,
        )
    return trump


def check_in_pack(cards: CardSet, law: TrickLaw, place: str) -> None:
    if outside := cards & ~law.pack:
        raise InputError(
            f"{cards_of(outside)[0]} ({place}) is not in the pack, "
            f"which has sevens={law.rules.sevens}."
        )


def read_hands(fields: Mapping[str, str], law: TrickLaw, trick: CardSet = 0) -> dict[Seat, CardSet]:
    """The hands that are given, with no card twice or from outside the pack."""
    hands: dict[Seat, CardSet] = {}
    seen = trick
    for seat in SEATS:
        if seat not in fields:
            continue
        try:
            hand = tidy_hand(fields[seat])
        except InputError as error:
            raise InputError(f"Seat {seat}: {error}") from None
        if hand & ~law.pack:
            check_in_pack(hand, law, f"seat {seat}")
        if hand & seen:
            card = cards_of(hand & seen)[0]
            other = next((f"seat {s}" for s, cards in hands.items() if card.bit & cards), "trick:")
            raise InputError(f"{card} is there twice: in {other} and in seat {seat}.")
        hands[seat], seen = hand, seen | hand
    return hands


def _hands(fields: Mapping[str, str], law: TrickLaw, trick: tuple[Card, ...]) -> tuple[int, ...]:
    on_table = set_of(trick)
    if on_table.bit_count() < len(trick):
        raise InputError(f"{trick[0]} is there twice in trick:.")
    check_in_pack(on_table, law, "trick:")
    hands = read_hands(fields, law, on_table)
    if len(hands) == len(SEATS):
        return tuple(hands.values())
    missing = [seat for seat in SEATS if seat not in hands]
    rest = law.pack & ~on_table & ~sum(hands.values())
    if not hands:
        raise InputError(f"The position has no hands. One looks like {EXAMPLE}")
    if len(missing) > 1 or rest.bit_count() > HAND_SIZE:
        raise InputError(
            f"There is no hand for seat {listed(missing, 'or')}. One hand may be left out, "
            "but only where the rest of the pack is that hand."
        )
    return tuple(hands.get(seat, rest) for seat in SEATS)


def _even_size(hands: tuple[CardSet, ...], have_played: tuple[Seat, ...]) -> int:
    sizes = [hands[seat.slot].bit_count() + (seat in have_played) for seat in SEATS]
    if sizes[0] == sizes[1] == sizes[2] and 0 < sizes[0] <= HAND_SIZE:
        return sizes[0]
    if not any(sizes):
        raise InputError("The hands are empty: there is nothing left to play.")
    held = listed(
        f"seat {seat} has {counted(hands[seat.slot].bit_count(), 'card')}"
        + (" and one in trick:" if seat in have_played else "")
        for seat in SEATS
    )
    raise InputError(f"The hands are uneven: {held}.")


def _tricks_won(text: str, tricks_left: int) -> Split:
    numbers = re.split(r"[\s,;/.|-]+", text.strip(" ,;.|\t\r\n()[]"))
    if len(numbers) != len(SEATS) or not all(n.isdecimal() and len(n) < 4 for n in numbers):
        raise InputError(
            f"won: takes the tricks of seats 5, 3 and 2, such as won:1,2,0, "
            f"not {quoted(text.strip())}."
        )
    split = tuple(map(int, numbers))
    if sum(split) + tricks_left != HAND_SIZE:
        raise InputError(
            f"won: adds up to {sum(split)}, but with {counted(tricks_left, 'trick')} left to "
            f"play it must add up to {HAND_SIZE - tricks_left}."
        )
    return split


def _exchanges(text: str) -> tuple[Exchange, ...]:
    text = " ".join(text.split())
    found = [(by, of, read_cards(cards)) for by, of, cards in _EXCHANGE.findall(text)]
    if _EXCHANGE.sub("", text).strip(" ,;/|") or any(len(c) not in (1, 2) for _, _, c in found):
        raise InputError(
            "pulls: takes puller, victim, card taken and card returned, as in "
            f"pulls:5,3,KH,9D/5,3,AC, not {quoted(text)}."
        )
    return tuple(Exchange(read_seat(by), read_seat(of), *cards) for by, of, cards in found)


def _replayed(position: Position, exchanges: tuple[Exchange, ...]) -> Position:
    """The position with its exchanges made, once they and its trick prove legal."""
    hands, trick = position.masks, position.trick
    faults = {}
    trumps = [position.trump] if position.trump else nameable_trumps(position.rules)
    for trump in trumps:
        law = law_for(position.rules, trump)
        try:
            for count, (seat, card) in enumerate(
                zip(law.turns[position.leader], trick, strict=False)
            ):
                law.check_play(seat, position.masks[seat.slot] | card.bit, trick[:count], card)
            if exchanges:
                hands = exchanged(law, position.masks, exchanges)
        except IllegalMoveError as error:
            faults[trump] = error
    for trump, fault in faults.items():
        when = "" if len(faults) == len(trumps) else f" with {trump.word} as trump"
        field = "trick:" if trick else "pulls:"
        raise IllegalMoveError(f"{field} breaks the rules{when}. {fault}", fault.clause)
    return Position(position.law, hands, position.leader, trick, position.split, exchanges)
