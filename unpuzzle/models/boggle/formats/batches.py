"""Tells one board from several, where the text does not say so outright."""

import math
import re
from collections.abc import Sequence
from itertools import takewhile

from unpuzzle.base.errors import Advised
from unpuzzle.models.boggle.formats import bonus_grid
from unpuzzle.models.boggle.formats.rows import SIZE_LINE, SQUARES, is_title, tiles_in
from unpuzzle.text.documents import SEPARATOR, Document
from unpuzzle.text.table import PADDING

#: A board on one line, with commas or spaces between its rows.
SPACED_ROWS = re.compile(
    "(?![^/]*+/)(?:"  # A quick no for the usual form.
    + "|".join(rf"(?:[^\W\d_]{{{n}}}[ ,;]+){{2,}}[^\W\d_]{{{n}}}" for n in range(4, 9))
    + ")$"
)


def _is_run(line: str) -> bool:
    text = line.strip(PADDING).lower()
    return text.isalpha() and any(len(tiles) in SQUARES for tiles in tiles_in(text))


def divided(document: Document) -> Document | None:
    lines, form = document.lines, document.form
    if form == "grid" or document.is_printed_result:
        return None
    filled = [line for line in lines if line.strip(PADDING)]
    if form == "run" or _are_runs(filled):
        note = Advised(
            "each line is read as a board", "; --from grid reads them as the rows of one"
        )
        return document._replace(
            lines=list(map(_with_slashes, lines)),
            form=None,
            notes=document.notes + (note,) * (not form),
        )
    blanks = [
        index
        for index, line in enumerate(lines[:-1])
        if not line.strip() and lines[index + 1].strip() and not _has_bonuses_at(lines, index + 1)
    ]
    boards = [[row for row in part if not is_title(row)] for part in Document(lines).paragraphs()]
    width = len(re.sub(r'[\s,;"]|(?<=[qQ])[uU]', "", filled[-1]))
    is_one_square = len(filled) == width and not SIZE_LINE.fullmatch(filled[0].strip())
    if not blanks or len(boards) < 2 or min(map(len, boards)) < 3 or is_one_square:
        return None
    note = Advised("blank lines are read as parting boards", "; --from grid reads them as one")
    parted = [SEPARATOR if index in blanks else line for index, line in enumerate(lines)]
    return document._replace(lines=parted, notes=(*document.notes, note))


def _has_bonuses_at(lines: Sequence[str], start: int) -> bool:
    onward = (lines[index] for index in range(start, len(lines)))
    return bonus_grid.is_one(list(takewhile(str.strip, onward)))


def _are_runs(lines: list[str]) -> bool:
    """Nine letters are as likely a row, and so is a run in a square of them."""
    if len(lines) < 2 or not 16 <= len(lines[0].strip(PADDING)) < 40:
        return False
    return len(lines) != len(lines[0].strip(PADDING)) and all(map(_is_run, lines))


def _with_slashes(line: str) -> str:
    """A line that is no square stays as it is, to be refused with its cause."""
    text = line.strip(PADDING)
    words = re.split(r'[\s,;"]+', text)
    for tiles in (
        [words] if len(words) > 1 else tiles_in(text.replace("Qu", "qu").replace("QU", "qu"))
    ):
        if (side := math.isqrt(len(tiles))) > 1 and side * side == len(tiles):
            between = "" if len(tiles) == len("".join(tiles)) else " "
            return "/".join(
                between.join(tiles[at : at + side]) for at in range(0, len(tiles), side)
            )
    return text


def joined(arguments: Sequence[str]) -> str | None:
    """Words of one length that are too short to be boards are the rows of one."""
    lengths = [{len(tiles) for tiles in tiles_in(word.lower())} for word in arguments]
    are_rows = any(1 < n < 9 for n in set.intersection(*lengths))
    return "/".join(arguments) if are_rows and re.fullmatch(r"[\w#]+", "".join(arguments)) else None
