"""HTML from templates. Everything that a template is given is escaped."""

from base64 import b64encode
from functools import cache
from pathlib import Path

import jinja2

from threetwofive.spec.cards import SUITS

TEMPLATES = Path(__file__).parent / "templates"


def asset(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["suits"] = SUITS
    return environment


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def svg_address(image: bytes) -> str:
    return "data:image/svg+xml;base64," + b64encode(image).decode()
