"""An evening's play as a person would write it down, read line by line."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from threetwofive.common.errors import InputError, located
from threetwofive.common.files import check_modest
from threetwofive.common.messages import LineNumber, Message
from threetwofive.common.wording import nearest, printable, quoted
from threetwofive.engine.chance import settled_seed
from threetwofive.formats.evenings.names import Person, Players
from threetwofive.formats.evenings.tricks import CARD, cards_or_blanks, read_trick
from threetwofive.formats.evenings.typed import (
    Said,
    TypedDeal,
    TypedEvening,
    TypedHand,
    TypedPull,
    TypedWord,
    is_sorted,
)
from threetwofive.formats.notation import words
from threetwofive.formats.notation.cards import read_cards
from threetwofive.formats.notation.hands import written_hand
from threetwofive.formats.notation.lines import as_typed
from threetwofive.formats.positions.entries import is_blank
from threetwofive.spec.cards import HAND_SIZE, Card, cards_of
from threetwofive.spec.phases import OWE, PAY, PULL, STOP
from threetwofive.spec.seats import SEATS, Seat

_SUIT = "|".join(words.SUIT_WORDS)
_TAKES = r"pull(?:s|ed)|takes|took|draws|drew"
_GIVES = r"return(?:s|ed)|gives(?: back)?|gave(?: back)?"
_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight")
_COUNT = rf"(\d|one|{'|'.join(_NUMBERS)})"
_LABELS = (
    *("players", "order", "rules", "totals", "deal", "trump", "first five", "pulls", "kitty"),
    *("discards", "turned up", "tricks", "claims"),
)


def looks_like_an_evening(text: str) -> bool:
    """A chat's time stamp opens with a bracket, as JSON and PBN do."""
    start = as_typed(text.lstrip().partition("\n")[0])
    if start.startswith(("{", "[", "%")) or re.search(r'"format"\s*:\s*"threetwofive-', text):
        return False
    return bool(re.search(r"(?im)\btrumps?\b|\bplayers\b|^\W*tricks\s*:\s*\d", text))


def _count(word: str) -> int:
    word = word.lower().replace("one", "a")
    return int(word) if word.isdecimal() else _NUMBERS.index(word) + 1


def _pulled_cards(text: str) -> list[Card | None]:
    """Each is None where it is not known, as when they are only counted."""
    if counted := re.fullmatch(rf"(?i){_COUNT}(?: cards?)?", text.strip()):
        return [None] * _count(counted[1])
    return [cards_of(each)[0] if each.bit_count() == 1 else None for each in cards_or_blanks(text)]


def _once(is_again: object, what: str) -> None:
    if is_again:
        raise InputError(
            f"{what} must come once, before the play. Is a line such as Deal 2 missing?"
        )


_Read = TypeVar("_Read", bound=Callable[..., None])
#: Each kind of line, with WHO for a player, and the method that is given its groups.
_SENTENCES: list[tuple[str, Callable[..., None]]] = []


def _reads(*patterns: str) -> Callable[[_Read], _Read]:
    def listed(read: _Read) -> _Read:
        _SENTENCES.extend((pattern, read) for pattern in patterns)
        return read

    return listed


class _Reader:
    def __init__(self) -> None:
        self.evening, self._line = TypedEvening(), 0

    @property
    def _players(self) -> Players:
        return self.evening.players

    def _deal(self) -> TypedDeal:
        """The one that a call or a pull belongs to: a new one, once the last has been played."""
        deals = self.evening.deals
        if not deals or deals[-1].is_played:
            deals.append(TypedDeal(self._line))
        return deals[-1]

    def _last_deal(self) -> TypedDeal:
        if not self.evening.deals:
            raise InputError("A deal begins with its trump, as in Trump: spades.")
        return self.evening.deals[-1]

    def read(self, number: int, typed: str) -> None:
        self._line = number
        if found := re.fullmatch(r"(?i)\s*own rule\s*:(.*)", typed):
            self._own_rule(found[1])
        elif found := re.fullmatch(r"(?i)\s*played by\s*:(.*)", typed):
            self._played_by(found[1])
        elif found := re.fullmatch(r"(?i)\W*(?:players|names)\b\s*[:=,–-]?(.*)", typed):
            _once(self.evening.deals, "The players")
            self.evening.players = Players.read(words.within_limit(found[1]))
        else:
            self._sentence(words.plain(words.within_limit(typed)).strip(" \t-*•,;"))

    def _sentence(self, text: str) -> None:
        deals = self.evening.deals
        if re.match(rf"(?i)(?:{self._players.anyone})(?!\w)", text):
            # A trick may begin with the name of a player called Trump, or Game Boy.
            with suppress(InputError):
                trick = read_trick(self._line, text, self._players, 0)
                if deals and len(trick.cards) == len(SEATS):
                    deals[-1].tricks.append(trick)
                    return
        # A name may be a word that begins another kind of line, so those with names come first.
        for pattern, read in sorted(_SENTENCES, key=lambda each: "WHO" not in each[0][:8]):
            sentence = pattern.replace("WHO", self._players.anyone)
            if found := re.fullmatch(rf"(?:{sentence})\.?", text, re.IGNORECASE):
                read(self, *found.groups())
                return
        try:
            trick = read_trick(
                self._line, text, self._players, deals[-1].trick_count + 1 if deals else 1
            )
        except InputError as error:
            raise InputError(Message(error.message, " ", self._hint(text))) from None
        if self._last_deal().claim:
            raise InputError("No trick follows a claim. Is a line such as Deal 2 missing?")
        deals[-1].tricks.append(trick)

    def _hint(self, typed: str) -> str:
        names = self._players.names
        with suppress(InputError):
            if sum(self._players.counts(typed).values()) == HAND_SIZE:
                return "If it is a deal's score, begin the line with Tricks:"
        if re.search(r"(?i)\bearlier", typed):
            return f"Say who led next, as in: Earlier tricks: 3, 2, 2, then {names[0]} leads."
        if re.search(r"(?i)\bclaim", typed):
            return f"A claim is of all the tricks left, as in: {names[0]} claims the rest."
        for word in [re.split(r"[:=\d]", typed)[0].strip(), *re.findall(r"[^\W\d]{3,}", typed)[:9]]:
            near = nearest(word, (*_LABELS, *names), cutoff=0.7) or nearest(word, names, cutoff=0.6)
            if near and near.lower() not in typed.lower():
                return f"Did you mean {near}?"
        return (
            f"A line is a trick's three cards, or such as Deal 2, Trump: spades, or {names[0]} "
            f"pulls KH from {names[1]}, returns 9S. Put # before any other remark."
        )

    # The evening as a whole.

    @_reads(r"rules\s*[:=]\s*(.*)")
    def _rules(self, name: str) -> None:
        _once(self.evening.rules or self.evening.deals, "The rules")
        self.evening.rules = name

    def _own_rule(self, text: str) -> None:
        try:
            self.evening.own_rules.append(json.loads(text))
        except (ValueError, RecursionError):
            raise InputError(
                "An own rule here is JSON, as it is when a record is written out."
            ) from None
        check_modest(self.evening.own_rules[-1])

    @_reads(r"order(?: of play)?\s*[:=](.*)")
    def _order(self, text: str) -> None:
        _once(self.evening.order, "The order")
        self.evening.order = Said(self._line, self._players.in_order(text))

    @_reads(r"seed\s*[:=]\s*(\d{1,20})")
    def _seed(self, digits: str) -> None:
        self.evening.seed = settled_seed(int(digits))

    @_reads(r"given shuffle\s*:(.*)")
    def _pack(self, cards: str) -> None:
        self.evening.packs.append(" ".join(read_cards(cards)))

    def _played_by(self, text: str) -> None:
        self.evening.played_by = tuple(map(printable, Players.listed(text)))
        if len(self.evening.played_by) != len(SEATS):
            raise InputError(
                "Give three kinds of player, as in Played by: human, trained, trained."
            )

    @_reads(r"totals?\s*[:=,](.*)")
    def _totals(self, text: str) -> None:
        """They are as they stand after the last deal that was played, or else before the first."""
        totals = Said(self._line, self._players.counts(text))
        played = [deal for deal in self.evening.deals if deal.is_played]
        (played[-1] if played else self.evening).totals = totals

    # Before the first lead.

    @_reads(r"(?:deal|hand|game|round)\b\s*#?\s*(\d{0,6})\s*(?:\(([^()]*)\))?[\s:.,-]*(.*)")
    def _heading(self, number: str, aside: str | None, rest: str) -> None:
        self._deal().number = int(number) if number else None
        for seat, verbs in ((Seat.TWO, "deal[st]|dealing"), (Seat.FIVE, "call(?:s|ed|ing)")):
            if told := re.search(rf"(?i)(?<!\w)({self._players.anyone}) (?:{verbs})", aside or ""):
                self._seat(told[1], seat)
        if rest := rest.lstrip(" :.,-"):
            _once(re.match(r"(?i)(?:deal|hand|game|round)\s*\d*$", rest), "A deal's heading")
            self._sentence(rest)

    @_reads(
        r"trumps?\b(?:\s*[:=,]| is| are| was| were)?(.*)",
        rf"({_SUIT}|no-?\s?trumps?)(?: (?:are|is|were) trumps?)?",
    )
    def _trump(self, text: str) -> None:
        by = rf"(?i)[\s(,]*(?:(?:called|named|chosen) )?by ({self._players.anyone})\)?\.?$"
        if caller := re.search(by, text):
            self._call(caller[1], text[: caller.start()])
            return
        deal, (named, declines) = (
            self._deal(),
            re.subn(r"(?i)[(,]?\s*(?:declined|by chance)\)?", "", text),
        )
        _once(deal.trump or deal.declined, "The trump")
        deal.declined = bool(declines)
        if named.strip(" .") != "?" and (named.strip(" .") or not declines):
            deal.trump = Said(self._line, words.read_trump(named))

    @_reads(r"(WHO) (?:call|name|choose|chose|pick)(?:s|e?d)? (.*?)(?: as trumps?)?")
    def _call(self, caller: str, trump: str) -> None:
        self._trump(trump)
        self._seat(caller, Seat.FIVE)

    @_reads(r"(WHO) (?:deals|dealt|is the dealer)", r"dealer\s*[:=]\s*(WHO)")
    def _dealer(self, dealer: str) -> None:
        self._seat(dealer, Seat.TWO)

    def _seat(self, who: str, seat: Seat) -> None:
        self._deal().seated.append(Said(self._line, (self._players.person(who), seat)))

    @_reads(r"(WHO)s? (first(?: five| \d+| cards)?)\s*[:=,](.*)")
    def _first_cards(self, caller: str, label: str, text: str) -> None:
        self._cards(label, text)
        self._seat(caller, Seat.FIVE)

    def _hand(self, text: str) -> TypedHand:
        if text.count(".") >= 3:
            return TypedHand(self._line, cards_of(written_hand(text).named), is_in_order=False)
        return TypedHand(self._line, read_cards(text.rstrip(".")))

    @_reads(r"(first(?: five| \d+| ten| batch| cards)?|kitty|discards?|turned up)\s*[:=,](.*)")
    def _cards(self, typed: str, text: str) -> None:
        label = "first" if typed.lower().startswith("first") else typed.lower().removesuffix("s")
        _once(label in self._deal().cards, quoted(typed))
        self._deal().cards[label] = self._hand(text)

    @_reads(r"dealt to (WHO)( in order)?\s*[:=,](.*)")
    def _dealt(self, who: str, in_order: str | None, text: str) -> None:
        person, hand = self._players.person(who), self._hand(text)
        if is_sorted(hand.cards) and not in_order:
            hand = hand._replace(is_in_order=False)
        _once(person in self._deal().dealt, quoted(f"Dealt to {who}"))
        self._deal().dealt[person] = hand

    def _person(self, who: str | None) -> Person | None:
        return None if who is None else self._players.person(who)

    def _word(
        self, word: str, puller: str | None, victim: str | None = None, tricks: int = 0
    ) -> None:
        told = TypedWord(self._line, word, self._person(puller), self._person(victim), tricks)
        self._deal().words.append(told)

    @_reads(r"(WHO) (owe[sd]|pays|paid)(?: (WHO))?(?: (\w+) tricks?)?(?: instead)?")
    def _debt(self, victim: str, verb: str, puller: str | None, tricks: str | None) -> None:
        count = _count(tricks) if tricks and re.fullmatch(f"(?i){_COUNT}", tricks) else 0
        self._word(OWE if verb.lower().startswith("owe") else PAY, puller, victim, count)

    @_reads(r"(WHO) (?:(?:does|did) ?no?t pull|stop(?:s|ped))(?: pulling)?")
    def _stop(self, puller: str) -> None:
        self._word(STOP, puller)

    @_reads(r"(WHO) sets out to pull")
    def _sets_out(self, puller: str) -> None:
        self._word(PULL, puller)

    @_reads(r"no pulls|(?:nobody|no one) pull(?:s|ed)|pulls?\s*[:=]\s*(?:none|-)")
    def _no_pulls(self) -> None:
        self._word(STOP, None)

    @_reads(
        r"(WHO) (?:gives|gave) (.+?) to (WHO),? (?:and )?(?:gets|got)(?: back)? (.+?)(?: back)?"
    )
    def _gifts(self, puller: str, given: str, victim: str, got: str) -> None:
        self._exchange(
            puller,
            victim,
            _pulled_cards(given if got.lower() in ("it", "them") else got),
            _pulled_cards(given),
        )

    @_reads(rf"(?:WHO) (?:{_GIVES}) (.+?)(?: to (?:WHO))?")
    def _returns(self, text: str) -> None:
        pulls, cards = self._deal().pulls, _pulled_cards(text)
        waiting = [at for at, pull in enumerate(pulls) if len(pull.cards) == 1]
        if len(cards) > len(waiting):
            raise InputError(
                "A card goes back only after one is pulled. If it is given first, write a line "
                "such as: {} gives 8H to {}, gets AH.".format(*self._players.names)
            )
        for at, card in zip(waiting, cards, strict=False):
            pulls[at] = pulls[at]._replace(cards=(*pulls[at].cards, card))

    @_reads(
        rf"((?:WHO) (?:{_TAKES}) .*from .*)",
        r"pulls?\s*[:=](.*)",
        rf"(.*\s(?:{_TAKES})\s.*\s(?:from|{_GIVES})\s.*)",
    )
    def _pulls(self, text: str) -> None:
        who = self._players.anyone
        sentence = (
            rf"({who}) (?:{_TAKES}) (?:(.+?) )?from ({who})(?:,? (?:and )?(?:{_GIVES}) (.+?))?\.?"
        )
        for part in filter(None, map(str.strip, re.split(r"[/;]|, then ", text))):
            if told := re.fullmatch(sentence, part, re.IGNORECASE):
                taken, back = _pulled_cards(told[2] or "1"), _pulled_cards(told[4] or "")
                self._exchange(told[1], told[3], taken, back)
            elif listed := re.fullmatch(rf"(?i)({who}|[532])[\s,]+({who}|[532])[\s,]+(.*)", part):
                first, *rest = _pulled_cards(listed[3]) or [None]
                self._exchange(listed[1], listed[2], [first], rest)
            else:
                one, other, _ = self._players.names
                raise InputError(
                    f"{quoted(part)} is not a pull between the players, such as: "
                    f"{one} pulls KH from {other}, returns 9S."
                )

    def _exchange(
        self, puller: str, victim: str, taken: Sequence[Card | None], back: Sequence[Card | None]
    ) -> None:
        if not 0 < len(taken) >= len(back):
            raise InputError("A pull takes a card for each one that goes back.")
        pair = self._players.person(puller), self._players.person(victim)
        for at, card in enumerate(taken):
            self._deal().pulls.append(TypedPull(self._line, *pair, (card, *back[at : at + 1])))

    @_reads(r"tricks\s*:?")
    def _heading_of_the_tricks(self) -> None:
        """It tells nothing."""

    @_reads(r"earlier tricks\s*[:=,](.*?)[,;.]?\s+(?:and )?(?:then )?(WHO) (?:leads|led)")
    def _earlier(self, text: str, who: str) -> None:
        _once(self._last_deal().is_played, "A count of earlier tricks")
        tricks, leader = self._players.counts(text), self._players.person(who)
        if not 0 < sum(tricks.values()) < HAND_SIZE or min(tricks.values()) < 0:
            raise InputError(f"The earlier tricks must add up to between 1 and {HAND_SIZE - 1}.")
        self._last_deal().earlier = Said(self._line, (tricks, leader))

    # The end of a deal.

    @_reads("unfinished")
    def _unfinished(self) -> None:
        self._last_deal().is_unfinished = True

    @_reads(r"(WHO) (?:(?:throws|threw) (?:it |the hand )?in|ask(?:s|ed) for a (?:new |re-?)deal)")
    def _throws_in(self, who: str) -> None:
        self._may_throw_in(who)
        self._annulled()

    @_reads(r"(WHO) may ask for a new deal")
    def _may_throw_in(self, who: str) -> None:
        self._last_deal().deciding = self._players.person(who)

    @_reads("annulled")
    def _annulled(self) -> None:
        self._last_deal().is_annulled = True

    @_reads(r"(WHO) claim(?:s|ed)(?: (?:all )?(?:the )?(?:rest|(?:remaining|last)(?: \w+){0,2}))?")
    def _claim(self, who: str) -> None:
        _once(self._last_deal().claim, "A claim")
        self._last_deal().claim = Said(self._line, self._players.person(who))

    @_reads(r"last trick\s*[:=,]\s*(WHO)", r"(WHO) (?:wins|won|takes|took) the last trick")
    def _last_trick(self, who: str) -> None:
        _once(self._last_deal().last_trick, "The last trick")
        self._last_deal().last_trick = Said(self._line, self._players.person(who))

    @_reads(rf"tricks(?: won| taken)?\s*[:=,]((?!(?:.*\b{CARD}\b){{3}}).*\d.*)")
    def _result(self, text: str) -> None:
        deals, tricks = self.evening.deals, self._players.counts(text, HAND_SIZE)
        if sum(tricks.values()) != HAND_SIZE or min(tricks.values()) < 0:
            raise InputError(f"Those tricks add up to {sum(tricks.values())}, and not {HAND_SIZE}.")
        deal = deals[-1] if deals and not deals[-1].result else self._deal()
        deal.result = Said(self._line, tricks)


def read_evening(text: str) -> TypedEvening:
    reader = _Reader()
    for number, typed in enumerate(text.splitlines(), 1):
        players = reader.evening.players
        line = as_typed(players.marked(typed))
        is_verbatim = re.match(r"(?i)\s*(?:own rule|players|played by)", line)
        if not (is_verbatim or any("#" in name and name in line for name in players.names)):
            line = re.sub(r"(?:^|\s)#(?!\d+\s*$).*", "", line)
        if not is_blank(line) and line.strip(" \t-=_*"):
            with located(LineNumber(number)):
                reader.read(number, line)
    return reader.evening
