"""A grid and its answer as text, and the answer read back from such text."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, takewhile

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.drawing.style import Role, Style
from unpuzzle.grids.layout import SHADING, Layout, Spot, middle_of, place
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.grids import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Cell
from unpuzzle.modelling.model import Answer
from unpuzzle.text.documents import STATUS_LINE

_JOINTS = {
    frozenset(arms): glyph
    for glyph, arms in {
        "━": (LEFT, RIGHT),
        "┃": (UP, DOWN),
        "┏": (DOWN, RIGHT),
        "┓": (DOWN, LEFT),
        "┗": (UP, RIGHT),
        "┛": (UP, LEFT),
        **dict(zip("╹╻╸╺", ([way] for way in DIRECTIONS), strict=True)),
    }.items()
}
_ASCII = str.maketrans("━┃┏┓┗┛╹╻╸╺╋█×·", "-|+++++++++#x.")


class _Columns:
    """The spots that are shown, and where each column of them stands in a line of text."""

    def __init__(self, layout: Layout) -> None:
        grid = layout.grid
        first, step = (0, 1) if layout.is_on_corners else (1, 1 if layout.links else 2)
        self.rows = range(first, 2 * grid.height + 1 - first, step)
        self.cols = range(first, 2 * grid.width + 1 - first, step)
        texts = [*grid.clues.values(), *(mark.text or "" for mark in layout.marks.values())]
        self.widths = {c: max([1, *map(len, texts)]) if c % 2 else 1 for c in self.cols}
        ends = accumulate((width + 1 for width in self.widths.values()), initial=0)
        self.starts = dict(zip(self.cols, ends, strict=False))


def text(layout: Layout, known: Mapping[Name, bool], starred: Iterable[Cell], style: Style) -> str:
    """What is known to be true is drawn, and what is known to be false is crossed or dotted."""
    columns, stars = _Columns(layout), set(map(middle_of, starred))
    shown, arms = _symbols(layout, known, style)

    def field(spot: Spot) -> str:
        symbol, role = shown.get(spot, (" ", None))
        rail = "━" if RIGHT in arms.get(spot, ()) else " "
        filler = SHADING if symbol == SHADING else rail
        rest = filler * (columns.widths[spot[1]] - len(symbol))
        after = style.paint("*", "wrong") if spot in stars else _inked(rail, style)
        return (style.paint(symbol, role) if role else symbol) + _inked(rest, style) + after

    lines = ("".join(field((r, c)) for c in columns.cols).rstrip() for r in columns.rows)
    drawing = "\n".join(lines)
    return _in_ascii(drawing, layout) if style.ascii else drawing


def _in_ascii(text: str, layout: Layout) -> str:
    return text.translate(_ASCII if layout.mark.isascii() else {ord(layout.mark): "#", **_ASCII})


def _inked(text: str, style: Style) -> str:
    return style.paint(text, "answer") if text.strip() else text


def _symbols(
    layout: Layout, known: Mapping[Name, bool], style: Style
) -> tuple[dict[Spot, tuple[str, Role | None]], dict[Spot, set[Cell]]]:
    """What stands at each spot, and the directions in which a line leaves it."""
    grid, arms = layout.grid, defaultdict[Spot, set[Cell]](set)
    corners = [(2 * r, 2 * c) for r, c in grid.corners]
    dots = corners if layout.is_on_corners else map(middle_of, grid.cells)
    shown: dict[Spot, tuple[str, Role | None]] = dict.fromkeys(dots, ("·", "faint"))
    for name, link in layout.links.items():
        if known.get(name):
            forth, back = (RIGHT, LEFT) if link.first[0] == link.second[0] else (DOWN, UP)
            arms[link.first].add(forth)
            arms[link.spot].update((forth, back))
            arms[link.second].add(back)
        elif name in known:
            shown[link.spot] = "×", "faint"
    shown |= {spot: (_JOINTS.get(frozenset(a), "╋"), "answer") for spot, a in arms.items()}
    for cell, symbol in grid.clues.items():
        shown[middle_of(cell)] = symbol if style.ascii else layout.looks[symbol], "given"
    for name, (cell, label) in layout.marks.items():
        if known.get(name) and not (label and cell in grid.clues):
            shown[middle_of(cell)] = label or layout.mark, "answer"
        elif name in known and not label and cell not in grid.clues:
            shown[middle_of(cell)] = "×", "faint"
    return shown, arms


def read(layout: Layout, lines: Sequence[str]) -> Answer:
    """The answer in a drawing that has the shape of those above."""
    columns = _Columns(layout)
    body = takewhile(lambda line: not STATUS_LINE.match(line), lines)
    drawing = "\n".join(line for line in body if not line.lstrip().startswith("title:"))
    rows = textwrap.dedent(drawing).strip("\n").split("\n")
    if len(rows) != len(columns.rows):
        cause = f"the solution has {plural(len(rows), 'line')}, not {len(columns.rows)}"
        raise InputError(f"{cause}; draw it as `solve` does, or give its JSON")

    def at(spot: Spot) -> str:
        start = columns.starts[spot[1]]
        return rows[columns.rows.index(spot[0])][start : start + columns.widths[spot[1]]].strip()

    ticks = {layout.mark, _in_ascii(layout.mark, layout)}
    known = {*ticks, *"×x·.", *layout.looks, *layout.looks.values(), ""}
    known |= {mark.text for mark in layout.marks.values() if mark.text}
    for cell in sorted({mark.cell for mark in layout.marks.values()}):
        row, text = rows[columns.rows.index(middle_of(cell)[0])], at(middle_of(cell))
        after = row[columns.starts[middle_of(cell)[1]] + columns.widths[middle_of(cell)[1]] :][:1]
        if not layout.links and (after.strip() or not (text in known or text[:1] in ticks)):
            cause = f"{quoted(text + after.strip())} at {place(cell)} is no part of an answer"
            raise InputError(f"{cause}; draw it as `solve` does, with a space between the cells")
    links = (name for name, link in layout.links.items() if at(link.spot).strip("×x·."))
    marks = (
        name
        for name, (cell, label) in layout.marks.items()
        if (at(middle_of(cell)) == label if label else at(middle_of(cell))[:1] in ticks)
    )
    return frozenset([*links, *marks])
