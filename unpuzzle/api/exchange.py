"""Models out to other solvers, and their answers back."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from functools import partial
from typing import Any

from unpuzzle.api.solving import kind_of, solve
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import InputError, SolverError, UsageError, unknown_choice
from unpuzzle.base.files import Location
from unpuzzle.base.phrases import plural, printable, quoted
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status, checked
from unpuzzle.core.parts.exchange import CnfCodec, Encoding
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run
from unpuzzle.encoders import dimacs
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.modelling.model import Model
from unpuzzle.models import registry
from unpuzzle.solvers.answer import Answer, read_answer
from unpuzzle.text.documents import Document
from unpuzzle.text.sources import Source, one_source

_CROSS_CHECK_SECONDS = 5


@dataclass(frozen=True, repr=False)
class CnfModel:
    """A puzzle's formula, to add clauses to and hand to any SAT solver."""

    puzzle: Any
    encoding: Encoding

    @property
    def cnf(self) -> Cnf:
        return self.encoding.cnf

    @typed
    def decode(self, literals: Iterable[int]) -> Any:
        """The checked solution in a model of the formula."""
        return _decoded(self.puzzle, "the SAT solver", self.cnf.true_names(literals))

    def __repr__(self) -> str:
        size = (
            f"{plural(self.cnf.variables, 'variable')}, {plural(len(self.cnf.clauses), 'clause')}"
        )
        return f"<CnfModel {quoted(self.puzzle.name)}: {size}>"

    def dimacs(self) -> str:
        return "".join(_dimacs_lines(self))


def _dimacs_lines(model: CnfModel) -> Iterator[str]:
    kind = kind_of(model.puzzle)
    return dimacs.write(dimacs.ModelFile(kind.name, kind.to_json(model.puzzle), model.encoding))


@typed
def to_cnf(puzzle: AnyPuzzle, **options: Any) -> CnfModel:
    kind = kind_of(puzzle)
    kind.check_options("export", options)
    return CnfModel(puzzle, _codec(kind).encode(puzzle, **options))


@typed
def to_model(puzzle: AnyPuzzle) -> Model:
    """The puzzle's rules, to list and to change. Every call that takes a puzzle takes a model."""
    kind = kind_of(puzzle)
    if kind.model is None:
        raise UsageError(f"{kind.name} is not stated as a Model; `to_cnf` gives its formula")
    return kind.model(puzzle)


@typed
def to_cpsat(puzzle: AnyPuzzle) -> Any:
    """An OR-Tools `CpModel` with the puzzle's variables as attributes, and `decode(solver)`."""
    kind = kind_of(puzzle)
    if kind.model is None:
        raise UsageError(f"{kind.name} has no CP-SAT model")
    from unpuzzle.api.ortools_model import OrToolsModel

    return OrToolsModel(kind.model(puzzle), partial(_decoded, puzzle, "CP-SAT"))


def _decoded(puzzle: AnyPuzzle, origin: str, true: Set[Name]) -> Any:
    kind = kind_of(puzzle)
    return checked(kind.check, puzzle, _codec(kind).decode(puzzle, true), origin)


def _as_cpsat(puzzle: AnyPuzzle) -> str:
    from unpuzzle.encoders.cpsat import Proto

    return str(Proto(to_model(puzzle), named=True))


def _as_minizinc(puzzle: AnyPuzzle) -> str:
    from unpuzzle.encoders import minizinc

    return minizinc.write(to_model(puzzle))


def _exporters(kind: Kind[Any, Any]) -> dict[str, Callable[[Any], str]]:
    derived = {"cpsat": _as_cpsat, "minizinc": _as_minizinc} if kind.model else {}
    return {**derived, **{name: exporter.write for name, exporter in kind.exporters.items()}}


def formats_of(kind: Kind[Any, Any]) -> list[str]:
    return ["dimacs"] * bool(kind.cnf) + list(_exporters(kind))


@typed
def export(puzzle: AnyPuzzle, format: str = "dimacs", **options: Any) -> str:
    """The text of a model's file."""
    return "".join(exported(puzzle, format, **options))


def exported(puzzle: AnyPuzzle, format: str, **options: Any) -> Iterable[str]:
    """That text in pieces, since the whole may be several times the size of its model."""
    kind = kind_of(puzzle)
    if format not in formats_of(kind):
        raise unknown_choice("format", format, formats_of(kind))
    if format == "dimacs":
        return _dimacs_lines(to_cnf(puzzle, **options))
    if options:
        raise UsageError(f"{', '.join(options)} applies only to the dimacs format")
    return [_exporters(kind)[format](puzzle)]


@typed
def decode(model: Location, answer: Location) -> Result[Any, Any]:
    """The result that a solver's answer to an exported DIMACS file stands for."""
    run = Run()
    loaded = _read_model(_file(model))
    source = _file(answer)
    try:
        outcome = _outcome(loaded, read_answer(source.lines(), loaded.cnf))
    except InputError as error:
        raise error.within(source.label) from None
    run.peak(variables=loaded.cnf.variables, constraints=len(loaded.cnf.clauses))
    return Result.of(
        kind_of(loaded.puzzle), loaded.puzzle, "dimacs", outcome, run.seconds, run.stats
    )


def _file(location: Location) -> Source:
    source = one_source(location)
    if source.text is not None and "\n" not in source.text:
        raise InputError("no such file", source=source.label)
    return source


def _codec(kind: Kind[Any, Any]) -> CnfCodec[Any, Any]:
    if kind.cnf is None:
        raise UsageError(f"{kind.name} has no CNF")
    return kind.cnf


def _read_model(source: Source) -> CnfModel:
    from unpuzzle.models.bare import from_formula

    try:
        file = dimacs.read(source.lines(limited=False))
        name = printable(str(file.puzzle.get("id", source.name)))
        if file.kind == Model.kind:
            puzzle = from_formula(file.puzzle, file.encoding.cnf, name)
        else:
            puzzle = registry.find(file.kind).read(Document(data=file.puzzle), name)
    except InputError as error:
        raise error.within(source.label) from None
    return CnfModel(puzzle, file.encoding)


def _outcome(model: CnfModel, answer: Answer) -> Outcome[Any]:
    if answer.satisfiable:
        try:
            return Outcome(Status.SOLVED, (model.decode(answer.true),))
        except SolverError as error:
            raise InputError(f"it does not fit the puzzle: {error}") from None
    if answer.satisfiable is None:
        return Outcome(Status.UNKNOWN, reason="the solver gave up")
    if model.encoding.caveat:
        return Outcome(Status.UNKNOWN, reason=printable(model.encoding.caveat))
    # The word "unsatisfiable" carries no evidence, and might be the answer to another file.
    stated = _codec(kind_of(model.puzzle)).stated
    puzzle = stated(model.puzzle) if stated else model.puzzle
    second_opinion = solve(puzzle, time_limit=_CROSS_CHECK_SECONDS)
    if second_opinion.status is Status.SOLVED:
        raise InputError(
            "it says unsatisfiable, but the puzzle has a solution: "
            "it answers another formula, or clauses were added to this one"
        )
    backing = second_opinion.reason if second_opinion.status is Status.UNSOLVABLE else ""
    reason = f"the solver found the formula unsatisfiable; {backing or 'this rests on its word'}"
    return Outcome(Status.UNSOLVABLE, reason=reason, facts=second_opinion.facts)
