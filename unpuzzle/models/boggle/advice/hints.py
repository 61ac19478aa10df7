"""What a player has still to find, and how rich a board is."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from unpuzzle.base.phrases import listed, plural
from unpuzzle.core.advice import Advice
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.advice.judge import every_word, players_words
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.text.sources import one_source

#: The fewest words for each tile.
_RICHNESS = {"easy": 11, "medium": 6, "hard": 0}


def hints(puzzle: Puzzle, run: Run, found: str | Path | Iterable[str] = ()) -> Iterator[Advice]:
    """`found` is a file, or the words themselves. The hints go from the shortest word up."""
    lines = one_source(found).lines() if isinstance(found, str | Path) else found
    known = set(players_words(puzzle, list(lines)))
    finds = every_word(puzzle, run)
    remaining = sorted((word for word in puzzle.targets(finds.words) if word not in known), key=len)
    lengths, sought = Counter(map(len, remaining)), puzzle.rules.sought
    for word in remaining:
        start, place = word[: len(word) // 2], finds.path(word)[0]
        counts = listed(f"{count:,} with {plural(n, 'letter')}" for n, count in lengths.items())
        where = f"row {place[0] + 1}, column {place[1] + 1}" if isinstance(place, tuple) else place
        one = f"A word of {plural(len(word), 'letter')} begins '{start}' at {where}."
        worth = f" It scores {plural(finds.points[word], 'point')}." if finds.points else ""
        reason = f"{sought.capitalize()}s still to find: {counts}. {one}{worth}"
        data = {
            "remaining": {str(n): c for n, c in lengths.items()},
            "start": start,
            "length": len(word),
            "at": place,
        }
        yield Advice(reason, data)
        lengths -= Counter([len(word)])
    yield Advice(f"Every {sought} is found.", {"remaining": {}})


def grade_of(words: int, tiles: int) -> str:
    return next(name for name, least in _RICHNESS.items() if words >= least * tiles)


def words_of_grade(grade: str | None, tiles: int) -> tuple[int, float]:
    """The fewest and the most that a board of this grade has."""
    least = _RICHNESS[grade] if grade else 0
    richer = [each * tiles - 1 for each in _RICHNESS.values() if grade and each > least]
    return least * tiles, min(richer, default=math.inf)


def grade(puzzle: Puzzle, run: Run) -> Advice:
    words, tiles = every_word(puzzle, run).count, len(puzzle.tiles)
    name = grade_of(words, tiles)
    return Advice(
        f"{name}: it has {words / tiles:.1f} words a tile", {"grade": name, "count": words}
    )
