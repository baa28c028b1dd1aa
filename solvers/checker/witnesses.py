"""Z3's examples turned into cards, played in the reference engine, and told in a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from threetwofive.common.errors import IllegalMoveError
from threetwofive.common.frozen import FrozenMap, Json
from threetwofive.common.wording import counted, listed
from threetwofive.engine.deal import Deal
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.phases import DECLINE, PULL, Phase
from threetwofive.engine.returning import StuckError
from threetwofive.engine.score_sheet import ScoreSheet
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.solvers.checker.queries import Example, UndecidedError
from threetwofive.solvers.checker.situations import TRUMP, Call, Pull
from threetwofive.spec import pulls, trumps
from threetwofive.spec.cards import HAND_SIZE, Card, cards_of, set_of
from threetwofive.spec.kinds import MOST_POINTS, End
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import Rules
from threetwofive.spec.pulls import Debt
from threetwofive.spec.returns import CARD_KINDS
from threetwofive.spec.seats import SPLITS, Seat, Split

_LONGEST_HISTORY = 3  # Deals. Owing twice can gather all ten tricks in one quota.


@dataclass(frozen=True)
class Witness:
    sentence: str
    facts: Mapping[str, Any]  # The cards and numbers that the sentence speaks of.

    def to_json(self) -> Json:
        return {**self.facts, "sentence": self.sentence}


def witness(sentence: str, **facts: object) -> Witness:
    return Witness(sentence, FrozenMap(facts))


def confirm(borne_out: object) -> None:
    if not borne_out:
        raise UndecidedError("Z3 found an example that the engine does not bear out.")


def declined_deal(rules: Rules, dealt: Sequence[Card], drawn: int) -> Deal:
    """Seat 5 declines with these cards. Raises `StuckError` if they name no one trump."""
    deal = Deal.new(rules)._replace(phase=Phase.TRUMP, dealt=(tuple(dealt),)).after(DECLINE)
    return deal.after(dealt[drawn]) if deal.phase == Phase.TURN_UP else deal


def undecided_calls(rules: Rules) -> tuple[int, int]:
    """How many sets of the cards that a decline looks at name no one suit, and of how many."""
    drawn = HAND_SIZE - 1
    places = [at for at in range(HAND_SIZE) if trumps.is_turned(PLAIN, rules, at, drawn)]
    verdicts = []
    for cards in combinations(cards_of(law_for(rules, None).pack), len(places)):
        at = dict(zip(places, cards, strict=True))
        dealt = [at[place].bit if place in at else 0 for place in range(max(places, default=0) + 1)]
        verdicts.append(sum(trumps.suits_named_by_chance(PLAIN, rules, dealt, drawn)) != 1)
    return sum(verdicts), len(verdicts)


def undecided_trump(rules: Rules, call: Call, example: Example) -> Witness:
    dealt, drawn = example.cards(*call.dealt), example.number(call.drawn)
    try:
        declined_deal(rules, dealt, drawn)
    except StuckError:
        pass
    else:
        confirm(False)
    turned = tuple(c for at, c in enumerate(dealt) if trumps.is_turned(PLAIN, rules, at, drawn))
    if not turned:
        return witness(
            "Seat 5 declines, but has no card still to come that could decide.", dealt=dealt
        )
    undecided, sets = undecided_calls(rules)
    return witness(
        f"Seat 5 declines and then gets {listed(turned)}, which name no one suit. "
        f"So it is for {undecided:,} of the {sets:,} sets of {counted(len(turned), 'card')}.",
        dealt=dealt,
        cards=turned,
        undecided=undecided,
        sets=sets,
    )


class RealPull(NamedTuple):
    """A `Pull` as cards."""

    law: TrickLaw
    hand: tuple[Card, ...]  # Before the pull.
    pulled: tuple[Card, ...]
    returned: tuple[Card, ...]

    def played(self, rules: Rules) -> Deal:
        """The deal after these moves. Raises `StuckError` if they leave no legal return."""
        law = law_of_pulls(law_for(rules, self.law.trump))
        debts = (Debt(Seat.FIVE, Seat.THREE, len(self.pulled)),)
        masks = set_of(self.hand), set_of(self.pulled), 0
        deal = Deal(law, rules.quotas, debts, Phase.PULL, masks=masks)
        for choice in (PULL, *self.pulled, *self.returned):
            deal = deal.after(choice)
        return deal

    def story(self) -> str:
        moves_cards = self.law.suits != law_for(self.law.rules, None).suits
        trump = f"With {self.law.trump.word} as trump, a" if self.law.trump and moves_cards else "A"
        returned = f" and returns {listed(self.returned)}" if self.returned else ""
        return (
            f"{trump} player holding {' '.join(self.hand)} pulls {listed(self.pulled)}{returned}."
        )

    def facts(self) -> Json:
        return {
            "hand": self.hand,
            "pulled": self.pulled,
            "returned": self.returned,
            "trump": self.law.trump,
        }


def as_cards(rules: Rules, pull: Pull, example: Example) -> RealPull:
    law = law_of_pulls(law_for(rules, example.trump(TRUMP)))
    counts = zip(law.ranked, *map(example.numbers, pull.start), strict=True)
    suits = [(cards[:own], cards[own : own + new]) for cards, own, new in counts]
    hand, pulled = (cards_of(set_of(c for suit in suits for c in suit[half])) for half in (0, 1))
    kinds = [
        CARD_KINDS[step] for step in example.numbers(pull.steps)[: example.number(pull.returned)]
    ]
    return RealPull(law, hand, pulled, tuple(suits[k.suit][k.just_pulled].pop() for k in kinds))


def _sheets(rules: Rules) -> Iterator[ScoreSheet]:
    """Score sheets that between them reach every result under every set of quotas in reach."""
    endless = rules.setting({"end": End("deals", MOST_POINTS)})
    frontier, seen = [ScoreSheet(endless)], {rules.quotas}
    for _ in range(_LONGEST_HISTORY):
        sheets = [sheet.with_deal(tricks) for sheet in frontier for tricks in SPLITS]
        yield from sheets
        frontier = []
        for sheet in sheets:
            for debt in sheet.deals[-1].pulls:
                try:
                    sheet = sheet.owing(debt)
                except IllegalMoveError:
                    continue
                if sheet.next_quotas not in seen:
                    seen.add(sheet.next_quotas)
                    frontier.append(sheet)


def _history(rules: Rules, batch: int) -> tuple[Split, ...]:
    """The results of some deals in a row, after which a batch of this size is pulled."""
    for sheet in _sheets(rules):
        if any(pulls.pulled_at_once(PLAIN, rules, d.cards) == batch for d in sheet.next_pulls):
            return tuple(line.tricks.in_order for line in sheet.deals)
    raise UndecidedError(f"No run of deals was found that leads to a batch of {batch}.")


def stuck_puller(rules: Rules, pull: Pull, example: Example) -> Witness:
    real = as_cards(rules, pull, example)
    try:
        real.played(rules)
    except StuckError:
        pass
    else:
        confirm(False)
    history = _history(rules, len(real.pulled))
    results = listed("-".join(map(str, tricks)) for tricks in history)
    owing = ", with the debts owed in tricks" if history[1:] else ""
    cause = f" A pull so large is earned when seats 5-3-2 take {results} tricks{owing}."
    return witness(
        f"{real.story()} Now no card may go back.{cause if real.pulled[1:] else ''}",
        **real.facts(),
        results=history,
    )
