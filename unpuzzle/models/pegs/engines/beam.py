"""Beam search on bitboards: the `beam` engine. It is quick, and may miss a plan."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.bitboard import Bitboard
from unpuzzle.models.pegs.engines.steps import Steps, finish
from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, Puzzle

#: So many tests of whether a jump is legal take as long as a SAT solver's conflict.
_TESTS_PER_CONFLICT = 1_000
_WIDTHS = 16, 64, 64, 256, 256, 1_024, 1_024, 4_096, 4_096, 16_384


class Node(NamedTuple):
    #: Pairs of neighbouring pegs, compared with the start. Pegs that stay together can jump on.
    merit: float
    made: tuple[Jump, ...]


def plan(puzzle: Puzzle, run: Run, width: int = 1_000) -> Plan | None:
    return finish(_steps(puzzle, run, width, dict.fromkeys(puzzle.holes, 0), run.seed))


def widening(puzzle: Puzzle, run: Run, turns: int | None = None) -> Steps:
    """Ever wider beams. Where the goal is given, pegs far from it count against a position."""
    far = {h: min((math.dist(h, g) for g in puzzle.goal or ()), default=0) for h in puzzle.holes}
    farthest = max(1, *far.values())
    for turn, width in enumerate(_WIDTHS[:turns]):
        pull = (1, 3)[turn % 2] / farthest
        burden = {hole: pull * distance**2 for hole, distance in far.items()}
        try:
            return (yield from _steps(puzzle, run, width, burden, run.seed + (turn << 32)))
        except GaveUp:
            run.check_time()
    raise GaveUp("no beam found a plan")


def _steps(puzzle: Puzzle, run: Run, width: int, burden: Mapping[Hole, float], seed: int) -> Steps:
    board = Bitboard(puzzle, puzzle.shuffled_jumps(seed))
    near = {
        (row, col): sum(board.bit.get((row + r, col + c), 0) for r, c in puzzle.directions)
        for row, col in puzzle.holes
    }
    around = {jump: [near[hole] for hole in jump.holes] for jump in puzzle.jumps}
    relief = {j: burden[j.source] + burden[j.over] - burden[j.target] for j in puzzle.jumps}
    beam, dropped = {board.start: Node(0, ())}, False
    for _ in range(puzzle.length):
        if len(beam) > width:
            best = heapq.nlargest(width, beam.items(), key=lambda entry: entry[1].merit)
            beam, dropped = dict(best), True
        run.count(steps=len(beam))
        yield len(beam) * len(board.jumps) / _TESTS_PER_CONFLICT
        beam = _following(beam, board, around, relief, run)
    for position, node in beam.items():
        if board.goal in (None, position):
            return Plan(node.made)
    if dropped:
        raise GaveUp(f"a beam of {width:,} positions found no plan, which proves nothing")
    return None


def _following(
    beam: Mapping[int, Node],
    board: Bitboard,
    around: Mapping[Jump, list[int]],
    relief: Mapping[Jump, float],
    run: Run,
) -> dict[int, Node]:
    following = {}
    for position, (merit, made) in beam.items():
        run.check_time()
        for jump, flips, needs, _ in board.legal(position):
            if position ^ flips not in following:
                rest = position ^ needs
                source, over, target = ((rest & near).bit_count() for near in around[jump])
                following[position ^ flips] = Node(
                    merit + target - source - over - 1 + relief[jump], (*made, jump)
                )
    return following
