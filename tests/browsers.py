"""Fixtures for the tests that drive a real browser."""

import os
import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
_PATIENCE = 120_000  # Long work runs at a low priority, beside other tests.


def need(thing, what):
    if not thing:
        assert not os.environ.get("CI"), f"CI must install {what}."
        pytest.skip(f"There is no {what}, so this is not tested.")
    return thing


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE)
    path = need(
        shutil.which("chromium") or shutil.which("chromium-browser"), "chromium on the PATH"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Opens an address in a fresh profile. A script error on any such page fails the test."""
    contexts, errors = [], []

    def visit(address, **settings):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **settings}))
        contexts[-1].set_default_timeout(_PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def faults_of_access():
    """What axe finds wrong with a page as it stands."""
    source = need(AXE.exists() and AXE.read_text(encoding="utf-8"), "axe-core, from `npm install`")

    def faults(page):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(source + ";0")
        found = page.evaluate(
            "axe.run({resultTypes: ['violations']}).then((result) => result.violations)"
        )
        return [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]

    return faults


@pytest.fixture
def firefox(tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")  # Not yet on Python 3.13.
    path = need(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox on the PATH")
    prefs = {"ui.prefersReducedMotion": 1, "dom.w3c_touch_events.enabled": 1}
    driver = marionette.Marionette(
        bin=path, headless=True, port=0, prefs=prefs, gecko_log=str(tmp_path / "log")
    )
    driver.start_session()
    yield driver
    driver.quit()
    driver.instance.close(clean=True)
    driver.instance = None  # Or it would clean up again as Python exits, and complain.
