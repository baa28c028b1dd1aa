"""The duties of play under one trump, with what each asks about and the cards that they tell apart.

Whatever the duties ask about the play so far is a `Fact`, and the facts that hold make a
*history*: one bit for each. A fact that holds never stops holding. A *state* is a history with
the seat on turn, where some duty asks who that is.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, product
from operator import itemgetter
from types import SimpleNamespace
from typing import NamedTuple, TypeAlias, cast

from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.duties import NOTHING_LED, Turn
from threetwofive.spec.logic import PLAIN, Truth
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

#: The suit led and the card now winning, or NOTHING_LED and None.
TrickSoFar: TypeAlias = tuple[int, Card | None]
#: The cards that meet one duty at each of `Duties.tricks`.
Column: TypeAlias = tuple[CardSet, ...]

#: An own rule with more stages than this repays the time that NumPy takes to load.
_MOST_READ_PLAINLY = 30


class Fact(NamedTuple):
    """That one of these cards has been played, or else that one was the deal's first."""

    cards: CardSet
    as_first: bool


class DutyCase(NamedTuple):
    """Turns at which one duty can tell cards apart only by which they are."""

    duty: int
    column: Column
    led: int
    winning_suit: int
    beats: bool  # Whether the card would beat the one now winning.


class Verdicts(NamedTuple):
    meet: CardSet
    miss: CardSet


class _NotingTurn:
    """Stands for a `Turn`, and notes which of its parts are asked for."""

    def __init__(
        self, trump: int, seat: Seat, size: int, trick: TrickSoFar, holds: Callable[[Fact], bool]
    ) -> None:
        self.trump, self._seat, self._size, self._holds = trump, seat, size, holds
        self._led, self._winning = trick
        self.size_was_asked = self.seat_was_asked = False
        self._led_was_asked = self._winning_was_asked = False

    def answers_for(self, trick: TrickSoFar) -> bool:
        """Whether all that was asked of this turn is the same at that other trick."""
        return not self._winning_was_asked and (not self._led_was_asked or self._led == trick[0])

    @property
    def led(self) -> int:
        self._led_was_asked = True
        return self._led

    @property
    def winning(self) -> CardSet:
        self._winning_was_asked = True
        return self._winning.bit if self._winning else 0

    @property
    def seat(self) -> int:
        self.seat_was_asked = True
        return int(self._seat)

    @property
    def hand_size(self) -> int:
        self.size_was_asked = True
        return self._size

    def any_played(self, cards: CardSet) -> bool:
        return self._holds(Fact(cards, False))

    def first_was(self, cards: CardSet) -> bool:
        return self._holds(Fact(cards, True))


class Duties:
    def __init__(
        self, rules: Rules, trump: int, suits: Sequence[CardSet], beaters: Mapping[Card, CardSet]
    ) -> None:
        self._rules, self._trump, self._suits, self._beaters = rules, trump, suits, beaters
        self._pack = sum(suits)
        self.clauses = in_force(rules, Chapter.DUTIES)
        self.tricks = list(self._tricks_so_far())
        self.facts: list[Fact] = []
        self.ask_what_was_played = self.ask_the_first_card = False
        self._ask_the_size = [False] * len(self.clauses)
        self._ask_the_seat = [False] * len(self.clauses)
        self._bits = [0] * len(self.clauses)  # Of the history, for each duty.
        self._places = {trick: place for place, trick in enumerate(self.tricks)}
        self._columns: dict[tuple[int, int, int], Column] = {}
        self._rows: dict[tuple[int, int, TrickSoFar], list[CardSet]] = {}
        for duty in range(len(self.clauses)):
            self._note_what_is_asked(duty)
        self.ask_the_seat = any(self._ask_the_seat)
        #: What each place in `SEATS` adds to a state.
        self.seat_step = self.ask_the_seat << len(self.facts)
        self.states = range((len(SEATS) if self.ask_the_seat else 1) << len(self.facts))

    def _tricks_so_far(self) -> Iterator[TrickSoFar]:
        yield NOTHING_LED, None
        for led, suit in enumerate(self._suits):
            may_be_winning = suit
            for card in cards_of(suit):
                may_be_winning |= self._beaters[card]
            yield from ((led, winning) for winning in cards_of(may_be_winning))

    def _read(self, duty: int, size: int, seat: Seat, holds: Callable[[Fact], bool]) -> Column:
        turn, cards, column = None, 0, []
        for trick in self.tricks:
            if not (turn and turn.answers_for(trick)):
                turn = _NotingTurn(self._trump, seat, size, trick, holds)
                cards = self.clauses[duty](PLAIN, self._rules, cast(Turn, turn)) & self._pack
                self._ask_the_size[duty] |= turn.size_was_asked
                self._ask_the_seat[duty] |= turn.seat_was_asked
            column.append(cards)
        return tuple(column)

    def _note_what_is_asked(self, duty: int) -> None:
        def note(fact: Fact) -> bool:
            self.ask_the_first_card |= fact.as_first
            self.ask_what_was_played |= not fact.as_first
            if fact.cards:
                self.facts += [fact] * (fact not in self.facts)
                self._bits[duty] |= 1 << self.facts.index(fact)
            return False

        column = self._read(duty, 1, SEATS[0], note)
        self._columns[duty, int(self._ask_the_size[duty]), 0] = column

    def history(self, played: CardSet, first: CardSet) -> int:
        holding = (f.cards & (first if f.as_first else played) for f in self.facts)
        return sum(1 << bit for bit, cards in enumerate(holding) if cards)

    def state(self, history: int, seat: Seat) -> int:
        return history + self.seat_step * seat.slot

    def parts(self, state: int) -> tuple[int, Seat]:
        """Its history and its seat, which is the first if no duty asks."""
        slot, history = divmod(state, 1 << len(self.facts))
        return history, SEATS[slot]

    def asked(self, duty: int, hand_size: int, state: int) -> tuple[int, int]:
        """As much of these as one duty asks about."""
        seat_bits = -self.seat_step * self._ask_the_seat[duty]
        return hand_size * self._ask_the_size[duty], state & (self._bits[duty] | seat_bits)

    def column(self, duty: int, hand_size: int, state: int) -> Column:
        key = duty, *self.asked(duty, hand_size, state)
        if key in self._columns:
            return self._columns[key]
        if self.clauses[duty].own and len(self._stages[duty]) > _MOST_READ_PLAINLY:
            self._read_on_arrays(duty, self._stages[duty])
        else:
            history, seat = self.parts(state)

            def holds(fact: Fact) -> bool:
                return bool(fact.cards and history >> self.facts.index(fact) & 1)

            self._columns[key] = self._read(duty, hand_size, seat, holds)
        return self._columns[key]

    def cards(self, duty: int, hand_size: int, state: int, trick: TrickSoFar) -> CardSet:
        return self.column(duty, hand_size, state)[self._places[trick]]

    @cached_property
    def _stages(self) -> list[list[tuple[int, int]]]:
        """For each duty, the sizes and states that it tells apart."""
        stages = list(product(range(1, HAND_SIZE + 1), self.states))
        return [
            list(dict.fromkeys(self.asked(duty, *stage) for stage in stages))
            for duty in range(len(self.clauses))
        ]

    @cached_property
    def columns(self) -> list[dict[tuple[int, int], Column]]:
        return [
            {stage: self.column(duty, *stage) for stage in stages}
            for duty, stages in enumerate(self._stages)
        ]

    def _read_on_arrays(self, duty: int, stages: Sequence[tuple[int, int]]) -> None:
        import numpy as np

        from threetwofive.spec.array_logic import ARRAYS

        sizes, states = np.array(stages, np.int64).T[:, :, None]
        seats = np.array(list(map(int, SEATS)))[states >> len(self.facts)]

        def holds(fact: Fact) -> Truth:
            return states & (1 << self.facts.index(fact) if fact.cards else 0) != 0

        parts = []
        for led, tricks in groupby(self.tricks, itemgetter(0)):  # A fact may name the suit led.
            winning = np.array([card.bit if card else 0 for _, card in tricks], np.int64)
            turn = SimpleNamespace(
                trump=self._trump,
                seat=seats,
                hand_size=sizes,
                led=led,
                winning=winning,
                any_played=lambda cards: holds(Fact(int(cards), False)),
                first_was=lambda cards: holds(Fact(int(cards), True)),
            )
            cards = self.clauses[duty](ARRAYS, self._rules, cast(Turn, turn)) & self._pack
            parts.append(np.broadcast_to(cards, (len(stages), len(winning))))
        rows = np.hstack(parts).tolist()
        shared: dict[Column, Column] = {}
        for stage, column in zip(stages, map(tuple, rows), strict=True):
            self._columns[duty, *stage] = shared.setdefault(column, column)

    def at(self, hand_size: int, state: int, trick: TrickSoFar) -> list[CardSet]:
        """The cards that meet each of `clauses`."""
        if (row := self._rows.get((hand_size, state, trick))) is None:
            row = [self.cards(duty, hand_size, state, trick) for duty in range(len(self.clauses))]
            self._rows[hand_size, state, trick] = row
        return row

    @cached_property
    def verdicts(self) -> dict[DutyCase, Verdicts] | None:
        """None if some duty depends on the winning card in another way than by what beats it."""
        found: dict[DutyCase, Verdicts] = {}
        for duty, columns in enumerate(self.columns):
            for column in dict.fromkeys(columns.values()):
                for meet, (led, winning) in zip(column, self.tricks, strict=True):
                    beating = self._beaters[winning] if winning else 0
                    in_hands = self._pack & ~(winning.bit if winning else 0)
                    for beats, cards in ((True, beating), (False, in_hands & ~beating)):
                        case = DutyCase(duty, column, led, self.suit_of(winning), beats)
                        met, missed = found.get(case, (0, 0))
                        found[case] = Verdicts(met | cards & meet, missed | cards & ~meet)
        return None if any(meet & miss for meet, miss in found.values()) else found

    def suit_of(self, card: Card | None) -> int:
        suits = (suit for suit, cards in enumerate(self._suits) if card and card.bit & cards)
        return next(suits, NOTHING_LED)

    @cached_property
    def alike(self) -> list[list[CardSet]]:
        """Each suit in sets of cards that no duty or fact tells apart, the largest set first."""
        if self.verdicts is None:
            return [[card.bit for card in cards_of(suit)] for suit in self._suits]
        splits = {*self.verdicts.values(), *(Verdicts(f.cards, ~f.cards) for f in self.facts)}
        found = []
        for suit in self._suits:
            telling = [(meet, miss) for meet, miss in splits if meet & suit and miss & suit]
            sets = [0] if telling else [suit]
            for card in reversed(cards_of(suit)) if telling else ():
                joins = (
                    at
                    for at, cards in enumerate(each | card.bit for each in sets)
                    if not any(cards & meet and cards & miss for meet, miss in telling)
                )
                if (at := next(joins, len(sets))) == len(sets):
                    sets.append(0)
                sets[at] |= card.bit
            found.append(sorted(sets, key=int.bit_count, reverse=True))
        return found
