"""A solution that keeps a player's marks, or else the marks that are wrong."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.clues import ClueSolver


class Mistakes(NamedTuple):
    marks: list[Name]
    #: If not, each is in some solution, and these are the fewest that must go.
    are_never_true: bool


def clauses_of(model: Model, fact: Name, value: bool) -> list[list[int]]:
    """A number that a cell can never hold has no literal."""
    literals = model.spelling(fact)
    if literals is None:
        return [[]] * value
    return [[literal] for literal in literals] if value else [[-literal for literal in literals]]


def judged(model: Model, marks: Mapping[Name, bool], run: Run) -> Set[int] | Mistakes | None:
    """The true variables of a solution that has all the marks, if any. None if there is none."""
    marked = model.copy()
    own = {fact: Clauses(clauses_of(model, fact, value)) for fact, value in marks.items()}
    facts = {id(constraint): fact for fact, constraint in own.items()}
    marked.constraints += own.values()
    with ClueSolver(marked, run, lambda constraint: facts.get(id(constraint))) as solver:
        if (true := solver.keeping(own)) is not None:
            return true
        if (true := solver.keeping([])) is None:
            return None

        def untrue(true: Set[int], among: list[Name]) -> list[Name]:
            value = model.values(v for v in true if v <= model.size)
            return [fact for fact in among if not own[fact].holds(value)]

        unseen = untrue(true, list(own))
        for fact in unseen.copy():
            if fact in unseen and (true := solver.keeping([fact])) is not None:
                unseen = untrue(true, unseen)
        if unseen:
            return Mistakes(sorted(unseen), True)
        return Mistakes(sorted(solver.fewest_to_drop([], list(own)) or []), False)
