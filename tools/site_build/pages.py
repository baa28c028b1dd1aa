"""The site's files: one folder for the release, and three beside it whose names never change."""

import json
import re
from hashlib import sha256

from site_build.packs import FIRST, Files
from site_build.toolchain import PYODIDE, ROOT, Toolchain

from threetwofive.app.guard import PAGE_POLICY
from threetwofive.app.lanes import LANES

_SOURCE = ROOT / "src" / "threetwofive"
_ICON_SIZES = (192, 512)
_COLOUR = "#1b5a42"


def _scripts_and_styles() -> Files:
    paths = sorted(_SOURCE.glob("*/web/*"))
    files = {path.relative_to(_SOURCE).as_posix(): path.read_bytes() for path in paths}
    return files | {"app/web/transport.js": b'export * from "../../site/web/transport.js";\n'}


def _python(packs: Files) -> Files:
    sizes = {name: len(data) for name, data in packs.items()}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    catalogue = {"sizes": sizes, "first": FIRST, "slow": [*LANES["extras"], *LANES["disputes"]]}
    return {
        **{f"python/{name}.pack": data for name, data in packs.items()},
        "python/packs.json": json.dumps(catalogue).encode(),
        "python/lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        # Not every host knows that .mjs is JavaScript.
        "python/pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
    }


def _icon(tools: Toolchain, size: int) -> bytes:
    fonts = "--use-fonts-dir", tools.programs / "fonts", "--sans-serif-family", "DejaVu Sans"
    icon, drawn = _SOURCE / "app" / "web" / "icon.svg", tools.cache / "icon.png"
    tools.run("resvg", *fonts, "--width", size, "--background", _COLOUR, icon, drawn)
    return drawn.read_bytes()


def _manifest(release: str) -> bytes:
    icons = [{"src": f"{release}/icon-{n}.png", "sizes": f"{n}x{n}"} for n in _ICON_SIZES]
    names = {"name": "Three-Two-Five", "short_name": "3-2-5"}
    look = {"display": "standalone", "theme_color": _COLOUR, "background_color": _COLOUR}
    return json.dumps({**names, "start_url": "./", **look, "icons": icons}).encode()


def _page(app_page: str, release: str) -> bytes:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{PAGE_POLICY}">',
        '<meta name="referrer" content="no-referrer">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{release}/icon-{_ICON_SIZES[0]}.png">',
        f'<link rel="stylesheet" href="{release}/site/web/site.css">',
        f'<script src="{release}/site/web/too-old.js"></script>',
    ]
    page = re.sub(r'\b(href|src)="(?=\w+/web/)', rf'\1="{release}/', app_page)
    return page.replace("</title>", "\n".join(["</title>", *head])).encode()


def site_files(tools: Toolchain, packs: Files) -> Files:
    files = _scripts_and_styles() | _python(packs)
    files |= {f"icon-{size}.png": _icon(tools, size) for size in _ICON_SIZES}
    digest = sha256(b"".join(name.encode() + data for name, data in sorted(files.items())))
    release = f"release-{digest.hexdigest()[:12]}"
    page, keeper = files.pop("app/web/index.html"), files.pop("site/web/service-worker.js")
    files = {f"{release}/{name}": data for name, data in files.items()}
    files["manifest.json"] = _manifest(release)
    given = f"const RELEASE = {json.dumps(release)};\nconst FILES = {json.dumps(list(files))};\n"
    page = _page(page.decode(), release)
    return files | {"index.html": page, "service-worker.js": given.encode() + keeper}
