"""Hints, explanations and grades."""

from collections.abc import Callable, Iterator, Sequence
from typing import Concatenate, Generic, NamedTuple

from unpuzzle.core.advice import Advice
from unpuzzle.core.puzzle import P
from unpuzzle.core.run import Run


class Advisor(NamedTuple, Generic[P]):
    #: At least one hint, each taking the earlier ones as followed.
    hints: Callable[Concatenate[P, Run, ...], Iterator[Advice]] | None = None
    #: Whether each of them has a `picture`.
    pictures_hints: bool = False
    #: More on an unsolvable puzzle than its result's reason.
    explain: Callable[[P, Run], Advice] | None = None
    grade: Callable[[P, Run], Advice] | None = None
    #: From the easiest up. They are also what a setter may be asked for.
    grades: Sequence[str] = ("easy", "medium", "hard")
