"""Backtracking search, one piece at a time from A: the `dfs` engine, and the baseline.

A set of cells is an integer with a bit for each, and a spare bit after each row so that a shift
never carries a cell into the next row.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unpuzzle.boards.lattice import Cell
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.puzzle import (
    OPPOSITE,
    SIDES,
    Piece,
    Puzzle,
    Side,
    Track,
    beyond,
    piece_of,
)


class State(NamedTuple):
    #: The cell that the track has just entered, and the side by which it did.
    head: Cell
    entry: Side
    #: Cells that the track has passed or must still pass.
    taken: int
    #: Cells that the rest of the track may still use.
    free: int


class Search:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.stride = puzzle.width + 1
        self.lines = [
            (self.bits(ln.cells), ln.pieces) for ln in puzzle.lines if ln.pieces is not None
        ]
        #: The sides that a cell's piece must have, as the ends and the given pieces dictate.
        self.needs: dict[Cell, set[Side]] = {
            cell: {*puzzle.exits_at(cell)} for cell in puzzle.cells
        }
        for cell, piece in puzzle.given.items():
            self.needs[cell].update(piece)
            for side in piece:
                self.needs.get(beyond(cell, side), set()).add(OPPOSITE[side])

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << row * self.stride + col for row, col in cells)

    def start(self) -> State | None:
        puzzle = self.puzzle
        taken = self.bits(c for c in puzzle.cells if self.needs[c] or c in puzzle.track)
        free = self.bits(puzzle.cells) & ~self.bits(puzzle.empty)
        return self.enter(*puzzle.ends[0], taken, free)

    def enter(self, head: Cell, entry: Side, taken: int, free: int) -> State | None:
        """The state after moving into a cell, or None if no solution can follow from it."""
        bit = self.bits([head])
        if not free & bit:
            return None
        ahead = (taken & free) & ~bit
        taken, free = taken | bit, free & ~bit
        for line, count in self.lines:
            held = (taken & line).bit_count()
            if held > count:
                return None
            if held == count:
                free &= taken | ~line
        free = self.reachable(bit, free)
        usable = taken | free
        if ahead & ~free or any((usable & line).bit_count() < count for line, count in self.lines):
            return None
        return State(head, entry, taken, free)

    def reachable(self, start: int, free: int) -> int:
        region, stride = start, self.stride
        while True:
            near = region << 1 | region >> 1 | region << stride | region >> stride
            if (grown := region | near & free) == region:
                return region & free
            region = grown

    def exits(self, state: State) -> list[Side]:
        """The sides by which the track may leave the head."""
        needed = self.needs[state.head] - {state.entry}
        if len(needed) > 1:
            return []
        return list(needed) or [
            side
            for side in SIDES
            if side != state.entry and beyond(state.head, side) in self.puzzle
        ]

    def is_complete(self, state: State) -> bool:
        return not state.taken & state.free and all(
            (state.taken & line).bit_count() == count for line, count in self.lines
        )


def tracks(puzzle: Puzzle, run: Run, limit: int) -> Iterator[Track]:
    with run.building():
        search = Search(puzzle)
        start = search.start()
    run.count(steps=0)
    if start is None or any(search.needs[cell] for cell in puzzle.empty):
        return
    stack = [(start, search.exits(start))]
    pieces: dict[Cell, Piece] = {}
    while stack and limit:
        state, untried = stack[-1]
        if not untried:
            pieces.pop(state.head, None)
            stack.pop()
            continue
        side = untried.pop()
        pieces[state.head] = piece_of([state.entry, side])
        run.stats["steps"] += 1
        run.check_time()
        if run.on_step:
            with run.paused():
                run.on_step(Track(puzzle.width, puzzle.height, dict(pieces)))
        if (state.head, side) == puzzle.ends[1]:
            if search.is_complete(state):
                limit -= 1
                yield Track(puzzle.width, puzzle.height, dict(pieces))
        elif after := search.enter(
            beyond(state.head, side), OPPOSITE[side], state.taken, state.free
        ):
            stack.append((after, search.exits(after)))
