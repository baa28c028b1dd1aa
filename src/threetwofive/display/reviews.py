"""A review: each deal's result and what decided it, every move if asked, and last the accounts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.results import (
    Account,
    DealReview,
    Review,
    ReviewedChoice,
    Verdict,
    with_accounts_of,
)
from threetwofive.analysis.review.sentences import story_of
from threetwofive.common.wording import counted, listed
from threetwofive.display.positions import show_position, split_text
from threetwofive.display.screen import Screen
from threetwofive.spec.phases import PULL, Phase
from threetwofive.spec.seats import SEATS

REVIEW_NOTE = (
    "Guaranteed: the tricks that seats 5, 3 and 2 can each force from there with all hands open, "
    "those already won included. Before the first lead that is hindsight."
)
VERDICT_NOTE = (
    "A verdict goes by what the player could see. What a player can force goes by all three hands."
)
ACCOUNT_NOTE = (
    "The cards gave: what trained players would have scored from the same deals. Choices cost: "
    "the points expected to be lost against a trained player's choices. Below 0, the choices were "
    "better than those. The rest of the points, up or down, is luck in the play and how the "
    "others chose."
)


def remark(step: ReviewedChoice, voice: Voice) -> str:
    """Of the gifts, only one whose cause is told."""
    parts = [
        f"Gives {voice.who(seat)} {counted(tricks, 'trick')}; {_either(instead)} would not."
        for seat, tricks, instead in step.gifts
        if step.evidence and step.evidence.seat == seat
    ]
    if step.cost:
        parts = [f"Costs {counted(step.cost, 'trick')}; {_either(step.better)} would not."]
    return " ".join(parts + ["Gives up a sure quota."] * step.gave_up_quota)


def _either(choices: Iterable[str]) -> str:
    return listed(map(answer_word, choices), "or")


def _show_moves(screen: Screen, deal: DealReview) -> None:
    """A column that would say nothing is left out."""
    voice, rows, last = Voice(names=deal.names), [], None
    for step in deal.steps:
        if step.phase == Phase.PULL and step.choice == PULL and not step.reason:
            continue
        when = f"trick {step.trick}" if step.trick else str(step.phase)
        rows.append(
            {
                "When": "" if step.trick and when == last else when,
                "Who" if deal.names else "Seat": deal.names[step.seat] if deal.names else step.seat,
                "Choice": step.choice,
                "Guaranteed 5-3-2": split_text(step.guaranteed.in_order),
                "Verdict": "" if step.verdict in (None, Verdict.GOOD) else str(step.verdict),
                "Remark": remark(step, voice),
            }
        )
        last = when
    headings = [
        heading for heading in (rows[0] if rows else ()) if any(row[heading] for row in rows)
    ]
    screen.table(headings, [[row[heading] for heading in headings] for row in rows])


def _earlier_hands(deal: DealReview) -> Iterator[str]:
    """Those on which a call or a return is faulted, if they are not the ones shown."""
    voice, shown = Voice(names=deal.names), deal.position
    for step in (each for each in deal.steps if each.cost and not each.trick):
        judged = step.position or (step.evidence and step.evidence.wrong.start)
        if judged and shown and judged.masks != shown.masks:
            hands = (f"{voice.who(s)} holds {' '.join(judged.hands[s])}" for s in SEATS)
            choice = f"{voice.whose(step.seat)} choice of {answer_word(step.choice)}"
            yield f"Where {choice} is judged, {listed(hands)}."


def result_text(deal: DealReview) -> str:
    """Empty until the deal is over."""
    if not (deal.tricks and deal.quotas and deal.points):
        return ""
    voice, results = Voice(names=deal.names), []
    for seat, tricks, quota, won in zip(SEATS, deal.tricks, deal.quotas, deal.points, strict=True):
        aside = [f"{quota - tricks} short"] * (tricks < quota) + [counted(won, "point")] * bool(won)
        took = counted(tricks, "trick") if seat == SEATS[0] else tricks
        results.append(f"{voice.who(seat)} took {took}" + f" ({', '.join(aside)})" * bool(aside))
    return f"{listed(results)}."


def _trumps_text(deal: DealReview) -> str:
    """Only if they are not simply one suit from its ace down."""
    law = deal.position.law if deal.position else None
    trumps = law.ranked[law.trump_number] if law and law.trumps else []
    is_plain = all(a.suit == b.suit and a.rank > b.rank for a, b in pairwise(trumps))
    return "" if is_plain else f"From the top, the trumps are {' '.join(trumps)}."


def facts_of(deal: DealReview) -> list[str]:
    return list(filter(None, (result_text(deal), _trumps_text(deal), deal.claim, *deal.unjudged)))


def title_of(deal: DealReview) -> str:
    trump = deal.position.trump if deal.position else None
    return f"Deal {deal.number}" + (f", in {trump.word}" if trump else "")


def nothing_decided(deal: DealReview) -> str:
    """For a deal with no moments."""
    judged = " that is judged" * bool(deal.unjudged)
    if costly := [step for step in deal.steps if step.cost]:
        voice, tricks = Voice(names=deal.names), sum(step.cost for step in costly)
        choices = listed(
            f"{voice.whose(step.seat)} {answer_word(step.choice)} at trick {step.trick}"
            if step.trick
            else f"{voice.whose(step.seat)} choice of {answer_word(step.choice)}"
            for step in costly
        )
        lost, was = ("trick", "was") if tricks == 1 else (f"{tricks} tricks", "were")
        return f"The {lost} let go by {choices} {was} given back later."
    was_wrong = "was wrong or " * any(step.verdict for step in deal.steps)
    return f"No choice{judged} {was_wrong}cost a trick."


def _show_deal(screen: Screen, deal: DealReview, every_move: bool) -> None:
    if deal.number:
        screen.say(title_of(deal), "bold")
    for sentence in facts_of(deal):
        screen.say(sentence[0].upper() + sentence[1:] if not deal.names else sentence)
    told = [moment.text for moment in deal.moments]
    if every_move:
        steps = (step for step in deal.steps if step.reason)
        told = [story_of(step, Voice(names=deal.names)) for step in steps]
    if told:
        screen.bullets(told)
    elif deal.steps:
        screen.say(nothing_decided(deal))
    if deal.position and deal.guaranteed and (every_move or deal.number is None):
        screen.say()
        show_position(screen, deal.position)
        if every_move and deal.steps:
            screen.say(f"Guaranteed from here: {split_text(deal.guaranteed.in_order)}.")
            for sentence in _earlier_hands(deal):
                screen.say(sentence)
            screen.say()
            _show_moves(screen, deal)
    screen.say()


def account_rows(accounts: dict[str, Account]) -> list[list[str]]:
    """The headings, and then each player."""
    rows = [
        [
            name,
            str(a.points),
            f"{a.from_cards:z.1f}",
            f"{a.points_lost:z.1f}",
            str(a.wrong),
        ]
        for name, a in accounts.items()
    ]
    return [["Player", "Points", "The cards gave", "Choices cost", "Wrong choices"], *rows]


def account_title(left_out: Sequence[int]) -> str:
    """An account leaves out each finished deal of which some card played is not known."""
    deals = f"deal{'s' * bool(left_out[1:])} {listed(map(str, left_out))}"
    return "Each player's account" + f", without {deals}" * bool(left_out)


def left_out_of_accounts(deals: Iterable[DealReview]) -> list[int]:
    return [deal.number for deal in deals if deal.number and deal.tricks and not deal.accounts]


def _show_accounts(screen: Screen, accounts: dict[str, Account], left_out: Sequence[int]) -> None:
    screen.say(account_title(left_out), "bold")
    headings, *rows = account_rows(accounts)
    screen.table(headings, rows, right=[1, 2, 3, 4])
    screen.note(ACCOUNT_NOTE)


def show_review(screen: Screen, review: Review) -> None:
    show_deals(screen, review.deals)


def show_deals(screen: Screen, deals: Iterable[DealReview], every_move: bool = False) -> None:
    accounts: dict[str, Account] = {}
    left_out, notes = list[int](), dict[str, bool]()
    for deal in deals:
        _show_deal(screen, deal, every_move)
        left_out += left_out_of_accounts([deal])
        accounts = with_accounts_of(deal, accounts)
        notes[REVIEW_NOTE] = notes.get(REVIEW_NOTE) or (every_move and bool(deal.guaranteed))
        notes[VERDICT_NOTE] = notes.get(VERDICT_NOTE) or any(
            s.verdict and s.reason for s in deal.steps
        )
    if not notes:
        screen.say("There is nothing to review: no deal has reached its trump.")
    if accounts:
        _show_accounts(screen, accounts, left_out)
    for note in filter(notes.get, notes):
        screen.note(note)
