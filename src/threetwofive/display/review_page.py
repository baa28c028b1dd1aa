"""A review to walk through, as the page, the app and Jupyter all show it."""

from collections.abc import Iterator

from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.analysis.reasons.evidence import Continuation, Reason, Yardstick
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.analysis.review.results import DealReview, Review, ReviewedChoice
from threetwofive.analysis.review.sentences import story_of, what_was_done
from threetwofive.common.frozen import Json
from threetwofive.common.wording import counted, listed
from threetwofive.display import reviews
from threetwofive.display.glossary import Glossary
from threetwofive.display.html import rendered
from threetwofive.display.scenes import open_scene, order_text
from threetwofive.engine.position import Position
from threetwofive.spec.cards import HAND_SIZE, Card
from threetwofive.spec.phases import Phase
from threetwofive.spec.seats import SEATS, Seat

_CARDS = len(SEATS) * HAND_SIZE
_ROOM_BEFORE_PLAY = 7  # On the graph, as for so many cards.
_KNOWN_TO_PLAYERS = ("Seat", "Trick", "Lead", "Trump")


def _scene(deal: DealReview, now: Position, before: Position, near: Seat, key: str) -> Json:
    scene, voice = open_scene(now, before, names=deal.names, near=near), Voice(names=deal.names)
    for seat in scene["seats"]:
        seat |= {"isPickable": False, "note": _won(deal, now, seat["seat"])}
    order = f"Order of play: {', '.join(map(voice.who, now.order))}"
    facts = [
        order if deal.names and each == order_text(now.law) else each for each in scene["facts"]
    ]
    return scene | {"values": None, "deal": f"{deal.number} {key}", "onTurn": None, "facts": facts}


def _won(deal: DealReview, now: Position, seat: Seat) -> str:
    return f"{now.won[seat]} of {deal.quotas[seat.slot]}" if deal.quotas else f"won {now.won[seat]}"


def _comment(before: Position, card: Card, voice: Voice) -> str:
    now, does = before.following(card), "plays" if before.trick else "leads"
    told = f"Trick {sum(before.split) + 1}: {voice.who(before.to_play)} {does} {card}"
    if now.trick:
        return f"{told}."
    best = now.law.winning_card((*before.trick, card))
    return (
        f"{told}, and wins."
        if best == card
        else f"{told}, and {voice.whose(now.leader)} {best} wins."
    )


def _key_trick(reason: Reason, line: Continuation) -> int | None:
    """The one that the reason speaks of."""
    cause = reason.cause
    return cause and (cause.won_at if line is reason.right else cause.lost_at)


def _line(deal: DealReview, reason: Reason, line: Continuation, near: Seat) -> Json:
    """The table as it begins, and then each card with its comment and any trick that it ends."""
    start, cards, plays = line.start, list(line.cards), []
    while start.awaits_return:
        start = start.following(cards.pop(0))
    now, voice, key = start, Voice(names=deal.names), _key_trick(reason, line)
    for card in cards:
        before, now = now, now.following(card)
        is_key = sum(before.split) + 1 == key
        comment = _comment(before, card, voice) + " This is the trick that matters." * is_key
        won = {} if now.trick else {"winner": now.leader, "note": _won(deal, now, now.leader)}
        plays.append(
            {"seat": before.to_play, "card": card, "comment": comment, "isKey": is_key, **won}
        )
    who, cards_are = voice.who(reason.seat), "as they lay"
    if reason.measure == Yardstick.ONE_DEAL:
        cards_are = f"in one way that fits what {who} had seen"
    return {
        "label": f"With {answer_word(line.choice)}",
        "scene": _scene(deal, start, start, near, str(start)),
        "plays": plays,
        "status": f"The cards are {cards_are}. With {answer_word(line.choice)}, {who} takes "
        f"{counted(line.tricks, 'trick')} in this line." + f" Watch trick {key}." * bool(key),
    }


def _first_cards(step: ReviewedChoice, voice: Voice) -> str:
    """The table shows whole hands, which the caller had not yet seen."""
    cards = " ".join(step.first_cards or ())
    return f" The cards that {voice.who(step.seat)} had then seen were {cards}." * bool(cards)


def _terms(text: str, already_in: str = "") -> list[str]:
    (glossary := Glossary()).new_in(already_in)
    terms = glossary.new_in(text)
    return [f"{term.name}: {term.meaning}" for term in terms if term.name not in _KNOWN_TO_PLAYERS]


def _frames(deal: DealReview, near: Seat, summary: str) -> Iterator[Json]:
    """One for each step, with the table as it stood after it."""
    voice, before = Voice(names=deal.names), deal.position
    for at, step in enumerate(deal.steps):
        assert before is not None
        now, reason, is_a_card = step.position or before, step.evidence, step.phase == Phase.PLAY
        # Where a choice between them is not judged, this position does not follow from the last.
        follows_on = is_a_card and sum(before.masks) ^ sum(now.masks) == Card(step.choice).bit
        lines = (
            [_line(deal, reason, each, near) for each in (reason.wrong, reason.right)]
            if reason
            else []
        )
        yield {
            "scene": _scene(deal, now, before if follows_on else now, near, ""),
            "status": what_was_done(step, voice) + _first_cards(step, voice),
            "isWrong": step.is_wrong,
            "reason": step.reason or "",
            "terms": _terms(step.reason, summary) if step.reason else [],
            "lines": lines,
            "before": str(before) if follows_on and at else "",
        }
        before = now


def _along(deal: DealReview, cards_played: float) -> float:
    """From 0 to 1. Choices that came before the first lead have room of their own."""
    has_early = any(step.makes_quota and not step.trick for step in deal.steps)
    first = -_ROOM_BEFORE_PLAY if has_early else 1
    return (cards_played - first) / (_CARDS - first)


def _place(deal: DealReview, at: int) -> float:
    if (step := deal.steps[at]).trick and step.position:
        return _along(deal, _CARDS - sum(step.position.masks).bit_count())
    early = sum(not each.trick for each in deal.steps)
    return _along(deal, _ROOM_BEFORE_PLAY * (at / max(early, 1) / 2 - 1))


def _axis(deal: DealReview) -> list[tuple[float, str]]:
    start = "Call" if deal.steps[0].phase == Phase.TRUMP else "Start"
    labels = {1: "First lead", _CARDS // 2: "Trick 5", _CARDS: "End"}
    in_play = [(_along(deal, played), words) for played, words in labels.items()]
    return [(0.0, start)] * bool(in_play[0][0]) + in_play


def _chances(deal: DealReview, seat: Seat) -> list[tuple[float, float]]:
    """A wrong choice has the chance before it and then the chance after it."""
    points: list[tuple[float, float]] = []
    quota = deal.quotas[seat.slot] if deal.quotas else 0
    for at, step in enumerate(deal.steps):
        now, place = step.position, _place(deal, at)
        if step.seat == seat and step.makes_quota:
            best, made = step.makes_quota
            points += [(place, best)] * step.is_wrong + [(place, made)]
        if now and step.trick and not 0 < quota - now.won[seat] <= now.tricks_left:
            is_made = float(now.won[seat] >= quota)
            return [*points, (place, is_made), (1, is_made)]
    return points


def _graph(deal: DealReview) -> Json | None:
    """None without verdicts, since the chances come with them."""
    if not any(step.makes_quota for step in deal.steps):
        return None
    voice, told = Voice(names=deal.names), {moment.step for moment in deal.moments}
    seats = [seat for seat in SEATS if any(s.seat == seat and s.makes_quota for s in deal.steps)]

    def colour(seat: Seat) -> int:
        """A player keeps it from deal to deal."""
        return sorted(deal.names.in_order).index(deal.names[seat]) if deal.names else seat.slot

    return {
        "axis": _axis(deal),
        "note": "The call is made on the first cards alone, so the rest of the hand moves its line."
        * any(step.first_cards for step in deal.steps),
        "players": [
            {
                "colour": colour(seat),
                "name": deal.names[seat] if deal.names else f"Seat {seat}",
                "points": _chances(deal, seat),
            }
            for seat in sorted(seats, key=colour)
        ],
        "marks": [
            {
                "step": at,
                "colour": colour(step.seat),
                "point": (_place(deal, at), step.makes_quota[1]),
                "isWrong": step.is_wrong,
                "label": what_was_done(step, voice),
            }
            for at, step in enumerate(deal.steps)
            if step.makes_quota and (step.is_wrong or at in told)
        ],
    }


def deal_json(deal: DealReview, near: Seat = Seat.FIVE) -> Json:
    voice, told = Voice(names=deal.names), {moment.step for moment in deal.moments}
    wrong = (at for at, step in enumerate(deal.steps) if step.is_wrong)
    stories = {at: story_of(deal.steps[at], voice) for at in sorted({*told, *wrong})}
    graph = _graph(deal)
    summary = " ".join([*stories.values(), "quota" * bool(graph)])
    return {
        "number": deal.number or 1,
        "title": reviews.title_of(deal) if deal.number else "The play",
        "facts": reviews.facts_of(deal),
        "moments": [{"step": at, "text": text} for at, text in stories.items()],
        "none": reviews.nothing_decided(deal) if deal.steps else "",
        "terms": _terms(summary),
        "graph": graph,
        "frames": list(_frames(deal, near, summary)),
    }


def review_json(review: Review, me: str | None = None) -> Json:
    def near(deal: DealReview) -> Seat:
        return next((seat for seat in SEATS if deal.names and deal.names[seat] == me), Seat.FIVE)

    return {
        "deals": [deal_json(deal, near(deal)) for deal in review.deals],
        "accounts": reviews.account_rows(review.accounts) if review.accounts else [],
        "accountTitle": reviews.account_title(reviews.left_out_of_accounts(review.deals)),
        "accountNote": reviews.ACCOUNT_NOTE,
    }


def review_page(review: Review) -> str:
    names = next((deal.names for deal in review.deals if deal.names), None)
    title = f"A review for {listed(names.in_order)}" if names else "A review"
    return rendered("review.html", title=title, data=review_json(review))
