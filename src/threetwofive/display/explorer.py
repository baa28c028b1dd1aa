"""A table in Jupyter on which every legal card shows its exact value."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from threetwofive.common.errors import InputError
from threetwofive.common.frozen import Json
from threetwofive.display.html import asset
from threetwofive.display.notebook import as_html
from threetwofive.display.positions import setting_text, split_text, turn_text
from threetwofive.engine.notation.positions import read_position
from threetwofive.engine.position import Position
from threetwofive.solvers.search.answers import Ties
from threetwofive.solvers.search.selection import current_search
from threetwofive.solvers.search.solving import best_line, card_values
from threetwofive.spec.cards import cards_of
from threetwofive.spec.trumps import nameable_trumps


class Explorer(anywidget.AnyWidget):  # type: ignore[misc]
    """The browser only draws `table` and sends back clicks, which call the methods here."""

    _esm = asset("cards.js") + asset("explore.js")
    _css = asset("cards.css") + asset("explore.css")
    table = traitlets.Dict().tag(sync=True)

    def __init__(self, start: Position, ties: Ties) -> None:
        super().__init__()
        self._ties, self._path = ties, [start]
        self.on_msg(self._clicked)
        self._draw()

    @property
    def position(self) -> Position:
        """The position now on the table."""
        return self._path[-1]

    def play(self, card: str) -> None:
        self._path.append(self.position.play(card))
        self._draw()

    def play_best(self) -> None:
        """Play the next card of the best line."""
        for card in best_line(current_search(), self.position, self._ties).line[:1]:
            self.play(card)

    def undo(self) -> None:
        del self._path[max(len(self._path) - 1, 1) :]
        self._draw()

    def change_trump(self, trump: str) -> None:
        """Start again under another trump."""
        self._path = [read_position(self._path[0], self.position.rules, trump)]
        self._draw()

    def _clicked(self, widget: object, click: Json, buffers: object) -> None:
        actions: dict[str, Callable[..., None]] = {
            "play": self.play,
            "best": self.play_best,
            "undo": self.undo,
            "trump": self.change_trump,
        }
        try:
            actions[click["action"]](*click["arguments"])
        except InputError as error:
            self._draw(str(error))

    def _draw(self, refusal: str = "") -> None:
        position, search = self.position, current_search()
        seat = position.to_play
        values = () if position.is_over else card_values(search, position, self._ties)
        sure, best = search.guarantees(position), search.best_play(position, self._ties)
        self.table = {
            "notation": str(position),
            "setting": setting_text(position),
            "status": refusal or turn_text(position),
            "values": f"Seats 5-3-2: guaranteed {split_text(sure)}, best play {split_text(best)}.",
            "seats": [
                {"seat": each, "won": position.won[each], "cards": position.hands[each]}
                for each in position.order
            ],
            "on_turn": None if position.is_over else seat,
            "cards": {card: [least, split[seat]] for card, least, split in values},
            "trick": self._cards_on_the_table(),
            "trump": position.trump,
            "trumps": [[trump, trump.word] for trump in nameable_trumps(position.rules)],
            "can_undo": len(self._path) > 1,
            # Even a refusal that is repeated must reach the browser as a change.
            "drawn": self.table.get("drawn", 0) + 1,
        }

    def _cards_on_the_table(self) -> list[tuple[str, str]]:
        """The trick in progress, or else the one just won."""
        now, before = self.position, self._path[max(len(self._path) - 2, 0)]
        if now.trick or not before.trick:
            return list(zip(now.law.turns[now.leader], now.trick, strict=False))
        last = cards_of(sum(before.masks) & ~sum(now.masks))
        return list(zip(now.law.turns[before.leader], before.trick + last, strict=True))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A notebook that is read without a kernel shows the position instead.
        data, metadata = super()._repr_mimebundle_(**options)
        return {
            **data,
            "text/html": as_html(self.position),
            "text/plain": repr(self.position),
        }, metadata
