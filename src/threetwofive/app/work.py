"""Long work, and the doing of one piece of it, wherever that is."""

import warnings
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from threetwofive.app.messages import in_app, refusal_json
from threetwofive.common.errors import InputNote, ThreeTwoFiveError
from threetwofive.common.frozen import Json

_SECONDS_BETWEEN_REPORTS = 0.1


class Work(NamedTuple):
    """The function is called with a way to tell its progress, and then the arguments."""

    function: Callable[..., Json]
    arguments: tuple[Any, ...]
    #: Work with the same key gives the same result, so it is shared and remembered.
    key: str
    is_remembered: bool = True  # Not if it writes a file, which may since have been deleted.

    def do(self, tell: Callable[[Json], None]) -> None:
        """Tells each state in turn: `done` and `total`, and at last a `result` or an `error`."""
        last = 0.0

        def progress(done: int, total: int | None) -> None:
            nonlocal last
            if monotonic() - last > _SECONDS_BETWEEN_REPORTS:
                last = monotonic()
                tell({"done": done, "total": total})

        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("default", InputNote)
            try:
                result = self.function(progress, *self.arguments)
            except ThreeTwoFiveError as error:
                tell(refusal_json(error))
            else:
                warned = (each.message for each in caught)
                notes = [in_app(each.message) for each in warned if isinstance(each, InputNote)]
                tell({"result": {"notes": notes, **result}})


def passing_failure(why: str) -> Json:
    """Nothing was wrong with the question, so the page offers to ask it again."""
    return {"error": why, "mayPass": True}
