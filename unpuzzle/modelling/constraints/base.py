"""What every constraint can do, and what the back ends ask of it."""

from collections.abc import Hashable, Iterable, Set
from typing import TYPE_CHECKING

from unpuzzle.base.errors import UsageError

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model
    from unpuzzle.modelling.printing import Notation
    from unpuzzle.modelling.values import Values


class Constraint:
    """A subclass gives `holds` and `decompose`. The rest is optional."""

    rule: str = ""
    #: The thing on the page that it comes from, in terms of which hints and conflicts are given.
    clue: Hashable = None
    #: The place that it is about, if that is no clue.
    about: Hashable = None
    #: It need not hold if one of these literals is true.
    unless: tuple[int, ...] = ()
    #: Another rule, without which this one is dropped too.
    part_of: str | None = None

    def holds(self, value: "Values") -> bool:
        """Its meaning: whether a full assignment keeps it. The checker is this and nothing else."""
        raise UsageError(f"{type(self).__name__} needs a method holds(self, value)")

    def decompose(self, model: "Model") -> None:
        """Add the same in simpler constraints. New variables are no part of any answer."""
        raise UsageError(f"{type(self).__name__} needs a method decompose(self, model)")

    def culprits(self, value: "Values") -> Iterable[int]:
        """The literals at which an assignment breaks it, the most telling first."""
        return ()

    def forced(self, known: Set[int]) -> Iterable[int]:
        """Literals that follow at a glance from those known, which makes a formula smaller."""
        return ()

    def text(self, say: "Notation") -> str:
        return type(self).__name__


class Defining(Constraint):
    """It has variables whose values follow from those of the others, so an answer omits them."""

    def implied(self, value: "Values") -> Iterable[int]:
        """Those of its own variables that are true."""
        raise NotImplementedError


class Deferrable(Constraint):
    """Its decomposition is large, so an engine that gets a second round may put it off."""

    def begin(self, model: "Model") -> None:
        """Add what is cheap to say at once. `decompose` adds the rest."""

    def cut(self, model: "Model", true: Set[int]) -> int:
        """Add clauses that rule out each fault of this assignment, and say how many it had."""
        raise NotImplementedError

    def may_hold(self, known: Set[int]) -> bool:
        """False if these literals already break it."""
        return True
