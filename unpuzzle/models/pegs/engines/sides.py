"""Positions listed from both ends of a game until they meet, without those that are seen lost."""

from collections.abc import Iterator

import numpy as np

from unpuzzle.models.pegs.engines.kernel import PAGODAS
from unpuzzle.models.pegs.engines.levels import Array, Levels, locate
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.models.pegs.theory.pagodas import pagodas
from unpuzzle.models.pegs.theory.position_class import goals

#: A smaller level is quicker to follow than to prune.
_PRUNED_FROM = 4_000
_SEEDS, _SAMPLE = 64, 1_500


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
        while len(chosen) < PAGODAS and dead.any():
            chosen.append(int(dead.sum(axis=0).argmax()))
            dead = dead[~dead[:, chosen[-1]]]
        self._weights = weights[chosen]

    def way_home(self, part: Array, most: int | None = None) -> Iterator[Array]:
        """Of each earlier level, the positions that lead to this part of the last."""
        for level in self.levels[-2::-1]:
            before = self.game.neighbours(part, not self.backwards)
            yield (part := before[locate(level, before)[1]][:most])


class Sides:
    def __init__(self, game: Levels, puzzle: Puzzle) -> None:
        start = game.array([game.board.start])
        ends = game.array(map(game.board.bits, goals(puzzle)))
        self._game = game
        self._ahead, self._back = Side(game, start, ends, False), Side(game, ends, start, True)

    def closing_in(self) -> Iterator[int]:
        """The smaller side advances. Before each step comes the number of positions to follow."""
        for done in range(self._game.length):
            side = min(self._ahead, self._back, key=lambda side: len(side.levels[-1]))
            if not len(side.levels[-1]):
                return
            yield len(side.levels[-1])
            self._game.make_room([*self._ahead.levels, *self._back.levels], side.levels[-1], done)
            side.advance()

    def winning(self, most: int | None = None) -> list[Array]:
        """Once they have met, the positions of each level that lie on a solution."""
        ahead, back = self._ahead, self._back
        shared = ahead.levels[-1][locate(back.levels[-1], ahead.levels[-1])[1]][:most]
        return [*reversed([*ahead.way_home(shared, most)]), shared, *back.way_home(shared, most)]
