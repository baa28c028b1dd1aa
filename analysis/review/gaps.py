"""What a review could not judge, and what came of a claim."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.cases import Case, Decision, claim_in
from threetwofive.common.wording import counted, listed
from threetwofive.engine.events import Claimed
from threetwofive.engine.passages import Passage
from threetwofive.formats.records import Record
from threetwofive.formats.referee import dealings_in
from threetwofive.solvers.search.answers import Search
from threetwofive.solvers.search.selection import current_search
from threetwofive.spec.cards import HAND_SIZE, cards_of
from threetwofive.spec.phase_words import SAID
from threetwofive.spec.phases import WORD_PHASES, Phase
from threetwofive.spec.seats import SEATS, Seat


def _tricks_in_words(numbers: Iterable[int]) -> str:
    in_order = sorted(set(numbers))
    runs = ([n for _, n in run] for _, run in groupby(enumerate(in_order), lambda p: p[1] - p[0]))
    parts = (f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)
    return f"trick{'s' * bool(in_order[1:])} {listed(', '.join(parts).split(', '))}"


def _in_words(turns: Iterable[Decision], tricks: Sequence[int], cards: str, voice: Voice) -> str:
    early: dict[Seat, dict[str, None]] = {}
    for turn in (each for each in turns if not each.trick):
        early.setdefault(turn.seat, {})[SAID[turn.phase].noun] = None
    parts = [f"{voice.who(seat)}'s {listed(choices)}" for seat, choices in early.items()]
    return ", or ".join([*parts, *[f"{cards} in {_tricks_in_words(tricks)}"] * bool(tricks)])


def _was_a_choice(turn: Decision, of_every_kind: bool) -> bool:
    if turn.phase in (Phase.REDEAL, Phase.DEBT, Phase.PULL, Phase.DISCARD) and not of_every_kind:
        return False
    if turn.phase == Phase.REDEAL and not turn.deal.knows_hand(turn.seat):
        return False
    if turn.phase in WORD_PHASES:
        return len(turn.deal.choices()) > 1
    return turn.trick != HAND_SIZE


def _open_cards(case: Case) -> str:
    leads = [
        next(turn.position for turn in turns if turn.position).masks
        for turns in (case.turns, *case.other_turns)
    ]
    unsure = 0
    for hands in leads[1:]:
        unsure |= sum(ours & ~theirs for ours, theirs in zip(leads[0], hands, strict=True))
    what = f"who held {listed(cards_of(unsure))}" if unsure else "when some cards were played"
    return (
        f"It is not known {what}. One of the {len(leads)} ways that fit is shown, and a choice is "
        "judged only if it comes to the same in all of them."
    )


def gaps_in(
    case: Case,
    judged: Collection[int],
    unseen: Collection[int],
    seats: Collection[Seat],
    in_full: bool,
) -> Iterator[str]:
    """Of these seats' turns. Those `unseen` have the exact verdict alone."""
    if case.end.law.trump is None:
        yield "Only the score of this deal is known, so no choice is judged."
        return
    voice = Voice(names=case.names)
    theirs = {
        at: t for at, t in enumerate(case.turns) if t.seat in seats and _was_a_choice(t, in_full)
    }
    missed = [turn for at, turn in theirs.items() if at not in judged]
    told = [turn.trick for turn in case.turns if turn.trick]
    played = 0 if case.given else sum((case.claim.before if case.claim else case.end).tricks)
    blank = [n for n in range(1, min(played + 1, HAND_SIZE)) if told.count(n) < len(SEATS)]
    if case.other_turns and any(turn.position for turn in case.turns):
        yield _open_cards(case)
    tricks = [*blank, *(turn.trick for turn in missed if turn.trick)]
    cards = "some cards" if any(case.turns[at].trick in tricks for at in judged) else "the cards"
    if words := _in_words(missed, tricks, cards, voice):
        yield f"Too little is known to judge {words}."
    half = [turn for at, turn in theirs.items() if at in unseen and not case.given]
    for call in (turn for turn in half if turn.phase == Phase.TRUMP):
        first = counted(call.deal.law.course.first_batch, "card")
        yield f"{voice.who(call.seat)}'s first {first} are not told, so the call has no verdict."
    half = [turn for turn in half if turn.phase != Phase.TRUMP]
    if words := _in_words(half, [turn.trick for turn in half if turn.trick], "some cards", voice):
        yield f"There is no verdict on {words}, since what their players saw is not known."


def claim_in_words(search: Search, claim: Passage, voice: Voice) -> str:
    assert isinstance(claim.event, Claimed)
    seat, position = claim.event.seat, claim.before.position
    won = claim.before.tricks
    left = HAND_SIZE - sum(won)
    claimed = (
        f"{voice.who(seat)} claimed the last {counted(left, 'trick') if left > 1 else 'trick'}"
    )
    if position is None:
        return f"{claimed}. The hands are not known, so the claim is not checked."
    sure = search.guarantee(position, seat) - won[seat.slot]
    if sure == left:
        return f"{claimed}, and the claim was good: played rightly, no defence takes one."
    return f"{claimed}, but could be sure of only {sure}. The deal is scored as it was claimed."


def claims_in(record: Record) -> Iterator[str]:
    for match, replay, _ in dealings_in(record):
        if claim := claim_in(replay):
            words = claim_in_words(current_search(), claim, Voice(names=match.sheet.next_names))
            yield f"In deal {match.deal_number}, {words}"
