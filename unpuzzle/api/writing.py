"""Puzzles in other forms, and pictures."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from unpuzzle.api.solving import kind_of, solve
from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.base.files import replacing
from unpuzzle.core.advice import Advice
from unpuzzle.core.kind import Kind
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.scene import Scene
from unpuzzle.drawing.style import Style

Subject = Result[Any, Any] | Advice | AnyPuzzle


def forms_of(kind: Kind[Any, Any]) -> list[str]:
    return list(dict.fromkeys(["grid", "json", *kind.writers]))


def convert(puzzle: AnyPuzzle, to: str, *, ascii: bool = False) -> str:
    """The puzzle in another form, which reads back as the same puzzle."""
    kind = kind_of(puzzle)
    if to in kind.writers:
        return kind.writers[to](puzzle)
    if to == "grid":
        return f"title: {puzzle.name}\n{kind.draw(puzzle, None, Style(ascii=ascii))}"
    if to == "json":
        return json.dumps(kind.to_json(puzzle), ensure_ascii=ascii)
    raise unknown_choice("form", to, forms_of(kind))


def picture_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise UsageError(f"a picture's name must end in .svg or .png, unlike {os.fspath(path)}")
    return suffix[1:]


def save_picture(subject: Subject, path: str | os.PathLike[str]) -> None:
    """Draw a result, a hint, or a puzzle alone, as SVG or PNG according to the file's name.

    The PNG of a puzzle that was read from a photo is drawn onto that photo.
    """
    content = picture(subject, picture_format(path))
    with replacing(path) as stream:
        stream.write(content)


def picture(subject: Subject, format: str) -> bytes:
    if isinstance(subject, Advice):
        if subject.picture is None:
            raise UsageError("this advice has no picture")
        return subject.picture(format)
    if isinstance(subject, Result):
        puzzle, solution = subject.puzzle, subject.solution
    else:
        puzzle, solution = subject, None
    kind = kind_of(puzzle)
    if kind.picture is None:
        raise UsageError(f"{kind.name} has no pictures")
    if format == "png" and kind.photos and (photo := photo_of(puzzle)):
        return kind.photos.overlay(photo, puzzle, solution)
    return rendered(kind.picture(puzzle, solution), format)


def save_booklet(puzzles: Iterable[AnyPuzzle], path: str | os.PathLike[str]) -> None:
    """A PDF to print, with the solutions at the back."""
    from unpuzzle.drawing.booklet import write_booklet

    parts: dict[str, list[Scene]] = {"Puzzles": [], "Solutions": []}
    for puzzle in puzzles:
        kind, solution = kind_of(puzzle), solve(puzzle).solution
        if kind.picture is None or solution is None:
            raise UsageError(f"{puzzle.name} has no picture or no solution to put in a booklet")
        parts["Puzzles"].append(kind.picture(puzzle, None))
        parts["Solutions"].append((kind.answer_sheet or kind.picture)(puzzle, solution))
    with replacing(path) as stream:
        write_booklet(parts, stream)
