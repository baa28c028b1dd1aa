"""Results draw themselves, and the table to explore works in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from generators import DATA, DEAL
from playwright.sync_api import expect

import threetwofive as ttf

RULES = ttf.Rules(name="<b>ours</b>")
ENDING = "5:AJ.K.Q.- 3:K9.Q.A.- 2:Q.A.J9.- trump:S"
RESULTS = {
    "rules": lambda: RULES,
    "position": lambda: ttf.position(DEAL, rules=RULES),
    "solution": lambda: ttf.solve(ENDING, rules=RULES),
    "trump table": lambda: ttf.solve(DEAL, rules=RULES, only="guaranteed"),
    "review": lambda: ttf.review(ENDING, "JS", rules=RULES),
    "returns": lambda: ttf.returns("AKQ9.A8.KJ.T9", "KH", rules=RULES),
    "sheet": lambda: ttf.score("7,1,2", rules=RULES),
    "match": lambda: ttf.play(seed=1, rules=RULES),
    "report": lambda: ttf.check(RULES.setting({"keep": 3})),
    "differences": lambda: ttf.differ(RULES, "pagat"),
    "advice": lambda: ttf.advise("trump", "AKQJ.8..", samples=2, rules=RULES),
    "study": lambda: ttf.compare(RULES, "pagat", deals=4, jobs=1),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_draws_itself_and_keeps_a_name_as_text(name):
    html = RESULTS[name]()._repr_html_()
    assert "&lt;b&gt;ours&lt;/b&gt;" in html
    assert "<table>" in html or 'class="ttf-card' in html or "<ul>" in html


def test_puzzles_draw_themselves_with_the_answers_folded():
    made = ttf.puzzles(verify=DATA / "puzzles-v1.json")
    assert made._repr_html_().count('class="ttf-position"') == len(made)
    assert "<details>" in made[0]._repr_html_()


def test_the_values_on_the_table_are_those_of_solve():
    table = ttf.explore(ENDING)
    for card in ("JS", "QS"):
        solution = ttf.solve(table.position)
        seat = table.position.to_play
        assert table.table["cards"] == {
            v.card: [v.guaranteed, v.best_play[seat]] for v in solution.cards
        }
        table.play(card)
    with pytest.raises(ttf.IllegalMoveError):
        table.play("AD")


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on loopback, with a notebook that explores the ending."""
    cell = nbformat.v4.new_code_cell(f"import threetwofive as ttf\nttf.explore({ENDING!r})")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "a.ipynb")
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    env = {**os.environ, **dict.fromkeys(folders, str(tmp_path / "state"))}
    env["JUPYTER_TOKEN"] = secrets.token_hex(16)
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    flags += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags],
        cwd=tmp_path,
        env=env,
        stderr=subprocess.DEVNULL,
    )
    try:
        while not (
            started := [f for f in tmp_path.glob("state/jpserver-*.json") if f.stat().st_size]
        ):
            assert server.poll() is None, "JupyterLab did not start."
            time.sleep(0.2)
        address = json.loads(started[0].read_text())["url"]
        yield f"{address}lab/tree/a.ipynb?token={env['JUPYTER_TOKEN']}"
    finally:
        server.terminate()
        server.wait()


@pytest.mark.slow
def test_exploring_in_jupyterlab(browser, lab):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(120_000)
    page.goto(lab)
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    page.locator(".jp-Notebook .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    table = page.locator(".ttf-explorer")
    table.wait_for()
    notation, best = table.locator("code"), ttf.solve(ENDING)
    value = next(value for value in best.cards if value.card == "JS")
    shown = table.locator('.ttf-slot:has([data-card="JS"]) small')
    expect(shown).to_have_text([str(value.guaranteed), str(value.best_play[5])])
    table.locator('button[data-card="JS"]').click()
    expect(notation).to_contain_text("trick:JS")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/explore.png")
    table.get_by_text("Undo").click()
    expect(notation).to_have_text(str(best.position))
    table.get_by_text("Play the best line").click()
    split = "-".join(map(str, best.best_play.tricks.values()))
    expect(table).to_contain_text(
        f"The deal is over. Seats 5-3-2: guaranteed {split}", timeout=60_000
    )
    table.get_by_role("button", name="hearts", exact=True).click()
    expect(notation).to_have_text(str(ttf.position(ENDING, trump="H")))
