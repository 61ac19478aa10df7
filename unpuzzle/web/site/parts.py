"""What a site takes from others: pinned, fetched from the user's own sources, checked and kept."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from unpuzzle.base import folders
from unpuzzle.base.errors import BuildError, OutputError
from unpuzzle.base.files import new_ledger, replacing
from unpuzzle.base.phrases import printable

_WHEELS = "--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
_LINES_OF_CAUSE = 3


class Part(NamedTuple):
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


def _pinned(table: str) -> list[Part]:
    return [Part(*line.split()) for line in table.strip().splitlines()]


#: Its npm package has no licence file. micropip, by the same project, has the text.
PYODIDE, MICROPIP = _pinned("""
    pyodide 314.0.7 66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0
    micropip 0.11.1 768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3
""")
#: Of numpy, only a release candidate has a wheel for this platform.
LIBRARIES = _pinned("""
    python-sat 1.9.dev27 839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb
    platformdirs 4.16.0 b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18
    chardet 7.8.0 e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11
    numpy 2.6.0rc1 e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8
    networkx 3.7 e3fd2c13a7814cee3746340d8d7f8598a67f16a58bf47fb7f8793fab6efca1b0
""")


def kept_at(name: str) -> Path:
    return folders.cache() / "site" / name


def keep(name: str, content: bytes) -> None:
    """The cache only saves time, so it may be read-only."""
    with suppress(OSError, OutputError), new_ledger():
        kept_at(name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(kept_at(name)) as stream:
            stream.write(content)


def fetched(part: Part) -> bytes:
    with suppress(OSError):
        if digest(content := kept_at(part.sha256).read_bytes()) == part.sha256:
            return content
    with tempfile.TemporaryDirectory() as folder:
        run(f"fetch {part}", *_download(part, folder))
        content = b"".join(file.read_bytes() for file in Path(folder).iterdir())
    if digest(content) != part.sha256:
        raise BuildError(f"the copy of {part} from your package source has the wrong SHA-256")
    keep(part.sha256, content)
    return content


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _download(part: Part, folder: str) -> list[str]:
    """Run from the user's folder, npm and pip find the same settings as they would by hand."""
    if part is PYODIDE:
        wanted = f"{part.name}@{part.version}"
        return [program("npm"), "pack", wanted, "--loglevel=error", f"--pack-destination={folder}"]
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [program("pip3")]
    return [*pip, "download", "--no-deps", *_WHEELS, "-d", folder, f"{part.name}=={part.version}"]


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    source = "Python" if name == "pip3" else "Node.js"
    raise BuildError(f"building a site needs {name}, which comes with {source}")


def run(purpose: str, *command: str | Path) -> None:
    finished = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if finished.returncode:
        lines = [printable(line) for line in finished.stderr.splitlines() if line.strip()]
        told = lines[:_LINES_OF_CAUSE] if "npm" in "".join(lines[:1]) else lines[-_LINES_OF_CAUSE:]
        raise BuildError("\n  ".join([f"cannot {purpose}:", *told]))
