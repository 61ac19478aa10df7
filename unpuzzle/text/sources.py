"""Where text comes from: a file, a folder, standard input, or the argument itself."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import cast

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import printable, shortened
from unpuzzle.text.lines import MAX_BYTES, TOO_LARGE, decoded_lines, lines_of

_USUAL_EXTENSION = re.compile(
    r"\.(txt|text|jsonl?|[ct]sv|sav|non|cnf|png|jpe?g|gif|webp|heic)$", re.I
)
_PICTURE_EXTENSION = re.compile(r"\.(png|jpe?g|webp|hei[cf]|gif|bmp|tiff?|avif)$", re.I)
_PICTURE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|hev|mif1|msf1)", re.S
)
_ANY_EXTENSION = re.compile(r"\w\.[a-z][a-z0-9]{1,5}$", re.I)


@dataclass(frozen=True)
class Source:
    """A file if it has a `path`, given text if it has `text`, else standard input."""

    path: Path | None = None
    text: str | None = None

    @property
    def label(self) -> str:
        """What an error message calls it."""
        if self.text is not None:
            return "" if "\n" in self.text else shortened(self.text)
        return printable(str(self.path)) if self.path else "standard input"

    @property
    def name(self) -> str:
        """What a puzzle without a title is called."""
        if self.text is not None:
            return self.label or "puzzle"
        return printable(self.path.stem) if self.path else "stdin"

    def lines(self, limited: bool = True) -> Iterator[str]:
        """The clean lines. Only an exported model, which can be huge, is read without a limit."""
        limit = MAX_BYTES if limited else sys.maxsize - 1
        with _reading(self.label):
            if self.text is not None:
                yield from lines_of(self.text)
            elif self.path is None:
                yield from decoded_lines(_standard_input(), limit)
            else:
                with _opened(self.path, limit) as stream:
                    yield from decoded_lines(stream, limit)

    def picture(self) -> bytes | None:
        """The content, if it starts as a picture does, or is named as one."""
        if self.text is not None:
            return None
        with _reading(self.label):
            if self.path is None:
                stream = _standard_input()
                start = stream.peek() if isinstance(stream, BufferedReader) else b""
                return _within_limit(stream) if _PICTURE_START.match(start) else None
            if _PICTURE_EXTENSION.search(self.path.name):
                return read_bytes(self.path)
            if not self.path.is_file():  # A look at a pipe would use up its start.
                return None
            with self.path.open("rb") as stream:
                return read_bytes(self.path) if _PICTURE_START.match(stream.read(16)) else None


def _standard_input() -> BufferedIOBase:
    if sys.stdin is None:
        raise InputError("it is closed")
    return cast(BufferedIOBase, sys.stdin.buffer)


def read_bytes(path: Path) -> bytes:
    with _reading(Source(path).label), _opened(path, MAX_BYTES) as stream:
        return _within_limit(stream)


def _within_limit(stream: BufferedIOBase) -> bytes:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:  # A pipe has no size to ask for.
        raise InputError(TOO_LARGE)
    return content


def _opened(path: Path, limit: int) -> BufferedIOBase:
    if path.stat().st_size > limit:
        raise InputError(TOO_LARGE)
    return path.open("rb")


@contextmanager
def _reading(label: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source=label) from None
    except InputError as error:
        raise error.within(label) from None


def sources_of(argument: str | os.PathLike[str], one_line: re.Pattern[str] | None) -> list[Source]:
    """What a command-line argument stands for. `one_line` matches a puzzle's one-line forms."""
    text = os.fspath(argument)
    if argument == "-":
        return [Source()]
    if os.path.isdir(text):
        return _files_in(Path(text))
    if os.path.exists(text):
        return [Source(Path(text))]
    if not isinstance(argument, str) or _looks_like_a_path(text, one_line):
        raise InputError("no such file or folder", source=printable(text))
    return [Source(text=text)]


def files_behind(arguments: Iterable[str | os.PathLike[str]]) -> Iterator[Path | int]:
    """The files that these arguments stand for, with standard input as its descriptor."""
    for argument in arguments:
        with suppress(InputError):
            files = (s.path for s in sources_of(argument, None) if s.text is None)
            yield from (path or 0 for path in files)


def one_source(argument: str | os.PathLike[str]) -> Source:
    """Like `sources_of`, where a folder makes no sense."""
    if os.path.isdir(argument):
        raise InputError("this is a folder, and a file is needed", source=os.fspath(argument))
    return sources_of(argument, None)[0]


def _files_in(folder: Path) -> list[Source]:
    def is_puzzle_file(path: Path) -> bool:
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return path.is_file() and not hidden and path.stem.upper() not in ("README", "LICENSE")

    def natural_order(path: Path) -> str:
        return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), str(path))

    paths = sorted(filter(is_puzzle_file, folder.rglob("*")), key=natural_order)
    if not paths:
        raise InputError("this folder holds no puzzle files", source=str(folder))
    return [Source(path) for path in paths]


def _looks_like_a_path(text: str, one_line: re.Pattern[str] | None) -> bool:
    if "\n" in text or text.lstrip().startswith(("{", "[")):
        return False
    folder, *rest = re.split(r"[/\\]", text, maxsplit=1)
    if "://" in text:
        return False
    if _USUAL_EXTENSION.search(text) or (rest and (folder in ("", "~") or os.path.isdir(folder))):
        return True
    return bool(_ANY_EXTENSION.search(text)) and not (one_line and one_line.match(text))
