"""Portable Bridge Notation: the tags of a game, of which the deal, board and trump are read."""

import re

from threetwofive.engine.notation.narration import Field
from threetwofive.engine.notation.patterns import lazy_pattern
from threetwofive.spec.seats import SEATS

#: A hand past the third, which no seat holds.
FOURTH_HAND = "fourth-hand"

_TAG = lazy_pattern(r'\[\s*(\w+)\s+["“]((?:[^"”\\]|\\.)*)["”]\s*\]')
_COMMENT = lazy_pattern(r"\{[^}]*\}|;.*")


def tags_of(line: str) -> tuple[list[tuple[str, str]], str]:
    """The tags of a line, with their names in lower case, and what else it says."""
    tags = [(name.lower(), value) for name, value in _TAG.findall(line)] if "[" in line else []
    return tags, _COMMENT.sub("", _TAG.sub("", line)) if tags else line


def opens_a_section(tag: str) -> bool:
    """Whether lines of calls, cards or figures follow this tag."""
    return tag in ("auction", "play", "note") or tag.endswith("table")


def fields_of_tag(tag: str, value: str) -> list[Field]:
    if tag == "trump" and value.strip("? "):
        return [("trump", value)]
    if tag != "deal":
        return []
    hands = re.sub(r"(?i)^\s*[NESW]\s*:", "", value).split()
    fourth = " ".join(hand for hand in hands[len(SEATS) :] if hand.strip("-."))
    return [*zip(SEATS, hands, strict=False), (FOURTH_HAND, fourth)]
