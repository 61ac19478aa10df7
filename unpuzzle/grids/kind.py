"""The whole `Kind` of a grid puzzle, from its rules and its symbols."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.core.advice import Advice
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.parts.formats import Formats
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run
from unpuzzle.drawing.scene import Scene
from unpuzzle.drawing.style import Style
from unpuzzle.grids import draw, picture, reading
from unpuzzle.grids.layout import SHADING, Layout, cells_in, describe
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.grids import Cell, Grid
from unpuzzle.modelling.model import Answer, Model
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.formulation import OPTIONS, Formulation, answer_json
from unpuzzle.text.documents import Syntax
from unpuzzle.text.fields import array, integer, string
from unpuzzle.text.solutions import json_solution


def grid_kind(
    name: str,
    summary: str,
    example: str,
    rules: Callable[[Grid, Model], None],
    symbols: Iterable[object] | Mapping[str, str],
    fill: Callable[[Grid, Answer, Random], Mapping[Cell, str]] | None = None,
    mark: str = SHADING,
) -> Kind[Grid, Answer]:
    """`symbols` are the clues that a cell may hold, or a mapping from each to how it is drawn.

    `fill` gives the clues for an answer, where they cannot be chosen or dropped one by one. `mark`
    is drawn in a cell whose variable is true.
    """
    looks = dict(symbols) if isinstance(symbols, Mapping) else {str(s): str(s) for s in symbols}
    genre = _Genre(rules, looks, mark)
    formulation = Formulation[Grid, Answer](
        genre.model, lambda _, true: frozenset(true), lambda grid: grid.height * grid.width
    )
    return Kind[Grid, Answer](
        name=name,
        summary=summary,
        example=example,
        help="It is rows of tokens, with . for no clue. On one line, put / between the rows.",
        options=OPTIONS,
        size=formulation.size,
        syntax=Syntax(
            re.compile(r"[^/:]+/"), comments="#" not in looks, dash_rows=True, empty_rows=True
        ),
        read=partial(reading.read, name, looks),
        to_json=reading.to_json,
        formats=Formats(writers={"grid": reading.to_text}),
        engines=formulation.engines,
        portfolio=formulation.portfolio,
        solve=formulation.solve,
        check=genre.check,
        read_solution=genre.read_solution,
        draw=genre.draw,
        draw_result=genre.draw_result,
        solution_json=answer_json,
        pictures=Pictures(genre.picture),
        archive=Archive(_dump, lambda grid, saved: (grid, _answer_in(saved["steps"])), _steps),
        advisor=Advisor(hints=genre.hints, explain=genre.explain),
        setter=Setter(
            partial(Lazy("unpuzzle.grids.generate:generate"), name, genre.model, looks, fill)
        ),
        model=genre.model,
        cnf=formulation.codec,
    )


@dataclass
class _Genre:
    rules: Callable[[Grid, Model], None]
    looks: Mapping[str, str]
    mark: str
    _latest: Model | None = None

    def model(self, grid: Grid) -> Model:
        model = Model(grid)
        model.describe = partial(describe, grid)
        try:
            self.rules(grid, model)
        except (LookupError, TypeError, ValueError, AttributeError, NameError) as error:
            raise UsageError(_slip_in(grid, error)) from error
        self._latest = model.copy()
        return model

    def _as_built(self, grid: Grid) -> Model:
        """Checking and drawing follow a solve, and need not build its model again."""
        latest = self._latest
        return latest if latest and latest.puzzle is grid else self.model(grid)

    def check(self, grid: Grid, answer: Answer) -> str | None:
        return broken_rule(self._as_built(grid), answer, lambda n: self.layout(grid).where(n))

    def layout(self, grid: Grid) -> Layout:
        return Layout.of(self._as_built(grid), self.looks, self.mark)

    def draw(self, grid: Grid, answer: Answer | None, style: Style) -> str:
        return draw.text(self.layout(grid), dict.fromkeys(answer or (), True), (), style)

    def draw_result(self, result: Result[Grid, Answer], style: Style) -> str:
        layout, answers = self.layout(result.puzzle), result.solutions or (Answer(),)
        return style.beside([draw.text(layout, dict.fromkeys(a, True), (), style) for a in answers])

    def picture(self, grid: Grid, answer: Answer | None) -> Scene:
        return picture.scene(self.layout(grid), answer or set())

    def read_solution(self, grid: Grid, lines: Sequence[str]) -> Answer:
        if (names := json_solution(lines, "answer")) is not None:
            return _answer_in(names)
        return draw.read(self.layout(grid), lines)

    def hints(self, grid: Grid, run: Run) -> Iterator[Advice]:
        from unpuzzle.reasoning.advice import hints

        layout = self.layout(grid)
        return hints(self.model(grid), run, layout.say, partial(_sketch, layout), layout.printed)

    def explain(self, grid: Grid, run: Run) -> Advice:
        from unpuzzle.reasoning.advice import explain

        return explain(self.model(grid), run, partial(_sketch, self.layout(grid)))


def _slip_in(grid: Grid, error: Exception) -> str:
    """A mistake in someone's rules is theirs to mend, so it is placed in their file."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = frames[min(1, len(frames) - 1)].filename
    frame = next(f for f in reversed(frames) if f.filename == theirs)
    place = f"{Path(frame.filename).name}, line {frame.lineno}"
    size = f"{grid.width}x{grid.height}"
    return f"the rules of {grid.kind} fail on this {size} grid, at {place}: {error!r}"


def _sketch(layout: Layout, known: Mapping[Name, bool], clues: Sequence[Any], style: Style) -> str:
    starred = (cell for clue in clues for cell in cells_in(layout.grid, clue))
    return draw.text(layout, known, starred, style)


def _steps(grid: Grid, answer: Answer) -> Iterator[Answer]:
    names = sorted(answer)
    return (frozenset(names[: count + 1]) for count in range(len(names)))


def _dump(grid: Grid, answer: Answer) -> dict[str, Any]:
    return {"steps": sorted(answer)}


def _answer_in(names: object) -> Answer:
    entries = (array(entry, "answer") or [None] for entry in array(names, "answer"))
    return frozenset(
        (string(word, "answer"), *(integer(number, "answer") for number in numbers))
        for word, *numbers in entries
    )
