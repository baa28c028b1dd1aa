"""Draw the README's picture of the app, docs/app.png. Run it with `make picture`."""

import shutil
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright
from serving import Served

import threetwofive as ttf
from threetwofive.formats.records import Record

PICTURE = Path(__file__).parent.parent / "docs" / "app.png"
SOLVED = {"position": "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8", "trump": "S"}
SEED, MOVES = 12, 3
_STYLE = """<style>
body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 16px; background: #fff; }
figure { margin: 0; font: 600 18px system-ui, sans-serif; text-align: center; }
img { display: block; width: 360px; margin: 0 0 8px; border: 5px solid #222; border-radius: 1em; }
</style>"""


def show_a_match(page: Page, app: Served) -> None:
    (folder := app.folder / "matches").mkdir(exist_ok=True)
    players = ("human", "trained", "trained")
    Record(ttf.rules(), ("Asha", "Bot A", "Bot B"), players, SEED).save(folder / "shown.json")
    page.goto(f"{app.link}#play?match=shown")
    for move in range(MOVES + 1):
        page.locator("#play .status:not(:empty)").wait_for()
        page.get_by_role("button", name="Hint").click()
        (star := page.locator('#play :is(.is-suggested, [data-mark="hint"])')).wait_for()
        if move < MOVES:
            star.click()


def show_a_score_sheet(page: Page, app: Served) -> None:
    sheet = app.ask("new-sheet", names=["Asha", "Bela", "Chet"])["sheet"]
    for tricks in (["7", "2"], ["2", "4"]):
        facts = app.ask("sheet-step", sheet=sheet)["facts"]
        app.ask("sheet-step", sheet=sheet, facts={**facts, "tricks": tricks})
    page.goto(f"{app.link}#score?sheet={sheet}")
    page.get_by_text("How many tricks").wait_for()


def show_a_solution(page: Page, app: Served) -> None:
    page.goto(f"{app.link}#solve?{urlencode(SOLVED)}")
    page.get_by_text("No card does better").first.wait_for()


SHOWN = {
    "Play a match": show_a_match,
    "Keep score with real cards": show_a_score_sheet,
    "Solve a deal": show_a_solution,
}


def draw(app: Served) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        figures = []
        for caption, show in SHOWN.items():
            show(page := browser.new_page(viewport={"width": 360, "height": 640}), app)
            page.mouse.move(0, 0)
            source = f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"
            figures.append(f'<figure><img src="{source}">{caption}</figure>')
        page = browser.new_page()
        page.set_content(f"<!doctype html>{_STYLE}{''.join(figures)}")
        page.locator("body").screenshot(path=PICTURE)


def main() -> None:
    with TemporaryDirectory() as folder, Served(Path(folder)) as app:
        draw(app)


if __name__ == "__main__":
    main()
