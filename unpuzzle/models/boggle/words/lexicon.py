"""A word list made ready for searching: sorted, compiled to a DAWG, and cached."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

import numpy as np

from unpuzzle.base import cache
from unpuzzle.encoders import dawg
from unpuzzle.encoders.dawg import MAX_SYMBOL, NO_SYMBOL, Array, Dawg
from unpuzzle.models.boggle.paths import runs
from unpuzzle.models.boggle.words.letters import has_accents
from unpuzzle.models.boggle.words.wordlist import WordList

#: Part of the cache's key. Raise it when the arrays, or the reading of a list, change.
_FORMAT = 3


class Lexicon:
    def __init__(self, arrays: cache.Arrays) -> None:
        self.arrays = arrays
        self.dawg = Dawg(arrays["table"], int(arrays["nodes"]))
        self.lengths = arrays["lengths"]
        self.notes: list[str] = arrays["notes"].tolist()
        self.symbol_count = min(len(arrays["alphabet"]), MAX_SYMBOL)
        self.letters = int(self.lengths.sum())
        codes = _codes(len(arrays["alphabet"])).tolist()
        self._codes = dict(zip(map(chr, arrays["alphabet"].tolist()), codes, strict=True))
        self.alphabet = self._codes.keys()
        #: The ranks of the words with accents.
        self.accented = arrays["accented"]

    @classmethod
    def of(cls, words: Sequence[str], notes: Sequence[str] = ()) -> "Lexicon":
        """From distinct words in sorted order."""
        text = "\n".join([*words, ""])
        characters = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
        breaks = characters == ord("\n")
        lengths = np.diff(np.flatnonzero(breaks), prepend=-1) - 1
        letters = characters[~breaks]
        alphabet = np.flatnonzero(np.bincount(letters))
        codes = _codes(len(alphabet))
        by_character = np.zeros((letters.max(initial=0) + 1, codes.shape[1]), dtype=np.uint8)
        by_character[alphabet] = codes
        table, nodes = dawg.build(
            by_character.take(letters, axis=0).ravel(), lengths * codes.shape[1]
        )
        accents = np.isin(characters, [code for code in alphabet if has_accents(chr(code))])
        owners = np.searchsorted(np.flatnonzero(breaks), np.flatnonzero(accents))
        return cls(
            {
                "text": np.frombuffer(text.encode(), dtype=np.uint8),
                "lengths": lengths.astype(np.uint8),
                "alphabet": alphabet,
                "accented": np.flatnonzero(np.bincount(owners)),
                "table": table,
                "nodes": np.array(nodes),
                "notes": np.array(notes, dtype=str),
            }
        )

    @cached_property
    def words(self) -> list[str]:
        """A word's index here is its rank in the DAWG."""
        return self._text.decode().split("\n")[:-1]

    @cached_property
    def _text(self) -> bytes:
        return self.arrays["text"].tobytes()

    @cached_property
    def _sizes(self) -> Array:
        return np.diff(np.flatnonzero(self.arrays["text"] == ord("\n")), prepend=-1)

    def words_at(self, ranks: Array) -> list[str]:
        """Without making a string of every other word."""
        return runs(self.arrays["text"], self._sizes, ranks).tobytes().decode().split("\n")[:-1]

    def accented_within(self, letters: str) -> list[str]:
        """The words with accents whose other letters are all among these."""
        allowed = re.escape("".join({*letters, *filter(has_accents, self.alphabet)}))
        text = runs(self.arrays["text"], self._sizes, self.accented).tobytes().decode()
        return re.findall(f"^[{allowed}]++$", text, re.M)

    def __contains__(self, word: str) -> bool:
        """By bisecting the list's text, in which UTF-8 keeps the order."""
        text, wanted = self._text, word.encode(errors="replace")

        def word_around(at: int) -> bytes:
            return text[text.rfind(b"\n", 0, at) + 1 : text.index(b"\n", at)]

        at = bisect_left(range(len(text)), wanted, key=word_around)
        return at < len(text) and word_around(at) == wanted

    def lacking(self, words: Collection[str]) -> list[str]:
        if len(words) * 100 < len(self.lengths):
            return [word for word in words if word not in self]
        return sorted(set(words).difference(self.words))

    def symbols(self, tile: str) -> list[int]:
        return [symbol for letter in tile for symbol in self._codes.get(letter, [NO_SYMBOL])]


def _codes(letters: int) -> Array:
    """A row of symbols for each letter. One symbol each, unless the alphabet outgrows a mask."""
    width = next(width for width in (1, 2, 3, 4) if MAX_SYMBOL**width >= letters)
    places = MAX_SYMBOL ** np.arange(width)[::-1]
    return np.arange(letters)[:, None] // places % MAX_SYMBOL + 1


@lru_cache(maxsize=4)
def lexicon_of(word_list: WordList) -> Lexicon:
    key = f"words-{_FORMAT}-{word_list.digest}"
    if arrays := cache.load(key):
        return Lexicon(arrays)
    lexicon = Lexicon.of(*word_list.read())
    if len(lexicon.lengths) > 1000:  # A shorter list compiles faster than it loads.
        cache.store(key, lexicon.arrays)
    return lexicon
