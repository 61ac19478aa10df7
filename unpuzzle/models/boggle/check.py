"""Follows each word's tiles on the board. It uses no solver, no graph and no DAWG."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of
from unpuzzle.models.boggle.words.scoring import score_of

Traced = Mapping[str, Sequence[int]]


def broken_rule(puzzle: Puzzle, finds: Finds) -> str | None:
    if finds.tiles is None:
        return None
    if (finds.count, finds.score) != (len(finds.tiles), score_of(finds.tiles)):
        return "the count or the score does not match the words"
    rules = _words_are_asked_for, _tiles_spell_the_words, _tiles_touch
    return next((fault for rule in rules for fault in rule(puzzle, finds.tiles)), None)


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


def _tiles_spell_the_words(puzzle: Puzzle, traced: Traced) -> Iterator[str]:
    board = puzzle.tiles
    for word, tiles in traced.items():
        try:
            if "".join([board[tile] for tile in tiles]) != word:
                yield f"the tiles of {quoted(word)} spell another word"
        except IndexError:
            yield f"{quoted(word)} leaves the board"
        if len(set(tiles)) != len(tiles):
            yield f"{quoted(word)} uses a tile twice"


def _tiles_touch(puzzle: Puzzle, traced: Traced) -> Iterator[str]:
    tiles = np.fromiter(chain.from_iterable(traced.values()), dtype=np.int32)
    word_of = np.repeat(np.arange(len(traced), dtype=np.int32), list(map(len, traced.values())))
    apart = (word_of[:-1] == word_of[1:]) & ~np.array(
        puzzle.shape.touch(tiles[:-1], tiles[1:]), bool
    )
    for index in chain(word_of[tiles < 0], word_of[1:][apart]):
        yield f"{quoted(list(traced)[index])} joins tiles that do not touch"
