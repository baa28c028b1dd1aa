"""A record as a typed evening, which reads back as the same record."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from threetwofive.common.errors import InputError
from threetwofive.common.wording import counted
from threetwofive.engine.deal import Deal
from threetwofive.engine.events import BLANK, Claimed, Forgotten, Held, Move, ToldTrick, Turned
from threetwofive.engine.match import Match
from threetwofive.engine.passages import Passage
from threetwofive.formats.evenings.names import written_name
from threetwofive.formats.evenings.seatings import players_line
from threetwofive.formats.evenings.typed import is_sorted
from threetwofive.formats.notation.events import card_text
from threetwofive.formats.notation.hands import hand_text
from threetwofive.formats.records import Record
from threetwofive.formats.referee import Dealing, dealings_in
from threetwofive.formats.rulesets import load_rules
from threetwofive.formats.stated_rules import rules_to_use
from threetwofive.spec.cards import HAND_SIZE, Trump, cards_of
from threetwofive.spec.phases import DECLINE, OWE, PAY, PULL, PULLING_PHASES, REDEAL, STOP, Phase
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import SEATS, PerSeat, Seat, Split


def _rule_lines(rules: Rules) -> Iterator[str]:
    """They never name a file, so that the text stands alone."""
    usual, base = load_rules().settings(), load_rules().name
    changes = [
        f"{name}={value}" for name, value in rules.settings().items() if value != usual[name]
    ]
    try:
        is_named = rules_to_use(None, rules.name, "") == (rules, [])
    except InputError:
        is_named = False
    yield f"Rules: {rules.name if is_named else ' '.join([base, *changes])}"
    for rule in () if is_named else rules.own:
        yield f"Own rule: {json.dumps(rule.to_json(), ensure_ascii=False)}"


def _by_name(match: Match, counts: Split) -> str:
    seats = {name: seat for seat, name in match.sheet.next_names.items()}
    return ", ".join(str(counts[seats[name].slot]) for name in match.names)


def _shuffle_lines(passages: Sequence[Passage], names: PerSeat[str]) -> Iterator[str]:
    deal = passages[0].before.told(passages[0].event)
    held = next((each.event.masks for each in passages if isinstance(each.event, Held)), (0, 0, 0))
    for seat, dealt, hand in zip(SEATS, deal.dealt, held, strict=True):
        cards = list(filter(None, dealt))
        if seat == Seat.FIVE and 0 < len(cards) < HAND_SIZE:
            yield f"First {'five' if len(cards) == 5 else len(cards)}: {' '.join(cards)}"
        elif cards:
            yield f"Dealt to {names[seat]}{' in order' * is_sorted(cards)}: {' '.join(cards)}"
        if hand.bit_count() > len(cards):
            yield f"Dealt to {names[seat]}: {hand_text(hand)}"
    if deal.kitty and (pack := deal.events[0]) and isinstance(pack, Move) and pack.choice:
        yield f"Kitty: {' '.join(pack.choice.split()[len(SEATS) * HAND_SIZE :])}"


def _call_lines(passages: Sequence[Passage], end: Deal) -> Iterator[str]:
    moves = [each.event for each in passages if isinstance(each.event, Move)]
    turned = [each.event for each in passages if isinstance(each.event, Turned)]
    for call in (move.choice for move in moves if move.phase == Phase.TRUMP and move.choice):
        trump = end.law.trump.word if end.law.trump else ""
        yield f"Trump: {f'{trump} (declined)'.strip() if call == DECLINE else Trump(call).word}"
    drawn = [move.choice for move in moves if move.phase == Phase.TURN_UP and move.choice]
    drawn += [
        card for each in turned for card in filter(None, cards_of(each.shown) or [each.drawn])
    ]
    discards = [move.choice for move in moves if move.phase == Phase.DISCARD and move.choice]
    yield from [f"Turned up: {' '.join(drawn)}"] * bool(drawn)
    yield from [f"Discards: {' '.join(discards)}"] * bool(discards)


def _pull_lines(passages: Sequence[Passage], names: PerSeat[str]) -> Iterator[str]:
    """A word is written only where the cards pulled do not show it."""
    pulling = [each for each in passages if each.before.debts and isinstance(each.event, Move)]
    for (puller, victim), run in groupby(pulling, lambda each: each.before.debts[0][:2]):
        by, of, steps = names[puller], names[victim], list(run)
        made = [each.event for each in steps if isinstance(each.event, Move)]
        course = steps[0].before.law.course
        taken, back = ([m.choice for m in made if m.phase == each] for each in course.exchange)
        told = len(taken) if Move(Phase.PULL) not in made else made.count(Move(Phase.PULL, PULL))
        for at, card in enumerate(taken[:told]):
            returned = "".join(f", returns {each}" for each in back[at : at + 1] if each)
            if course.has_gifts:
                yield f"{by} gives {card or BLANK} to {of}, gets {(*back, None)[at] or BLANK}"
            else:
                yield f"{by} pulls {card or BLANK} from {of}{returned}"
        last = next((m.choice for m in reversed(made) if m.phase in PULLING_PHASES), None)
        words = {
            OWE: f"{of} owes {by} {counted(steps[0].before.debts[0].cards, 'trick')}",
            PAY: f"{of} pays {by}",
            PULL: f"{by} sets out to pull",
            STOP: f"{by} stops",
        }
        yield from [words[last]] if last in words else []


def _play_lines(dealing: Dealing, names: PerSeat[str]) -> Iterator[str]:
    cards: list[str] = []
    for _, event, _, after in dealing.replay.passages:
        if isinstance(event, Move) and event.phase == Phase.PLAY and event.choice:
            cards.append(event.choice)
        if cards and not after.trick:
            yield " ".join(cards)
            cards = []
        match event:
            case ToldTrick(told, _, winner) if winner:
                yield f"{' '.join(map(card_text, told))}, {names[winner]} wins"
            case Claimed(seat):
                yield f"{names[seat]} claims the rest"
            case Forgotten(split, leader) if event.tricks < HAND_SIZE:
                counts = _by_name(dealing.before, split)
                yield f"Earlier tricks: {counts}, then {names[leader]} leads"
            case Forgotten(split):
                yield f"Tricks: {_by_name(dealing.before, split)}"
                yield from [f"Last trick: {names[event.last]}"] if event.last else []
    yield from [" ".join(cards)] * bool(cards)


def _deal_lines(dealing: Dealing) -> Iterator[str]:
    match, (passages, end, _), _ = dealing
    names = PerSeat(map(written_name, match.sheet.next_names.in_order))
    yield from ("", f"Deal {match.deal_number}", *_shuffle_lines(passages, names))
    call, pulls = _call_lines(passages, end), _pull_lines(passages, names)
    yield from (*pulls, *call) if end.law.course.stages[0] == Phase.PULL else (*call, *pulls)
    yield from _play_lines(dealing, names)
    if end.phase == Phase.REDEAL:
        yield f"{names[end.asked]} may ask for a new deal"
    if passages[-1].event == Move(Phase.REDEAL, REDEAL) and (seat := passages[-1].before.to_move):
        yield f"{names[seat]} asks for a new deal"
    elif end.phase != Phase.OVER:
        yield "Annulled" if end.phase == Phase.SHUFFLE else "Unfinished"


def evening_text(record: Record) -> str:
    """The record must be legal."""
    draws = [move.choice for move in record.moves[:1] if isinstance(move, Move) and move.choice]
    seats = list(map(Seat, draws[0].split())) if draws else SEATS
    lines = [players_line(record.names, seats), *_rule_lines(record.rules)]
    if record.seed or set(record.players) != {"human"}:
        lines += [
            f"Played by: {', '.join(map(written_name, record.players))}",
            f"Seed: {record.seed}",
        ]
    lines += (f"Given shuffle: {pack}" for pack in record.packs)
    if record.start.deals and (totals := record.start.totals):
        lines.append(f"Totals: {', '.join(str(totals[seat.slot]) for seat in seats)}")
    lines += (line for dealing in dealings_in(record) for line in _deal_lines(dealing))
    return "\n".join([*lines, ""])
