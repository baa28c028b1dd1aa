"""A process for one piece of long work, which it reads from the server and reports back on."""

import json
import os
import pickle
import sys

from threetwofive.analysis.processes import serve_parent
from threetwofive.common.frozen import Json

_NICENESS = 10


def _tell(state: Json) -> None:
    try:
        print(json.dumps(state), flush=True)
    except BrokenPipeError:
        os._exit(1)  # The server is gone. A usual exit would try to write again, and complain.


def main() -> None:
    serve_parent(int(sys.argv[1]))
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    pickle.load(sys.stdin.buffer).do(_tell)


if __name__ == "__main__":
    main()
