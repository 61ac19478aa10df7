"""A word list as it was given: the user's file or words, or the English list that ships."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import printable
from unpuzzle.models.boggle.words.letters import all_letters, normalised
from unpuzzle.text.lines import decoded
from unpuzzle.text.sources import read_bytes
from unpuzzle.text.table import PADDING

MAX_LETTERS = 200

_ENGLISH = Path(__file__).with_name("data") / "english.txt.gz"


@dataclass(frozen=True)
class WordList:
    #: The file's bytes, so that the list travels with a puzzle to a worker. None is English.
    content: bytes | None = field(default=None, repr=False)
    fold_accents: bool = False
    name: str = field(default="the English list", compare=False)

    @cached_property
    def digest(self) -> str:
        import hashlib

        content = _ENGLISH.read_bytes() if self.content is None else self.content
        return hashlib.sha256(content).hexdigest()[:40] + "-folded" * self.fold_accents

    def read(self) -> tuple[list[str], int]:
        """The distinct words in order, and how many entries are not words."""
        import gzip

        content = gzip.decompress(_ENGLISH.read_bytes()) if self.content is None else self.content
        try:
            entries = normalised(decoded(content).rstrip("\x1a"), self.fold_accents).splitlines()
        except InputError as error:
            raise error.within(self.name) from None
        words = list(filter(str.isalpha, entries))
        others = [text for e in filterfalse(str.isalpha, entries) if (text := e.strip(PADDING))]
        given = len(words) + len(others)
        words += filter(all_letters, others)
        if max(map(len, words), default=0) > MAX_LETTERS:
            words = [word for word in words if len(word) <= MAX_LETTERS]
        if not words:
            raise InputError("it holds no words; a word list has one word a line", source=self.name)
        words.sort()
        distinct = [
            word for word, before in zip(words, ["", *words], strict=False) if word != before
        ]
        return distinct, given - len(words)


Words = str | os.PathLike[str] | Iterable[str] | WordList | None


def word_list(words: Words, fold_accents: bool) -> WordList:
    """From a file's path, or from the words themselves."""
    if isinstance(words, WordList):
        return words
    if words is None:
        return _english(fold_accents)
    if isinstance(words, str | os.PathLike):
        return WordList(read_bytes(Path(words)), fold_accents, printable(os.fspath(words)))
    return WordList("\n".join(words).encode(errors="replace"), fold_accents, "the word list")


@lru_cache
def _english(fold_accents: bool) -> WordList:
    return WordList(None, fold_accents)
