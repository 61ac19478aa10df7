"""Clauses that add numbers in binary, for sums that are too large for a diagram."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import TYPE_CHECKING

from unpuzzle.base.clock import timed

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model


def binary_sum(model: "Model", choices: Iterable[Mapping[int, int]]) -> list[int]:
    """The bits of the sum, lowest first. A choice has a literal for each value; none is below 0."""
    columns = defaultdict[int, deque[int]](deque)
    for choice in timed(choices, 64):
        for place in range(max(choice).bit_length()):
            if setting := [literal for value, literal in choice.items() if value >> place & 1]:
                columns[place].append(_any(model, setting))
    bits: list[int] = []
    while columns:
        column = columns.pop(len(bits), deque([-model.truth]))
        while len(column) > 1:
            inputs = [column.popleft() for _ in range(min(len(column), 3))]
            column.append(_parity(model, inputs))
            columns[len(bits) + 1].append(_carry(model, inputs))
        bits.append(column[0])
    return bits


def at_most(bits: Sequence[int], bound: int) -> list[Sequence[int]]:
    """Where the bound has a 0, the number may have a 1 only if it has fallen behind before."""
    if bound < 0 or bound >> len(bits):
        return [()] * (bound < 0)
    ones = [i for i in range(len(bits)) if bound >> i & 1]
    zeros = (i for i in range(len(bits)) if not bound >> i & 1)
    return [(-bits[i], *(-bits[j] for j in ones if j > i)) for i in zeros]


def at_least(bits: Sequence[int], bound: int) -> list[Sequence[int]]:
    return at_most([-bit for bit in bits], (1 << len(bits)) - 1 - bound)


def _any(model: "Model", literals: Sequence[int]) -> int:
    if len(literals) == 1:
        return literals[0]
    (result,) = model.new(1)
    model.add_clauses([(-result, *literals), *((-literal, result) for literal in literals)])
    return result


def _parity(model: "Model", inputs: Sequence[int]) -> int:
    (result,) = model.new(1)
    model.add_clauses(
        [
            (*map(int.__mul__, signs, inputs), result if signs.count(-1) % 2 else -result)
            for signs in product((1, -1), repeat=len(inputs))
        ]
    )
    return result


def _carry(model: "Model", inputs: Sequence[int]) -> int:
    (result,) = model.new(1)
    model.add_clauses([(-a, -b, result) for a, b in combinations(inputs, 2)])
    model.add_clauses([(*others, -result) for others in combinations(inputs, len(inputs) - 1)])
    return result
