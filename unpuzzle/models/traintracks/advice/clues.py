"""The CNF model with a switch on each clue, to ask which clues matter."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.cardinality import exactly
from unpuzzle.models.traintracks import lemmas, model
from unpuzzle.models.traintracks.puzzle import Cell, Puzzle, place
from unpuzzle.solvers.sat import SatSolver

_CONFLICTS_PER_TEST = 20_000


class Clue(NamedTuple):
    #: "row", "column" or "cell".
    what: str
    #: A line's index, or a cell.
    where: Any
    #: A count, or a piece, "track" or "empty".
    value: Any

    def __str__(self) -> str:
        if self.what == "cell":
            return f"{self.value} at {place(self.where)}"
        return f"the {self.value} of {self.what} {self.where + 1}"

    def to_json(self) -> list[Any]:
        return [self.what, list(self.where) if self.what == "cell" else self.where, self.value]


def marks_of(puzzle: Puzzle) -> dict[Cell, str]:
    return (
        dict.fromkeys(puzzle.track, "track")
        | dict.fromkeys(puzzle.empty, "empty")
        | {**puzzle.given}
    )


def clues_of(puzzle: Puzzle) -> list[Clue]:
    counts = [
        Clue(what, index, count)
        for what, line in (("row", puzzle.rows), ("column", puzzle.cols))
        for index, count in enumerate(line)
        if count is not None
    ]
    return counts + [Clue("cell", *mark) for mark in sorted(marks_of(puzzle).items())]


class Switchboard:
    """The rules and the ends always hold. Any choice of clues can be assumed."""

    def __init__(self, cnf: model.TrackCnf, solver: SatSolver) -> None:
        self.cnf = cnf
        self._solver = solver
        self._switches: dict[Clue, int] = {}

    def switch(self, clue: Clue) -> int:
        """A literal that implies the clue. For a cell, the clue implies it too."""
        if clue not in self._switches:
            cnf, puzzle = self.cnf, self.cnf.puzzle
            if clue.what == "cell":
                literals = self._literals(clue.where, clue.value)
                switch = cnf.new()
                cnf.add(switch, *(-literal for literal in literals))
                cnf.clauses += [(-switch, literal) for literal in literals]
            else:
                line = puzzle.lines[clue.where + puzzle.height * (clue.what == "column")]
                switch = self._if_exactly(clue.value, [cnf.track[cell] for cell in line.cells])
            self._switches[clue] = switch
        return self._switches[clue]

    def _if_exactly(self, count: int, literals: list[int]) -> int:
        first, switch = len(self.cnf.clauses), self.cnf.new()
        exactly(self.cnf, count, literals)
        self.cnf.clauses[first:] = [(-switch, *clause) for clause in self.cnf.clauses[first:]]
        return switch

    def _literals(self, cell: Cell, mark: str) -> list[int]:
        cnf = self.cnf
        if mark in ("track", "empty"):
            return [cnf.track[cell] if mark == "track" else -cnf.track[cell]]
        edges = cnf.puzzle.edges_at(cell).items()
        return [cnf.joined[edge] if side in mark else -cnf.joined[edge] for side, edge in edges]

    def clash(
        self, clues: Sequence[Clue], also: Sequence[int] = (), conflicts: int | None = None
    ) -> list[Clue] | None:
        """Some of these clues that cannot all hold together with `also`, or None if they can."""
        if self._solver.solve([*also, *map(self.switch, clues)], conflicts) is not None:
            return None
        core = self._solver.core()
        return [clue for clue in clues if self.switch(clue) in core]

    def shrunk(
        self, clash: list[Clue], also: Sequence[int] = ()
    ) -> Iterator[tuple[list[Clue], bool]]:
        """Ever smaller clashes, each with whether it is known that no clue can be left out."""
        sure = True
        for clue in list(clash):
            yield clash, False
            if clue in clash:
                try:
                    rest = [other for other in clash if other != clue]
                    smaller = self.clash(rest, also, _CONFLICTS_PER_TEST)
                    clash = clash if smaller is None else smaller
                except OverBudget:
                    sure = False
        yield clash, sure

    def fewest_to_drop(self, kept: Sequence[Clue], doubtful: Sequence[Clue]) -> list[Clue] | None:
        """The fewest doubtful clues without which there is a track, or None if none suffice."""
        if self.clash(kept) is not None:
            return None
        dropped = [-self.switch(clue) for clue in doubtful]
        for count in range(len(doubtful) + 1):
            allowance = self._if_exactly(count, dropped)
            if (true := self._solver.solve([allowance, *map(self.switch, kept)])) is not None:
                return [clue for clue in doubtful if self.switch(clue) not in true]
        return None


@contextmanager
def switchboard(puzzle: Puzzle, run: Run) -> Iterator[Switchboard]:
    with run.building():
        cnf = model.build(Puzzle((None,) * puzzle.width, (None,) * puzzle.height, puzzle.ends))
        lemmas.the_track_parts_two_regions(cnf)
        lemmas.track_in_a_line_comes_from_a(cnf)
        model.no_loops(cnf, model.default_encoding(puzzle))
    with SatSolver(cnf, run) as solver:
        yield Switchboard(cnf, solver)
