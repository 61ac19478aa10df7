"""Clauses that count literals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import combinations, pairwise, product
from operator import itemgetter, neg
from typing import NamedTuple

from unpuzzle.modelling.cnf import Clause, Cnf

_PAIRWISE_UP_TO = 8
_DIRECT_UP_TO = 6
#: A unary count propagates best, but grows as its length times its bound, up to this.
_UNARY_UP_TO = 128 * 64


def exactly(cnf: Cnf, count: int, literals: Sequence[int]) -> None:
    one_of(cnf, [count] * (0 <= count <= len(literals)), literals)


def one_of(cnf: Cnf, allowed: Sequence[int], literals: Sequence[int]) -> None:
    """The number of true literals is among those allowed, which rise and are possible."""
    if not allowed:
        require_any(cnf, [])
    elif len(literals) <= _DIRECT_UP_TO or tuple(allowed) in ((0,), (len(literals),)):
        _directly(cnf, allowed, literals)
    elif len(allowed) > len(literals):
        return
    elif allowed[-1] == 1:
        at_most_one(cnf, literals)
        cnf.clauses += [literals] * allowed[0]
    elif allowed[0] == 1 and len(allowed) == len(literals):
        cnf.clauses.append(literals)
    elif len(literals) - allowed[0] < allowed[-1]:  # The false ones are fewer to count.
        one_of(cnf, [len(literals) - n for n in reversed(allowed)], [-each for each in literals])
    else:
        pattern = _totalizer(len(literals), tuple(allowed))
        helpers = range(cnf.variables + 1, cnf.variables + pattern.variables - len(literals) + 1)
        cnf.variables += len(helpers)
        # A negative index counts from the end, where the negations are.
        own = [0, *literals, *helpers]
        own += [-literal for literal in own[:0:-1]]
        cnf.clauses += [pick(own) for pick in pattern.clauses]


class _Pattern(NamedTuple):
    variables: int
    #: Each takes a table of literals, and gives a clause.
    clauses: list[Callable[[list[int]], Clause]]


@lru_cache(maxsize=64)
def _totalizer(size: int, allowed: tuple[int, ...]) -> _Pattern:
    """A count of the variables 1 to `size`. Lines of a grid repeat a few of these."""
    (cnf := Cnf()).variables = size
    if size * min(allowed[-1], size) > _UNARY_UP_TO and len(allowed) == 1:
        _encode(cnf, "equals", allowed[0], range(1, size + 1), "kmtotalizer")
        return _Pattern(cnf.variables, list(map(_picker, cnf.clauses)))
    at_least = unary_sum(cnf, [[variable] for variable in range(1, size + 1)], allowed[-1])
    for count in set(range(allowed[0], allowed[-1])).difference(allowed):
        cnf.add(-at_least[count - 1], at_least[count])
    sure = set(at_least[: allowed[0]])
    kept = ([v for v in c if -v not in sure] for c in cnf.clauses if sure.isdisjoint(c))
    return _Pattern(cnf.variables, list(map(_picker, kept)))


def _picker(clause: Clause) -> Callable[[list[int]], Clause]:
    return itemgetter(*clause) if len(clause) > 1 else lambda table: [table[clause[0]]]


def _directly(cnf: Cnf, allowed: Sequence[int], literals: Sequence[int]) -> None:
    least, most, size = allowed[0], allowed[-1], len(literals)
    cnf.clauses += combinations(map(neg, literals), most + 1)
    cnf.clauses += combinations(literals, size - least + 1)
    if len(allowed) <= most - least:
        for signs in product((1, -1), repeat=size):
            if least < signs.count(-1) < most and signs.count(-1) not in allowed:
                cnf.add(*(sign * literal for sign, literal in zip(signs, literals, strict=True)))


@contextmanager
def only_if(cnf: Cnf, *conditions: int) -> Iterator[None]:
    """The clauses that are added in the block need hold only if all the conditions do."""
    first = len(cnf.clauses)
    yield
    if unless := [-condition for condition in conditions]:
        cnf.clauses[first:] = [(*unless, *clause) for clause in cnf.clauses[first:]]


def between(cnf: Cnf, least: int, most: int, literals: Sequence[int]) -> None:
    _encode(cnf, "atleast", least, literals, "seqcounter")
    if most < len(literals):
        _encode(cnf, "atmost", most, literals, "seqcounter")


def at_most_one(cnf: Cnf, literals: Sequence[int]) -> None:
    if len(literals) <= _PAIRWISE_UP_TO:
        cnf.clauses += combinations([-literal for literal in literals], 2)
        return
    # A ladder: each rung says that a literal up to its place is true.
    rungs = range(cnf.variables + 1, cnf.variables + len(literals))
    cnf.variables += len(rungs)
    false, not_yet = [-literal for literal in literals], range(-rungs[0], -rungs[-1] - 1, -1)
    cnf.clauses += zip(false, rungs, strict=False)
    cnf.clauses += zip(not_yet, rungs[1:], strict=False)
    cnf.clauses += zip(not_yet, false[1:], strict=True)


def require_any(cnf: Cnf, literals: Sequence[int]) -> None:
    """A clause. An empty one, which some solvers reject, becomes a plain contradiction."""
    if literals:
        cnf.clauses.append(literals)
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
    # For each value i: the literal that denies "at least i", and the one that denies "at most i".
    lefts, rights = (
        list(zip([(), *((-d,) for d in side)], [*((d,) for d in side), ()], strict=True))
        for side in (left, right)
    )
    clauses, size = cnf.clauses, len(total)
    for i, (reaches_i, stops_at_i) in enumerate(lefts):
        for both, (reaches_j, stops_at_j) in enumerate(rights[: max(cap + 2 - i, 0)], i):
            if both:
                clauses.append((*reaches_i, *reaches_j, *total[both - 1 : both]))
            if both < size:
                clauses.append((*stops_at_i, *stops_at_j, -total[both]))
    return total


def equal(cnf: Cnf, first: Sequence[int], second: Sequence[int]) -> None:
    """Two unary numbers are the same."""
    for a, b in zip(first, second, strict=False):
        cnf.clauses += [(-a, b), (a, -b)]
    cnf.clauses += [(-digit,) for digit in [*first[len(second) :], *second[len(first) :]]]
