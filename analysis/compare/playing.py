"""Playing one shard of a study, and writing down each deal as a row."""

from collections.abc import Iterator, Sequence
from typing import Any

from threetwofive.analysis.compare.plan import Arm, Plan
from threetwofive.analysis.players.base import Player
from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.players.table import finished, played_out
from threetwofive.common.errors import InputError
from threetwofive.engine.deal import Deal
from threetwofive.engine.match import Match
from threetwofive.engine.position import Position
from threetwofive.engine.score_sheet import DealScore, ScoreSheet
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.cards import set_of
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

Row = dict[str, Any]

LONGEST_MATCH = 1000  # Deals.


def play_shard(plan: Plan, shard: int) -> list[Row]:
    play = _match_rows if plan.unit == "matches" else _deal_rows
    return [
        {"unit": unit, "arm": number, "rules": arm.label, "players": arm.table, **row}
        for unit in plan.units_of(shard)
        for number, arm in enumerate(plan.arms)
        for row in play(arm, plan.seed, unit)
    ]


def _by_seat(name: str, values: Sequence[object]) -> Row:
    return {f"{name}_{seat}": value for seat, value in zip(SEATS, values, strict=True)}


def _row(deal: Deal, line: DealScore) -> Row:
    search = current_search()
    hands = tuple(set_of(card for by, card in deal.plays if by == seat) for seat in SEATS)
    start = position = Position(deal.law, hands)
    decisions = that_matter = 0
    for seat, card in deal.plays:
        legal = position.legal_cards()
        if len(legal) > 1:
            sure = search.guarantee(position, seat)
            decisions += 1
            that_matter += not all(
                search.can_reach(position.following(c), seat, sure) for c in legal
            )
        position = position.following(card)
    return {
        "deal": line.number,
        "position": str(start),
        **_by_seat("quota", line.quotas.in_order),
        **_by_seat("guaranteed", search.guarantees(start)),
        **_by_seat("tricks", line.tricks.in_order),
        **_by_seat("points", line.points.in_order),
        "decisions": decisions,
        "decisions_that_matter": that_matter,
    }


def _deal_rows(arm: Arm, seed: int, unit: int) -> Iterator[Row]:
    # Three different players take the seats in turn, so that no seat's figures are one player's.
    players = [arm.players[(seat.slot + unit) % len(SEATS)] for seat in SEATS]
    deal = finished(Deal.new(arm.rules), players, (0, 0, 0), seed, unit)
    yield _row(deal, ScoreSheet(arm.rules).with_deal(deal.tricks).deals[0])


def _deals_of(
    rules: Rules, players: Sequence[Player], seed: int, unit: int
) -> Iterator[tuple[Deal, ScoreSheet]]:
    """Each deal of a match as it ends, with the sheet that includes it."""
    before = Match.new(rules)
    for move, match in played_out(before, players, seed, unit):
        if len(match.sheet.deals) > len(before.sheet.deals):
            yield before.deal.after(move.choice), match.sheet
        if match.deal_number > LONGEST_MATCH:
            raise InputError(
                f"A match under {rules.name} is still going after {LONGEST_MATCH:,} deals. "
                "Set an end that comes sooner."
            )
        before = match


def _share_of_win(sheet: ScoreSheet, name: str) -> float:
    return (name in sheet.winners) / len(sheet.winners)


def _match_rows(arm: Arm, seed: int, unit: int) -> Iterator[Row]:
    names = Match.new(arm.rules).names
    last_alone: set[str] = set()
    surplus: dict[str, int] = {}
    totals: Split = (0, 0, 0)
    for deal, sheet in _deals_of(arm.rules, arm.players, seed, unit):
        line = sheet.deals[-1]
        row = _row(deal, line)
        row["cards_pulled"], row["tricks_from_pulls"] = len(deal.exchanges), 0
        if deal.exchanges:  # The same cards, players and luck again, with nothing pulled.
            players = [arm.players[names.index(name)] for name in line.names.values()]
            plain = finished(Deal.new(arm.rules), players, totals, seed, unit, line.number)
            pullers = {exchange.puller.slot for exchange in deal.exchanges}
            row["tricks_from_pulls"] = sum(deal.tricks[at] - plain.tricks[at] for at in pullers)
        row |= _by_seat("last_surplus", [surplus.get(name) for name in line.names.values()])
        surplus = {line.names[s]: line.tricks[s] - line.quotas[s] for s in SEATS}
        totals = sheet.next_totals
        lowest, second = sorted(sheet.totals, key=sheet.totals.__getitem__)[:2]
        if sheet.totals[lowest] < sheet.totals[second]:
            last_alone.add(lowest)
        if sheet.winners:
            row["first_dealer_wins"] = _share_of_win(sheet, sheet.names[Seat.TWO.slot])
            row["comeback"] = len(last_alone.intersection(sheet.winners)) / len(sheet.winners)
            row["better_player_wins"] = _better_player_wins(arm, sheet, seed, unit)
        yield row


def _better_player_wins(arm: Arm, sheet: ScoreSheet, seed: int, unit: int) -> float:
    """At a mixed table, the first player's win. At an even one, a second match shows skill."""
    first = arm.players[0]
    if arm.table == first.name:
        weaker = Player() if first.name in ("random", "simple") else Simple()
        stronger = Simple() if first.name == "random" else first
        *_, (_, sheet) = _deals_of(arm.rules, (stronger, weaker, weaker), seed, unit)
    return _share_of_win(sheet, Match.new(arm.rules).names[0])
