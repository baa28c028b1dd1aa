"""A reason with open hands in a player's words. Each says only what its evidence shows.

No later trick is named by its number, which a reader would look for in the play that really was.
"""

from collections.abc import Sequence

from threetwofive.analysis.reasons.contest import Trick, answer_word
from threetwofive.analysis.reasons.evidence import (
    Cause,
    Continuation,
    Fate,
    Link,
    Reason,
    Yardstick,
    are_plays,
)
from threetwofive.analysis.reasons.voice import Voice, suit_word
from threetwofive.common.wording import counted, listed
from threetwofive.spec.cards import Card, cards_of
from threetwofive.spec.seats import SEATS, Seat

_TRICKS_TOLD = 4
#: What becomes of the card in the wrong line.
_LOSSES = {
    Fate.GIVEN: "",
    Fate.SPENT: "",
    Fate.WITHHELD: "{it} may never win a trick",
    Fate.RUFFED: "{rival} can ruff {it}",
    Fate.OVERRUFFED: "{rival} can overruff {it} with {by}",
    Fate.BEATEN: "{rival} can beat {it} with {by}",
    Fate.BARE: "{it} can fall under {rivals} {by}",
    Fate.DRAWN: "{leader} can draw {it} by leading trumps",
    Fate.STRANDED: "{who} may never get {chance} to {cash} {it}",
}
_AFTER = " After {wrong}, {loss}."
_LINKS = {
    Link.DRAWS_TRUMPS: "Drawing trumps first makes {card} safe. Otherwise {loss}.",
    Link.TAKES_NOW: "{card} {wins_now}." + _AFTER,
    Link.WINS_CHEAPLY: "{card} wins this trick too, and keeps {wrong} for another." + _AFTER,
    Link.GUARDS: "{wrong} helps to guard {card}. With one guard fewer, {loss}.",
    Link.WAITS: "{card} can take a trick if the others are left to lead {suit}." + _AFTER,
    Link.SETS_UP: "{right} helps to bring out {higher}, which sets up {card}." + _AFTER,
    Link.SHORTENS: "{right} shortens {whose} {won_on}, so that {card} can ruff them." + _AFTER,
    Link.FORCES_A_RUFF: "{right} costs {rival} a trump to ruff it, and then {card} can take a "
    "trick." + _AFTER,
    Link.GAINS_THE_LEAD: "{right} wins this trick, and with it the lead to {cash} {card}." + _AFTER,
    Link.KEEPS_AN_ENTRY: "{wrong} is needed later, to win back the lead and {cash} {card}."
    + _AFTER,
    Link.EXITS: "{right} gives up the lead, so that {card} can win when the others lead {suit}. "
    "After {wrong}, {who} may have to lead it, and {loss}.",
    Link.KEEPS_TRUMPS: "{wrong} uses up a trump, and then {loss}. With the trumps kept, {card} can "
    "take a trick{how}.",
    Link.ARMS: "That hands over the card that stops {card}: {loss}.",
    Link.MAKES_FOLLOW: "Giving {right} leaves {rival} with {suit} to follow to {card}." + _AFTER,
    Link.CALLS: "With {wrong}, {loss}. With {right} it can take a trick.",
    Link.RELEASES: "{right} was needed to {beat} {whose} {card}, which can now take a trick.",
    Link.LETS_IT_WIN: "It lets {whose} {card} take this trick{ruffing}.",
}
_KEPT = " Kept back, it can take a trick{how}."
#: Where the card is the very one that was chosen.
_CHOSEN = {
    Fate.GIVEN: "That gives up {card}, which can take a trick{how}.",
    Fate.SPENT: "{card} is {wasted}." + _KEPT,
    Fate.RUFFED: "{rival} {has} no {suit}{left}, and can ruff {card}." + _KEPT,
    Fate.OVERRUFFED: "{rival} can overruff {card} with {by}." + _KEPT,
    Fate.BEATEN: "{card} runs into {rivals} {by}." + _KEPT,
}
_CONCEDED = {
    Link.ARMS: "That hands {rival} a trick, since {by} can then win one.",
    Link.DRAWS_TRUMPS: "Leading trumps can draw {rivals} {by}. After {wrong}, {rival} can ruff "
    "{led} with it.",
    Link.PLAYS_IT: "{rival} {has} no {led}{left}, so {wrong} gives away a ruff with {by}.",
    Link.RELEASES: "Parting with {wrong} weakens {whose} {led}, so that {rivals} {by} can take a "
    "trick.",
    Link.LETS_IT_WIN: "After {wrong}, {rival} can win this trick cheaply with {by}{instead}.",
}


def told(tricks: Sequence[Trick], voice: Voice) -> str:
    def result(winner: Seat) -> str:
        return f"{voice.who(winner)} win{'s' * (winner != voice.you)}"

    return "; ".join(f"{' '.join(trick.cards)} ({result(trick.winner)})" for trick in tricks)


def _how_it_wins(reason: Reason, card: Card, by: Card | None) -> str:
    right, law = reason.right, reason.right.start.law
    won, suit = right.trick_with(card), right.suit_of(card)
    if not won.led.bit & suit:
        return f" by ruffing {suit_word(law, won.led)}"
    if by and by.bit & suit and not by.bit & won.after.live and by not in won.cards:
        return f" once {by} has gone"
    theirs = sum(right.start.masks) & ~right.start.masks[reason.seat.slot]
    if (
        by
        and by.bit & law.trumps & ~suit
        and theirs & law.trumps
        and not won.after.live & law.trumps
    ):
        return " once the trumps have gone"
    is_led_to = won.plays[0][0] != reason.seat and bool(by and by.bit & suit & law.beaters[card])
    return f" when the others lead {suit_word(law, card)}" * is_led_to


def _of_the_card(reason: Reason, card: Card, cause: Cause, voice: Voice) -> dict[str, object]:
    right, start = reason.right, reason.right.start
    law, suit, won = start.law, right.suit_of(card), right.trick_with(card)
    theirs = sum(start.masks) & ~start.masks[reason.seat.slot]
    ruffing, rival = " by ruffing" * (not won.led.bit & suit), cause.rival
    wins_now = f"would win this trick{ruffing}"
    if not start.trick:
        wins_now = "wins if it is cashed now"
        if rival and cause.fate == Fate.RUFFED and won.card_of(rival).bit & suit:
            wins_now += f", while {voice.who(rival)} must still follow"
    later_winners = [trick.winner for trick in reason.wrong.played[:-1]]
    best = start.trick and law.winning_card(start.trick)
    is_under = best and (best.bit & suit or start.trick[0].bit & suit)
    wasted = f"wasted under {best}" if is_under else "thrown away"
    now = right.played[0]
    if (
        best
        and now.winner == reason.seat
        and not now.card_of(now.winner).bit & right.suit_of(now.led)
    ):
        wasted += f", where {right.choice} can ruff and take this trick"
    higher = law.beaters[card] & suit & theirs
    return {
        "cash": "win with" if higher else "cash",
        "it": f"{voice.whose(reason.seat)} {card}" if cause.link == Link.CALLS else card,
        "suit": suit_word(law, card),
        "higher": listed(cards_of(higher)),
        "chance": "the chance" if reason.seat in later_winners else "the lead",
        "beat": "beat" if cause.by and cause.by.bit & suit else "ruff",
        "ruffing": ruffing,
        "won_on": suit_word(law, won.led),
        "wins_now": wins_now,
        "wasted": wasted,
        "how": _how_it_wins(reason, card, cause.by),
    }


def _words(reason: Reason, cause: Cause, voice: Voice) -> dict[str, object]:
    wrong, right, law = reason.wrong, answer_word(reason.right.choice), reason.wrong.start.law
    lost = next((each for each in wrong.played if sum(each.after.split) == cause.lost_at), None)
    words = {
        **cause._asdict(),
        "right": right,
        "wrong": answer_word(wrong.choice),
        "who": voice.who(reason.seat),
        "whose": voice.whose(reason.seat),
        "rival": cause.rival and voice.who(cause.rival),
        "rivals": cause.rival and voice.whose(cause.rival),
        "has": "have" if cause.rival == voice.you else "has",
        "left": " left" * (wrong.start.live != law.pack and any(wrong.start.split)),
        "leader": lost and voice.who(lost.plays[0][0]),
        "instead": f", where {right} is high enough to stop that"
        if cause.by and right in cards_of(law.beaters[cause.by] & wrong.suit_of(cause.by))
        else f", which takes no trick in the line after {right}",
        "led": lost and suit_word(law, lost.led),
    }
    if cause.card:
        words |= _of_the_card(reason, cause.card, cause, voice)
        words["loss"] = _LOSSES[cause.fate].format(**words)
    return words


def _trumps_in_words(seat: Seat, line: Continuation, voice: Voice) -> str:
    def held(each: Seat) -> str:
        law = line.start.law
        hand = line.start.masks[each.slot]
        return " ".join(c for suit in law.ranked for c in suit if c.bit & hand & law.trumps)

    if not line.start.law.trumps:
        return f"In {answer_word(line.choice)} nobody can ruff."
    rivals = (f"{held(each) or 'none'} for {voice.who(each)}" for each in SEATS if each != seat)
    ours = f"trumps are {held(seat)}" if held(seat) else "hand has no trump"
    return f"In {answer_word(line.choice)} {voice.whose(seat)} {ours}, against {listed(rivals)}."


def _lead_in_words(reason: Reason, voice: Voice) -> str:
    right, wrong, seat = reason.right, reason.wrong, reason.seat
    good, bad = (each.played[0].winner for each in (right, wrong))
    if bad == seat:
        return (
            f"{wrong.choice} wins this trick, but having to lead next costs {voice.who(seat)} a "
            f"trick. {right.choice} leaves that to {voice.who(good)}."
        )
    led = suit_word(wrong.start.law, wrong.played[1].led)
    instead = "wins the trick" if good == seat else f"keeps {voice.who(bad)} off the lead"
    return (
        f"{wrong.choice} gives the lead to {voice.who(bad)}, who can do harm by leading {led}. "
        f"{right.choice} {instead}."
    )


def _pattern(reason: Reason, cause: Cause) -> str:
    if cause.fate == Fate.FORGONE and reason.right.start.to_play != reason.seat:
        return "{wrong} would have kept {who} from winning this trick."
    if cause.fate == Fate.FORGONE:
        return "{right} would win this trick. {wrong} lets {rival} have it, and gets nothing back."
    assert cause.link is not None
    if cause.fate == Fate.CONCEDED:
        return _CONCEDED[cause.link]
    return _CHOSEN[cause.fate] if cause.link == Link.PLAYS_IT else _LINKS[cause.link]


def cost_in_words(reason: Reason, voice: Voice, proviso: str = "") -> str:
    right, wrong = (answer_word(each.choice) for each in (reason.right, reason.wrong))
    who, most = voice.who(reason.seat), counted(reason.right.tricks, "trick")
    fewer = f"only {reason.wrong.tricks}" if reason.wrong.tricks else "none"
    if reason.measure == Yardstick.BEST_PLAY:
        takes = "take" if reason.seat == voice.you else "takes"
        return f"Under best play {who} {takes} {most} with {right}, and {fewer} with {wrong}."
    opening = f"{proviso}, with" if proviso else "With"
    return f"{opening} {right} {who} can force {most}, and with {wrong} {fewer}."


def cause_in_words(reason: Reason, voice: Voice) -> str:
    """Empty if there is no cause."""
    cause, lines = reason.cause, (reason.right, reason.wrong)
    if cause is None:
        return ""
    if cause.fate == Fate.TRUMPS:
        return " ".join(_trumps_in_words(reason.seat, each, voice) for each in lines)
    if cause.fate == Fate.LEAD:
        return _lead_in_words(reason, voice)
    words = _pattern(reason, cause).format(**_words(reason, cause, voice))
    return words if voice.names else words[0].upper() + words[1:]


def _line_in_words(reason: Reason, line: Continuation, voice: Voice) -> str:
    """Only its start, and of a choice before the first lead only its result."""
    winners, whose = line.winners(reason.seat), voice.whose(reason.seat)
    won = f"{whose} {listed(winners)} {'win' if winners[1:] else 'wins'}"
    result = won if winners else f"none of {whose} cards wins"
    if not are_plays(reason.right, reason.wrong):
        return f"In one line with {answer_word(line.choice)}, {result}."
    tricks = [" ".join(trick.cards) for trick in line.played]
    shown = tricks if len(tricks) <= _TRICKS_TOLD + 1 else [*tricks[:_TRICKS_TOLD], "and so on"]
    return f"After {line.choice}, play can go {', '.join(shown)}: {result}."


def why_in_words(reason: Reason, voice: Voice) -> str:
    """The cause, or else the two lines."""
    if reason.measure == Yardstick.BEST_PLAY:
        right, wrong = (answer_word(each.choice) for each in (reason.right, reason.wrong))
        return (
            f"Both {right} and {wrong} guarantee the same, so the gain with {right} depends on "
            "the others not ganging up."
        )
    lines = (_line_in_words(reason, each, voice) for each in (reason.wrong, reason.right))
    return cause_in_words(reason, voice) or " ".join(lines)


def in_words(reason: Reason, voice: Voice, proviso: str = "") -> str:
    return f"{cost_in_words(reason, voice, proviso)} {why_in_words(reason, voice)}"
