"""What may be asked of a model: one solution, whether it is the only one, or all of them."""

from collections.abc import Callable, Iterator

from unpuzzle.base.errors import GaveUp
from unpuzzle.base.phrases import plural
from unpuzzle.core.options import Option
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.puzzle import S
from unpuzzle.core.run import Run

OPTIONS = [
    Option("unique", "solve", "Prove that there is one solution, or show a second."),
    Option("all", "solve", "List every solution."),
]

#: Listing stops once the solutions hold this many cells, which is about 500 MB.
_MAX_LISTED_CELLS = 5_000_000
#: By what an objective's best is called: its bound, its flag, and its adjective.
_AIMS = {
    "cost": ("lower_bound", "minimal", "least"),
    "value": ("upper_bound", "maximal", "greatest"),
}


def ask(
    search: Callable[[int], Iterator[S]], run: Run, size: int, noun: str, unique: bool, all: bool
) -> Outcome[S]:
    """`search` yields up to so many solutions. `noun` is what one is called."""
    limit = max(2, _MAX_LISTED_CELLS // size) if all else 2 if unique else 1
    found: list[S] = []
    stopped = ""
    try:
        for solution in search(limit):
            found.append(solution)
            run.report(f"{plural(len(found), 'solution')} so far")
    except GaveUp as error:
        if not found:
            raise
        stopped = str(error)
    if not found:
        return Outcome(Status.UNSOLVABLE, reason=f"no {noun} keeps every rule and every clue")
    if all and len(found) == limit:
        stopped = "no more fit in memory"
    return _with_objective(_outcome(tuple(found), stopped, unique, all), stopped, run)


def _outcome(found: tuple[S, ...], stopped: str, unique: bool, all: bool) -> Outcome[S]:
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


def _with_objective(outcome: Outcome[S], stopped: str, run: Run) -> Outcome[S]:
    for aim, (bound, flag, best) in _AIMS.items():
        if (reached := run.stats.get(aim)) is not None:
            reason = "; ".join(filter(None, [f"the {best} {aim} is {reached}", outcome.reason]))
            if not (is_proved := reached == run.stats[bound]):
                reason = f"{stopped}, so {reached} is not proved to be the {best} {aim}"
            facts = {**outcome.facts, aim: reached, flag: is_proved}
            return outcome._replace(facts=facts, reason=reason)
    return outcome
