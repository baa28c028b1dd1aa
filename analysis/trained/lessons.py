"""Self-play: decisions, each with what every choice came to when it was played out."""

from array import array
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from threetwofive.analysis.trained.compiled import compiled, play_of
from threetwofive.analysis.trained.early_facts import early_question
from threetwofive.analysis.trained.player import Trained
from threetwofive.analysis.trained.stakes import worth_by_tricks
from threetwofive.analysis.trained.weights import Weights
from threetwofive.engine.deal import Deal
from threetwofive.engine.phases import Phase
from threetwofive.engine.shuffling import shuffled
from threetwofive.engine.view import view_of
from threetwofive.spec import dealing, pulls
from threetwofive.spec.cards import EVERY_CARD, HAND_SIZE, CardSet, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

#: The engine is slow beside the tricks, so each of its deals is shuffled and played many times.
DEALS_FROM_ONE = 40
_DEALS_FOR_AN_EARLY_CHOICE = 8
_SHARE_WITH_PULLS, _SHARE_OF_RANDOM_CHOICES = 0.55, 0.05


class Lessons(NamedTuple):
    situations: "array[Any]"  # The rows of each decision,
    counts: "array[Any]"  # and how many choices it had.
    choices: "array[Any]"  # The rows of each choice,
    worth: "array[Any]"  # and what it came to.

    @classmethod
    def none(cls) -> "Lessons":
        return cls(array("i"), array("i"), array("i"), array("f"))

    def add(self, pages: Sequence[Sequence[Any]]) -> None:
        for ours, page in zip(self, pages, strict=True):
            ours.extend(page)


def new_deal(rules: Rules, random: Random) -> Deal:
    """A first deal, or one after a result that is about as far from the quotas as real ones are."""
    quotas = dealing.usual_quotas(rules)
    if random.random() > _SHARE_WITH_PULLS:
        return Deal.new(rules)
    winners = random.choices(SEATS, [quota + 1 for quota in quotas], k=HAND_SIZE)
    return Deal.new(rules, pulls.next_pulls(rules, list(map(winners.count, SEATS)), quotas))


def stepped(deal: Deal, players: Sequence[Trained], random: Random) -> Deal:
    if deal.phase == Phase.SHUFFLE:
        return deal.shuffled(shuffled(deal.rules, random))
    seat, choices = deal.to_move, deal.choices()
    if seat is None or len(choices) == 1:
        return deal.after(random.choice(choices))
    return deal.after(players[seat.slot].choose(view_of(deal, seat), random))


def at_first_lead(deal: Deal, players: Sequence[Trained], random: Random) -> Deal:
    while deal.position is None:
        deal = stepped(deal, players, random)
    return deal


def _chosen_from(deal: Deal) -> CardSet:
    """The cards that a choice was made from, which would not be a fair sample if dealt again."""
    first = set_of(deal.dealt[0][: dealing.batch_size(PLAIN, deal.rules, 0)])
    if deal.declined:
        first = set_of(deal.dealt[0])
    seats = {exchange.puller for exchange in deal.exchanges[-1:]}
    seats |= {Seat.FIVE} if deal.discards else set()
    return first | sum(deal.masks[seat.slot] for seat in seats)


def _early_lesson(deal: Deal, player: Trained, luck: int) -> list[list[Any]]:
    """Every choice meets the same luck. Later pulls would add only noise, so they are let go."""
    seat = deal.to_move
    assert seat is not None
    view = view_of(deal, seat)
    choices, question = early_question(view)
    debts = deal.debts[: deal.phase in (Phase.DEBT, Phase.PULL, Phase.RETURN)]
    if deal.phase in (Phase.PULL, Phase.RETURN):
        waiting = sum(exchange.returned is None for exchange in deal.exchanges)
        size = waiting or pulls.pulled_at_once(PLAIN, deal.rules, debts[0].cards)
        debts = (debts[0]._replace(cards=size),)
    worth = []
    for choice in choices:
        ready = at_first_lead(deal._replace(debts=debts).after(choice), [player] * 3, Random(luck))
        play, placed = play_of(ready)
        kept = placed | view.mask | _chosen_from(ready)
        networks = [compiled(player.weights.cards)] * len(SEATS)
        splits = play.tricks(networks, _DEALS_FOR_AN_EARLY_CHOICE, kept & EVERY_CARD, luck)
        by_tricks = worth_by_tricks(deal.rules, seat, ready.quotas[seat.slot])
        worth.append(fmean(by_tricks[split[seat.slot]] for split in splits))
    rows = [row for choice in question.choices for row in choice]
    return [question.situation, [len(choices)], rows, worth]


def self_play(
    weights: Weights, rulesets: Sequence[Rules], deals: int, seed: str
) -> tuple[Lessons, Lessons]:
    """Lessons on the cards, and on the choices before the first lead."""
    random, player = Random(seed), Trained(weights)
    cards, early = Lessons.none(), Lessons.none()
    for done in range(0, deals, DEALS_FROM_ONE):
        deal = new_deal(random.choice(rulesets), random)
        while deal.position is None:
            has_a_choice = deal.to_move and len(deal.choices()) > 1
            if has_a_choice:
                early.add(_early_lesson(deal, player, random.getrandbits(64)))
            if has_a_choice and random.random() < _SHARE_OF_RANDOM_CHOICES:
                deal = deal.after(random.choice(deal.choices()))
            else:
                deal = stepped(deal, [player] * len(SEATS), random)
        play, placed = play_of(deal)
        times, kept = min(DEALS_FROM_ONE, deals - done), placed | _chosen_from(deal)
        cards.add(play.lessons(compiled(weights.cards), times, kept, random.getrandbits(64)))
    return cards, early
