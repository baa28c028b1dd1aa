"""A position as the form on the Solve screen holds it, and the other way round."""

import random
from typing import NamedTuple

import threetwofive as ttf
from threetwofive.common.errors import IllegalMoveError, InputError, in_range
from threetwofive.common.frozen import Json
from threetwofive.common.wording import counted, listed
from threetwofive.engine.exchanges import as_dealt
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.formats.notation.cards import read_cards
from threetwofive.formats.notation.words import read_seat
from threetwofive.formats.positions.reader import nameable_trump
from threetwofive.spec.cards import HAND_SIZE, Card, cards_of, set_of
from threetwofive.spec.dealing import kitty_size
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

_MOST_TRIES = 500


class Tapped(NamedTuple):
    #: By place: each seat, the `trick` in the order played, the deal's `first` card, and `away`.
    cards: dict[str, list[str]] = {}  # noqa: RUF012
    leader: str = "5"
    trump: str = ""
    won: tuple[int, ...] = (0, 0, 0)
    is_counted: bool = False  # `won` has only the tricks since an ending began.


def past_asked(law: TrickLaw) -> list[str]:
    """The places that an ending needs under these rules, beside the hands and the table."""
    has_discards = law.duties.ask_what_was_played and kitty_size(PLAIN, law.rules)
    return ["first"] * bool(law.duties.ask_the_first_card) + ["away"] * bool(has_discards)


def tapped_from(position: Position) -> Json:
    """A pull that awaits its return cannot be tapped in, so it is taken back."""
    masks = position.masks
    masks = as_dealt(masks, position.exchanges[-1:]) if position.awaits_return else masks
    cards: Json = dict(zip(SEATS, map(cards_of, masks), strict=True))
    is_late = position.tricks_left < HAND_SIZE
    first = [position.first] if position.first and is_late else []
    cards |= {"trick": position.trick, "first": first, "away": cards_of(position.away)}
    is_counted = position.stands_alone and any(position.split)
    return Tapped(
        cards, position.leader, position.trump or "", position.split, is_counted
    )._asdict()


def _played(form: Tapped, rules: Rules, hands: dict[Seat, list[Card]], past: Json) -> Position:
    """`hands` are as the trick began."""
    fields = [f"{seat}: {' '.join(hand) or '-.-.-.-'}" for seat, hand in hands.items()]
    fields += [f"lead:{read_seat(form.leader)}"]
    fields += [f"{place}:{','.join(cards)}" for place, cards in past.items() if cards]
    if any(form.won):
        fields.append(f"{'counted' if form.is_counted else 'won'}:{','.join(map(str, form.won))}")
    position = ttf.position(" ".join(fields), rules=rules, trump=form.trump or None)
    for card in form.cards.get("trick", ()):
        position = position.play(card)
    return position


def _check_sizes(form: Tapped, hands: dict[Seat, list[Card]], fills: bool) -> int:
    """The size of each hand as the trick began."""
    sizes = {len(hand) for hand in hands.values()}
    left = HAND_SIZE - sum(in_range(each, 0, HAND_SIZE, "Tricks won") for each in form.won)
    size = left if fills and not form.is_counted else max(sizes)
    if max(sizes) > left or (any(form.won) and not form.is_counted and size != left):
        raise InputError(
            f"With {counted(HAND_SIZE - left, 'trick')} won, each seat has "
            f"{counted(max(left, 0), 'card')} left, not {max(sizes)}."
        )
    if not size:
        raise InputError("There are no cards to play. Choose a seat, and tap its cards.")
    if len(sizes) > 1 and not fills:
        held = listed(f"seat {seat} has {len(hand)}" for seat, hand in hands.items())
        table = ", counting those on the table" * bool(form.cards.get("trick"))
        raise InputError(f"Each seat needs the same number of cards{table}, but {held}.")
    return size


def position_of(form: Tapped, rules: Rules, fills: bool) -> tuple[Position, list[Card]]:
    """With `fills`, short hands are made up at random, and the cards so dealt come second."""
    law = law_for(
        refuse_impossible(rules), nameable_trump(form.trump, rules) if form.trump else None
    )
    cards = {p: list(read_cards(form.cards.get(p, ()))) for p in (*SEATS, "trick", "first", "away")}
    if cards["trick"] and not law.trump:
        raise InputError("Choose the trump, since there is a card on the table.")
    if len(cards["trick"]) >= len(SEATS):
        raise InputError("At most two cards can be on the table.")
    on_table = dict(zip(law.turns[read_seat(form.leader)], cards["trick"], strict=False))
    hands = {seat: cards[seat] + ([on_table[seat]] if seat in on_table else []) for seat in SEATS}
    size = _check_sizes(form, hands, fills)
    past = {place: cards[place] for place in past_asked(law) if size < HAND_SIZE}
    if past.get("first") == []:
        raise InputError("These rules ask how the deal began. Tap in its first card.")
    if "away" in past and len(past["away"]) != (kitty := kitty_size(PLAIN, rules)):
        raise InputError(f"These rules ask what has been played. Tap in the {kitty} discards.")
    placed = [*past.values(), *hands.values()]
    free = list(cards_of(law.pack & ~set_of(card for each in placed for card in each)))
    for tries_left in reversed(range(_MOST_TRIES if fills else 1)):
        random.shuffle(free)
        rest = iter(free)
        dealt = {
            s: [c for _, c in zip(range(size - len(h)), rest, strict=False)]
            for s, h in hands.items()
        }
        try:
            position = _played(form, rules, {s: hands[s] + dealt[s] for s in SEATS}, past)
            break
        except IllegalMoveError:  # A card that was dealt may have had to be played instead.
            if not tries_left:
                raise
    return position, [card for each in dealt.values() for card in each]
