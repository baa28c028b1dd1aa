"""Cards, hands, seats and trumps as people type or paste them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from threetwofive.spec.cards import RANKS, SUITS, Card, CardSet, Suit, Trump, cards_of
from threetwofive.spec.errors import InputError, quoted, suggestion
from threetwofive.spec.seats import Seat

CardsLike: TypeAlias = str | Iterable[str]

MOST_CHARACTERS = 4000

SEAT_WORDS = {"5": "5", "FIVE": "5", "3": "3", "THREE": "3", "2": "2", "TWO": "2", "DEALER": "2"}
_SUIT_WORDS = {
    **{word: suit for suit in SUITS for word in (suit.word.upper(), suit.word.upper()[:-1])},
    **dict.fromkeys(("HUKUM", "HUKAM"), Suit.SPADES),
    **dict.fromkeys(("PAAN", "PAN"), Suit.HEARTS),
    **dict.fromkeys(("EENT", "EET"), Suit.DIAMONDS),
    **dict.fromkeys(("CHIDI", "CHIRI", "CHIDIYA"), Suit.CLUBS),
}
_TRUMP_WORDS = {
    **_SUIT_WORDS,
    **{trump.value: trump for trump in Trump},
    **dict.fromkeys(("N", "NONE", "NOTRUMP", "NOTRUMPS"), Trump.NO_TRUMP),
}
_PLAIN_FORMS = str.maketrans(
    {
        **dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True)),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        # Variation selectors, zero-width and direction marks, and quotation marks.
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060“”‘’", None),
    }
)
_SUIT_WORD = re.compile(rf"(?<![A-Z])({'|'.join(_SUIT_WORDS)})(?![A-Z])")
_SEPARATORS = re.compile(r"[\s,;:/|()\[\]]+")
_RANKS_FIRST = re.compile(r"([2-9TJQKA-]+)([SHDC])")
_SUIT_FIRST = re.compile(r"([SHDC])([2-9TJQKA-]*)")


def tidy(text: str) -> str:
    """Text in upper case, with letters for suit symbols and without invisible marks."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is too long: the limit is {MOST_CHARACTERS:,} characters.")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_FORMS)
    return text.upper().replace('"', "").replace("'", "").replace("`", "")


def read_seat(text: object) -> Seat:
    word = tidy(str(text)).strip(" ,;.|\t\r\n").removeprefix("SEAT").strip()
    if word not in SEAT_WORDS:
        raise InputError(f"{quoted(text)} is not a seat. The seats are 5, 3 and 2.")
    return Seat(SEAT_WORDS[word])


def read_trump(text: object) -> Trump:
    word = re.sub(r"[\s_,;.|-]", "", tidy(str(text)))
    if word not in _TRUMP_WORDS:
        hint = suggestion(word, (trump.word for trump in Trump))
        raise InputError(f"{quoted(str(text).strip())} is not a trump. {hint}")
    return Trump(_TRUMP_WORDS[word])


def read_card(text: str) -> Card:
    if isinstance(text, Card):
        return text
    cards = read_cards(str(text))
    if len(cards) != 1:
        raise InputError(f"{quoted(text)} is not one card. Cards look like AS or TH.")
    return cards[0]


def read_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Cards in the order typed: `AS KS 10H`, `♠A ♠K ♥10`, `SAK HT`, or a list of them."""
    if not isinstance(cards, str):
        if not isinstance(cards, Iterable):
            raise InputError(f"{quoted(cards)} is not a list of cards, such as AS KS TH.")
        return tuple(read_card(card) for card in cards)
    text = _SUIT_WORD.sub(lambda word: _SUIT_WORDS[word[0]], tidy(cards).replace(" OF ", " "))
    words = _SEPARATORS.sub(" ", text.replace("10", "T").replace(".", " ")).split()
    # Word by word allows `AS ♥K`. Run together allows `A ♠ K ♠` and `♠ A K ♥ Q`.
    by_word = [_holdings(word) for word in words]
    if all(holdings and all(ranks for ranks, _ in holdings) for holdings in by_word):
        found = [holding for holdings in by_word for holding in holdings]
    elif not (found := _holdings("".join(words))):
        odd = next((w for w in words if re.search(r"[^2-9TJQKASHDC-]", w)), None)
        odd = odd or next(w for w, h in zip(words, by_word, strict=True) if not h or not h[0][0])
        if "".join(words).strip("-"):
            raise InputError(f"{quoted(odd)} is not a card. Cards look like AS, 10H or ♦Q.")
    return tuple(_card(rank, suit) for ranks, suit in found for rank in ranks.replace("-", ""))


def _holdings(text: str) -> list[tuple[str, str]]:
    """The (ranks, suit) pairs of a text that is nothing else."""
    if re.fullmatch(f"(?:{_RANKS_FIRST.pattern})+", text):
        return _RANKS_FIRST.findall(text)
    if re.fullmatch(f"(?:{_SUIT_FIRST.pattern})+", text):
        return [(ranks, suit) for suit, ranks in _SUIT_FIRST.findall(text)]
    return []


def _card(rank: str, suit: str) -> Card:
    if rank in RANKS:
        return Card(rank + suit)
    if rank in "23456":
        raise InputError(f"{rank}{suit} is not in the pack, which has no card below a seven.")
    raise InputError(f"{quoted(rank)} is not a rank. The ranks are A, K, Q, J, 10, 9, 8 and 7.")


def distinct(cards: Iterable[Card]) -> CardSet:
    mask = 0
    for card in cards:
        if mask & card.bit:
            raise InputError(f"{card} is there twice.")
        mask |= card.bit
    return mask


def read_hand(hand: CardsLike) -> CardSet:
    """A hand written as `AK.T.-.98`, or in any way that `read_cards` takes."""
    if not isinstance(hand, str):
        return distinct(read_cards(hand))
    return tidy_hand(re.sub(rf"^\s*(?:SEAT\s*)?(?:{'|'.join(SEAT_WORDS)})\s*[:=]", "", tidy(hand)))


def tidy_hand(text: str) -> CardSet:
    """As `read_hand`, for text that has been through `tidy`."""
    suits = text.strip(" ,;/|\t\r\n").split(".")
    if len(suits) == 1 or re.search("[SHDC]", text):
        if len(suits) > 1 and not all(re.search("[SHDC]", s) for s in suits if s.strip(" -")):
            raise InputError(
                f"{quoted(text.strip())} has both dots and the name of a suit. "
                "A trump needs its label, as in trump:H."
            )
        return distinct(read_cards(text))
    if len(suits) != len(SUITS):
        raise InputError(
            f"{quoted(text.strip())} has {len(suits)} suits. Write spades.hearts.diamonds.clubs, "
            "with - for a void."
        )
    return sum(map(_holding, suits, SUITS))


@lru_cache(maxsize=4096)
def _holding(ranks: str, suit: Suit) -> CardSet:
    return distinct(_card(rank, suit) for rank in re.sub(r"[\s,-]", "", ranks).replace("10", "T"))


_HOLDING_TEXT = ["".join(card[0] for card in cards_of(byte)) or "-" for byte in range(256)]


def hand_text(hand: CardSet) -> str:
    """The one written form of a hand."""
    text = _HOLDING_TEXT
    return f"{text[hand & 255]}.{text[hand >> 8 & 255]}.{text[hand >> 16 & 255]}.{text[hand >> 24]}"
