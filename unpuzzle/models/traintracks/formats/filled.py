"""The cells of a grid that a person filled in, with or without the counts around it."""

from collections.abc import Callable, Mapping

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.traintracks.formats import tokens
from unpuzzle.models.traintracks.formats.tokens import UNKNOWN, Token
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.text.blocks import Rows

Grid = list[list[Token]]

HOW = "draw each row with ━┃┏┓┗┛, or - | and + for a corner, and . in every other cell"


def tokenised(
    numbered: Mapping[int, str], is_a_cell: Callable[[Token], object]
) -> tuple[Grid, bool]:
    """Each line's tokens, and whether they are the fields of a table."""
    table = tokens.delimited(list(numbered.values()))
    lines = table or [tokens.spaced(text) for text in numbered.values()]
    for number, line in zip(numbered, lines, strict=True):
        for token in line:
            if not (is_a_cell(token) or token.is_count or token.is_marker):
                raise InputError(f"{quoted(token.text)} is not a piece, a . or an x; {HOW}", number)
    return lines, table is not None


def cells(lines: Grid, delimited: bool, puzzle: Puzzle, what: str, words: Rows) -> Grid:
    """`words` are the lines that were passed over, one of which may be a mistyped row."""
    typed = [cells for line in lines if (cells := [token for token in line if token.cell])]
    placed = _under_the_counts(lines, puzzle, delimited)
    for grid in typed, placed, _with_blanks(typed, puzzle, delimited):
        if [len(row) for row in grid] == [puzzle.width] * puzzle.height:
            return grid
    if words and len(typed) < puzzle.height:
        number, text = max(words, key=lambda row: sum(bool(t.cell) for t in tokens.spaced(row[1])))
        raise InputError(f"{quoted(text.strip())} is not a row of the {what}; {HOW}", number)
    if len(typed) != puzzle.height:
        raise InputError(f"the {what} has {plural(len(typed), 'row')}, not {puzzle.height}; {HOW}")
    index, row = next((i, row) for i, row in enumerate(typed, 1) if len(row) != puzzle.width)
    raise InputError(
        f"row {index} of the {what} has {plural(len(row), 'cell')}, not {puzzle.width}; {HOW}"
    )


def _with_blanks(typed: Grid, puzzle: Puzzle, delimited: bool) -> Grid:
    """A bare grid whose empty cells were left blank, a field or a character for each cell."""
    places = range(puzzle.width) if delimited else range(1, puzzle.width + 1)
    if any(t.place not in places or t.cell == UNKNOWN for row in typed for t in row):
        return []
    rows = [{token.place: token for token in row} for row in typed]
    return [[row.get(place, Token(UNKNOWN, place)) for place in places] for row in rows]


def _under_the_counts(lines: Grid, puzzle: Puzzle, delimited: bool) -> Grid:
    """The cells below the first solution's column counts, whatever joins or surrounds them.

    In what `solve` prints, the first grid is the puzzle and the second is its solution.
    """
    headers = [
        (index, line[start : start + puzzle.width])
        for index, line in enumerate(lines)
        if len(line) % puzzle.width == 0 and all(token.is_count for token in line)
        for start in range(0, len(line), puzzle.width)
    ]
    if not headers:
        return []
    index, header = headers[min(1, len(headers) - 1)]
    rows = [line for line in lines[index + 1 :] if not all(token.is_marker for token in line)]
    grid = []
    for line in rows[: puzzle.height]:
        cells = {count.place: Token(UNKNOWN, count.place) for count in header if delimited}
        cells |= {token.place: token for token in line if token.cell}
        grid.append([cells[count.place] for count in header if count.place in cells])
    return grid
