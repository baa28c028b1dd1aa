"""From a position to a play, trump or return puzzle: soundness, difficulty and explanation."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from threetwofive.analysis.explaining.causes import Voice, cause_between
from threetwofive.analysis.explaining.contest import (
    Contest,
    answer_word,
    answers_at,
    equal_answers,
)
from threetwofive.analysis.explaining.open_hands import told
from threetwofive.analysis.players.simple import Simple
from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.analysis.puzzles.solved_play import SolvedPlay
from threetwofive.analysis.puzzles.themes import THEMES, ideas_in
from threetwofive.common.wording import counted, listed
from threetwofive.engine.phases import Phase
from threetwofive.engine.position import Position
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Search
from threetwofive.spec.cards import Card, Trump, cheapest_first
from threetwofive.spec.dealing import usual_quotas
from threetwofive.spec.seats import Seat

_SIMPLE, _NO_CHANCE = Simple(), Random(0)
_TRICKS_OF_A_REFUTATION = 4
#: The least effort, counted in only-moves and tempting wrong answers, for levels 3, 4 and 5.
_EFFORT_FOR_LEVEL = (3, 4, 5)


class Valued(NamedTuple):
    """A position with exactly one right answer, counting equal cards as one."""

    position: Position
    values: Mapping[str, int]  # The seat's guarantee after each answer.
    solution: tuple[str, ...]

    @property
    def target(self) -> int:
        return self.values[self.solution[0]]


def valued(search: Search, position: Position) -> Valued | None:
    groups, seat = equal_answers(position), position.to_play
    if len(groups) < 2:
        return None
    values = {
        answer: search.guarantee(after, seat) for answer, after in answers_at(position).items()
    }
    right = {answer for answer, value in values.items() if value == max(values.values())}
    return next((Valued(position, values, group) for group in groups if set(group) == right), None)


def simple_pick(position: Position, plays: Sequence[tuple[Seat, Card]]) -> str:
    """What the `simple` player chooses, having seen the cards in `plays`."""
    seat = position.to_play
    phase = (
        Phase.RETURN if position.awaits_return else Phase.PLAY if position.trump else Phase.TRUMP
    )
    choices = position.legal_cards() if position.trump else tuple(answers_at(position))
    view = View(
        position.law, seat, phase, choices, position.masks[seat.slot], usual_quotas(position.rules)
    )
    return _SIMPLE.choose(view._replace(plays=tuple(plays)), _NO_CHANCE)


def only_moves(contest: Contest, after: Position) -> int:
    """The seat's later turns on the main line at which just one of several cards will do."""
    count = 0
    for position, _ in contest.positions_from(after):
        if position.to_play == contest.seat:
            right = [contest.on_track(position.following(g[-1])) for g in position.equal_cards()]
            count += len(right) > 1 == sum(right)
    return count


def _difficulty(contest: Contest, found: Valued, key: str, pick: str, tempting: set[str]) -> int:
    if pick in found.solution:
        return 1
    groups = [group for group in equal_answers(found.position) if group != found.solution]
    effort = 1 + only_moves(contest, answers_at(found.position)[key])
    effort += sum(not {pick, *tempting}.isdisjoint(group) for group in groups)
    return 2 + sum(effort >= least for least in _EFFORT_FOR_LEVEL)


def _explanation(contest: Contest, found: Valued, key: str, idea: str) -> str:
    position, seat = found.position, contest.seat
    others = [answer for answer in found.solution if answer != key]
    lines = [
        idea + (f" ({listed(others, 'or')} would do just as well as {key}.)" if others else "")
    ]
    in_all = " in all" if position.split[seat.slot] else ""
    voice, main = Voice(seat), contest.whole_line(position, key)
    line = told(contest.line_after(position, key), voice)
    lines.append(f"Main line: {line}. That makes {counted(found.target, 'trick')}{in_all}.")
    for group in equal_answers(position):
        if group != found.solution:
            tricks, settled = (
                contest.whole_line(position, group[-1]),
                contest.line_after(position, group[-1]),
            )
            shown, cause = settled[:_TRICKS_OF_A_REFUTATION], cause_between(seat, main, tricks)
            if cause and cause.lost:
                shown = tricks[: max(len(shown), tricks.index(cause.lost) + 1)]
            lines.append(
                f"With {listed(map(answer_word, group), 'or')} you can be held to "
                f"{counted(found.values[group[-1]], 'trick')}{in_all}: "
                f"{told(shown, voice)}{', and so on' * (len(shown) < len(settled))}."
                + (f" In that line, {cause.loss(voice)}." if cause and cause.lost else "")
            )
    return "\n".join(lines)


def _against_the_next_best(contest: Contest, found: Valued, key: str) -> str:
    """What the key gains over the best other answer that does not plainly give a winner away."""
    position, seat, main = found.position, contest.seat, contest.whole_line(found.position, key)
    others = [group[-1] for group in equal_answers(position) if group != found.solution]
    causes = [
        (cause_between(seat, main, contest.whole_line(position, other)), other) for other in others
    ]
    ranked = sorted(
        ((c, other) for c, other in causes if c),
        key=lambda pair: (not pair[0].lost, -found.values[pair[1]]),
    )
    for cause, other in ranked[:1]:
        gain, loss = cause.gain(Voice(seat)), cause.loss(Voice(seat))
        lost = (
            f"In the line with {answer_word(other)}, {loss}"
            if cause.lost
            else f"Returning {other} gives that up"
        )
        return f" In the main line {gain}. {lost}."
    return ""


def question_on(found: Valued) -> str:
    position, seat = found.position, found.position.to_play
    if position.trump is None:
        return "You are seat 5. Which trump guarantees you the most tricks?"
    if position.awaits_return:
        _, victim, taken, _ = position.exchanges[-1]
        return (
            f"You are seat {seat} and have pulled {taken} from seat {victim}. "
            "Which return guarantees you the most tricks?"
        )
    won = position.split[seat.slot]
    return (
        f"You are seat {seat}, {'to play' if position.trick else 'to lead'}. Take "
        + (f"{found.target - won} more of" if won else f"{found.target} of")
        + f" the {position.tricks_left} tricks left"
        + (f", for {found.target} in all," if won else "")
        + " against any defence."
    )


def _puzzle(
    kind: Kind, found: Valued, themes: Sequence[str], level: int, explanation: str
) -> Puzzle:
    position = found.position
    return Puzzle(
        kind,
        position.rules,
        position,
        position.to_play,
        found.target,
        question_on(found),
        found.solution,
        tuple(themes),
        level,
        explanation,
    )


def play_puzzle(
    search: Search, found: Valued, plays: Sequence[tuple[Seat, Card]], theme: str | None
) -> Puzzle | None:
    """None unless the solution shows an idea: `theme`, if one is asked for."""
    position, seat = found.position, found.position.to_play
    contest, key = (
        Contest(search, seat, found.target),
        min(map(Card, found.solution), key=cheapest_first),
    )
    play = SolvedPlay(contest, position, key)
    if theme is not None and not THEMES[theme].idea(play):
        return None
    ideas = ideas_in(play)
    if not ideas:
        return None
    themes = sorted(ideas, key=lambda name: name != theme)
    tempting: set[str] = {card for card in play.wrong if play.must_win_trick(card)}
    level = _difficulty(contest, found, key, simple_pick(position, plays), tempting)
    explanation = _explanation(contest, found, key, ideas[themes[0]])
    return _puzzle(Kind.PLAY, found, themes, level, explanation)


def trump_puzzle(search: Search, found: Valued) -> Puzzle:
    position, key = found.position, Trump(found.solution[0])
    contest = Contest(search, Seat.FIVE, found.target)
    held = {
        trump: [(hand & after.law.trumps).bit_count() for hand in position.masks]
        for trump, after in answers_at(position).items()
    }
    mine = held[key][0]
    as_long = {
        trump for trump, (count, *_) in held.items() if count >= max(mine, 1) and trump != key
    }
    idea = f"Name {key.word}.{_against_the_next_best(contest, found, key)}"
    if longer := [answer_word(trump) for trump, (count, *_) in held.items() if count > mine]:
        idea += f" Length is not everything: you hold more {listed(longer)}."
    level = _difficulty(contest, found, key, simple_pick(position, ()), as_long)
    return _puzzle(Kind.TRUMP, found, (), level, _explanation(contest, found, key, idea))


def return_puzzle(search: Search, found: Valued) -> Puzzle:
    position, key = found.position, min(map(Card, found.solution), key=cheapest_first)
    law, contest = position.law, Contest(search, position.to_play, found.target)
    idea = f"Return {key}.{_against_the_next_best(contest, found, key)}"
    cheaper: set[str] = {
        card
        for card in position.legal_cards()
        if card.rank < key.rank and not card.bit & law.trumps
    }
    level = _difficulty(contest, found, key, simple_pick(position, ()), cheaper)
    return _puzzle(Kind.RETURN, found, (), level, _explanation(contest, found, key, idea))
