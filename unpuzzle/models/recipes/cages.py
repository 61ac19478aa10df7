"""Cages laid over a finished square, for Killer Sudoku and Calcudoku."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod
from random import Random
from typing import Any

from unpuzzle import kit
from unpuzzle.boards.clues.labels import Target
from unpuzzle.boards.clues.rooms import Partition

#: How often a change gives a number away, in a cage of its own.
_ALONE = 0.2


def killer() -> kit.Recipe:
    cages = _Cages("sums", lambda numbers, _: sum(numbers), (2, 2, 2, 3, 3, 3, 4), may_repeat=False)
    return kit.Recipe(size=(9, 9), derive=cages.derive, vary=cages.vary, optional=())


def calcudoku() -> kit.Recipe:
    cages = _Cages("targets", _target, (2, 2, 2, 3, 3), may_repeat=True)
    return kit.Recipe(size=(6, 6), derive=cages.derive, vary=cages.vary)


def _target(numbers: Sequence[int], chance: Random) -> Target:
    low, high = min(numbers), max(numbers)
    targets = [Target(sum(numbers), "+"), Target(prod(numbers), "*")]
    if len(numbers) == 2:
        targets += [Target(high - low, "-"), *[Target(high // low, "/")] * 3 * (high % low == 0)]
    return chance.choice(targets) if len(numbers) > 1 else Target(high)


@dataclass
class _Cages:
    #: That of the layer of labels.
    key: str
    label: Callable[[Sequence[int], Random], Any]
    #: To draw from. A cage may get one more cell, which would have been left alone.
    sizes: Sequence[int]
    may_repeat: bool

    def derive(self, board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
        return self._filled(board, {}, answer, chance)

    def vary(
        self, board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
    ) -> tuple[kit.Board, kit.Answer]:
        """The cages of a cell and of two of its neighbours are laid again, at times as pairs."""
        redone = {near, *chance.sample(board.graph[near], min(2, len(board.graph[near])))}
        labels = board.layers[self.key]
        kept = {cage: labels[cage] for cage in labels if redone.isdisjoint(cage)}
        if chance.random() < _ALONE:
            kept[(near,)] = None
        cages = chance.choice([self, replace(self, sizes=[2])])
        return cages._filled(board, kept, answer, chance), answer

    def _filled(
        self, board: kit.Board, kept: dict[Any, Any], answer: kit.Answer, chance: Random
    ) -> kit.Board:
        number = {fact[1:3]: fact[3] for fact in answer}
        cage_of = {cell: list(cage) for cage in kept for cell in cage}

        def fits(cell: kit.Cell, cage: Sequence[kit.Cell]) -> bool:
            return self.may_repeat or all(number[other] != number[cell] for other in cage)

        def free_round(*cells: kit.Cell) -> list[kit.Cell]:
            return [near for cell in cells for near in board.graph[cell] if near not in cage_of]

        free = chance.sample(board.cells, len(board.cells))
        while free := [cell for cell in free if cell not in cage_of]:
            first = min(free, key=lambda cell: len(free_round(cell)))  # Before it is shut in.
            cage_of[first] = cage = [first]
            for _ in range(chance.choice(self.sizes) - 1):
                if more := [cell for cell in free_round(*cage) if fits(cell, cage)]:
                    cage.append(chance.choice(more))
                    cage_of[cage[-1]] = cage
            beside = (cage_of[cell] for cell in board.graph[first] if cell in cage_of)
            hosts = [host for host in beside if len(host) <= max(self.sizes) and fits(first, host)]
            if len(cage) == 1 and hosts:
                cage_of[first] = min(hosts, key=len)
                cage_of[first].append(first)
        cages = Partition.into({cage[0]: cage for cage in cage_of.values()}.values(), "cage")
        labels = {c: kept.get(c) or self.label([number[at] for at in c], chance) for c in cages}
        return board.having("cages", cages).having(self.key, labels)
