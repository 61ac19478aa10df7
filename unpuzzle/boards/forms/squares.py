"""A square of numbers in boxes, as people have it: on one line, between bars, or in letters."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from string import ascii_uppercase

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural
from unpuzzle.boards.lattice import MAX_SIDE
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.padding import Line, trimmed_to
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, split_rows
from unpuzzle.text.documents import Document

_CELLS = r"(?=-*[\w.*])[\w.*-]{26,}+"
#: A line that holds a whole square, perhaps as one field of a table.
ONE_LINE = rf"(?:[^\s,;\"]{{0,25}}+[\s,;\"]++){{0,6}}?{_CELLS}(?![^\s,;\"])"

_BAR = "[|!│┃║]"
_RULE = r"[\s|+=\u2500-\u257f-]*[+=\u2500\u2501\u2550][\s|+=\u2500-\u257f-]*|[\s|+*.:'-]*"
_EMPTY = BLANKS | {"0", "*"}


def suits(layers: Layers) -> bool:
    return [layer.key for layer in layers.clues if layer.is_a_grid] == ["numbers", "boxes"]


def split(document: Document) -> Iterator[Document]:
    """Squares with only blank lines between them are so many puzzles, if each has empty cells."""
    runs = groupby(document.enumerated(), lambda line: bool(line[1].strip(" ")))
    parts = [list(run) for is_filled, run in runs if is_filled]
    squares = (_square([line for line in part if not _is_rule(line[1])]) for part in parts)
    if len(parts) > 1 and all(rows and any(_EMPTY & {*row} for row in rows) for rows in squares):
        for part in parts:
            yield document._replace(lines=[text for _, text in part], start=part[0][0])
            document = document._replace(title="", notes=())
    else:
        yield document


def as_typed(lines: Sequence[Line], notes: list[str]) -> list[Line] | None:
    """The same in the typed form, or None if the lines start with no such square."""
    settings = [line for line in lines if re.match(r"\s*[A-Za-z]{3,}\s*: *\S", line[1])]
    others = [line for line in lines if line not in settings]
    own = list(takewhile(lambda line: not re.fullmatch(r"\s*[A-Za-z]+\s*:\s*", line[1]), others))
    filled = [line for line in own if line[1].strip(" ")]
    if len(filled) == 1:
        rows = _folded(*filled[0])
        filled *= len(rows or ())
    elif not (rows := _square(filled)):
        filled = [line for line in filled if not _is_rule(line[1])]
        side = min(len(filled), len(split_rows([filled[0][1]])[0])) if filled else 0
        filled = list(trimmed_to(filled, side, side))
        rows = _square(filled)
    if len(filled) > 3 and not any(t.strip().lower().startswith("box") for _, t in lines):
        settings += _box_between_bars(filled, len(filled))
    if not rows:
        return None
    texts = map(" ".join, _in_numbers(rows, notes))
    return [*settings, *zip((n for n, _ in filled), texts, strict=True), *others[len(own) :]]


def _is_rule(text: str) -> bool:
    is_ruled = "---" in text or not text.isascii() or "+" in text or "=" in text
    return is_ruled and len(text) < 999 and bool(re.fullmatch(_RULE, text))


def _folded(number: int | None, text: str) -> list[list[str]] | None:
    """Of a table's fields, the puzzle is the one with empty cells."""
    fields = [field for field in re.split(r'[\s,;"]+', text) if re.fullmatch(_CELLS, field)]
    unfilled = [field for field in fields if BLANKS & set(field) or "00" in field]
    if len(unfilled) > 1 and len(unfilled[0]) == len(unfilled[1]):
        raise InputError("this line holds two puzzles; give each a line of its own", number)
    cells = list((unfilled or fields)[0]) if fields else split_rows([text])[0]
    if not fields and "/" in text:
        return _square([(number, row) for row in text.split("/") if row.strip()])
    if not fields and all(len(word) == len(cells) for word in cells):
        cells = list("".join(cells))
    side = round(len(cells) ** 0.5)
    if side * side != len(cells) or side < 4:
        if not fields:
            return None
        cause = f"the line has {plural(len(cells), 'cell')}, and a grid of {side}x{side} has"
        raise InputError(f"{cause} {side * side}; write . or 0 for each empty one", number)
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def _groups(text: str) -> list[str]:
    """What stands between a row's bars."""
    return re.split(_BAR, re.sub(rf"^\s*{_BAR}|{_BAR}\s*$", "", text))


def _square(lines: Sequence[Line]) -> list[list[str]] | None:
    if not 3 < (side := len(lines)) <= MAX_SIDE:
        return None
    groups = [_groups(text) for _, text in lines]
    texts = list(map(" ".join, groups))
    readings = (
        [[cell.strip() for cell in row] for row in groups],
        split_rows(texts),
        [list(text.replace(" ", "")) for text in texts if not re.search(r'[\t,;"]', text)],
    )
    squares = (rows for rows in readings if list(map(len, rows)) == [side] * side)
    return next(squares, None)


def _box_between_bars(lines: Sequence[Line], side: int) -> list[Line]:
    """The shape of a box, if the bars show one."""
    groups = [_groups(text) for _, text in lines]
    if all(len(row) in (1, side) for row in groups):
        return []
    across = len(groups[0])
    for (number, _), row in zip(lines, groups, strict=True):
        sizes = [{len(group.split()), len(group.replace(" ", ""))} for group in row]
        if side % across or len(row) != across or any(side // across not in n for n in sizes):
            raise InputError(
                f"the bars do not part this row into equal boxes, of {side} cells in all; "
                f"write {NO_CLUE} for an empty cell, and draw a jigsaw in letters under boxes:",
                number,
            )
    return [(lines[0][0], f"box: {side // across}x{across}")]


def _in_numbers(rows: list[list[str]], notes: list[str]) -> list[list[str]]:
    """Past 9 a cell may be a letter, and there are three customs for that."""
    side, used = len(rows), {cell.upper() for row in rows for cell in row}
    values = dict.fromkeys(["", "*", *["X"] * (side < 24)], NO_CLUE)
    letters = used.intersection(ascii_uppercase) - values.keys()
    if side > 9 and letters and max(map(len, used)) == 1:
        alphabet = "123456789" + ascii_uppercase
        # Where 0 is a number, something else stands for an empty cell, or none is empty.
        is_zero_free = used & {*BLANKS, *values} or all(len({*row}) == side for row in rows)
        if used.isdisjoint("123456789"):
            alphabet = ascii_uppercase
        elif "0" in used and is_zero_free and alphabet[side - 1 : side] not in used:
            alphabet = "0" + alphabet
        values |= {symbol: str(n) for n, symbol in enumerate(alphabet[:side], 1)}
        last = alphabet[:side][-1]
        notes.append(f"the symbols {alphabet[0]} to {last} are read as the numbers 1 to {side}")
    return [[values.get(cell.upper(), cell) for cell in row] for row in rows]
