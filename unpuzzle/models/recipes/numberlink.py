"""Numberlink: lines that fill the grid and never run beside themselves, numbered at their ends.

Any other line would leave a short cut, and so a second answer.
"""

from itertools import pairwise
from random import Random

from unpuzzle import kit
from unpuzzle.modelling.graphs import components

_MOVES_A_CELL, _MOVES_A_CHANGE = 100, 12
#: Lines stop joining once they have about so many cells each. Longer ones make it harder.
_LENGTHS = 6, 7, 8
_SHORTEST, _LONG = 3, 7
#: The share of changes that cut a long line in two, which makes a puzzle easier.
_CUTS = 0.5

_Puzzle = tuple[kit.Board, kit.Answer]


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(7, 7), draft=_drafted, vary=_varied, derive=_as_it_is, optional=())


class _Lines:
    def __init__(self, board: kit.Board, lines: list[list[kit.Cell]]) -> None:
        self._board, self.lines = board, lines
        self._at = {cell: line for line in lines for cell in line}

    def lengthen(self, line: list[kit.Cell], chance: Random) -> None:
        """One of its ends takes a cell from the end of another line, if it can."""
        if chance.random() < 0.5:
            line.reverse()
        cell = chance.choice(self._board.graph[line[-1]] or line)
        touching = sum(self._at[near] is line for near in self._board.graph[cell])
        if (other := self._at[cell]) is not line and cell in (other[0], other[-1]) and touching < 2:
            other.remove(cell)
            line.append(cell)
            self._at[cell] = line
            if not other:
                self.lines.remove(other)

    def puzzle(self) -> _Puzzle | None:
        if len(self.lines) < 2 or min(map(len, self.lines)) < _SHORTEST:
            return None
        pairs = sorted(sorted((line[0], line[-1])) for line in self.lines)
        numbers = {end: number for number, pair in enumerate(pairs, 1) for end in pair}
        steps = (sorted(step) for line in self.lines for step in pairwise(line))
        answer = kit.Answer(("joined", *a, *b) for a, b in steps)
        return self._board.having("numbers", dict(sorted(numbers.items()))), answer


def _drafted(board: kit.Board, chance: Random) -> _Puzzle | None:
    """Every cell starts as a line."""
    tiling, area = _Lines(board, [[cell] for cell in board.cells]), board.height * board.width
    enough = max(area // chance.choice(_LENGTHS), 2)
    for _ in range(_MOVES_A_CELL * area):
        tiling.lengthen(chance.choice(tiling.lines), chance)
        if len(tiling.lines) <= enough and tiling.puzzle():
            break
    return tiling.puzzle()


def _varied(board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random) -> _Puzzle | None:
    graph = {
        a: [b for b in others if ("joined", *min(a, b), *max(a, b)) in answer]
        for a, others in board.graph.items()
    }
    lines, nearby = components(board.numbers, graph, set(graph)), {near, *board.around(near)}
    line = next(line for line in lines if near in line)
    if len(line) >= _LONG and chance.random() < _CUTS:
        cut = chance.randint(_SHORTEST, len(line) - _SHORTEST)
        lines = [line[:cut], line[cut:], *(other for other in lines if other is not line)]
    tiling = _Lines(board, lines)
    for _ in range(_MOVES_A_CHANGE):
        passing = [line for line in tiling.lines if not nearby.isdisjoint(line)]
        tiling.lengthen(chance.choice(passing), chance)
    return tiling.puzzle()


def _as_it_is(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    return board
