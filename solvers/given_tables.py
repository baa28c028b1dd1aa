"""Where the search meets the checker, which may not import each other."""

from operator import and_

from threetwofive.engine.duties import Fact
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.checker.duty_tables import SearchTables
from threetwofive.solvers.search.tables import lanes_of, play_tables
from threetwofive.spec.cards import Trump
from threetwofive.spec.duties import NOTHING_LED
from threetwofive.spec.rules import Rules


def as_given(rules: Rules, trump: Trump) -> SearchTables:
    """The very tables that the compiled search is given, keyed in the spec's terms."""
    law = law_for(rules, trump)
    given, suits = play_tables(law), lanes_of(law)
    marks = range(max(given.marks.values()) + 1)
    marked = [sum(1 << card for card in given.marks if given.marks[card] == m) for m in marks]
    turns = [
        (NOTHING_LED, 0) if lane is None or winning is None else (suits[lane], 1 << winning)
        for lane, winning in given.turns
    ]
    return SearchTables(
        {1 << card: beaters for card, beaters in given.beaters.items()},
        [Fact(*fact) for fact in given.facts],
        [
            {at: sum(map(and_, places, marked)) for at, places in zip(turns, duty, strict=True)}
            for duty in given.duties
        ],
        {key: given.tables[stage.table] for key, stage in given.stages.items()},
    )
