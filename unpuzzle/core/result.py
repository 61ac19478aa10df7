"""What comes back from solving a puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import duration, plural
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status, checked
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import P, S, notes_of
from unpuzzle.drawing.style import Role, Style

if TYPE_CHECKING:
    from unpuzzle.modelling.values import Values

_ROLES: dict[Status, Role] = {Status.SOLVED: "answer", Status.UNSOLVABLE: "wrong"}
_EFFORT = ("step", "conflict")


@dataclass(frozen=True, repr=False)
class Result(Generic[P, S]):
    """An engine's answer. Every solution in it has passed the kind's checker."""

    kind: Kind[P, S]
    puzzle: P
    engine: str
    outcome: Outcome[S]
    seconds: float
    stats: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        kind: Kind[P, S],
        puzzle: P,
        engine: str,
        outcome: Outcome[S],
        seconds: float,
        stats: Mapping[str, float],
    ) -> "Result[P, S]":
        """The only way from an outcome to a result, so that no solution escapes the checker."""
        for solution in outcome.solutions:
            checked(kind.check, puzzle, solution, engine)
        return cls(kind, puzzle, engine, outcome, seconds, stats)

    @property
    def name(self) -> str:
        return self.puzzle.name

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def solution(self) -> S | None:
        return self.solutions[0] if self.solutions else None

    @property
    def solutions(self) -> tuple[S, ...]:
        return self.outcome.solutions

    def value(self, variable: Any, solution: int = 0) -> Any:
        """What a model's variable or expression is, or a family or a list of them."""
        from unpuzzle.modelling.model import Model
        from unpuzzle.modelling.values import Answer

        model, answers = self.puzzle, self.solutions[solution:][:1]
        if not isinstance(model, Model):
            raise UsageError("only a model has variables; solve `to_model(puzzle)` instead")
        if not answers or not isinstance(answer := answers[0], Answer):
            raise UsageError(f"there is no such solution: the result is {self.status}")
        if solution not in self._values:
            self._values[solution] = model.values_in(answer)
        return self._values[solution](variable)

    @cached_property
    def _values(self) -> dict[int, "Values"]:
        return {}

    @property
    def reason(self) -> str:
        return self.outcome.reason

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.outcome.facts

    @property
    def notes(self) -> list[str]:
        return notes_of(self.puzzle)

    def to_json(self, **options: Any) -> dict[str, Any]:
        """The object that `--json` prints. `options` are the kind's options for showing."""
        outcome = self.outcome
        data: dict[str, Any] = {
            "kind": self.kind.name,
            "name": self.puzzle.name,
            "engine": self.engine,
            "status": outcome.status.value,
            "seconds": round(self.seconds, 6),
            "stats": {key: round(value, 6) for key, value in self.stats.items()},
        }
        if outcome.reason:
            data["reason"] = outcome.reason
        if outcome.solutions:
            data |= self.kind.solution_json(self, **options)
        if photo_of(self.puzzle):
            data |= {"read": self.kind.to_json(self.puzzle), "notes": []}
        if notes := self.notes:
            data["notes"] = notes
        data |= outcome.facts
        return data

    @typed
    def draw(self, *, width: int = 100, ascii: bool = False, **options: Any) -> str:
        """The text that the command prints."""
        self.kind.check_options("show", options)
        return self.render(Style(width, ascii), **options)

    def render(self, style: Style, **options: Any) -> str:
        title = style.paint(f"title: {self.name}", "strong")
        drawing = self.kind.draw_result(self, style, **options)
        return f"{title}\n{drawing}\n\n{self.summary(style)}"

    def summary(self, style: Style) -> str:
        """The status, the time and the engine's effort, and any reason on a line of its own."""
        status = style.paint(self.status.capitalize(), _ROLES.get(self.status, "given"))
        effort = [plural(int(self.stats[f"{e}s"]), e) for e in _EFFORT if f"{e}s" in self.stats]
        line = ", ".join([f"{status} ({self.engine}", duration(self.seconds), *effort]) + ")"
        return f"{line}\n{self.reason[0].upper()}{self.reason[1:]}." if self.reason else line

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Result {self.kind.name} {self.name!r}: {self.status} by {self.engine}>"

    def _repr_svg_(self) -> str | None:
        pictures = self.kind.pictures
        return pictures.scene(self.puzzle, self.solution).svg() if pictures else None
