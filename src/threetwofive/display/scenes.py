"""What the card table is given to draw. The shapes are those that `web/table.js` describes."""

import re
from collections.abc import Iterable, Mapping, Sequence

from threetwofive.common.frozen import Json
from threetwofive.common.wording import counted
from threetwofive.display.positions import past_texts
from threetwofive.display.screen import trump_words
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw
from threetwofive.engine.view import View
from threetwofive.solvers.search.solution import CardValue
from threetwofive.spec.cards import Card, cards_of
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS, Seat

#: Black and red take turns, so that neighbouring suits are told apart at a glance.
_SUITS_IN_TURN = (0, 1, 3, 2)


def groups_of(law: TrickLaw) -> list[list[Card]]:
    """The pack as a hand is sorted: trumps first, and each suit from its strongest card."""
    first = _SUITS_IN_TURN.index(law.trump_number) if law.trumps else 0
    return [law.ranked[suit] for suit in _SUITS_IN_TURN[first:] + _SUITS_IN_TURN[:first]]


def pack_of(law: TrickLaw) -> Json:
    return {
        "groups": groups_of(law),
        "trumps": cards_of(law.trumps),
        "remarks": {card: why for card in cards_of(law.pack) for why in law.promotions([card])},
        "words": trump_words(law.trump),
    }


def around(law: TrickLaw, near: Seat) -> list[Seat]:
    """The near seat, and those on its left and its right."""
    _, following, last = law.turns[near]
    is_clockwise = law.rules.play_direction == "clockwise"
    return [near, following, last] if is_clockwise else [near, last, following]


def order_text(law: TrickLaw) -> str:
    return f"Order of play: {', '.join(law.order)}"


def tricks_in(law: TrickLaw, plays: Sequence[tuple[Seat, Card]]) -> list[Json]:
    """The last of them has no winner if it is still being played."""
    tricks = []
    for first in range(0, len(plays), len(SEATS)):
        seats, cards = zip(*plays[first : first + len(SEATS)], strict=True)
        winner = law.winner(seats[0], cards) if len(cards) == len(SEATS) else ""
        tricks.append({"plays": plays[first : first + len(SEATS)], "winner": winner})
    return tricks


def _on_the_table(now: Position, before: Position) -> Json:
    """The trick in progress, or else the one just won."""
    leader, cards = now.leader, now.trick
    if before.tricks_left > now.tricks_left and before.trick and not now.trick:
        leader, cards = before.leader, before.trick + cards_of(sum(before.masks) & ~sum(now.masks))
    plays = list(zip(now.law.turns[leader], cards, strict=False))
    return tricks_in(now.law, plays)[0] if plays else {"plays": [], "winner": ""}


def open_scene(
    now: Position,
    before: Position,
    values: Iterable[CardValue] = (),
    names: Mapping[Seat, str] | None = None,
    near: Seat = Seat.FIVE,
) -> Json:
    """All three hands, with each card's guarantee and its tricks under best play."""
    seat = now.to_play
    figures = {card: (sure, split[seat]) for card, sure, split in values}
    pulled = [now.exchanges[-1].taken] if now.awaits_return else []
    return {
        "pack": pack_of(now.law),
        "seats": [
            {
                "seat": each,
                "name": names[each] if names else f"Seat {each}",
                "note": f"won {now.won[each]}",
                "cards": now.hands[each],
                "isPickable": True,
            }
            for each in around(now.law, near)
        ],
        "trick": _on_the_table(now, before),
        "facts": [trump_words(now.trump), order_text(now.law), *past_texts(now)],
        "onTurn": None if now.is_over else seat,
        "playable": list(figures),
        "values": {
            card: {
                "lines": [str(sure), str(best)],
                "label": f"guarantees {sure}, and takes {best} under best play",
                "isBest": (sure, best) == max(figures.values()),
            }
            for card, (sure, best) in figures.items()
        },
        "marks": dict.fromkeys(pulled, "pulled"),
    }


def after_a_trick(scene: Json) -> str:
    """Who has just won, and with what."""
    winner, plays = scene["trick"]["winner"], dict(scene["trick"]["plays"])
    names = {each["seat"]: each["name"] for each in scene["seats"]}
    return f"{names[winner]} won that trick with {plays[winner]}. " if winner else ""


def _new_cards(view: View) -> dict[Card, str]:
    """Those that have come to the hand since it was dealt, until its first card is played."""
    marks = dict.fromkeys(cards_of(view.kitty * (view.phase == Phase.DISCARD)), "pulled")
    if view.phase == Phase.RETURN and view.pulled:
        return dict.fromkeys(cards_of(view.pulled), "pulled")
    for puller, _, taken, returned in view.exchanges:
        card, mark = (taken, "pulled") if puller == view.seat else (returned, "given")
        if card and card.bit & view.mask:
            marks[card] = mark
    return {} if view.seat in dict(view.plays) else marks


def seen_scene(view: View, names: Mapping[Seat, str]) -> Json:
    """The table from one seat. It is made from that seat's view alone."""
    tricks, sizes = tricks_in(view.law, view.plays), view.hand_sizes
    seats: list[Json] = [
        {
            "seat": seat,
            "name": names[seat],
            "note": f"{view.won[seat]} of {counted(view.quotas[seat.slot], 'trick')}",
            "badge": f"Seat {seat} · {counted(view.totals[seat.slot], 'point')}",
            "cards": [],
            "hidden": sizes[seat.slot],
        }
        for seat in around(view.law, view.seat)
    ]
    seats[0] |= {"name": "You", "cards": view.hand, "hidden": 0, "isPickable": True}
    is_in_play = view.phase == Phase.PLAY
    turning = "↻" if view.rules.play_direction == "clockwise" else "↺"
    following = names[view.law.turns[view.seat][1]]
    return {
        "deal": f"{view.deal} {is_in_play or bool(view.plays)}",
        "pack": pack_of(view.law),
        "seats": seats,
        "trick": tricks[-1] if tricks else {"plays": [], "winner": ""} if is_in_play else None,
        "facts": [trump_words(view.trump), f"{turning} {following} follows you"],
        "onTurn": view.seat if view.choices else view.to_play if is_in_play else None,
        "playable": [choice for choice in view.choices if choice in view.hand],
        "marks": _new_cards(view),
    }


def unlike_a_card(name: str) -> str:
    """The same to the eye. A page draws a word such as JD as a card, unless it has a joiner."""
    return re.sub(r"\b([AKQJT987])([SHDC])\b", "\\1\u2060\\2", name, flags=re.ASCII)
