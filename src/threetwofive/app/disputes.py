"""Settle an argument: one real deal, tapped in as far as it is remembered, and kept for review."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations, takewhile

from threetwofive.analysis.review.cases import cases_in
from threetwofive.app import score_sheets
from threetwofive.app.interviews import Interview, UnansweredError, option, trump_of
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Json
from threetwofive.common.messages import Message, by_name
from threetwofive.common.wording import counted, listed
from threetwofive.display.scenes import unlike_a_card
from threetwofive.engine.deal import Deal
from threetwofive.engine.events import BLANK, Event, Forgotten, Move, ToldTrick
from threetwofive.engine.exchanges import check_schedule, debts_paid
from threetwofive.engine.match import DRAWS
from threetwofive.engine.passages import ImpossibleEventError
from threetwofive.engine.replay import deduced, replayed
from threetwofive.engine.score import BroughtForward
from threetwofive.engine.tricks import law_for
from threetwofive.formats.openings import Opening, ToldPull, ToldWord
from threetwofive.formats.records import Record, totals_of
from threetwofive.spec import pulls
from threetwofive.spec.cards import EVERY_CARD, HAND_SIZE, Card, cards_of, set_of
from threetwofive.spec.dealing import turned_round
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.pack_checks import refuse_impossible
from threetwofive.spec.phases import OWE, Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

_NAMELESS = ("Caller", "Third", "Dealer")
_GROUPS_OFFERED, _MOST_PULLS = 3, 10
_STOPPED, _SCORED = "stopped", "scored"
_TOO_LITTLE = (
    "No card can be judged yet. For that, tell two whole hands, or every card of the last tricks."
)


def _card(text: str) -> Card | None:
    return None if text == BLANK else Card(text)


def _plays(players: Sequence[str], cards: Sequence[str]) -> str:
    return ", ".join(map(" ".join, zip(players, cards, strict=False)))


@lru_cache(maxsize=8)  # Forgotten cards can take seconds to place.
def _recorded(empty: Record, events: tuple[Event, ...]) -> tuple[Record, int]:
    """The deal's record, and how many of its cards a review can judge."""
    now = empty.before_the_draw().after(DRAWS[0])
    found = replayed(now.deal, events)
    moves = (Move(Phase.DRAW, DRAWS[0]), *(each.event for each in found.passages))
    record = replace(empty, moves=moves, totals=totals_of(now.reaching(found.end)))
    turns = (turn for case in cases_in(record) for turn in case.turns)
    return record, sum(1 for turn in turns if turn.position and turn.choice)


class _Dispute:
    """The script. Once all is told, `record` has the deal."""

    def __init__(self, rules: Rules, groups: Sequence[Sequence[str]]) -> None:
        self._rules, self._groups = refuse_impossible(rules), groups
        self._names = {seat: f"seat {seat}" for seat in SEATS}
        self._on_the_table: list[str] = []  # Of a trick that is still being told.
        self.record: Record | None = None

    def __call__(self, talk: Interview) -> None:
        self._talk = talk
        try:
            self._follow()
        except InputError as error:
            where = ""
            if isinstance(error, ImpossibleEventError) and error.deal.phase == Phase.PLAY:
                where = f"Trick {sum(error.deal.tricks) + 1}: "
            error.message = Message(where, error.message.worded(by_name(self._names)))
            raise

    def _follow(self) -> None:
        talk, names = self._talk, self._seating()
        self._law = law_for(self._rules, trump_of(talk, self._rules))
        opening, debts = self._opening()
        start = BroughtForward(1, None, debts) if debts else BroughtForward()
        record = Record(self._rules, names, score_sheets.PEOPLE, 0, start=start)
        now = record.before_the_draw().after(DRAWS[0])
        events = [each.event for each in opening.events(now.deal)]
        if opening.words:
            raise InputError("Under these rules that debt cannot be owed.")
        events = self._play(now.deal, events)
        if talk.step:  # An earlier fact is being changed.
            return
        self.record, known = _recorded(record, tuple(events))
        talk.extras["isReady"] = True
        enough = f"Enough is known to review {counted(known, 'card')}. You may add more facts."
        talk.ask(enough if known else _TOO_LITTLE, [])

    def _seating(self) -> tuple[str, ...]:
        """The names in seats 5, 3 and 2. The rules are turned round if play went the other way."""
        talk, names = self._talk, list(_NAMELESS)
        groups = {"\n".join(each): listed(map(unlike_a_card, each)) for each in self._groups}
        if groups and (
            group := talk.word("who", "Players", "Who played?", groups | {"": "Others"})
        ):
            left = {name: unlike_a_card(name) for name in group.split("\n")}
            left.pop(caller := talk.word("caller", "Called", "Who called the trump?", left))
            left.pop(dealer := talk.word("dealer", "Dealt", "Who dealt?", left))
            names = [caller, *left, dealer]
            words = list(map(unlike_a_card, names))
        else:
            words = ["the caller", "The third player", "The dealer"]
        self._names = dict(zip(SEATS, map(unlike_a_card, names), strict=True))
        others = {str(seat): words[seat.slot] for seat in SEATS[1:]}
        second = talk.word("second", "Played second", f"Who played after {words[0]}?", others)
        if law_for(self._rules, None).turns[Seat.FIVE][1] != second:
            turned = turned_round(self._rules)
            self._rules = replace(turned, name=f"{self._rules.name}, {turned.play_direction}")
        return tuple(names)

    def _opening(self) -> tuple[Opening, tuple[pulls.Debt, ...]]:
        talk, law, caller = self._talk, self._law, self._names[Seat.FIVE]
        size, kitty = law.course.first_batch, law.course.kitty_size
        prompt = f"Tap the {size} cards from which {caller} called. The call is judged by them."
        first = talk.cards("first", f"First {size}", prompt, law, [0, size])
        opening = Opening(dealt=[first, (), ()], trump=law.trump)
        if kitty:
            opening.kitty = talk.cards(
                "kitty", "Kitty", "Tap the kitty.", law, [0, kitty], set_of(first)
            )
            prompt = f"Tap the cards that {caller} put away."
            opening.discards = [*talk.cards("away", "Discards", prompt, law, [0, kitty])]
        debts = self._pulls(opening) if pulls.has_pulls(PLAIN, law.rules) else ()
        hands: list[int] = []
        pull = pulls.words_for(law.rules).pull
        for seat, name in self._names.items():
            prompt = f"Tap the {HAND_SIZE} cards that were dealt to {name}, before any {pull}."
            sizes = 0, HAND_SIZE
            hands.append(
                set_of(talk.cards(f"hand{seat}", f"{name}'s hand", prompt, law, sizes, sum(hands)))
            )
        opening.hands = (Phase.SHUFFLE, tuple(hands)) if any(hands) else None
        return opening, debts

    def _pulls(self, opening: Opening) -> tuple[pulls.Debt, ...]:
        talk, law, names = self._talk, self._law, self._names
        pull, pulled, _, from_ = pulls.words_for(law.rules)
        ways = {
            f"{by} {of}": f"{names[by]} {pulled} {from_} {names[of]}"
            for by, of in permutations(SEATS, 2)
        }
        if pulls.quotas_after_owing.in_force(PLAIN, law.rules):
            ways |= {
                f"{by} {of} {OWE}": f"{names[of]} owed {names[by]}"
                for by, of in permutations(SEATS, 2)
            }
        paid: list[tuple[Seat, Seat]] = []
        for number in range(1, _MOST_PULLS + 1):
            name, label = f"pull{number}", f"{pull.capitalize()} {number}"
            if not (talk.given(name) or talk.is_open(name)):
                talk.tell(
                    f"Another {pull}" if paid else f"{pull.capitalize()}s", "Not told", open=[name]
                )
                break
            none = option(
                f"No such {pull}", **{f"{name}{part}": [] for part in ("", "cards", "owed")}
            )
            prompt = f"Who {pulled} {from_} whom?"
            by, of, *is_owed = talk.word(name, label, prompt, ways, [none]).split()
            pair = Seat(by), Seat(of)
            if is_owed:
                counts = {str(n): counted(n, "trick") for n in range(1, HAND_SIZE + 1)}
                paid += [pair] * int(talk.word(f"{name}owed", "Owed", "How many tricks?", counts))
                opening.words.append(ToldWord(OWE, *pair))
                continue
            any_card = [BLANK, *cards_of(law.pack)]
            cards = talk.in_order(f"{name}cards", 2, lambda _: any_card)  # noqa: B023
            if len(cards) < 2:
                prompt = f"Tap the card that went to {names[pair[len(cards)]]}."
                talk.ask_for_a_card(f"{name}cards", cards, prompt, law, any_card)
                raise UnansweredError
            words = f"{cards[0]} to {names[pair[0]]}, {cards[1]} to {names[pair[1]]}"
            talk.tell("Its cards", words, **{f"{name}cards": []})
            opening.pulls.append(ToldPull(*pair, _card(cards[0]), _card(cards[1])))
            paid.append(pair)
        check_schedule(law.rules, debts := debts_paid(paid))
        return debts

    def _play(self, start: Deal, events: list[Event]) -> list[Event]:
        talk, used = self._talk, list[str]()
        deal = replayed(start, events).end
        if not deal.has_begun:
            why = deal.annulled_by[-1].cited(self._rules)
            raise InputError(Message("That hand annuls the deal. ", why))
        leader, skipped = deal.leader, 0
        if talk.given("ending") and not self._law.has_history:
            earlier, leader = self._before_the_ending()
            events, skipped = [*events, Forgotten(earlier, leader)], sum(earlier)
        for number in range(skipped + 1, HAND_SIZE + 1):
            try:
                trick = self._trick(number, leader, used)
            except UnansweredError:
                begun = takewhile(BLANK.__ne__, self._on_the_table)
                # A revoke shows at once. The full replay would be slow.
                deduced(start, [*events, *(Move(Phase.PLAY, card) for card in begun)])
                raise
            if trick is None:
                break
            events, leader = [*events, trick], trick.winner or leader
        else:
            return events
        if talk.given("rest")[0] == _STOPPED:
            talk.tell("The rest", "Not remembered", rest=[])
            return events
        talk.tell("The rest", "Only the result", rest=[])
        people, prompt = list(self._names.values()), "How many tricks did {} take in all?"
        return [*events, Forgotten(talk.counts("result", "Result", prompt, people, HAND_SIZE))]

    def _before_the_ending(self) -> tuple[Split, Seat]:
        """The tricks that each had won where memory begins, and who led next."""
        talk, names = self._talk, self._names
        counts = {str(n): f"The last {n}" for n in range(2, HAND_SIZE)}
        prompt, whole = "Which tricks do you remember?", option("All of them", ending=[])
        gone = HAND_SIZE - int(talk.word("ending", "Remembered", prompt, counts, [whole]))
        prompt = f"Of the first {counted(gone, 'trick')}, how many did {{}} take?"
        won = talk.counts("earlier", "Won before", prompt, list(names.values()), gone)
        winners = {str(seat): names[seat] for seat in SEATS if won[seat.slot]}
        return won, Seat(talk.word("leader", "Led next", f"Who led to trick {gone + 1}?", winners))

    def _check_players(self, number: int, players: list[str]) -> None:
        """If a change gives a trick another order of play, its cards do not just change hands."""
        talk, name, whose = self._talk, f"trick{number}", f"players{number}"
        cards, before = talk.given(name), talk.given(whose)
        if before == players or sorted(before) != sorted(players) or {*cards} <= {BLANK}:
            talk.facts[whose] = players
            return
        card_of = dict(zip(before, cards, strict=False))
        ways = [cards]
        if len(card_of) == len(players):
            ways.insert(0, [card_of[each] for each in players])
        afresh = {whose: players, f"winner{number}": []}
        options = [option(_plays(players, way), **{name: way}, **afresh) for way in ways]
        talk.ask(
            f"Trick {number} was told as {_plays(before, cards)}. "
            f"But now {players[0]} leads it, and {players[1]} is next. Which is right?",
            [*options, option("Tap this trick in again", **{name: [], "rest": []}, **afresh)],
        )
        raise UnansweredError

    def _trick(self, number: int, leader: Seat, used: list[str]) -> ToldTrick | None:
        """None if no more is remembered. Its cards are added to those `used`."""
        talk, law, name = self._talk, self._law, f"trick{number}"
        players = [self._names[seat] for seat in law.turns[leader]]

        def may_be(cards: list[str]) -> list[str]:
            return [BLANK, *(each for each in cards_of(law.pack) if each not in (*used, *cards))]

        self._check_players(number, players)
        cards = talk.in_order(name, len(SEATS), may_be)
        so_far = _plays(players, cards)
        if not cards and talk.given("rest")[:1] in ([_STOPPED], [_SCORED]):
            return None
        if len(cards) < len(SEATS):
            self._on_the_table = cards
            if cards:
                talk.tell(f"Trick {number}", so_far, **{name: [], "rest": []})
            prompt = f"What did {players[len(cards)]} {'play' if cards else 'lead'}?"
            others = [
                option("Whole trick forgotten", **{name: [BLANK] * len(SEATS)}),
                option("Skip to the result", rest=[_SCORED]),
                option("Only the last tricks", ending=[BLANK])
                if number == 1 and not law.has_history
                else option("That is all", rest=[_STOPPED]),
            ]
            prompt = f"Trick {number}{': ' * bool(cards)}{so_far}. {prompt}"
            talk.ask_for_a_card(name, cards, prompt, law, may_be(cards), others * (not cards))
            raise UnansweredError
        used += [each for each in cards if each != BLANK]
        again: dict[str, list[str]] = {name: [], f"winner{number}": [], "rest": []}
        if BLANK in cards:
            talk.tell(f"Trick {number}", so_far, **again)
            seats = {str(seat): self._names[seat] for seat in law.turns[leader]}
            winner = Seat(talk.word(f"winner{number}", "Won by", f"Who won trick {number}?", seats))
        else:
            winner = law.winner(leader, tuple(map(Card, cards)))
            talk.tell(f"Trick {number}", f"{so_far}. {self._names[winner]} won", **again)
        among = (EVERY_CARD if each == BLANK else Card(each).bit for each in cards)
        return ToldTrick(tuple(among), (), winner)


def _script(store: Store, asked: Asked) -> _Dispute:
    kept = (each.get("names") for each in score_sheets.sheets(store, asked)["sheets"])
    groups = dict.fromkeys(tuple(sorted(names)) for names in kept if names)
    return _Dispute(asked.rules(), list(groups)[:_GROUPS_OFFERED])


def step(store: Store, asked: Asked) -> Json:
    return Interview(asked).held(_script(store, asked))


def keep(store: Store, asked: Asked) -> Json:
    """As an evening of one deal, so that its review has an address."""
    found = Interview(asked).held(script := _script(store, asked))
    if not (record := script.record):
        raise InputError(found["problem"] or "More must be told before there is a review.")
    if not store.evenings.has(key := record.checksum[:16]):
        record.save(store.evenings.room_for(key))
    return {"evening": key}
