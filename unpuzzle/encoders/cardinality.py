"""Clauses that count literals."""

from collections.abc import Sequence
from itertools import combinations

from unpuzzle.core.cnf import Cnf

_PAIRWISE_UP_TO = 8


def exactly(cnf: Cnf, count: int, literals: Sequence[int]) -> None:
    if not 0 <= count <= len(literals):
        contradict(cnf)
    elif literals:
        _encode(cnf, "equals", count, literals, "totalizer")


def at_most_one(cnf: Cnf, literals: Sequence[int]) -> None:
    if len(literals) <= _PAIRWISE_UP_TO:
        cnf.clauses += [(-a, -b) for a, b in combinations(literals, 2)]
    else:
        _encode(cnf, "atmost", 1, literals, "seqcounter")


def contradict(cnf: Cnf) -> None:
    """Make the formula unsatisfiable without an empty clause, which some solvers reject."""
    variable = cnf.new()
    cnf.add(variable)
    cnf.add(-variable)


def _encode(cnf: Cnf, relation: str, bound: int, literals: Sequence[int], method: str) -> None:
    from pysat.card import CardEnc, EncType  # Here, so that listing the encodings loads no solver.

    encode = getattr(CardEnc, relation)
    encoded = encode(list(literals), bound, cnf.variables, encoding=getattr(EncType, method))
    cnf.clauses += encoded.clauses
    cnf.variables = max(cnf.variables, encoded.nv)
