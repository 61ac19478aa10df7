"""What a user should know of how a board and its word list were read."""

from collections.abc import Iterator

from unpuzzle.base.phrases import plural
from unpuzzle.models.boggle.formats.rows import SQUARES
from unpuzzle.models.boggle.puzzle import Grid, Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of


def notes(puzzle: Puzzle) -> Iterator[str]:
    if "q" in puzzle.tiles:
        yield "a lone q is read as the letter q; add --qu to read it as the Qu face"
    if (
        isinstance(grid := puzzle.shape, Grid)
        and grid.width in SQUARES
        and grid.height < grid.width
    ):
        yield f"rows of {grid.width} tiles are one wide board; write square boards as arm/bes/nim"
    words = puzzle.rules.words
    if words.content is not None and (skipped := lexicon_of(words).skipped):
        yield f"{words.name}: skipped {plural(skipped, 'line')} with more than letters"
