"""The least cost, by asking for ever cheaper solutions. What is known outlasts an engine's turn."""

from collections.abc import Callable, Iterator, Set

from unpuzzle.core.run import Run
from unpuzzle.modelling.constraints.linear import bounded
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.numbers import assignment
from unpuzzle.modelling.statement import Objective

Search = Callable[[Model, Run, int], Iterator[Set[int]]]


class Optimum:
    """The statistics follow it: `cost` and `lower_bound`, or `value` and `upper_bound`."""

    def __init__(self, model: Model, objective: Objective, run: Run) -> None:
        self._model, self._objective, self._run = model, objective, run
        #: The true variables of the best solution so far, and its cost.
        self.best: Set[int] | None = None
        self.cost = objective.cost.high + 1
        #: No solution costs less.
        self.bound = objective.cost.low

    def pursue(self, search: Search, optimises: bool) -> None:
        """Steps grow while they succeed, but never go past the middle of what is in doubt."""
        stride = 1
        while self.bound < self.cost:
            aim = max(self.cost - stride, (self.bound + self.cost - 1) // 2)
            for true in search(self.costing_at_most(aim, keep_aim=optimises), self._run, 1):
                cost = self._objective.cost.value(assignment(true, self._model.size))
                if cost < self.cost:
                    self.best, self.cost = true, cost
                    self._record()
            self.bound = aim + 1 if self.cost > aim else self.cost if optimises else self.bound
            self._record()
            stride *= 2

    def costing_at_most(self, cost: int, keep_aim: bool = False) -> Model:
        model, linear = self._model.copy(), self._objective.cost
        model.objective = self._objective if keep_aim else None
        if cost < linear.high:
            with model.rule("the answer is the best there is"):
                model.post(bounded(linear, linear.low, cost))
        return model

    def _record(self) -> None:
        if self.best is None:
            return
        if self._objective.is_maximised:
            self._run.stats |= {"value": -self.cost, "upper_bound": -self.bound}
            self._run.report(f"a value of {-self.cost} so far")
        else:
            self._run.stats |= {"cost": self.cost, "lower_bound": self.bound}
            self._run.report(f"a cost of {self.cost} so far")
