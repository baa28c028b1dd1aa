"""What the browser asks, read with care. Nothing in it can name a file or a module."""

import secrets
from base64 import b64decode
from dataclasses import dataclass
from datetime import date

from threetwofive.common.errors import InputError, one_of
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.formats.rulesets import load_rules, shipped_names
from threetwofive.formats.stored import rules_from_json
from threetwofive.spec.options import DEFAULT_RULESET
from threetwofive.spec.rules import Rules

LONGEST_RULES_NAME = 80


@dataclass(frozen=True)
class Asked:
    content: Json

    def has(self, name: str) -> bool:
        return self.content.get(name) not in (None, "")

    def text(self, name: str) -> str:
        return from_json(str, self.content[name], name) if self.has(name) else ""

    def texts(self, name: str) -> list[str]:
        return from_json(list[str], self.content[name], name) if self.has(name) else []

    def number(self, name: str) -> int:
        return from_json(int, self.content.get(name), name)

    def new_key(self) -> str:
        """For a new file. With the page's `token`, a question that comes twice makes only one."""
        return f"{date.today()}-{self.text('token') or secrets.token_hex(4)}"

    def rules(self, name: str = "rules") -> Rules:
        """A shipped ruleset by its name, or any rules as `stated_json` writes them."""
        given = self.content.get(name)
        if not isinstance(given, dict):
            return load_rules(
                one_of(given or DEFAULT_RULESET, shipped_names(), "a built-in ruleset")
            )
        rules = rules_from_json(given)
        if not 0 < len(rules.name) <= LONGEST_RULES_NAME:
            raise InputError(f"Rules need a name, of at most {LONGEST_RULES_NAME} characters.")
        return rules

    def file(self, most_bytes: int) -> bytes:
        """One that was chosen in the browser."""
        try:
            data = b64decode(self.text("bytes"), validate=True)
        except ValueError:
            raise InputError("The file did not arrive whole. Open it again.") from None
        if len(data) > most_bytes:
            raise InputError(f"The app opens such files of up to {most_bytes >> 10:,} KiB.")
        return data


def stated_json(rules: Rules) -> Json:
    """Only what the rules state, since that is what a merge goes by."""
    own = [rule.to_json() for rule in rules.own]
    return {
        "name": rules.name[:LONGEST_RULES_NAME],
        "settings": rules.statements(),
        "own_rules": own,
    }
