"""Writes the gallery in genres.md, and its pictures: `python docs/gallery.py`."""

import shlex
import textwrap
from pathlib import Path
from typing import Any

import unpuzzle
from unpuzzle.api.writing import picture
from unpuzzle.core.kind import Kind
from unpuzzle.models import registry

DOCS = Path(__file__).parent
MARK = "<!-- gallery.py writes all that follows. -->\n"
_SITES = {"url": "puzz.link", "tatham": "Tatham's IDs"}


def _row(kind: Kind[Any, Any]) -> str:
    forms = ", ".join(site for form, site in _SITES.items() if form in kind.formats.names)
    anchor = kind.title.lower().replace(" ", "-")
    return f"| [{kind.title}](#{anchor}) | `{kind.name}` | {', '.join(kind.aliases)} | {forms} |"


def _entry(kind: Kind[Any, Any]) -> str:
    image = f'<img src="pictures/genres/{kind.name}.svg" height="180" alt="{kind.title}, solved">'
    command = f"```console\n$ solve {kind.name} {shlex.quote(kind.example)}\n```"
    return "\n\n".join([f"### {kind.title}", image, textwrap.fill(kind.help, 100), command])


def files() -> dict[Path, str]:
    """What each should hold."""
    kinds = list(map(registry.find, registry.genres()))
    opening = (DOCS / "genres.md").read_text(encoding="utf-8").partition(MARK)[0]
    table = ["| Genre | Name | Other names | Shared as |", "|---|---|---|---|", *map(_row, kinds)]
    page = "\n\n".join([opening + MARK.strip(), "\n".join(table), *map(_entry, kinds)]) + "\n"
    results = {k.name: unpuzzle.solve(unpuzzle.parse(k.name, k.example)) for k in kinds}
    pictures = {
        DOCS / f"pictures/genres/{name}.svg": picture(result, "svg").decode()
        for name, result in results.items()
    }
    return {DOCS / "genres.md": page, **pictures}


if __name__ == "__main__":
    for path, text in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
