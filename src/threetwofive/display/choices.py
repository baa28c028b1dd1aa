"""What a player is told before a choice, at the keyboard and in the app alike."""

from collections.abc import Mapping

from threetwofive.common.wording import counted, listed
from threetwofive.engine.view import View
from threetwofive.spec.cards import HAND_SIZE, cards_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import Phase
from threetwofive.spec.pulls import quotas_after_owing, words_for
from threetwofive.spec.seats import Seat


def question(view: View, names: Mapping[Seat, str], pick: str) -> str:
    """`pick` is how a card is chosen there, such as Tap."""
    match view.phase:
        case Phase.TRUMP:
            return "Name the trump."
        case Phase.REDEAL:
            return "With this hand you may ask for a new deal."
        case Phase.DISCARD:
            left = counted(len(view.hand) - HAND_SIZE, "card")
            return f"You took the kitty, {listed(cards_of(view.kitty))}. {pick} {left} to put away."
        case Phase.PLAY:
            return f"Your turn: {pick.lower()} a card to {'play' if view.trick else 'lead'} it."
    puller, victim, due = view.debts[0]
    cards, other = counted(due, "card"), names[victim if view.seat == puller else puller]
    pull, _, _, from_ = words_for(view.rules)
    match view.phase:
        case Phase.DEBT:
            quotas = quotas_after_owing(PLAIN, view.rules, view.quotas, puller, victim, due)
            return (
                f"{other} may {pull} {cards} {from_} you. If you owe instead, your quota becomes "
                f"{quotas[victim.slot]} and theirs {quotas[puller.slot]}."
            )
        case Phase.PULL if view.law.course.has_gifts:
            return f"You may exchange {cards} with {other}."
        case Phase.PULL:
            return f"You may pull {cards}, unseen, from {other}."
        case Phase.GIVE:
            return (
                f"{pick} a card to give it to {other}, who hands back their highest of that suit."
            )
    return f"{pick} a card to give it to {other}."
