"""One of python-sat's solvers as a DIMACS program: `python -m <this module> NAME FILE`."""

import sys

from pysat.solvers import Solver


def answer(name: str, path: str) -> str:
    with Solver(name=name) as solver, open(path) as problem:
        next(problem)
        for line in problem:
            solver.add_clause([int(word) for word in line.split()[:-1]])
        if not solver.solve():
            return "s UNSATISFIABLE\n"
        return f"s SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n"


if __name__ == "__main__":
    sys.stdout.write(answer(*sys.argv[1:]))
