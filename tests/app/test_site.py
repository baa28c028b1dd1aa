"""What the built site must do that `serve` need not. They run under `make test-site`."""

import json
import shutil
from pathlib import Path

import pytest
import seeded_jobs
from generators import DATA
from hosted_site import HostedSite
from hosting import in_a_worker
from playwright.sync_api import expect
from visitors import WAYS, FirefoxVisitor, Visitor

import threetwofive as ttf

PLAYABLE, CHOICES = "#play .ttf-near [aria-disabled=false]", "#play .choices > *"
ASK = """async ([name, content]) => {
  const beside = document.querySelector("script[src$='too-old.js']").src;
  return (await import(new URL("transport.js", beside))).send(name, content);
}"""
IS_KEPT_FOR_OFFLINE = "navigator.serviceWorker.controller?.state === 'activated'"


@pytest.fixture
def hosted(pytestconfig):
    """The site exactly as it was built."""
    site = HostedSite(pytestconfig.option.site, is_watched=False)
    yield site
    site.close()


@pytest.fixture
def arrive(hosted, open_page, faults_of_access):
    def visitor(address="play", script="", **settings):
        page = hosted.new_page(open_page, **WAYS["touch"], **settings)
        page.add_init_script(script)
        me = Visitor(hosted, page, "touch", faults_of_access)
        me.go(address)
        return me

    return visitor


def ask(me, question, /, **content):
    answer = me.page.evaluate(ASK, [question, content])
    ticket = answer.get("job")
    while ticket and not {"result", "error"} & answer.keys():
        me.page.wait_for_timeout(100)
        answer = me.page.evaluate(ASK, ["job", {"job": ticket}])
    assert "error" not in answer
    return answer.get("result", answer)


def play_a_card(me):
    """After any call. It returns at the next turn, by when the card is saved."""
    expect(me.page.locator(f"{PLAYABLE}, {CHOICES}").first).to_be_visible()
    if not me.page.locator(PLAYABLE).count():
        me.press(me.page.locator(CHOICES))
    card = me.page.locator(PLAYABLE).first.get_attribute("data-card")
    me.press(held := me.page.locator(f'#play .ttf-near button[data-card="{card}"]:visible'))
    expect(held).to_have_count(0)
    expect(me.page.locator(PLAYABLE).first).to_be_visible()
    return card


def begin_and_play(me):
    me.press("Start a match")
    return play_a_card(me)


def wait_until(me, condition):
    while not me.page.evaluate(condition):  # The page's policy forbids Playwright's own way.
        me.page.wait_for_timeout(100)


def test_the_first_card_needs_under_ten_megabytes_and_nothing_is_sent(hosted, arrive):
    me = arrive("learn", service_workers="block")
    asked, held = [], []
    me.page.context.on("request", lambda request: asked.append(request))
    me.page.route("**/runtime.pack", lambda route: held.append(route))
    me.go("play")
    hosted.host.sent.clear()
    me.page.reload()
    me.sees("Start a match")
    expect(me.page.get_by_role("progressbar", name="Loading")).to_be_visible()
    me.looks_right("site-loading")
    held[-1].continue_()
    card = begin_and_play(me)
    (record,) = hosted.kept("matches").values()
    assert f"play {card}" in record
    sizes = {Path(path).name: size for _, path, size in hosted.host.sent}
    assert 5e6 < sum(sizes.values()) <= 10e6
    assert not {"numpy.pack", "z3.pack"} & sizes.keys()
    assert {each.method for each in asked} == {"GET"}
    assert all(each.url.startswith((hosted.link, "blob:", "data:")) for each in asked)


def test_a_download_that_fails_is_tried_again(arrive):
    me = arrive("learn", service_workers="block")
    me.page.route("**/threetwofive.pack", lambda route: route.abort())
    me.page.reload()
    me.sees("Go online first")
    me.page.unroute("**/threetwofive.pack")
    me.press("Try again")
    expect(me.page.get_by_label("Drawing trumps")).to_be_attached()


def test_after_one_visit_it_can_be_installed_and_works_offline(hosted, arrive):
    me = arrive()
    me.sees("now works offline")
    wait_until(me, IS_KEPT_FOR_OFFLINE)
    tools = me.page.context.new_cdp_session(me.page)
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    assert tools.send("Page.getAppManifest")["url"] == f"{hosted.link}manifest.json"
    hosted.stop()
    me = me.in_another_tab()
    begin_and_play(me)
    me.press("Hint")  # This needs NumPy, and the check needs Z3.
    me.sees("Best estimate")
    assert "Sound" in json.dumps(ask(me, "check", rules="pagat"))
    me.go("learn")
    me.press("Open the course")
    expect(me.page.frame_locator("iframe").locator("#begin")).to_be_visible()


def test_firefox_works_offline(hosted, firefox):
    me = FirefoxVisitor(hosted, firefox, "touch")
    me.go("play")
    firefox.timeout.script = 120
    firefox.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    hosted.stop()
    firefox.navigate("about:blank")
    me.go("play")
    me.press("Start a match")
    me.press("Hint")
    me.sees("Best estimate")


def test_a_new_release_replaces_the_old_in_every_tab_and_keeps_what_is_saved(
    hosted, arrive, tmp_path
):
    me = arrive()
    begin_and_play(me)
    wait_until(me, IS_KEPT_FOR_OFFLINE)
    other, before = me.in_another_tab(), hosted.kept("matches")
    newer = Path(shutil.copytree(hosted.host.folder, tmp_path / "newer"))
    (old,) = newer.glob("release-*")
    old.rename(newer / "release-next")
    for path in newer.glob("*.*"):
        path.write_text(path.read_text().replace(old.name, "release-next"))
    hosted.host.folder = newer
    me.page.reload()
    me.sees("A new release is ready")
    me.looks_right("site-update")
    assert me.page.locator(f"script[src^='{old.name}']").count()
    me.press("Update")
    for each in (me, other):
        expect(each.page.locator("script[src^='release-next']").first).to_be_attached()
    assert [name.split()[-1] for name in me.page.evaluate("caches.keys()")] == ["release-next"]
    assert hosted.kept("matches") == before
    hosted.stop()
    me.page.reload()
    play_a_card(me)


def test_a_match_outlives_the_browser(hosted, browser, faults_of_access, tmp_path):
    def visit(address):
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=shutil.which("chromium"), **WAYS["touch"]
        )
        context.set_default_timeout(120_000)
        me = Visitor(hosted, context.new_page(), "touch", faults_of_access)
        me.go(address)
        return me

    def hand_of(me):
        expect(me.page.locator(PLAYABLE).first).to_be_visible()
        return me.page.locator("#play .ttf-near button.ttf-card:visible").all_inner_texts()

    begin_and_play(me := visit("play"))
    hand, address = hand_of(me), me.page.url.partition("#")[2]
    me.page.context.close()
    me = visit(address)
    assert (len(hand), hand_of(me)) == (9, hand)
    me.page.context.close()


def test_two_tabs_that_move_at_once_make_one_move(hosted, arrive):
    key = hosted.begin_match(ttf.rules(), "Asha", 12)
    tabs = [me := arrive(f"play?match={key}"), me.in_another_tab()]
    for tab in tabs:
        expect(tab.page.locator(CHOICES).first).to_be_visible()
    moment = me.page.evaluate("Date.now() + 1000")
    for place, tab in enumerate(tabs):
        press = "(button, moment) => setTimeout(() => button.click(), moment - Date.now())"
        tab.page.locator(CHOICES).nth(place).evaluate(press, moment)
    for tab in tabs:
        expect(tab.page.locator(PLAYABLE).first).to_be_visible()
    (record,) = hosted.kept("matches").values()
    assert [move[:5] for move in json.loads(record)["moves"]].count("trump") == 1
    assert ask(tabs[0], "match", match=key) == ask(tabs[1], "match", match=key)
    hands = [tab.page.locator("#play .ttf-near").inner_text() for tab in tabs]
    assert hands[0] == hands[1]


def test_long_work_holds_up_no_move_and_ends_when_it_is_cancelled(arrive):
    me = arrive()
    me.press("Start a match")
    rules = {"name": "Long", "settings": {"end": "deals:9000"}, "own_rules": []}
    ticket = me.page.evaluate(ASK, ["compare", {"rules": rules}])
    play_a_card(me)
    assert "done" in me.page.evaluate(ASK, ["job", ticket])
    with me.page.workers[-1].expect_event("close"):
        me.page.evaluate(ASK, ["cancel", ticket])
    play_a_card(me)


def test_a_browser_that_will_not_store_is_told_so_and_can_still_play(arrive):
    refuse = "{ get() { throw new DOMException('Denied', 'SecurityError'); } }"
    me = arrive(
        script=f"""
        for (const name of ["indexedDB", "localStorage", "sessionStorage"])
          Object.defineProperty(window, name, {refuse});
        Object.defineProperty(navigator, "serviceWorker", {refuse});
        """
    )
    me.sees("will not store anything")
    me.looks_right("site-no-storage")
    me.press("OK")
    begin_and_play(me)
    play_a_card(me)


def test_a_full_store_loses_no_move(hosted, arrive):
    me = arrive()
    begin_and_play(me)
    before = hosted.kept("matches")
    me.page.evaluate("""() => {
      window.add = IDBObjectStore.prototype.add;
      IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    me.press(me.page.locator(PLAYABLE))
    me.sees("no room to save")
    assert hosted.kept("matches") == before
    me.page.evaluate("IDBObjectStore.prototype.add = window.add; 0")
    me.press("Try again")
    expect(me.page.locator(PLAYABLE).first).to_be_visible()
    assert hosted.kept("matches") != before


def test_a_browser_that_is_too_old_is_told_so(hosted, browser):
    page = browser.new_page()
    page.add_init_script("delete window.WebAssembly")
    page.goto(hosted.link)
    expect(page.locator("body")).to_contain_text("This browser is too old")
    page.close()


@pytest.mark.parametrize("jobs", [seeded_jobs.JOBS, seeded_jobs.MORE_JOBS], ids=["pinned", "more"])
def test_a_seed_gives_what_the_native_build_gives(arrive, jobs):
    page, source = arrive(service_workers="block").page, Path(seeded_jobs.__file__).read_text()
    pinned = json.loads((DATA / "seeded-results.json").read_text())
    found = {job: in_a_worker(page, source, f"digest_of({job!r})") for job in jobs}
    assert found == {job: pinned.get(job) or seeded_jobs.digest_of(job) for job in jobs}
