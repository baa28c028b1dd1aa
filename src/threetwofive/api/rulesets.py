"""Choosing rules."""

from threetwofive.spec.loading import RulesLike, load_rules
from threetwofive.spec.options import DEFAULT_RULESET, Rules


def rules(ruleset: RulesLike = DEFAULT_RULESET, /, **settings: object) -> Rules:
    """A shipped ruleset or a TOML file, with any options changed.

    >>> rules("pagat", keep=1, must_trump=True)
    <Rules pagat keep=1 must-trump=true>
    """
    loaded = load_rules(ruleset)
    return loaded.setting(settings) if settings else loaded
