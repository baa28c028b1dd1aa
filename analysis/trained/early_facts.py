"""The facts about a choice before the first lead: mostly, the hand that it would leave."""

from collections.abc import Iterator
from functools import lru_cache

from threetwofive.analysis.trained.network import Layout, Question
from threetwofive.analysis.trained.stakes import appetites, habits
from threetwofive.engine.phases import DECLINE, OWE, PAY, PULL, STOP, Phase
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.view import View
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, Trump, set_of
from threetwofive.spec.seats import SEATS, Seat

EARLY_FACTS = Layout(
    {
        # Of the situation.
        "phase": 30,
        "stakes": 176,
        "habits": 8,
        # Of a choice.
        "tops": 256,
        "length": 264,
        "word": 192,
        "gift": 640,
        "rest": 224,
    }
)
SITUATION_ROWS, CHOICE_ROWS = 3, 10
_PHASES = (Phase.TRUMP, Phase.DISCARD, Phase.DEBT, Phase.PULL, Phase.RETURN)
_WORDS = (DECLINE, OWE, PAY, PULL, STOP)
_TOPS = 5


def _role(law: TrickLaw, suit: int) -> tuple[int, int]:
    """Trumps, a side suit, a suit at no-trump, or one while trump is not named."""
    return (law.suits[suit] != law.trumps) + (not law.trumps) + (law.trump is None), 4


@lru_cache(maxsize=1 << 14)
def _suit_rows(law: TrickLaw, suit: int, held: CardSet, slot: int, is_whole: bool) -> list[int]:
    tops = sum(1 << at for at, card in enumerate(law.ranked[suit][:_TOPS]) if card.bit & held)
    role, whole = _role(law, suit), (is_whole, 2)
    return [
        EARLY_FACTS.row("tops", role, whole, (tops, 1 << _TOPS)),
        EARLY_FACTS.row("length", role, whole, (slot, 3), (held.bit_count(), 11)),
    ]


def _choice_rows(view: View, choice: str) -> Iterator[int]:
    law, hand, row = view.law, view.mask, EARLY_FACTS.row
    if isinstance(choice, Card):
        hand ^= choice.bit
        suit = law.suit_of[choice]
        victim = view.debts[0].victim if view.phase == Phase.RETURN else view.seat
        role, to = _role(law, suit), (law.turns[view.seat].index(victim), 4)
        to_the_caller = victim == Seat.FIVE != view.seat, 2
        above = (law.beaters[choice] & law.suits[suit]).bit_count()
        yield row("gift", role, to, to_the_caller, (bool(choice.bit & view.pulled), 2), (above, 10))
        kept, trumps = ((hand & each).bit_count() for each in (law.suits[suit], law.trumps))
        yield row("rest", role, (kept, 7), (trumps, 8))
    else:
        is_a_trump = choice not in _WORDS
        law = law_for(law.rules, Trump(choice)) if is_a_trump else law
        word = len(_WORDS) if is_a_trump else _WORDS.index(choice)
        # The size of the debt, or of a suit that is named.
        size = law.trumps.bit_count() - 6 if is_a_trump else sum(d.cards for d in view.debts[:1])
        with_the_caller = bool(view.debts) and Seat.FIVE in view.debts[0][:2]
        yield row("word", (word, 6), (with_the_caller, 2), (size, 16))
        yield row("word", (word, 6), (0, 2), (15, 16))  # The same word in any situation.
    for suit, cards in enumerate(law.suits):
        yield from _suit_rows(
            law, suit, hand & cards, view.seat.slot, hand.bit_count() >= HAND_SIZE
        )


def early_question(view: View) -> tuple[list[str], Question]:
    """The choices, with the lowest of a run of equal cards standing for it, and the facts."""
    choices, row, slot = list(view.choices), EARLY_FACTS.row, view.seat.slot
    if view.phase in (Phase.DISCARD, Phase.RETURN):
        cards = set_of(map(Card, choices))
        choices = [run[-1] for run in view.law.runs(cards, view.law.pack & ~cards)]
    grades = appetites(view.rules, view.seat, view.quotas[slot])
    situation = [
        row("phase", (_PHASES.index(view.phase), 5), (slot, len(SEATS)), (bool(view.trump), 2)),
        row("stakes", (view.quotas[slot], 11), (grades[max(view.quotas[slot] - 1, 0)], 16)),
        row("habits", (habits(view.law), 8)),
    ]
    return choices, Question(situation, [list(_choice_rows(view, each)) for each in choices])
