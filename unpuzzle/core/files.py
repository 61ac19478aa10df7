"""Writing files so that a failure leaves what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from unpuzzle.core.errors import OutputError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once the block ends without an error."""
    try:
        # A device or a pipe cannot be replaced, only written to.
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".unpuzzle-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def check_distinct(output: Path, source: str | os.PathLike[str]) -> None:
    if output.exists() and os.path.exists(source) and output.samefile(source):
        raise OutputError(f"cannot write {output}: it is the file being read")


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now rather than after long work."""
    if not os.access(path if os.path.exists(path) else Path(path).parent, os.W_OK):
        raise OutputError(f"cannot write {os.fspath(path)}: its folder is missing or read-only")


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
