"""Recursive search pruned by a set of prefixes: the `dfs` engine, and the baseline."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from unpuzzle.core.run import Run
from unpuzzle.models.boggle.engines import trace
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.weigh import best_paths
from unpuzzle.models.boggle.words.lexicon import lexicon_of
from unpuzzle.models.boggle.words.wordlist import WordList


def _prefixes(words: Iterable[str]) -> dict[str, bool]:
    """Every prefix of a word, and whether it is a word itself."""
    whole = dict.fromkeys(words, True)
    return {word[:end]: False for word in whole for end in range(1, len(word))} | whole


@lru_cache(maxsize=1)
def _listed_prefixes(word_list: WordList) -> dict[str, bool]:
    return _prefixes(lexicon_of(word_list).words)


def words(puzzle: Puzzle, run: Run) -> Mapping[str, Sequence[int]]:
    rules, tiles = puzzle.rules, puzzle.tiles
    with run.building():
        prefixes = _prefixes([rules.word]) if rules.word else _listed_prefixes(rules.words)
        around = cache(adjacency_of(puzzle.shape).of)
    found: dict[str, list[int]] = {}
    steps = 0

    def extend(path: list[int], spelt: str, choices: Iterable[int]) -> None:
        nonlocal steps
        steps += 1
        if not steps % 1024:
            run.check_time()
        for tile in choices:
            prefix = spelt + tiles[tile]
            if prefix in prefixes and tile not in path:
                if prefixes[prefix] and len(prefix) >= rules.min_length:
                    found.setdefault(prefix, [*path, tile])
                extend([*path, tile], prefix, around(tile))

    try:
        extend([], "", range(len(tiles)))
    finally:
        run.count(steps=steps)
    return best_paths(puzzle, found, run)


def warm_up(puzzle: Puzzle) -> None:
    trace.warm_up(puzzle)
    _listed_prefixes(puzzle.rules.words)
