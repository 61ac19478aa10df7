"""The `meet` engine: list positions forward from the start and back from the goal, until they meet.

It is complete, and the quickest way to prove that a game is lost. It needs only numpy.
"""

from collections.abc import Iterator

import numpy as np

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.levels import Array, Levels, locate
from unpuzzle.models.pegs.engines.steps import Steps, finish
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.pagodas import pagodas
from unpuzzle.models.pegs.theory.position_class import goals
from unpuzzle.models.pegs.theory.symmetry import symmetries

#: A smaller level is quicker to follow than to prune.
_PRUNED_FROM = 4_000
_SEEDS, _SAMPLE, _PAGODAS = 64, 1_500, 32
#: Following this many positions takes as long as a SAT solver's conflict.
_POSITIONS_PER_CONFLICT = 20


class Side:
    """The levels that lead from one end of the game towards the other."""

    def __init__(self, game: Levels, origins: Array, ends: Array, backwards: bool) -> None:
        self.game, self.backwards = game, backwards
        self.levels = [np.unique(game.images(origins).min(axis=0))]
        self._ends = game.pegs(np.unique(game.images(ends)))
        needs = game.array(jump.needs for jump in game.board.jumps)
        flips = game.array(jump.flips for jump in game.board.jumps)
        self._losses = (game.pegs(needs) - game.pegs(flips ^ needs)) * (-1 if backwards else 1)
        self._weights = self._losses[:0]

    def advance(self) -> None:
        level = self.game.neighbours(self.levels[-1], self.backwards)
        if len(level) >= _PRUNED_FROM:
            self.game.run.check_time()
            self._choose_pagodas(level)
            level = self.game.at_least(level, self._weights, self._floors(self._weights))
        self.levels.append(level)

    def _floors(self, weights: Array) -> Array:
        return np.asarray((self._ends @ weights.T).min(axis=0))

    def _choose_pagodas(self, level: Array) -> None:
        """Of the last level's and some new ones, the few that rule out most of a sample."""
        sample = self.game.pegs(level[:: max(len(level) // _SAMPLE, 1)])
        alive = sample[(sample @ self._weights.T >= self._floors(self._weights)).all(axis=1)]
        fresh = pagodas(self._losses, self._ends, alive[:: len(alive) // _SEEDS + 1])
        weights = np.vstack([self._weights, fresh])
        dead, chosen = sample @ weights.T < self._floors(weights), list[int]()
        while len(chosen) < _PAGODAS and dead.any():
            chosen.append(int(dead.sum(axis=0).argmax()))
            dead = dead[~dead[:, chosen[-1]]]
        self._weights = weights[chosen]

    def way_home(self, position: Array) -> Iterator[Array]:
        """From a position of the last level, one of each earlier level."""
        for level in self.levels[-2::-1]:
            before = self.game.neighbours(position, not self.backwards)
            yield (position := before[locate(level, before)[1]][:1])


def steps(puzzle: Puzzle, run: Run) -> Steps:
    with run.building():
        # Whether a position can be won depends on the board and the goal, not on the start.
        game = Levels(puzzle, puzzle.jumps, symmetries(puzzle, puzzle.goal), run)
        start, ends = (
            game.array([game.board.start]),
            game.array(map(game.board.bits, goals(puzzle))),
        )
        ahead, back = Side(game, start, ends, False), Side(game, ends, start, True)
    for done in range(puzzle.length):
        side = min(ahead, back, key=lambda side: len(side.levels[-1]))
        if not len(side.levels[-1]):
            return None
        yield len(side.levels[-1]) * game.effort / _POSITIONS_PER_CONFLICT
        game.make_room([*ahead.levels, *back.levels], side.levels[-1], done)
        run.count(steps=len(side.levels[-1]))
        side.advance()
    shared = ahead.levels[-1][locate(back.levels[-1], ahead.levels[-1])[1]][:1]
    if not len(shared):
        return None
    way = [*reversed([*ahead.way_home(shared)]), shared, *back.way_home(shared)]
    return Plan.of(_jumps_through(game, way[1:]))


def _jumps_through(game: Levels, way: list[Array]) -> Iterator[Jump]:
    """The levels hold one image of each position, so the way is turned to fit the start."""
    position = game.board.start
    for stop in way:
        images = game.images(stop).ravel().tolist()
        jump = next(j for j in game.board.legal(position) if position ^ j.flips in images)
        position ^= jump.flips
        yield jump.jump


def plan(puzzle: Puzzle, run: Run) -> Plan | None:
    return finish(steps(puzzle, run))
