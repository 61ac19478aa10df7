"""Simon Tatham's Pegs: P for a peg, H for an empty hole and O for none, in reading order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.pegs.puzzle import Jump, Puzzle
from unpuzzle.text.tatham import GameId


def read(game: GameId) -> Puzzle:
    width, height, cells, moves = game
    if stray := set(cells) - set("PHO"):
        raise InputError(f"{quoted(min(stray))} in the ID is not P, H or O")
    if len(cells) != width * height:
        raise InputError(f"the ID has {len(cells)} cells, and its grid needs {width * height}")
    holes = {divmod(index, width): cell for index, cell in enumerate(cells) if cell != "O"}
    puzzle = Puzzle(frozenset(holes), frozenset(hole for hole in holes if holes[hole] == "P"))
    return _after(puzzle, moves) if moves else puzzle


def _after(puzzle: Puzzle, moves: Sequence[str]) -> Puzzle:
    """A save file's move is column,row-column,row."""
    pegs = puzzle.start
    for move in moves:
        match = re.fullmatch(r"([0-9]{1,3}),([0-9]{1,3})-([0-9]{1,3}),([0-9]{1,3})", move)
        jump = match and Jump((int(match[2]), int(match[1])), (int(match[4]), int(match[3])))
        if not jump or jump not in puzzle.jumps or pegs & {*jump.holes} != {jump.source, jump.over}:
            raise InputError(f"the save file's move {quoted(move)} is no legal jump")
        pegs = pegs.symmetric_difference(jump.holes)
    note = f"this is the position after the save file's {plural(len(moves), 'move')}"
    return replace(puzzle, start=pegs, remarks=(note,))


def write(puzzle: Puzzle) -> str:
    if puzzle.is_staggered or puzzle.diagonals:
        raise InputError("a Tatham ID holds only square boards, with no diagonal jumps")
    if puzzle.goal is not None:
        raise InputError(
            Advised("a Tatham ID has no goal but one peg anywhere", "; add --finish any")
        )
    height, width = (max(hole[axis] for hole in puzzle.holes) + 1 for axis in (0, 1))
    symbols = {hole: "P" if hole in puzzle.start else "H" for hole in puzzle.holes}
    cells = (symbols.get((row, col), "O") for row in range(height) for col in range(width))
    return f"{width}x{height}:{''.join(cells)}"
