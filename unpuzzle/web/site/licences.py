"""The licences of all that a site holds, as one text."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import files
from pathlib import Path

from unpuzzle.web.site import parts
from unpuzzle.web.site.packs import unzipped
from unpuzzle.web.site.parts import LIBRARIES, MICROPIP, PYODIDE, Part

_LICENCE = re.compile(r"\.dist-info/(licenses/|LICENSE)")
_PYODIDE_SOURCE = "Its source code is at https://github.com/pyodide/pyodide.\n\n"
_PYTHON_ONLINE = "It is under the PSF licence: https://docs.python.org/3/license.html"


def text() -> str:
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in _sections())


def _sections() -> Iterator[tuple[str, str]]:
    own = (file for file in files("unpuzzle") or () if _LICENCE.search(file.as_posix()))
    yield "Unpuzzle and its word list", "\n\n".join(file.read_text("utf-8") for file in own)
    yield str(PYODIDE), _PYODIDE_SOURCE + _in_wheel(MICROPIP)
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    yield "Python", next((p.read_text("utf-8") for p in places if p.is_file()), _PYTHON_ONLINE)
    yield from ((str(part), _in_wheel(part)) for part in LIBRARIES)


def _in_wheel(part: Part) -> str:
    held = unzipped(parts.fetched(part)).items()
    return "\n\n".join(
        body.decode(errors="replace") for name, body in held if _LICENCE.search(name)
    )
