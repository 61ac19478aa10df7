"""A picture of blots, since noise has many short runs and as many solutions."""

from collections.abc import Set
from itertools import groupby
from random import Random

from unpuzzle import kit

#: The least and the greatest share of shaded cells. Fewer make it harder.
_SHADED = 0.4, 0.6


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_draft, vary=_vary)


def _draft(board: kit.Board, chance: Random) -> tuple[kit.Board, kit.Answer] | None:
    noise = {cell: chance.random() - 0.5 for cell in board.cells}
    ranked = sorted(noise, key=lambda cell: noise[cell] + sum(noise[c] for c in board.graph[cell]))
    return _puzzle(board, set(ranked[: round(chance.uniform(*_SHADED) * len(ranked))]))


def _vary(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    flipped = chance.choice([near, *board.graph[near]])
    return _puzzle(board, {(fact[1], fact[2]) for fact in answer} ^ {flipped})


def _puzzle(board: kit.Board, shaded: Set[kit.Cell]) -> tuple[kit.Board, kit.Answer] | None:
    """None if a line is empty."""
    runs = {
        name: tuple(len([*run]) for on, run in groupby(board.line(name), shaded.__contains__) if on)
        for name in board.runs
    }
    answer = kit.Answer(("shaded", *cell) for cell in shaded)
    return (board.having("runs", runs), answer) if all(runs.values()) else None
