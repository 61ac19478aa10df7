"""Puts a site together.

Only the page, the manifest and the service worker keep their names. Every other name changes with
its content, so that no cache can mix two builds.
"""

import base64
import hashlib
import json
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from unpuzzle.base.errors import BuildError
from unpuzzle.base.phrases import listed
from unpuzzle.models import registry
from unpuzzle.web.routes import ON_HISTORY
from unpuzzle.web.site import licences, packs
from unpuzzle.web.site.folder import SiteFolder
from unpuzzle.web.site.packs import Files, files_in
from unpuzzle.web.site.parts import digest

_PAGES, _OWN = Path(__file__).parents[1] / "static", Path(__file__).with_name("static")
#: Some hosts do not know .mjs for a script.
_RUNTIME = {
    "loader.js": "pyodide.mjs",
    "module.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "lock.json": "pyodide-lock.json",
}
#: The packs that every job needs.
_CORE = "unpuzzle", "python_sat"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self' blob:; worker-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_PAPER = "#f4efe4"


def build(path: Path, report: Callable[[str], None]) -> int:
    """Write the site, and give its size in bytes."""
    folder = SiteFolder(path)
    python, own = packs.prepared(report), files_in(_OWN)
    if lost := {*registry.genres()} - {k["name"] for k in python.kinds}:
        raise BuildError(f"these kinds do not load in a browser: {listed(sorted(lost))}")
    lasting: Files = {}

    def add(name: str, content: bytes) -> str:
        name = str(
            PurePosixPath(name).with_stem(f"{PurePosixPath(name).stem}-{digest(content)[:10]}")
        )
        lasting[name] = content
        return name

    def add_folder(name: str, files: Files) -> str:
        name = f"{name}-{digest(repr(sorted(files.items())).encode())[:10]}/"
        lasting.update({name + file: content for file, content in files.items()})
        return name

    runtime = {ours: python.runtime[theirs] for ours, theirs in _RUNTIME.items()}
    named = {name: add(f"{name}.zip", content) for name, content in python.packs.items()}
    site = {
        "runtime": add_folder("pyodide", runtime),
        "packs": {name: {"url": url, "bytes": len(lasting[url])} for name, url in named.items()},
        "core": _CORE,
        "onHistory": f"^(?:{ON_HISTORY})",
        "likely": {k.name: k.page.libraries for k in registry.working() if k.page.libraries},
        "licences": add("licences.txt", licences.text().encode()),
        "kinds": python.kinds,
        "ownKinds": python.own_kinds,
        "answers": {
            path: add(f"{path.partition('/')[0]}.json", _compact(answer))
            for path, answer in python.answers.items()
        },
    }
    icon, worker = add("icon.png", own.pop("icon.png")), own.pop("sw.js")
    pages = files_in(_PAGES) | own | {"site.js": f"export default {json.dumps(site)};\n".encode()}
    template = pages.pop("index.html").decode()
    app = add_folder("app", pages)
    scripts = [name for name in pages if name.endswith(".js") and name != "worker.js"]
    entries = {
        "manifest.webmanifest": json.dumps(_manifest(icon)),
        "index.html": _page(template, app, scripts, icon),
    }
    listing = {
        "entries": entries,
        "files": {name: _integrity(content) for name, content in lasting.items()},
        "optional": [url for name, url in named.items() if name not in ("stdlib", *_CORE)],
    }
    files = lasting | {name: text.encode() for name, text in entries.items()}
    files["sw.js"] = f"const SITE = {json.dumps(listing)};\n\n".encode() + worker
    folder.replace(files, first=list(lasting))
    return sum(map(len, files.values()))


def _compact(answer: Any) -> bytes:
    return json.dumps(answer, separators=(",", ":")).encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _manifest(icon: str) -> dict[str, Any]:
    return {
        "name": "Unpuzzle",
        "description": "Play, set and solve pencil puzzles, peg solitaire and Boggle.",
        "start_url": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "icons": [{"src": icon, "sizes": "512x512", "type": "image/png"}],
    }


def _page(template: str, app: str, scripts: list[str], icon: str) -> str:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<link rel="apple-touch-icon" href="{icon}">',
        *(f'<link rel="modulepreload" href="{app}{script}">' for script in scripts),
    ]
    return template.replace('"static/', f'"{app}').replace(
        "<title>", "\n    ".join([*head, "<title>"])
    )
