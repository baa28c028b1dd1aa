"""A proof that the search's tables allow the cards, and give the tricks, that the clauses do."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple, TypeAlias

from threetwofive.engine.duties import Fact
from threetwofive.solvers.checker import scenes, situations
from threetwofive.solvers.checker.claims import Check, Claim
from threetwofive.solvers.checker.scenes import Found
from threetwofive.solvers.checker.situations import TRUMP
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import one_card
from threetwofive.solvers.checker.witnesses import Witness, witness
from threetwofive.spec import duties
from threetwofive.spec.cards import CardSet, Trump
from threetwofive.spec.logic import Cards, Truth, union
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

#: By suit led and card winning: the set that narrows a hand.
Duty: TypeAlias = Mapping[tuple[int, CardSet], CardSet]


class SearchTables(NamedTuple):
    """What the search is given under one trump, in the spec's terms."""

    beaters: Mapping[CardSet, CardSet]
    facts: Sequence[Fact]
    duties: Sequence[Duty]
    table_at: Mapping[tuple[int, int], Sequence[int]]  # By state and size: places in `duties`.


def _duty_sets(tables: SearchTables, turn: duties.Turn) -> list[Cards]:
    """A turn with no row has no duties, which the clauses will not bear out."""
    holds = [(turn.first_was if f.as_first else turn.any_played)(f.cards) for f in tables.facts]
    asks_the_seat = max(tables.table_at)[0] >> len(holds)

    def is_state(state: int) -> list[Truth]:
        facts = [fact if state >> bit & 1 else Z3.no(fact) for bit, fact in enumerate(holds)]
        return [*facts, not asks_the_seat or turn.seat == int(SEATS[state >> len(holds)])]

    is_row = cache(lambda led, winning: Z3.all(turn.led == led, turn.winning == winning))
    is_stage = [Z3.all(turn.hand_size == size, *is_state(state)) for state, size in tables.table_at]

    def cards(duty: int, used: Sequence[int]) -> Cards:
        applies = Z3.any(*compress(is_stage, (each == duty for each in used)))
        rows = tables.duties[duty].items()
        return Z3.cards_if(applies, union(*(Z3.cards_if(is_row(*at), to) for at, to in rows if to)))

    by_clause = zip(*tables.table_at.values(), strict=True)
    return [union(*(cards(duty, used) for duty in sorted(set(used)))) for used in by_clause]


def _winner(tables: SearchTables, cards: Sequence[Cards]) -> Cards:
    winner = cards[0]
    for card in cards[1:]:
        beaters = union(*(Z3.cards_if(winner == each, by) for each, by in tables.beaters.items()))
        winner = Z3.cards_if(card & beaters != 0, card, winner)
    return winner


def tables_check(by_trump: Mapping[Trump, SearchTables]) -> Check:
    def claim(rules: Rules) -> Claim:
        turn, last = situations.any_turn(rules), one_card("last")
        trick = [*turn.trick, last]
        allowed = winner = 0
        for trump, tables in by_trump.items():
            cards = turn.hand
            for duty in _duty_sets(tables, turn.turn):
                cards = duties.narrowed(Z3, cards, duty)
            allowed = Z3.cards_if(trump.number == TRUMP, cards, allowed)
            winner = Z3.cards_if(trump.number == TRUMP, _winner(tables, trick), winner)
        by_clauses = duties.playable(Z3, rules, turn.turn, turn.hand)
        wins = zip(trick, situations.trick_winners(rules, trick), strict=True)
        same_winner = Z3.all(*((card == winner) == has_won for card, has_won in wins))
        is_full = Z3.all(turn.trick[1] != 0, last & turn.hand != 0)

        def tell(found: Found) -> Witness:
            example = found.example
            ours, theirs = (" ".join(example.cards(each)) for each in (allowed, by_clauses))
            sentence = f"The tables allow {ours or 'nothing'} where the clauses allow {theirs}."
            if ours == theirs:
                told = " ".join(example.cards(*trick))
                sentence = (
                    f"The tables give {told} to {example.cards(winner)[0]}, and the clauses do not."
                )
            hand, facing = example.cards(turn.hand), example.cards(*turn.trick)
            return witness(sentence, hand=hand, trick=facing, trump=example.trump(TRUMP))

        # Where the clauses leave no card the search is never asked, and `card-is-playable` fails.
        goal = Z3.all(
            Z3.any(allowed == by_clauses, by_clauses == 0), Z3.implies(is_full, same_winner)
        )
        return Claim(turn.premise, goal, tell, scenes.outright(*turn.sizes), on_bits=True)

    sentence = (
        "The compiled search's tables allow the cards, and give the tricks, that the clauses do."
    )
    return Check("search-tables", sentence, claim)
