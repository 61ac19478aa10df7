"""Marking a solution that is a list of finds, and so can be right as far as it goes."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple

from unpuzzle.core.outcome import Judgement
from unpuzzle.core.puzzle import P, S


class Marking(NamedTuple, Generic[P, S]):
    #: For a person's lines, in place of `Kind.read_solution` and `Kind.check`.
    judge: Callable[[P, Sequence[str]], Judgement]
    #: What is wrong with a claim that `Kind.check` cannot see, such as that nothing was left out.
    audit: Callable[[P, S], str | None]
    #: What all right solutions of a puzzle have in common, so that engines must agree on it.
    gist: Callable[[S], Hashable]
