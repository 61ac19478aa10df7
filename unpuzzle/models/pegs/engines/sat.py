"""The `sat` engine: relax, then schedule.

Finding a plan is hard because of the many orders of its jumps. So one formula picks *which*
jumps to make, knowing their order only near the two ends, and a second one orders them.
"""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from itertools import count
from typing import NamedTuple

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.cardinality import equal, require_any, unary_number, unary_sum
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.models.pegs.engines.steps import Steps, finish
from unpuzzle.models.pegs.model import build, ends_in_the_goal, fits_in_memory, timeline
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.solvers.sat import SatSolver, is_incremental

_SMALL, _LARGE = 40, 81
_END_STEPS = 2
_SCHEDULE_STEPS = 20
_SCHEDULE_CONFLICTS = 3_000
_PROPOSALS = 20
_COMPLETE_CONFLICTS = 3_000
_ROUNDS_BEFORE_COMMITTING = 3
#: What a step costs besides its conflicts.
_STEP_WORK = 50


class Caps(NamedTuple):
    #: How often the middle may make one jump, and how many pegs may pass through one hole.
    repeats: int
    traffic: int
    #: The budget for one proposal, in the first round.
    conflicts: int


# A crowded small board needs repeats. On a large one they mostly give sets that cannot be played.
_TIGHT = [*[Caps(1, 3, 10_000)] * 3, Caps(1, 4, 10_000), *[Caps(1, 3, 10_000)] * 3]
_ROUND = [Caps(2, 4, 2_000), *_TIGHT, Caps(2, 4, 5_000), *_TIGHT, Caps(2, 6, 5_000)]


class Relaxation(Cnf):
    """A few real steps at each end, and between them only how often each jump is made."""

    def __init__(self, puzzle: Puzzle, jumps: list[Jump], caps: Caps) -> None:
        super().__init__()
        self.caps = caps
        steps = min(_END_STEPS, puzzle.length // 2)
        self.opening = timeline(self, puzzle, jumps, steps)
        self.ending = timeline(self, puzzle, jumps, steps)
        self.repeats = {jump: unary_number(self, caps.repeats) for jump in jumps}
        self.used = {jump: self.new() for jump in jumps}


def relax(puzzle: Puzzle, jumps: list[Jump], caps: Caps) -> Relaxation:
    cnf = Relaxation(puzzle, jumps, caps)
    cnf.opening.fix(0, puzzle.start)
    ends_in_the_goal(cnf.ending, puzzle)
    cnf.opening.no_step_is_idle()
    cnf.ending.no_step_is_idle()
    pegs_in_equal_pegs_out(cnf)
    used_means_made_somewhere(cnf)
    return cnf


def pegs_in_equal_pegs_out(cnf: Relaxation) -> None:
    """At each hole, across the middle: before + jumps into it = after + jumps from or over it."""
    gains = {hole: [[peg]] for hole, peg in cnf.opening.states[-1].items()}
    losses = {hole: [[peg]] for hole, peg in cnf.ending.states[0].items()}
    for jump, repeats in cnf.repeats.items():
        for numbers in losses[jump.source], losses[jump.over], gains[jump.target]:
            numbers.append(repeats)
    for hole in gains:
        equal(cnf, *(unary_sum(cnf, side[hole], cnf.caps.traffic) for side in (gains, losses)))


def used_means_made_somewhere(cnf: Relaxation) -> None:
    for jump, used in cnf.used.items():
        places = [step[jump] for step in cnf.opening.steps + cnf.ending.steps]
        places.append(cnf.repeats[jump][0])
        cnf.add(-used, *places)
        cnf.clauses += [(-place, used) for place in places]


def proposals(puzzle: Puzzle, run: Run, round: int) -> Iterator[set[Jump]]:
    """Sets of jumps that might make a plan, and an empty one when a formula has no more.

    One formula's next set is much like its last, so after a few it is built in a new order.
    """
    # On a large board, linear programming counts far better than clauses do.
    if not round and len(puzzle.holes) > _LARGE and find_spec("ortools"):
        with run.paused():
            from unpuzzle.models.pegs.theory.programs import balance
        yield balance(puzzle, run).jumps
    for turn, caps in enumerate(_ROUND, round * len(_ROUND)):
        with run.building():
            cnf = relax(puzzle, puzzle.shuffled_jumps(run.seed + (turn << 32)), caps)
        with SatSolver(cnf, run) as solver, suppress(OverBudget):
            for _ in range(_PROPOSALS):
                if (true := solver.solve(conflicts=caps.conflicts * (round + 1))) is None:
                    break
                yield {jump for jump, used in cnf.used.items() if used in true}
                require_any(cnf, [used for used in cnf.used.values() if used not in true])
        yield set()


class Scheduler(SatSolver):
    """Orders one set of jumps after another, and remembers why the earlier ones failed."""

    def __init__(self, puzzle: Puzzle, run: Run, only: set[Jump] | None = None) -> None:
        with run.building():
            jumps = [jump for jump in puzzle.shuffled_jumps(run.seed) if not only or jump in only]
            steps = min(puzzle.length, _SCHEDULE_STEPS)
            self._game = game = build(puzzle, jumps, steps)
            self._allowed = {jump: game.cnf.new() for jump in jumps}
            for step in game.steps:
                game.cnf.clauses += [(-made, self._allowed[jump]) for jump, made in step.items()]
        super().__init__(game.cnf, run)

    def schedule(self, jumps: set[Jump]) -> Plan | None:
        """A plan made of these jumps, if one is quickly found."""
        self._run.count(schedules=1)
        banned = [-allowed for jump, allowed in self._allowed.items() if jump not in jumps]
        with suppress(OverBudget):
            if (true := self.solve(banned, _SCHEDULE_CONFLICTS)) is not None:
                return Plan.of(self._game.plan(true))
        return None


def plan(puzzle: Puzzle, run: Run) -> Plan | None:
    return finish(steps(puzzle, run))


def steps(puzzle: Puzzle, run: Run) -> Steps:
    """Rounds of the relaxation, each with the jumps reordered, alternate with the full encoding.

    The relaxation has caps, so only the full encoding can prove that there is no plan.
    """
    with ExitStack() as stack:
        scheduler, solver, spent = None, None, 0.0
        for round in count():
            for jumps in proposals(puzzle, run, round):
                if jumps and "schedules" not in run.stats and len(puzzle.holes) <= _SMALL:
                    # Here the first set mostly does, and its own formula is a third the size.
                    with Scheduler(puzzle, run, only=jumps) as first:
                        if found := first.schedule(jumps):
                            return found
                elif jumps:
                    scheduler = scheduler or stack.enter_context(Scheduler(puzzle, run))
                    if found := scheduler.schedule(jumps):
                        return found
                before, spent = spent, run.stats.get("conflicts", 0)
                yield spent - before + _STEP_WORK
            run.report(f"round {round + 1}: no plan yet")
            # A solver that runs as a program takes no budget, and would never hand back its turn.
            is_early = not is_incremental(run) and round < _ROUNDS_BEFORE_COMMITTING
            if is_early or not fits_in_memory(puzzle):
                continue
            if solver is None:
                with run.building():
                    game = build(puzzle, puzzle.jumps, puzzle.length)
                    game.no_action_waits()
                solver = stack.enter_context(SatSolver(game.cnf, run))
            with suppress(OverBudget):
                true = solver.solve(conflicts=_COMPLETE_CONFLICTS * (round + 1) ** 2)
                return None if true is None else Plan.of(game.plan(true))
    raise AssertionError("count() does not end")
