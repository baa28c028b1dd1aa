"""One deal, from the shuffle to the last trick: the state that its events lead to.

The events may have blanks. A choice is then judged only as far as its hand is known, and
`replay.py` works out the rest.
"""

from collections.abc import Iterable, Sequence
from operator import or_
from typing import NamedTuple

from threetwofive.common.errors import IllegalMoveError
from threetwofive.common.messages import Message, Who, in_a_list
from threetwofive.common.wording import listed, quoted
from threetwofive.engine.course import Cast
from threetwofive.engine.declines import turned_up
from threetwofive.engine.events import (
    BLANK,
    Claimed,
    Event,
    Forgotten,
    Held,
    Move,
    ToldTrick,
    Turned,
    shuffle_of,
)
from threetwofive.engine.exchanges import SeenExchange, law_of_pulls, may_come_back
from threetwofive.engine.knowledge import Step, exchanges_in
from threetwofive.engine.plays import (
    forgetting,
    history_after,
    in_each_history,
    position_after,
)
from threetwofive.engine.position import NO_TRICKS, Position
from threetwofive.engine.redeals import (
    AtTheCall,
    allowing_clause,
    annulling_clause,
    check_may_deal_again,
)
from threetwofive.engine.returns import check_not_stuck, check_return, legal_returns
from threetwofive.engine.shuffles import dealt_out
from threetwofive.engine.tricks import TrickLaw, law_for, with_tricks
from threetwofive.spec import dealing, phases, pulls, redeals, scoring, trumps
from threetwofive.spec.cards import HAND_SIZE, Card, CardSet, Trump, cards_of, set_of
from threetwofive.spec.clause import Chapter, Clause
from threetwofive.spec.logic import PLAIN, union
from threetwofive.spec.phases import (
    DECLINE,
    KEEP,
    OWE,
    PAY,
    PULL,
    PULLING_PHASES,
    REDEAL,
    STOP,
    WORD_PHASES,
    Phase,
)
from threetwofive.spec.pulls import Debt
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat, Split

#: The clause that says what may be chosen in a phase, where no finer one is to blame.
_GOVERNING: dict[Phase, Clause[...]] = {
    Phase.TRUMP: trumps.may_name,
    Phase.TURN_UP: trumps.deciding_cards,
    Phase.DISCARD: dealing.kitty_size,
    Phase.DEBT: pulls.quotas_after_owing,
    Phase.PULL: pulls.may_stop,
    Phase.TAKE: pulls.debt,
    Phase.GIVE: phases.give,
    Phase.HAND_BACK: pulls.due_before,
}
_NO_CARDS = (0, 0, 0)


class Deal(NamedTuple):
    """Begin one with `new`. Each set of cards holds those that are known."""

    law: TrickLaw  # Its trump is None until one is named.
    quotas: Split
    debts: tuple[Debt, ...]  # Still to be collected; the first is in hand.
    owed_before: frozenset[tuple[Seat, Seat]]  # In the last deal: puller and victim.
    leader: Seat
    events: tuple[Event, ...] = ()
    phase: Phase = Phase.SHUFFLE
    stage: int = -1  # Its place among the course's stages.
    dealt: tuple[tuple[Card | None, ...], ...] = ()
    masks: tuple[CardSet, ...] = _NO_CARDS
    to_come: tuple[CardSet, ...] = _NO_CARDS  # Each seat's cards that are not known to have come.
    still_to_deal: int = 0  # To each seat.
    unknown: Split = (0, 0, 0)  # How many cards of each whole hand are not known.
    at_the_call: tuple[CardSet, ...] = _NO_CARDS
    kitty: CardSet = 0
    discards: CardSet = 0
    declined: bool = False
    shown: CardSet = 0  # The cards that decided a declined trump, if all may see them.
    owed: tuple[Debt, ...] = ()
    to_take: int = 0  # Cards left to pull or give in this batch,
    to_return: int = 0  # and cards that have yet to go back.
    pulled: CardSet = 0  # The cards of this batch.
    steps: tuple[Step, ...] = ()
    forgotten: Forgotten = Forgotten()  # Any tricks that came before `plays`.
    plays: tuple[tuple[Seat, Card], ...] = ()
    trick: tuple[Card, ...] = ()
    tricks: Split = NO_TRICKS  # Won so far.
    unshuffled: "Deal | None" = None  # What an annulled deal goes back to.
    annulled_by: tuple[Clause[...], ...] = ()  # For each annulled deal in a row before this one.

    @classmethod
    def new(
        cls,
        rules: Rules,
        debts: Sequence[Debt] = (),
        owed_before: Iterable[tuple[Seat, Seat]] = (),
        quotas: Split = (),
    ) -> "Deal":
        """A deal awaiting its shuffle. The debts are named by this deal's seats."""
        law, quotas = law_for(rules, None), quotas or dealing.usual_quotas(rules)
        return cls(law, quotas, tuple(debts), frozenset(owed_before), law.course.first_leader)

    @property
    def rules(self) -> Rules:
        return self.law.rules

    @property
    def redeals(self) -> int:
        return len(self.annulled_by)

    @property
    def exchanges(self) -> tuple[SeenExchange, ...]:
        return exchanges_in(self.steps)

    @property
    def cast(self) -> Cast:
        """Who has what part in the next move."""
        law, phase = self.law, self.phase
        if phase == Phase.PLAY:
            return law.course.cast(phase, None, law.turns[self.leader][len(self.trick)])
        if phase == Phase.REDEAL:  # A seat that has no choice keeps its hand unasked.
            return law.course.cast(phase, None, self.asked if self._allowing_clause else None)
        return law.course.cast(phase, self.debts[0] if phase in PULLING_PHASES else None)

    @property
    def to_move(self) -> Seat | None:
        """The seat that must choose, or None when chance does or the deal is over."""
        return self.cast.chooser

    @property
    def has_begun(self) -> bool:
        """Whether the first lead has been reached."""
        return self.phase in (Phase.PLAY, Phase.OVER)

    @property
    def position(self) -> Position | None:
        """Once the tricks begin, if every hand is known."""
        if not self.has_begun or any(self.unknown) or not self.knows_history:
            return None
        return position_after(
            self.law, self.plays, self.forgotten, self.masks, self.leader, self.tricks
        )

    @property
    def last_winner(self) -> Seat | None:
        """Of the tenth trick, if that is known."""
        if self.phase != Phase.OVER:
            return None
        return self.leader if self.plays else self.forgotten.last

    def points(self, totals: Split) -> Split:
        """What the tricks won so far score, after those `totals`."""
        particulars = scoring.Particulars.of(self.law.trump, self.last_winner, totals)
        return scoring.points_of_all(PLAIN, self.rules, self.tricks, self.quotas, particulars)

    def is_past(self, stage: Phase) -> bool:
        stages = (Phase.SHUFFLE, *self.law.course.stages)
        return self.stage >= stages.index(stage)

    def whole_hands(self) -> tuple[CardSet, ...]:
        """The hands with the batches that are still to come."""
        return tuple(map(or_, self.masks, self.to_come))

    def knows_hand(self, seat: Seat) -> bool:
        return self.to_come[seat.slot].bit_count() + self.unknown[seat.slot] == self.still_to_deal

    @property
    def knows_history(self) -> bool:
        """Whether all that the duties ask about any forgotten tricks is known."""
        duties, before = self.law.duties, self.forgotten
        if not (self.law.has_history and before.tricks):
            return True
        has_cards = before.histories or before.cards.bit_count() >= len(SEATS) * before.tricks
        return bool(
            (has_cards or not duties.ask_what_was_played)
            and (before.first or not duties.ask_the_first_card)
        )

    @property
    def knows_choices(self) -> bool:
        """Whether enough is known to list all that may happen next."""
        if self.phase == Phase.TURN_UP:
            return all(self.dealt[self.law.course.caller.slot])
        if self.phase == Phase.RETURN:
            for phase, _, choice, _, _, _ in reversed(self.steps):
                if phase == Phase.PULL:
                    break
                if choice is None:  # So it is not known which cards count as just pulled.
                    return False
        if self.phase == Phase.HAND_BACK and not self.pulled:
            return False
        giver = self.cast.giver
        return giver is None or self.knows_hand(giver)

    def choices(self) -> tuple[str, ...]:
        """All that may happen next. A shuffle has too many to list."""
        law, rules, giver = self.law, self.rules, self.cast.giver
        hand = self.masks[giver.slot] if giver else 0
        match self.phase:
            case Phase.PLAY if giver:
                if not law.has_history:
                    return cards_of(law.playable(giver, hand, self.trick, 0))
                pasts = in_each_history(self.forgotten)
                histories = (history_after(law, self.plays, past) for past in pasts)
                return cards_of(
                    union(*(law.playable(giver, hand, self.trick, h) for h in histories))
                )
            case Phase.TRUMP:
                named = trumps.nameable_trumps(rules)
                return (*named, DECLINE) if trumps.deciding_cards.in_force(PLAIN, rules) else named
            case Phase.TURN_UP:
                later = self.dealt[law.course.caller.slot][law.course.first_batch :]
                return tuple(filter(None, later))
            case Phase.REDEAL:
                return (KEEP, REDEAL) if self._allowing_clause else (KEEP,)
            case Phase.HAND_BACK if self.pulled:
                cards = may_come_back(law, cards_of(self.pulled)[0], hand)
                return cards_of(cards & hand if self.knows_choices else cards)
            case Phase.DEBT:
                return PAY, OWE
            case Phase.PULL:
                return (PULL, STOP) if pulls.may_stop(PLAIN, rules) else (PULL,)
            case Phase.RETURN if giver:
                return cards_of(legal_returns(law_of_pulls(law), giver, hand, self.pulled))
        return cards_of(hand)

    def after(self, choice: str | None) -> "Deal":
        """The deal after a choice, or a blank. An illegal one raises `IllegalMoveError`."""
        phase = self.phase
        if phase == Phase.PLAY and choice:
            return self._played(Card(choice))
        if phase == Phase.SHUFFLE:
            names = choice.split() if choice else [BLANK] * self.law.pack.bit_count()
            return self.shuffled([None if name == BLANK else Card(name) for name in names])
        if phase == Phase.OVER:
            raise IllegalMoveError("The deal is over.")
        if phase in WORD_PHASES:
            words = self.choices()
            if choice and choice not in words:
                raise self._refusal(choice)
            if choice == REDEAL and (clause := self._allowing_clause):
                return self._annulled(clause)
            return self._stepped(choice, words)._after_word(choice)
        return self._after_card(self._checked_card(choice))

    def told(self, event: Event) -> "Deal":
        """As `after`, for any event. A trick whose cards are known is told as its plays."""
        if isinstance(event, Move):
            if event.phase != self.phase:
                self._expect(event.phase, quoted(event))
            return self.after(event.choice)
        deal = self._with(events=(*self.events, event))
        match event:
            case Held(masks):
                return deal.knowing(tuple(map(or_, masks, self.whole_hands())))
            case Turned():
                return deal._turned(event) if self.phase == Phase.TURN_UP else self
            case ToldTrick(cards, _, winner):
                self._expect(Phase.PLAY, "A trick")
                assert winner is not None
                return deal._giving(winner, 1, [each * (each.bit_count() == 1) for each in cards])
            case Claimed(seat):
                self._expect(Phase.PLAY, "A claim")
                return deal._giving(seat, HAND_SIZE - sum(self.tricks))
        return deal._forgetting(event)

    def knowing(self, hands: Sequence[CardSet], kitty: CardSet = 0) -> "Deal":
        """With these cards known in each whole hand. They include those known before."""
        sizes = map(sum, zip(map(int.bit_count, self.whole_hands()), self.unknown, strict=True))
        unknown = tuple(size - hand.bit_count() for size, hand in zip(sizes, hands, strict=True))
        masks, before = self.masks if self.still_to_deal else tuple(hands), self.forgotten
        to_come = tuple(hand & ~mask for hand, mask in zip(hands, masks, strict=True))
        has_every_discard = self.discards.bit_count() == self.law.course.kitty_size
        if before.tricks and has_every_discard and not any(unknown):
            elsewhere = sum(hands) | self.discards | set_of(card for _, card in self.plays)
            before = before._replace(cards=self.law.pack & ~elsewhere)
        return self._with(
            masks=masks,
            to_come=to_come,
            unknown=unknown,
            kitty=kitty if kitty.bit_count() == self.law.course.kitty_size else self.kitty,
            forgotten=before,
        )

    def _with(self, **changes: object) -> "Deal":
        """As `_replace`, which with so many fields would be most of the cost of a move."""
        values: list[object] = list(self)
        for name, value in changes.items():
            values[_PLACE_OF[name]] = value
        return tuple.__new__(Deal, values)

    def _expect(self, phase: Phase, what: str) -> None:
        if self.phase == Phase.OVER:
            raise IllegalMoveError("The deal is over.")
        if phase != self.phase:
            raise IllegalMoveError(
                f"{what} is out of turn: the next move is a {self.phase}.", "turn-order"
            )

    def _refusal(self, choice: str) -> IllegalMoveError:
        if self.phase == Phase.REDEAL:
            clause = self.rules.clauses.of(Chapter.THROWING_IN)[0]
            why = Message(Who(self.asked, True), " must keep this hand. ", clause.cited(self.rules))
            return IllegalMoveError(why, clause.name)
        clause = _GOVERNING[self.phase]
        choices = f" The choices are {listed(self.choices())}." * self.knows_choices
        return IllegalMoveError(
            Message(f"{quoted(choice)} is not allowed here. ", clause.cited(self.rules), choices),
            clause.name,
        )

    def _stepped(self, choice: str | None, words: tuple[str, ...] = ()) -> "Deal":
        phase = self.phase
        debt = self.debts[0] if phase in PULLING_PHASES else None
        # Nobody is told who could have asked for a new deal.
        seat, words = (None, (KEEP,)) if phase == Phase.REDEAL else (self.to_move, words)
        step = Step(phase, seat, choice, self.quotas, debt, words)
        return self._with(steps=(*self.steps, step), events=(*self.events, Move(phase, choice)))

    def _next_stage(self) -> "Deal":
        stage = self.stage + 1
        deal = self._with(stage=stage, phase=self.law.course.stages[stage])
        if deal.phase == Phase.PULL:
            return deal._next_debt()
        if deal.phase in self.law.course.idle:
            return deal._next_stage()
        return deal._with_the_kitty() if deal.phase == Phase.DISCARD else deal

    def _after_word(self, word: str | None) -> "Deal":
        if self.phase == Phase.TRUMP:
            return (
                self._declined() if word == DECLINE else self._named(Trump(word) if word else None)
            )
        if self.phase == Phase.REDEAL:
            return self._kept()
        if self.phase == Phase.DEBT:
            return self._owing() if word == OWE else self._with(phase=Phase.PULL)
        return self._stopped() if word == STOP else self._pulling()

    def _checked_card(self, choice: str | None) -> Card | None:
        if choice and (self.knows_choices or (self.phase == Phase.HAND_BACK and self.pulled)):
            if self.phase == Phase.RETURN and (giver := self.cast.giver):
                law, hand = law_of_pulls(self.law), self.masks[giver.slot]
                check_return(law, giver, hand, self.pulled, Card(choice))
            elif choice not in self.choices():
                raise self._refusal(choice)
        return Card(choice) if choice else None

    def _after_card(self, card: Card | None) -> "Deal":
        if self.phase == Phase.PLAY or (self.phase == Phase.TURN_UP and not self.knows_choices):
            raise IllegalMoveError(f"This {self.phase} is not known well enough to go on.")
        deal, bit = self._stepped(card), card.bit if card else 0
        if self.phase == Phase.TURN_UP:
            return deal._named_by_chance(card)
        deal = deal._moving(self.cast, bit)
        if self.phase == Phase.DISCARD:
            return deal._discarded(bit)
        return (
            deal._taken(bit) if self.phase == self.law.course.exchange[0] else deal._returned(bit)
        )

    def _moving(self, cast: Cast, card: CardSet) -> "Deal":
        """A blank could be any card of the giver's, so none of them is known after it."""
        assert cast.giver is not None
        giver, masks, to_come = cast.giver.slot, list(self.masks), list(self.to_come)
        unknown, known = list(self.unknown), masks[giver] | to_come[giver]
        left = known & ~card if card else 0
        unknown[giver] += known.bit_count() - left.bit_count() - 1
        masks[giver] &= left
        to_come[giver] &= left
        if cast.taker:
            masks[cast.taker.slot] |= card
            unknown[cast.taker.slot] += not card
        return self._with(masks=tuple(masks), to_come=tuple(to_come), unknown=tuple(unknown))

    # The deal and the trump.

    def shuffled(self, pack: Sequence[Card | None]) -> "Deal":
        rules, whole, known = self.rules, self.law.pack, list(filter(None, pack))
        if (set_of(known) & whole).bit_count() != len(known) or len(pack) != whole.bit_count():
            raise IllegalMoveError(
                Message(
                    "The shuffle is not each card of the pack once. ", dealing.pack.cited(rules)
                ),
                dealing.pack.name,
            )
        dealt, first = dealt_out(rules, pack), self.law.course.first_batch
        return self._with(
            events=(shuffle_of(pack),),
            dealt=dealt,
            masks=tuple([set_of(filter(None, cards[:first])) for cards in dealt]),
            to_come=tuple([set_of(filter(None, cards[first:])) for cards in dealt]),
            still_to_deal=HAND_SIZE - first,
            unknown=tuple([cards.count(None) for cards in dealt]),
            kitty=set_of(filter(None, pack[len(SEATS) * HAND_SIZE :])),
            unshuffled=self,
        )._next_stage()

    def _declined(self) -> "Deal":
        deal = self._with(declined=True, phase=Phase.TURN_UP)
        is_settled = deal.knows_choices and not self.law.course.draws_a_card
        return deal._named_by_chance(None) if is_settled else deal

    def _named_by_chance(self, drawn: Card | None) -> "Deal":
        cards = list(filter(None, self.dealt[self.law.course.caller.slot]))
        trump, shown, _ = turned_up(self.rules, cards, cards.index(drawn) if drawn else 0)
        return self._with(shown=shown)._named(trump)

    def _turned(self, turned: Turned) -> "Deal":
        steps = self._stepped(turned.drawn).steps if self.law.course.draws_a_card else self.steps
        return self._with(steps=steps, shown=turned.shown)._named(turned.trump)

    def _named(self, trump: Trump | None) -> "Deal":
        if trump and (clause := self.annulling_clause(trump)):
            return self._annulled(clause)
        return self._with(
            law=law_for(self.rules, trump),
            masks=self.whole_hands(),
            at_the_call=self.masks,
            to_come=_NO_CARDS,
            still_to_deal=0,
        )._next_stage()

    def annulling_clause(self, trump: Trump) -> Clause[...] | None:
        """The clause that would annul the deal, were this trump named now."""
        if not self.rules.own:
            return None
        hands = map(AtTheCall, SEATS, self.whole_hands(), self.masks)
        return annulling_clause(law_for(self.rules, trump), list(hands))

    @property
    def asked(self) -> Seat:
        """The seat whose turn it is to keep its hand, whether or not it has a choice."""
        return SEATS[sum(step.phase == Phase.REDEAL for step in self.steps)]

    @property
    def _allowing_clause(self) -> Clause[...] | None:
        seat = self.asked
        if self.redeals >= redeals.MOST_ASKED_FOR:
            return None
        return allowing_clause(
            self.law, AtTheCall(seat, self.masks[seat.slot], self.at_the_call[seat.slot])
        )

    def _kept(self) -> "Deal":
        asked = sum(step.phase == Phase.REDEAL for step in self.steps)
        return self._next_stage() if asked == len(SEATS) else self

    def _with_the_kitty(self) -> "Deal":
        masks, unknown, course = list(self.masks), list(self.unknown), self.law.course
        masks[course.caller.slot] |= self.kitty
        unknown[course.caller.slot] += course.kitty_size - self.kitty.bit_count()
        return self._with(masks=tuple(masks), unknown=tuple(unknown))

    def _annulled(self, clause: Clause[...]) -> "Deal":
        check_may_deal_again(self.rules, self.redeals, clause)
        assert self.unshuffled is not None
        return self.unshuffled._with(annulled_by=(*self.annulled_by, clause))

    def _discarded(self, card: CardSet) -> "Deal":
        deal = self._with(discards=self.discards | card)
        done = sum(step.phase == Phase.DISCARD for step in self.steps)
        return deal._next_stage() if done == self.law.course.kitty_size else deal

    # The pulls.

    def _next_debt(self, settled: int = 0) -> "Deal":
        debts = self.debts[settled:]
        if not debts:
            return (self._with(debts=()) if settled else self)._next_stage()
        is_again = debts[0][:2] in self.owed_before
        may_owe = pulls.may_owe(PLAIN, self.rules, self.quotas, *debts[0], is_again)
        return self._with(debts=debts, phase=Phase.DEBT if may_owe else Phase.PULL)

    def without_later_pulls(self) -> "Deal":
        """As if nothing were due after the choice in hand, and the cards that it moves."""
        if self.phase not in PULLING_PHASES:
            again = self.unshuffled and self.unshuffled._with(debts=())
            return self._with(debts=(), unshuffled=again)
        debt = self.debts[0]
        batch = self.to_take + self.to_return or pulls.pulled_at_once(PLAIN, self.rules, debt.cards)
        return self._with(debts=(debt if self.phase == Phase.DEBT else Debt(*debt[:2], batch),))

    def _owing(self) -> "Deal":
        quotas = pulls.quotas_after_owing(PLAIN, self.rules, self.quotas, *self.debts[0])
        return self._with(quotas=tuple(quotas), owed=(*self.owed, self.debts[0]))._next_debt(1)

    def _stopped(self) -> "Deal":
        return self._next_debt(sum(debt.puller == self.debts[0].puller for debt in self.debts))

    def _pulling(self) -> "Deal":
        at_once = pulls.pulled_at_once(PLAIN, self.rules, self.debts[0].cards)
        return self._with(phase=self.law.course.exchange[0], to_take=at_once)

    def _taken(self, card: CardSet) -> "Deal":
        return self._with(
            phase=self.law.course.exchange[self.to_take == 1],
            to_take=self.to_take - 1,
            to_return=self.to_return + 1,
            pulled=self.pulled | card,
        )._not_stuck()

    def _returned(self, card: CardSet) -> "Deal":
        (puller, victim, due), *later = self.debts
        debts, left = (Debt(puller, victim, due - 1), *later), self.to_return - 1
        if left:
            deal = self._with(debts=debts, to_return=left, pulled=self.pulled & ~card)
            return deal._not_stuck()
        deal = self._with(debts=debts, to_return=0, pulled=0, phase=Phase.PULL)
        return deal if due > 1 else deal._next_debt(1)

    def _not_stuck(self) -> "Deal":
        if self.phase == Phase.RETURN and self.knows_choices and (giver := self.cast.giver):
            check_not_stuck(law_of_pulls(self.law), giver, self.masks[giver.slot], self.pulled)
        return self

    # The tricks.

    def _played(self, card: Card) -> "Deal":
        law, cast = self.law, self.cast
        assert cast.giver is not None
        seat, history = cast.giver, history_after(law, self.plays, self.forgotten)
        if not law.has_history or self.knows_history:
            if self.unknown[seat.slot]:
                self._check_against_known_cards(seat, history, card)
            else:
                law.check_play(seat, self.masks, self.trick, history, card)
        leader, trick, tricks = law.after_card(self.leader, self.trick, self.tricks, card)
        masks, unknown = list(self.masks), self.unknown
        if not card.bit & masks[seat.slot]:
            unknown = with_tricks(unknown, seat, -1)
        masks[seat.slot] &= ~card.bit
        return self._with(
            events=(*self.events, Move(Phase.PLAY, card)),
            phase=Phase.OVER if sum(tricks) == HAND_SIZE else Phase.PLAY,
            masks=tuple(masks),
            unknown=unknown,
            plays=(*self.plays, (seat, card)),
            leader=leader,
            trick=trick,
            tricks=tricks,
        )

    def _check_against_known_cards(self, seat: Seat, history: int, card: Card) -> None:
        law, size, trick = self.law, HAND_SIZE - sum(self.tricks), self.trick
        held = self.masks[seat.slot] & law.revealed(seat, size, trick, history, card)[1]
        if not self.forgotten.histories[1:] and (
            clause := law.broken_duty(seat, held | card.bit, trick, history, card, size)
        ):
            instead = Message(Who(seat, True), f" held {listed(cards_of(held))}.")
            raise law.revoke(seat, trick, card, clause, instead if held else "")

    def _giving(self, seat: Seat, tricks: int, seen: Sequence[CardSet] = (0,)) -> "Deal":
        """The cards that are `seen` of those tricks are in order, with none for a blank."""
        before = forgetting(self.law, self.plays, self.forgotten)
        if not (before.tricks or self.plays):
            before = before._replace(first=seen[0])
        split = with_tricks(self.tricks, seat, tricks)
        return self._forgetting(
            before._replace(split=split, leader=seat, last=seat, cards=before.cards | sum(seen))
        )

    def _forgetting(self, before: Forgotten) -> "Deal":
        is_the_result = self.phase == Phase.OVER and before.split == self.tricks
        if any(told < won for told, won in zip(before.split, self.tricks, strict=True)):
            won = (Message(Who(seat), f" {self.tricks[seat.slot]}") for seat in SEATS)
            why = "Those tricks are not the ones that the cards give, which are "
            raise IllegalMoveError(Message(why, in_a_list(won), "."), "score")
        if is_the_result and before.last not in (None, self.last_winner):
            why = Message("The cards give the last trick to ", Who(self.leader), ".")
            raise IllegalMoveError(why, "score")
        if is_the_result:
            return self
        if (last := before.last) and before.split[last.slot] == self.tricks[last.slot]:
            why = Message(Who(last, True), " has too few tricks to have won the last.")
            raise IllegalMoveError(why, "score")
        self._expect(Phase.PLAY, "A count of tricks")
        left = HAND_SIZE - before.tricks
        return self._with(
            phase=Phase.PLAY if left else Phase.OVER,
            masks=_NO_CARDS,
            unknown=(left,) * len(SEATS),
            forgotten=before,
            plays=(),
            leader=before.leader,
            trick=(),
            tricks=before.split,
        )


_PLACE_OF = {name: place for place, name in enumerate(Deal._fields)}
