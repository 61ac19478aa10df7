"""Writing files so that neither a failure nor a slip of the name loses what was there."""

import filecmp
import os
import stat
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from unpuzzle.base.errors import OutputError

Location = str | os.PathLike[str]

#: The names of files that are being written. Only a process that is killed leaves one.
DRAFTS = ".unpuzzle-*.part"


class Ledger:
    """The files that one command reads and writes, so that none is put to two uses."""

    def __init__(self) -> None:
        self._unread: list[Iterable[Location | int]] = []
        self._inputs: set[Hashable] = set()
        self._outputs: set[Hashable] = set()

    def reads(self, files: Iterable[Location | int]) -> None:
        """Paths or descriptors. They are looked at only if something is to be written."""
        self._unread.append(files)

    def check(self, output: Location) -> None:
        for file in chain.from_iterable(self._unread):
            self._inputs |= _identities(file)
        self._unread.clear()
        if not self._inputs.isdisjoint(identities := _identities(output)):
            raise OutputError(f"cannot write {os.fspath(output)}: it is a file being read")
        if not self._outputs.isdisjoint(identities):
            raise OutputError(f"cannot write {os.fspath(output)}: it is named for two outputs")

    def writes(self, output: Location) -> None:
        self.check(output)
        self._outputs |= _identities(output)


def _identities(file: Location | int) -> set[Hashable]:
    """What all names of a file have in common. A device or a pipe has nothing to lose."""
    identities: set[Hashable] = set()
    with suppress(OSError, ValueError):
        if not isinstance(file, int):
            identities.add(os.path.normcase(os.path.realpath(file)))
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            return set()
        if status.st_ino:  # Some network drives number every file 0.
            identities.add((status.st_dev, status.st_ino))
    return identities


_ledger: ContextVar[Ledger] = ContextVar("ledger")


def ledger() -> Ledger:
    """That of the running command. A program that calls the library chooses its own files."""
    return _ledger.get(Ledger())


@contextmanager
def new_ledger() -> Iterator[None]:
    token = _ledger.set(Ledger())
    try:
        yield
    finally:
        _ledger.reset(token)


@contextmanager
def replacing(path: Location, *, is_named: bool = True) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once the block ends without an error.

    Where the user did not name the file, one that holds something else is left alone.
    """
    ledger().writes(path)
    try:
        # A device or a pipe cannot be replaced, only written to.
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:
                yield stream
            return
        if is_named:
            check_unprotected(path)
        target = Path(os.path.realpath(path))
        draft = target.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode | stat.S_IWUSR)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if is_named or not target.exists():
                draft.replace(target)
            elif not filecmp.cmp(draft, target, shallow=False):
                raise occupied(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def occupied(path: Location) -> OutputError:
    advice = "move or delete it, or choose another name"
    return OutputError(f"cannot write {os.fspath(path)}: it holds something else; {advice}")


def is_protected(path: Location) -> bool:
    """The system does not stop a renaming over such a file, nor anything that root does to it."""
    return os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))


def check_unprotected(path: Location) -> None:
    if is_protected(path):
        raise OutputError(f"cannot write {os.fspath(path)}: it is write-protected")


def check_writable(*paths: Location) -> None:
    """Fail now rather than after long work."""
    together = Ledger()
    for path in paths:
        ledger().check(path)
        together.writes(path)
        check_unprotected(path)
        if not os.access(path if os.path.exists(path) else Path(path).parent, os.W_OK):
            cause = "its folder is missing or read-only"
            raise OutputError(f"cannot write {os.fspath(path)}: {cause}")


def write_text(path: Location, text: str, *, is_named: bool = True) -> None:
    with replacing(path, is_named=is_named) as stream:
        stream.write(text.encode())
