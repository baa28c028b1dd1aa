"""Advice for a real player, from what they say that they have seen."""

from typing import TYPE_CHECKING

from threetwofive.api.checking import Progress
from threetwofive.api.rulesets import holding_after_pull
from threetwofive.engine.deal import Deal
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.notation import check_in_pack, nameable_trump
from threetwofive.engine.phases import Phase
from threetwofive.engine.returning import check_not_stuck, check_return, legal_returns
from threetwofive.engine.shuffling import settled_seed
from threetwofive.engine.tricks import law_for
from threetwofive.engine.typed import CardsLike, distinct, read_cards, read_hand, read_seat
from threetwofive.engine.view import SeenExchange, View
from threetwofive.solvers.search.threads import settled_jobs
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, cards_of
from threetwofive.spec.dealing import batch_size
from threetwofive.spec.errors import InputError, counted, in_range, one_of
from threetwofive.spec.loading import RulesLike, load_rules
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.options import DEFAULT_RULESET, Rules
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.seats import SEATS, Seat

if TYPE_CHECKING:
    from threetwofive.analysis.advice import Advice

SAMPLES = 200


def advise(
    question: str,
    hand: CardsLike,
    *,
    seat: str | int | None = None,
    trump: str | None = None,
    pulled: CardsLike = (),
    from_: str | int | None = None,
    returned: CardsLike = (),
    played: CardsLike = (),
    rules: RulesLike = DEFAULT_RULESET,
    samples: int = SAMPLES,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = lambda done, total: None,
) -> "Advice":
    """Rank the choices of `trump`, `return` or `card`, from one player's own view.

    `hand` is as dealt. `pulled`, `from_` and `returned` tell of this player's own pulls, and
    `played` lists every card played so far, by anyone.

    >>> advise("trump", "AKQJ.8..", samples=10, seed=1).best
    'S'
    """
    from threetwofive.analysis.advice import advice_on

    question = one_of(question, ("trump", "return", "card"), "something to advise on")
    chosen = refuse_impossible(load_rules(rules))
    me, victim = (None if each is None else read_seat(each) for each in (seat, from_))
    taken, given, cards = (read_cards(each or ()) for each in (pulled, returned, played))
    if question != "card" and (cards or given):
        raise InputError("Cards played or returned belong to advise card.")
    if question == "trump":
        if me not in (None, Seat.FIVE) or trump or taken or victim:
            raise InputError(
                "Seat 5 names trump from its first batch alone, so give only the hand."
            )
        views = [_naming(chosen, read_hand(hand))]
    elif question == "return":
        views = _returning(chosen, me or Seat.FIVE, hand, trump, taken, victim)
    else:
        views = _playing(chosen, me, read_hand(hand), trump, taken, victim, given, cards)
    in_range(samples, 2, 100_000, "The number of samples")
    return advice_on(views, settled_seed(seed), samples, settled_jobs(jobs), progress)


def _check_size(hand: CardSet, size: int, what: str) -> None:
    if hand.bit_count() != size:
        raise InputError(
            f"The hand has {counted(hand.bit_count(), 'card')}, but {what} has {size}."
        )


def _naming(rules: Rules, hand: CardSet) -> View:
    deal = Deal.new(rules)._replace(phase=Phase.TRUMP)
    check_in_pack(hand, deal.law, "the hand")
    _check_size(hand, batch_size(PLAIN, rules, 0), "the first batch")
    return View(deal.law, Seat.FIVE, Phase.TRUMP, deal.choices(), hand, rules.quotas)


def _victims(seat: Seat, victim: Seat | None) -> list[Seat]:
    if victim == seat:
        raise InputError(f"Seat {seat} cannot pull from itself.")
    return [other for other in SEATS if other != seat and victim in (None, other)]


def _returning(
    rules: Rules,
    seat: Seat,
    hand: CardsLike,
    trump: str | None,
    taken: tuple[Card, ...],
    victim: Seat | None,
) -> list[View]:
    if not taken or (trump is None and not pulls.pulls_before_trump(PLAIN, rules)):
        raise InputError("Advice on a return needs --trump and the card --pulled.")
    law, cards, fresh = holding_after_pull(rules, hand, taken, trump)
    _check_size(cards & ~fresh, pulls.hand_size_at_pulls(PLAIN, rules), "one as dealt")
    check_not_stuck(law, seat, cards, fresh)
    return [
        View(
            law,
            seat,
            Phase.RETURN,
            cards_of(legal_returns(law, cards, fresh)),
            cards,
            rules.quotas,
            debts=(pulls.Debt(seat, other, len(taken)),),
            exchanges=tuple(SeenExchange(seat, other, card, None) for card in taken),
            pulled=fresh,
        )
        for other in _victims(seat, victim)
    ]


def _playing(
    rules: Rules,
    seat: Seat | None,
    hand: CardSet,
    trump: str | None,
    taken: tuple[Card, ...],
    victim: Seat | None,
    given: tuple[Card, ...],
    cards: tuple[Card, ...],
) -> list[View]:
    if trump is None:
        raise InputError("Advice on a card needs --trump.")
    law = law_for(rules, nameable_trump(trump, rules))
    check_in_pack(hand | distinct(cards) | distinct(taken), law, "as typed")
    _check_size(hand, HAND_SIZE, "one as dealt")
    if len(taken) != len(given) or (taken and victim is None):
        raise InputError("With --pulled, give --from and as many cards --returned.")
    leader, split, plays = Seat.FIVE, [0, 0, 0], list[tuple[Seat, Card]]()
    for start in range(0, len(cards), len(SEATS)):
        trick = cards[start : start + len(SEATS)]
        plays += zip(law.turns[leader], trick, strict=False)
        if len(trick) == len(SEATS):
            leader = law.turns[leader][trick.index(law.winning_card(trick))]
            split[leader.slot] += 1
    on_turn = law.turns[leader][len(cards) % len(SEATS)]
    if len(cards) >= len(SEATS) * HAND_SIZE:
        raise InputError("The deal is over: every card has been played.")
    if seat not in (None, on_turn):
        raise InputError(f"After those cards it is seat {on_turn}'s turn, not seat {seat}'s.")
    exchanges = []
    while taken:
        size = pulls.pulled_at_once(PLAIN, rules, len(taken))
        fresh = distinct(taken[:size])
        if hand & fresh:
            raise InputError(f"{cards_of(hand & fresh)[0]} was pulled, so it was not in the hand.")
        hand |= fresh
        for card, back in zip(taken[:size], given, strict=False):
            check_return(law_of_pulls(law), on_turn, hand, fresh, back)
            exchanges.append(SeenExchange(on_turn, _victims(on_turn, victim)[0], card, back))
            hand ^= back.bit
        taken, given = taken[size:], given[size:]
    view = View(law, on_turn, Phase.PLAY, (), hand, rules.quotas, exchanges=tuple(exchanges))
    for by, card in plays:
        if by == on_turn:
            law.check_play(by, view.mask, view.trick, card)
        elif not card.bit & view.may_hold()[by.slot]:
            why = (
                "it is yours" if card.bit & view.mask else "the earlier cards show it has none such"
            )
            raise InputError(f"Seat {by} cannot have played {card}: {why}.")
        view = view._replace(mask=view.mask & ~card.bit, plays=(*view.plays, (by, card)))
    legal = cards_of(law.playable(view.mask, view.trick))
    return [view._replace(choices=legal, leader=leader, split=tuple(split))]
