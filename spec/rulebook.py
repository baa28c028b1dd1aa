"""The rulebook that the clauses give, and our rulings where the source is unclear."""

from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.rules import Rules

#: Points that Playmore's guide leaves open, and how the default rules settle them.
RULINGS = {
    "Order of play": "The guide seats 5 on the dealer's right and plays clockwise, which gives "
    "5, 2, 3. Most other sources play 5, 3, 2. That is a different game, not a mirror image.",
    "Size of the pack": "Ace to seven of every suit would be 32 cards, but the guide counts 30. "
    "Only the sevens of spades and hearts are in.",
    "When to pull": "After all ten cards are dealt and trump is named, before the first lead.",
    "Pull order": "The seats of the new deal set it.",
    "A victim's loss": "At most their own shortfall. One puller finishes before the next starts.",
    "Declining to pull": "A puller may stop at any point. Unused pulls lapse.",
    "Several pulls": "One at a time, each with its return. Only the latest card is barred.",
    "Keeping two": "Counted after the return, in the returned card's suit, with the pulled card.",
    "What the others see": "The victim sees both cards of an exchange, the third player neither.",
    "Missing the quota": "It scores 0.",
    "End of the match": "Checked after each deal. A tie for the lead plays on.",
}


def rulebook(rules: Rules) -> dict[str, list[tuple[str, str]]]:
    """Each chapter's title, with the name and sentence of every clause in force."""
    book = {
        str(chapter): [(clause.name, clause.sentence(rules)) for clause in in_force(rules, chapter)]
        for chapter in Chapter
    }
    return {title: clauses for title, clauses in book.items() if clauses}
