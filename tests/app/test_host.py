"""`serve --host` in a browser. Any loopback address but the usual one asks for the key."""

import pytest
from generators import DEAL
from playwright.sync_api import expect
from serving import Served

pytestmark = pytest.mark.slow


def test_the_printed_link_lets_a_browser_in_until_the_app_stops(tmp_path, open_page):
    with Served(tmp_path, "--host", "127.0.0.2") as served:
        bare, key = served.link.split("?key=")
        page = open_page(bare)
        expect(page.get_by_text("Open the whole link")).to_be_visible()
        page.goto(f"{served.link}#solve?position={DEAL}&trump=S")
        expect(page.get_by_text("Seat 5 leads")).to_be_visible()
        page.get_by_text("Share a link").filter(visible=True).click()
        assert key not in page.url + page.get_by_label("The link").input_value()
        served.kill()
        served.start()
        page.locator("button[data-card=AH]").click()
        expect(page.locator(".problem:visible")).to_contain_text("Open the whole link")
        page.context.new_page().goto(served.link)
        page.get_by_text("Try again").filter(visible=True).click()
        expect(page.get_by_text("Seat 2 plays next")).to_be_visible()
