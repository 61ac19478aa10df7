"""Scores boards straight from their lines, reading only one of each pattern.

Lines that differ only in letters other than q are read alike, so one shows where the rest's go.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from string import ascii_lowercase

import numpy as np

from unpuzzle.core.run import Run
from unpuzzle.models.boggle.engines.arrays import no_weights, spelt
from unpuzzle.models.boggle.engines.scores import fits_the_kernel, spelt_totals
from unpuzzle.models.boggle.puzzle import BLOCKED, Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of

_ANY = "a"
_FREE = ascii_lowercase.replace("q", "")
_MASK = str.maketrans(dict.fromkeys(_FREE, _ANY))


def json_fields(
    lines: Sequence[str], read: Callable[[int], Puzzle | None], run: Run
) -> list[str | None]:
    fields: list[str | None] = [None] * len(lines)
    plain = [line.lower() if line.isascii() and line.isprintable() else "" for line in lines]
    groups = defaultdict(list)
    patterns = "\n".join(plain).replace("qu", "qU").translate(_MASK).split("\n")
    for index, pattern in enumerate(patterns):
        groups[pattern].append(index)
    for pattern, indices in groups.items():
        if pattern and len(indices) > 1 and (like := read(indices[0])):
            notes = f', "notes": {json.dumps(like.notes)}' * bool(like.notes)
            game = f', "game": "{like.rules.game}"' * bool(like.rules.game)
            totals = _totals(like, pattern, "".join([plain[index] for index in indices]), run)
            # A board with no words may be due a note of its own, on letters that the list lacks.
            least = 0 if set(_FREE) <= lexicon_of(like.rules.words).alphabet else 1
            for index, (count, score) in zip(indices, totals, strict=False):
                if count >= least:
                    fields[index] = f'"count": {count}, "score": {score}{game}{notes}'
    return fields


def _totals(like: Puzzle, pattern: str, text: str, run: Run) -> list[list[int]]:
    """There are none unless each free letter of the pattern is a tile by itself."""
    columns = [column for column, mark in enumerate(pattern) if mark == _ANY]
    free = [number for number, tile in enumerate(like.tiles) if tile not in ("q", "qu", BLOCKED)]
    if len(free) != len(columns) or any(len(like.tiles[number]) > 1 for number in free):
        return []
    if like.spelling.is_turkish or like.rules.scoring.has_values or not fits_the_kernel(like):
        return []
    lexicon = lexicon_of(like.rules.words)
    if len(lexicon.symbols(_FREE)) > len(_FREE):  # A huge alphabet takes several to a letter.
        return []
    if lexicon.alphabet.isdisjoint("".join(like.tiles)):  # Its note on that is not the others'.
        return []
    symbols = np.zeros(128, np.uint8)
    symbols[list(_FREE.encode())] = lexicon.symbols(_FREE)
    letters = np.frombuffer(text.encode(), np.uint8).reshape(-1, len(pattern))
    heads, tails, spellings = spelt([like], lexicon)
    heads, tails = np.tile(heads, (len(letters), 1)), np.tile(tails, len(letters))
    heads[:, free] = symbols[letters[:, columns]]
    return spelt_totals(like, (heads.ravel(), tails, spellings), no_weights(), lexicon, run)
