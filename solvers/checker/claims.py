"""The nine checks, each as a claim about every situation of some kind."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from threetwofive.common.wording import listed
from threetwofive.engine.score_sheet import ScoreSheet
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.checker import situations, witnesses
from threetwofive.solvers.checker.queries import Example
from threetwofive.solvers.checker.situations import TRUMP
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.witnesses import Witness, confirm, witness
from threetwofive.spec import duties, pack_checks, pulls, ranking, returns, trumps
from threetwofive.spec.cards import Trump, set_of
from threetwofive.spec.clause import Clause
from threetwofive.spec.logic import PLAIN, Logic, Number, Truth
from threetwofive.spec.options import Rules
from threetwofive.spec.seats import SEATS, Seat


class Claim(NamedTuple):
    """Wherever the premise holds, so does the goal."""

    premise: Truth
    goal: Truth
    tell: Callable[[Example], Witness]  # Replays a situation in which it does not.
    sizes: tuple[Number, ...] = ()  # What makes one witness simpler than another.
    on_bits: bool = False


class Check(NamedTuple):
    name: str
    sentence: str
    claim: Callable[[Rules], Claim]
    if_vacuous: str = "No situation meets its premises."


def _pack_check(
    clause: Clause[...], premise: Callable[[Rules], Truth], *arguments: Number, if_vacuous: str = ""
) -> Check:
    def claim(rules: Rules) -> Claim:
        def tell(example: Example) -> Witness:
            fault = pack_checks.pack_faults(rules).get(clause.name, "")
            confirm(fault)
            return witness(fault, **({"trump": example.trump(TRUMP)} if arguments else {}))

        return Claim(premise(rules), clause(Z3, rules, *arguments), tell)

    return Check(clause.name, clause.sentence(Rules()), claim, if_vacuous)


def _trump_is_decided(rules: Rules) -> Claim:
    call = situations.any_call(rules)
    declines = trumps.deciding_cards.in_force(Z3, rules)
    by_chance = trumps.suits_named_by_chance(Z3, rules, call.dealt, call.drawn)
    can_name = Z3.any(*(trumps.may_name(Z3, rules, trump.number) for trump in Trump))

    def tell(example: Example) -> Witness:
        if not trumps.nameable_trumps(rules):
            return witness("There is no trump that seat 5 may name.")
        return witnesses.undecided_trump(rules, call, example)

    goal = Z3.all(can_name, Z3.implies(declines, Z3.how_many(*by_chance) == 1))
    return Claim(call.premise, goal, tell)


def _card_is_playable(rules: Rules) -> Claim:
    play = situations.any_play(rules)
    legal = duties.playable(Z3, rules, play.turn, play.hand)

    def tell(example: Example) -> Witness:
        hand, trick = example.cards(play.hand), example.cards(*play.trick)
        law = law_for(rules, example.trump(TRUMP))
        confirm(not law.playable(set_of(hand), trick) & set_of(hand))
        facing = f"after {' '.join(trick)}" if trick else "on lead"
        sentence = f"A player holding {' '.join(hand)} has no legal card {facing}."
        return witness(sentence, hand=hand, trick=trick, trump=law.trump)

    return Claim(play.premise, legal & play.hand != 0, tell, (play.turn.hand_size,))


def _one_trick_winner(rules: Rules) -> Claim:
    trick = situations.any_trick(rules)

    def tell(example: Example) -> Witness:
        cards, trump = example.cards(*trick.cards), example.trump(TRUMP)
        led, whole = cards[0].bit, set_of(cards)
        count = sum(ranking.wins(PLAIN, rules, trump.number, led, c.bit, whole) for c in cards)
        confirm(count != 1)
        sentence = f"With {trump.word} as trump, the trick {' '.join(cards)} has {count} winners."
        return witness(sentence, trick=cards, trump=trump)

    winners = situations.trick_winners(rules, trick.cards)
    return Claim(trick.premise, Z3.how_many(*winners) == 1, tell, on_bits=True)


def _pulls_balance(rules: Rules) -> Claim:
    result = situations.any_result(rules)
    surplus = dict(zip(SEATS, result.surplus, strict=True))

    def balanced(logic: Logic, surplus: Mapping[Seat, Number]) -> Truth:
        debts = {
            (a, b): pulls.debt(logic, rules, surplus[a], surplus[b])
            for a, b in permutations(SEATS, 2)
        }
        places = [pulls.precedence(logic, rules, seat, surplus[seat]) for seat in SEATS]
        hand = pulls.hand_size_at_pulls(logic, rules)
        batches = [(due, pulls.pulled_at_once(logic, rules, due)) for due in debts.values()]
        return logic.all(
            *(
                sum(debts[seat, other] - debts[other, seat] for other in SEATS if other != seat)
                == surplus[seat]
                for seat in SEATS
            ),
            # Each batch is a card for a card, and the victim holds enough to give it.
            *(logic.any(due == 0, logic.all(n >= 1, n <= due, n <= hand)) for due, n in batches),
            *(first != second for first, second in combinations(places, 2)),
        )

    def tell(example: Example) -> Witness:
        tricks, quotas = example.numbers(result.tricks), example.numbers(result.quotas)
        confirm(not balanced(PLAIN, dict(zip(SEATS, example.numbers(result.surplus), strict=True))))
        debts = ScoreSheet(replace(rules, quotas=quotas)).with_deal(tricks).deals[0].pulls
        told = listed(f"seat {by} pulls {cards} from seat {of}" for by, of, cards in debts)
        return witness(
            f"After {listed(tricks)} tricks against quotas of {listed(quotas)}, "
            f"{told or 'nobody pulls'}, which does not settle the deal in a fixed order.",
            tricks=tricks,
            quotas=quotas,
        )

    applies = Z3.all(pulls.has_pulls(Z3, rules), pack_checks.quotas_add_up(Z3, rules))
    return Claim(Z3.all(applies, result.premise), balanced(Z3, surplus), tell)


def _return_exists(rules: Rules) -> Claim:
    pull = situations.any_real_pull(rules)
    return Claim(
        pull.premise,
        Z3.any(*returns.returnable(Z3, rules, pull.now)),
        lambda example: witnesses.stuck_puller(rules, pull, example),
        pull.sizes,
    )


CHECKS = (
    _pack_check(pack_checks.pack_deals_out, lambda rules: True),
    _pack_check(pack_checks.quotas_add_up, lambda rules: True),
    _pack_check(
        pack_checks.special_cards_exist,
        lambda rules: ranking.high_sevens(Z3, rules) != 0,
        if_vacuous="No rule names a card.",
    ),
    _pack_check(pack_checks.card_has_suit, lambda rules: trumps.may_name(Z3, rules, TRUMP), TRUMP),
    Check("trump-is-decided", "Every way of choosing trump gives exactly one.", _trump_is_decided),
    Check("card-is-playable", "A player on turn always has a legal card.", _card_is_playable),
    Check("one-trick-winner", "Every trick has exactly one winner.", _one_trick_winner),
    Check(
        "pulls-balance",
        "The pulls settle every surplus and shortfall, and leave the hands even.",
        _pulls_balance,
        "There are no pulls, or the quotas do not add up.",
    ),
    Check(
        "return-exists",
        "No legal run of pulls and returns leaves a puller with no card to return.",
        _return_exists,
        "There are no pulls, or no result earns one.",
    ),
)
