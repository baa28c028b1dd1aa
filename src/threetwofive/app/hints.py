"""Advice, and the cards that the rules bar, as Play and Ask show them."""

from collections.abc import Mapping, Sequence

from threetwofive.analysis.reasons.contest import answer_word
from threetwofive.analysis.trained.player import check_compiled
from threetwofive.analysis.trained.weights import shipped_weights
from threetwofive.app.messages import in_app
from threetwofive.common.frozen import Json
from threetwofive.common.messages import Message
from threetwofive.common.wording import counted, listed
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.returns import barred_returns
from threetwofive.engine.tricks import law_for
from threetwofive.engine.view import View
from threetwofive.spec.cards import Trump, cards_of, set_of
from threetwofive.spec.phases import DECLINE, KEEP, OWE, PAY, PULL, REDEAL, STOP, Phase
from threetwofive.spec.pulls import PullWords, words_for
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Seat

_TOO_FINE = ("Points", "Behind the best")  # For a phone.
_SUIT_SIGNS = {"S": "♠\ufe0e ", "H": "♥\ufe0e ", "D": "♦\ufe0e ", "C": "♣\ufe0e "}


def _buttons(rules: Rules | None) -> dict[str, str]:
    words = words_for(rules) if rules else PullWords()
    return {
        DECLINE: "Leave it to chance",
        KEEP: "Keep this hand",
        REDEAL: "Ask for a new deal",
        PAY: f"Let them {words.pull}",
        OWE: "Owe the tricks",
        PULL: words.pull.capitalize(),
        STOP: f"Stop {words.pulling}",
    }


def choice_words(choice: str, rules: Rules | None = None) -> str:
    """As a button has them. A trump's are the same under all rules."""
    sign = _SUIT_SIGNS.get(choice, "")
    return _buttons(rules).get(choice) or sign + answer_word(choice).capitalize()


def barred_in(view: View) -> dict[str, str]:
    """For each card that the seat on turn may not choose, the rule that says so."""
    law, rules = view.law, view.rules
    if view.phase == Phase.RETURN:
        barred = barred_returns(law_of_pulls(law), view.seat, view.mask, view.pulled)
        return {
            card: in_app(Message(f"{card} may not go back. ", limit.cited(rules)))
            for card, limit in barred.items()
        }
    if view.phase != Phase.PLAY:
        return {}
    said: dict[str, str] = {}
    for card, duty in law.barred(view.seat, view.mask, view.trick, view.history).items():
        remarks = (f" {each}" for each in law.promotions((*view.trick[:1], card)))
        said[card] = in_app(Message(f"You may not play {card}. ", duty.cited(rules), *remarks))
    return said


def _sure_words(view: View, best: str, proved: int | None) -> str:
    """Before the first lead nothing is proved, since cards may yet change hands."""
    if proved is not None:
        return f"With it you are sure of {counted(proved, 'trick')} in all."
    is_a_call = view.phase == Phase.TRUMP and best != DECLINE
    law = law_for(view.rules, Trump(best)) if is_a_call else view.law
    kept = view.mask & ~set_of(card for card in view.hand if card == best)
    top = [c for c in cards_of(kept & law.trumps) if not law.beaters[c] & law.trumps & ~kept]
    if not top or view.phase == Phase.PLAY:
        return ""
    cards = listed(sorted(top, key=lambda card: law.beaters[card].bit_count()))
    return f"You are sure of {counted(len(top), 'trick')} for as long as you keep {cards}."


def advice_json(views: Sequence[View], names: Mapping[Seat, str] | None = None) -> Json:
    """A match has `names`. Without one the score is not known, nor so the chance of winning."""
    check_compiled("Advice")
    from threetwofive.analysis.advice.recommendation import advice_on  # These load NumPy.
    from threetwofive.display.advice import advice_table, recommendation

    advice = advice_on(views, shipped_weights(), 0, None, lambda *_: None, names)
    headings, rows = advice_table(advice)
    left_out = (*_TOO_FINE, *["Wins match"] * (names is None))
    kept = [at for at, each in enumerate(headings) if each not in left_out]
    named = _buttons(views[0].rules)
    rows = [[named.get(choice, choice), *figures] for choice, *figures in rows]
    buttons = {choice: f"“{words}”" for choice, words in named.items()}
    return {
        "best": advice.best,
        "status": recommendation(advice, buttons),
        "sure": _sure_words(views[0], advice.best, advice.choices[0].sure),
        "reason": in_app(advice.reason),
        "table": [[row[at] for at in kept] for row in (headings, *rows)],
    }
