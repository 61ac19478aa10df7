"""Beam search on bitboards: the `beam` engine. It is quick, and may miss a plan."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.bitboard import Bitboard
from unpuzzle.models.pegs.puzzle import DIRECTIONS, Jump, Plan, Puzzle


class Node(NamedTuple):
    #: Pairs of neighbouring pegs, compared with the start. Pegs that stay together can jump on.
    pairs: int
    made: tuple[Jump, ...]


def plan(puzzle: Puzzle, run: Run, width: int = 1_000) -> Plan | None:
    board = Bitboard(puzzle, puzzle.shuffled_jumps(run.seed))
    near = {
        (row, col): sum(board.bit.get((row + r, col + c), 0) for r, c in DIRECTIONS[puzzle.lattice])
        for row, col in puzzle.holes
    }
    around = {jump: [near[hole] for hole in jump.holes] for jump in puzzle.jumps}
    beam, dropped = {board.start: Node(0, ())}, False
    for _ in range(puzzle.length):
        if len(beam) > width:
            best = heapq.nlargest(width, beam.items(), key=lambda entry: entry[1].pairs)
            beam, dropped = dict(best), True
        run.count(steps=len(beam))
        run.check_time()
        beam = _following(beam, board, around)
    for position, node in beam.items():
        if board.goal in (None, position):
            return Plan(node.made)
    if dropped:
        raise GaveUp(f"a beam of {width:,} positions found no plan, which proves nothing")
    return None


def _following(
    beam: Mapping[int, Node], board: Bitboard, around: Mapping[Jump, list[int]]
) -> dict[int, Node]:
    following = {}
    for position, (pairs, made) in beam.items():
        for jump, flips, needs, _ in board.legal(position):
            if position ^ flips not in following:
                rest = position ^ needs
                source, over, target = ((rest & near).bit_count() for near in around[jump])
                following[position ^ flips] = Node(
                    pairs + target - source - over - 1, (*made, jump)
                )
    return following
