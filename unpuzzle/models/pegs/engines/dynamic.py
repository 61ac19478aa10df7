"""Counting solutions and minimising moves, by dynamic programming over the winning positions."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.bitboard import BitJump
from unpuzzle.models.pegs.engines.levels import Array, Levels, locate
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.symmetry import symmetries


class Costs(NamedTuple):
    """For each position of a level."""

    #: The fewest moves from it to the goal.
    moves: Array
    #: The holes from which such a finish can begin. A peg that lands in one saves a move.
    openers: Array


class Game:
    """The positions that lie on some solution. With `only`, other jumps are left out."""

    def __init__(self, puzzle: Puzzle, run: Run, only: Plan | None = None) -> None:
        shared = symmetries(puzzle, puzzle.start, puzzle.goal)
        jumps = puzzle.jumps if only is None else dict.fromkeys(only.jumps)
        self._levels = Levels(puzzle, jumps, shared if only is None else shared[:1], run)
        reachable = self._levels.reachable()
        self.positions = sum(map(len, reachable))
        self._winning = self._levels.winning(reachable)
        self.winning_positions = sum(map(len, self._winning))

    def count_solutions(self) -> int:
        ways = np.ones(len(self._winning[-1]), dtype=object)  # Counts outgrow 64 bits.
        for following, level in pairwise(reversed(self._winning)):
            self._levels.run.report(f"counting: {len(level):,} winning positions at this level")
            ways, later = np.zeros(len(level), dtype=object), ways
            for jumped in self._levels.jumped(level):
                targets, wins = locate(following, jumped.images.min(axis=0))
                ways[jumped.sources[wins]] += later[targets]
        return int(ways.sum())

    def fewest_moves(self) -> Plan:
        """A best plan. There must be a solution."""
        last = self._winning[-1]
        costs = [Costs(np.zeros(len(last), dtype=int), np.zeros_like(last))]
        for following, level in pairwise(reversed(self._winning)):
            self._levels.run.report(f"minimising: {len(level):,} winning positions at this level")
            costs.append(self._costs(level, following, costs[-1]))
        return Plan.of(self._best_jumps(costs[::-1]))

    def _costs(self, level: Array, following: Array, later: Costs) -> Costs:
        best = Costs(np.full(len(level), self._levels.length + 1), np.zeros_like(level))
        for jump, sources, moves in self._options(level, following, later):
            best.openers[sources[moves < best.moves[sources]]] = 0
            best.openers[sources[moves <= best.moves[sources]]] |= self._levels.board.bit[
                jump.jump.source
            ]
            best.moves[sources] = np.minimum(moves, best.moves[sources])
        return best

    def _options(
        self, level: Array, following: Array, later: Costs
    ) -> Iterator[tuple[BitJump, Array, Array]]:
        """Each jump, the positions from which it wins, and their moves if it starts a new one."""
        levels = self._levels
        for jump, sources, images in levels.jumped(level):
            targets, wins = locate(following, images.min(axis=0))
            # The costs are those of the least image, so the landing hole is turned likewise.
            landing = levels.array(levels.board.images([jump.jump.target]))
            goes_on = later.openers[targets] & landing[images[:, wins].argmin(axis=0)] != 0
            yield jump, sources[wins], later.moves[targets] + 1 - goes_on

    def _best_jumps(self, costs: list[Costs]) -> Iterator[Jump]:
        position, landed = self._levels.board.start, None
        for following, later in zip(self._winning[1:], costs[1:], strict=True):
            options = self._options(self._levels.array([position]), following, later)
            moves = {j: m[0] - (j.jump.source == landed) for j, _, m in options if len(m)}
            best = min(moves, key=moves.__getitem__)
            position, landed = position ^ best.flips, best.jump.target
            yield best.jump
