"""Many deals from the shuffle to the first lead: a twin of `Deal` that holds only their cards.

Their outlines say what happens next, and the clauses judge the cards. `cases` are the places of
some of the deals, which are all in one phase. A card is its place in `CARDS`.
"""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from threetwofive.engine.course import course_of
from threetwofive.engine.deal import Deal
from threetwofive.engine.declines import turned_up
from threetwofive.engine.lockstep.cards import BITS, TRUMPS, handed_back, returns_of_each
from threetwofive.engine.lockstep.knowledge import Places
from threetwofive.engine.lockstep.outlines import PHASES, Facts, outlines_of, words_of
from threetwofive.engine.position import Position
from threetwofive.engine.redeals import check_may_deal_again
from threetwofive.engine.returns import check_not_stuck
from threetwofive.engine.tricks import law_for
from threetwofive.spec import redeals, trumps
from threetwofive.spec.array_logic import ARRAYS, Numbers
from threetwofive.spec.cards import CARDS, HAND_SIZE, UNNAMED
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import DECLINE, REDEAL, WORD_PHASES, Phase
from threetwofive.spec.redeals import DealtHand
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS

IN_HANDS = len(SEATS) * HAND_SIZE
_DECLINED = -1


class ManyDeals:
    def __init__(self, rules: Rules, starts: Numbers) -> None:
        """`starts` are the numbers of their outlines, before the shuffle."""
        self.rules, self.course, self.outlines = rules, course_of(rules), outlines_of(rules)
        self.starts, self.now = starts, starts.copy()
        pack, count = law_for(rules, None).pack, len(starts)
        #: The ten cards of each seat in the order that they come, and then any kitty.
        self.dealt = np.zeros((pack.bit_count(), count), np.int64)
        self.hands, self.to_come, self.at_the_call = np.zeros((3, len(SEATS), count), np.int64)
        self.discards, self.pulled, self.shown, self.redeals = np.zeros((4, count), np.int64)
        #: How many cards each seat has pulled.
        self.pulls = np.zeros((len(SEATS), count), np.int64)
        self.places = Places(rules, count)

    @classmethod
    def new(cls, starts: Sequence[Deal]) -> "ManyDeals":
        """From deals that await their shuffles, under one ruleset."""
        rules = starts[0].rules
        numbers = {start: outlines_of(rules).number_of(start) for start in dict.fromkeys(starts)}
        return cls(rules, np.array([numbers[start] for start in starts], np.int64))

    def __len__(self) -> int:
        return len(self.now)

    def picked(self, cases: Numbers) -> "ManyDeals":
        """Copies of these, which may be named more than once."""
        some = copy(self)
        arrays = {name: each for name, each in vars(self).items() if isinstance(each, np.ndarray)}
        vars(some).update({name: each[..., cases] for name, each in arrays.items()})
        some.places = self.places.picked(cases)
        return some

    def facts(self, cases: Numbers | slice = slice(None)) -> Facts:
        return self.outlines.facts(self.now[cases])

    def position(self, case: int) -> Position:
        """At the first lead."""
        return Position(
            self.outlines.deals[self.now[case]].law, tuple(self.hands[:, case].tolist())
        )

    def waiting(self) -> Iterator[tuple[Phase, Numbers]]:
        """A phase and the deals that are in it, until each has been stepped to its first lead."""
        while (phase := PHASES[(phases := self.facts().phase).min()]) != Phase.PLAY:
            yield phase, np.flatnonzero(phases == PHASES.index(phase))

    def shuffle(self, cases: Numbers, dealt: Numbers) -> None:
        first, bits = self.course.first_batch, BITS[dealt[:IN_HANDS]]
        by_seat = bits.reshape(len(SEATS), HAND_SIZE, -1)
        self.dealt[:, cases] = dealt
        self.hands[:, cases] = by_seat[:, :first].sum(axis=1)
        self.to_come[:, cases] = by_seat[:, first:].sum(axis=1)
        for each in (self.discards, self.shown, self.pulls):
            each[..., cases] = 0
        self.places.forget(cases)
        self._go_on(cases)

    def choices(self, phase: Phase, cases: Numbers) -> Numbers:
        """A set of cards for each, or a bit for each of its outline's words."""
        facts = self.facts(cases)
        if phase in WORD_PHASES:
            counts = facts.word_count
            if phase == Phase.REDEAL:  # The first word keeps the hand.
                counts = np.where(self._may_ask_again(cases), counts, 1)
            return (1 << counts) - 1
        if phase == Phase.TURN_UP:
            return np.asarray(self.to_come[self.course.caller.slot, cases])
        hands, pulled = np.asarray(self.hands[facts.giver, cases]), self.pulled[cases]
        if phase == Phase.HAND_BACK:
            return handed_back(self.rules, facts.trump, hands, pulled)
        if phase != Phase.RETURN:
            return hands
        legal = returns_of_each(self.rules, facts.trump, facts.giver, hands, pulled)
        for at in np.flatnonzero(legal == 0):
            law = law_for(self.rules, TRUMPS[facts.trump[at]])
            check_not_stuck(law, SEATS[facts.giver[at]], int(hands[at]), int(pulled[at]))
        return legal

    def step(self, phase: Phase, cases: Numbers, choices: Numbers) -> None:
        """Each choice is a card or the place of a word, and must be among the `choices`."""
        if phase == Phase.TRUMP:
            self._call(cases, choices)
        elif phase == Phase.TURN_UP:
            ten = self._caller_s_cards(cases)
            self._turn_up(cases, (ten == choices).argmax(axis=0))
        elif phase == Phase.REDEAL:
            asks = self._said(cases, choices, {REDEAL: 1}) == 1
            self._deal_again(cases[asks])
            self._go_on(cases[~asks], choices[~asks])
        elif phase in WORD_PHASES:
            self._go_on(cases, choices)
        else:
            self._move(phase, cases, choices)

    def _go_on(self, cases: Numbers, ways: Numbers | int = 0) -> None:
        if not self.course.kitty_size:
            self.now[cases] = self.outlines.following(self.now[cases], ways)
            return
        before = self.facts(cases).phase
        self.now[cases] = self.outlines.following(self.now[cases], ways)
        discarding = PHASES.index(Phase.DISCARD)
        taking = cases[(self.facts(cases).phase == discarding) & (before != discarding)]
        self.hands[self.course.caller.slot, taking] |= self._kitty(taking)

    def _kitty(self, cases: Numbers) -> Numbers:
        return np.asarray(BITS[self.dealt[IN_HANDS:, cases]].sum(axis=0))

    def _said(self, cases: Numbers, choices: Numbers, numbers: dict[str, int]) -> Numbers:
        """The number that is given for the word which each chose, or else 0."""
        most = len(TRUMPS)
        rows = self.outlines.read(
            self.now[cases],
            lambda o: ([numbers.get(w, 0) for w in words_of(o)] + [0] * most)[:most],
        )
        return rows[np.arange(len(cases)), choices]

    def _call(self, cases: Numbers, choices: Numbers) -> None:
        numbers = {str(trump): trump.number for trump in TRUMPS if trump}
        named = self._said(cases, choices, {**numbers, DECLINE: _DECLINED})
        declines = named == _DECLINED
        self._name(cases[~declines], named[~declines], choices[~declines])
        if declines.any():
            self._go_on(cases[declines], choices[declines])
            if not self.course.draws_a_card:
                self._turn_up(cases[declines], 0)

    def _caller_s_cards(self, cases: Numbers) -> Numbers:
        return self.dealt[self.course.caller.slot * HAND_SIZE :, cases][:HAND_SIZE]

    def _turn_up(self, cases: Numbers, drawn: Numbers | int) -> None:
        rules, ten = self.rules, self._caller_s_cards(cases)
        named = np.array(trumps.suits_named_by_chance(ARRAYS, rules, list(BITS[ten]), drawn))
        for at in np.flatnonzero(named.sum(axis=0) != 1):  # The engine says why it is stuck.
            place = int(np.broadcast_to(drawn, len(cases))[at])
            turned_up(rules, [CARDS[card] for card in ten[:, at]], place)
        if trumps.shown_cards.in_force(PLAIN, rules):
            self.shown[cases] = trumps.shown_cards(ARRAYS, rules, list(BITS[ten]), drawn)
        suits = named.argmax(axis=0).astype(np.int64)
        self._name(cases, suits, suits)

    def _name(self, cases: Numbers, named: Numbers, ways: Numbers) -> None:
        first = self.hands[:, cases]
        whole = first | self.to_come[:, cases]
        hands, stands = redeals.dealt_hands(named, list(whole), list(first)), named != UNNAMED
        for clause in in_force(self.rules, Chapter.REDEALS):
            is_annulled = stands & redeals.annuls(ARRAYS, self.rules, clause, hands)
            most = self.redeals[cases[is_annulled]].max(initial=0)
            check_may_deal_again(self.rules, int(most), clause)
            stands &= ~is_annulled
        self.hands[:, cases], self.at_the_call[:, cases], self.to_come[:, cases] = whole, first, 0
        self.places.note_the_call(cases, self._kitty(cases), self.shown[cases])
        self._deal_again(cases[~stands])
        self._go_on(cases[stands], ways[stands])

    def _may_ask_again(self, cases: Numbers) -> NDArray[np.bool_]:
        slots = self.outlines.read(self.now[cases], lambda outline: outline.asked.slot)
        cards = self.hands[slots, cases], self.at_the_call[slots, cases]
        hand = DealtHand(self.facts(cases).trump, np.array(SEATS, np.int64)[slots], *cards)
        clauses = self.rules.clauses.of(Chapter.THROWING_IN)
        may = ARRAYS.any(*(redeals.holds_of(ARRAYS, self.rules, each, hand) for each in clauses))
        return np.asarray(may & (self.redeals[cases] < redeals.MOST_ASKED_FOR))

    def _deal_again(self, cases: Numbers) -> None:
        self.now[cases] = self.starts[cases]
        self.redeals[cases] += 1

    def _move(self, phase: Phase, cases: Numbers, cards: Numbers) -> None:
        facts, bits = self.facts(cases), BITS[cards]
        self.hands[facts.giver, cases] &= ~bits
        self._go_on(cases)
        if phase == Phase.DISCARD:
            self.discards[cases] |= bits
            return
        self.hands[facts.taker, cases] |= bits
        self.places.note_a_move(phase, cases, facts, cards, self.pulled[cases])
        if phase == self.course.exchange[0]:
            self.pulled[cases] |= bits
            self.pulls[facts.giver if self.course.has_gifts else facts.taker, cases] += 1
        else:
            has_more_to_return = self.facts(cases).phase == facts.phase
            self.pulled[cases] &= ~bits * has_more_to_return
