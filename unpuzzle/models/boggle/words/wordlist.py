"""A word list as it was given: the user's file or words, or the English list that ships."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, printable, quoted
from unpuzzle.models.boggle.words import columns
from unpuzzle.models.boggle.words.letters import Spelling, all_letters
from unpuzzle.text.lines import decoded
from unpuzzle.text.sources import read_bytes
from unpuzzle.text.table import PADDING, records

MAX_LETTERS = 200

_ENGLISH = Path(__file__).with_name("data") / "english.txt.gz"


@dataclass(frozen=True)
class WordList:
    #: The file's bytes, so that the list travels with a puzzle to a worker. None is English.
    content: bytes | None = field(default=None, repr=False)
    fold_accents: bool = False
    name: str = field(default="the English list", compare=False)
    spell_out: bool = False

    @cached_property
    def digest(self) -> str:
        import hashlib

        content = _ENGLISH.read_bytes() if self.content is None else self.content
        spelling = "-folded" * self.fold_accents + "-spelt" * self.spell_out
        return hashlib.sha256(content).hexdigest()[:40] + spelling

    @cached_property
    def spelling(self) -> Spelling:
        """A few Turkish names do not make a list Turkish."""
        with suppress(InputError):  # Reading it will say what is wrong.
            if self.content and not self.content.isascii():
                text = decoded(self.content)
                own = text.count("ı") + text.count("İ")
                return Spelling(
                    self.fold_accents, 10 * own > text.count("i") + text.count("I"), self.spell_out
                )
        return Spelling(self.fold_accents, spell_out=self.spell_out)

    def read(self) -> tuple[list[str], list[str]]:
        """The distinct words in order, and notes on how the list was read."""
        import gzip

        content = gzip.decompress(_ENGLISH.read_bytes()) if self.content is None else self.content
        notes: list[str] = []
        try:
            whole = self.spelling.normalised(decoded(content).rstrip("\x1a"))
            lines = whole.splitlines()
            if '"' in whole:
                lines = [record for _, record in records(lines)]
            entries = columns.entries(lines, notes)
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
        if skipped := given - len(words):
            example = next((f", such as {quoted(e)}" for e in others if not all_letters(e)), "")
            notes.append(f"skipped {plural(skipped, 'line')} with more than letters{example}")
        return distinct, notes


Words = str | os.PathLike[str] | Iterable[str] | WordList | None


def word_list(words: Words, fold_accents: bool, spell_out: bool = False) -> WordList:
    """From a file's path, or from the words themselves."""
    if isinstance(words, WordList):
        return words
    if words is None:
        return _english(fold_accents, spell_out)
    if isinstance(words, str | os.PathLike):
        content, name = read_bytes(Path(words)), printable(os.fspath(words))
    else:
        content, name = "\n".join(words).encode(errors="replace"), "the word list"
    return WordList(content, fold_accents, name, spell_out)


@lru_cache
def _english(fold_accents: bool, spell_out: bool) -> WordList:
    return WordList(None, fold_accents, spell_out=spell_out)
