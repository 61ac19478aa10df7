"""Bytes to clean lines, however the file was saved."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import BufferedIOBase

from unpuzzle.base.errors import InputError
from unpuzzle.text.decoding import FOR_PUZZLES, NOT_TEXT, texts

MAX_BYTES = 256 * 2**20
TOO_LARGE = "it is larger than the limit of 256 MB"

_LONGEST_LINE = 2**26
_JSON_START = re.compile(rb'[\s\xef\xbb\xbf]*(\[\s*)?\{\s*"')
_BLOCK_BYTES, _STEP_BYTES = 2**22, 2**12

_LOOK_ALIKES = (
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # Full-width forms.
)
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")
# What comes along when text is copied from a terminal or from Markdown.
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|^```\w*[ \t]*$", re.M)


class LastAtHand(str):
    """A line after which nothing more has arrived yet, so looking ahead might wait for ever."""


def decoded(content: bytes) -> str:
    """A whole file of words, such as a word list, as clean text."""
    return _cleaned("".join(texts([content])))


def decoded_lines(stream: BufferedIOBase, limit: int) -> Iterator[str]:
    """The clean lines of a byte stream, each as soon as it has arrived."""
    unfinished = ""
    for text in texts(_blocks(stream, limit), FOR_PUZZLES):
        whole, end, unfinished = (unfinished + text).rpartition("\n")
        if end:
            yield from _at_hand(whole + end)
    if unfinished:
        yield from _at_hand(unfinished)


def _at_hand(text: str) -> Iterator[str]:
    *lines, last = _lines(_cleaned(text).removesuffix("\n").split("\n"))
    yield from lines
    yield LastAtHand(last)


def lines_of(text: str) -> Iterator[str]:
    """The clean lines of text that is already decoded."""
    if len(text) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return _lines(_cleaned(text).split("\n"))


def _blocks(stream: BufferedIOBase, limit: int) -> Iterator[bytes]:
    """Whole lines, as many at a time as are at hand."""
    parts: list[bytes] = []
    unbroken = 0
    while part := stream.read1(_STEP_BYTES if parts else _BLOCK_BYTES):
        if (limit := limit - len(part)) < 0:
            raise InputError(TOO_LARGE)
        parts.append(part)
        unbroken = 0 if b"\n" in part or b"\r" in part else unbroken + len(part)
        if unbroken > _LONGEST_LINE and not _JSON_START.match(parts[0]):
            raise InputError("it has a line that is longer than any puzzle within the limits")
        if part.rstrip(b"\0").endswith(b"\n"):
            yield b"".join(parts)
            parts = []
    if parts:
        yield b"".join(parts)


def _lines(lines: Iterable[str]) -> Iterator[str]:
    return (line.rstrip(" \f\v\x1a") for line in lines)


def _cleaned(text: str) -> str:
    if "\0" in text:
        raise InputError(NOT_TEXT)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text or "```" in text:
        text = _DECORATION.sub("", text)
    if not text.isascii():
        text = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], text)
        text = unicodedata.normalize("NFC", text)
    return text
