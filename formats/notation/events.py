"""An event as one line of a record."""

import re
from contextlib import suppress
from functools import lru_cache

from threetwofive.common.errors import InputError, one_of
from threetwofive.common.wording import quoted
from threetwofive.engine.events import (
    BLANK,
    Claimed,
    Event,
    Forgotten,
    Held,
    Move,
    ToldTrick,
    Turned,
)
from threetwofive.formats.notation.by_seat import read_counts
from threetwofive.formats.notation.cards import read_card, read_cards
from threetwofive.formats.notation.hands import hand_text, written_hand
from threetwofive.formats.notation.words import read_seat, read_trump
from threetwofive.spec.cards import EVERY_CARD, HAND_SIZE, SUITS, CardSet, cards_of, set_of
from threetwofive.spec.phases import DECLINE, WORD_PHASES, Phase
from threetwofive.spec.seats import SPLITS, Split

_PLAIN_CARDS = re.compile(r"(?:(?:[789TJQKA][SHDC]|\?)(?: |$))+")
#: The cards that each kind of blank may be.
BLANKS = {BLANK: EVERY_CARD} | {BLANK + suit: suit.cards for suit in SUITS}


def card_text(among: CardSet) -> str:
    blanks = (text for text, cards in BLANKS.items() if cards == among)
    return next(blanks, None) or cards_of(among)[0]


def event_text(event: Event) -> str:
    match event:
        case Held(masks):
            return " ".join(("held", *map(hand_text, masks)))
        case Turned(trump, shown, drawn):
            return " ".join(("turned", trump, drawn or BLANK, *cards_of(shown)))
        case ToldTrick(cards, _, winner):
            return " ".join(("trick", *map(card_text, cards), str(winner)))
        case Forgotten(split, leader) if event.tricks < HAND_SIZE:
            return " ".join(("tricks", *map(str, split), "lead", leader))
        case Forgotten(split):
            return " ".join(("tricks", *map(str, split))) + f" last {event.last}" * bool(event.last)
        case Claimed(seat):
            return f"claim {seat}"
    return str(event)


def _split_in(counts: str) -> Split:
    if (split := read_counts(counts, "tricks")) not in SPLITS:
        raise InputError(f"{quoted(f'tricks {counts}')} does not add up to {HAND_SIZE} tricks.")
    return split


@lru_cache(maxsize=512)  # Most moves recur, and a long record then holds each once.
def read_event(text: str) -> Event:
    match text.split() or [""]:
        case ["held", five, three, two]:
            return Held(tuple(written_hand(hand).named for hand in (five, three, two)))
        case ["turned", trump, drawn, *shown]:
            card = None if drawn == BLANK else read_card(drawn)
            return Turned(read_trump(trump), set_of(read_cards(shown)), card)
        case ["trick", first, second, third, winner]:
            cards = (BLANKS.get(card) or read_card(card).bit for card in (first, second, third))
            return ToldTrick(tuple(cards), (), read_seat(winner))
        case ["tricks", five, three, two, "last", seat]:
            return Forgotten(_split_in(f"{five} {three} {two}"), last=read_seat(seat))
        case ["tricks", five, three, two, "lead", seat]:
            split, leader = read_counts(f"{five} {three} {two}", "tricks"), read_seat(seat)
            if sum(split) >= HAND_SIZE or min(split) < 0 or not split[leader.slot]:
                raise InputError(f"{quoted(text)} is not how a deal can stand.")
            return Forgotten(split, leader)
        case ["tricks", *counts]:
            return Forgotten(_split_in(" ".join(counts)))
        case ["claim", seat]:
            return Claimed(read_seat(seat))
    word, *rest = text.split() or [""]
    phase = Phase(one_of(word.rstrip(":"), Phase, "a kind of move"))
    return Move(phase) if rest == [BLANK] else Move(phase, as_recorded(phase, " ".join(rest)))


def as_recorded(phase: Phase, typed: str) -> str:
    """A choice in the one form that the engine takes, however a person edited it in."""
    with suppress(InputError):  # The referee says what is wrong with a choice, and where.
        if phase == Phase.DRAW:
            return " ".join(map(read_seat, typed.replace(",", " ").split()))
        if phase in WORD_PHASES - {Phase.TRUMP} or typed.lower() == DECLINE:
            return typed.lower()
        if phase == Phase.TRUMP:
            return str(read_trump(typed))
        return typed if _PLAIN_CARDS.fullmatch(typed) else " ".join(read_cards(typed))
    return typed
