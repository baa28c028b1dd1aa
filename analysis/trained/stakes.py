"""What the clauses make of a deal's tricks, and the habits that their duties force on play."""

from functools import lru_cache
from itertools import pairwise

from threetwofive.analysis.players.worth import worth_of
from threetwofive.engine.duties import TrickSoFar
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import HAND_SIZE
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

#: Points that a card pulled next deal is taken to be worth, or that a card lost costs.
_PULL_WORTH = 0.5
#: A trick's worth is told as how many of these it reaches. An average trick is worth 1.
_GRADES = (0.05, 0.6, 1.5)


@lru_cache(maxsize=2048)
def worth_by_tricks(rules: Rules, seat: Seat, quota: int) -> tuple[float, ...]:
    """On a scale that is alike under all rules. A trick that pays nothing is still worth taking."""
    worth = [
        worth_of(rules, seat, tricks, quota, _PULL_WORTH) + tricks / 16
        for tricks in range(HAND_SIZE + 1)
    ]
    steps = sorted(abs(after - before) for before, after in pairwise(worth))
    scale = (steps[2] + steps[-3]) / 2 or 1  # A slam's bonus does not set the scale.
    return tuple(each / scale for each in worth)


@lru_cache(maxsize=2048)
def appetites(rules: Rules, seat: Seat, quota: int) -> tuple[int, ...]:
    """For each count of tricks won: the grades of the next two tricks, as one number to 15."""
    steps = (after - before for before, after in pairwise(worth_by_tricks(rules, seat, quota)))
    grades = [sum(step >= grade for grade in _GRADES) for step in steps]
    return tuple(4 * first + second for first, second in pairwise([*grades, grades[-1]]))


@lru_cache(maxsize=512)
def habits(law: TrickLaw) -> int:
    """Three bits: whether some duty can force a ruff, force a higher card, or limit a lead."""

    def may_force(trick: TrickSoFar, wanted: int, other: int) -> bool:
        duties = law.duties.at(HAND_SIZE // 2, 0, trick)
        return any(wanted & duty and other & ~duty for duty in duties)

    led = next(number for number, suit in enumerate(law.suits) if suit != law.trumps)
    suit, card = law.suits[led], law.ranked[led][3]
    ruffs = may_force((led, card), law.trumps, law.pack & ~law.trumps & ~suit)
    beats = may_force((led, card), suit & law.beaters[card], suit & ~law.beaters[card] & ~card.bit)
    return 4 * ruffs + 2 * beats + may_force(law.so_far(()), law.pack, law.pack)
