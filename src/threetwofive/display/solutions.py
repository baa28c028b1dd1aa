"""A solution and a table of trumps, in a player's words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from threetwofive.analysis.reasons.open_hands import why_the_best_card
from threetwofive.analysis.reasons.sentences import in_words
from threetwofive.analysis.reasons.stakes import pulls_in_words
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.common.wording import counted, listed
from threetwofive.display.positions import show_line, show_position, split_text
from threetwofive.display.screen import Screen, card_list
from threetwofive.engine.position import Position
from threetwofive.formats.positions.entries import place_text
from threetwofive.formats.stated_rules import printed_remark
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search
from threetwofive.solvers.search.solution import CardValue, Solution, TrumpTable
from threetwofive.spec import scoring
from threetwofive.spec.cards import Card, Trump, cards_of
from threetwofive.spec.dealing import usual_quotas
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

_MOST_SPLITS_LISTED = 3


def glossary(solution: Solution, with_outcomes: bool = False) -> list[str]:
    notes = []
    if solution.guaranteed:
        notes.append("Guaranteed: the tricks a seat can force even if the other two gang up on it.")
    if solution.best_play:
        rival = "after" if solution.best_play.ties == Ties.NEXT else "before"
        notes.append(
            "Best play: everyone takes as many tricks as they can. When it costs them nothing, "
            f"they leave the fewest to the player {rival} them."
        )
    if solution.outcomes and len(solution.outcomes) > 1:
        splits = [split_text(split.in_order) for split in solution.outcomes]
        which = (
            f" (seats 5-3-2): {', '.join(splits)}"
            if with_outcomes or len(splits) <= _MOST_SPLITS_LISTED
            else ""
        )
        notes.append(
            f"Range: using those free choices in other ways gives {len(splits)} results{which}."
        )
    elif solution.outcomes:
        notes.append("Range: here the result is the same however those free choices are used.")
    if solution.position.stands_alone:
        notes.append(
            "The earlier tricks (won:) are not given, so this ending is not held to the quotas."
        )
    return notes


def _against_quota(tricks: int, quota: int) -> str:
    gap = tricks - quota
    return f"{tricks} ({'made' if not gap else f'{gap} over' if gap > 0 else f'{-gap} short'})"


def seat_columns(solution: Solution, quotas: Split | None = None) -> dict[str, list[str]]:
    """The columns of the table of seats, by heading."""
    position = solution.position
    quotas = None if position.stands_alone else quotas or usual_quotas(position.rules)

    def held_to_quota(tricks: Mapping[Seat, int]) -> list[str]:
        return [
            _against_quota(tricks[seat], quotas[seat.slot]) if quotas else str(tricks[seat])
            for seat in SEATS
        ]

    columns = {"Seat": [str(seat) for seat in SEATS]}
    if quotas:
        columns["Quota"] = [str(quota) for quota in quotas]
    if solution.guaranteed:
        columns["Guaranteed"] = held_to_quota(solution.guaranteed)
    if solution.best_play:
        columns["Best play"] = held_to_quota(solution.best_play.tricks)
    if solution.outcomes:
        spans = [sorted(split[seat] for split in solution.outcomes) for seat in SEATS]
        columns["Range"] = [f"{s[0]} to {s[-1]}" if s[0] < s[-1] else str(s[0]) for s in spans]
    return columns


def grouped_cards(solution: Solution) -> list[tuple[Sequence[Card], CardValue]]:
    """The card values, best first, with touching cards that have one result on one row."""
    run_of = {card: run for run in solution.position.touching_cards() for card in run}
    groups: dict[object, list[CardValue]] = {}
    for value in solution.cards or ():
        groups.setdefault((run_of[value.card], value[1:]), []).append(value)
    return [
        (sorted((v.card for v in values), key=run_of[values[0].card].index), values[0])
        for values in groups.values()
    ]


def stakes(
    solution: Solution, quotas: Split | None = None, names: Mapping[Seat, str] | None = None
) -> Iterator[str]:
    """Whose quota is safe, and what best play comes to."""
    position, voice = solution.position, Voice(names=names)
    rules, quotas = position.rules, quotas or usual_quotas(position.rules)
    if position.stands_alone:
        return
    if sure := solution.guaranteed:
        left = position.tricks_left
        short = [seat for seat in SEATS if sure[seat] < quotas[seat.slot]]
        safe = [voice.who(seat) for seat in SEATS if seat not in short]
        lost = [voice.who(s) for s in short if position.won[s] + left < quotas[s.slot]]
        rest = [voice.who(s) for s in short if position.won[s] + left >= quotas[s.slot]]
        parts = [f"the quota is safe for {listed(safe)}"] * bool(safe)
        parts += [
            f"{listed(rest)} can {'each ' * bool(rest[1:])}be stopped by the other two"
        ] * bool(rest)
        parts += [f"{listed(lost)} can no longer make the quota"] * bool(lost)
        told = "; ".join(parts)
        yield f"{told[0].upper()}{told[1:]}."
    if solution.best_play:
        tricks = solution.best_play.tricks.in_order
        end = reduce(Position.following, solution.best_play.line, position)
        known = scoring.Particulars.of(position.trump, end.leader)
        points = listed(scoring.points_of_all(PLAIN, rules, tricks, quotas, known))
        who = listed(map(voice.who, SEATS)) if names else "seats 5, 3 and 2"
        opening = "Under best play" if solution.best_play.line else "So"
        yield (
            f"{opening} {who} score {points}, and if the match goes on, "
            f"{pulls_in_words(rules, tricks, quotas, voice)}."
        )


def show_solution(screen: Screen, solution: Solution) -> None:
    _show_solution(screen, solution, with_outcomes=False)


def _show_solution(screen: Screen, solution: Solution, with_outcomes: bool) -> None:
    position = solution.position
    show_position(screen, position)
    screen.say()
    columns = seat_columns(solution)
    screen.table(list(columns), zip(*columns.values(), strict=True))
    screen.say()
    for sentence in stakes(solution):
        screen.say(sentence)
    promoted = position.law.promotions(cards_of(position.live))
    for note in (*promoted, *solution.notes, *glossary(solution, with_outcomes)):
        screen.note(note)
    if solution.cards:
        seat = position.to_play
        screen.heading(
            f"Seat {seat}'s {'returns' if position.awaits_return else 'cards'}, best first"
        )
        screen.table(
            ["Cards", f"Seat {seat} is guaranteed", "Best play for 5-3-2"],
            [
                [card_list(cards), value.guaranteed, split_text(value.best_play.in_order)]
                for cards, value in grouped_cards(solution)
            ],
        )
    if reason := why_the_best_card(current_search(), solution):
        screen.say()
        screen.say(in_words(reason, Voice()))
        for each in (reason.right, reason.wrong) if reason.cause else ():
            play = ", ".join(" ".join(trick.cards) for trick in each.played)
            screen.note(f"After {each.choice}, if the other two gang up: {play}.")
    if solution.defence and solution.defence.line:
        seat, tricks, line = solution.defence
        screen.heading(f"How the other two hold seat {seat} to {counted(tricks, 'trick')}")
        show_line(screen, position, line)
    elif solution.best_play and solution.best_play.line:
        screen.heading("Best play, trick by trick")
        show_line(screen, position, solution.best_play.line)


def summary_columns(solution: Solution) -> dict[str, str]:
    cells = {}
    if solution.guaranteed:
        cells["Guaranteed"] = split_text(solution.guaranteed.in_order)
    if solution.best_play:
        cells["Best play"] = split_text(solution.best_play.tricks.in_order)
    return cells


def best_trumps_text(table: TrumpTable) -> str:
    sure = {trump: s.guaranteed[5] for trump, s in table.trumps.items() if s.guaranteed}
    if not sure:
        return ""
    most = max(sure.values())
    best = listed((trump.word for trump, tricks in sure.items() if tricks == most), "or")
    return f"Seat 5 is guaranteed the most with {best}: {counted(most, 'trick')}."


def show_trump_table(screen: Screen, table: TrumpTable) -> None:
    show_position(screen, table.position)
    screen.heading("Tricks of seats 5-3-2 under each trump")
    first = table.trumps[Trump.SPADES]
    screen.table(
        ["Trump", *summary_columns(first)],
        [[trump.word, *summary_columns(s).values()] for trump, s in table.trumps.items()],
    )
    screen.say()
    if verdict := best_trumps_text(table):
        screen.say(verdict)
    for note in (*table.notes, *glossary(replace(first, outcomes=None))):  # The table has no range.
        screen.note(note)
    screen.note("Add a trump, as trump:S, to see each card's value and the lines of play.")


def show_result(screen: Screen, result: Solution | TrumpTable, with_outcomes: bool = False) -> None:
    if isinstance(result, TrumpTable):
        show_trump_table(screen, result)
    else:
        _show_solution(screen, result, with_outcomes)


def one_line(result: Solution | TrumpTable, usual: Rules) -> str:
    """A position and, as a comment, the one thing that was asked about it."""
    if isinstance(result, Solution):
        cells = [" ".join(summary_columns(result).values())]
    else:
        cells = [f"{t} {' '.join(summary_columns(s).values())}" for t, s in result.trumps.items()]
    remarks = [", ".join(cells), *result.notes]
    if result.line:
        remarks.insert(1, place_text(result.line, result.label, result.sheet))
    if remark := printed_remark(result.position.rules, usual):
        remarks.append(remark)
    return f"{result.position}  # {'  '.join(remarks)}"
