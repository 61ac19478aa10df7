"""The Times code: `54-14134544-54234341-48EW.53NE`. Its rows count from the bottom."""

import re
from dataclasses import replace

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import Cell
from unpuzzle.core.puzzle import Rival
from unpuzzle.models.traintracks.formats.limits import check_newspaper_layout
from unpuzzle.models.traintracks.puzzle import GLYPHS, End, Piece, Puzzle, piece_of

START = re.compile(r"[0-9]{1,3}[-–][0-9]\w*[-–]")

_CODE = re.compile(r"([0-9])([0-9])-([0-9]+)-([0-9]+)(?:-(\S*))?")
_PIECE = re.compile(r"([0-9])([0-9])([NSEW]{2})")
_FROM_THE_TOP = "rows count from the top and a piece has its row first"
_AS_WITH = ", as with --from top-down"


def read(text: str, name: str, form: str | None) -> Puzzle:
    """Another site writes codes that look the same, and counts them from the top."""
    if form:
        return _read(text, name, top_down=form == "top-down")
    try:
        other = _read(text, name, top_down=True)
    except InputError:
        return _read(text, name, top_down=False)
    try:
        puzzle = _read(text, name, top_down=False)
    except InputError:
        remark = Advised(f"this is no Times code, so {_FROM_THE_TOP}", _AS_WITH)
        return replace(other, remarks=(remark,))
    return replace(puzzle, rivals=(Rival(_FROM_THE_TOP + _AS_WITH, other),))


def _read(text: str, name: str, top_down: bool) -> Puzzle:
    code = _CODE.fullmatch(text.replace("–", "-"))
    if not code:
        raise InputError(f"{quoted(text)} is not a Times code: <A><B>-<columns>-<rows>-<pieces>")
    cols, rows = tuple(map(int, code[3])), tuple(map(int, code[4]))

    def cell(row: int, column: int, what: str) -> Cell:
        if not (1 <= column <= len(cols) and 1 <= row <= len(rows)):
            raise InputError(f"{what} is outside the {len(cols)}x{len(rows)} grid")
        return row - 1 if top_down else len(rows) - row, column - 1

    a = End(cell(int(code[1]), 1, "A"), "W")
    b = End(cell(len(rows) if top_down else 1, int(code[2]), "B"), "S")
    listed: dict[Cell, Piece] = {}
    for word in filter(None, re.split("[-.]" if top_down else "[.]", code[5] or "")):
        match = _PIECE.fullmatch(word.upper())
        if not match or (piece := piece_of(match[3])) not in GLYPHS:
            raise InputError(f"{quoted(word)} is not a column, a row and two letters, like 48EW")
        row, column = (int(match[1]), int(match[2]))[:: 1 if top_down else -1]
        if listed.setdefault(cell(row, column, f"the piece {word}"), piece) != piece:
            raise InputError(f"the piece {word} is in the same cell as another")
    return Puzzle(cols, rows, (a, b), listed if top_down else _straights(a, b) | listed, name=name)


def write(puzzle: Puzzle) -> str:
    a, b = check_newspaper_layout(puzzle, "a Times code")
    if max(puzzle.width, puzzle.height) > 9:
        raise InputError("a Times code holds at most 9 rows and 9 columns")
    pieces = sorted(
        f"{col + 1}{puzzle.height - row}{piece}"
        for (row, col), piece in puzzle.given.items() - _straights(a, b).items()
    )
    parts = [
        f"{puzzle.height - a.cell[0]}{b.cell[1] + 1}",
        "".join(map(str, puzzle.cols)),
        "".join(map(str, puzzle.rows)),
        ".".join(pieces),
    ]
    return "-".join(filter(None, parts))


def _straights(a: End, b: End) -> dict[Cell, Piece]:
    return {a.cell: "EW", b.cell: "NS"}
