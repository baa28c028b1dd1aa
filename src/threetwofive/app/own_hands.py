"""Ask from my own hand: advice for a player who holds real cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from threetwofive.api.soundness import sound
from threetwofive.app.hints import advice_json, barred_in
from threetwofive.app.interviews import Interview, UnansweredError, option, trump_of
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked
from threetwofive.app.store import Store
from threetwofive.common.errors import InputError, kept_notes
from threetwofive.common.frozen import Json
from threetwofive.common.wording import counted
from threetwofive.display.scenes import around, pack_of
from threetwofive.engine.deal import Deal
from threetwofive.engine.tricks import law_for
from threetwofive.engine.view import View, view_of
from threetwofive.formats.notation.plays import Played
from threetwofive.formats.questions import views_for
from threetwofive.formats.recollection import Recollection
from threetwofive.spec import pulls
from threetwofive.spec.cards import HAND_SIZE, Card, cards_of, set_of
from threetwofive.spec.clause import Chapter, in_force
from threetwofive.spec.logic import PLAIN
from threetwofive.spec.phases import Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, Seat

_SEATS = {Seat.FIVE: "Seat 5: I call", Seat.THREE: "Seat 3", Seat.TWO: "Seat 2: I deal"}
_ON_THE_TABLE = {"0": "None: I lead", "1": "One", "2": "Two"}
_ABOUT_PULLS = ("pull", "return", "give", "owe")


def _questions(rules: Rules) -> dict[str, str]:
    """Those that arise under these rules."""
    idle, has_pulls = law_for(rules, None).course.idle, pulls.has_pulls(PLAIN, rules)
    every = {
        "trump": ("Which trump to call", True),
        "card": ("Which card to play", True),
        "return": ("Which card may go back", pulls.has_returns(PLAIN, rules)),
        "give": ("Which card to give", pulls.has_gifts(PLAIN, rules)),
        "pull": (
            f"Whether to {pulls.words_for(rules).pull}",
            has_pulls and pulls.may_stop(PLAIN, rules),
        ),
        "owe": ("Whether to owe", has_pulls and pulls.quotas_after_owing.in_force(PLAIN, rules)),
        "discard": ("What to discard", Phase.DISCARD not in idle),
        "redeal": ("Whether to ask for a new deal", Phase.REDEAL not in idle),
    }
    return {name: words for name, (words, arises) in every.items() if arises}


class _Hand:
    """The script. Once the facts are enough for advice, `views` has what they may mean."""

    def __init__(self, rules: Rules) -> None:
        self._told = Recollection(rules, ())
        self.views: list[View] = []

    def __call__(self, talk: Interview) -> None:
        self._talk, rules = talk, self._told.rules
        question = talk.word("question", "Question", "What do you want to know?", _questions(rules))
        if question == "trump":
            size = self._told.law.course.first_batch
            self._know(hand=self._cards("first", f"Tap your first {size} cards.", [size]))
            return self._finish(question)
        seat = Seat.FIVE
        if question != "discard":
            seats = {str(each): words for each, words in _SEATS.items()}
            seat = Seat(talk.word("seat", "You", "Which seat is yours in this deal?", seats))
        self._know(seat=seat)
        if seat == Seat.FIVE:  # The cards of the call need not be tapped again.
            talk.facts.setdefault("hand", talk.given("first"))
        if not (question in _ABOUT_PULLS and self._told.pulls_come_first):
            self._know(trump=trump_of(talk, rules))
        if question == "card":
            return self._play(seat)
        size = pulls.hand_size_at_pulls(PLAIN, rules) if question in _ABOUT_PULLS else HAND_SIZE
        size += self._told.law.course.kitty_size * (question == "discard")
        when = {"return": ", as they were before this pull", "discard": ", with the kitty"}
        hand = self._cards("hand", f"Tap your {size} cards{when.get(question, '')}.", [size])
        self._know(hand=hand)
        if question == "return":
            return self._return(hand)
        if question in _ABOUT_PULLS:
            self._debt(seat, is_victim=question == "owe")
        return self._finish(question)

    def _know(self, **facts: object) -> None:
        self._told = replace(self._told, **facts)  # type: ignore[arg-type]

    def _cards(self, name: str, prompt: str, sizes: Sequence[int]) -> tuple[Card, ...]:
        return self._talk.cards(name, "Your hand", prompt, self._told.law, sizes)

    def _where(self, seat: Seat) -> str:
        assert self._told.seat is not None
        _, left, _ = around(self._told.law, self._told.seat)
        return f"Seat {seat}, on your {'left' if seat == left else 'right'}"

    def _finish(self, question: str, prompt: str = "", says: Json | None = None) -> None:
        self.views = self.views or views_for(question, self._told)
        view = self.views[0]
        self._talk.extras["hasAdvice"] = self._talk.step is None
        shown = {"pack": pack_of(view.law), "only": view.hand, "says": says or {}}
        self._talk.ask(prompt or "Your hand", [], **shown)

    def _debt(self, seat: Seat, is_victim: bool) -> None:
        others = {str(each): self._where(each) for each in SEATS if each != seat}
        pull, _, _, from_ = pulls.words_for(self._told.rules)
        prompt = f"Who may {pull} {from_} you?" if is_victim else "From whom are cards due to you?"
        other = Seat(self._talk.word("other", "With", prompt, others))
        most = max(self._told.law.course.first_batch, HAND_SIZE // 2)
        counts = {str(count): counted(count, "card") for count in range(1, most + 1)}
        due = int(self._talk.word("due", "Due", "How many cards are still due?", counts))
        self._know(due=due, **{"to" if is_victim else "from_": [other]})

    def _return(self, hand: tuple[Card, ...]) -> None:
        talk, law = self._talk, self._told.law
        sizes = range(1, pulls.pulled_at_once(PLAIN, law.rules, HAND_SIZE) + 1)
        prompt = f"Tap {'each' if sizes[1:] else 'the'} card that you pulled."
        pulled = talk.cards("pulled", "Pulled", prompt, law, sizes, set_of(hand))
        held = (*hand, *pulled)
        back = talk.in_order("back", len(pulled) - 1, lambda gone: [*{*held} - {*gone}])
        if back:
            talk.tell("Given back", " ".join(back), back=[])
        self._know(pulled=pulled, returned=tuple(map(Card, back)))
        self.views = views_for("return", self._told)
        view = self.views[0]
        says = _refusals(view)
        for card in view.choices:
            left = [each for each in view.hand if each != card]
            is_last = len(left) == len(hand)
            after = {"hand": left, "pulled": [], "back": []} if is_last else {"back": [*back, card]}
            says[card] = {
                "words": f"Yes, {card} may go back. {_return_rules(view)}",
                "isAllowed": True,
                "options": [option(f"I gave {card} back", **after)],
            }
        self._finish("return", "May this card go back? Tap it to see.", says)

    def _play(self, seat: Seat) -> None:
        talk, rules = self._talk, self._told.rules
        people = ["you" if each == seat else f"seat {each}" for each in SEATS]
        if pulls.quotas_after_owing.in_force(PLAIN, rules):
            answers = {"no": "No", "yes": "Yes"}
            if talk.word("owed", "Tricks owed", "Were tricks owed in this deal?", answers) == "yes":
                prompt = "What is the quota for {}?"
                self._know(quotas=talk.counts("quotas", "Quotas", prompt, people, HAND_SIZE))
        prompt = f"Tap all {HAND_SIZE} of your cards, or only those that you still hold."
        hand = self._cards("hand", prompt, range(1, HAND_SIZE + 1))
        self._know(hand=hand)
        if len(hand) < HAND_SIZE:
            return self._half_remembered(seat, hand, people)
        deal = self._told.deal(self._told.opening(seat, set_of(hand), []))
        self._told.view(deal, seat, 0)  # It refuses a hand that annuls the deal.
        for number in range(1, HAND_SIZE + 1):
            deal = self._trick(deal, seat, number)
        talk.ask(f"The deal is over. You took {counted(deal.tricks[seat.slot], 'trick')}.", [])
        return None

    def _trick(self, deal: Deal, seat: Seat, number: int) -> Deal:
        def may_be(cards: list[str]) -> Sequence[str]:
            view = view_of(reduce(Deal.after, cards, deal), seat)
            return view.choices or cards_of(view.may_hold()[view.to_play.slot])

        talk, name = self._talk, f"trick{number}"
        cards = talk.in_order(name, len(SEATS), may_be)
        view = view_of(after := reduce(Deal.after, cards, deal), seat)
        if len(cards) == len(SEATS):
            winner = "you" if after.leader == seat else f"seat {after.leader}"
            talk.tell(f"Trick {number}", f"{' '.join(cards)}, won by {winner}", **{name: []})
            return after
        if cards:
            talk.tell(f"Trick {number}", " ".join(cards), **{name: []})
        does = "played" if cards else "led"
        more: Json = {"says": _not_theirs(view, may_be(cards))}
        prompt = f"{self._where(view.to_play)}: tap the card that they {does}."
        if view.choices:
            self._know(played=[Played(card) for _, card in view.plays])
            self.views = views_for("card", self._told)
            talk.extras["hasAdvice"] = talk.step is None
            prompt = "Your turn. Tap the card that you play."
            more = {"only": view.hand, "says": _refusals(view)}
        prompt = f"Trick {number}{': ' * bool(cards)}{' '.join(cards)}. {prompt}"
        talk.ask_for_a_card(name, cards, prompt, view.law, may_be(cards), (), **more)
        raise UnansweredError

    def _half_remembered(self, seat: Seat, hand: tuple[Card, ...], people: list[str]) -> None:
        talk, law, tricks = self._talk, self._told.law, HAND_SIZE - len(hand)
        prompt = "It is your turn. How many cards are on the table?"
        size = int(talk.word("down", "Cards down", prompt, _ON_THE_TABLE))

        def may_be(cards: list[str]) -> list[str]:
            return [each for each in cards_of(law.pack) if each not in (*hand, *cards)]

        if len(trick := talk.in_order("table", size, may_be)) < size:
            prompt = f"Tap the card that {'followed ' + trick[0] if trick else 'was led'}."
            talk.ask_for_a_card("table", trick, prompt, law, may_be(trick))
            raise UnansweredError
        if trick:
            talk.tell("On the table", " ".join(trick), table=[])
        self._know(trick=tuple(map(Card, trick)))
        if tricks > 1:
            prompt = f"Of the {tricks} tricks so far, how many went to {{}}?"
            self._know(won=(won := talk.counts("won", "Tricks won", prompt, people, tricks)))
            if not won[(leader := law.turns[seat][-size]).slot]:
                raise InputError(
                    f"Whoever leads won the last trick, so {people[leader.slot]} must have one."
                )
        seen = set_of((*hand, *self._told.trick))
        if law.duties.ask_the_first_card:
            prompt = "Tap the first card of the deal."
            self._know(first=talk.cards("opening", "First card", prompt, law, [1], seen))
        prompt, sizes = "Tap any cards that you know are gone.", range(len(SEATS) * tricks + 1)
        self._know(gone=talk.cards("gone", "Cards gone", prompt, law, sizes, seen))
        self.views = views_for("card", self._told)
        says = {
            card: {"words": f"Yes, you may play {card}.", "isAllowed": True}
            for card in self.views[0].choices
        }
        prompt = "Your hand. Tap a card to see whether it may be played."
        self._finish("card", prompt, _refusals(self.views[0]) | says)


def _return_rules(view: View) -> str:
    limits = in_force(view.rules, Chapter.RETURN_LIMITS)
    sentences = [in_app(limit.cited(view.rules)) for limit in limits]
    is_forced = not barred_in(view) and in_force(view.rules, Chapter.NO_RETURN)
    others = [in_app(each.cited(view.rules)) for each in is_forced or ()]
    return " ".join([*sentences, *others]) or "These rules let any card go back."


def _refusals(view: View) -> Json:
    return {card: {"words": why, "isAllowed": False} for card, why in barred_in(view).items()}


def _not_theirs(view: View, possible: Sequence[str]) -> Json:
    """Why the rival on turn cannot have played each of the other cards."""
    played = {card for _, card in view.plays}

    def why(card: Card) -> str:
        if card in view.hand:
            return f"{card} is in your own hand."
        if card in played:
            return f"{card} has been played already."
        return (
            f"Seat {view.to_play} cannot hold {card} if all have kept to the rules so far. "
            "Check the earlier tricks."
        )

    others = (card for card in cards_of(view.law.pack) if card not in possible)
    return {card: {"words": why(card), "isAllowed": False} for card in others}


def step(store: Store, asked: Asked) -> Json:
    with kept_notes():  # They come with the advice.
        return Interview(asked).held(_Hand(asked.rules()))


def advice(store: Store, asked: Asked) -> Json:
    hand = _Hand(sound(asked.rules()))
    with kept_notes() as notes:
        found = Interview(asked).held(hand)
    if not hand.views:
        raise InputError(found["problem"] or "More must be told before there is any advice.")
    return advice_json(hand.views) | {"notes": list(map(in_app, notes))}
