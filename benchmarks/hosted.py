"""The built site's speed in Chromium: python benchmarks/hosted.py build/site

Chromium's own throttle spares workers, which do all the work here. So the processor is slowed by
pausing the browser's processes for three quarters of the time.
"""

import argparse
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from hosting import Host, in_a_worker
from playwright.sync_api import Browser, Page, sync_playwright

SLOWING, SLICE, ROUNDS = 4, 0.005, 3
TABLES = """
import time
import threetwofive as ttf
from threetwofive.solvers.search.selection import current_search

def seconds_for_tables():
    deals = list(ttf.deal(500, seed=1))
    current_search().kernel.forget()
    start = time.perf_counter()
    for deal in deals:
        ttf.solve(deal, only="guaranteed")
    return time.perf_counter() - start
"""


@contextmanager
def slowed(times: int) -> Iterator[None]:
    def pause_and_resume() -> None:
        while times > 1 and not is_done.is_set():
            browser = psutil.Process().children(recursive=True)
            for _ in range(10):
                for act, slices in (("suspend", times - 1), ("resume", 1)):
                    for process in browser:
                        with suppress(psutil.Error):
                            getattr(process, act)()
                    time.sleep(SLICE * slices)

    is_done = threading.Event()
    (thread := threading.Thread(target=pause_and_resume)).start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


def to_the_first_card(page: Page, link: str) -> tuple[float, float]:
    """The seconds until the first screen shows, and until a card of a new match can be played."""
    start = time.perf_counter()
    page.goto(link, wait_until="commit")
    (begin := page.get_by_role("button", name="Start a match")).wait_for()
    shown = time.perf_counter()
    begin.dispatch_event("click")
    card = page.locator("#play .ttf-near [aria-disabled=false]")
    (choice := page.locator("#play .choices > *")).or_(card).first.wait_for()
    if not card.count():
        choice.first.dispatch_event("click")
    card.first.wait_for()
    return shown - start, time.perf_counter() - start


def visits(browser: Browser, host: Host, times: int) -> list[float]:
    context = browser.new_context(reduced_motion="reduce")
    context.set_default_timeout(300_000)
    with slowed(times):
        first = to_the_first_card(page := context.new_page(), host.link)
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    page.close()
    with slowed(times):
        later = to_the_first_card(context.new_page(), host.link)
    context.close()
    return [*first, *later]


def times_native(page: Page) -> float:
    exec(TABLES, native := {})
    pairs = [
        (in_a_worker(page, TABLES, "seconds_for_tables()"), native["seconds_for_tables"]())
        for _ in range(2 * ROUNDS)
    ]
    in_the_site, natively = map(min, zip(*pairs, strict=True))
    return in_the_site / natively


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, nargs="?", default="build/site")
    with Host(parser.parse_args().site) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(service_workers="block")
        to_the_first_card(page, host.link)
        print(f"{sum(size for *_, size in host.sent) / 1e6:.2f} MB come before the first card.")
        print(f"A table takes {times_native(page):.2f} times its native time.")
        page.close()
        print("Slowed  First visit: screen  card   Later visit: screen  card")
        for times in (1, SLOWING):
            rounds = [visits(browser, host, times) for _ in range(ROUNDS)]
            seconds = map(median, zip(*rounds, strict=True))
            print("{:6} {:20.1f} {:5.1f} {:21.1f} {:5.1f}".format(times, *seconds), flush=True)


if __name__ == "__main__":
    main()
