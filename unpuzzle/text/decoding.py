"""Bytes to text. An input has one encoding, and chardet names it if it is not UTF-8."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from unpuzzle.base.errors import InputError

NOT_TEXT = "this is not a text file in one encoding; save it as plain text in UTF-8"

#: A puzzle has too few words to tell one code page from another, so it is offered only one.
FOR_PUZZLES = "cp1252", *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be"))
#: How much of an input is waited for, since a pipe may have no end.
_EVIDENCE_BYTES = 200_000


def texts(blocks: Iterable[bytes], among: Sequence[str] | None = None) -> Iterator[str]:
    """The text of an input that comes in blocks of whole lines."""
    rest, was_ascii = iter(blocks), True
    # chardet would say UTF-8 too, but only after a tenth of a second spent loading its models.
    for block in rest:
        if (text := _as_utf8(block)) is None:
            if not was_ascii:
                raise InputError(NOT_TEXT)
            yield from _detected(bytearray(block), rest, among)
            return
        was_ascii = was_ascii and text.isascii()
        yield text


def _as_utf8(block: bytes) -> str | None:
    try:
        return None if b"\0" in block else block.decode()
    except UnicodeDecodeError:
        return None


def _detected(
    start: bytearray, rest: Iterator[bytes], among: Sequence[str] | None
) -> Iterator[str]:
    import chardet

    while len(start) < _EVIDENCE_BYTES and (block := next(rest, None)):
        start += block
    verdict = chardet.detect(
        start, max_bytes=len(start), prefer_superset=True, include_encodings=among
    )
    if verdict["encoding"] is None:
        raise InputError(NOT_TEXT)
    try:
        yield from codecs.iterdecode(chain([bytes(start)], rest), verdict["encoding"])
    except UnicodeError:
        raise InputError(NOT_TEXT) from None
