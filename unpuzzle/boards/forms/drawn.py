"""A board and its answer drawn in text, and read back as a solution or as a puzzle."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile, takewhile

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import MAX_SIDE, Spot, check_size, corner_spot, middle_of
from unpuzzle.boards.layers import Known, Layers
from unpuzzle.boards.strokes import LIGHT
from unpuzzle.boards.text.layout import NARROWEST, Layout
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import split_rows
from unpuzzle.boards.text.sketch import DOT, Form, Sketch
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Name
from unpuzzle.text.documents import TITLE

_CAPTION = re.compile(r"\s*[a-z_]+: ")
#: What follows a drawing is a sentence, or the caption of another.
_PROSE = re.compile(r"\s*([A-Z][a-z]+|A [a-z]+|solution) .*[A-Za-z0-9]")
_DOTTED_ROW = re.compile(r"\s*[·.+┏┓╺╻╸╹━-]((   |━━━|---| [×x] )[·.+┏┓┗┛┳╺╻╸╹━-])+\s*")
_FRAME = re.compile(r"\s*[┌┍┎┏+][─━~\d-]")
_FRAME_WITH_CLUES = re.compile(r"\s*[┌+\d?]([─-]{3}[┬┐+\d?*])+\s*$")
_WIDEST = 13


def _clue_sketch(layers: Layers, board: Board, form: Form) -> Sketch:
    sketch = Sketch()
    first, bottom, right = 2 * form.first, 2 * board.height, 2 * board.width
    if not form.is_dotted:
        for start in (first, first), (bottom, first):
            sketch.stroke(start, (start[0], right), LIGHT)
        for start in (first, first), (first, right):
            sketch.stroke(start, (bottom, start[1]), LIGHT)
    for layer in layers.clues:
        layer.sketch(board, sketch)
    return sketch


def draw(
    layers: Layers, board: Board, known: Known, style: Style, starred: Iterable[Spot] = ()
) -> str:
    """What is known to be true is drawn, and what is known to be false is crossed."""
    sketch = _clue_sketch(layers, board, form := layers.form_for(board))
    layout = Layout.of(board, form, sketch)
    for layer, facts in layers.each_answer(known):
        layer.sketch(board, facts, sketch)
    for spot in map(corner_spot, board.corners) if form.is_dotted else map(middle_of, board.cells):
        sketch.put(spot, DOT, "faint")
    return layout.render(sketch, form, style, set(starred))


def is_drawing(lines: Sequence[str], form: Form) -> bool:
    """Whether it has a frame or, where the corners are dots, rows of those with others between."""
    if not form.is_dotted:
        return any(map((_FRAME_WITH_CLUES if form.has_corner_clues else _FRAME).match, lines))
    _, body = _parts(lines)
    return len(body) > 2 and len(body) % 2 == 1 and bool(_DOTTED_ROW.fullmatch(body[0]))


def _parts(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The captions, and the lines of the first drawing."""
    rest = list(dropwhile(lambda line: not line.strip() or TITLE.match(line), lines))
    captions = list(takewhile(_CAPTION.match, rest))
    body = takewhile(lambda line: not _PROSE.match(line), rest[len(captions) :])
    return captions, textwrap.dedent("\n".join(body)).strip("\n").split("\n")


def read_answer(layers: Layers, board: Board, lines: Sequence[str]) -> frozenset[Name]:
    scan = scanned(layers, board, lines)
    facts = frozenset(fact for layer in layers.answers for fact in layer.scan(scan, board))
    scan.check_all_claimed("an answer; draw it as `solve` does, or give its JSON")
    return facts


def scanned(layers: Layers, board: Board, lines: Sequence[str]) -> Scan:
    """A drawing of this board, or a token for each cell, with the clues claimed."""
    form, (_, body) = layers.form_for(board), _parts(lines)
    clues = _clue_sketch(layers, board, form)
    if form.is_dotted or is_drawing(lines, form):
        layout = Layout.of(board, form, clues)
        scan = Scan.of(_aligned(body, layout, form, board), layout, form)
    else:
        scan = Scan(_tokens(board, form, body), form._replace(has_strokes=False))
    for spot, (glyph, _) in clues.texts.items():
        scan.takes(spot, *glyph)
    return scan


def _aligned(body: list[str], layout: Layout, form: Form, board: Board) -> list[str]:
    """The lines, with the frame's corner where the layout has it."""
    fields = dict(layout.fields())
    if form.has_margins:
        top, left = _corner_in(body)
        above, before = layout.rows.index(2 * form.first), fields[2 * form.first].start
        body = [(" " * before + line)[left:] for line in [""] * above + body][top:]
    widest, edge = max(map(len, body)), fields[2 * board.width].stop
    if len(body) != len(layout.rows) or not edge <= widest <= fields[layout.columns[-1]].stop:
        found = f"{plural(len(body), 'line')} of up to {widest} characters"
        cause = f"the solution has {found}, and this puzzle's has {len(layout.rows)} of {edge}"
        raise InputError(f"{cause}; draw it as `solve` does, or give its JSON")
    return body


def _corner_in(body: Sequence[str]) -> tuple[int, int]:
    top = next((number for number, line in enumerate(body) if _FRAME.match(line)), 0)
    return top, len(body[top]) - len(body[top].lstrip())


def _tokens(board: Board, form: Form, body: Sequence[str]) -> dict[Spot, str]:
    texts = [line for line in body if line.strip()]
    texts = texts[0].split("/") if len(texts) == 1 and not form.uses_slash else texts
    tokens = [token for row in split_rows(texts) for token in row] if texts else []
    for first in {0, form.first}:
        rows, columns = range(first, board.height), range(first, board.width)
        if len(tokens) == len(rows) * len(columns) and len(texts) in (1, len(rows)):
            spots = (middle_of((r, c)) for r in rows for c in columns)
            return dict(zip(spots, tokens, strict=True))
    cause = f"the solution has {plural(len(tokens), 'cell')} in {plural(len(texts), 'row')}"
    raise InputError(f"{cause}, and the puzzle is {board.width}x{board.height}")


def read_board(layers: Layers, bare: Board, lines: Sequence[str]) -> Board:
    """The puzzle in a drawing, whether its answer is drawn or not.

    Nothing says how wide a cell is, so each width is tried, and kept if it would be drawn so.
    """
    captions, body = _parts(lines)
    if len(body) > 3 * MAX_SIDE or max(map(len, body)) > 2 * _WIDEST * MAX_SIDE:
        raise InputError(f"the drawing is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    errors = []
    for form in {layers.form: None, layers.form._replace(has_sides=True): None}:
        for layout, shifted, size in _layouts(body, form):
            try:
                check_size(*size)
                board = replace(bare, height=size[0], width=size[1])
                scan = Scan.of(shifted, layout, form, captions)
                for layer in layers.clues:
                    board = board.having(layer.key, layer.scan(scan, board))
                for answer in layers.answers:
                    list(answer.scan(scan, board))
                scan.check_all_claimed("this puzzle")
            except InputError as error:
                errors.append(error)
                continue
            own = layers.form_for(board)
            pitch = Layout.of(board, own, _clue_sketch(layers, board, own)).pitch
            if (own.has_sides, pitch) == (form.has_sides, layout.pitch):
                return board
    raise errors[0] if errors else InputError("this drawing is not laid out as `solve` draws one")


def _layouts(
    body: Sequence[str], form: Form
) -> Iterator[tuple[Layout, list[str], tuple[int, int]]]:
    """Each way to cut the lines into spots, with the lines that it takes, and the grid's size."""
    top, left = _corner_in(body) if form.has_margins else (0, 0)
    framed = [n for n, line in enumerate(body) if n >= top and line[left : left + 1].strip()]
    bottom, edge = max(framed, default=top), body[top][left:].rstrip()
    for pitch in range(NARROWEST, _WIDEST):
        with suppress(ValueError):
            if form.has_sides:
                across, spare = divmod(len(edge) - 1, pitch + 1)
                if spare or (bottom - top) % 2:
                    continue
                rows, columns = list(range(bottom - top + 1)), list(range(2 * across + 1))
            elif len(framed) <= bottom - top:
                continue  # The frame has a gap.
            else:
                rows = _numbered(line[left] not in "│|:" for line in body[top : bottom + 1])
                columns = _numbered(_walls_along(edge, pitch))
            margin = -(-left // pitch)
            size = rows[-1] // 2 - form.outset, columns[-1] // 2 - form.outset
            rows = _widened(rows, top, len(body) - 1 - bottom, form)
            columns = _widened(columns, margin, form.has_margins, form)
            yield (
                Layout(rows, columns, pitch),
                [" " * (margin * pitch - left) + b for b in body],
                size,
            )


def _walls_along(edge: str, pitch: int) -> Iterator[bool]:
    """For each field of the frame's top, whether it is a corner."""
    for stretch in re.split(r"[^─~-]", edge)[1:-1]:
        if len(stretch) % pitch or not stretch:
            raise ValueError
        yield from [True] + [False] * (len(stretch) // pitch)
    yield True


def _numbered(are_even: Iterable[bool]) -> list[int]:
    numbers = [-1]
    for is_even in are_even:
        numbers.append(numbers[-1] + 1 + (numbers[-1] % 2 != is_even))
    return numbers[1:]


def _widened(inside: list[int], before: int, after: int, form: Form) -> list[int]:
    """With the cells of the margins."""
    spots = [
        *range(1 - 2 * before, 0, 2),
        *inside,
        *range(inside[-1] + 1, inside[-1] + 2 * after, 2),
    ]
    return [spot + 2 * form.first for spot in spots]
