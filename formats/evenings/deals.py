"""A typed deal as its events, each with its line."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from threetwofive.common.errors import IllegalMoveError, InputError, located
from threetwofive.common.messages import LineNumber, Message, Who, in_a_list
from threetwofive.common.wording import counted, listed
from threetwofive.engine.deal import Deal
from threetwofive.engine.events import Claimed, Forgotten, ToldTrick
from threetwofive.engine.exchanges import check_schedule
from threetwofive.formats.evenings.names import Person
from threetwofive.formats.evenings.typed import TypedDeal, TypedHand
from threetwofive.formats.notation.cards import distinct
from threetwofive.formats.openings import OnLine, Opening, ToldPull, ToldWord
from threetwofive.formats.positions.reader import check_in_pack, nameable_trump
from threetwofive.spec import trumps
from threetwofive.spec.cards import EVERY_CARD, HAND_SIZE, Card, CardSet, cards_of, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import OWE, STOP, Phase
from threetwofive.spec.pulls import Debt
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

#: A tenth trick that is not written.
LEFT_OUT = ToldTrick((EVERY_CARD,) * len(SEATS))


def on_line(line: int, *parts: object) -> InputError:
    return InputError(Message(LineNumber(line), ": ", *parts))


def seat_of(person: Person, seats: Sequence[Seat]) -> Seat:
    """`seats` go with the players' names."""
    return person if isinstance(person, Seat) else seats[person]


def by_seat(counts: Mapping[Person, int], seats: Sequence[Seat], line: int) -> Split:
    found = {seat_of(person, seats): count for person, count in counts.items()}
    if len(found) != len(SEATS):
        raise on_line(line, "That gives one player two numbers.")
    return tuple(found[seat] for seat in SEATS)


def debts_told(typed: TypedDeal, seats: Sequence[Seat], rules: Rules) -> tuple[Debt, ...]:
    """Those of a deal whose forerunner is not told, which are what its own lines say."""
    due: dict[tuple[Seat, Seat], int] = {}
    for line, word, puller, victim, tricks in typed.words:
        if word == OWE:
            if puller is None or victim is None or not tricks:
                raise on_line(line, "Say who is owed and how much, as in: A owes B 2 tricks.")
            due[seat_of(puller, seats), seat_of(victim, seats)] = tricks
    for _, puller, victim, _ in typed.pulls:
        pair = seat_of(puller, seats), seat_of(victim, seats)
        due[pair] = due.get(pair, 0) + 1
    faults = []
    for debts in permutations(Debt(*pair, cards) for pair, cards in due.items()):
        try:
            with located(LineNumber(typed.pulls[0].line if typed.pulls else typed.line)):
                check_schedule(rules, debts)
            return debts
        except IllegalMoveError as fault:
            faults.append(fault)
    raise faults[0]


class Telling:
    """`seats` go with the players' names."""

    def __init__(self, typed: TypedDeal, start: Deal, seats: Sequence[Seat]) -> None:
        self._typed, self._start, self._seats = typed, start, seats

    def _seat(self, person: Person) -> Seat:
        return seat_of(person, self._seats)

    def _anyone(self, person: Person | None) -> Seat | None:
        return None if person is None else self._seat(person)

    def events(self) -> list[OnLine]:
        typed, opening = self._typed, self._opening()
        for line, (person, seat) in typed.seated:
            if self._seat(person) != seat:
                does = "calls trump" if seat == Seat.FIVE else "deals"
                wrong = Who(self._seat(person))
                raise on_line(line, "In this deal ", Who(seat), f" {does}, and not ", wrong, ".")
        has_stopped = typed.is_annulled or (typed.is_unfinished and not typed.trick_count)
        early = list(opening.events(self._start, is_whole=not has_stopped))
        for pull in opening.pulls:
            was_due = pull[:2] in [debt[:2] for debt in self._start.debts]
            fault = "is not allowed here" if was_due else "was not earned"
            raise on_line(pull.line, f"That pull {fault}. ", self._what_is_due())
        for word in (each for each in opening.words if each.word == OWE):
            raise on_line(word.line, "That debt cannot be owed. ", self._what_is_due())
        call = typed.trump.line if typed.trump else typed.line
        return [*(OnLine(event, line or call) for event, line in early), *self._play()]

    def _what_is_due(self) -> Message:
        due = (
            Message(Who(by), f" pulls {counted(cards, 'card')} from ", Who(of))
            for by, of, cards in self._start.debts
        )
        return Message("In this deal ", in_a_list(due) or "nobody pulls", ".")

    def _cards(self, hand: TypedHand | None, what: str, *sizes: int) -> tuple[Card, ...]:
        if hand is None:
            return ()
        with located(LineNumber(hand.line)):
            check_in_pack(distinct(hand.cards), self._start.law, "that line")
            if len(hand.cards) not in sizes:
                wanted = listed(map(str, dict.fromkeys(sizes)), "or")
                raise InputError(
                    f"That is {counted(len(hand.cards), 'card')}, but {what} has {wanted}."
                )
        return hand.cards

    def _opening(self) -> Opening:
        typed, rules, course = self._typed, self._start.rules, self._start.law.course
        if typed.trump is None and (typed.tricks or not (typed.is_played or typed.is_unfinished)):
            raise on_line(
                typed.line,
                "This deal has no trump. Add a line such as Trump: spades. If it is forgotten, "
                "give the deal as its score alone, as in Tricks: 6, 2, 2.",
            )
        with located(LineNumber(typed.trump.line if typed.trump else typed.line)):
            trump = nameable_trump(typed.trump.what, rules) if typed.trump else None
        hands = {self._seat(person): hand for person, hand in typed.dealt.items()}
        first = self._cards(
            typed.cards.get("first"), "the first batch", course.first_batch, HAND_SIZE
        )
        dealt = [self._cards(hands.get(s), "a hand", course.first_batch, HAND_SIZE) for s in SEATS]
        kitty = self._cards(typed.cards.get("kitty"), "the kitty", course.kitty_size)
        self._check_none_is_dealt_twice()
        in_order = [
            cards if seat in hands and (hands[seat].is_in_order or len(cards) < HAND_SIZE) else ()
            for seat, cards in zip(SEATS, dealt, strict=True)
        ]
        if set_of(first) != set_of(in_order[Seat.FIVE.slot][: len(first)]) and first:
            in_order[Seat.FIVE.slot] = first  # Then the whole hand was not written as it came.
        is_all_in_order = list(map(len, in_order)) == list(map(len, dealt))
        sizes = range(course.kitty_size + 1)
        turned = self._cards(typed.cards.get("turned up"), "a turn", 1, 2, 3)
        is_shown = trumps.shown_cards.in_force(PLAIN, rules) and (course.draws_a_card or turned[1:])
        return Opening(
            in_order,
            kitty,
            None
            if is_all_in_order or not any(dealt)
            else (Phase.SHUFFLE, tuple(map(set_of, dealt))),
            trump,
            typed.declined,
            set_of(turned) if is_shown else 0,
            turned[0] if turned and course.draws_a_card else None,
            [*self._cards(typed.cards.get("discard"), "the kitty", *sizes)],
            list(self._words()),
            [
                ToldPull(self._seat(by), self._seat(of), cards[0], (*cards, None)[1], line)
                for line, by, of, cards in typed.pulls
            ],
            self._anyone(typed.deciding) or (Seat.FIVE if typed.is_annulled else None),
            typed.is_annulled and typed.deciding is not None,
        )

    def _words(self) -> Iterator[ToldWord]:
        for line, word, puller, victim, _ in self._typed.words:
            told = ToldWord(word, self._anyone(puller), self._anyone(victim), line)
            if puller is not None:
                yield told
                continue
            # With no puller named, it is said of each.
            debts = [debt for debt in self._start.debts if told.victim in (None, debt.victim)]
            pullers = dict.fromkeys(debt.puller for debt in debts)
            yield from [told._replace(puller=each) for each in pullers] or [told] * (word != STOP)

    def _check_none_is_dealt_twice(self) -> None:
        typed, seen = self._typed, dict[Card, int]()
        is_caller_told = Seat.FIVE in map(self._seat, typed.dealt)
        labels = ("kitty",) if is_caller_told else ("kitty", "first")
        hands = (*typed.dealt.values(), *filter(None, map(typed.cards.get, labels)))
        for line, cards, _ in sorted(hands):
            for card in cards:
                if seen.setdefault(card, line) != line:
                    raise on_line(line, f"{card} was dealt on line {seen[card]} already.")

    def _earlier(self, line: int, tricks: Mapping[Person, int], who: Person) -> OnLine:
        split, leader = by_seat(tricks, self._seats, line), self._seat(who)
        if self._start.law.has_history:
            raise on_line(line, "These rules ask what was played, so write each trick, as ? ? ?.")
        if not split[leader.slot]:
            raise on_line(line, Who(leader, True), " took no trick, and so cannot lead.")
        return OnLine(Forgotten(split, leader), line)

    def _play(self) -> Iterator[OnLine]:
        typed, seen = self._typed, dict[CardSet, int]()
        if typed.earlier:
            yield self._earlier(typed.earlier.line, *typed.earlier.what)
        for number, (line, cards, players, winner) in enumerate(typed.tricks, 1):
            is_last = number == len(typed.tricks) and (typed.is_unfinished or typed.claim)
            may_be_short = is_last and all(card.bit_count() == 1 for card in cards)
            if not (1 if may_be_short else len(SEATS)) <= len(cards) <= len(SEATS):
                hint = " Write ? for one that is forgotten." * (len(cards) < len(SEATS))
                raise on_line(line, f"A trick has three cards, and this has {len(cards)}.{hint}")
            known = [cards_of(card)[0] for card in cards if card.bit_count() == 1]
            with located(LineNumber(line)):
                check_in_pack(distinct(known), self._start.law, "that trick")
            for card in known:
                if seen.setdefault(card.bit, line) != line:
                    raise on_line(line, f"{card} was played on line {seen[card.bit]} already.")
            yield OnLine(
                ToldTrick(cards, tuple(map(self._seat, players)), self._anyone(winner)), line
            )
        is_cut_short = typed.claim or typed.is_unfinished or typed.is_annulled
        if typed.tricks and typed.trick_count == HAND_SIZE - 1 and not is_cut_short:
            yield OnLine(LEFT_OUT, typed.tricks[-1].line)
        elif typed.trick_count < HAND_SIZE and not (is_cut_short or typed.result):
            raise on_line(
                typed.line,
                f"This deal has {counted(typed.trick_count, 'trick')}, and not {HAND_SIZE}. "
                "Write ? ? ? for a trick that is forgotten, or end the deal with its score, as in "
                "Tricks: 6, 2, 2. If play stopped there, add a line Unfinished.",
            )
        if typed.claim:
            yield OnLine(Claimed(self._seat(typed.claim.what)), typed.claim.line)
        last = typed.last_trick and self._seat(typed.last_trick.what)
        if typed.result:
            line, tricks = typed.result
            yield OnLine(Forgotten(by_seat(tricks, self._seats, line), last=last), line)
        elif typed.last_trick:
            raise on_line(typed.last_trick.line, "That goes with a score, as in Tricks: 6, 2, 2.")
