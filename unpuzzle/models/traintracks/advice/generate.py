"""New puzzles: lay a track, give pieces until the rules solve it, and take back what they can."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from unpuzzle.base.errors import GaveUp, Impossible, UsageError, WrongAnswer
from unpuzzle.boards.lattice import Cell, check_size
from unpuzzle.core.order import Order, none_found
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice import laying
from unpuzzle.models.traintracks.advice.deductions import closure, propagate, solves
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice, bits_of
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.formats import drawn
from unpuzzle.models.traintracks.puzzle import GRADES, MAX_SIDE, End, Puzzle, Track

_TRIES, _TRIES_ON_ONE_TRACK = 2_000, 24
#: It gives up after this much work, a few seconds' worth. It is counted so that a seed repeats.
_WORK, _PROOF_WORK_A_CELL = 2_000_000, 30
#: On a large grid, where that is soon spent, it still makes so many tries.
_FEWEST_TRIES, _FEWEST_ON_ONE_TRACK = 12, 3
_MAX_SHARE_GIVEN = 0.1
_CANDIDATE_CLUES = 24
#: Up to this many cells, every needless piece is taken back. Beyond, only enough of them.
_THOROUGH_CELLS = 150


def generate(
    order: Order,
    run: Run,
    length: int | None = None,
    ends: str | None = None,
    track: str | Path | Iterable[str] | None = None,
) -> Puzzle:
    if track is None:
        puzzle, solution = _on_a_new_track(order, run, length, ends)
    elif order.size or ends or length is not None:
        raise UsageError("a track of your own already has its size, its length and its ends")
    else:
        solution, own_ends = drawn.read(track)
        puzzle = _on_this_track(_counted(solution, own_ends), solution, order, run)
    run.count(work=_PROOF_WORK_A_CELL * len(puzzle.cells))
    if checked_tracks(puzzle, run, 2) != [solution]:
        raise WrongAnswer("the solver does not confirm that a generated puzzle is unique")
    return puzzle


def signature(puzzle: Puzzle, track: object = None, **_: object) -> Hashable:
    """Puzzles with one track have it in common."""
    return (puzzle.cols, puzzle.rows, frozenset(puzzle.ends)) if track is None else None


def _on_a_new_track(
    order: Order, run: Run, length: int | None, ends: str | None
) -> tuple[Puzzle, Track]:
    (width, height), grade = order.size or (8, 8), order.difficulty or "medium"
    check_size(height, width, MAX_SIDE)
    sides = laying.sides_named(ends)
    if length is not None:
        laying.check_length(length, width, height, sides)
    chance = Random(f"{order.chance.random()} {width} {height} {grade}")
    field = laying.Field(width, height, chance, run)
    most = max(2, int(_MAX_SHARE_GIVEN * width * height)) if grade == "hard" else width * height
    misses = Counter[str]()
    while (spent := _share_spent(run)) < 1:
        # Each grade has tracks of its own, so that no two runs share one, until they grow scarce.
        share = (GRADES.index(grade), len(GRADES)) if spent < 0.5 else (0, 1)
        run.count(tries=1)
        if laid := field.track(sides, length, share):
            run.count(tracks=1, work=_work_on(laid[0]))
            bare = _with(_counted(*laid), laid[0], (end.cell for end in laid[1]))
            puzzle = _clued(bare, laid[0], grade, most, chance, run)
            if puzzle and len(puzzle.given) <= most:
                return puzzle, laid[0]
            misses[f"needed over {most} given pieces" if puzzle else "came out easier"] += 1
    what = f"{grade} puzzle of {width}x{height}" + f" and {length} pieces" * bool(length)
    raise none_found(what, int(run.stats["tries"]), _remedy(misses, length, width * height))


def _work_on(track: Track) -> int:
    """About what it takes to find its clues."""
    return 2 * len(track.pieces) ** 2 + track.width * track.height


def _share_spent(run: Run) -> float:
    tries, tracks, work = (run.stats.get(key, 0) for key in ("tries", "tracks", "work"))
    return max(tries / _TRIES, min(work / _WORK, tries / _FEWEST_TRIES if tracks else 1))


def _remedy(misses: Counter[str], length: int | None, cells: int) -> str:
    other = f"a length nearer {round(0.45 * cells)}" if length else "a larger or squarer size"
    if not misses:
        return f"no such track could be laid, so ask for {other}, or for other ends"
    return f"the tracks {misses.most_common(1)[0][0]}, so ask for a lower difficulty, or {other}"


def _on_this_track(bare: Puzzle, track: Track, order: Order, run: Run) -> Puzzle:
    """The pieces at the ends are given, as usual, unless that makes it too easy."""
    with_ends = _with(bare, track, (end.cell for end in bare.ends))
    times = min(max(_WORK // _work_on(track), _FEWEST_ON_ONE_TRACK), _TRIES_ON_ONE_TRACK)
    for grade in [order.difficulty] if order.difficulty else ["medium", "easy"]:
        for start in with_ends, bare:
            tries = (_clued(start, track, grade, 0, order.chance, run) for _ in range(times))
            if found := [puzzle for puzzle in tries if puzzle]:
                return min(found, key=lambda puzzle: len(puzzle.given))
    if easier := _easier_grade(bare, grade, run):
        raise Impossible(
            f"this track cannot be {grade}: its counts alone make it {easier}; "
            "ask for a lower difficulty"
        )
    raise GaveUp(
        f"this track did not come out {grade}: all the clues that were tried make it easier; "
        "ask for a lower difficulty"
    )


def _counted(track: Track, ends: Iterable[End]) -> Puzzle:
    cols = tuple(sum(col == c for _, col in track.pieces) for c in range(track.width))
    rows = tuple(sum(row == r for row, _ in track.pieces) for r in range(track.height))
    return Puzzle(cols, rows, tuple(ends))


def _with(puzzle: Puzzle, track: Track, cells: Iterable[Cell]) -> Puzzle:
    return replace(puzzle, given={**puzzle.given, **{cell: track.pieces[cell] for cell in cells}})


def _easier_grade(puzzle: Puzzle, grade: str, run: Run) -> str | None:
    lattice = Lattice(puzzle)
    easier = GRADES[: GRADES.index(grade)]
    return next((g for g in easier if solves(lattice, lattice.clues(puzzle), g, run)), None)


def _clued(
    bare: Puzzle, track: Track, grade: str, most: int, chance: Random, run: Run
) -> Puzzle | None:
    """With few enough pieces for that grade, or None if it came out easier."""
    if _easier_grade(bare, grade, run):
        return None
    if grade == "expert":
        given = _for_the_solver(bare, track, chance, run)
    else:
        lattice = Lattice(bare)
        given = _pruned(
            lattice, track, _enough(lattice, track, grade, chance, run), grade, most, run
        )
    puzzle = replace(
        _with(bare, track, given), name=f"{grade.capitalize()} {bare.width}x{bare.height}"
    )
    return None if _easier_grade(puzzle, grade, run) else puzzle


def _for_the_solver(bare: Puzzle, track: Track, chance: Random, run: Run) -> list[Cell]:
    """From enough pieces for the hard rules, take back each that uniqueness does not need."""
    lattice = Lattice(bare)
    kept = _pruned(lattice, track, _enough(lattice, track, "hard", chance, run), "hard", 0, run)
    for cell in chance.sample(kept, len(kept)):
        rest = [other for other in kept if other != cell]
        if len(checked_tracks(_with(bare, track, rest), run, 2)) == 1:
            kept = rest
            if (
                not _easier_grade(_with(bare, track, kept), "expert", run)
                and len(bare.cells) > _THOROUGH_CELLS
            ):
                break
    return kept


def _given(lattice: Lattice, known: Known, track: Track, cells: list[Cell]) -> Known:
    return lattice.with_pieces(known, ((cell, track.pieces[cell]) for cell in cells))


def _enough(
    lattice: Lattice, track: Track, grade: str, chance: Random, run: Run
) -> dict[Cell, Known]:
    """Cells to give, each the most telling of a few, with what the rules knew before it."""
    given: dict[Cell, Known] = {}
    known = closure(lattice, lattice.clues(lattice.puzzle), grade, run)
    while known and (unknown := lattice.unknown(known)):
        vague = map(lattice.cell_of, bits_of(lattice.around(unknown) & lattice.cells))
        candidates = [cell for cell in vague if cell in track.pieces]
        tried = chance.sample(candidates, min(len(candidates), _CANDIDATE_CLUES))
        if not tried:  # The track is whole, and the rules cannot tell that the rest is empty.
            break
        outcomes = {c: propagate(lattice, _given(lattice, known, track, [c]))[0] for c in tried}
        cell = min(outcomes, key=lambda cell: lattice.unknown(outcomes[cell]).bit_count())
        given[cell] = known
        known = closure(lattice, outcomes[cell], grade, run)
    return given


def _pruned(
    lattice: Lattice, track: Track, given: dict[Cell, Known], grade: str, allowed: int, run: Run
) -> list[Cell]:
    """Latest first, drop each piece that the later ones make needless."""
    hurry = grade == "hard" and len(lattice.puzzle.cells) > _THOROUGH_CELLS
    kept: list[Cell] = []
    for earlier, (cell, before) in reversed(list(enumerate(given.items()))):
        few_enough = hurry and earlier + 1 + len(kept) + len(lattice.puzzle.given) <= allowed
        if few_enough or not solves(lattice, _given(lattice, before, track, kept), grade, run):
            kept.append(cell)
    return kept
