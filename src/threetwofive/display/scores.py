"""The score sheet, and a match told move by move."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from threetwofive.common.messages import Message
from threetwofive.common.wording import counted, listed
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen, trump_words
from threetwofive.engine.events import Move, is_whole
from threetwofive.engine.match import Match
from threetwofive.engine.score import ScoreSheet
from threetwofive.formats.referee import Replay
from threetwofive.spec.cards import cards_of
from threetwofive.spec.phases import DECLINE, OWE, REDEAL, STOP, Phase
from threetwofive.spec.pulls import words_for
from threetwofive.spec.seats import SEATS, Seat


def sheet_rows(sheet: ScoreSheet) -> list[list[str]]:
    rows = []
    for line in sheet.deals:
        seats = {name: seat for seat, name in line.names.items()}
        cells = [
            f"{line.tricks[seat]} of {line.quotas[seat]}, {line.points[seat]:+}"
            for seat in map(seats.__getitem__, sheet.names)
        ]
        rows.append([str(line.number), *cells])
    return [*rows, ["Total", *map(str, sheet.totals.values())]]


class Narrator(NamedTuple):
    """Speaks of players by name, and to one of them, if any, as you."""

    you: str = ""

    def who(self, name: str) -> str:
        return "you" if name == self.you else name

    def does(self, name: str, verb: str, opens: bool = True) -> str:
        return f"{'You' if opens else 'you'} {verb}" if name == self.you else f"{name} {verb}s"


def totals_text(sheet: ScoreSheet) -> str:
    return listed(f"{name} {points}" for name, points in sheet.totals.items())


def as_it_was_won(sheet: ScoreSheet) -> ScoreSheet:
    """Without any deals that were played after the match was over."""
    end = next((at for at, line in enumerate(sheet.deals, 1) if line.winners), None)
    return replace(sheet, deals=sheet.deals[:end])


def outlook(sheet: ScoreSheet, say: Narrator = Narrator()) -> list[str]:  # noqa: B008
    """Who has won, or what the next deal holds."""
    if sheet.winners:
        first, *others = sorted(sheet.winners, key=lambda name: name != say.you)
        both = listed(["You" if first == say.you else first, *others])
        deals = (then := as_it_was_won(sheet)).deals[-1].number
        if then.deals != sheet.deals:
            return [
                f"{both} {'shared the win' if others else 'won the match'} at deal {deals}, when "
                f"the totals were {totals_text(then)}. Later deals are extra."
            ]
        won = f"{both} share the win" if others else f"{say.does(first, 'win')} the match"
        return [f"{won} after {counted(deals, 'deal')}."]
    names, quotas = sheet.next_names, sheet.next_quotas
    seats = listed(
        say.does(names[seat], "deal" if seat == Seat.TWO else "take", opens=False)
        + f"{' from' * (seat == Seat.TWO)} seat {seat}"
        + (f" (quota {quotas[seat.slot]})" if quotas[seat.slot] != int(seat) else "")
        for seat in SEATS
    )
    lines = [f"Deal {sheet.next_number}: {seats}."]
    pull, _, _, from_ = words_for(sheet.rules)
    for line in sheet.deals[-1:]:
        lines += [
            f"{say.does(line.names[of], 'owe')} {say.who(line.names[by])} {counted(due, 'trick')}."
            for by, of, due in line.owed
        ]
        pulls = ", then ".join(
            f"{say.does(line.names[by], pull, opens=not at)} {counted(cards, 'card')} "
            f"{from_} {say.who(line.names[of])}"
            for at, (by, of, cards) in enumerate(line.pulls)
        )
        lines.append(f"{pulls}." if pulls else f"Nobody {pull}s.")
    return lines


def show_sheet(screen: Screen, sheet: ScoreSheet) -> None:
    screen.say(rules_text(sheet.rules))
    screen.say()
    screen.table(["Deal", *sheet.names], sheet_rows(sheet), right=[0])
    screen.note("Each cell: tricks taken of the quota, and points.")
    screen.say()
    for line in outlook(sheet):
        screen.say(line)


def show_replay(screen: Screen, verdict: Replay) -> None:
    if verdict.fault:
        rules = verdict.record.rules.name
        screen.say(Message(f"Not legal under the rules {rules}. ", verdict.fault.message))
        return
    show_sheet(screen, verdict.sheet)
    for claim in verdict.claims:
        screen.say(claim)
    moves = verdict.record.moves
    legal = f"Every move is legal ({counted(len(moves), 'move')})."
    is_open = verdict.sheet.start.totals and not verdict.sheet.winners
    unfinished = " The match is not finished." * bool(is_open)
    screen.say(
        (legal if all(map(is_whole, moves)) else "Every move that is told is legal.") + unfinished
    )


def told(
    before: Match,
    move: Move,
    after: Match,
    watchers: Collection[str],
    say: Narrator = Narrator(),  # noqa: B008
) -> Iterator[str]:
    """What a move shows. Cards that only some may see are named only if all `watchers` may."""
    deal, name, who, does = before.deal, before.name_in, say.who, say.does
    mover = name(deal.to_move) if deal.to_move else ""
    pair = [name(seat) for seat in deal.debts[0][:2]] if deal.debts else []
    seen = move.choice if set(watchers) <= set(pair) else "a card"
    if move.phase == Phase.SHUFFLE:
        yield ""
        yield from outlook(before.sheet, say)
    elif move.phase == Phase.TRUMP and move.choice == DECLINE:
        yield f"{does(mover, 'leave')} the trump to chance."
    elif move.phase == Phase.DEBT and move.choice == OWE:
        tricks = counted(deal.debts[0].cards, "trick")
        yield f"{does(pair[1], 'owe')} {who(pair[0])} {tricks} instead."
    elif move.phase == Phase.PULL and move.choice == STOP:
        yield f"{does(mover, 'stop')} {words_for(deal.rules).pulling}."
    elif move.phase == Phase.TAKE:
        yield f"{does(pair[0], 'pull')} {seen} from {who(pair[1])}."
    elif move.phase == Phase.RETURN:
        yield f"{does(pair[0], 'return')} {seen}."
    elif move.phase == Phase.GIVE:
        yield f"{does(pair[0], 'give')} {seen} to {who(pair[1])}."
    elif move.phase == Phase.HAND_BACK:
        yield f"{does(pair[1], 'hand')} back {seen}."
    elif move == Move(Phase.REDEAL, REDEAL):
        yield f"{does(mover, 'ask')} for a new deal."
    elif move.phase == Phase.PLAY and len(deal.plays) % 3 == 2:
        ended = deal.after(move.choice)
        cards = ", ".join(f"{who(name(seat))} {card}" for seat, card in ended.plays[-3:])
        yield f"Trick {sum(ended.tricks)}: {cards}. {does(name(ended.leader), 'win')} it."
        if ended.phase == Phase.OVER:
            counts = zip(map(who, map(name, SEATS)), ended.tricks, ended.quotas, strict=True)
            yield f"Tricks: {', '.join(f'{each} {won} of {due}' for each, won, due in counts)}."
    if after.deal.redeals > deal.redeals:
        yield Message("The deal is annulled. ", after.deal.annulled_by[-1].cited(deal.rules))
    if deal.law.trump is None and after.deal.law.trump is not None:
        if after.deal.shown:
            yield f"Turned up: {' '.join(cards_of(after.deal.shown))}."
        yield f"{trump_words(after.deal.law.trump)}."
    if after.deal.phase == Phase.DISCARD != deal.phase:
        yield f"{does(name(Seat.FIVE), 'take')} the kitty: {' '.join(cards_of(deal.kitty))}."
