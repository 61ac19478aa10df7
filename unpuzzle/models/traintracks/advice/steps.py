"""The easiest next step from a partly filled grid, and the one after it, to the end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import starmap
from operator import or_
from typing import NamedTuple

from unpuzzle.base.errors import WrongAnswer
from unpuzzle.base.phrases import listed
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import GRADES, Deduction, Rule
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice, bits_of
from unpuzzle.models.traintracks.engines.declarative import model_for_arguments
from unpuzzle.models.traintracks.model import conditions_of
from unpuzzle.models.traintracks.progress import Progress, untrue_of
from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, Clue, Puzzle, Track
from unpuzzle.reasoning.clues import ClueSolver

#: How many forced cells the solver compares, to find one that few clues force.
_FORCED_CELLS_TRIED = 6


class Step(NamedTuple):
    """One argument, in which each deduction may rest on those before it."""

    deductions: Sequence[Deduction]
    facts: Progress
    #: The hardest sort of deduction among them.
    rule: str
    #: The clues that it rests on, besides what is known of the cells nearby.
    clues: Sequence[Clue] = ()


def steps(puzzle: Puzzle, marks: Progress, solution: Track, run: Run) -> Iterator[Step]:
    """From marks that are true of this solution, for as long as anything is forced."""
    lattice, marks = Lattice(puzzle), puzzle.marks | {**marks}
    while dict((grid := _filled_in(puzzle, marks)).given) != solution.pieces:
        run.check_time()
        halves = {cell: mark for cell, mark in marks.items() if mark in [*SIDES]}
        step = _by_rule(lattice, grid, halves, run) or _by_solver(grid, halves, solution, run)
        if step is None:
            return
        if untrue_of(solution, step.facts):
            raise WrongAnswer(f"a hint contradicts the checked solution: {step.deductions[-1].why}")
        marks |= step.facts
        yield step


def _filled_in(puzzle: Puzzle, marks: Progress) -> Puzzle:
    """A puzzle cannot hold half a piece, so there it is track of some shape."""
    given = {cell: mark for cell, mark in marks.items() if mark in GLYPHS}
    empty = frozenset(cell for cell, mark in marks.items() if mark == "empty")
    return replace(
        puzzle, given=given, track=frozenset(marks).difference(given, empty), empty=empty
    )


def _by_rule(lattice: Lattice, puzzle: Puzzle, halves: Progress, run: Run) -> Step | None:
    """A grid cannot record what is known of an edge, so such steps go on until a cell is told."""
    start, marks = lattice.clues(puzzle), puzzle.marks
    start = start._replace(on=reduce(or_, starmap(lattice.bit, halves.items()), start.on))

    def news(known: Known, cells: int) -> Progress:
        facts = ((c, lattice.fact(known, c)) for c in map(lattice.cell_of, bits_of(cells)))
        return {cell: fact for cell, fact in facts if fact and fact != marks.get(cell)}

    unplaced = lattice.cells & ~sum(map(lattice.bit, puzzle.given))
    for cell, fact in news(start, lattice.around(start.on) & unplaced).items():
        if fact in GLYPHS:
            why = f"The track enters {(at := place(cell))} from two sides"
            joining = Deduction(0, 0, at, why, "its piece joins them")
            return Step([joining], {cell: fact}, "single cells")

    known, steps = start, list[tuple[Rule, Deduction]]()
    rules = [rule for grade in GRADES.values() for rule in grade]
    while step := next(((rule, d) for rule in rules for d in rule(lattice, known)), None):
        run.check_time()
        deduction = step[1]
        known = deduction.after(known)
        settled = deduction.on | deduction.off
        if facts := news(
            known, (settled | lattice.around(deduction.on & lattice.edges)) & lattice.cells
        ):
            used = [*_needed(lattice, start, steps, step), step]
            hardest = max((rule for rule, _ in used), key=rules.index)
            clues = [d.line.clue for _, d in used if d.line]
            return Step([d for _, d in used], facts, hardest.__name__.replace("_", " "), clues)
        steps.append(step)
    return None


def _needed(
    lattice: Lattice,
    start: Known,
    steps: Sequence[tuple[Rule, Deduction]],
    last: tuple[Rule, Deduction],
) -> list[tuple[Rule, Deduction]]:
    """The earlier steps without which the last, or one of those before it, would not follow."""

    def follows(chain: Sequence[tuple[Rule, Deduction]]) -> bool:
        for index, (rule, deduction) in reversed(list(enumerate(chain))):
            known = reduce(lambda known, step: step[1].after(known), chain[:index], start)
            if all(other.why != deduction.why for other in rule(lattice, known)):
                return False
        return True

    kept = list(steps)
    for step in reversed(steps):
        if follows([*(rest := [other for other in kept if other is not step]), last]):
            kept = rest
    return kept


def _by_solver(puzzle: Puzzle, halves: Progress, solution: Track, run: Run) -> Step | None:
    marks, model = puzzle.marks, model_for_arguments(puzzle)
    with model.rule("the player's marks stay"):
        for half in (Clue("cell", *mark) for mark in halves.items()):
            model.add(conditions_of(model, half), clue=half)

    def more_of(cell: Cell) -> str:
        piece = solution.pieces.get(cell)
        return "empty" if piece is None else piece if cell in marks else "track"

    def distance(cell: Cell) -> int:
        return min(abs(cell[0] - row) + abs(cell[1] - col) for row, col in puzzle.required)

    open_cells = sorted((c for c in puzzle.cells if marks.get(c, "track") == "track"), key=distance)
    facts = (Clue("cell", cell, more_of(cell)) for cell in open_cells)
    with ClueSolver(model, run) as solver:
        found = solver.forced(
            ((f, model.literals(conditions_of(model, f))) for f in facts), _FORCED_CELLS_TRIED
        )
    if found is None:
        return None
    fact, clues = found
    kept = listed(clues) or "the rules"
    at = place(fact.where)
    why = f"No simple rule applies, but a track that keeps {kept} has no choice at {at}"
    so = {"empty": "it is empty", "track": "it holds a piece"}.get(
        fact.value, f"it holds {fact.value}"
    )
    return Step([Deduction(0, 0, at, why, so)], {fact.where: fact.value}, "solver", clues)
