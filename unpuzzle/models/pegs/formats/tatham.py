"""Simon Tatham's Pegs: P for a peg, H for an empty hole and O for none, in reading order."""

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.text.tatham import GameId


def read(game: GameId) -> Puzzle:
    width, height, cells = game
    if stray := set(cells) - set("PHO"):
        raise InputError(f"{quoted(min(stray))} in the ID is not P, H or O")
    if len(cells) != width * height:
        raise InputError(f"the ID has {len(cells)} cells, and its grid needs {width * height}")
    holes = {divmod(index, width): cell for index, cell in enumerate(cells) if cell != "O"}
    return Puzzle(frozenset(holes), frozenset(hole for hole in holes if holes[hole] == "P"))


def write(puzzle: Puzzle) -> str:
    if puzzle.lattice != "square":
        raise InputError("a Tatham ID holds only square boards")
    if puzzle.goal is not None:
        raise InputError("a Tatham ID has no goal but one peg anywhere; add --finish any")
    height, width = (max(hole[axis] for hole in puzzle.holes) + 1 for axis in (0, 1))
    symbols = {hole: "P" if hole in puzzle.start else "H" for hole in puzzle.holes}
    cells = (symbols.get((row, col), "O") for row in range(height) for col in range(width))
    return f"{width}x{height}:{''.join(cells)}"
