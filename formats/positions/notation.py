"""A position as text, and the text that its methods take."""

from collections.abc import Sequence

from threetwofive.engine.exchanges import as_dealt
from threetwofive.engine.position import NO_TRICKS, Position
from threetwofive.formats.notation.cards import CardsLike, read_card
from threetwofive.formats.notation.hands import hand_text
from threetwofive.formats.notation.plays import read_played
from threetwofive.formats.positions.lines_of_play import followed
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, Trump, cards_of
from threetwofive.spec.seats import Seat


def card(typed: str) -> Card:
    return read_card(typed)


def after(position: Position, cards: CardsLike) -> Position:
    steps = followed(position, read_played(cards))
    return steps[-1][1] if steps else position


def first_lead_text(
    hands: Sequence[CardSet], trump: Trump | None, leader: Seat = Seat.FIVE, has_begun: bool = False
) -> str:
    five, three, two = map(hand_text, hands)
    line = f"5:{five} 3:{three} 2:{two} trump:{trump}" if trump else f"5:{five} 3:{three} 2:{two}"
    return f"{line} lead:{leader}" if trump or has_begun or leader != Seat.FIVE else line


def text(position: Position) -> str:
    hands = as_dealt(position.masks, position.exchanges)
    line = first_lead_text(hands, position.law.trump, position.leader, bool(position.trick))
    if position.split != NO_TRICKS:
        line += (
            f" {'counted' if position.stands_alone else 'won'}:{','.join(map(str, position.split))}"
        )
    if position.trick:
        line += f" trick:{','.join(position.trick)}"
    if position.law.has_history and position.discards:
        line += f" away:{','.join(cards_of(position.discards))}"
    if position.first and position.tricks_left < HAND_SIZE:
        line += f" first:{position.first}"
    if position.exchanges:
        line += f" pulls:{'/'.join(map(str, position.exchanges))}"
    return line
