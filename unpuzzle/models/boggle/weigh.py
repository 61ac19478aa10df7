"""Among bonus tiles a word counts by its best path, where a search in Python gives just any."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from unpuzzle.core.run import Run
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Puzzle

Traced = Mapping[str, Sequence[int]]


def best_paths(puzzle: Puzzle, found: Traced, run: Run) -> Traced:
    """Every path of these words is weighed. Two that differ only in their order count as one."""
    if not puzzle.bonuses:
        return found
    prefixes = {word[:end] for word in found for end in range(1, len(word) + 1)}
    best = {word: (puzzle.points(word, path), path) for word, path in found.items()}
    tiles, around = puzzle.tiles, cache(adjacency_of(puzzle.shape).of)
    seen: set[tuple[str, int, frozenset[int]]] = set()

    def extend(path: list[int], spelt: str, choices: Iterable[int]) -> None:
        run.check_time()
        for tile in choices:
            if (prefix := spelt + tiles[tile]) not in prefixes or tile in path:
                continue
            longer = [*path, tile]
            if (state := (prefix, tile, frozenset(path))) in seen:
                continue
            seen.add(state)
            if prefix in best and (points := puzzle.points(prefix, longer)) > best[prefix][0]:
                best[prefix] = points, longer
            extend(longer, prefix, around(tile))

    for start in range(len(tiles)):
        seen.clear()
        extend([], "", [start])
    return {word: path for word, (_, path) in best.items()}
