"""What a web worker calls, in place of the server's routes. Each function gives JSON as text."""

import json
import pickle
import warnings
from base64 import b64decode, b64encode
from collections.abc import Callable

from threetwofive.app.lanes import LANES, asked_in, lane_of
from threetwofive.app.messages import refusal_json
from threetwofive.app.store import Store
from threetwofive.app.work import Work
from threetwofive.common.errors import InputNote, ThreeTwoFiveError
from threetwofive.common.frozen import Json
from threetwofive.common.safe_files import made_folder


def _or_what_it_needs(reply: Callable[[], Json]) -> str:
    """A library is fetched when it is first missed, and then the page asks again."""
    try:
        return json.dumps(reply())
    except ModuleNotFoundError as error:
        return json.dumps({"needs": (error.name or "").partition(".")[0]})


class Answering:
    def __init__(self, folder: str, tell: Callable[[str], None]) -> None:
        """`tell` is given the progress of long work."""
        warnings.simplefilter("ignore", InputNote)  # A page is told of them, not the console.
        self._store, self._tell = Store(folder), tell
        for shelf in self._store.shelves:  # Work may be given a place by another worker.
            made_folder(shelf.folder)

    def question(self, name: str, body: str) -> str:
        return _or_what_it_needs(lambda: self._reply(name, body))

    def work(self, pickled: str) -> str:
        """Some that `question` gave, in another worker of the same page."""
        return _or_what_it_needs(lambda: self._result(pickle.loads(b64decode(pickled))))

    def _reply(self, name: str, body: str) -> Json:
        try:
            answer = LANES[lane_of(name)][name](self._store, asked_in(name, body.encode()))
        except ThreeTwoFiveError as error:
            return {"answer": refusal_json(error)}
        if not isinstance(answer, Work):
            return {"answer": answer}
        pickled = b64encode(pickle.dumps(answer)).decode()
        return {
            "work": {"key": answer.key, "isRemembered": answer.is_remembered, "pickled": pickled}
        }

    def _result(self, work: Work) -> Json:
        last: Json = {}

        def tell(state: Json) -> None:
            if "done" in state:
                self._tell(json.dumps(state))
            else:
                last.update(state)

        work.do(tell)
        return {"answer": last}
