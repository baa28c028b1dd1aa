"""Playing, refereeing and reviewing matches."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from threetwofive.analysis.players.recording import recorded
from threetwofive.analysis.players.roster import DEFAULT_PLAYER, PlayersLike, seated, seated_again
from threetwofive.analysis.review import DealReview, Review, deal_reviews, review_cards
from threetwofive.api.arguments import Progress, checked
from threetwofive.api.checking import solvable, sound
from threetwofive.api.positions import position as read_position
from threetwofive.api.stepping import packs_for
from threetwofive.common.errors import IllegalMoveError, InputError
from threetwofive.common.files import FilePath, exists
from threetwofive.common.saving import Claim, check_writable
from threetwofive.engine.given_deals import DealsLike
from threetwofive.engine.match import Match
from threetwofive.engine.notation.cards import CardsLike
from threetwofive.engine.notation.plays import read_played
from threetwofive.engine.notation.positions import PositionLike
from threetwofive.engine.position import Position
from threetwofive.engine.record import Move, Record, Replay, load_record, referee
from threetwofive.engine.score_sheet import DEFAULT_NAMES, checked_names
from threetwofive.engine.shuffling import settled_seed
from threetwofive.engine.storage.rulesets import RulesLike, load_rules
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.rules import Rules

_KEEP = "To start another match, give `out=` a new name."


@checked
def play(
    players: PlayersLike | None = None,
    *,
    rules: RulesLike | None = None,
    names: str | Iterable[str] | None = None,
    deals: DealsLike | None = None,
    seed: int | None = None,
    out: FilePath | None = None,
    resume: FilePath | None = None,
    force: bool = False,
    watch: Callable[[Match, Move, Match], None] | None = None,
    progress: Progress | None = None,
) -> Replay:
    """Play a match between one kind of player (default `trained`) or three, and give its record.

    `deals` are positions, or a file of them, to be dealt in turn before any random ones.
    `out` is saved as play goes, and after every move by a person. If it already holds this match,
    unfinished, play goes on from there; anything else in its place is kept, unless `force` is set.
    `resume` is the same, for a file that must be there. `watch` is called with the match before a
    move, the move, and the match after it, and `progress` with the number of deals played.

    >>> play("simple", seed=1, rules="pagat").sheet.winners != ()
    True
    """
    if resume is not None:
        if force or out not in (None, resume):
            raise InputError(
                "`resume=` saves where it reads, so it takes neither `out=` nor `force=True`."
            )
        out = resume
    table = None if players is None else seated(players)
    asked: dict[str, Any] = {
        "rules": None if rules is None else load_rules(rules),
        "names": None if names is None else checked_names(names),
        "players": None if table is None else tuple(player.name for player in table),
        "seed": None if seed is None else settled_seed(seed),
    }

    def on_move(before: Match, move: Move, after: Match) -> None:
        if watch:
            watch(before, move, after)
        if progress and len(after.sheet.deals) > len(before.sheet.deals):
            progress(len(after.sheet.deals), None)

    with nullcontext() if out is None else Claim(out) as claim:
        if resume is not None and claim and claim.is_new:
            raise InputError(f"Cannot read {resume}: there is no such file.")
        if out is not None:
            check_writable(out, overwrite=True)
        if out is not None and claim and not claim.is_new and not force:
            record, match = _unfinished(out, {k: v for k, v in asked.items() if v is not None})
            if deals is not None and packs_for(deals, record.rules, record.seed) != record.packs:
                raise InputError(f"{out} holds a match that differs in its deals. {_KEEP}")
        else:
            record = Record(
                asked["rules"] or load_rules(),
                asked["names"] or DEFAULT_NAMES,
                asked["players"] or (DEFAULT_PLAYER,) * len(DEFAULT_NAMES),
                settled_seed(seed),
            )
            record = replace(record, packs=packs_for(deals, sound(record.rules), record.seed))
            match = Match.new(record.rules, record.names, record.packs)
        save = (lambda record: claim.write_text(record.text())) if claim else None
        return recorded(record, match, table or seated_again(record.players), save, on_move)


def _unfinished(path: FilePath, asked: dict[str, object]) -> tuple[Record, Match]:
    try:
        verdict, match = referee(load_record(path))
    except InputError as error:
        raise InputError(
            f"There is a file in the way, and no match to resume. {error} {_KEEP}"
        ) from None
    if verdict.fault:
        raise InputError(f"{path} cannot be resumed. {verdict.fault} {_KEEP}")
    if verdict.sheet.winners:
        raise InputError(f"{path} already holds a finished match. {_KEEP}")
    for name, value in asked.items():
        if getattr(verdict.record, name) != value:
            raise InputError(f"{path} holds a match that differs in its {name}. {_KEEP}")
    return verdict.record, match


def replay(record: Record | Replay | FilePath, *, rules: RulesLike | None = None) -> Replay:
    """Referee a record, under its own rules or others: its score sheet and first illegal move."""
    loaded = load_record(record.record if isinstance(record, Replay) else record)
    if rules is None or load_rules(rules) == loaded.rules:
        return referee(loaded)[0]
    return referee(replace(loaded, rules=load_rules(rules)), check_totals=False)[0]


@checked
def review(
    source: PositionLike | Record | Replay | FilePath,
    played: CardsLike | None = None,
    *,
    rules: RulesLike | None = None,
    trump: str | None = None,
) -> Review:
    """The guarantees after each move of a record, or after each card `played` from a position.

    >>> step = review("5:AQ... 2:KJ... 3:T9... trump:H", "QS").steps[0]
    >>> step.cost, step.guaranteed
    (0, {'5': 1, '3': 0, '2': 1})
    """
    chosen, deals = reviews(source, played, rules, trump)
    return Review(chosen, tuple(deals))


def reviews(
    source: PositionLike | Record | Replay | FilePath,
    played: CardsLike | None,
    rules: RulesLike | None,
    trump: str | None,
) -> tuple[Rules, Iterator[DealReview]]:
    """The rules, and each deal's review as it is asked for."""
    if isinstance(source, Position) or (isinstance(source, str) and _is_a_position(source)):
        if played is None:
            raise InputError("To review a position, give the cards played from it, as `played=`.")
        position = solvable(read_position(source, rules=rules, trump=trump))
        return position.rules, iter([review_cards(current_search(), position, read_played(played))])
    if played is not None or trump is not None:
        raise InputError("A record holds its own cards and trumps, so give neither.")
    verdict = replay(source)
    if rules is not None and load_rules(rules) != verdict.record.rules:
        raise InputError(f"The record was played under its own rules, {verdict.record.rules.name}.")
    if verdict.fault:
        raise IllegalRecordError(f"The record is not legal. {verdict.fault}", verdict.fault.clause)
    return verdict.record.rules, deal_reviews(current_search(), verdict.record)


def _is_a_position(text: str) -> bool:
    """Whether the text is notation, and not the name of a file, even a missing one."""
    return not exists(text) and not re.fullmatch(r"(?i).*\.json|[\w/\\~-]+", text)


class IllegalRecordError(IllegalMoveError):
    """A record is well formed, but one of its moves breaks the rules."""
