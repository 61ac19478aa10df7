"""Tents pitched at random, each with a tree planted beside it."""

from collections.abc import Set
from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.outside import OutsideNumbers
from unpuzzle.boards.clues.trees import TREE

_CELLS_A_TENT = 5


def recipe() -> kit.Recipe:
    return kit.Recipe(
        draft=lambda board, chance: _pitched(board, set(), set(), chance),
        derive=lambda board, *_: board,
        vary=_vary,
        optional=(),
    )


def _vary(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """It does not know which tree is whose, so the rules may refuse what it leaves."""
    tents, trees = {(fact[1], fact[2]) for fact in answer}, set(board.trees)
    for tent in sorted(tents.intersection([near, *board.around(near)])):
        if beside := [cell for cell in board.graph[tent] if cell in trees]:
            tents.remove(tent)
            trees.remove(chance.choice(beside))
    return _pitched(board, tents, trees, chance)


def _pitched(
    board: kit.Board, tents: set[kit.Cell], trees: set[kit.Cell], chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    cells = board.cells
    for cell in chance.sample(cells, len(cells)):
        if len(tents) * _CELLS_A_TENT >= len(cells):
            break
        sites = [near for near in board.graph[cell] if near not in trees]
        if sites and cell not in trees and tents.isdisjoint([cell, *board.around(cell)]):
            tents.add(cell)
            trees.add(chance.choice(sites))
    return _puzzle(board, tents, trees) if tents else None


def _puzzle(
    board: kit.Board, tents: Set[kit.Cell], trees: Set[kit.Cell]
) -> tuple[kit.Board, kit.Answer]:
    ends = OutsideNumbers(["top", "left"]).ends(board)
    counts = {end: sum(cell in tents for cell in end.line(board)) for end in ends}
    board = board.having("outside", counts).having("trees", dict.fromkeys(sorted(trees), TREE))
    return board, kit.Answer(("tent", *cell) for cell in tents)
