"""The words that most people know."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path


@cache
def _common() -> frozenset[str]:
    import gzip

    content = gzip.decompress((Path(__file__).with_name("data") / "common.txt.gz").read_bytes())
    return frozenset(content.decode().split())


def common_among(words: Iterable[str]) -> list[str]:
    return list(filter(_common().__contains__, words))
