"""Counting solutions and minimising moves, by dynamic programming over the winning positions."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.levels import Array, Levels, Links
from unpuzzle.models.pegs.engines.sides import Sides
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.symmetry import symmetries


class Costs(NamedTuple):
    """For each position of a level."""

    #: The fewest moves from it to the goal.
    moves: Array
    #: The holes from which such a finish can begin. A peg that lands in one saves a move.
    openers: Array


class Game:
    """The positions that lie on some solution. With `only`, other jumps are left out.

    `whole` lists the lost positions too, which takes far longer, so that they can be counted.
    """

    def __init__(
        self, puzzle: Puzzle, run: Run, only: Plan | None = None, whole: bool = False
    ) -> None:
        shared = symmetries(puzzle, puzzle.start, puzzle.goal)
        jumps = puzzle.jumps if only is None else dict.fromkeys(only.jumps)
        self._levels = Levels(puzzle, jumps, shared if only is None else shared[:1], run)
        board, array = self._levels.board, self._levels.array
        self._sources = array(board.bit[jump.jump.source] for jump in board.jumps)
        self._landings = array(board.images([jump.jump.target]) for jump in board.jumps)
        if whole or only:
            reachable = self._levels.reachable()
            self.positions = sum(map(len, reachable))
            self._winning = self._levels.winning(reachable)
        else:
            sides = Sides(self._levels, puzzle)
            deque(sides.closing_in(), maxlen=0)
            self._winning = sides.winning()
        self.winning_positions = sum(map(len, self._winning))

    def _backwards(self, doing: str) -> Iterator[tuple[Links, Array]]:
        """Each level's winning jumps, and where those of each of its positions begin."""
        for following, level in pairwise(reversed(self._winning)):
            self._levels.run.report(f"{doing}: {len(level):,} winning positions at this level")
            links = self._levels.links(level, following)
            yield links, np.flatnonzero(np.diff(links.sources, prepend=-1))

    def count_solutions(self) -> int:
        ways: Array = np.ones(len(self._winning[-1]), dtype=np.int64)
        for links, firsts in self._backwards("counting"):
            if int(ways.max(initial=0)) * len(self._levels.board.jumps) >= 2**63:
                ways = ways.astype(object)
            ways = np.add.reduceat(ways[links.targets], firsts)
        return int(ways.sum(dtype=object))

    def fewest_moves(self) -> Plan:
        """A best plan. There must be a solution."""
        last = self._winning[-1]
        costs = [Costs(np.zeros(len(last), dtype=np.int16), np.zeros_like(last))]
        for links, firsts in self._backwards("minimising"):
            moves = self._moves(links, costs[-1])
            fewest = np.minimum.reduceat(moves, firsts)
            openers = np.where(moves == fewest[links.sources], self._sources[links.jumps], 0)
            costs.append(Costs(fewest, np.bitwise_or.reduceat(openers, firsts)))
        return Plan.of(self._best_jumps(costs[::-1]))

    def _moves(self, links: Links, later: Costs) -> Array:
        """The moves to the goal by way of each link, if it starts a new one."""
        # The costs are those of the least image, so the landing hole is turned likewise.
        goes_on = later.openers[links.targets] & self._landings[links.jumps, links.turns] != 0
        return np.asarray(later.moves[links.targets] + 1 - goes_on)

    def _best_jumps(self, costs: list[Costs]) -> Iterator[Jump]:
        board = self._levels.board
        position, landed = board.start, 0
        for following, later in zip(self._winning[1:], costs[1:], strict=True):
            links = self._levels.links(self._levels.array([position]), following)
            moves = self._moves(links, later) - (self._sources[links.jumps] == landed)
            best = board.jumps[links.jumps[moves.argmin()]]
            position, landed = position ^ best.flips, board.bit[best.jump.target]
            yield best.jump
