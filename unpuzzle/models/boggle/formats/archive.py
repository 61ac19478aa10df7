"""Finds in the database: the words, each as [word, [tile numbers]]."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.wordlist import word_list


def dump(puzzle: Puzzle, finds: Finds) -> dict[str, Any]:
    return {"count": finds.count, "score": finds.score, "steps": list((finds.tiles or {}).items())}


def restore(puzzle: Puzzle, saved: Mapping[str, Any]) -> tuple[Puzzle, Finds]:
    tiles = dict(saved["steps"])
    if saved["count"] and not tiles:
        return puzzle, Finds(saved["count"], saved["score"])
    # The word list is not saved, so the words that were found stand in for it.
    rules = puzzle.rules._replace(words=word_list(tiles or None, fold_accents=False))
    return replace(puzzle, rules=rules), Finds.of(puzzle, tiles)
