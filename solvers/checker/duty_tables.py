"""A proof that tables of duties allow, for every hand and trick, just what the clauses allow."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from threetwofive.solvers.checker import situations
from threetwofive.solvers.checker.claims import Check, Claim
from threetwofive.solvers.checker.queries import Example
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.witnesses import Witness, witness
from threetwofive.spec import duties
from threetwofive.spec.cards import CardSet, Trump
from threetwofive.spec.options import Rules

#: By cards in hand (None for any number), suit led and card winning: the sets that narrow a hand.
DutyTable: TypeAlias = Mapping[tuple[int | None, int, CardSet], Sequence[CardSet]]


def tables_check(tables: Mapping[Trump, DutyTable]) -> Check:
    def claim(rules: Rules) -> Claim:
        play = situations.any_play(rules)
        trump, size, led, winning = play.turn
        by_table = 0  # A turn with no row allows nothing, so a missing row fails too.
        for named, table in tables.items():
            for (cards, suit, card), sets in table.items():
                is_row = Z3.all(
                    trump == named.number,
                    cards is None or size == cards,
                    led == suit,
                    winning == card,
                )
                by_table = Z3.cards_if(is_row, duties.narrowed(Z3, play.hand, list(sets)), by_table)
        by_clauses = duties.playable(Z3, rules, play.turn, play.hand)

        def tell(example: Example) -> Witness:
            hand, trick = example.cards(play.hand), example.cards(*play.trick)
            return witness(
                f"The tables allow {' '.join(example.cards(by_table)) or 'nothing'} where the "
                f"clauses allow {' '.join(example.cards(by_clauses))}.",
                hand=hand,
                trick=trick,
                trump=example.trump(trump),
            )

        return Claim(play.premise, by_table == by_clauses, tell, (size,), on_bits=True)

    sentence = "The compiled search's duty tables allow just the cards that the clauses allow."
    return Check("search-tables", sentence, claim)
