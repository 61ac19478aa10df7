"""The ways between a `Puzzle` and a `Board`, and from a player's marks to facts."""

from unpuzzle.boards.board import Board
from unpuzzle.boards.clues import outside
from unpuzzle.boards.layers import Layers
from unpuzzle.modelling.cnf import Name
from unpuzzle.models.traintracks.layers.answers import Laid, Rails, across
from unpuzzle.models.traintracks.layers.clues import COUNTED_AT, LETTERS, Counts, Ends, Givens
from unpuzzle.models.traintracks.progress import Progress, sides_of
from unpuzzle.models.traintracks.puzzle import GLYPHS, Clue, Puzzle

LAYERS = Layers([Counts(), Givens(), Ends()], [Rails(), Laid()])


def board_of(puzzle: Puzzle) -> Board:
    counts = {place_of(line.clue): line.pieces for line in puzzle.lines if line.pieces is not None}
    ends = dict(zip(puzzle.ends, LETTERS, strict=True))
    layers = {"outside": counts, "marks": puzzle.marks, "ends": ends}
    return Board(puzzle.height, puzzle.width, puzzle.kind, layers, puzzle.name, puzzle.remarks)


def puzzle_of(board: Board) -> Puzzle:
    """A board may be half set, and then this raises `InputError` with what is amiss."""
    marks = board.marks
    return Puzzle(
        cols=tuple(board.outside.get(("top", c)) for c in range(board.width)),
        rows=tuple(board.outside.get(("right", r)) for r in range(board.height)),
        ends=tuple(sorted(board.ends, key=board.ends.get)),
        given={cell: mark for cell, mark in marks.items() if mark in GLYPHS},
        track=frozenset(cell for cell in marks if marks[cell] == "track"),
        empty=frozenset(cell for cell in marks if marks[cell] == "empty"),
        name=board.name,
        remarks=board.remarks,
    )


def place_of(clue: Clue) -> object:
    """Where its layer keeps one of the model's clues."""
    return clue.where if clue.what == "cell" else outside.End(COUNTED_AT[clue.what], clue.where)


def known_of(puzzle: Puzzle, marks: Progress) -> dict[Name, bool]:
    """The facts that are drawn for these marks. A side with no track gets no cross."""
    known: dict[Name, bool] = {("track", *cell): mark != "empty" for cell, mark in marks.items()}
    for cell, mark in marks.items():
        inner = sides_of(mark).intersection(puzzle.edges_at(cell))
        known |= {across(cell, side): True for side in sorted(inner)}
    return known
