"""What every constraint can do, and what the back ends ask of it."""

from collections.abc import Hashable, Iterable, Sequence, Set
from typing import TYPE_CHECKING, Protocol

from unpuzzle.base.errors import UsageError

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model
    from unpuzzle.modelling.printing import Notation
    from unpuzzle.modelling.values import Values


class Words(Protocol):
    """With these a constraint explains itself."""

    #: The literals that were known before the step.
    known: Set[int]

    def subject(self, part: "Constraint") -> str | None:
        """Its clue, or what it is about: "the 3 at row 2, column 4"."""

    def is_visible(self, literal: int) -> bool:
        """Whether it is part of the answer. Only then has it a place."""

    def place(self, literal: int) -> str: ...

    def number(self, literal: int) -> int | None:
        """The value that it gives an integer, or denies it, if it is visible and does."""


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
    #: The constraint whose `parts` gave it.
    whole: "Constraint | None" = None
    #: Another part, of which it is the routine half.
    cited_as: "Constraint | None" = None
    #: Whether its parts are many alike, and whether what it forces is mere bookkeeping.
    is_a_list = is_routine = False

    def holds(self, value: "Values") -> bool:
        """Its meaning: whether a full assignment keeps it. The checker is this and nothing else."""
        raise UsageError(f"{type(self).__name__} needs a method holds(self, value)")

    def decompose(self, model: "Model") -> None:
        """Add the same in simpler constraints. New variables are no part of any answer."""
        raise UsageError(f"{type(self).__name__} needs a method decompose(self, model)")

    def culprits(self, value: "Values") -> Iterable[int]:
        """The literals at which an assignment breaks it, the most telling first."""
        return self.scope()

    def forced(self, known: Set[int]) -> Iterable[int]:
        """Literals that follow at a glance from those known, which makes a formula smaller."""
        return ()

    def parts(self) -> Iterable["Constraint"]:
        """The same, as the smallest constraints that a hint should cite."""
        return [self]

    def scope(self) -> Iterable[int]:
        """Literals that show where it is."""
        return ()

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        """Why it alone forces these literals, if it can say more than its rule does."""
        return None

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

    def implied_by(self, known: Set[int]) -> Iterable[tuple[int, Sequence[int]]]:
        """What a person sees it force: each literal, with the known ones from which it follows."""
        return ()

    def wakers(self) -> Iterable[int]:
        """The literals after which `implied_by` may find more."""
        return ()
