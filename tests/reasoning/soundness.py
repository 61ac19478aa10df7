"""A SAT solver's word on the steps, which are found by propagation."""

import unpuzzle
from unpuzzle.core.run import Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.reasoning.engines.sat import ModelSolver
from unpuzzle.reasoning.steps.deducer import Deducer


def each_step_is_forced_by_its_reason(model, every=1):
    """With only what it cites, what was known and the definitions. It gives their number."""
    answer = unpuzzle.solve(model, "sat").solution
    solution = model.values_in(answer).true
    with Deducer(model, solution, (), Run()) as deducer:
        known, count = set(deducer.given), 0
        for count, step in enumerate(deducer.steps(), 1):
            assert solution >= deducer.given >= {*step.literals}
            # Routine may come between the literals of one step, but never into a what-if.
            routine = len(step.literals) > 1
            alone = deducer.parted.copy()
            alone.constraints = [
                c for c in alone.constraints if not c.rule or (routine and c.is_routine)
            ]
            wider = {part.part_of for part in step.parts}  # Such as the loop, of "no other loop".
            alone.constraints += [*step.parts, *(c for c in model.constraints if c.rule in wider)]
            if count % every == 0:
                with ModelSolver(Formula(alone), Run()) as solver:
                    assert all(solver.solve([*known, -each]) is None for each in step.literals), (
                        step
                    )
            known = set(deducer.given)
    return count
