"""Whole numbers as constraints hold them: made of literals, so that every model is Boolean beneath.

A literal is a variable's index, or its negative for "not", as in DIMACS. An assignment is the set
of the literals that are true, with every variable in it one way or the other.
"""

from collections.abc import Sequence, Set
from operator import neg
from typing import NamedTuple

#: An integer with more values than this is written in binary.
MOST_CHOICES = 256


class Integer(NamedTuple):
    #: One for each value from `low` up or, in binary, one for each bit of the excess over `low`.
    literals: Sequence[int]
    low: int
    high: int

    @classmethod
    def of_literal(cls, literal: int) -> "Integer":
        return cls((-literal, literal), 0, 1)

    @staticmethod
    def width(low: int, high: int) -> int:
        """How many literals an integer with these bounds needs."""
        return high - low + 1 if high - low < MOST_CHOICES else (high - low).bit_length()

    @property
    def is_binary(self) -> bool:
        return self.high - self.low >= MOST_CHOICES

    @property
    def is_variable(self) -> bool:
        """Whether it has variables of its own, unlike a constant or a literal taken as 0 or 1."""
        return isinstance(self.literals, range)

    def choices(self) -> dict[int, int]:
        """The literal for each value. It must not be binary."""
        return dict(enumerate(self.literals, self.low))

    def plus(self, offset: int) -> "Integer":
        return Integer(self.literals, self.low + offset, self.high + offset)

    def value(self, true: Set[int]) -> int:
        """One below `low` stands for no value at all."""
        literals, low, high = self
        if high - low >= MOST_CHOICES:
            return low + sum(1 << i for i, bit in enumerate(literals) if bit in true)
        for literal in literals:
            if literal in true:
                return low + literals.index(literal)
        return low - 1

    def spelling(self, value: int) -> list[int]:
        """The literals that are true when it has this value, and that give it no other."""
        if not self.is_binary:
            return [self.literals[value - self.low]]
        return [bit if value - self.low >> i & 1 else -bit for i, bit in enumerate(self.literals)]


class Linear(NamedTuple):
    """A constant, plus integers that each have a weight."""

    terms: Sequence[tuple[int, Integer]]
    constant: int = 0

    @property
    def low(self) -> int:
        return self.constant + sum(min(w * x.low, w * x.high) for w, x in self.terms)

    @property
    def high(self) -> int:
        return self.constant + sum(max(w * x.low, w * x.high) for w, x in self.terms)

    def times(self, factor: int) -> "Linear":
        return Linear([(factor * weight, x) for weight, x in self.terms], factor * self.constant)

    def value(self, true: Set[int]) -> int:
        return self.constant + sum(weight * x.value(true) for weight, x in self.terms)


def difference(first: Integer, second: Integer) -> Linear:
    return Linear([(1, first), (-1, second)])


def assignment(true_variables: Set[int], size: int) -> set[int]:
    """The assignment in which only these of the variables 1 to `size` are true."""
    literals = set(range(-size, 0))
    literals.difference_update(map(neg, true_variables))
    literals.update(true_variables)
    return literals
