"""Where no supposition goes wrong by itself, a SAT solver finds a small unsatisfiable core."""

from collections import defaultdict
from collections.abc import Hashable, Sequence, Set
from contextlib import suppress

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.clues import ClueSolver
from unpuzzle.reasoning.steps.propagation import Reason
from unpuzzle.reasoning.steps.suppositions import citation

#: How many literals are tried, the conflicts allowed for each, and how many cores are compared.
#: What follows almost at once is looked for first, since a person can follow it too.
_ROUNDS = (60, 20, 8), (30, 500, 3), (None, None, 1)
#: So many constraints of a core are tested for whether it needs them, with so many conflicts each.
_TESTS, _TEST_CONFLICTS = 40, 100


class CoreFinder(ClueSolver):
    def __init__(self, parted: Model, run: Run) -> None:
        super().__init__(parted, run, citation)
        self._parts = defaultdict[Hashable, list[int]](list)
        for index, part in enumerate(parted.constraints):
            self._parts[citation(part)].append(index)
        self._told: set[int] = set()
        #: The doubts that some solution makes true.
        self._possible: set[int] = set()

    def refute_one(self, doubts: Sequence[int], given: Set[int]) -> Reason | None:
        """The reason against one of these literals, or None if each is true in some solution."""
        self.cnf.clauses += zip(given - self._told)
        self._told |= given
        for most, conflicts, enough in _ROUNDS:
            found = []
            for doubt in [each for each in doubts if each not in self._possible][:most]:
                with suppress(OverBudget):
                    if (core := self._core_against(doubt, doubts, conflicts)) is not None:
                        found.append((len(core), doubt, core))
                if len(found) == enough:
                    break
            if found:
                _, doubt, core = min(found, key=lambda each: each[0])
                core = self._smaller(core, doubt)
                parts = tuple(sorted(index for key in core for index in self._parts[key]))
                return Reason(parts or (0,), [-doubt], max(len(core), 2))
        return None

    def _core_against(
        self, doubt: int, doubts: Sequence[int], conflicts: int | None
    ) -> list[Hashable] | None:
        if doubt in self._possible:
            return None
        if (true := self.keeping(self._switches, [doubt], conflicts)) is not None:
            self._possible.update(each for each in doubts if (abs(each) in true) == (each > 0))
            return None
        core = self.core()
        return [key for key, switch in self._switches.items() if switch in core]

    def _smaller(self, core: list[Hashable], doubt: int) -> list[Hashable]:
        for key in core[::-1][:_TESTS]:
            with suppress(OverBudget):
                rest = [other for other in core if other != key]
                if (
                    key in core
                    and (smaller := self.conflict(rest, [doubt], _TEST_CONFLICTS)) is not None
                ):
                    core = smaller
        return core
