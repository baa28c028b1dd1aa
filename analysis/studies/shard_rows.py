"""Playing one shard of a study, and writing down each deal as a row."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threetwofive.analysis.studies.columns import FIGURES, POSITION, Columns
from threetwofive.analysis.studies.games import Fixtures, Games, PlayedDeals
from threetwofive.analysis.studies.plan import Arm, Plan
from threetwofive.analysis.studies.shuffles import SharedLuck
from threetwofive.engine.lockstep.cards import TRUMPS
from threetwofive.engine.position import Position
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.array_logic import Numbers
from threetwofive.spec.cards import CARDS
from threetwofive.spec.seats import SEATS, Seat


def play_shard(plan: Plan, shard: int) -> Columns:
    """The rows go by unit, then by arm, and then by deal."""
    luck, parts = SharedLuck(plan), []
    play = _match_columns if plan.unit == "matches" else _deal_columns
    for number, arm in enumerate(plan.arms):
        columns = play(Games(luck, arm.rules, arm.players), arm, plan.units_of(shard))
        parts.append({**columns, "arm": np.full_like(columns["unit"], number)})
    order = np.argsort(np.concatenate([part["unit"] for part in parts]), kind="stable")
    return {
        name: np.concatenate([part[name] for part in parts])[order].astype(kind)
        for name, kind in (FIGURES[plan.unit] | POSITION).items()
    }


def _by_seat(name: str, values: Iterable[NDArray[Any]]) -> Columns:
    return {f"{name}_{seat}": each for seat, each in zip(SEATS, values, strict=True)}


def _exact_measures(games: Games, played: PlayedDeals) -> Iterator[tuple[int, ...]]:
    search = current_search()
    for trump, hands, cards in zip(
        *(each.T.tolist() for each in (played.trumps, played.hands, played.cards)), strict=True
    ):
        start = Position(law_for(games.rules, TRUMPS[trump]), tuple(hands))
        yield *search.guarantees(start), *search.decisions(start, [CARDS[at] for at in cards])


def _is_measured(games: Games, played: PlayedDeals) -> NDArray[np.bool_]:
    return np.asarray(played.units % games.luck.plan.every == 0)


def _common_columns(games: Games, played: PlayedDeals) -> Columns:
    exact, in_full = np.full((len(played.units), 5), np.nan), _is_measured(games, played)
    exact[in_full] = np.reshape(list(_exact_measures(games, played.picked(in_full))), (-1, 5))
    *guaranteed, decisions, that_matter = exact.T
    return {
        "unit": played.units,
        "deal": played.numbers,
        "trump": played.trumps,
        **_by_seat("hand", played.hands),
        **_by_seat("quota", played.quotas),
        **_by_seat("guaranteed", guaranteed),
        **_by_seat("tricks", played.tricks),
        **_by_seat("points", played.points),
        "decisions": decisions,
        "decisions_that_matter": that_matter,
    }


def _deal_columns(games: Games, arm: Arm, units: range) -> Columns:
    numbers = np.array(units, np.int64)
    # Three different players take the seats in turn, so that no seat's figures are one player's.
    seating = (np.arange(len(SEATS))[:, None] + numbers) % len(SEATS)
    fixtures = Fixtures(numbers, np.ones_like(numbers), seating, np.zeros_like(seating))
    return _common_columns(games, games.deals(fixtures))


def _by_player(played: PlayedDeals, by_seat: NDArray[Any]) -> NDArray[Any]:
    return np.take_along_axis(by_seat, played.seating.argsort(axis=0), 0)


def _shares_of_the_win(played: PlayedDeals) -> NDArray[np.float64]:
    """By player, at each deal that ends a match."""
    winners = _by_player(played, played.winners)
    return np.asarray(winners / np.where(winners.any(axis=0), winners.sum(axis=0), np.nan))


def _tricks_from_pulls(games: Games, played: PlayedDeals) -> NDArray[np.float64]:
    """Against the same cards, players and luck with nothing pulled."""
    in_full = _is_measured(games, played)
    gains, again = np.where(in_full, 0, np.nan), in_full & played.pulls.any(axis=0)
    if again.any():
        pulled = played.picked(again)
        plain = games.deals(Fixtures(*pulled[: len(Fixtures._fields)]))
        gains[again] = ((pulled.tricks - plain.tricks) * (pulled.pulls > 0)).sum(axis=0)
    return gains


def _better_player_wins(games: Games, arm: Arm, played: PlayedDeals) -> NDArray[np.float64]:
    """At a mixed table, the first player's win. At an even one, a second match shows skill."""
    ends = np.flatnonzero(_is_measured(games, played) & played.winners.any(axis=0))
    wins, lasts = np.full(len(played.units), np.nan), played.picked(ends)
    if ends.size and (table := arm.uneven_table) is not arm.players:
        uneven = games._replace(players=table).matches(lasts.units.tolist())
        lasts = uneven.picked(np.diff(uneven.units, append=-1) != 0)
    wins[ends] = _shares_of_the_win(lasts)[0]
    return wins


def _comebacks(played: PlayedDeals, firsts: Numbers) -> NDArray[np.float64]:
    totals = _by_player(played, played.totals + played.points)
    is_last = totals < np.sort(totals, axis=0)[1]
    times = is_last.cumsum(axis=1)
    was_last = times > (times - is_last)[:, firsts]
    return np.asarray((_shares_of_the_win(played) * was_last).sum(axis=0))


def _match_columns(games: Games, arm: Arm, units: range) -> Columns:
    played = games.matches(units)
    rows = np.arange(len(played.units))
    firsts = rows - (played.numbers - 1)  # For each row, that of its match's first deal.
    surpluses = np.roll(_by_player(played, played.tricks - played.quotas), 1, axis=1)
    before = np.where(played.numbers > 1, np.take_along_axis(surpluses, played.seating, 0), np.nan)
    first_dealers = played.seating[Seat.TWO.slot, firsts]
    return {
        **_common_columns(games, played),
        "cards_pulled": played.pulls.sum(axis=0),
        "tricks_from_pulls": _tricks_from_pulls(games, played),
        **_by_seat("last_surplus", before),
        "first_dealer_wins": _shares_of_the_win(played)[first_dealers, rows],
        "comeback": _comebacks(played, firsts),
        "better_player_wins": _better_player_wins(games, arm, played),
    }
