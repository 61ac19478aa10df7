"""Whether a position can still be won, and how hard a problem is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from unpuzzle.base.errors import GaveUp
from unpuzzle.base.phrases import plural
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Outcome, Status, checked
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.engines import beam, portfolio
from unpuzzle.models.pegs.engines.solve import solve
from unpuzzle.models.pegs.puzzle import Plan, Puzzle
from unpuzzle.models.pegs.views import draw

_WIDTHS = {"easy": (1, 2), "medium": (4, 8, 16)}


def _decided(puzzle: Puzzle, run: Run) -> Outcome[Plan]:
    outcome = solve(puzzle, portfolio.plan, run)
    for plan in outcome.solutions:
        checked(broken_rule, puzzle, plan, str(run.engine))
    return outcome


def hints(puzzle: Puzzle, run: Run) -> Iterator[Advice]:
    outcome = _decided(puzzle, run)
    if not outcome.solutions:
        data = {"winnable": False, **outcome.facts}
        drawing = partial(draw.problem, puzzle, None, outcome.facts)
        yield Advice(
            f"It can no longer be won: {outcome.reason}.", data, Status.UNSOLVABLE, drawing
        )
        return
    plan = outcome.solutions[0]
    for jump, position in zip(plan.jumps, plan.positions(puzzle.start), strict=False):
        reason = f"It can still be won, and {Plan((jump,))} keeps it so."
        data = {"winnable": True, "jump": list(map(list, jump))}
        yield Advice(
            reason, data, drawing=partial(draw.problem, replace(puzzle, start=position), None, {})
        )
    yield Advice("It is won.", {"winnable": True})


def measure(puzzle: Puzzle, run: Run) -> tuple[str, int | None]:
    """A solvable problem's grade, by the narrowest beam that solves it.

    The beam is a player who keeps the pegs together, and follows that many lines at once.
    """
    for name, widths in _WIDTHS.items():
        for width in widths:
            if _beam_solves(puzzle, run, width):
                return name, width
    return "hard", None


def has_grade(puzzle: Puzzle, grade: str, run: Run) -> bool:
    """Quicker than `measure` for an easy one, since the wide beams need not be tried."""
    if grade == "easy":
        return any(_beam_solves(puzzle, run, width) for width in _WIDTHS[grade])
    return measure(puzzle, run)[0] == grade


def _beam_solves(puzzle: Puzzle, run: Run, width: int) -> bool:
    with suppress(GaveUp):
        return beam.plan(puzzle, run, width) is not None
    run.check_time()  # A beam that was cut short says nothing of the grade.
    return False


def grade(puzzle: Puzzle, run: Run) -> Advice:
    if not _decided(puzzle, run).solutions:
        return Advice("no grade: it has no solution", {"grade": None}, Status.UNSOLVABLE)
    name, width = measure(puzzle, run)
    lines = plural(width, "line") if width else f"more than {_WIDTHS['medium'][-1]} lines"
    reason = f"{name}: a player who keeps the pegs together must follow {lines} at once"
    return Advice(reason, {"grade": name, "beam_width": width})
