"""One solution, proof that it is the only one, or all of them, from any engine."""

from collections.abc import Callable, Iterator

from unpuzzle.base.errors import GaveUp
from unpuzzle.base.phrases import plural
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.puzzle import Puzzle, Track

#: An engine yields distinct solutions until there are no more, or it has yielded as many as asked.
Search = Callable[[Puzzle, Run, int], Iterator[Track]]

#: Listing stops once the solutions hold this many cells, which is about 500 MB.
_MAX_LISTED_CELLS = 5_000_000


def solve(
    puzzle: Puzzle, search: Search, run: Run, unique: bool = False, all: bool = False
) -> Outcome[Track]:
    limit = _MAX_LISTED_CELLS // len(puzzle.cells) if all else 2 if unique else 1
    found: list[Track] = []
    stopped = ""
    try:
        for track in search(puzzle, run, limit):
            found.append(track)
            run.report(f"{plural(len(found), 'solution')} so far")
    except GaveUp as error:
        if not found:
            raise
        stopped = str(error)
    if not found:
        return Outcome(Status.UNSOLVABLE, reason="no track keeps every rule and every clue")
    if all and len(found) == limit:
        stopped = "no more fit in memory"
    return _answer(tuple(found), stopped, unique, all)


def _answer(found: tuple[Track, ...], stopped: str, unique: bool, all: bool) -> Outcome[Track]:
    facts: dict[str, object] = {}
    reason, verdict = "", None
    if unique:
        facts["unique"] = False if len(found) > 1 else None if stopped else True
        reason = "the solution is unique" if len(found) == 1 else "the solution is not unique"
        verdict = Status.UNSOLVABLE if len(found) > 1 else None
    if all:
        facts |= {"solutions": len(found), "complete": not stopped}
        reason = f"the puzzle has exactly {plural(len(found), 'solution')}"
    if stopped:
        reason = f"{stopped} after {plural(len(found), 'solution')}, and there may be more"
        verdict = Status.UNKNOWN
    return Outcome(Status.SOLVED, found, reason, facts, verdict)
