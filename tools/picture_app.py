"""Draw the README's picture of the app, docs/app.png. Run it with `make picture`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright
from serving import Served

PICTURE = Path(__file__).parent.parent / "docs" / "app.png"
SHOWN = {"position": "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8", "trump": "S"}
#: What each label points at, its words, and the side of that thing on which it stands.
LABELS = [
    ("nav", "The screens", "left"),
    ("#solve .ttf-right .ttf-slot", "Trumps come first, and are marked", "below"),
    ("#solve .ttf-near .ttf-slot:last-child small", "Card values", "right"),
    (
        "#solve .ttf-table + * > :last-child",
        "Tap a card to play it, or step through the play",
        "right",
    ),
]
_LABELLING = """(labels) => labels.forEach(([selector, words, side]) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const label = document.body.appendChild(document.createElement("div"));
    label.textContent = { left: `${words} →`, right: `← ${words}`, below: `↑ ${words}` }[side];
    Object.assign(label.style, {
        position: "absolute", padding: "2px 8px", borderRadius: "6px", fontSize: "14px",
        fontWeight: 600, background: "#c2185b", color: "#fff", whiteSpace: "nowrap",
    });
    const left = { left: box.left - label.offsetWidth - 8, right: box.right + 8, below: box.left };
    const middle = (box.top + box.bottom - label.offsetHeight) / 2;
    const top = side === "below" ? box.bottom - 32 : middle;
    Object.assign(label.style, { left: `${left[side]}px`, top: `${top}px` });
})"""


def draw(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 880})
        page.goto(f"{link}#solve?{urlencode(SHOWN)}")
        page.locator("[data-trump=C]").wait_for()
        page.get_by_text("No card does better").first.wait_for()
        page.evaluate(_LABELLING, LABELS)
        page.screenshot(path=PICTURE)


def main() -> None:
    with TemporaryDirectory() as folder, Served(Path(folder)) as app:
        draw(app.link)


if __name__ == "__main__":
    main()
