"""The built site as the app's browser tests meet it, in place of `visitors.Site`.

What is kept is in the browser, so each visitor gets a copy of the last one's. No question leaves
the page, so the transport is wrapped in one that asks the host's leave, and reports each answer.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from hosting import Host
from visitors import Site, begin_match

_WATCHED_TRANSPORT = """
import * as transport from "../../site/web/transport.js";
export * from "../../site/web/transport.js";
const tell = (path) => fetch(path, { method: "POST" });
export async function send(name, content) {
  if (!(await tell(`api/${name}`)).ok) return { error: "Internal Server Error", mayPass: true };
  const answer = await transport.send(name, content);
  await tell(`answered/${name}`);
  return answer;
}
"""
_WITH_THE_STORE = """async ([kept, given]) => {
  const { changesSince, saved } = await import(kept);
  const now = await changesSince(new Map());
  const stamp = `${Date.now()} ${Math.random()}`;
  const changes = Object.entries(given).map(([path, hex]) =>
    [path, { stamp, bytes: Uint8Array.fromHex(hex) }]);
  await saved(changes, new Map(now.map(([path, file]) => [path, file.stamp])));
  return Object.fromEntries(now.map(([path, file]) => [path, file.bytes.toHex()]));
}"""


class HostedSite(Site):
    def __init__(self, folder, *, is_watched=True):
        self.host, self.link = (host := Host(folder)), host.link
        self._release = next(folder.glob("release-*")).name
        self._settings = {"service_workers": "block"} if is_watched else {}
        host.instead["blank.html"] = "<!doctype html><title>Blank</title>"
        if is_watched:
            host.instead[f"{self._release}/app/web/transport.js"] = _WATCHED_TRANSPORT
        self.empty()

    def close(self):
        self.host.__exit__()

    def empty(self):
        self._run, self._to_keep = None, {}
        self.start()

    def stop(self):
        self.host.is_up = False

    def start(self):
        self.host.is_up = True

    def new_page(self, open_page, **settings):
        if self._run:
            self._to_keep = self._stored()
        page = open_page("about:blank", **self._settings, **settings)
        (aside := page.context.new_page()).goto(f"{self.link}blank.html")
        self._run = aside.evaluate
        self._stored()
        page.bring_to_front()
        return page

    def meet(self, firefox):
        self._run = lambda function, given: firefox.execute_script(
            f"return ({function})(arguments[0])", [given], sandbox=None
        )
        firefox.navigate(f"{self.link}blank.html")
        self._stored()

    def _stored(self):
        """Saves what waits to be kept, and gives what was there before."""
        given, self._to_keep = self._to_keep, {}
        module = f"{self.link}{self._release}/site/web/storage.js"
        return self._run(_WITH_THE_STORE, [module, given])

    def keep(self, name, content):
        self._to_keep[name] = (content.encode() if isinstance(content, str) else content).hex()
        if self._run:
            self._stored()

    def kept(self, shelf):
        files = self._stored() if self._run else self._to_keep
        return {
            Path(path).name: bytes.fromhex(content).decode()
            for path, content in sorted(files.items())
            if path.startswith(f"{shelf}/")
        }

    def begin_match(self, rules, name, seed):
        with TemporaryDirectory() as place:
            (folder := Path(place, "matches")).mkdir()
            for kept, text in self.kept("matches").items():
                (folder / kept).write_text(text, encoding="utf-8")
            key = begin_match(Path(place), rules, name, seed)
            self.keep(f"matches/{key}.json", (folder / f"{key}.json").read_bytes())
        return key

    def silence(self, page, question="*", *, is_heard=False):
        address = f"**/{'answered' if is_heard else 'api'}/{question}"
        page.route(address, lose := lambda route: route.abort())
        return lambda: page.unroute(address, lose)

    def answering(self, page, question):
        return page.expect_response(f"**/answered/{question}")
