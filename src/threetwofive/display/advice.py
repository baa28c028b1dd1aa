"""Advice, as a ranking."""

from collections.abc import Mapping

from rich.text import Text

from threetwofive.analysis.advice.results import Advice, Choice
from threetwofive.common.wording import listed, percent
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen, trump_words
from threetwofive.spec.cards import Trump
from threetwofive.spec.phase_words import SAID
from threetwofive.spec.phases import DECLINE, Phase

_TRICKS_WORTH_TELLING = 0.1


def _word(advice: Advice, choice: str) -> str:
    return Trump(choice).word if advice.phase == Phase.TRUMP and choice != DECLINE else choice


def _figures(choice: Choice, is_best: bool) -> list[str]:
    behind, _, most = choice.wins_behind
    return [
        f"{choice.tricks.value:.2f}",
        f"{choice.points.value:z.2f}",
        percent(choice.makes_quota.value),
        percent(choice.wins.value, 1),
        "" if is_best else f"{behind:z.1%} (give or take {most - behind:.1%})",
    ]


def advice_table(advice: Advice) -> tuple[list[str], list[list[str]]]:
    quota = "Makes quota" if advice.phase == Phase.DEBT else f"Makes {advice.quota}"
    has_sure = advice.choices[0].sure is not None
    rows = [
        [_word(advice, each.choice), *[str(each.sure)] * has_sure, *_figures(each, not rank)]
        for rank, each in enumerate(advice.choices)
    ]
    figures = "Tricks", "Points", quota, "Wins match", "Behind the best"
    return ["Choice", *["Sure of"] * has_sure, *figures], rows


def recommendation(advice: Advice, called: Mapping[str, str] | None = None) -> str:
    """A front end may have its own words for what some choices are `called`."""

    def word(choice: str) -> str:
        return (called or {}).get(choice) or _word(advice, choice)

    best, *rest = advice.choices
    verb = "" if best.choice == DECLINE else SAID[advice.phase].verb
    same = [e.choice for e in rest if not any((*e.behind, *e.wins_behind))]
    told = [*same, *advice.gambles_turned_down]
    level = [e for e in rest if e.is_close and e.choice not in told]
    poorer = [e for e in level if e.behind.low > _TRICKS_WORTH_TELLING]
    close = [word(e.choice) for e in level if e not in poorer]
    is_level = any(e.wins_behind.value < 0 for e in level if e not in poorer)
    fewer = "would do about as well in the match, but with fewer tricks in this deal"
    return " ".join(
        [
            f"Best estimate: {f'{verb} {word(best.choice)}'.strip()}.",
            *filter(None, [advice.risk]),
            *[f"It came out the same with {listed(map(word, same))}."] * bool(same),
            *[f"Too close to call: {listed(close)} may be as good."] * bool(close),
            *["So small a gap in the chance of the match cannot be trusted."] * is_level,
            *[f"{listed(word(e.choice) for e in poorer)} {fewer}."] * bool(poorer),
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
