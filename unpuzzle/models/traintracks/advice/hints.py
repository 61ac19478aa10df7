"""The easiest next step from a partly filled grid, and the grade of a whole puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

from unpuzzle.base.errors import WrongAnswer
from unpuzzle.base.phrases import listed
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Status
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import GRADES, Deduction, Rule, solves
from unpuzzle.models.traintracks.advice.explain import model_for_arguments
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice, bits_of
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.model import literals_of
from unpuzzle.models.traintracks.puzzle import GLYPHS, Cell, Clue, Puzzle, Track, place
from unpuzzle.models.traintracks.views import draw
from unpuzzle.reasoning.clues import ClueSolver

Facts = Mapping[Cell, str]

#: How many forced cells the solver compares, to find one that few clues force.
_FORCED_CELLS_TRIED = 6
_MEASURES = {
    "easy": "counts and single cells solve it",
    "medium": "it also needs loops, reachability or parity",
    "hard": "it also needs a short what-if",
}


def hints(puzzle: Puzzle, run: Run) -> Iterator[Advice]:
    if not (tracks := checked_tracks(puzzle, run, 1)):
        yield _mistake(puzzle, run)
        return
    lattice, solution = Lattice(puzzle), tracks[0]
    while dict(puzzle.given) != solution.pieces:
        run.check_time()
        found = _by_rule(lattice, puzzle, run) or _by_solver(puzzle, solution, run)
        if found is None:
            reason = "Nothing more is forced: from here the puzzle has several solutions."
            yield Advice(reason, {"facts": []}, Status.UNSOLVABLE)
            return
        reason, facts, rule = found
        if not all(fact in _true_of(solution, cell) for cell, fact in facts.items()):
            raise WrongAnswer(f"a hint contradicts the checked solution: {reason}")
        puzzle = _filled_in(puzzle, facts)
        data = {"rule": rule, "facts": [[*cell, fact] for cell, fact in sorted(facts.items())]}
        yield Advice(
            reason, data, drawing=partial(draw.marked, puzzle, [("cell", c) for c in facts])
        )
    yield Advice("The track is complete.", {"facts": []})


def _true_of(solution: Track, cell: Cell) -> list[str]:
    return ["track", solution.pieces[cell]] if cell in solution.pieces else ["empty"]


def _filled_in(puzzle: Puzzle, facts: Facts) -> Puzzle:
    marks = puzzle.marks | {**facts}
    track, empty = (frozenset(c for c in marks if marks[c] == mark) for mark in ("track", "empty"))
    given = {cell: mark for cell, mark in marks.items() if mark in GLYPHS}
    return replace(puzzle, given=given, track=track, empty=empty)


def _by_rule(lattice: Lattice, puzzle: Puzzle, run: Run) -> tuple[str, Facts, str] | None:
    """A grid cannot record what is known of an edge, so such steps go on until a cell is told."""
    start, marks = lattice.clues(puzzle), puzzle.marks

    def news(known: Known, cells: int) -> Facts:
        facts = ((c, lattice.fact(known, c)) for c in map(lattice.cell_of, bits_of(cells)))
        return {cell: fact for cell, fact in facts if fact and fact != marks.get(cell)}

    unplaced = lattice.cells & ~sum(map(lattice.bit, puzzle.given))
    for cell, fact in news(start, lattice.around(start.on) & unplaced).items():
        if fact in GLYPHS:
            return f"The track enters {place(cell)} from two sides.", {cell: fact}, "single cells"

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
            return " ".join(d.reason for _, d in used), facts, hardest.__name__.replace("_", " ")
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
            if all(other.reason != deduction.reason for other in rule(lattice, known)):
                return False
        return True

    kept = list(steps)
    for step in reversed(steps):
        if follows([*(rest := [other for other in kept if other is not step]), last]):
            kept = rest
    return kept


def _by_solver(puzzle: Puzzle, solution: Track, run: Run) -> tuple[str, Facts, str] | None:
    marks, model = puzzle.marks, model_for_arguments(puzzle)

    def distance(cell: Cell) -> int:
        return min(abs(cell[0] - row) + abs(cell[1] - col) for row, col in puzzle.required)

    open_cells = sorted((c for c in puzzle.cells if marks.get(c, "track") == "track"), key=distance)
    facts = (Clue("cell", cell, _true_of(solution, cell)[cell in marks]) for cell in open_cells)
    with ClueSolver(model, run) as solver:
        found = solver.forced(((f, literals_of(model, f)) for f in facts), _FORCED_CELLS_TRIED)
    if found is None:
        return None
    fact, clues = found
    kept = listed(clues) or "the rules"
    reason = f"No simple rule applies, but every track from A to B that keeps {kept} has {fact}."
    return reason, {fact.where: fact.value}, "solver"


def _mistake(puzzle: Puzzle, run: Run) -> Advice:
    """The grid does not say which marks are the player's, so the fewest that must go are blamed."""
    model = model_for_arguments(puzzle)
    counts, marks = (
        [c for c in model.clues if (c.what == "cell") == is_mark] for is_mark in (False, True)
    )
    with ClueSolver(model, run) as solver:
        wrong = solver.fewest_to_drop(counts, marks) or []
    reason = f"Something is wrong: no track fits until you take out {listed(wrong)}."
    if not wrong:
        reason = "Something is wrong with the counts or the ends: no track fits them."
    data = {"facts": [], "mistakes": [[*clue.where, clue.value] for clue in wrong]}
    return Advice(
        reason, data, Status.UNSOLVABLE, partial(draw.marked, puzzle, [c[:2] for c in wrong])
    )


def grade(puzzle: Puzzle, run: Run) -> Advice:
    if (solutions := len(checked_tracks(puzzle, run, 2))) != 1:
        reason = f"no grade: it has {'several solutions' if solutions else 'no solution'}"
        return Advice(reason, {"grade": None}, Status.UNSOLVABLE)
    lattice = Lattice(puzzle)
    for name, measure in _MEASURES.items():
        if solves(lattice, lattice.clues(puzzle), name, run):
            return Advice(f"{name}: {measure}", {"grade": name})
    return Advice("expert: it needs more than a short what-if", {"grade": "expert"})
