"""A symmetric pattern of runs, with digits whose sums can be made in few ways."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from functools import cache
from itertools import combinations
from math import log
from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.sums import Totals
from unpuzzle.modelling.graphs import components

_DIGITS = range(1, 10)
_BLACK, _LONGEST = 0.25, 6
#: How often each digit of a new grid is thought over, and how much is left to chance in that.
_SWEEPS, _NOISE = 4, 0.8

_Runs = Mapping[kit.Cell, list[Sequence[kit.Cell]]]


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(9, 9), draft=_draft, vary=_vary)


def _draft(board: kit.Board, chance: Random) -> tuple[kit.Board, kit.Answer] | None:
    if (black := _pattern(board, chance)) is None:
        return None
    board = board.having("sums", board.sums | dict.fromkeys(sorted(black), Totals()))
    runs = _runs(board)
    digit = dict.fromkeys(runs, 0)
    for cell in [*runs] * _SWEEPS:
        digit[cell] = _telling_digit(cell, digit, runs, chance)
    return _puzzle(board, digit) if all(digit.values()) else None


def _vary(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    digit = {(fact[1], fact[2]): fact[3] for fact in answer}
    digit[near] = _telling_digit(near, digit, _runs(board), chance, but=digit[near])
    return _puzzle(board, digit) if digit[near] else None


def _pattern(board: kit.Board, chance: Random) -> Set[kit.Cell] | None:
    """Black cells are added in pairs, the long runs first, with any that they leave alone."""
    black: Set[kit.Cell] = set()
    cells, wanted = board.cells, int(_BLACK * board.height * board.width)
    for _ in cells:
        long = [cell for run in board.stretches(black) if len(run) > _LONGEST for cell in run]
        if not long and len(black) >= wanted:
            return black if min(board.height, board.width) > 1 else None
        more, added = set(black), [chance.choice(long or cells)]
        while added:
            more.update(added, ((board.height - 1 - r, board.width - 1 - c) for r, c in added))
            added = [run[0] for run in board.stretches(more) if len(run) == 1]
        pieces = components(cells, board.graph, set(cells) - more)
        if len(more) - len(black) <= 4 and len(pieces) == 1:
            black = more
    return None


def _runs(board: kit.Board) -> _Runs:
    """The two of each white cell."""
    runs: dict[kit.Cell, list[Sequence[kit.Cell]]] = {}
    for run in board.stretches(between=board.sums):
        for cell in run:
            runs.setdefault(cell, []).append(run)
    return runs


def _telling_digit(
    cell: kit.Cell, digit: Mapping[kit.Cell, int], runs: _Runs, chance: Random, but: int = 0
) -> int:
    """It leaves its runs few sets of digits. 0 stands for none."""
    others = [[digit[at] for at in run if at != cell and digit[at]] for run in runs[cell]]

    def doubt(new: int) -> float:
        ways = (_ways(len(run) + 1)[sum(run) + new] for run in others)
        return sum(map(log, ways)) + _NOISE * chance.random()

    free = (new for new in _DIGITS if new != but and not any(new in run for run in others))
    return min(free, key=doubt, default=0)


@cache
def _ways(length: int) -> Counter[int]:
    return Counter(map(sum, combinations(_DIGITS, length)))


def _puzzle(board: kit.Board, digit: Mapping[kit.Cell, int]) -> tuple[kit.Board, kit.Answer]:
    def total(cell: kit.Cell, way: kit.Cell) -> int | None:
        return sum(digit[at] for at in board.ray(cell, way, until=board.sums)) or None

    sums = {cell: Totals(total(cell, kit.DOWN), total(cell, kit.RIGHT)) for cell in board.sums}
    return board.having("sums", sums), kit.Answer(("number", *at, n) for at, n in digit.items())
