"""A tournament's standings, and what training gained."""

from threetwofive.analysis.intervals import Estimate
from threetwofive.analysis.tournament import Tournament
from threetwofive.analysis.trained.results import Training
from threetwofive.display.rulebooks import rules_text
from threetwofive.display.screen import Screen


def _margin(estimate: Estimate) -> str:
    return "{:+z.2f} ({:+z.2f} to {:+z.2f})".format(*estimate)


def show_tournament(screen: Screen, result: Tournament) -> None:
    has_wins = result.unit == "matches"
    screen.say(rules_text(result.rules))
    screen.say(
        f"{result.count:,} {result.unit}, each played in {result.orders} orders of seating. "
        f"Seed {result.seed}."
    )
    screen.say()
    screen.table(
        ["Player", "Tricks a deal", "Points a deal", *["Matches won"] * has_wins],
        [
            [each.player, _margin(each.tricks), _margin(each.points)]
            + (["{:.0%} ({:.0%} to {:.0%})".format(*each.wins)] if each.wins else [])
            for each in sorted(result.players, key=lambda each: -each.points.value)
        ],
    )
    screen.say()
    screen.note(
        "Each margin is over the other players in the same seat with the same cards. "
        + "Among equal players each wins a third of their matches. " * has_wins
        + "Brackets are 95% intervals."
    )


def show_training(screen: Screen, result: Training) -> None:
    screen.say(rules_text(result.rules))
    screen.say(f"Trained for {result.deals:,} deals, with seed {result.seed}.")
    screen.say(f"Gain a deal: {_margin(result.tricks)} tricks and {_margin(result.points)} points.")
    if result.points.low <= 0:
        screen.say(
            "That is no clear gain in points: the player that it started from may do as well."
        )
    screen.note(
        f"The gain is over the player that it started from, in the same seats of "
        f"{result.test_deals:,} new deals. Brackets are 95% intervals."
    )
