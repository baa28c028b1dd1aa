"""Everything that the rules decide, clause by clause, for comparing two rulesets.

Rulesets that agree on every aspect, in every situation that both allow, are the same game.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

import z3

from threetwofive.common.wording import counted, listed
from threetwofive.engine.returning import StuckError
from threetwofive.engine.score_sheet import ScoreSheet
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.checker import situations
from threetwofive.solvers.checker.queries import Example
from threetwofive.solvers.checker.situations import TRUMP
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.terms import one_card
from threetwofive.solvers.checker.witnesses import Witness, as_cards, declined_deal, witness
from threetwofive.spec import dealing, duties, pulls, ranking, returns, scoring, trumps
from threetwofive.spec.cards import HAND_SIZE, SUITS, Trump, cards_of, set_of
from threetwofive.spec.clause import Clause
from threetwofive.spec.logic import PLAIN, Logic, Number, Truth
from threetwofive.spec.options import Rules
from threetwofive.spec.returns import CARD_KINDS
from threetwofive.spec.seats import SEATS

#: Replays an example under given rules: the situation, and what those rules make of it.
Teller = Callable[[Example, Rules], tuple[Witness | None, str]]


class Aspect(NamedTuple):
    clause: str
    premise: Truth
    #: Two rulesets differ here if, in every one of these lists, some term differs.
    verdicts: Sequence[Sequence[Any]]
    tell: Teller
    sizes: tuple[Number, ...] = ()
    #: Terms that must agree for the situation to be the same. Other aspects compare them.
    setting: Sequence[Any] = ()


def _stated(clause: Clause[...], premise: Truth, *verdict: Any) -> Aspect:
    """An aspect with no situation: the clause's own sentence is its verdict."""

    def tell(example: Example, rules: Rules) -> tuple[None, str]:
        return None, clause.sentence(rules) if clause.in_force(PLAIN, rules) else "No such rule."

    return Aspect(clause.name, premise, [verdict], tell)


def of_dealing(rules: Rules) -> Iterator[Aspect]:
    yield _stated(dealing.pack, True, dealing.pack(Z3, rules))
    yield _stated(dealing.quota, True, *(dealing.quota(Z3, rules, seat) for seat in SEATS))
    yield _stated(dealing.dealer_follows_five, True, dealing.dealer_follows_five(Z3, rules))
    yield _stated(dealing.batch_size, True, *(dealing.batch_size(Z3, rules, n) for n in range(3)))
    yield _stated(dealing.kitty_size, True, dealing.kitty_size(Z3, rules))
    yield _stated(trumps.may_name, True, *(trumps.may_name(Z3, rules, t.number) for t in Trump))


def of_declining(rules: Rules) -> Iterator[Aspect]:
    call, declines = situations.any_call(rules), trumps.deciding_cards.in_force(Z3, rules)
    named = trumps.suits_named_by_chance(Z3, rules, call.dealt, call.drawn)

    def tell(example: Example, rules: Rules) -> tuple[Witness, str]:
        dealt, drawn = example.cards(*call.dealt), example.number(call.drawn)
        draw = f" A random draw would give {dealt[drawn]}."
        sentence = f"Seat 5 declines, and is dealt {' '.join(dealt)} in that order."
        situation = witness(sentence + draw, dealt=dealt, drawn=dealt[drawn])
        try:
            trump = declined_deal(rules, dealt, drawn).law.trump
        except StuckError:
            return situation, "These cards name no one trump."
        return situation, f"The trump is {trump and trump.word}."

    yield _stated(trumps.deciding_cards, True, declines)
    premise = Z3.all(call.premise, declines)
    deciding = trumps.deciding_cards(Z3, rules, call.dealt, call.drawn)
    untying = trumps.first_by_suit.in_force(Z3, rules)
    yield Aspect(trumps.deciding_cards.name, premise, [named, [deciding]], tell)
    yield Aspect(trumps.first_by_suit.name, premise, [named, [untying]], tell)


def of_ranking(rules: Rules) -> Iterator[Aspect]:
    card, trick = one_card("card"), situations.any_trick(rules)

    def tell_suit(example: Example, rules: Rules) -> tuple[Witness, str]:
        (which,), trump = example.cards(card), example.trump(TRUMP)
        suit = law_for(rules, trump).suit_of.get(which)
        situation = witness(
            f"With {trump.word} as trump, take {which}.", cards=(which,), trump=trump
        )
        return situation, f"It belongs to {'no suit' if suit is None else SUITS[suit].word}."

    def tell_winner(example: Example, rules: Rules) -> tuple[Witness, str]:
        cards, trump = example.cards(*trick.cards), example.trump(TRUMP)
        sentence = f"With {trump.word} as trump, the trick is {' '.join(cards)}."
        winner = law_for(rules, trump).winning_card(cards)
        return witness(sentence, trick=cards, trump=trump), f"{winner} wins."

    in_play = Z3.all(trumps.may_name(Z3, rules, TRUMP), card & dealing.pack(Z3, rules) != 0)
    suits = [ranking.suit_cards(Z3, rules, TRUMP, suit.number) & card != 0 for suit in SUITS]
    yield Aspect(ranking.suit_cards.name, in_play, [suits], tell_suit, (TRUMP,))
    winners = situations.trick_winners(rules, trick.cards)
    yield Aspect(ranking.wins.name, trick.premise, [winners], tell_winner, (TRUMP,))


def of_playing(rules: Rules) -> Iterator[Aspect]:
    play = situations.any_play(rules)

    def tell(example: Example, rules: Rules) -> tuple[Witness, str]:
        hand, trick, trump = (
            example.cards(play.hand),
            example.cards(*play.trick),
            example.trump(TRUMP),
        )
        facing = f"follows {' '.join(trick)}" if trick else "is on lead"
        sentence = f"With {trump.word} as trump, a player holding {' '.join(hand)} {facing}."
        legal = cards_of(law_for(rules, trump).playable(set_of(hand), trick))
        situation = witness(sentence, hand=hand, trick=trick, trump=trump)
        return situation, f"They may play {listed(legal, 'or')}."

    sizes = play.turn.hand_size, Z3.how_many(*(card != 0 for card in play.trick)), TRUMP
    stages = [play.hand]
    for duty in duties.duty_sets(Z3, rules, play.turn):
        stages.append(duties.narrowed(Z3, stages[-1], [duty]))
    for clause, before, after in zip(duties.DUTIES.clauses, stages, stages[1:], strict=False):
        yield Aspect(clause.name, play.premise, [[stages[-1]], [before & ~after]], tell, sizes)


def of_pulling(rules: Rules) -> Iterator[Aspect]:
    result, has_pulls = situations.any_result(rules), pulls.has_pulls(Z3, rules)
    surplus = dict(zip(SEATS, result.surplus, strict=True))
    pairs = list(permutations(SEATS, 2))
    debts = [pulls.debt(Z3, rules, surplus[by], surplus[of]) for by, of in pairs]
    place = {seat: pulls.precedence(Z3, rules, seat, surplus[seat]) for seat in SEATS}

    def tell(example: Example, rules: Rules) -> tuple[Witness, str]:
        tricks, quotas = example.numbers(result.tricks), example.numbers(result.quotas)
        owed = ScoreSheet(replace(rules, quotas=quotas)).with_deal(tricks).deals[0].pulls
        sentence = (
            f"Seats 5, 3 and 2 take {listed(tricks)} tricks against quotas of {listed(quotas)}."
        )
        told = ", then ".join(f"seat {by} pulls {cards} from seat {of}" for by, of, cards in owed)
        return witness(
            sentence, tricks=tricks, quotas=quotas
        ), f"{told.capitalize() or 'Nobody pulls'}."

    moved = sum(Z3.most(over, 0) for over in result.surplus)
    sizes = (
        moved,
        Z3.how_many(*(a != b for a, b in zip(result.quotas, Rules().quotas, strict=True))),
    )
    yield Aspect(pulls.debt.name, result.premise, [debts], tell, sizes)
    on_one_side = [
        Z3.all(
            Z3.any(Z3.least(surplus[a], surplus[b]) > 0, Z3.most(surplus[a], surplus[b]) < 0),
            place[a] < place[b],
        )
        for a, b in pairs
    ]
    yield Aspect(
        pulls.precedence.name, Z3.all(result.premise, has_pulls), [on_one_side], tell, sizes
    )
    yield _stated(pulls.may_stop, has_pulls, pulls.may_stop(Z3, rules))
    yield _stated(pulls.pulls_before_trump, has_pulls, pulls.pulls_before_trump(Z3, rules))
    yield _stated(pulls.pulled_at_once, has_pulls, pulls.pulled_at_once(Z3, rules, 2))
    yield _stated(pulls.quotas_after_owing, has_pulls, pulls.quotas_after_owing.in_force(Z3, rules))


def of_returning(rules: Rules) -> Iterator[Aspect]:
    pull = situations.any_real_pull(rules)
    allowed = returns.returnable(Z3, rules, pull.now)

    def tell(example: Example, judge: Rules) -> tuple[Witness, str]:
        real = as_cards(rules, pull, example)
        situation = witness(real.story(), **real.facts())
        try:
            return situation, f"They may return {listed(real.played(judge).choices(), 'or')}."
        except StuckError:
            return situation, "They have no legal return."

    within = [pull.now.held(kind) > 0 for kind in CARD_KINDS]
    for limit in returns.RETURN_LIMITS.clauses:
        passes = [
            Z3.implies(limit.in_force(Z3, rules), limit(Z3, rules, pull.now, kind))
            for kind in CARD_KINDS
        ]
        bars = [Z3.all(may, Z3.no(ok)) for may, ok in zip(within, passes, strict=True)]
        within = list(map(Z3.all, within, passes))
        yield Aspect(limit.name, pull.premise, [allowed, bars], tell, pull.sizes, pull.suits)
    lapse = returns.limits_lapse
    lapses = Z3.all(lapse.in_force(Z3, rules), lapse(Z3, rules, within))
    yield Aspect(lapse.name, pull.premise, [allowed, [lapses]], tell, pull.sizes, pull.suits)


def of_scoring(rules: Rules) -> Iterator[Aspect]:
    result = situations.any_result(rules)
    totals, deals = [z3.Int(f"total-{seat}") for seat in SEATS], z3.Int("deals")

    def scores(
        logic: Logic, rules: Rules, tricks: Sequence[Number], quotas: Sequence[Number]
    ) -> list[Number]:
        return [scoring.points(logic, rules, *pair) for pair in zip(tricks, quotas, strict=True)]

    def tell_points(example: Example, rules: Rules) -> tuple[Witness, str]:
        tricks, quotas = example.numbers(result.tricks), example.numbers(result.quotas)
        sentence = (
            f"Seats 5, 3 and 2 take {listed(tricks)} tricks against quotas of {listed(quotas)}."
        )
        points = scores(PLAIN, rules, tricks, quotas)
        return witness(sentence, tricks=tricks, quotas=quotas), f"They score {listed(points)}."

    def tell_end(example: Example, rules: Rules) -> tuple[Witness, str]:
        points, played = example.numbers(totals), example.number(deals)
        winners = sum(scoring.winners(PLAIN, rules, points, played))
        sentence = f"After {counted(played, 'deal')} the totals are {listed(points)}."
        verdict = (
            f"The match is over, with {counted(winners, 'winner')}." if winners else "Play goes on."
        )
        return witness(sentence, totals=points, deals=played), verdict

    points = scores(Z3, rules, result.tricks, result.quotas)
    moved = (sum(Z3.most(over, 0) for over in result.surplus),)
    pairs = list(zip(result.tricks, result.quotas, strict=True))
    plain = [scoring.trick_points(Z3, rules, *pair) for pair in pairs]
    bonus = [scoring.slam_bonus(Z3, rules, tricks) for tricks in result.tricks]
    yield Aspect(scoring.trick_points.name, result.premise, [points, plain], tell_points, moved)
    yield Aspect(scoring.slam_bonus.name, result.premise, [points, bonus], tell_points, moved)
    standing = Z3.all(
        deals >= 1, *(Z3.all(total >= 0, total <= HAND_SIZE * deals) for total in totals)
    )
    winners = scoring.winners(Z3, rules, totals, deals)
    reached = scoring.end_is_reached(Z3, rules, totals, deals)
    sizes = deals, sum(totals)
    yield Aspect(scoring.end_is_reached.name, standing, [winners, [reached]], tell_end, sizes)
    yield Aspect(scoring.winners.name, Z3.all(standing, reached), [winners], tell_end, sizes)


GROUPS = (of_dealing, of_declining, of_pulling, of_returning, of_playing, of_ranking, of_scoring)
ON_BITS = (of_playing, of_ranking)


def common_ground(one: Aspect, other: Aspect) -> Truth:
    """Holds of a situation that both rulesets allow."""
    alike = (a == b for a, b in zip(one.setting, other.setting, strict=True))
    return Z3.all(one.premise, other.premise, *alike)


def disagreement(one: Aspect, other: Aspect) -> Truth:
    """Holds of a situation that both rulesets allow, and judge differently."""
    differs = [
        Z3.any(*(a != b for a, b in zip(ours, theirs, strict=True)))
        for ours, theirs in zip(one.verdicts, other.verdicts, strict=True)
    ]
    return Z3.all(common_ground(one, other), *differs)
