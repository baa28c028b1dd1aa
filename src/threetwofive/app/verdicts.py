"""The checker's report in a household's words, with each counterexample laid on the table."""

from functools import partial

from threetwofive.app.messages import in_app
from threetwofive.app.questions import stated_json
from threetwofive.common.frozen import Json
from threetwofive.common.messages import ClauseName, Message, Term
from threetwofive.common.wording import listed
from threetwofive.display.checks import redeal_text
from threetwofive.display.option_words import settings_words
from threetwofive.display.scenes import around, pack_of
from threetwofive.display.screen import trump_words
from threetwofive.engine.exchanges import law_of_pulls
from threetwofive.engine.returns import barred_returns
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.checker.report import Report
from threetwofive.solvers.checker.verdicts import CheckResult, Status
from threetwofive.solvers.checker.witnesses import Witness
from threetwofive.spec.cards import Card, set_of
from threetwofive.spec.clause import Clause
from threetwofive.spec.rules import DROP, Rules
from threetwofive.spec.seats import Seat

_MOST_REPAIRS = 6


def _scene(rules: Rules, witness: Witness) -> Json | None:
    """The one hand that it speaks of, with any cards just pulled or already on the table."""
    facts = witness.facts
    pulled, trick = facts.get("pulled", ()), facts.get("trick", ())
    hand = [*(facts.get("hand") or facts.get("cards") or ()), *pulled]
    if not hand:
        return None
    law = law_for(rules, facts.get("trump"))
    players = law.turns[Seat.FIVE][len(law.order) - len(trick) :] if trick else ()
    seats: list[Json] = [
        {
            "seat": seat,
            "name": "A rival",
            "note": "",
            "cards": [],
            "hidden": len(hand) - len(pulled),
        }
        for seat in around(law, Seat.FIVE)
    ]
    held = [card for card in hand if card not in facts.get("returned", ())]
    seats[0] |= {"name": "The hand in question", "cards": held, "hidden": 0}
    return {
        "pack": pack_of(law),
        "seats": seats,
        "trick": {"plays": list(zip(players, trick, strict=True)), "winner": ""} if trick else None,
        "facts": [trump_words(law.trump)] * bool(law.trump),
        "onTurn": None,
        "playable": [],
        "marks": dict.fromkeys(pulled, "pulled"),
    }


def _barred(rules: Rules, witness: Witness) -> dict[Card, Clause[...]]:
    """For a hand that is stuck, the clause that bars each card."""
    facts = witness.facts
    law, seat = law_for(rules, facts.get("trump")), facts.get("seat") or Seat.FIVE
    hand, gone = set_of(facts.get("hand", ())), set_of(facts.get("returned", ()))
    if "pulled" in facts:
        pulled = set_of(facts["pulled"])
        return barred_returns(law_of_pulls(law), seat, (hand | pulled) & ~gone, pulled & ~gone)
    if "trick" not in facts:
        return {}
    played = (*facts.get("earlier", ()), *facts["trick"])
    return law.barred(
        seat, hand, facts["trick"], law.duties.history(set_of(played), set_of(played[:1]))
    )


def _why_stuck(rules: Rules, check: CheckResult) -> dict[str, list[Card]]:
    """The cards that each sentence of the rulebook bars."""
    cards: dict[str, list[Card]] = {}
    if check.witness and check.name in ("card-is-playable", "return-exists"):
        for card, clause in _barred(rules, check.witness).items():
            cards.setdefault(clause.sentence(rules), []).append(card)
    return cards


def _causes(report: Report, quoted: set[str]) -> list[str]:
    """An own rule goes by its sentence, and is no news once the stuck hand has quoted it."""
    says = {rule.name: rule.sentence for rule in report.rules.own}
    causes = (
        f"The cause is {listed(map(partial(_in_words, report.rules), names)) or 'the usual rules'}"
        f"{' together' * (len(names) > 1)}."
        for names in (conflict.rules for conflict in report.conflicts)
        if not (names and all(says.get(name) in quoted for name in names))
    )
    return list(dict.fromkeys(causes))


def _in_words(rules: Rules, setting: str) -> str:
    says = {rule.name: f"“{rule.sentence.removesuffix('.')}”" for rule in rules.own}
    name, _, dropped = setting.partition("=")
    if name == DROP:
        return f"no rule {listed((says[each] for each in dropped.split(',')), 'or')}"
    return says.get(setting) or settings_words([setting])


def _quoting(rules: Rules, remark: str) -> str:
    """A player knows a rule by its sentence, and has never seen its name."""
    says = {clause.name: clause.sentence(rules).removesuffix(".") for clause in rules.clauses}

    def quoted(term: Term) -> object:
        return f"“{says[term.name]}”" if isinstance(term, ClauseName) else term

    return in_app(Message(remark).worded(quoted))


def _repair(rules: Rules, settings: tuple[str, ...]) -> Json:
    words = listed(_in_words(rules, each) for each in settings)
    repaired = rules.setting(dict(each.split("=", 1) for each in settings))
    return {"words": f"Play with {words}", "rules": stated_json(repaired)}


def _headline(report: Report) -> str:
    if report.sound and report.may_not_end:
        return "These rules are sound, but matches may not end."
    if report.sound:
        return "These rules are sound."
    if any(verdict.status == Status.FAILS for verdict in report.checks):
        return "These rules are not sound."
    return "These rules are not known to be sound: a check could not be decided."


def verdict_json(report: Report) -> Json:
    rules = report.rules
    faults = [
        (each.witness, each.reason or each.sentence, _why_stuck(rules, each))
        for each in report.checks
        if not each.holds
    ]
    faults += [(clash.witness, "", {}) for clash in report.clashes if clash.witness]
    return {
        "isSound": report.sound,
        "headline": _headline(report),
        "examples": [
            {
                "text": in_app(shown.sentence if shown else text),
                "scene": shown and _scene(rules, shown),
                "barred": [f"Not {listed(cards, 'or')}: {why}" for why, cards in stuck.items()],
            }
            for shown, text, stuck in faults
        ],
        "conflicts": _causes(report, {why for *_, stuck in faults for why in stuck}),
        "repairs": [_repair(rules, each) for each in report.repairs[:_MOST_REPAIRS]],
        "remarks": [
            *(_quoting(rules, each) for each in report.concerns),
            *map(redeal_text, filter(None, [report.redeal])),
        ],
    }
