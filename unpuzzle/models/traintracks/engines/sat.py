"""The `sat` engine, which rules out each stray loop only when it turns up."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from unpuzzle.core.outcome import checked
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.models.traintracks import lemmas
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.model import (
    TrackCnf,
    build,
    default_encoding,
    forbid_together,
    no_loops,
)
from unpuzzle.models.traintracks.puzzle import Cell, Puzzle, Track
from unpuzzle.solvers.sat import SatSolver, is_incremental

#: Published puzzles are done within this many, which takes less time than stating the lemmas.
_PLAIN_CONFLICTS = 300


def tracks(puzzle: Puzzle, run: Run, limit: int) -> Iterator[Track]:
    return islice(_tracks(puzzle, run), limit)


def checked_tracks(puzzle: Puzzle, run: Run, limit: int) -> list[Track]:
    return [checked(broken_rule, puzzle, track, "sat") for track in tracks(puzzle, run, limit)]


def _tracks(puzzle: Puzzle, run: Run) -> Iterator[Track]:
    with run.building():
        cnf = build(puzzle)
    if is_incremental(run):
        with SatSolver(cnf, run) as solver, suppress(OverBudget):
            yield from _search(cnf, solver, run, _PLAIN_CONFLICTS)
            return
    with run.building():
        lemmas.against_loops(cnf)
        if not is_incremental(run):  # Each round would start from nothing.
            no_loops(cnf, default_encoding(puzzle))
    with SatSolver(cnf, run, steady=True) as solver:
        yield from _search(cnf, solver, run)


def _search(
    cnf: TrackCnf, solver: SatSolver, run: Run, budget: int | None = None
) -> Iterator[Track]:
    """Every track that the formula still allows. Each is forbidden once it is found."""
    while (true := solver.solve(conflicts=budget and budget - solver.conflicts)) is not None:
        edges = [edge for edge, joined in cnf.joined.items() if joined in true]
        track = Track.along(cnf.puzzle, edges)
        loops = list(stray_loops(cnf.puzzle, track))
        run.count(loops=len(loops))
        for cells in loops:
            track_here_leads_out(cnf, cells)
        if not loops:
            forbid_together(cnf, edges)
            yield track


def track_here_leads_out(cnf: TrackCnf, cells: set[Cell]) -> None:
    """These cells hold no end, so any track in them crosses their boundary."""
    edges = {edge for cell in cells for edge in cnf.puzzle.edges_at(cell).values()}
    ways_out = [cnf.joined[edge] for edge in sorted(edges) if not cells.issuperset(edge)]
    has_track = cnf.new()
    cnf.clauses += [(-cnf.track[cell], has_track) for cell in sorted(cells)]
    cnf.add(-has_track, *ways_out)


def stray_loops(puzzle: Puzzle, track: Track) -> Iterator[set[Cell]]:
    seen = set(track.follow(*puzzle.ends[0]))
    for cell, piece in track.pieces.items():
        if cell not in seen:
            seen |= (loop := set(track.follow(cell, piece[0])))
            yield loop
