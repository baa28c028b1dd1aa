"""Advice, as a ranking."""

from rich.text import Text

from threetwofive.analysis.advice import CAVEAT, Advice
from threetwofive.common.wording import listed
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen, trump_words
from threetwofive.engine.phases import DECLINE, Phase
from threetwofive.spec.cards import Trump

_VERBS = {Phase.TRUMP: "name", Phase.RETURN: "return", Phase.PLAY: "play"}


def _word(advice: Advice, choice: str) -> str:
    return Trump(choice).word if advice.phase == Phase.TRUMP and choice != DECLINE else choice


def advice_table(advice: Advice) -> tuple[list[str], list[list[str]]]:
    headings = [
        "Choice",
        "Expected tricks",
        f"Makes the quota of {advice.quota}",
        "Behind the best",
    ]
    return headings, [
        [
            _word(advice, choice.choice),
            "{:.2f} ({:.2f} to {:.2f})".format(*choice.tricks),
            "{:.0%} ({:.0%} to {:.0%})".format(*choice.makes_quota),
            "{:z.2f} ({:z.2f} to {:z.2f})".format(*choice.behind) if rank else "",
        ]
        for rank, choice in enumerate(advice.choices)
    ]


def recommendation(advice: Advice) -> str:
    best = (
        DECLINE
        if advice.best == DECLINE
        else f"{_VERBS[advice.phase]} {_word(advice, advice.best)}"
    )
    last = max(rank for rank, each in enumerate(advice.choices) if each.behind.low <= 0)
    close = [_word(advice, each.choice) for each in advice.choices[1 : last + 1]]
    return f"Best estimate: {best}." + (f" Possibly as good: {listed(close)}." if close else "")


def advice_note(advice: Advice) -> str:
    return f"{CAVEAT} Brackets are 95% intervals over {advice.samples:,} deals. Seed {advice.seed}."


def show_advice(screen: Screen, advice: Advice) -> None:
    screen.say(f"{rules_text(advice.rules)} {trump_words(advice.trump)}.")
    screen.say(Text(f"Seat {advice.seat} holds ") + screen.hand(advice.hand))
    if advice.trick:
        screen.say(f"On the table: {' '.join(advice.trick)}.")
    screen.say()
    screen.table(*advice_table(advice))
    screen.say()
    screen.say(recommendation(advice), "bold")
    screen.note(advice_note(advice))
