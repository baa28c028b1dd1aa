"""The clauses of play worked out into tables, and the shortcuts that those tables allow.

No rule is named here. A shortcut is allowed only when the tables themselves show it to be sound.
"""

from dataclasses import dataclass
from functools import cache, cached_property, reduce
from hashlib import sha256
from itertools import permutations, product
from operator import and_
from typing import NamedTuple, TypeAlias

from threetwofive.common.errors import InputError
from threetwofive.engine.duties import Column, DutyCase
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.clause import Chapter
from threetwofive.spec.duties import NOTHING_LED
from threetwofive.spec.own_rules import MOST_HISTORY_FACTS
from threetwofive.spec.ranking import wins
from threetwofive.spec.rules import BUILT_IN
from threetwofive.spec.seats import SEATS

#: The lane of the suit led and the card winning; None and None for a lead.
TurnKey: TypeAlias = tuple[int | None, int | None]
#: At each turn, for each mark: the places at which a card so marked meets one duty.
Duty: TypeAlias = list[list[CardSet]]

MOST_MARKS = 8


class Stage(NamedTuple):
    """What holds for one state and size of hand."""

    table: int  # Its place in `tables`.
    # The rest hold from here to the end of the deal.
    only_follow: bool  # After the lead, the one duty is to follow suit.
    follow_first: bool  # After the lead, following suit comes before any other duty.
    free_leads: CardSet  # The cards that may be led from any hand.


@dataclass(frozen=True)
class PlayTables:
    """What the compiled search is given. Cards are their bit numbers."""

    suits: list[list[int]]  # Trumps first, each from its strongest card down.
    has_trumps: bool
    beaters: dict[int, CardSet]
    #: Cards of a suit with the same mark are alike to the rules. Most have none, which is 0.
    marks: dict[int, int]
    facts: list[tuple[CardSet, bool]]  # For each bit of a history: its cards, and if only as first.
    turns: list[TurnKey]
    duties: list[Duty]  # Each way that a duty can stand.
    tables: list[tuple[int, ...]]  # For each clause in turn, its place in `duties`.
    stages: dict[tuple[int, int], Stage]  # By state and size of hand.
    passed_on: list[int]  # For each state, the same with the next seat on turn.
    relative: bool
    ranks_bind: bool
    family: bytes  # Tables of one family may share a cache.

    @cached_property
    def duty_tables(self) -> list[dict[TurnKey, tuple[list[CardSet], ...]]]:
        """Each table written out by turn."""
        rows = (zip(*(self.duties[at] for at in table), strict=True) for table in self.tables)
        return [dict(zip(self.turns, each, strict=True)) for each in rows]


def index_of(card: Card) -> int:
    return card.bit.bit_length() - 1


def lanes_of(law: TrickLaw) -> list[int]:
    """The number of the suit in each lane."""
    return sorted(range(len(law.suits)), key=lambda suit: suit != law.trump_number)


def play_tables(law: TrickLaw, shortcuts: bool = True) -> PlayTables:
    _refuse_what_tables_cannot_hold(law)
    duties, lanes = law.duties, lanes_of(law)
    relative = shortcuts and _ranks_are_plain(law) and duties.verdicts is not None
    relative = relative and max(map(len, duties.alike)) <= MOST_MARKS
    alike = duties.alike if relative else [[suit] for suit in law.suits]
    # Stages share each column, and each table, that they have in common.
    columns: dict[tuple[int, Column], int] = {}
    column_at = [
        {at: columns.setdefault((duty, column), len(columns)) for at, column in each.items()}
        for duty, each in enumerate(duties.columns)
    ]
    tables: dict[tuple[int, ...], int] = {}
    table_of = {}
    for state, size in product(duties.states, range(1, HAND_SIZE + 1)):
        table = tuple(at[duties.asked(duty, size, state)] for duty, at in enumerate(column_at))
        table_of[state, size] = tables.setdefault(table, len(tables))
    freedoms = _freedoms(law, [column for _, column in columns], list(tables), table_of)
    roles = _by_role(law, columns) if relative and max(map(len, alike)) == 1 else None
    by_mark = [_by_mark(law, *each, alike if relative else None) for each in columns]
    stages = {
        stage: Stage(table, *(freedoms[stage] if shortcuts else (False, False, 0)))
        for stage, table in table_of.items()
    }
    # What the stages allow follows from the tables, so only which table each has is named.
    tables_in_use = list(tables), list(table_of.values())
    passed_on = [duties.state(h, law.turns[s][1]) for h, s in map(duties.parts, duties.states)]
    identity = (law.ranked, law.beaters, lanes, alike, duties.facts, by_mark)
    return PlayTables(
        suits=[[index_of(card) for card in law.ranked[suit]] for suit in lanes],
        has_trumps=bool(law.trumps),
        beaters={index_of(card): law.beaters[card] for card in cards_of(law.pack)},
        marks={index_of(c): at for sets in alike for at, s in enumerate(sets) for c in cards_of(s)},
        facts=list(duties.facts),
        turns=[
            (lanes.index(led), index_of(winning)) if winning else (None, None)
            for led, winning in duties.tricks
        ],
        duties=by_mark,
        tables=list(tables),
        stages=stages,
        passed_on=passed_on,
        relative=relative,
        ranks_bind=not relative or _depends_on_beating(law),
        family=sha256(
            repr((relative, bool(law.trumps), tables_in_use, passed_on, roles or identity)).encode()
        ).digest(),
    )


def _refuse_what_tables_cannot_hold(law: TrickLaw) -> None:
    """The search gives a trick to the last card that beat the one winning.

    That the built-in clauses do the same is proved by `check(tables=True)`. Others are tried here.
    """
    if len(law.duties.states) > 1 << MOST_HISTORY_FACTS:
        raise InputError(f"The search keeps at most {MOST_HISTORY_FACTS} facts of the play so far.")
    if law.rules.clauses.of(Chapter.RANKING) == BUILT_IN.of(Chapter.RANKING):
        return
    for trick in permutations(cards_of(law.pack), 3):
        winner = trick[0]
        for card in trick[1:]:
            winner = card if card.bit & law.beaters[winner] else winner
        if law.winning_card(trick) != winner:
            raise InputError(
                f"The compiled search cannot follow these rules: in the trick {' '.join(trick)}, "
                f"{wins.name} does not go by which card beats which."
            )


def _ranks_are_plain(law: TrickLaw) -> bool:
    """Whether just the higher cards of its suit, and trumps, beat each card."""
    return all(
        law.beaters[card] == set_of(suit[:rank]) | (0 if card.bit & law.trumps else law.trumps)
        for suit in law.ranked
        for rank, card in enumerate(suit)
    )


def _by_mark(law: TrickLaw, duty: int, column: Column, alike: list[list[CardSet]] | None) -> Duty:
    """With `alike`, a card may be at any place in its suit, as the cards above it are played."""
    if alike is None:
        return [[cards] for cards in column]
    duties, marks = law.duties, range(max(map(len, alike)))
    pairs = list(zip(law.suits, alike, strict=True))

    @cache
    def suits_that_meet(led: int, winning_suit: int, beats: bool) -> list[CardSet]:
        meet = (duties.verdicts or {})[DutyCase(duty, column, led, winning_suit, beats)].meet
        return [sum(s for s, sets in pairs if sum(sets[m : m + 1]) & meet) for m in marks]

    def places(led: int, winning: Card | None) -> list[CardSet]:
        suit, beating = duties.suit_of(winning), law.beaters[winning] if winning else 0
        both = zip(suits_that_meet(led, suit, True), suits_that_meet(led, suit, False), strict=True)
        return [high & beating | low & ~beating for high, low in both]

    return [places(*trick) for trick in duties.tricks]


def _freedoms(
    law: TrickLaw,
    columns: list[Column],
    tables: list[tuple[int, ...]],
    table_of: dict[tuple[int, int], int],
) -> dict[tuple[int, int], tuple[bool, bool, CardSet]]:
    """The last three fields of each `Stage`, which must hold in all that can come after it."""
    duties = law.duties
    in_hands = [law.pack & ~(winning.bit if winning else 0) for _, winning in duties.tricks]
    # A duty that all cards meet binds no more than one that none does.
    binds = [
        [duty & cards if cards & ~duty else 0 for duty, cards in zip(column, in_hands, strict=True)]
        for column in columns
    ]

    @cache
    def in_table(number: int) -> tuple[bool, bool, CardSet]:
        only_follow, follow_first, free_leads = True, True, law.pack
        rows = zip(*(binds[at] for at in tables[number]), strict=True)
        for (led, _), cards, row in zip(duties.tricks, in_hands, rows, strict=True):
            binding = list(filter(None, row))
            if led == NOTHING_LED:
                free_leads = reduce(and_, binding, free_leads)
            else:
                only_follow &= binding == [law.suits[led] & cards]
                follow_first &= binding[:1] == [law.suits[led] & cards]
        return only_follow, follow_first, free_leads

    @cache
    def from_here(history: int, size: int) -> tuple[bool, bool, CardSet]:
        later = [
            (history | 1 << bit, size)
            for bit, fact in enumerate(duties.facts)
            if not history >> bit & 1 and (size == HAND_SIZE or not fact.as_first)
        ]
        stages = [from_here(*each) for each in later + [(history, size - 1)] * (size > 1)]
        stages += [in_table(table_of[duties.state(history, seat), size]) for seat in SEATS]
        only, first, free = zip(*stages, strict=True)
        return all(only), all(first), reduce(and_, free)

    return {(state, size): from_here(duties.parts(state)[0], size) for state, size in table_of}


def _by_role(law: TrickLaw, numbers: dict[tuple[int, Column], int]) -> list[object] | None:
    """The duties and facts with no side suit named, or None if they tell side suits apart."""
    sides = law.pack & ~law.trumps
    if any(fact.cards & sides not in (0, sides) for fact in law.duties.facts):
        return None
    found: dict[tuple[int, ...], bool] = {}
    for case, (meet, miss) in (law.duties.verdicts or {}).items():
        is_lead, trump = case.led == NOTHING_LED, law.trump_number
        column = numbers[case.duty, case.column]
        trick = is_lead, case.led == trump, case.winning_suit == case.led
        for number, suit in enumerate(law.suits):
            role = column, *trick, case.beats, number == case.led, number == trump
            if (meet | miss) & suit and found.setdefault(role, bool(meet & suit)) != bool(
                meet & suit
            ):
                return None
    facts = [
        (bool(f.cards & sides), bool(f.cards & law.trumps), f.as_first) for f in law.duties.facts
    ]
    return [sorted(found.items()), facts]


def _depends_on_beating(law: TrickLaw) -> bool:
    verdicts = law.duties.verdicts or {}
    return any(
        meet & cards and verdicts[case._replace(beats=not case.beats)].miss & cards
        for case, (meet, _) in verdicts.items()
        for sets in law.duties.alike
        for cards in sets
    )
