"""How each imagined layout could have come about: the deal walked back to its shuffle.

A card that this seat did not see move is drawn at random. Each step then weighs the histories, by
whether it was possible and by how likely a `Judge` finds the choice. They are drawn again in
proportion, so that those which remain are always equally likely.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.knowledge import Step
from threetwofive.engine.lockstep.cards import legal_returns
from threetwofive.engine.tricks import TrickLaw, law_for
from threetwofive.engine.view import View
from threetwofive.engine.whereabouts import ASIDE
from threetwofive.solvers.sampler.layouts import Draws
from threetwofive.spec import dealing, pulls, redeals, trumps
from threetwofive.spec.array_logic import ARRAYS, WAYS, Numbers
from threetwofive.spec.cards import HAND_SIZE, Card, set_of
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import DECLINE, Phase
from threetwofive.spec.seats import SEATS, Seat

Chances: TypeAlias = NDArray[np.float64] | NDArray[np.bool_]

_FIVE = Seat.FIVE.slot


class Judge:
    """Finds every legal choice as likely as any other."""

    def chances(
        self,
        step: Step,
        law: TrickLaw,
        hands: Numbers,
        pulled: Numbers,
        legal: Numbers,
        chosen: Numbers,
    ) -> Chances:
        """For words, `legal` and `chosen` have a bit for each of the step's."""
        return np.asarray(legal & chosen != 0)


class Histories:
    def __init__(self, view: View, layouts: Numbers, draws: Draws) -> None:
        self.view, self._draws = view, draws
        self.now = layouts
        #: Which of those layouts each history goes with.
        self.origins = np.arange(layouts.shape[1], dtype=np.int64)
        #: The hands and the cards aside, as far back as the walk has gone.
        self.then = layouts.copy()
        #: Each seat's later batches, once they are taken back, and for a decline seat 5's in order.
        self.later = np.zeros((len(SEATS), len(self)), np.int64)
        self.in_order = np.zeros((0, len(self)), np.int64)
        #: The card of each step that has one.
        self.cards = np.zeros((len(view.steps), len(self)), np.int64)
        #: False once no history could explain a step, which was then passed over.
        self.are_possible = True

    def __len__(self) -> int:
        return len(self.origins)

    def weigh(self, chances: Chances, count: int | None = None) -> None:
        if not chances.any():
            self.are_possible, chances = False, np.ones(len(self))
        elif count is None and chances.min() == chances.max():
            return
        kept = self._draws.places(chances.astype(float), count or len(self))
        self.origins = self.origins[kept]
        self.then, self.later, self.in_order, self.cards = (
            each[:, kept] for each in (self.then, self.later, self.in_order, self.cards)
        )

    def walk_back(self, judge: Judge) -> None:
        view, steps = self.view, self.view.steps
        for seat, card in view.plays:
            self.then[seat.slot] |= card.bit
        law, last = view.law, len(steps)
        while last:
            first, step = last - 1, steps[last - 1]
            if step.phase in (Phase.TAKE, Phase.RETURN):
                while steps[first].phase == Phase.RETURN:
                    first -= 1
                while first and steps[first - 1].phase == Phase.TAKE:
                    first -= 1
                self._undo_batch(range(first, last), law_of_pulls(law), judge)
            elif step.phase in (Phase.GIVE, Phase.HAND_BACK):
                first -= step.phase == Phase.HAND_BACK
                self._undo_gift(range(first, last), law_of_pulls(law), judge)
            elif step.phase == Phase.DISCARD:
                fits = self._undo_move(first, ASIDE, _FIVE)
                hands, nothing = self.then[_FIVE], np.zeros(len(self), np.int64)
                self.weigh(fits * self._judged(judge, first, law, hands, nothing, hands))
            elif step.phase != Phase.TURN_UP:
                if step.phase == Phase.TRUMP and law.trump:
                    self._undo_dealing(first)
                    law = law_for(view.rules, None)
                self._weigh_word(first, law, judge)
            last = first

    def _judged(
        self, judge: Judge, at: int, law: TrickLaw, hands: Numbers, pulled: Numbers, legal: Numbers
    ) -> Chances:
        step = self.view.steps[at]
        judge = (
            Judge() if step.seat == self.view.seat else judge
        )  # Its own choices tell it nothing.
        return judge.chances(step, law, hands, pulled, legal, self.cards[at])

    def _weigh_word(self, at: int, law: TrickLaw, judge: Judge) -> None:
        step = self.view.steps[at]
        if step.seat and step.choice and len(step.words) > 1:
            self.cards[at] = 1 << step.words.index(step.choice)
            hands, chosen = self.then[step.seat.slot], self.cards[at]
            self.weigh(self._judged(judge, at, law, hands, np.zeros_like(hands), chosen))

    def _undo_move(self, at: int, holder: int, giver: int) -> Chances:
        seen = self.view.steps[at].choice
        self.cards[at] = Card(seen).bit if seen else self._draws.cards(self.then[holder], 1)
        fits = np.asarray(self.then[holder] & self.cards[at] != 0)
        self.then &= ~self.cards[at]
        self.then[giver] |= self.cards[at]
        return fits

    def _undo_batch(self, span: range, law: TrickLaw, judge: Judge) -> None:
        """Some cards taken at one time, and those that have gone back for them."""
        debt = self.view.steps[span[0]].debt
        assert debt is not None
        puller, victim = debt.puller.slot, debt.victim.slot
        chances, taken, faced = np.ones(len(self)), np.zeros(len(self), np.int64), {}
        for at in reversed(span):
            if self.view.steps[at].phase == Phase.RETURN:
                chances *= self._undo_move(at, victim, puller)
                faced[at] = self.then[puller].copy()
            else:
                chances *= self._undo_move(at, puller, victim)
                taken |= self.cards[at]
        for at, hands in faced.items():
            legal = legal_returns(law, debt.puller, hands, taken & hands)
            chances *= self._judged(judge, at, law, hands, taken & hands, legal)
        self.weigh(chances)

    def _undo_gift(self, span: range, law: TrickLaw, judge: Judge) -> None:
        """A card that was given, and the one that has come back for it, if one has."""
        gift, *back = span
        debt = self.view.steps[gift].debt
        assert debt is not None
        puller, victim = debt.puller.slot, debt.victim.slot
        fits = self._undo_move(back[0], puller, victim) if back else np.ones(len(self), bool)
        held = self.then[victim].copy()
        fits = fits * self._undo_move(gift, victim, puller)
        for at in back:
            higher, given = (
                pulls.due_before(ARRAYS, law.rules, law.trump_number, self.cards[each])
                for each in (at, gift)
            )
            fits *= (higher & held == 0) & (self.cards[at] & (given | self.cards[gift]) != 0)
        hands, nothing = self.then[puller], np.zeros(len(self), np.int64)
        self.weigh(fits * self._judged(judge, gift, law, hands, nothing, hands))

    def _undo_dealing(self, at: int) -> None:
        """Take back the kitty and the later batches, which came once trump was named."""
        view, rules, steps = self.view, self.view.rules, self.view.steps
        own = set_of(view.dealt) | view.shown
        taken = view.law.course.kitty_size * view.is_kitty_taken
        kitty = view.kitty or self._draws.cards(self.then[_FIVE] & ~own, taken)
        fits = self.then[_FIVE] & kitty == kitty
        self.then[_FIVE] &= ~kitty
        self.then[ASIDE] |= kitty
        chances, whole = 1.0 * fits, list(self.then[:ASIDE].copy())
        first = dealing.batch_size(PLAIN, rules, 0)
        early = set_of(Card(s.choice) for s in steps[:at] if s.choice and not s.words)
        early |= set_of(view.dealt[:first])
        for seat in SEATS:
            sure = view.shown if seat == Seat.FIVE else 0
            sure = set_of(view.dealt[first:]) if seat == view.seat and view.dealt[first:] else sure
            hand, count = self.then[seat.slot], HAND_SIZE - first - sure.bit_count()
            free = hand & ~early & ~sure
            chances *= (hand & sure == sure) * WAYS[ARRAYS.size(free), count]
            self.later[seat.slot] = sure | self._draws.cards(free, count)
        self.then[:ASIDE] &= ~self.later
        hands = redeals.dealt_hands(view.law.trump_number, whole, list(self.then[:ASIDE]))
        self.weigh(chances * ~redeals.is_annulled(ARRAYS, rules, hands))
        if steps[at].choice == DECLINE:
            self._turn_up(at + 1, view.dealt[first:] if view.seat == Seat.FIVE else ())

    def _turn_up(self, at: int, known: Sequence[Card]) -> None:
        """Put seat 5's later cards in an order that names the trump and shows what was shown."""
        view, rules = self.view, self.view.rules
        places = range(dealing.batch_size(PLAIN, rules, 0), HAND_SIZE)
        drawn = (places[0] + self._draws.fractions(len(self)) * len(places)).astype(np.int64)
        left, cards = self.later[_FIVE].copy(), [np.zeros_like(drawn)] * places[0]
        for number, place in enumerate(places):
            is_turned = trumps.is_turned(ARRAYS, rules, place, drawn)
            among = left & ARRAYS.cards_if(is_turned, view.shown or -1, ~view.shown)
            cards.append(
                np.full_like(left, known[number].bit) if known else self._draws.cards(among, 1)
            )
            left &= ~cards[-1]
        self.in_order = np.array(cards[places[0] :])
        if view.steps[at:] and view.steps[at].phase == Phase.TURN_UP:
            self.cards[at] = np.choose(drawn.astype(np.intp), cards)
        fits = trumps.suits_named_by_chance(ARRAYS, rules, cards, drawn)[view.law.trump_number]
        shown = trumps.shown_cards(ARRAYS, rules, cards, drawn) if view.shown else 0
        self.weigh(fits & (shown == view.shown))
