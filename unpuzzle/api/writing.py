"""Puzzles in other forms, and pictures."""

import json
import os
from pathlib import Path
from typing import Any

from unpuzzle.api.solving import kind_of
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.base.files import replacing
from unpuzzle.core.advice import Advice
from unpuzzle.core.kind import Kind
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.style import Style

Subject = Result[Any, Any] | Advice | AnyPuzzle


def forms_of(kind: Kind[Any, Any]) -> list[str]:
    return list(dict.fromkeys(["grid", "json", *kind.formats.writers]))


@typed
def convert(puzzle: AnyPuzzle, to: str, *, ascii: bool = False) -> str:
    """The puzzle in another form, which reads back as the same puzzle."""
    if puzzle.kind == "model":
        puzzle = _unchanged(puzzle)
    kind = kind_of(puzzle)
    if to in kind.formats.writers:
        return kind.formats.writers[to](puzzle)
    if to == "grid":
        return f"title: {puzzle.name}\n{kind.draw(puzzle, None, Style(ascii=ascii))}"
    if to == "json":
        return json.dumps(kind.to_json(puzzle), ensure_ascii=ascii)
    raise unknown_choice("form", to, forms_of(kind))


def _unchanged(model: Any) -> Any:
    rules = model.puzzle and kind_of(model.puzzle).model
    if not rules or str(rules(model.puzzle)) != str(model):
        raise UsageError(
            "a puzzle's text cannot hold a model's own rules; `export` keeps them, "
            "and `model.puzzle` is the puzzle without the changes"
        )
    return model.puzzle


def picture_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise UsageError(f"a picture's name must end in .svg or .png, unlike {os.fspath(path)}")
    return suffix[1:]


@typed
def save_picture(subject: Subject, path: str | os.PathLike[str], **options: Any) -> None:
    """Draw a result, a hint, or a puzzle alone, as SVG or PNG according to the file's name.

    The PNG of a puzzle that was read from a photo is drawn onto that photo. `options` are the
    kind's options for showing a result.
    """
    content = picture(subject, picture_format(path), **options)
    with replacing(path) as stream:
        stream.write(content)


def picture(subject: Subject, format: str, **options: Any) -> bytes:
    if isinstance(subject, Advice):
        if subject.picture is None:
            raise UsageError("this advice has no picture")
        return subject.picture(format)
    if isinstance(subject, Result):
        puzzle, solution = subject.puzzle, subject.solution
    else:
        puzzle, solution = subject, None
    kind = kind_of(puzzle)
    if kind.pictures is None:
        raise UsageError(f"{kind.name} has no pictures")
    kind.check_options("show", options)
    whole = kind.pictures.sheet
    if isinstance(subject, Result) and whole and (sheet := whole(subject, **options)):
        return rendered(sheet, format)
    if format == "png" and kind.photos and (photo := photo_of(puzzle)):
        return kind.photos.overlay(photo, puzzle, solution)
    return rendered(kind.pictures.scene(puzzle, solution), format)


def svg_of(puzzle: AnyPuzzle) -> str | None:
    return picture(puzzle, "svg").decode() if kind_of(puzzle).pictures else None
