"""Python for the browser, in packs: zip files of byte code, each loaded when it is first needed."""

import io
import json
import os
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import unpuzzle
from unpuzzle.models.files import kinds_in
from unpuzzle.models.registry import FILES
from unpuzzle.web.site import parts
from unpuzzle.web.site.parts import LIBRARIES, PYODIDE

Files = dict[str, bytes]

_HERE, _PACKAGE = Path(__file__).parent, Path(unpuzzle.__file__).parent
_UNUSED_IN_LIBRARIES = re.compile(
    r"(^|/)(tests|f2py|examples|include|_examples)/|\.(dist-info|data)/|\.(pyi|pxd|a|h|c)$"
)
#: Consoles, debuggers and servers.
_UNUSED_IN_PYTHON = re.compile(r"(_pyrepl|[bp]db|doctest|imaplib|mailbox|wsgiref|xmlrpc)[./]")
_UNUSED_HERE = re.compile(r"__pycache__|^commands/|^web/.*\.(m?js|css|html|svg|png)$")
#: A kind's data goes into a pack of that kind's name.
_DATA = re.compile(r"models/(\w+)/.*data/")


class Python(NamedTuple):
    #: Pyodide's own files.
    runtime: Files
    packs: Files
    #: What `GET kinds` answers in the browser.
    kinds: list[dict[str, Any]]
    #: What some other paths answer, so that a board can be played before Python has loaded.
    answers: dict[str, Any]
    #: The files of the user's own kinds, within the packs.
    own_kinds: list[str]


def prepared(report: Callable[[str], None]) -> Python:
    node, own_kinds = parts.program("node"), _own_kinds()
    report(f"fetching {PYODIDE}")
    runtime = _untarred(parts.fetched(PYODIDE))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _spread(runtime, folder / "runtime")

        def in_pyodide(step: str, packs: Path) -> None:
            command = node, _HERE / "prepare.mjs", folder / "runtime", packs, step
            parts.run("run Pyodide under Node.js, which must be version 20 or later", *command)

        def compiled(sources: Mapping[str, Files], packs: Path) -> Files:
            for pack, files in sources.items():
                _spread(files, packs / pack)
            in_pyodide("compile", packs)
            return {pack: _zipped(packs / pack) for pack in sources}

        libraries = _cached(lambda: compiled(_libraries(runtime, report), folder / "libraries"))
        report("compiling Unpuzzle and its word list")
        own, data = _own_files()
        code = unzipped(compiled({"unpuzzle": own}, folder / "own")["unpuzzle"])
        packs = libraries | {"unpuzzle": _zip(code | own_kinds)}
        stage = folder / "stage"
        for pack, content in packs.items():
            if pack != "stdlib":
                _spread(unzipped(content), stage / "python")
        for files in data.values():
            _spread(files, stage / "python")
        if own_kinds:
            report(f"including the source of each file in {FILES}, which visitors can read")
        in_pyodide("rehearse", stage)
        kinds = json.loads((stage / "kinds.json").read_bytes())
        answers = json.loads((stage / "answers.json").read_bytes())
        for kind, files in data.items():
            _spread(files, stage / kind)
            packs[kind] = _zipped(stage / kind)
    return Python(runtime, packs, kinds, answers, list(own_kinds))


def _libraries(runtime: Files, report: Callable[[str], None]) -> dict[str, Files]:
    stdlib = unzipped(runtime["python_stdlib.zip"]).items()
    sources = {"stdlib": {name: code for name, code in stdlib if not _UNUSED_IN_PYTHON.match(name)}}
    for part in LIBRARIES:
        report(f"fetching {part}")
        files = unzipped(parts.fetched(part)).items()
        used = {name: content for name, content in files if not _UNUSED_IN_LIBRARIES.search(name)}
        sources[part.name.replace("-", "_")] = used
    report("compiling the libraries, which is done once")
    return sources


def _cached(make: Callable[[], Files]) -> Files:
    recipe = b"".join(
        (_HERE / name).read_bytes()
        for name in ("parts.py", "packs.py", "prepare.py", "prepare.mjs")
    )
    name = f"libraries-{parts.digest(recipe)[:16]}.zip"
    with suppress(Exception):  # Damage surfaces as almost any kind of error.
        return unzipped(parts.kept_at(name).read_bytes())
    parts.keep(name, _zip(packs := make()))
    return packs


def _own_files() -> tuple[Files, dict[str, Files]]:
    own: Files = {}
    data: dict[str, Files] = {}
    for name, content in files_in(_PACKAGE).items():
        if not _UNUSED_HERE.search(name):
            pack = data.setdefault(kind[1], {}) if (kind := _DATA.match(name)) else own
            pack[f"unpuzzle/{name}"] = content
    return own, data


def _own_kinds() -> Files:
    """Just the files that are named, and nothing else from their folders."""
    paths = dict.fromkeys(map(Path, filter(None, os.environ.get(FILES, "").split(os.pathsep))))
    for path in paths:
        kinds_in(str(path))
    return {f"kinds/{n:02}-{path.stem}.py": path.read_bytes() for n, path in enumerate(paths)}


def files_in(folder: Path) -> Files:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _spread(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _zipped(folder: Path) -> bytes:
    return _zip(files_in(folder))


def _zip(files: Files) -> bytes:
    """With no dates, so that a pack which has not changed is not sent again."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _untarred(content: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}
