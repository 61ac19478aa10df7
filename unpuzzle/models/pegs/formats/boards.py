"""The boards and patterns that have names."""

from unpuzzle.models.pegs.puzzle import Hole, Puzzle, hole_named


def _holes(names: str) -> frozenset[Hole]:
    return frozenset(filter(None, map(hole_named, names.split())))


def _centred(*widths: int) -> frozenset[Hole]:
    indents = [(max(widths) - width) // 2 for width in widths]
    return frozenset((r, indents[r] + c) for r, width in enumerate(widths) for c in range(width))


def _triangle(rows: int) -> frozenset[Hole]:
    return frozenset((row, col) for row in range(rows) for col in range(row + 1))


def _hexagon(side: int) -> frozenset[Hole]:
    across = range(2 * side - 1)
    return frozenset((row, col) for row in across for col in across if abs(row - col) < side)


def _full(holes: frozenset[Hole], vacant: str, finish: str = "", lattice: str = "square") -> Puzzle:
    return Puzzle(holes, holes - _holes(vacant), _holes(finish) or None, lattice)


_ENGLISH = _centred(3, 3, 7, 7, 7, 3, 3)


def _pattern(pegs: str) -> Puzzle:
    return Puzzle(_ENGLISH, _holes(pegs), _holes("d4"))


NAMED = {
    "english": _full(_ENGLISH, "d4", "d4"),
    # These two cannot be solved from the centre.
    "french": _full(_centred(3, 5, 7, 7, 7, 5, 3), "a3"),
    "diamond": _full(_centred(1, 3, 5, 7, 9, 7, 5, 3, 1), "b4"),
    "wiegleb": _full(_centred(3, 3, 3, 9, 9, 9, 3, 3, 3), "e5", "e5"),
    "triangle": _full(_triangle(5), "a1", "a1", "triangle"),
    "triangle21": _full(_triangle(6), "a1", "a1", "triangle"),
    "cross": _pattern("d2 c3 d3 e3 d4 d5"),
    "plus": _pattern("d2 d3 b4 c4 d4 e4 f4 d5 d6"),
    "fireplace": _pattern("c1 d1 e1 c2 d2 e2 c3 d3 e3 c4 e4"),
    "pyramid": _pattern("d2 c3 d3 e3 b4 c4 d4 e4 f4 a5 b5 c5 d5 e5 f5 g5"),
    "arrow": _pattern("d1 c2 d2 e2 b3 c3 d3 e3 f3 d4 d5 c6 d6 e6 c7 d7 e7"),
    # Neither the centre nor a corner can be vacated.
    "hexagon": _full(_hexagon(4), "b1", lattice="hexagonal"),
}
