"""Planning as satisfiability: states, steps of actions between them, and frame axioms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from unpuzzle.base.clock import timed
from unpuzzle.encoders.cardinality import at_most_one, require_any
from unpuzzle.modelling.cnf import Cnf, Name

Fact = TypeVar("Fact", bound=Hashable)
Label = TypeVar("Label", bound=Hashable)


class Action(NamedTuple, Generic[Fact]):
    #: The values that facts must have before it, and the values that it gives them.
    needs: Mapping[Fact, bool]
    sets: Mapping[Fact, bool]


class Timeline(Generic[Fact, Label]):
    """`states[t][fact]` holds at time t, and `steps[t][label]` leads from there to time t + 1.

    Actions that share no fact may share a step, since they can run in any order.
    """

    def __init__(
        self,
        cnf: Cnf,
        facts: Sequence[Fact],
        actions: Mapping[Label, Action[Fact]],
        horizon: int,
        name: Callable[[int, Label], Name] | None = None,
    ) -> None:
        self.cnf = cnf
        self.actions = actions
        self.states = [{fact: cnf.new() for fact in facts} for _ in range(horizon + 1)]
        self.steps = [
            {label: cnf.new(name(time, label) if name else None) for label in actions}
            for time in range(horizon)
        ]
        self._touching: dict[Fact, list[Label]] = defaultdict(list)
        self._setting: dict[tuple[Fact, bool], list[Label]] = defaultdict(list)
        for label, action in actions.items():
            for fact in {**action.needs, **action.sets}:
                self._touching[fact].append(label)
            for effect in action.sets.items():
                self._setting[effect].append(label)
        stages = zip(self.states, self.steps, self.states[1:], strict=False)
        for before, step, after in timed(stages, 1):
            self._actions_do_what_they_say(before, step, after)
            self._nothing_else_changes(before, step, after)
            self._no_two_actions_share_a_fact(step)

    def _actions_do_what_they_say(
        self, before: Mapping[Fact, int], step: Mapping[Label, int], after: Mapping[Fact, int]
    ) -> None:
        for label, taken in step.items():
            for state, values in zip((before, after), self.actions[label], strict=True):
                self.cnf.clauses += [
                    (-taken, state[f] if v else -state[f]) for f, v in values.items()
                ]

    def _nothing_else_changes(
        self, before: Mapping[Fact, int], step: Mapping[Label, int], after: Mapping[Fact, int]
    ) -> None:
        """The frame axioms."""
        for fact, was in before.items():
            self.cnf.add(was, -after[fact], *(step[a] for a in self._setting[fact, True]))
            self.cnf.add(-was, after[fact], *(step[a] for a in self._setting[fact, False]))

    def _no_two_actions_share_a_fact(self, step: Mapping[Label, int]) -> None:
        for labels in self._touching.values():
            at_most_one(self.cnf, [step[label] for label in labels])

    def fix(self, time: int, true: Set[Fact]) -> None:
        """Exactly these facts hold at that time."""
        for fact, variable in self.states[time].items():
            self.cnf.add(variable if fact in true else -variable)

    def no_step_is_idle(self) -> None:
        for step in self.steps:
            require_any(self.cnf, list(step.values()))

    def one_action_a_step(self) -> None:
        self.no_step_is_idle()
        for step in timed(self.steps, 1):
            at_most_one(self.cnf, list(step.values()))

    def no_action_waits(self) -> None:
        """Each action follows one that it shares a fact with.

        Every plan can be brought into this form, so a refutation need not try its other orders.
        """
        for earlier, step in timed(pairwise(self.steps), 1):
            for label, taken in step.items():
                facts: Iterable[Fact] = {**self.actions[label].needs, **self.actions[label].sets}
                causes = {earlier[other] for fact in facts for other in self._touching[fact]}
                self.cnf.add(-taken, *sorted(causes))

    def plan(self, true: Set[int]) -> list[Label]:
        return [label for step in self.steps for label, taken in step.items() if taken in true]
