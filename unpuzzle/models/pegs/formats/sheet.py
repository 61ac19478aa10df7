"""A problem as text: a start and perhaps a goal, above or beside each other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, takewhile

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.formats import drawing, labels, symbols
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.text.blocks import Rows, cut_at, paragraphs
from unpuzzle.text.documents import Document, passed_over
from unpuzzle.text.table import PADDING

_HEADING = re.compile(r"(start|goal|lattice|diagonals)\s*(?::|$)\s*(.*)", re.I)
_CAPTION = re.compile(r"(Start|Goal|Finish|Weights):?", re.I)
_CAPTIONS = re.compile(rf"\s*{_CAPTION.pattern}(\s+{_CAPTION.pattern})*", re.I)
_ARROW = re.compile("-+>|=+>|→")
_WORD = re.compile(r"[^\W\d_]{2,}")


def is_prose(line: str) -> bool:
    """A row has two letters at most, or only those that are symbols."""
    letters = set("".join(_WORD.findall(line.lower())))
    is_header = "abc" in line.lower() and line.strip().lower() in "abcdefghijklmnopqrstuvwxyz"
    return len(letters) > 2 and not letters <= set("xoph") and not is_header


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line) or _CAPTIONS.fullmatch(line))


def read(document: Document, peg: str | None) -> Puzzle:
    notes: list[str] = []
    lines = _without_footer(document, notes)
    lattice, diagonals, blocks = _sections(list(_one_below_another(lines)))
    if "goal" in blocks and not any(text.strip(PADDING) for _, text in blocks["goal"]):
        raise InputError("no goal is drawn under `goal:`", lines[-1][0])
    drawn = []
    for rows in blocks.values():
        places, shown = labels.read(_one_board(rows, document.form, notes), lattice, peg, notes)
        drawn.append(places)
        lattice = lattice or (shown if shown == "triangle" else None)
    used = {symbol for places in drawn for symbol in places.values()}
    if used and re.match(rf"(?:[{re.escape(''.join(used))}][\s,;]*){{2}}", document.title):
        notes.append(f"{quoted(document.title)} is read as the title, not as a row")
    if "-" in used and max(col for _, col in drawn[0] or [(0, 0)]) == 2:
        notes.append("a line --- is never read as a row; write . for the empty holes of such a row")
    puzzle = symbols.puzzle_of(drawn, lattice or "square", peg, list(dict.fromkeys(notes)))
    return replace(puzzle, diagonals=True, rivals=()) if diagonals else puzzle


def _without_footer(document: Document, notes: list[str]) -> Rows:
    """What `solve` prints under a problem is known. Any other words get a note."""

    def is_words(text: str) -> bool:
        return is_prose(text) and not is_heading(text.strip(PADDING))

    lines = document.enumerated()
    body = list(takewhile(lambda row: not is_words(row[1]), lines))
    footer = [row for row in lines[len(body) :] if row[1].strip(PADDING)]
    if not document.is_printed_result:
        if not body or not all(is_words(text) for _, text in footer):
            number, text = footer[0]
            cause = f"{quoted(text.strip(PADDING))} is not a row of the board"
            raise InputError(f"{cause}; put a line --- between puzzles", number)
        notes += passed_over(footer)
    return body or lines


def _one_below_another(lines: Rows) -> Iterator[tuple[int, str]]:
    """Boards that stand side by side, under captions or with an arrow between, as two sections."""
    for _, run in groupby(lines, lambda row: bool(row[1].strip())):
        rows = list(run)
        (number, first), arrows = rows[0], [a for _, text in rows for a in _ARROW.finditer(text)]
        captions = list(_CAPTION.finditer(first)) if _CAPTIONS.fullmatch(first) else []
        words = [caption[1].lower() for caption in captions]
        if len(captions) < 2 and not arrows and words not in (["finish"], ["weights"]):
            yield from rows
            continue
        rows = [
            (n, _ARROW.sub(lambda a: " " * len(a[0]), text)) for n, text in rows[bool(captions) :]
        ]
        if not rows:
            continue
        starts = [_edge_near(rows, caption.start()) for caption in captions]
        if len(captions) < 2 and arrows:
            words, starts = ["start", "goal"], [0, arrows[0].end()]
        for word, block in zip(words, cut_at(rows, starts), strict=True):
            if word in ("start", "goal"):  # The others show a solution or a proof.
                yield from [(number, f"{word}:"), *block]


def _edge_near(rows: Rows, column: int) -> int:
    """A caption may stand over the middle of its board, which begins at the gap before it."""
    while column and any(text[max(column - 2, 0) : column].strip() for _, text in rows):
        column -= 1
    return column


def _sections(lines: Rows) -> tuple[str | None, bool, dict[str, Rows]]:
    lattice, diagonals = None, False
    blocks: dict[str, Rows] = {"start": []}
    rows = blocks["start"]
    for number, line in lines:
        heading = _HEADING.fullmatch(line.strip(PADDING))
        if heading is None:
            rows.append((number, line))
            continue
        word, value = heading[1].lower(), heading[2].strip(PADDING)
        if word == "lattice":
            lattice = drawing.lattice_named(value)
        elif word == "diagonals":
            if value.lower() not in ("", "yes", "true", "no", "false"):
                raise InputError(f"diagonals are yes or no, not {quoted(value)}", number)
            diagonals = value.lower() not in ("no", "false")
        elif any(text.strip(PADDING) for _, text in blocks.get(word, ())):
            raise InputError(f"this is a second {word}; put a line --- between puzzles", number)
        elif value.lower() not in ("", "any"):
            raise InputError(f"draw the {word} on the lines below this one", number)
        elif not value:
            rows = blocks[word] = []
    return lattice, diagonals, blocks


def _one_board(rows: Rows, form: str | None, notes: list[str]) -> Rows:
    """A blank line lies between two boards if each part is a game in itself, or both look alike."""
    parts = paragraphs(rows, notes)
    if len(parts) > 1 and not form:
        shapes = {tuple(len(text) for _, text in part) for part in parts}
        are_games = all(len({*"".join(t for _, t in part)} - {*PADDING, "#"}) > 1 for part in parts)
        if min(map(len, parts)) > 1 and (are_games or (len(shapes) == 1 and len(parts[0]) > 2)):
            cause = "this looks like several boards; put `goal:` or a line --- between them"
            advice = ", or read them as one with --from grid"
            raise InputError(Advised(cause, advice), parts[1][0][0])
        notes.append(f"the blank line before line {parts[1][0][0]} is passed over")
    return list(chain.from_iterable(parts))
