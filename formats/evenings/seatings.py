"""Who sits where, and who follows whom.

The names are written in seats 5, 3 and 2, but under some rules play goes 5, 2, 3. People write them
in the order of play all the same. So each seating that the text leaves open is tried.
"""

from collections.abc import Iterator, Sequence

from threetwofive.common.errors import note
from threetwofive.common.messages import Message, Setting, joined
from threetwofive.common.wording import listed
from threetwofive.formats.evenings.deals import on_line, seat_of
from threetwofive.formats.evenings.mends import mends_for
from threetwofive.formats.evenings.names import written_name
from threetwofive.formats.evenings.readings import EveningReading, Seating, reading_of
from threetwofive.formats.evenings.typed import TypedDeal, TypedEvening
from threetwofive.spec.dealing import turned_round
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

_CHANGED_OVER = {Seat.FIVE: Seat.FIVE, Seat.THREE: Seat.TWO, Seat.TWO: Seat.THREE}


def _first_seats(evening: TypedEvening) -> Iterator[tuple[Seat, ...]]:
    """The seats as listed, unless the first deal shows that the list begins with another player."""
    told, first = evening.players.seats, next(iter(evening.deals), TypedDeal(0))
    free = [seat for seat in SEATS if seat not in told]
    listed = tuple(seat or free.pop(0) for seat in told)
    stated = [(who, seat) for _, (who, seat) in first.seated if isinstance(who, int)]
    opening = [] if first.earlier else first.tricks[:1]
    leads = [(who, Seat.FIVE) for trick in opening for who in trick.players[:1]]
    if any(told) or not stated:
        yield listed
    for who, seat in [*stated, *leads][:1] if not any(told) else ():
        if isinstance(who, int) and (stated or listed[who] != seat):
            yield tuple(SEATS[(at - who + seat.slot) % len(SEATS)] for at in range(len(SEATS)))


def _seatings(evening: TypedEvening, rules: Rules, is_turnable: bool) -> Iterator[Seating]:
    """Those that keep more of what the text says come first."""
    are_open = not {Seat.THREE, Seat.TWO} & set(evening.players.seats)
    for seats in _first_seats(evening):
        pairs = [seats, tuple(map(_CHANGED_OVER.__getitem__, seats))][: 1 + are_open]
        ways = [rules, turned_round(rules)][: 1 + is_turnable]
        found = [Seating(way, each) for each in pairs for way in ways]
        if not evening.order:  # Two changes at once would be a guess.
            found = found[:3]
        # A list that does not begin with the caller goes round the table.
        is_round = seats[0] != Seat.FIVE and not any(evening.players.seats)
        yield from sorted(
            found, key=lambda each: is_round and not _goes_round(each, range(len(SEATS)))
        )


def _goes_round(seating: Seating, players: Sequence[int]) -> bool:
    return any(seating.order == [*players[at:], *players[:at]] for at in range(len(SEATS)))


def _has_the_told_order(evening: TypedEvening, seating: Seating) -> bool:
    people = evening.order.what if evening.order else ()
    order = [seating.seats.index(seat_of(person, seating.seats)) for person in people]
    return not order or _goes_round(seating, order)


def likeliest_reading(
    evening: TypedEvening, rules: Rules, are_rules_stated: bool
) -> EveningReading:
    """The first that is legal, or else the nearest to it. A note tells of any doubt."""
    every = list(_seatings(evening, rules, bool(evening.order) or not are_rules_stated))
    seatings = [each for each in every if _has_the_told_order(evening, each)]
    if evening.order and not seatings:
        raise on_line(evening.order.line, "That order gives one player twice.")
    usual = reading_of(evening, seatings[0])
    is_as_written = evening.order or _goes_round(usual.seating, range(len(SEATS)))
    is_plain = usual.seating.rules == rules or evening.order
    if not (usual.slip or usual.turned_tricks) and (
        (is_as_written and is_plain) or not evening.deals
    ):
        return usual
    readings = [usual, *(reading_of(evening, each) for each in seatings[1:])]
    legal = sorted(
        (each for each in readings if not each.slip), key=lambda each: each.turned_tricks
    )
    if not legal:
        return _nearest_to_legal(evening, readings)
    best, *others = legal
    rival = next(
        (each.seating for each in others if each.turned_tricks == best.turned_tricks), None
    )
    if rival or best is not usual or not is_plain:
        _tell(evening.players.names, best.seating, rival, rules)
    return best


def _nearest_to_legal(evening: TypedEvening, failed: Sequence[EveningReading]) -> EveningReading:
    """With its mends in its message. An earlier seating wins unless only a later can be mended."""
    first = failed[0]
    further = [
        each for each in failed if each.line > first.line or str(each.slip) == str(first.slip)
    ]
    for reading in further:
        if reading.is_only_a_gap:
            return reading
    for reading in further:
        if reading.slip and (mends := mends_for(evening, reading)):
            reading.slip.message = joined([reading.slip.message, mends])
            return reading
    return max(further, key=lambda reading: reading.line)


def _tell(names: Sequence[str], seating: Seating, rival: Seating | None, rules: Rules) -> None:
    seated = listed(f"{names[seating.seats.index(seat)]} in seat {seat}" for seat in SEATS)
    order = ", ".join(names[at] for at in seating.order)
    read = f"This is read with {seated}, and play going {order}"
    if seating.rules != rules:
        read = Message(read, " (", Setting("play-direction", seating.rules.play_direction), ")")
    if rival is None:
        note(Message(read, ", as the names in it show."))
    elif rival.order != seating.order:
        other = ", ".join(written_name(names[at]) for at in rival.order)
        note(Message(read, f". If play went the other way round, add the line Order: {other}"))
    else:
        line = players_line(names, rival.seats)
        note(Message(read, f". If {names[rival.seats.index(Seat.TWO)]} dealt first, write {line}"))


def players_line(names: Sequence[str], seats: Sequence[Seat]) -> str:
    seated = (f"{written_name(name)} ({seat})" for name, seat in zip(names, seats, strict=True))
    return f"Players: {', '.join(seated)}"
