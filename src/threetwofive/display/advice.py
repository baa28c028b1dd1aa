"""Advice, as a ranking."""

from rich.text import Text

from threetwofive.analysis.advice.results import Advice, Choice
from threetwofive.common.wording import listed
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen, trump_words
from threetwofive.engine.phases import DECLINE, Phase
from threetwofive.spec.cards import Trump

_VERBS = {Phase.TRUMP: "name", Phase.DISCARD: "discard", Phase.RETURN: "return", Phase.PLAY: "play"}


def _word(advice: Advice, choice: str) -> str:
    return Trump(choice).word if advice.phase == Phase.TRUMP and choice != DECLINE else choice


def _with_open_hands(choice: Choice, is_best: bool) -> list[str]:
    return [
        "{:.2f} ({:.2f} to {:.2f})".format(*choice.tricks),
        "{:.0%} ({:.0%} to {:.0%})".format(*choice.makes_quota),
        "" if is_best else "{:z.2f} ({:z.2f} to {:z.2f})".format(*choice.behind),
    ]


def _with_hidden_hands(choice: Choice, is_best: bool) -> list[str]:
    assert choice.wins is not None
    assert choice.wins_behind is not None
    behind, _, most = choice.wins_behind
    return [
        f"{choice.tricks.value:.2f}",
        f"{choice.points.value:z.2f}",
        f"{choice.makes_quota.value:.0%}",
        f"{choice.wins.value:.1%}",
        "" if is_best else f"{behind:z.1%} (give or take {most - behind:.1%})",
    ]


def advice_table(advice: Advice) -> tuple[list[str], list[list[str]]]:
    quota = "Makes quota" if advice.phase == Phase.DEBT else f"Makes {advice.quota}"
    headings, cells = ["Tricks", "Points", quota, "Wins match"], _with_hidden_hands
    if advice.open_hands:
        headings, cells = ["Expected tricks", quota], _with_open_hands
    rows = [[_word(advice, c.choice), *cells(c, not rank)] for rank, c in enumerate(advice.choices)]
    if advice.choices[0].sure is not None:
        headings = ["Sure of", *headings]
        rows = [
            [row[0], str(c.sure), *row[1:]] for row, c in zip(rows, advice.choices, strict=True)
        ]
    return ["Choice", *headings, "Behind the best"], rows


def recommendation(advice: Advice) -> str:
    best, *rest = advice.choices
    verb = "" if best.choice == DECLINE else _VERBS.get(advice.phase, "")
    same = [e.choice for e in rest if not any((*e.behind, *(e.wins_behind or [1])))]
    close = [_word(advice, e.choice) for e in rest if e.is_close and e.choice not in same]
    return " ".join(
        [
            f"Best estimate: {f'{verb} {_word(advice, best.choice)}'.strip()}.",
            *[f"It came out the same with {listed(_word(advice, e) for e in same)}."] * bool(same),
            *[f"Too close to call: {listed(close)} may be as good."] * bool(close),
        ]
    )


def advice_note(advice: Advice) -> str:
    deals = f"{advice.samples:,} deals"
    if advice.effective_samples != advice.samples:
        deals += f", which count as {advice.effective_samples:,} once weighed"
    sure = "Sure of: tricks in all, however the cards lie. " * (advice.choices[0].sure is not None)
    return f"{sure}{advice.caveat} Brackets are 95% intervals over {deals}. Seed {advice.seed}."


def show_advice(screen: Screen, advice: Advice) -> None:
    screen.say(f"{rules_text(advice.rules)} {trump_words(advice.trump)}.")
    screen.say(Text(f"Seat {advice.seat} holds ") + screen.hand(advice.hand))
    if advice.trick:
        screen.say(f"On the table: {' '.join(advice.trick)}.")
    if any(advice.totals.values()):
        screen.say(f"Seats 5, 3 and 2 have {listed(advice.totals.values())} points.")
    screen.say()
    screen.table(*advice_table(advice))
    screen.say()
    screen.say(recommendation(advice), "bold")
    if advice.reason:
        screen.say(advice.reason)
    screen.note(advice_note(advice))
