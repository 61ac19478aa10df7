"""Puzzles of any kinds as a book to print."""

import os
import re
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from unpuzzle.api.advising import grade
from unpuzzle.api.solving import kind_of, solve
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import GaveUp, Impossible, UsageError, unknown_choice
from unpuzzle.base.files import check_writable, replacing
from unpuzzle.base.phrases import listed, printable, shortened
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.drawing.scene import Printed

if TYPE_CHECKING:
    from unpuzzle.drawing.booklet import Entry

#: Width and height, in inches.
PAPERS = {"a4": (8.268, 11.693), "letter": (8.5, 11.0), "a5": (5.827, 8.268), "6x9": (6.0, 9.0)}
MOST_PER_PAGE = 12

#: A generator's name, a place in a file, a code, or none at all.
_NO_TITLE = re.compile(r"\bseed -?\d| #\d+$|^(puzzle|stdin)$|^[{\[]|^\S*[/:]\S*$|^\d+-\d+-")


@typed
def save_booklet(
    puzzles: AnyPuzzle | Iterable[AnyPuzzle],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    per_page: int | None = None,
    title: str | None = None,
    time_limit: float | None = None,
    on_note: Callable[[str], None] = warnings.warn,
) -> None:
    """A PDF with a section for each kind and grade, and the solutions at the back."""
    from unpuzzle.drawing.booklet import Book

    if paper.lower() not in PAPERS:
        raise unknown_choice("paper", paper, PAPERS)
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise UsageError(f"a page holds from 1 to {MOST_PER_PAGE} puzzles")
    check_writable(path)
    if not (every := list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]):
        raise UsageError("a booklet needs a puzzle")
    kinds = list(dict.fromkeys(map(kind_of, every)))
    heading = printable(title or "").strip() or (kinds[0].title if len(kinds) == 1 else "Puzzles")
    book = Book(PAPERS[paper.lower()], per_page, heading)
    entries = [_entry(kind_of(puzzle), puzzle, time_limit, on_note) for puzzle in every]
    games = list(dict.fromkeys(entry.kind for entry in entries))
    grades = [name.capitalize() for kind in kinds for name in kind.advisor.grades] + [""]
    entries.sort(key=lambda entry: (games.index(entry.kind), grades.index(entry.section)))
    with replacing(path) as stream:
        book.write(entries, stream)


def _entry(
    kind: Kind[Any, Any],
    puzzle: AnyPuzzle,
    time_limit: float | None,
    on_note: Callable[[str], None],
) -> "Entry":
    from unpuzzle.drawing.booklet import Entry

    asks = {"unique": True} if any(option.name == "unique" for option in kind.options) else {}
    result = solve(puzzle, time_limit=time_limit, **dict[str, Any](asks))
    if result.solution is None:
        error = Impossible if result.status is Status.UNSOLVABLE else GaveUp
        raise error(f"{puzzle.name} has no solution to print: {result.reason}")
    if result.facts.get("unique") is False:
        on_note(f"{puzzle.name} has several solutions, and one of them is printed")
    graded = grade(puzzle, time_limit).data.get("grade") if kind.advisor.grade else None
    section = str(graded) if graded in kind.advisor.grades else ""
    name = "" if _NO_TITLE.search(puzzle.name) else shortened(puzzle.name, 40)
    caption = " · ".join(filter(None, [kind.dimensions(puzzle), section]))
    printed = _printed(kind, puzzle, result.solution)
    return Entry(printed.game or kind.title, section.capitalize(), printed, caption, name)


def _printed(kind: Kind[Any, Any], puzzle: AnyPuzzle, solution: Any) -> Printed:
    if (pictures := kind.pictures) is None:
        raise UsageError(f"{kind.name} has no pictures to put in a booklet")
    if pictures.in_print:
        return pictures.in_print(puzzle, solution)
    rules = f" The rules: {listed(kind.model(puzzle).rules)}." if kind.model else ""
    blank, answer = pictures.scene(puzzle, None), pictures.scene(puzzle, solution)
    return Printed(kind.summary + rules, blank, answer)
