"""The `trained` player."""

from importlib.util import find_spec
from random import Random

from threetwofive.analysis.players.base import Player
from threetwofive.analysis.trained.card_facts import card_question
from threetwofive.analysis.trained.early_facts import early_question
from threetwofive.analysis.trained.weights import Weights, load_weights, shipped_weights
from threetwofive.common.files import FilePath
from threetwofive.engine.phases import Phase
from threetwofive.engine.view import View
from threetwofive.solvers.search.selection import search_kind

_IS_BUILT = find_spec("threetwofive.analysis.trained._playouts") is not None


def is_compiled() -> bool:
    return _IS_BUILT and search_kind() != "reference"


def scored_plainly(weights: Weights, view: View) -> dict[str, int]:
    """A score for each choice, with one card standing for a run of equals."""
    if view.phase == Phase.PLAY:
        cards, question = card_question(view)
        return dict(zip(cards, weights.cards.scores(question), strict=True))
    choices, question = early_question(view)
    return dict(zip(choices, weights.early.scores(question), strict=True))


def scored(weights: Weights, view: View) -> dict[str, int]:
    if not is_compiled():
        return scored_plainly(weights, view)
    from threetwofive.analysis.trained.compiled import scored_quickly

    return scored_quickly(weights, view)


class Trained(Player):
    """Makes every choice with a network that learnt by self-play. `file` is one from `train`."""

    _own: Weights | None = None
    _name: str | None = None

    def __init__(self, file: FilePath | Weights | None = None, name: str | None = None) -> None:
        self._name = name
        self._own = file if file is None or isinstance(file, Weights) else load_weights(file)

    @property
    def weights(self) -> Weights:
        return self._own or shipped_weights()

    @property
    def name(self) -> str:
        """With other weights than those shipped, the name tells which."""
        return self._name or super().name + (f"-{self.weights.checksum[:8]}" if self._own else "")

    def _best(self, view: View, random: Random) -> str:
        scores = scored(self.weights, view)
        return max(scores, key=scores.__getitem__)

    name_trump = discard = settle_debt = pull = return_card = play_card = _best


def plays_cards_as_trained(player: Player) -> bool:
    """Whether the compiled loop may play its cards for it."""
    kind = type(player)
    is_trained = isinstance(player, Trained) and not player.is_always_asked
    return is_trained and kind.play_card is Trained.play_card and kind.choose is Player.choose
