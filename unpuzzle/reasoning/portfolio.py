"""With no engine named, several take turns.

A turn is measured in conflicts or steps, not in seconds, so the outcome is the same on any machine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.puzzle import S
from unpuzzle.core.run import OverBudget, Run

#: An engine's name, and its search, which has not begun.
Turn = tuple[str, Iterator[S]]


def in_turn(
    turns: Callable[[list[S]], Iterable[Turn[S]]], run: Run, known: Sequence[S] = ()
) -> Iterator[S]:
    """New solutions from the first search that runs to its end, and those found on the way.

    `turns` is given the list of all so far, which grows between one turn and the next.
    """
    for name, search in turns(found := list(known)):
        run.engine, earlier = name, found.copy()
        with suppress(OverBudget):
            for solution in search:
                if solution in earlier:
                    earlier.remove(solution)
                else:
                    found.append(solution)
                    yield solution
            return
        run.check_time()
    raise GaveUp("every engine used up its turn")
