"""How long the app takes to value the cards of a full deal: python benchmarks/app.py

Each request goes to a running server, and is timed beside the same values worked out in this
process. The requests are then repeated while a comparison of rules keeps every core busy.
"""

import json
import subprocess
import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.request import ProxyHandler, Request, build_opener

import threetwofive as ttf
from threetwofive.common.frozen import Json

DEALS, PROMPT = 200, 0.2
_OPENER = build_opener(ProxyHandler({}))


def asked(link: str, question: str, **content: object) -> Json:
    body, headers = json.dumps(content).encode(), {"Content-Type": "application/json"}
    with _OPENER.open(Request(f"{link}api/{question}", body, headers)) as response:
        answer: Json = json.load(response)
    return answer


def report(label: str, link: str, seed: int) -> None:
    served, direct = [], []
    for position in ttf.deal(DEALS, seed=seed, trump="S"):
        start = perf_counter()
        asked(link, "values", position=str(position))
        served.append((middle := perf_counter()) - start)
        ttf.solve(position)
        direct.append(perf_counter() - middle)
    print(
        f"{label}: median {1000 * median(served):.0f} ms, "
        f"99th percentile {1000 * quantiles(served, n=100)[-1]:.0f} ms, "
        f"{sum(each < PROMPT for each in served) / DEALS:.1%} within {1000 * PROMPT:.0f} ms, "
        f"{sum(served) / sum(direct):.2f} times the time of solve()"
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        flags = ["serve", "--no-browser", "--port", "0", "--data", folder]
        command = [sys.executable, "-m", "threetwofive", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                link = server.stdout.readline().split()[-1]
                report("Idle", link, seed=1)
                job = asked(link, "compare", other="pagat")["job"]
                while not asked(link, "job", job=job)["total"]:
                    sleep(0.1)
                report("During a comparison", link, seed=2)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
