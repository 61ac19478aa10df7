"""`visible`, `spaced` and `calculation` on every back end, against brute force."""

import math
from itertools import combinations

import pytest

from tests.reasoning import brute_force, test_back_ends


def visible(case, model, chance):
    x, count = case.integers("x", chance.randint(1, 4)), chance.randint(0, 3)

    def test(v):
        return sum(all(v["x"][i] > v["x"][j] for j in range(i)) for i in x) == count

    with case.stating(test) as clue:
        model.visible(x, count, clue=clue)


def spaced(case, model, chance):
    x = case.integers("x", chance.randint(1, 4))

    def test(v):
        return not any(v["x"][i] == v["x"][j] >= j - i for i, j in combinations(x, 2))

    with case.stating(test) as clue:
        model.spaced(x, clue=clue)


def calculation(case, model, chance):
    x, sign = case.integers("x", chance.randint(2, 3)), chance.choice("+-*/?")
    target = chance.choice({"+": [5, 6], "*": [4, 6, 12]}.get(sign, [0, 1, 2, 3]))

    def numbers(v):
        return [v["x"][i] + (1 - x[i].integer.low) for i in x]

    def test(v):
        head, *rest = sorted(numbers(v), reverse=True)
        made = [head + sum(rest), head - sum(rest), head * math.prod(rest), head / math.prod(rest)]
        return target in made if sign == "?" else made["+-*/".index(sign)] == target

    with case.stating(test) as clue:
        model.calculation(numbers(model), sign, target, clue=clue)


@pytest.mark.parametrize("shape", [visible, spaced, calculation])
def test_on_every_back_end(shape, monkeypatch):
    monkeypatch.setitem(brute_force.SHAPES, shape.__name__, shape)
    test_back_ends.test_engines_files_and_the_checker(shape.__name__)
