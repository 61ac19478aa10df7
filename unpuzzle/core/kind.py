"""The record with which a kind of puzzle describes itself to the shared code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Concatenate, Generic

from unpuzzle.base.errors import UsageError
from unpuzzle.core.engine import Engine, find_one
from unpuzzle.core.options import Option, Stage
from unpuzzle.core.outcome import Outcome
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.parts.exchange import CnfCodec, Exporter
from unpuzzle.core.parts.formats import Formats
from unpuzzle.core.parts.marking import Marking
from unpuzzle.core.parts.page import Page
from unpuzzle.core.parts.photos import PhotoReader
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.core.puzzle import Measured, P, S, follows
from unpuzzle.drawing.style import Style
from unpuzzle.text.documents import Document, Syntax

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model

#: A `Result`, which holds its kind and so cannot be imported here.
AnyResult = Any


def draw_solution(result: AnyResult, style: Style) -> str:
    """The plainest `Kind.draw_result`."""
    return str(result.kind.draw(result.puzzle, result.solution, style))


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind(Generic[P, S]):
    """A kind reads, solves, checks and draws. The rest is in `parts`, and each is optional.

    In a function's type, `...` stands for the kind's own options of that stage.
    """

    name: str
    #: Other names that find it, among them those by which links call it.
    aliases: Sequence[str] = ()
    summary: str
    #: A puzzle as one argument, for the examples in the help.
    example: str
    #: What else the help should say.
    help: str = ""
    options: Sequence[Option] = ()
    #: How large a puzzle is: its cells, holes or the like.
    size: Callable[[P], int]

    syntax: Syntax = field(default_factory=Syntax)
    #: From a document and a name. It reads what `to_json` wrote too.
    read: Callable[Concatenate[Document, str, ...], P]
    to_json: Callable[[P], dict[str, Any]]

    engines: Mapping[str, Engine]
    #: The search when no engine is named, in place of the first one's. It starts with that engine,
    #: calls in others if the puzzle proves hard, and keeps `Run.engine` up to date.
    portfolio: Callable[..., Any] | None = None
    #: (puzzle, an engine's search, run, **solve options)
    solve: Callable[..., Outcome[S]] = find_one
    #: The rule that a solution breaks, or None. It uses no solver.
    check: Callable[[P, S], str | None]
    #: A person's solution from its lines, not yet checked.
    read_solution: Callable[[P, Sequence[str]], S] | None = None

    #: A puzzle alone, or with a solution that may be partial.
    draw: Callable[[P, S | None, Style], str]
    draw_result: Callable[Concatenate[AnyResult, Style, ...], str] = draw_solution
    #: The keys that a solved result adds to its JSON. Typed more closely, mypy refuses a lambda.
    solution_json: Callable[..., dict[str, Any]]

    formats: Formats[P] = field(default_factory=Formats)
    photos: PhotoReader[P, S] | None = None
    marking: Marking[P, S] | None = None
    pictures: Pictures[P, S] | None = None
    archive: Archive[P, S] | None = None
    advisor: Advisor[P] = field(default_factory=Advisor[Any])
    setter: Setter[P] | None = None
    page: Page[P] = field(default_factory=Page[Any])
    #: The rules, from which the CP-SAT and MiniZinc forms follow. `cnf` decodes their answers.
    model: Callable[[P], "Model"] | None = None
    cnf: CnfCodec[P, S] | None = None
    exporters: Mapping[str, Exporter[P]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        head, colon, _ = self.summary.partition(":")
        return head if colon else self.name.capitalize()

    def dimensions(self, puzzle: P) -> str:
        """Its size as people say it, such as 8×8."""
        return puzzle.dimensions if follows(puzzle, Measured) else str(self.size(puzzle))

    @property
    def compared_engines(self) -> list[str]:
        return [
            name
            for name, engine in self.engines.items()
            if engine.is_present and not engine.is_specialist
        ]

    def options_for(self, *stages: Stage) -> list[Option]:
        text = "Read the puzzle in this form, whatever it looks like."
        form = Option("form", "read", text, str, None, self.formats.names, flag="--from")
        options = {(option.name, option.stage): option for option in (form, *self.options)}
        return [option for option in options.values() if option.stage in stages]

    def chosen(self, stage: Stage, values: Mapping[str, Any]) -> dict[str, Any]:
        """The options of one stage that the user gave."""
        names = (option.name for option in self.options_for(stage))
        return {name: values[name] for name in names if values.get(name) is not None}

    def check_options(self, stage: Stage, given: Mapping[str, Any]) -> None:
        """Refuse a keyword argument that this stage does not take."""
        for name, value in given.items():
            option = next((o for o in self.options_for(stage) if o.name == name), None)
            if option is None:
                other = next((o.stage for o in self.options if o.name == name), None)
                belongs = f"; it is a {other} option" if other else ""
                raise UsageError(f"{self.name} has no {stage} option {name!r}{belongs}")
            option.check(value)
