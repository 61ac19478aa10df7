"""Which SAT back ends there are. Naming one loads none."""

import shutil

from unpuzzle.core.errors import UsageError
from unpuzzle.core.phrases import quoted

DEFAULT = "cadical195"

#: python-sat's solvers that take more clauses between solves and can stop on a conflict budget.
INCREMENTAL = (
    *("cadical103", "cadical153", "cadical195", "cadical300"),
    *("gluecard3", "gluecard4", "glucose3", "glucose4", "glucose42"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "minicard", "minisat22"),
)
#: python-sat's solvers that cannot be stopped, and so run in a process of their own.
ONE_SHOT = ("kissat404", "lingeling")


def check_name(name: str) -> None:
    if name not in INCREMENTAL + ONE_SHOT and not shutil.which(name):
        raise UsageError(
            f"the SAT solver {quoted(name)} is neither a program on the PATH nor one of "
            f"python-sat's: {', '.join(INCREMENTAL + ONE_SHOT)}"
        )
