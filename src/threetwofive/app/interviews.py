"""Facts that are tapped in one at a time. The page keeps them, and is told what to ask next.

A script asks for each fact in turn, and stops at the first that is missing or no longer fits. So a
fact can be changed at any time, and all the others that still make sense are kept.
"""

from collections.abc import Callable, Mapping, Sequence

from threetwofive.app.hints import choice_words
from threetwofive.app.messages import in_app
from threetwofive.app.questions import Asked
from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Json
from threetwofive.common.json_reader import from_json
from threetwofive.display.scenes import pack_of
from threetwofive.engine.events import BLANK
from threetwofive.engine.tricks import TrickLaw
from threetwofive.spec.cards import Card, CardSet, Trump, cards_of
from threetwofive.spec.rules import Rules
from threetwofive.spec.trumps import nameable_trumps

#: Ends a list of cards that could have been longer.
DONE = "."
#: The fact that names another, which is to be asked again.
OPEN = "open"


class UnansweredError(Exception):
    """The script can go no further until its present step is answered."""


def option(words: str, **facts: Sequence[str]) -> Json:
    """A button, with the facts that it sets."""
    return {"words": words, "sets": {OPEN: [], **facts}}


class Interview:
    def __init__(self, asked: Asked) -> None:
        self.facts = from_json(dict[str, list[str]], asked.content.get("facts", {}), "facts")
        self.step: Json | None = None
        self._told: list[Json] = []
        #: Whatever else the script has to show, even if it stops early.
        self.extras: Json = {}

    def held(self, script: Callable[["Interview"], object]) -> Json:
        """If the facts cannot all be true, they are still listed, so that one can be changed."""
        problem = ""
        try:
            script(self)
        except UnansweredError:
            pass
        except InputError as error:
            problem = in_app(error.message)
        shown = {"facts": self.facts, "told": self._told, "step": self.step, "problem": problem}
        return shown | self.extras

    def given(self, name: str) -> list[str]:
        return self.facts.get(name, [])

    def is_open(self, name: str) -> bool:
        return self.given(OPEN) == [name]

    def tell(self, label: str, words: str, **facts: Sequence[str]) -> None:
        """Lists a fact, with what a tap on it sets."""
        self._told.append({"label": label, **option(words, **facts)})

    def ask(self, prompt: str, options: Sequence[Json], **more: object) -> None:
        """The first step that is asked is the one that the page shows."""
        self.step = self.step or {"prompt": prompt, "options": list(options), **more}

    def word(
        self,
        name: str,
        label: str,
        prompt: str,
        choices: Mapping[str, str],
        also: Sequence[Json] = (),
    ) -> str:
        answer = next((each for each in self.given(name) if each in choices), None)
        if answer is None or self.is_open(name):
            options = [option(words, **{name: [each]}) for each, words in choices.items()]
            self.ask(prompt, [*options, *also])
        if answer is None:
            raise UnansweredError
        self.tell(label, choices[answer], open=[name])
        return answer

    def counts(
        self, name: str, label: str, prompt: str, people: Sequence[str], total: int
    ) -> tuple[int, ...]:
        """A number for each of the people, whom `prompt` has a place for. The last has the rest."""
        found: list[int] = []
        for person, given in zip(people[:-1], [*self.given(name), "", ""], strict=False):
            numbers = list(map(str, range(total - sum(found) + 1)))
            if given not in numbers and numbers[1:]:
                options = [option(each, **{name: [*map(str, found), each]}) for each in numbers]
                self.ask(prompt.replace("{}", person), options, isNumbers=True)
                if found:
                    self.tell(label, f"{found[0]} for {people[0]}", **{name: []})
                raise UnansweredError
            found.append(int(given) if given in numbers else 0)
        found.append(total - sum(found))
        words = ", ".join(f"{n} for {person}" for person, n in zip(people, found, strict=True))
        self.tell(label, words, **{name: []})
        return tuple(found)

    def cards(
        self,
        name: str,
        label: str,
        prompt: str,
        law: TrickLaw,
        sizes: Sequence[int],
        taken: CardSet = 0,
    ) -> tuple[Card, ...]:
        """Cards in no order, none of them `taken`. If there may be none, it waits to be opened."""
        free, given = cards_of(law.pack & ~taken), self.given(name)
        chosen = [Card(each) for each in dict.fromkeys(given) if each in free][: max(sizes)]
        is_whole = len(chosen) == max(sizes) or (
            len(chosen) in sizes and (DONE in given or 0 in sizes)
        )
        if self.is_open(name) or not is_whole:
            taps = {}
            for card in free if len(chosen) < max(sizes) else chosen:
                after = [each for each in chosen if each != card] + [card] * (card not in chosen)
                taps[card] = {name: after, OPEN: [name] * (len(after) < max(sizes))}
            done = option("Done" if chosen else "Leave it out", **{name: [*chosen, DONE]})
            leave = option("Leave it out", **{name: []})
            is_fixed = {*sizes} <= {0, max(sizes)}
            self.ask(
                prompt,
                [done] if len(chosen) in sizes else [leave] * (0 in sizes),
                pack=pack_of(law),
                taps=taps,
                chosen=chosen,
                count=f"{len(chosen)} of {max(sizes)}" if is_fixed else f"{len(chosen)} so far",
            )
        if not is_whole:
            raise UnansweredError
        self.tell(label, " ".join(chosen) or "Not told", open=[name])
        return tuple(chosen)

    def in_order(
        self, name: str, most: int, may_be: Callable[[list[str]], Sequence[str]]
    ) -> list[str]:
        """The answers so far to a fact that has several, as far as each `may_be` after the rest."""
        found: list[str] = []
        for each in self.given(name)[:most]:
            if each not in may_be(found):
                break
            found.append(each)
        return found

    def ask_for_a_card(
        self,
        name: str,
        before: Sequence[str],
        prompt: str,
        law: TrickLaw,
        choices: Sequence[str],
        also: Sequence[Json] = (),
        **more: object,
    ) -> None:
        """The next answer to such a fact. A blank among the `choices` is offered as a button."""
        taps = {card: {name: [*before, card], OPEN: []} for card in choices if card != BLANK}
        forgotten = [option("Forgotten", **{name: [*before, BLANK]})] * (BLANK in choices)
        self.ask(prompt, [*forgotten, *also], pack=pack_of(law), taps=taps, **more)


def trump_of(talk: Interview, rules: Rules) -> Trump:
    choices = {str(each): choice_words(each) for each in nameable_trumps(rules)}
    return Trump(talk.word("trump", "Trump", "What is the trump?", choices))
