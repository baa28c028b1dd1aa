"""The rules that a pasted position says it was printed under."""

import re
from functools import lru_cache

from threetwofive.common.errors import InputError
from threetwofive.common.wording import quoted
from threetwofive.engine.storage.rulesets import load_rules, shipped_names
from threetwofive.spec.dealing import order_of_play
from threetwofive.spec.rules import Rules


@lru_cache(maxsize=64)
def _rules_named(name: str) -> Rules | None:
    """A shipped ruleset and its settings. Pasted text never makes us open a file."""
    ruleset, *settings = re.sub(r" \(\d+\)$", "", name).split() or [""]
    if ruleset.lower() not in shipped_names() or not all("=" in each for each in settings):
        return None
    return load_rules(ruleset).setting(dict(each.split("=", 1) for each in settings))


def rules_to_use(given: Rules | None, name: str, order: str) -> tuple[Rules, list[str]]:
    """The rules `given` win, then those named, then the default. With them come any notes."""
    name = " ".join(name.split())
    stated = _rules_named(name) if name else None
    rules = given or stated or load_rules()
    ours = ", ".join(order_of_play(rules))
    if not given and order and " ".join(order.split()) != ours:
        raise InputError(
            f"The text gives the order of play as {order}, but under {rules.name} it is {ours}. "
            "Give its rules with `rules=`."
        )
    if not name or name == rules.name or stated == rules:
        return rules, []
    instead = "" if given else " Give them with `rules=`."
    return rules, [f"The text names the rules {quoted(name)}, but {rules.name} are used.{instead}"]
