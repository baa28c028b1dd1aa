"""Finding puzzles in seeded, legally played deals, within a bounded number of tries."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random

from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.players.table import next_choice
from threetwofive.analysis.puzzles import composing, rule_questions
from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.common.wording import counted
from threetwofive.engine.deal import Deal
from threetwofive.engine.exchanges import Exchanging
from threetwofive.engine.position import Position
from threetwofive.engine.shuffling import stream
from threetwofive.engine.tricks import law_for
from threetwofive.engine.view import View
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, set_of
from threetwofive.spec.dealing import usual_quotas
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.redeals import annulling_clause
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, SPLITS
from threetwofive.spec.trumps import nameable_trumps

#: The search ends after this many deals in a row with nothing new.
PATIENCE = 3000
#: Deals a puzzle that are looked through anyway, for an even spread and targets at the quota.
_POLISH = {Kind.PLAY: 15, Kind.TRUMP: 6, Kind.RETURN: 6, Kind.RULES: 3}
_FINDS_A_PUZZLE = 3  # With a rare theme it takes this many to choose from,
_MOST_POLISH = 3000  # but never more deals than this.
_ODD_PLAY = 0.25  # The share of random cards on the way to a position, for variety.


@dataclass(frozen=True)
class Request:
    rules: Rules
    kind: Kind
    count: int
    cards: range
    levels: range
    theme: str | None
    seed: int


class _Wayward(Simple):
    def play_card(self, view: View, random: Random) -> str:
        is_odd = random.random() < _ODD_PLAY
        return random.choice(view.choices) if is_odd else super().play_card(view, random)


_TABLE = (_Wayward(),) * len(SEATS)


def _turns(request: Request, attempt: int) -> Iterator[tuple[Position, Deal]]:
    """Each position of one deal, from the first lead."""
    deal = Deal.new(request.rules)
    while deal.position is None or not deal.position.is_over:
        if deal.position is not None:
            yield deal.position, deal
        deal = deal.after(next_choice(deal, _TABLE, (0, 0, 0), request.seed, "puzzle", attempt))


def _with_history(puzzle: Puzzle, start: Position, deal: Deal) -> Puzzle:
    return replace(puzzle, deal=str(start), played=tuple(card for _, card in deal.plays))


def _after_a_pull(start: Position, random: Random) -> Position:
    rules = start.rules
    schedules = [
        s for tricks in SPLITS if (s := pulls.next_pulls(rules, tricks, usual_quotas(rules)))
    ]
    puller, victim, _ = random.choice(schedules)[0]
    taken = random.choice(start.hands[victim])
    after = Exchanging(start.law, start.masks).taking(puller, victim, taken)
    return replace(start, masks=after.hands, exchanges=after.exchanges)


def can_show_a_pull(rules: Rules) -> bool:
    """Whether there are pulls, and they come once the hands and the trump are known."""
    return bool(pulls.has_pulls(PLAIN, rules) and not pulls.pulls_before_trump(PLAIN, rules))


def _rules_candidates(request: Request, attempt: int, random: Random) -> Iterator[Puzzle]:
    rules = request.rules
    absent = {
        "legal-returns": not can_show_a_pull(rules),
        "who-pulls": not pulls.has_pulls(PLAIN, rules),
    }
    topics = [topic for topic in rule_questions.TOPICS if not absent.get(topic)]
    topic = request.theme or topics[attempt % len(topics)]
    turns = list(_turns(request, attempt))
    start = turns[0][0]
    if topic == "who-pulls":
        tricks = random.choice([split for split in SPLITS if split != usual_quotas(rules)])
        yield rule_questions.who_pulls_puzzle(rules, tricks)
    elif topic == "legal-returns":
        yield rule_questions.legal_cards_puzzle(_after_a_pull(start, random))
    else:
        on_table: tuple[int, ...] = (2,) if topic == "trick-winner" else (1, 2)
        if topic == "legal-cards" and any(c.own for c in start.law.duties.clauses):
            on_table = (0, 1, 2)  # A household's rules may bind a lead too.
        fitting = [
            t for t in turns if t[0].tricks_left in request.cards and len(t[0].trick) in on_table
        ]
        position, deal = random.choice(fitting)
        if topic == "trick-winner":
            last: Card = random.choice(position.legal_cards())
            yield _with_history(rule_questions.trick_winner_puzzle(position, last), start, deal)
        else:
            yield _with_history(rule_questions.legal_cards_puzzle(position), start, deal)


def _candidates(request: Request, attempt: int, seen: Counter[str]) -> Iterator[Puzzle]:
    """The puzzles in one deal. `seen` counts what was met on the way, to explain a shortfall."""
    search, random = current_search(), stream(request.seed, "choice", attempt)
    if request.kind == Kind.RULES:
        yield from _rules_candidates(request, attempt, random)
        return
    turns = _turns(request, attempt)
    start, deal = next(turns)
    if request.kind == Kind.TRUMP:
        # With a kitty the hands are those before it is taken, as when trump is named.
        unnamed = Position(law_for(request.rules, None), tuple(map(set_of, deal.dealt)))
        calls = (
            annulling_clause(deal.rules, t.number, unnamed.masks)
            for t in nameable_trumps(deal.rules)
        )
        places = [] if any(calls) else [(unnamed, deal)]
    elif request.kind == Kind.RETURN:
        places = [(_after_a_pull(start, random), deal)]
    else:
        fewest = request.cards.start
        later = takewhile(lambda turn: turn[0].tricks_left >= fewest, turns)
        places = [turn for turn in ((start, deal), *later) if turn[0].tricks_left in request.cards]
        random.shuffle(places)
    for position, deal in places:
        if not (found := composing.valued(search, position)):
            continue
        seen["sound"] += 1
        if request.kind == Kind.TRUMP:
            yield composing.trump_puzzle(search, found)
        elif request.kind == Kind.RETURN:
            yield composing.return_puzzle(search, found)
        elif puzzle := composing.play_puzzle(search, found, deal.plays, request.theme):
            yield _with_history(puzzle, start, deal)


def _is_for_quota(puzzle: Puzzle) -> bool:
    return puzzle.seat is None or puzzle.target in (
        None,
        usual_quotas(puzzle.rules)[puzzle.seat.slot],
    )


def _chosen(request: Request, by_level: dict[int, list[Puzzle]]) -> list[Puzzle]:
    """Levels take turns. Each offers a puzzle played for the quota, on the theme least used."""
    left = {level: list(puzzles) for level, puzzles in by_level.items()}
    chosen: list[Puzzle] = []
    used: Counter[tuple[str, ...]] = Counter()
    while len(chosen) < request.count and any(left.values()):
        for puzzles in [each for each in left.values() if each][: request.count - len(chosen)]:
            best = min(puzzles, key=lambda p: (not _is_for_quota(p), used[p.themes[:1]]))
            puzzles.remove(best)
            chosen.append(best)
            used[best.themes[:1]] += 1
    return sorted(chosen, key=lambda puzzle: puzzle.difficulty)


def generate(
    request: Request, progress: Callable[[int, int | None], None]
) -> tuple[list[Puzzle], str]:
    """Puzzles from easy to hard, and if there are too few, the reason."""
    by_level: dict[int, list[Puzzle]] = {level: [] for level in request.levels}
    share = -(-request.count // len(by_level))
    ids: set[str] = set()
    seen: Counter[str] = Counter()
    attempt = last_find = 0
    polish = _POLISH[request.kind] * request.count

    def room_for(puzzle: Puzzle) -> tuple[int, bool]:
        return len(by_level[puzzle.difficulty]) >= share, not _is_for_quota(puzzle)

    while attempt - last_find < PATIENCE:
        is_ideal = all(sum(map(_is_for_quota, found)) >= share for found in by_level.values())
        has_choice = attempt >= polish and len(ids) >= _FINDS_A_PUZZLE * request.count
        if len(ids) >= request.count and (is_ideal or has_choice or attempt >= _MOST_POLISH):
            break
        candidates = list(_candidates(request, attempt, seen))
        seen["themed"] += len(candidates)
        attempt += 1
        if fresh := [p for p in candidates if p.difficulty in by_level and p.id not in ids]:
            puzzle = min(fresh, key=room_for)  # One a deal, so that no puzzle gives away another.
            by_level[puzzle.difficulty].append(puzzle)
            ids.add(puzzle.id)
            last_find = attempt
            progress(min(len(ids), request.count), request.count)
    shortfall = _shortfall(request, len(ids), attempt, seen) if len(ids) < request.count else ""
    return _chosen(request, by_level), shortfall


def _shortfall(request: Request, found: int, deals: int, seen: Counter[str]) -> str:
    met = ""
    if request.kind == Kind.PLAY:
        met = (
            f" In them, {counted(seen['sound'], 'position')} of that size had one right answer, "
            f"and {seen['themed']:,} of those showed {request.theme or 'an idea'}."
        )
    if seen["themed"] > found:
        met += " The rest that fitted were repeats, or at another difficulty."
    more_cards = (
        "more cards, " if request.kind == Kind.PLAY and request.cards.stop <= HAND_SIZE else ""
    )
    return (
        f"Found {found} of {counted(request.count, 'puzzle')} in {deals:,} deals, the last "
        f"{PATIENCE:,} of which gave nothing new.{met} "
        f"Try {more_cards}another theme or a wider difficulty."
    )
