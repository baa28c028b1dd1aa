"""What the player of a match is shown: the table, what has happened, and any rule that is new."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from threetwofive.app.hints import barred_in, choice_words
from threetwofive.app.kept_matches import KeptMatch, MoveMade, my_seat
from threetwofive.app.messages import in_app
from threetwofive.common.frozen import Json
from threetwofive.common.wording import counted
from threetwofive.display.choices import question
from threetwofive.display.option_words import value_words
from threetwofive.display.scenes import seen_scene
from threetwofive.display.scores import Narrator, outlook, told
from threetwofive.engine.match import Match
from threetwofive.engine.view import View, view_of
from threetwofive.spec import dealing, phases, pulls, trumps
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.clause import Chapter, Clause, in_force
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import DECLINE, OWE, REDEAL, Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

#: The clauses that explain a phase, if they are in force.
_EXPLAINING: dict[Phase, tuple[Clause[Any], ...]] = {
    Phase.TRUMP: (trumps.deciding_cards,),
    Phase.DISCARD: (dealing.kitty_size,),
    Phase.DEBT: (pulls.debt, pulls.quotas_after_owing, pulls.may_owe_again),
    Phase.PULL: (pulls.debt,),
    Phase.GIVE: (phases.give, pulls.due_before),
}
_CHAPTER_OF = {Phase.REDEAL: Chapter.THROWING_IN, Phase.RETURN: Chapter.RETURN_LIMITS}
#: Of these chapters, only what differs from the usual rules is explained.
_IF_UNUSUAL = {
    Phase.TRUMP: Chapter.TRUMP_CALL,
    Phase.PULL: Chapter.PULLING,
    Phase.RETURN: Chapter.NO_RETURN,
    Phase.PLAY: Chapter.DUTIES,
}
_GOING_WITHOUT_SAYING = ("card-suit", "owe-aloud")


def names_in(now: Match) -> dict[Seat, str]:
    return {seat: now.name_in(seat) for seat in SEATS}


def _news(made: MoveMade) -> list[str]:
    before, me = made.before, made.before.names[0]
    if made.move.phase == Phase.SHUFFLE:  # The table shows where the others sit.
        seat = my_seat(before)
        quota = counted(before.deal.quotas[seat.slot], "trick")
        return [f"Deal {before.deal_number}: you are in seat {seat}, and aim for {quota}."]
    return [in_app(line) for line in told(*made, [me], Narrator(me)) if line]


def _ends_a_deal(made: MoveMade) -> bool:
    return len(made.after.sheet.deals) > len(made.before.sheet.deals)


def _result(made: MoveMade) -> Json:
    sheet, say = made.after.sheet, Narrator(made.before.names[0])
    line, seat = sheet.deals[-1], my_seat(made.before)
    points = line.points[seat]
    scored = f"{'lose' if points < 0 else 'score'} {counted(abs(points), 'point')}"
    took = f"You took {counted(line.tricks[seat], 'trick')} for a quota of {line.quotas[seat]}"
    return {
        "deal": line.number,
        "words": f"{took}, and {scored if points else 'score nothing'}.",
        "outlook": outlook(sheet, say),
    }


def _frames(since: Sequence[MoveMade]) -> Iterator[Json]:
    """The table just after each move that shows anything, with what has been told by then."""
    news: list[str] = []
    for made in since:
        before, move, after = made
        if before.phase == Phase.DRAW or not ((lines := _news(made)) or before.deal.cast.giver):
            continue
        deal, totals, result = after.deal, before.sheet.next_totals, None
        if _ends_a_deal(made):
            deal, totals = before.deal.after(move.choice), after.sheet.deals[-1].totals.in_order
            result, lines = _result(made), lines[:1]
        elif deal.phase == Phase.SHUFFLE:  # It was annulled, so the hands are those before.
            deal = before.deal
        view = view_of(deal, my_seat(before), totals, number=before.deal_number)
        scene = seen_scene(view._replace(choices=()), names_in(before))
        news = [*news, *lines]
        yield {"scene": scene, "number": before.deal_number, "news": news, "result": result}
        news = [] if result else news


@cache
def _usual_sentences() -> frozenset[str]:
    return frozenset(clause.sentence(Rules()) for clause in in_force(Rules(), *Chapter))


def _unusual(rules: Rules, clauses: Iterable[Clause[Any]]) -> list[Clause[Any]]:
    worth_saying = (each for each in clauses if each.name not in _GOING_WITHOUT_SAYING)
    return [each for each in worth_saying if each.sentence(rules) not in _usual_sentences()]


def _lessons(view: View, since: Sequence[MoveMade]) -> list[str]:
    """The rules behind what has just happened and what is now asked. The page shows each once."""
    rules = view.rules
    shown = (
        Phase.PULL if move.phase == Phase.TAKE else move.phase
        for _, move, _ in since
        if move.choice in (DECLINE, OWE, REDEAL)
        or move.phase in (Phase.DISCARD, Phase.TAKE, Phase.GIVE)
    )
    clauses = _unusual(rules, in_force(rules, Chapter.RANKING))
    clauses += _unusual(rules, [dealing.next_slot] * (view.deal > 1))
    for phase in (*shown, view.phase):
        clauses += [each for each in _EXPLAINING.get(phase, ()) if each.in_force(PLAIN, rules)]
        if phase == view.phase and phase in _CHAPTER_OF:
            clauses += in_force(rules, _CHAPTER_OF[phase])
        if phase in _IF_UNUSUAL:
            clauses += _unusual(rules, in_force(rules, _IF_UNUSUAL[phase]))
    goal = " ".join(c.sentence(rules) for c in in_force(rules, Chapter.POINTS, Chapter.ENDING))
    return list(dict.fromkeys([*(in_app(clause.cited(rules)) for clause in clauses), in_app(goal)]))


def log_of(kept: KeptMatch) -> list[str]:
    """What this player has seen of the deal."""
    number = kept.now.deal_number
    this_deal = (m for m in kept.latest if m.before.is_drawn and m.before.deal_number == number)
    return [line for made in this_deal for line in _news(made)]


def state_of(kept: KeptMatch) -> Json:
    now, since, rules = kept.now, kept.since_my_choice, kept.record.rules
    view, names, is_over = now.view(my_seat(now)), names_in(now), now.phase == Phase.OVER
    frames = list(_frames(since))
    return {
        "at": len(kept.record.moves),
        "number": now.deal_number,
        "goal": f"Ends {value_words('end', rules.settings()['end']).lower()}",
        "frames": frames,
        "scene": seen_scene(view, names),
        "news": frames[-1]["news"] if frames and not frames[-1]["result"] else [],
        "lessons": [] if is_over else _lessons(view, since),
        "question": "" if is_over else question(view, names, "Tap"),
        "buttons": [
            [each, choice_words(each, rules)] for each in view.choices if each not in view.hand
        ],
        "barred": barred_in(view),
        "toTick": len(view.hand) - HAND_SIZE if view.phase == Phase.DISCARD else 0,
        "isOver": is_over,
    }
