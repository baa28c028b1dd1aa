"""Puzzles on the rules, for beginners. The clauses' own sentences explain them."""

from collections.abc import Iterable
from itertools import permutations

from threetwofive.analysis.puzzles.puzzle import Kind, Puzzle
from threetwofive.common.wording import listed
from threetwofive.engine.position import Position
from threetwofive.spec import pulls, ranking
from threetwofive.spec.cards import SUITS, Card
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.dealing import usual_quotas
from threetwofive.spec.kinds import written
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Split

HARDEST = 3
TOPICS = {
    "legal-cards": "Which cards may be played?",
    "legal-returns": "Which cards may go back after a pull?",
    "trick-winner": "Which card wins the trick?",
    "who-pulls": "Who pulls how many cards from whom?",
}


def _promotion(position: Position, cards: Iterable[Card]) -> list[str]:
    """The sentence on promoted cards, if one is among these."""
    promoted = ranking.high_sevens(PLAIN, position.rules)
    return [ranking.high_sevens.sentence(position.rules)] * any(c.bit & promoted for c in cards)


def legal_cards_puzzle(position: Position) -> Puzzle:
    seat, legal, barred = position.to_play, position.legal_cards(), position.barred_cards()
    hand = position.hands[seat]
    if position.awaits_return:
        topic, verb, lead_in = (
            "legal-returns",
            "return",
            f" You have just pulled {position.exchanges[-1].taken}.",
        )
    else:
        topic, verb = "legal-cards", "play"
        lead_in = f" {position.trick[0]} was led." if position.trick else " You are to lead."
    lines = [f"You may {verb} {listed(legal, 'or')}."]
    for clause in dict.fromkeys(barred.values()):
        cards = listed((card for card, by in barred.items() if by is clause), "or")
        lines.append(f"Not {cards}. {clause.sentence(position.rules)}")
    if not barred and position.awaits_return:
        limits = in_force(position.rules, Chapter.RETURN_LIMITS, Chapter.NO_RETURN)
        lines.append(
            " ".join(clause.sentence(position.rules) for clause in limits)
            or "No rule bars any card."
        )
    elif not barred and not position.trick:
        lines.append("No rule limits your lead here.")
    elif not barred:
        suit = position.law.suit_of[position.trick[0]]
        word = SUITS[suit].word
        follows = position.masks[seat.slot] & position.law.suits[suit]
        held = f"All your cards are {word}, the suit led" if follows else f"You hold no {word}"
        lines.append(f"{held}, and no other rule limits your choice here.")
    promoted = _promotion(position, (*hand, *position.trick))
    return Puzzle(
        Kind.RULES,
        position.rules,
        position,
        seat,
        None,
        f"You are seat {seat}.{lead_in} Pick every card that you may {verb}.",
        legal,
        (topic,),
        min(HARDEST, max(1, len(set(barred.values()))) + len(promoted) + (not barred)),
        "\n".join(lines + promoted),
        options=hand,
    )


def trick_winner_puzzle(position: Position, last: Card) -> Puzzle:
    rules, trick = position.rules, (*position.trick, last)
    seat, card = position.play(last).leader, position.law.winning_card(trick)
    promoted = _promotion(position, trick)
    lines = [f"{card} wins, for seat {seat}.", ranking.wins.sentence(rules), *promoted]
    return Puzzle(
        Kind.RULES,
        rules,
        position,
        position.to_play,
        None,
        f"You are seat {position.to_play}, and play {last} after {listed(position.trick)}. "
        "Which card wins the trick?",
        (card,),
        ("trick-winner",),
        1 + (card.rank < max(each.rank for each in trick)) + len(promoted),
        "\n".join(lines),
        options=trick,
        given=last,
    )


def who_pulls_puzzle(rules: Rules, tricks: Split) -> Puzzle:
    pull, _, _, from_ = pulls.words_for(rules)

    def told(debt: pulls.Debt) -> str:
        return f"Seat {debt.puller} {pull}s {debt.cards} {from_} seat {debt.victim}"

    quotas = usual_quotas(rules)
    debts = pulls.schedule(rules, tricks, quotas)
    gaps = {seat: tricks[seat.slot] - quotas[seat.slot] for seat in SEATS}
    # The likely slips: the wrong way round, the wrong pair, or the whole of one side's gap.
    slips = [
        pulls.Debt(puller, victim, abs(gap))
        for puller, victim in permutations(SEATS, 2)
        for gap in (gaps[puller], gaps[victim])
        if gap and (gaps[puller] > 0 or (victim, puller) in [debt[:2] for debt in debts])
    ]
    standing = listed(
        f"seat {seat} is {f'{gap} over' if gap > 0 else f'{-gap} short' if gap else 'on quota'}"
        for seat, gap in gaps.items()
    )
    return Puzzle(
        Kind.RULES,
        rules,
        None,
        None,
        None,
        f"Seats 5, 3 and 2 took {listed(tricks)} tricks, against quotas of "
        f"{listed(quotas)}. Pick every {pull} that they have earned.",
        tuple(map(told, debts)),
        ("who-pulls",),
        len(debts),
        f"{standing.capitalize()}. {'. '.join(map(told, debts))}.\n{pulls.debt.sentence(rules)}",
        options=tuple(sorted({*map(told, debts), *map(told, slips)})),
        given=written(tricks),
    )
