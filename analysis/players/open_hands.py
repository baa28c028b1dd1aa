"""A player that sees every hand and plays `best_play`. It takes tricks, and ignores quotas."""

from random import Random

from threetwofive.analysis.players.simple import Simple
from threetwofive.engine.view import View
from threetwofive.solvers.search.answers import Ties, preference
from threetwofive.solvers.search.selection import fast_search
from threetwofive.spec.cards import cheapest_first


class OpenHands(Simple):
    """Until the first lead it chooses as `simple` does, from its own cards."""

    sees_all_hands = True

    def __init__(self, ties: Ties = Ties.NEXT) -> None:
        self.ties = ties

    @property
    def name(self) -> str:
        return "open" if self.ties == Ties.NEXT else "open-previous"

    def play_card(self, view: View, random: Random) -> str:
        assert view.open_hands is not None
        position = view.position_with(view.open_hands)
        search, prefers = fast_search("The open player"), preference(position, self.ties)
        return max(
            sorted(position.legal_cards(), key=cheapest_first),
            key=lambda card: prefers(search.best_play(position.following(card), self.ties)),
        )
