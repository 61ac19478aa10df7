"""Follows each word's tiles on the board. It uses no solver, no graph and no DAWG."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.paths import Array, Paths
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of

Traced = Mapping[str, Sequence[int]]


def broken_rule(puzzle: Puzzle, finds: Finds) -> str | None:
    if finds.tiles is None:
        return None
    faults = _words_are_asked_for(puzzle, finds.tiles), _paths(puzzle, finds.tiles)
    if fault := next(chain(*faults), None):
        return fault
    if (finds.count, finds.score) != (len(finds.tiles), puzzle.score_of(finds.tiles)):
        return "the count or the score does not match the words"
    return None


def _words_are_asked_for(puzzle: Puzzle, traced: Traced) -> Iterator[str]:
    rules = puzzle.rules
    if rules.word is not None:
        if list(traced) != [rules.word]:
            yield f"it is not the one word {quoted(rules.word)}"
    elif traced:
        if len(shortest := min(traced, key=len)) < rules.min_length:
            yield f"{quoted(shortest)} is too short"
        for word in lexicon_of(rules.words).lacking(traced):
            yield f"{quoted(word)} is not in the word list"


def _paths(puzzle: Puzzle, traced: Traced) -> Iterator[str]:
    """All paths end to end, a rule at a time. Each rule relies on those before it."""
    paths, cells = Paths.of(traced), len(puzzle.tiles)
    words, sizes, tiles = paths.words, paths.sizes, paths.tiles
    owners = np.repeat(np.arange(len(words)), sizes)

    def blame(culprits: Array, fault: str) -> Iterator[str]:
        return (fault.format(quoted(words[index])) for index in culprits)

    yield from blame(owners[(tiles < 0) | (tiles >= cells)], "{} leaves the board")
    yield from blame(_misspelt(puzzle, words, tiles, owners), "the tiles of {} spell another word")
    uses = np.sort(owners * cells + tiles)
    yield from blame(uses[1:][uses[1:] == uses[:-1]] // cells, "{} uses a tile twice")
    narrow = tiles.astype(np.int32)
    apart = (owners[:-1] == owners[1:]) & ~np.array(
        puzzle.shape.touch(narrow[:-1], narrow[1:]), bool
    )
    yield from blame(owners[1:][apart], "{} joins tiles that do not touch")


def _misspelt(puzzle: Puzzle, words: list[str], tiles: Array, owners: Array) -> Array:
    faces = _characters(puzzle.tiles)[tiles]
    used = faces != 0
    spelt, owners = faces[used], np.broadcast_to(owners[:, None], faces.shape)[used]
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    wrong = np.flatnonzero(np.bincount(owners, minlength=len(words)) != lengths)
    return wrong if len(wrong) else owners[spelt != _characters("".join(words)).ravel()]


def _characters(texts: Sequence[str]) -> Array:
    """A row of code points for each text, filled out with zeros."""
    if isinstance(texts, str):
        return np.frombuffer(texts.encode("utf-32-le"), np.uint32)[:, None]
    return np.array(texts, dtype=str).view(np.uint32).reshape(len(texts), -1)
