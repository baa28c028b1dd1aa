"""Advice for a real player, from what they say that they have seen."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from threetwofive.api.arguments import Progress, checked, silent
from threetwofive.api.checking import sound
from threetwofive.common.errors import IllegalMoveError, InputError, in_range, one_of
from threetwofive.common.wording import as_text
from threetwofive.engine import described_view
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.notation.cards import CardsLike, read_cards
from threetwofive.engine.notation.hands import owner_of, read_hand
from threetwofive.engine.notation.plays import read_played
from threetwofive.engine.notation.positions import nameable_trump
from threetwofive.engine.notation.words import read_seat
from threetwofive.engine.shuffling import settled_seed
from threetwofive.engine.storage.rulesets import RulesLike, load_rules
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.view import View
from threetwofive.solvers.search.threads import settled_jobs
from threetwofive.spec import pulls
from threetwofive.spec.cards import Card, CardSet, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.seats import SEATS, Seat

if TYPE_CHECKING:
    from threetwofive.analysis.advice import Advice

Seats = str | int | Iterable[str | int] | None

SAMPLES = 200


@checked
def advise(
    question: str,
    hand: CardsLike,
    *,
    seat: str | int | None = None,
    trump: str | None = None,
    pulled: CardsLike = (),
    from_: Seats = None,
    returned: CardsLike = (),
    lost: CardsLike = (),
    to: Seats = None,
    got: CardsLike = (),
    played: CardsLike = (),
    rules: RulesLike | None = None,
    samples: int = SAMPLES,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> "Advice":
    """Rank the choices of `trump`, `return` or `card`, from one player's own view.

    `hand` is as dealt. A puller gives the cards `pulled`, the seat or seats that they came `from_`
    and the cards `returned`. A victim gives those `lost`, `to` whom, and those that they `got`.
    `played` lists every card played so far, by anyone.

    >>> advise("trump", "AKQJ.8..", samples=10, seed=1).best
    'S'
    """
    from threetwofive.analysis.advice import advice_on

    question = one_of(question, ("trump", "return", "card"), "something to advise on")
    samples = in_range(samples, 2, 100_000, "The number of samples")
    chosen = sound(load_rules(rules))
    me = owner_of(hand) if seat is None else read_seat(seat)
    if owner_of(hand) not in (None, me):
        raise InputError(f"The hand is given as seat {owner_of(hand)}'s, but `seat=` is {me}.")
    taken, given, gone, gained = (
        read_cards(() if each is None else each) for each in (pulled, returned, lost, got)
    )
    line = read_played(() if played is None else played)
    cards = [each.card for each in line]
    victims, pullers = _seats(from_), _seats(to)
    law = law_for(chosen, None if trump is None else nameable_trump(trump, chosen))
    players = described_view.turn_order(law, cards)[0] if cards and trump else []
    for each, player in zip(line, players, strict=False):
        if each.seat not in (None, player):
            raise InputError(
                f"The text gives {each.card} to seat {each.seat}, but in the order "
                f"{', '.join(law.order)} it was seat {player}'s turn."
            )
    theirs = [card for card, by in zip(cards, players, strict=False) if by != players[-1]]
    held = read_hand(hand, law, set_of((*taken, *gained, *theirs)))
    if question != "card" and (cards or gone or gained):
        raise InputError("Cards played, lost or got belong to advise card.")
    if question == "trump":
        if me not in (None, Seat.FIVE) or trump or taken or given or victims:
            raise InputError(
                "Seat 5 names trump from its first batch alone, so give only the hand."
            )
        views = [described_view.naming_view(chosen, held)]
    elif question == "return":
        if len(taken) <= len(given) or not (trump or pulls.pulls_before_trump(PLAIN, chosen)):
            raise InputError(
                "Advice on a return needs `trump=`, and the card just pulled as `pulled=`."
            )
        me = me or Seat.FIVE
        views = _returning_views(law_of_pulls(law), me, held, victims, taken, given)
    else:
        if trump is None:
            raise InputError("Advice on a card needs `trump=`.")
        on_turn = players[-1] if players else Seat.FIVE
        if me not in (None, on_turn):
            raise InputError(f"After those cards it is seat {on_turn}'s turn, not seat {me}'s.")
        if taken and gone:
            raise InputError("A player either pulls cards or loses them, not both.")
        exchanges = described_view.own_exchanges(on_turn, victims, taken, given, pulling=True)
        exchanges += described_view.own_exchanges(on_turn, pullers, gone, gained, pulling=False)
        views = [described_view.playing_view(law, held, exchanges, cards)]
    return advice_on(views, settled_seed(seed), samples, settled_jobs(jobs), progress or silent)


def _returning_views(
    law: TrickLaw,
    seat: Seat,
    hand: CardSet,
    victims: Sequence[Seat],
    taken: Sequence[Card],
    given: Sequence[Card],
) -> list[View]:
    """If the victim is not named, a view for each seat that could have been."""
    views, faults = [], []
    for each in [victims] if victims else [[other] for other in SEATS if other != seat]:
        exchanges = described_view.own_exchanges(seat, each, taken, given, pulling=True)
        try:
            views.append(described_view.returning_view(law, seat, hand, exchanges))
        except IllegalMoveError as fault:
            faults.append(fault)
    if not views:
        raise faults[-1]
    return views


def _seats(given: Seats) -> list[Seat]:
    if isinstance(given, str | int):
        given = re.findall(r"[^\s,]+", re.sub(r"(?i)seat", "", as_text(given)))
    return [read_seat(each) for each in given or ()]
