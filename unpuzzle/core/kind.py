"""The record with which a kind of puzzle describes itself to the shared code."""

import pkgutil
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from unpuzzle.base.arguments import check_type
from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.core.advice import Advice
from unpuzzle.core.order import DIFFICULTIES
from unpuzzle.core.outcome import Judgement, Outcome, Status
from unpuzzle.core.photo import PhotoReader
from unpuzzle.core.puzzle import P, S
from unpuzzle.core.run import Run
from unpuzzle.drawing.scene import Printed, Scene
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.modelling.model import Model
from unpuzzle.text.documents import Syntax

T = TypeVar("T")

#: Which of a kind's functions an option is passed to: `read`, `solve`, `draw_result` and
#: `solution_json`, the CNF's `encode`, `hints` or `generate`.
Stage = Literal["read", "solve", "show", "export", "hint", "generate"]


@dataclass(frozen=True)
class Lazy:
    """A function named as "module:function", so that its libraries load only when it is used."""

    target: str

    @cached_property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = pkgutil.resolve_name(self.target)
        return function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)


def loaded(function: Callable[..., T]) -> Callable[..., T]:
    """The function with its imports done, so that they are no part of its time."""
    return function.function if isinstance(function, Lazy) else function


@dataclass(frozen=True)
class Option:
    """A keyword argument in Python, and the flag of the same name on the command line."""

    name: str
    stage: Stage
    help: str
    type: type = bool
    metavar: str | None = None
    choices: Sequence[str] = ()
    #: Whether it may name a file. A list then stands for the file's lines.
    reads_file: bool = False
    #: The flag, where Python could not take it as a name.
    flag: str | None = None
    #: An annotation for what Python may pass, where that is more than `type`.
    accepts: Any = None

    def check(self, value: object) -> None:
        if value is not None:
            file = (
                str | PathLike[str] | Iterable[Any]
                if self.reads_file or self.type is Path
                else None
            )
            check_type(self.name, value, self.accepts or file or self.type)
        if self.choices and value not in self.choices:
            raise unknown_choice(self.name, str(value), self.choices)


@dataclass(frozen=True)
class Bulk:
    """An engine's quicker way through many puzzles at once. It may run on several threads."""

    #: The solve option with which it applies.
    option: str
    #: (puzzles, run): an outcome for each, or None for one that must be solved alone.
    solve: Callable[..., Sequence[Outcome[Any] | None]]
    #: Quicker still, for one-line puzzles that are only to be printed as JSON, since it need not
    #: read them all. (lines, a function that reads the line at an index or gives None, run): for
    #: each, the text of the keys that follow "stats", or None for one that must be solved alone.
    json_fields: Callable[..., Sequence[str | None]] | None = None


@dataclass(frozen=True)
class Engine:
    summary: str
    #: Passed to the kind's `solve`, which calls it.
    search: Callable[..., Any]
    #: Whether it runs on `Run.solver`.
    uses_sat: bool = False
    #: Whether it reports its steps to `Run.on_step`.
    watchable: bool = False
    bulk: Bulk | None = None
    #: What its search is written in, which a fair comparison must mention.
    language: str = "C++"
    #: Loads what a puzzle needs before a timed run. Without it, the kind's example is solved.
    warm_up: Callable[[Any], None] | None = None
    #: Whether it suits only some puzzles, so that a comparison takes it only when it is named.
    is_specialist: bool = False
    #: A library without which it cannot run, and the rest of Unpuzzle can.
    needs: str | None = None

    @property
    def is_present(self) -> bool:
        return self.needs is None or find_spec(self.needs) is not None


@dataclass(frozen=True)
class Encoding:
    """A puzzle as CNF, with what a reader of the exported file should know."""

    cnf: Cnf
    #: Lines that explain the named variables.
    legend: Sequence[str] = ()
    #: Set when "unsatisfiable" would not prove the puzzle unsolvable: what it shows instead.
    caveat: str = ""


@dataclass(frozen=True)
class CnfCodec(Generic[P, S]):
    #: (puzzle, **export options)
    encode: Callable[..., Encoding]
    #: Reads a solution from the names of the true variables.
    decode: Callable[[P, Set[Name]], S]
    #: The puzzle that the formula states, where it leaves out one of the rules.
    stated: Callable[[P], P] | None = None


@dataclass(frozen=True)
class Archive(Generic[P, S]):
    """A solution as the database keeps it. What has been written must always read back."""

    #: A JSON object whose "steps" are the solution's moves, in order.
    dump: Callable[[P, S], dict[str, Any]]
    #: The puzzle, with whatever its JSON form left out, and the solution.
    restore: Callable[[P, Mapping[str, Any]], tuple[P, S]]


def find_one(puzzle: P, search: Callable[[P, Run], S | None], run: Run) -> Outcome[S]:
    """The plainest `Kind.solve`: the engine returns a solution, or None if it proved none."""
    solution = search(puzzle, run)
    if solution is None:
        return Outcome(Status.UNSOLVABLE, reason="the engine ruled out every candidate")
    return Outcome(Status.SOLVED, (solution,))


def draw_solution(result: Any, style: Style) -> str:
    """The plainest `Kind.draw_result`."""
    return str(result.kind.draw(result.puzzle, result.solution, style))


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind(Generic[P, S]):
    name: str
    summary: str
    #: A puzzle as one argument, for the examples in the help.
    example: str
    #: The puzzle with which the kind's page opens, if not that one.
    opening: str = ""
    #: What else the help should say.
    help: str = ""
    options: Sequence[Option] = ()
    #: How large a puzzle is: its cells, holes or the like.
    size: Callable[[P], int]

    syntax: Syntax = field(default_factory=Syntax)
    #: What `--from` may name. The document carries the choice.
    forms: Sequence[str] = ("grid", "json")
    #: Turns the read options into those of `read`, once for all the puzzles of a call.
    prepare: Callable[..., dict[str, Any]] = dict
    #: (document, name, **read options). It reads what `to_json` wrote too.
    read: Callable[..., P]
    #: (networkx graph, **read options)
    from_graph: Callable[..., P] | None = None
    photos: PhotoReader | None = None
    #: What a user should be told of how a puzzle was read, besides its own `notes`.
    notes: Callable[[P], Iterable[str]] | None = None
    to_json: Callable[[P], dict[str, Any]]
    #: What a page needs besides that to offer the legal moves.
    layout: Callable[[P], dict[str, Any]] | None = None
    #: The forms besides JSON in which a puzzle can be written. "grid" defaults to `draw`.
    writers: Mapping[str, Callable[[P], str]] = field(default_factory=dict)

    engines: Mapping[str, Engine]
    #: The search when no engine is named, in place of the first one's. It starts with that engine,
    #: calls in others if the puzzle proves hard, and keeps `Run.engine` up to date.
    portfolio: Callable[..., Any] | None = None
    #: (puzzle, an engine's search, run, **solve options)
    solve: Callable[..., Outcome[S]] = find_one
    #: The rule that a solution breaks, or None. It uses no solver.
    check: Callable[[P, S], str | None]
    #: What is wrong with a claim that `check` cannot see, such as that nothing was left out.
    audit: Callable[[P, S], str | None] | None = None
    #: What all right solutions of a puzzle have in common, so that engines must agree on it.
    gist: Callable[[S], Hashable] | None = None
    #: A person's solution from its lines, not yet checked.
    read_solution: Callable[[P, Sequence[str]], S] | None = None
    #: In place of `read_solution` and `check`, where there is more to say than right or wrong.
    judge: Callable[[P, Sequence[str]], Judgement] | None = None

    #: A puzzle alone, or with a solution that may be partial.
    draw: Callable[[P, S | None, Style], str]
    #: (result, style, **show options)
    draw_result: Callable[..., str] = draw_solution
    #: (result, **show options): the keys that a solved result adds to its JSON.
    solution_json: Callable[..., dict[str, Any]]
    picture: Callable[[P, S | None], Scene] | None = None
    #: (result, **show options): a picture of more than one solution's, or None if that will do.
    sheet: Callable[..., Scene | None] | None = None
    #: The partial solutions that lead to a solution, for playing it back.
    steps: Callable[[P, S], Iterator[S]] | None = None

    archive: Archive[P, S] | None = None

    #: (puzzle, run, **hint options): at least one hint, each taking the earlier ones as followed.
    hints: Callable[..., Iterator[Advice]] | None = None
    #: Whether each of them has a `picture`.
    pictures_hints: bool = False
    #: More on an unsolvable puzzle than its result's reason.
    explain: Callable[[P, Run], Advice] | None = None
    grade: Callable[[P, Run], Advice] | None = None
    #: (order, run, **generate options)
    generate: Callable[..., P] | None = None
    grades: Sequence[str] = DIFFICULTIES
    #: (puzzle, **generate options): what no two new puzzles of a run may share, if anything.
    signature: Callable[..., Hashable | None] | None = None
    #: How it stands in a booklet, where its pictures will not do.
    in_print: Callable[[P, S], Printed] | None = None
    #: A solution for the back of a booklet, where `picture` would not show all of it.
    answer_sheet: Callable[[P, S], Scene] | None = None

    #: The rules, from which the CP-SAT and MiniZinc forms follow. `cnf` decodes their answers.
    model: Callable[[P], Model] | None = None
    cnf: CnfCodec[P, S] | None = None
    #: Without a `model`: the CP-SAT model, as an object with a `decode(solver)` method.
    cpsat: Callable[[P], Any] | None = None
    #: Models in forms other than DIMACS, as text.
    exporters: Mapping[str, Callable[[P], str]] = field(default_factory=dict)
    #: For a format that needs a second file beside it: that file's name, and its format.
    companions: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        head, colon, _ = self.summary.partition(":")
        return head if colon else self.name.capitalize()

    def dimensions(self, puzzle: P) -> str:
        """Its size as people say it, such as 8×8."""
        return getattr(puzzle, "dimensions", None) or str(self.size(puzzle))

    @property
    def compared_engines(self) -> list[str]:
        return [
            name
            for name, engine in self.engines.items()
            if engine.is_present and not engine.is_specialist
        ]

    def options_for(self, *stages: Stage) -> list[Option]:
        text = "Read the puzzle in this form, whatever it looks like."
        form = Option("form", "read", text, str, None, self.forms, flag="--from")
        options = {(option.name, option.stage): option for option in (form, *self.options)}
        return [option for option in options.values() if option.stage in stages]

    def notes_on(self, puzzle: P) -> list[str]:
        """All that a user should be told of how a puzzle was read."""
        return [*getattr(puzzle, "notes", ()), *(self.notes(puzzle) if self.notes else ())]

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
