"""Bytes to clean lines, however the file was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from unpuzzle.core.errors import InputError

MAX_BYTES = 256 * 2**20
TOO_LARGE = "it is larger than the limit of 256 MB"

_LOOK_ALIKES = (
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # Full-width forms.
)
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")
# What comes along when text is copied from a terminal or from Markdown.
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|^```\w*\s*$", re.M)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Falling back byte by byte lets a stream be decoded without reading it twice.
codecs.register_error("unpuzzle.cp1252", _as_windows_1252)


def _encoding_of(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a zero in every other byte of its ASCII characters.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 > min(even, odd) * 2:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _codec_of(content: bytes) -> tuple[str, str]:
    encoding = _encoding_of(content[:512])
    return encoding, "unpuzzle.cp1252" if encoding == "utf-8" else "replace"


def decoded(content: bytes) -> str:
    """A whole file as clean text, which for a long list is far quicker than line by line."""
    return next(_cleaned([content.decode(*_codec_of(content))], MAX_BYTES))


def decoded_lines(stream: BinaryIO, limit: int) -> Iterator[str]:
    """The clean lines of a byte stream, read as they are needed. The stream stays open."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, *_codec_of(buffered.peek(512)))
    try:
        yield from _cleaned(iter(lambda: text.readline(MAX_BYTES + 1), ""), limit)
    finally:
        if not text.closed:
            text.detach()


def lines_of(text: str) -> Iterator[str]:
    """The clean lines of text that is already decoded."""
    return _cleaned(re.split(r"\r\n?|\n", text), MAX_BYTES)


def _cleaned(lines: Iterable[str], limit: int) -> Iterator[str]:
    size = 0
    for line in lines:
        size += len(line)
        if size > limit:
            raise InputError(TOO_LARGE)
        if "\0" in line:
            raise InputError("this is not a text file")
        if "\x1b" in line or "```" in line:
            line = _DECORATION.sub("", line)
        if not line.isascii():
            line = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], line)
            line = unicodedata.normalize("NFC", line)
        yield line.rstrip(" \r\n\f\v\x1a")
