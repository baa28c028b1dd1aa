"""The pulls that a deal's tricks come to."""

from itertools import groupby

from threetwofive.analysis.reasons.voice import Voice
from threetwofive.common.wording import counted, listed
from threetwofive.spec import pulls
from threetwofive.spec.rules import Rules
from threetwofive.spec.seats import Split


def pulls_in_words(rules: Rules, tricks: Split, quotas: Split, voice: Voice) -> str:
    by_puller = groupby(pulls.schedule(rules, tricks, quotas), lambda debt: debt.puller)
    pull, _, _, from_ = pulls.words_for(rules)
    told = [
        f"{voice.who(puller)} {pull}s "
        + listed(f"{counted(cards, 'card')} {from_} {voice.who(of)}" for _, of, cards in debts)
        for puller, debts in by_puller
    ]
    return listed(told) or f"nobody {pull}s"
