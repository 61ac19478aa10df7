"""A solution that keeps a player's marks, or else the marks that are wrong."""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple

from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.clues import ClueSolver


class Mistakes(NamedTuple):
    marks: list[Any]
    #: If not, each is in some solution, and these are the fewest that must go.
    are_never_true: bool

    def in_words(self, named: str) -> str:
        opening = "Something is wrong"
        if not self.are_never_true:
            opening = "Each of your marks is in some solution, but none has them all"
        return f"{opening}: take out {named}."


def clauses_of(model: Model, fact: Name, value: bool) -> list[list[int]]:
    """A number that a cell can never hold has no literal."""
    literals = model.spelling(fact)
    if literals is None:
        return [[]] * value
    return [[literal] for literal in literals] if value else [[-literal for literal in literals]]


def judged(model: Model, marks: Mapping[Name, bool], run: Run) -> Set[int] | Mistakes | None:
    """The true variables of a solution that has all the marks, if any. None if there is none."""
    claims = {fact: clauses_of(model, fact, value) for fact, value in marks.items()}
    return judged_by_clauses(model, claims, run)


def judged_by_clauses(
    model: Model, claims: Mapping[Any, list[list[int]]], run: Run
) -> Set[int] | Mistakes | None:
    """The same, where one mark may claim several things."""
    marked = model.copy()
    own = {mark: Clauses(clauses) for mark, clauses in claims.items()}
    marks = {id(constraint): mark for mark, constraint in own.items()}
    marked.constraints += own.values()
    with ClueSolver(marked, run, lambda constraint: marks.get(id(constraint))) as solver:
        if (true := solver.keeping(own)) is not None:
            return true
        if (true := solver.keeping([])) is None:
            return None

        def untrue(true: Set[int], among: list[Any]) -> list[Any]:
            value = model.values(v for v in true if v <= model.size)
            return [mark for mark in among if not own[mark].holds(value)]

        unseen = untrue(true, list(own))
        for mark in unseen.copy():
            if mark in unseen and (true := solver.keeping([mark])) is not None:
                unseen = untrue(true, unseen)
        if unseen:
            return Mistakes(sorted(unseen), True)
        return Mistakes(sorted(solver.fewest_to_drop([], list(own)) or []), False)
