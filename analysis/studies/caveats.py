"""What a study must say about its own limits."""

from collections.abc import Iterator, Sequence

from threetwofive.analysis.studies.plan import Plan
from threetwofive.common.wording import counted, listed
from threetwofive.engine.tricks import law_for
from threetwofive.spec.cards import cards_of
from threetwofive.spec.clause import Chapter
from threetwofive.spec.dealing import next_slot
from threetwofive.spec.rules import Rules

_BETWEEN_DEALS = (
    Chapter.PULLING,
    Chapter.RETURN_LIMITS,
    Chapter.NO_RETURN,
    Chapter.POINTS,
    Chapter.ENDING,
)
_OPEN_NOTE = (
    "Open players see every hand, take as many tricks as they can and ignore quotas. "
    "Their free choices go against the next player (open) or the previous one (open-previous)."
)


def uneven_cards(chosen: Sequence[Rules]) -> str:
    """Those that are in some of the packs, and not in all."""
    packs, uneven = [law_for(rules, None).pack for rules in chosen], 0
    for pack in packs:
        uneven |= pack ^ packs[0]
    return listed(cards_of(uneven))


def caveats_of(plan: Plan, chosen: Sequence[Rules]) -> Iterator[str]:
    if uneven := uneven_cards(chosen):
        yield f"The packs differ in {uneven}, so the hands are the same but for a few cards."
    if plan.deals and plan.unit == "matches":
        first = counted(len(plan.deals) // plan.count, "deal")
        yield f"The file has enough for {first} of each match. Later ones are dealt at random."
    if plan.train_deals:
        yield f"The adapted players first learnt each ruleset for {plan.train_deals:,} deals."
    if any(player.name.startswith("open") for player in plan.arms[0].players):
        yield _OPEN_NOTE
    if plan.unit == "deals" and chosen[1:] and (unseen := _differences_between_deals(chosen)):
        yield (
            f"The rules differ in {listed(unseen)}. Single deals cannot show what pulls or "
            "scoring do to a match: play whole matches for that."
        )


def _differences_between_deals(chosen: Sequence[Rules]) -> list[str]:
    from threetwofive.solvers.checker.differences import clauses_that_may_differ

    between = {
        next_slot.name,
        *(c.name for rules in chosen for c in rules.clauses.of(*_BETWEEN_DEALS)),
    }
    differing = (clauses_that_may_differ(chosen[0], rules) for rules in chosen[1:])
    return sorted(between.intersection(set().union(*differing)))
