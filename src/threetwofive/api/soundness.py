"""Refusing rules that cannot be played. Z3 is loaded only for rules that need a proof."""

from functools import lru_cache

from threetwofive.engine.position import Position
from threetwofive.formats.rulesets import load_rules, shipped_names
from threetwofive.spec.rules import Rules


def is_shipped(rules: Rules) -> bool:
    """The tests prove those, so using one need not wait for Z3."""
    return any(rules == load_rules(name) for name in shipped_names())


def sound(rules: Rules) -> Rules:
    """The same rules, once proved sound. Otherwise the error says how to repair them."""
    if not is_shipped(rules):
        _refuse_unsound(rules)
    return rules


def playable(rules: Rules) -> Rules:
    """The same rules, if each deal can be played, whether or not a match can end."""
    if not is_shipped(rules):
        from threetwofive.solvers.checker.claims import CLAIMED

        _refuse_unsound(rules, *(check.name for check in CLAIMED))
    return rules


@lru_cache(maxsize=128)
def _refuse_unsound(rules: Rules, *checks: str) -> None:
    from threetwofive.solvers.checker.report import refuse_unsound

    refuse_unsound(rules, *checks)


def solvable(position: Position) -> Position:
    """The same position, unless a `never` of its rules can leave a player with no card."""
    if any(clause.is_strict for clause in position.law.duties.clauses):
        _refuse_unsound(position.rules, "card-is-playable")
    return position
