"""The app as its browser tests meet it. Only `Site` knows what answers, and where things are kept.

SCREENSHOTS names a folder for a picture of each state that is looked at, at each size and shade.
"""

import os
import shutil
from pathlib import Path
from time import monotonic

from playwright.sync_api import expect
from serving import Served

from threetwofive.app import matches
from threetwofive.app.store import Store
from threetwofive.formats.records import Record

WAYS = {
    "touch": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "keyboard": {"viewport": {"width": 1100, "height": 860}, "color_scheme": "dark"},
}
MARKUP = "<img src=x onerror=alert(1)>"
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.45, 100


def begin_match(folder, rules, name, seed):
    """As the app begins one, but with cards that a seed settles. It gives the match's key."""
    record = Record(rules, (name, "Bot A", "Bot B"), ("human", "trained", "trained"), seed)
    key = f"seeded-{len(list(folder.glob('matches/*')))}"
    return matches._begin(None, record, Store(folder).matches.room_for(key))["match"]


class Site:
    def __init__(self, folder):
        self._served = Served(folder)
        self.link = self._served.link

    def close(self):
        self._served.kill()

    def empty(self):
        if self._served.process.poll() is not None:
            self.start()
        for shelf in self._served.folder.iterdir():
            shutil.rmtree(shelf)

    def stop(self):
        """At once, as a power cut would."""
        self._served.kill()

    def start(self):
        self._served.start()

    def new_page(self, open_page, **settings):
        return open_page("about:blank", **settings)

    def meet(self, firefox):
        """Before Firefox first comes."""

    def keep(self, name, content):
        """Puts text or bytes among what is kept, under a name such as `rules/ours.toml`."""
        (path := self._served.folder / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def keep_all(self, folder):
        for path in folder.glob("*/*"):
            self.keep(path.relative_to(folder).as_posix(), path.read_bytes())

    def kept(self, shelf):
        """The text of each file on a shelf, by its name."""
        paths = sorted(self._served.folder.glob(f"{shelf}/[!.]*"))
        return {path.name: path.read_text(encoding="utf-8") for path in paths}

    def begin_match(self, rules, name, seed):
        return begin_match(self._served.folder, rules, name, seed)

    def silence(self, page, question="*", *, is_heard=False):
        """No answer reaches the page until the function that is returned is called.

        With `is_heard` the question is acted on, and only its answer is lost.
        """

        def lose(route):
            if is_heard:
                route.fetch()
            route.abort()

        page.route(f"**/api/{question}", lose)
        return lambda: page.unroute(f"**/api/{question}", lose)

    def break_once(self, page, question):
        """The next such question fails as it would by a fault in the app."""
        failure = {"status": 500, "body": "Internal Server Error"}
        page.route(f"**/api/{question}", lambda route: route.fulfill(**failure), times=1)

    def hold_back(self, page, question):
        """The next such question waits until the function that is returned is called."""
        held = []
        page.route(f"**/api/{question}", lambda route: held.append(route), times=1)

        def release():
            while not held:
                page.wait_for_timeout(20)
            with self.answering(page, question):
                held[0].continue_()

        return release

    def answering(self, page, question):
        """A context that ends once such a question has been answered."""
        return page.expect_response(f"**/api/{question}")


class Visitor:
    """Someone on a phone who only touches, or at a desktop who only uses the keyboard."""

    def __init__(self, site, page, way, faults_of_access):
        self.site, self.page, self.way, self._faults = site, page, way, faults_of_access
        self._last_tap = (0, 0.0)
        page.on("dialog", lambda dialog: dialog.accept())

    def go(self, address):
        self.page.goto(f"{self.site.link}#{address}")

    def in_another_tab(self):
        other = Visitor(self.site, self.page.context.new_page(), self.way, self._faults)
        other.page.goto(self.page.url)
        return other

    def control(self, words):
        return self.page.locator("button, a, summary").filter(has_text=words, visible=True)

    def press(self, target, **settings):
        """A control, or the first that shows these words."""
        target = (self.control(target) if isinstance(target, str) else target).first
        if self.way == "keyboard":
            expect(target).to_be_visible()
            if not settings.get("force"):
                expect(target).to_be_enabled()
            target.press(
                "Space" if target.get_attribute("type") in ("checkbox", "radio") else "Enter"
            )
            return
        target.scroll_into_view_if_needed()
        height, (last_height, last_time) = (target.bounding_box() or {"y": 0})["y"], self._last_tap
        if abs(height - last_height) < _DOUBLE_TAP_PIXELS:
            self.page.wait_for_timeout(max(0, last_time + _DOUBLE_TAP_SECONDS - monotonic()) * 1000)
        target.tap(**settings)
        self._last_tap = (height, monotonic())

    def open_tab(self, words):
        self.press(self.page.get_by_role("navigation").get_by_role("link", name=words))

    def choose(self, label, words):
        self.field(label).select_option(label=words)

    def field(self, label):
        return self.page.get_by_label(label).filter(visible=True).first

    def card(self, name):
        return self.page.locator(f'.ttf-table button[data-card="{name}"]:visible')

    @property
    def problem(self):
        return self.page.locator(".problem:visible")

    def sees(self, words):
        """It gives the place where they stand."""
        place = self.page.get_by_text(words).filter(visible=True).first
        expect(place).to_be_visible()
        return place

    def sees_no(self, words):
        expect(self.page.get_by_text(words).filter(visible=True)).to_have_count(0)

    def download(self, target):
        """The name and the path of the file that a control saves."""
        with self.page.expect_download() as download:
            self.press(target)
        return download.value.suggested_filename, download.value.path()

    def looks_right(self, state):
        """Nothing is too wide, no text has become markup, and axe finds no fault."""
        page = self.page
        if folder := os.environ.get("SCREENSHOTS"):
            self._photograph(Path(folder), state)
        # Not against innerWidth, which on a phone grows to fit whatever is too wide.
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        assert page.locator("main img").count() == 0
        assert not self._faults(page)

    def _photograph(self, folder, state):
        page, usual = self.page, self.page.viewport_size
        sizes = {"phone": usual, "sideways": {"width": 640, "height": 360}}
        place = page.evaluate("scrollY")
        for size, viewport in (sizes if self.way == "touch" else {"desktop": usual}).items():
            page.set_viewport_size(viewport)
            for shade in ("light", "dark"):
                page.emulate_media(color_scheme=shade)
                page.screenshot(path=folder / f"{state}-{size}-{shade}.png")
        page.set_viewport_size(usual)
        page.emulate_media(color_scheme=WAYS[self.way].get("color_scheme", "light"))
        page.evaluate("(place) => scrollTo(0, place)", place)


class FirefoxVisitor:
    """As `Visitor`, through Marionette, since Playwright cannot drive an ordinary Firefox."""

    def __init__(self, site, firefox, way):
        self.site, self.firefox, self.way = site, firefox, way
        firefox.set_window_rect(**WAYS[way]["viewport"])
        site.meet(firefox)

    def go(self, address):
        self.firefox.navigate(f"{self.site.link}#{address}")

    def find(self, path):
        """The first that can be seen, once there is one."""
        from marionette_driver import Wait, errors

        def shown(firefox):
            found = firefox.find_elements("xpath", path)
            script = "return arguments[0].find((each) => each.checkVisibility())"
            return firefox.execute_script(script, [found])

        wait = Wait(self.firefox, 90, ignored_exceptions=errors.StaleElementException)
        return wait.until(shown, message=path)

    def sees(self, words):
        return self.find(f'//*[self::p or self::a or self::h2 or self::li][contains(., "{words}")]')

    def press(self, words, exactly=False):
        from marionette_driver.keys import Keys

        test = f'. = "{words}"' if exactly else f'contains(., "{words}")'
        control = "self::button or self::a or self::summary"
        target = self.find(f'//*[{control}][{test}][not(@aria-disabled="true")]')
        self.firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [target])
        if self.way == "keyboard":
            target.send_keys(Keys.ENTER)
            return
        finger = self.firefox.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pause(int(_DOUBLE_TAP_SECONDS * 1000)).pointer_move(0, 0, origin=target)
        finger.pointer_down().pause(50).pointer_up().perform()
