"""Which SAT back ends there are. Naming one loads none."""

import shutil

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import quoted

DEFAULT = "cadical195"

#: python-sat's solvers that take more clauses between solves and can stop on a conflict budget.
INCREMENTAL = (
    *("cadical103", "cadical153", "cadical195", "cadical300"),
    *("gluecard3", "gluecard4", "glucose3", "glucose4", "glucose42"),
    *("maplesat", "mergesat3", "minicard", "minisat22"),
)
#: python-sat's solvers that cannot be stopped, or that set an alarm, and so run in a process of
#: their own.
ONE_SHOT = ("kissat404", "lingeling", "maplechrono", "maplecm")


def full_name(name: str) -> str:
    """A program on the PATH wins over a short name of python-sat's, such as g4."""
    if name in INCREMENTAL + ONE_SHOT or shutil.which(name):
        return name
    from pysat.solvers import SolverNames

    for known in INCREMENTAL + ONE_SHOT:
        if name.lower() in getattr(SolverNames, known):
            return known
    raise UsageError(
        f"the SAT solver {quoted(name)} is neither a program on the PATH nor one of "
        f"python-sat's: {', '.join(INCREMENTAL + ONE_SHOT)}"
    )
