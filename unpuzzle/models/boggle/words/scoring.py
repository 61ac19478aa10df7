"""What words are worth."""

from collections import Counter
from collections.abc import Iterable


def points(letters: int) -> int:
    return 1 if letters <= 4 else {5: 2, 6: 3, 7: 5}.get(letters, 11)


def score_of(words: Iterable[str]) -> int:
    return sum(points(letters) * count for letters, count in Counter(map(len, words)).items())
