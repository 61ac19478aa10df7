"""Random small puzzles, and their solutions found by trying every path."""

from hypothesis import strategies as st

from unpuzzle.models.traintracks.puzzle import End, Puzzle

MOVES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
BACK = dict(zip("NSEW", "SNWE", strict=True))
GLYPH = dict(zip(map(frozenset, ["EW", "NS", "SE", "SW", "NE", "NW"]), "━┃┏┓┗┛", strict=True))


def paths(width, height, a, b):
    def extend(cell, entry, laid):
        for side, (down, right) in MOVES.items():
            pieces = laid | {cell: frozenset([entry, side])}
            row, col = cell[0] + down, cell[1] + right
            if (cell, side) == b:
                yield pieces
            elif 0 <= row < height and 0 <= col < width and (row, col) not in pieces:
                yield from extend((row, col), BACK[side], pieces)

    return list(extend(*a, {}))


def counts(pieces, width, height):
    cols = tuple(sum(col == c for _, col in pieces) for c in range(width))
    return cols, tuple(sum(row == r for row, _ in pieces) for r in range(height))


def solutions(puzzle):
    width, height = puzzle.width, puzzle.height
    found = []
    for pieces in paths(width, height, *puzzle.ends):
        cols, rows = counts(pieces, width, height)
        if (
            all(w in (None, n) for w, n in zip(puzzle.cols + puzzle.rows, cols + rows, strict=True))
            and all(pieces.get(cell) == set(piece) for cell, piece in puzzle.given.items())
            and puzzle.track <= pieces.keys()
            and not puzzle.empty & pieces.keys()
        ):
            found.append(
                [
                    "".join(GLYPH.get(pieces.get((r, c)), ".") for c in range(width))
                    for r in range(height)
                ]
            )
    return sorted(found)


@st.composite
def puzzles(draw):
    """Counts from one path and clues from another, so that some have no solution."""
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    border = [End((r, c), s) for r in range(height) for c, s in ((0, "W"), (width - 1, "E"))]
    border += [End((r, c), s) for c in range(width) for r, s in ((0, "N"), (height - 1, "S"))]
    ends = tuple(draw(st.permutations(border))[:2])
    candidates = st.sampled_from(paths(width, height, *ends))
    path = draw(candidates)
    other = draw(st.just(path) | candidates)
    cols, rows = (
        tuple(draw(st.sampled_from([count, count, None])) for count in line)
        for line in counts(path, width, height)
    )
    cells = [(r, c) for r in range(height) for c in range(width)]
    shown, marked = (draw(st.sets(st.sampled_from(cells), max_size=2)) for _ in range(2))
    given = {c: "".join(sorted(other[c], key="NSEW".index)) for c in shown & other.keys()}
    track = frozenset(marked & other.keys() - shown)
    return Puzzle(cols, rows, ends, given, track, frozenset(marked - other.keys()))
