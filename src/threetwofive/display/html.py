"""HTML from templates. Everything that a template is given is escaped."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from threetwofive.spec.cards import Card

TEMPLATES, WEB = Path(__file__).parent / "templates", Path(__file__).parent / "web"
_CARD_IN_TEXT = re.compile(r"\b([AKQJT987][SHDC])\b")
_IMPORT = re.compile(r'(?m)^import [^;]* from "\./([\w.]+)";\n')
_RANK_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}


def asset(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _modules(name: str) -> list[str]:
    needed = (each for other in _IMPORT.findall(asset(name)) for each in _modules(other))
    return list(dict.fromkeys([*needed, name]))


def script(name: str) -> str:
    """A module after all that it imports, as one, for a page that can load no other file."""
    return "\n".join(_IMPORT.sub("", asset(module)) for module in _modules(name))


def card_html(card: Card, classes: Iterable[str] = ("ttf-card",)) -> Markup:
    return Markup(
        '<span class="{} ttf-{}" role="img" aria-label="{} of {}"><b>{}</b><i>{}\ufe0e</i></span>'
    ).format(
        " ".join(classes),
        card.suit,
        _RANK_WORDS.get(card[0], card[0]),
        card.suit.word,
        card[0].replace("T", "10"),
        card.suit.symbol,
    )


def with_cards(text: str) -> Markup:
    """A sentence, with each card that it names drawn as a card."""
    parts = enumerate(_CARD_IN_TEXT.split(text))
    return Markup().join(card_html(Card(p), ["ttf-chip"]) if at % 2 else p for at, p in parts)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([TEMPLATES, WEB]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(card_html=card_html, script=script)
    environment.filters["with_cards"] = with_cards
    return environment


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def svg_address(image: bytes) -> str:
    return "data:image/svg+xml;base64," + b64encode(image).decode()
