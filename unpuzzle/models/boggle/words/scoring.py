"""The games that are played on a board of letters, and what a word is worth in each."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Game(NamedTuple):
    title: str
    min_length: int
    #: The points for a word of 0 letters, 1 letter and so on, and what each letter beyond adds.
    by_length: tuple[int, ...]
    further: int
    in_words: str
    #: Whether the letters' values and the bonus tiles count as well.
    has_values: bool = False

    def points(self, letters: int) -> int:
        last = len(self.by_length) - 1
        return self.by_length[min(letters, last)] + self.further * max(letters - last, 0)

    def score_of(self, words: Iterable[str]) -> int:
        """By their lengths alone."""
        return sum(self.points(letters) * n for letters, n in Counter(map(len, words)).items())


CLASSIC = Game(
    "Boggle",
    3,
    (1, 1, 1, 1, 1, 2, 3, 5, 11),
    0,
    "A word of up to 4 letters scores 1 point, of 5 letters 2, of 6 letters 3, of 7 letters 5, and "
    "a longer one 11.",
)
GAMES = {
    "classic": CLASSIC,
    "big": CLASSIC._replace(title="Big Boggle", min_length=4),
    "wordhunt": Game(
        "Word Hunt",
        3,
        (100, 100, 100, 100, 400, 800, 1400),
        400,
        "A word of 3 letters scores 100 points, of 4 letters 400, of 5 letters 800 and of 6 "
        "letters 1,400. Each further letter adds 400.",
    ),
    "ruzzle": Game(
        "Ruzzle",
        2,
        (0, 0, 0, 0, 0),
        5,
        "A word scores the small numbers on its tiles. 2L and 3L multiply a tile's number, and 2W "
        "and 3W the word's. Then each letter after the fourth adds 5. The best path counts.",
        has_values=True,
    ),
}

#: What a bonus tile multiplies its own value by, and the word's.
BONUSES = {"2l": (2, 1), "3l": (3, 1), "2w": (1, 2), "3w": (1, 3)}

_LETTERS_BY_VALUE = {1: "aeilnorst", 2: "du", 3: "gm", 4: "bcfhpvwy", 5: "k", 8: "xz", 10: "jq"}
ENGLISH_VALUES = {each: value for value, letters in _LETTERS_BY_VALUE.items() for each in letters}
