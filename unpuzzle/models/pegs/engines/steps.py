"""A search that can be put aside, so that another gets a turn."""

from collections.abc import Generator

from unpuzzle.models.pegs.puzzle import Plan

#: It yields amounts of work, in conflicts of a SAT solver, and returns as an engine does.
Steps = Generator[float, None, Plan | None]


def finish(steps: Steps) -> Plan | None:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        plan: Plan | None = end.value
        return plan
