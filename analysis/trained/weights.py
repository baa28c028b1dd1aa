"""A trained player's two networks, and the file that holds them. It is data, and runs no code."""

import sys
import zlib
from array import array
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from threetwofive.analysis.trained.card_facts import CARD_FACTS
from threetwofive.analysis.trained.early_facts import EARLY_FACTS
from threetwofive.analysis.trained.network import (
    LARGEST_IN_A_LAYER,
    LARGEST_IN_A_ROW,
    LAYER_WEIGHTS,
    WIDTH,
    Network,
)
from threetwofive.common.errors import InputError
from threetwofive.common.files import FilePath
from threetwofive.engine.storage.formats import (
    Format,
    field,
    list_field,
    rules_from_json,
    rules_to_json,
)
from threetwofive.spec.rules import Rules

FORMAT = Format("player", version=1, most_bytes=8 * 2**20)
SHIPPED = Path(__file__).with_name("weights.json")
_SIZES = CARD_FACTS.rows * WIDTH, LAYER_WEIGHTS, EARLY_FACTS.rows * WIDTH, LAYER_WEIGHTS


@dataclass(frozen=True, eq=False)
class Weights:
    cards: Network
    early: Network  # For the choices before the first lead.
    rules: tuple[Rules, ...]  # Those that it was last trained under,
    deals: int  # and for how many deals.

    @cached_property
    def _bytes(self) -> bytes:
        """All the low bytes and then all the high ones, which packs far smaller."""
        numbers = self.cards.rows + self.cards.layers + self.early.rows + self.early.layers
        low = int(sys.byteorder == "big")
        return numbers.tobytes()[low::2] + numbers.tobytes()[1 - low :: 2]

    @cached_property
    def checksum(self) -> str:
        return sha256(self._bytes).hexdigest()

    def text(self) -> str:
        return FORMAT.text(
            {
                "rules": list(map(rules_to_json, self.rules)),
                "deals": self.deals,
                "checksum": self.checksum,
                "weights": b64encode(zlib.compress(self._bytes)).decode(),
            }
        )


def _unpacked(text: str, checksum: str) -> "list[array[int]]":
    count = sum(_SIZES)
    try:
        halves = zlib.decompressobj().decompress(b64decode(text), 2 * count + 1)
    except (ValueError, zlib.error):
        halves = b""
    if len(halves) != 2 * count or sha256(halves).hexdigest() != checksum:
        raise InputError("Its weights are damaged.")
    pairs, low = bytearray(len(halves)), int(sys.byteorder == "big")
    pairs[low::2], pairs[1 - low :: 2] = halves[:count], halves[count:]
    numbers, parts, start = array("h", pairs), [], 0
    for size, largest in zip(_SIZES, (LARGEST_IN_A_ROW, LARGEST_IN_A_LAYER) * 2, strict=True):
        # The high bytes alone show this, and far more quickly than the numbers would.
        allowed = bytes(high % 256 for high in range(-largest >> 8, (largest >> 8) + 1))
        if halves[count + start : count + start + size].translate(None, allowed):
            raise InputError("Its weights are out of range.")
        parts.append(numbers[start : start + size])
        start += size
    return parts


def load_weights(path: FilePath) -> Weights:
    with FORMAT.reading(path) as content:
        parts = _unpacked(field(content, "weights", str), field(content, "checksum", str))
        rules = tuple(map(rules_from_json, list_field(content, "rules", dict)))
        return Weights(
            Network(*parts[:2]), Network(*parts[2:]), rules, field(content, "deals", int)
        )


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)
