"""Clauses that count literals."""

from collections.abc import Sequence
from itertools import combinations, pairwise, product

from unpuzzle.modelling.cnf import Cnf

_PAIRWISE_UP_TO = 8


def exactly(cnf: Cnf, count: int, literals: Sequence[int]) -> None:
    if not 0 <= count <= len(literals):
        require_any(cnf, [])
    elif literals:
        _encode(cnf, "equals", count, literals, "totalizer")


def between(cnf: Cnf, least: int, most: int, literals: Sequence[int]) -> None:
    _encode(cnf, "atleast", least, literals, "seqcounter")
    if most < len(literals):
        _encode(cnf, "atmost", most, literals, "seqcounter")


def at_most_one(cnf: Cnf, literals: Sequence[int]) -> None:
    if len(literals) <= _PAIRWISE_UP_TO:
        cnf.clauses += [(-a, -b) for a, b in combinations(literals, 2)]
    else:
        _encode(cnf, "atmost", 1, literals, "seqcounter")


def require_any(cnf: Cnf, literals: Sequence[int]) -> None:
    """A clause. An empty one, which some solvers reject, becomes a plain contradiction."""
    if literals:
        cnf.add(*literals)
    else:
        cnf.clauses += [(variable := cnf.new(),), (-variable,)]


def _encode(cnf: Cnf, relation: str, bound: int, literals: Sequence[int], method: str) -> None:
    from pysat.card import CardEnc, EncType  # Here, so that listing the encodings loads no solver.

    encode = getattr(CardEnc, relation)
    encoded = encode(list(literals), bound, cnf.variables, encoding=getattr(EncType, method))
    cnf.clauses += encoded.clauses
    cnf.variables = max(cnf.variables, encoded.nv)


def unary_number(cnf: Cnf, largest: int) -> list[int]:
    """New variables of which the k-th says "at least k", counting from 1."""
    digits = [cnf.new() for _ in range(largest)]
    cnf.clauses += [(lower, -higher) for lower, higher in pairwise(digits)]
    return digits


def unary_sum(cnf: Cnf, numbers: Sequence[Sequence[int]], cap: int) -> Sequence[int]:
    """The sum of unary numbers, which may not exceed `cap`.

    python-sat's totalizer only pushes its outputs up. This one also holds them down, so that two
    sums can be set equal.
    """
    if len(numbers) == 1:
        return numbers[0]
    half = len(numbers) // 2
    left, right = unary_sum(cnf, numbers[:half], cap), unary_sum(cnf, numbers[half:], cap)
    total = [cnf.new() for _ in range(min(cap, len(left) + len(right)))]
    for i, j in product(range(len(left) + 1), range(len(right) + 1)):
        if 0 < i + j <= cap + 1:
            at_least = [*left[:i][-1:], *right[:j][-1:]]
            cnf.add(*(-digit for digit in at_least), *total[i + j - 1 : i + j])
        if i + j < len(total):
            cnf.add(*left[i : i + 1], *right[j : j + 1], -total[i + j])
    return total


def equal(cnf: Cnf, first: Sequence[int], second: Sequence[int]) -> None:
    """Two unary numbers are the same."""
    for a, b in zip(first, second, strict=False):
        cnf.clauses += [(-a, b), (a, -b)]
    cnf.clauses += [(-digit,) for digit in [*first[len(second) :], *second[len(first) :]]]
