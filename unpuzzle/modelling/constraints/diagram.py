"""Clauses for a decision diagram: a state that each of a line of choices moves on."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from unpuzzle.base.clock import timed

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model

State = TypeVar("State", bound=Hashable)
#: For each state before a choice: the state after it, for each value that may be chosen.
Layer = dict[State, dict[int, State]]


class TooLarge(Exception):
    """Nothing has been added to the model."""


def follow_diagram(
    model: "Model",
    choices: Sequence[Mapping[int, int]],
    start: State,
    step: Callable[[int, State, int], State | None],
    is_final: Callable[[State], bool],
    most_moves: float = float("inf"),
) -> None:
    """Require that the choices lead from the start to a final state.

    A choice has a literal for each value, of which one is true. `step` takes its place in the line,
    a state and a value, and gives the next state, or None if there is none.
    """
    layers, states = list[Layer[State]](), {start: None}
    for place, values in enumerate(choices):
        if (most_moves := most_moves - len(states) * len(values)) < 0:
            raise TooLarge
        layer: Layer[State] = {
            state: {v: after for v in values if (after := step(place, state, v)) is not None}
            for state in timed(states)
        }
        layers.append(layer)
        states = {after: None for moves in layer.values() for after in moves.values()}
    reached = _literals(model, list(filter(is_final, states)))
    for layer, values in timed(zip(reversed(layers), reversed(choices), strict=True), 4):
        alive = {
            state: onward
            for state, moves in layer.items()
            if (onward := {v: reached[after] for v, after in moves.items() if after in reached})
        }
        reached = _literals(model, list(alive))
        model.add_clauses(_moves(values, {reached[state]: alive[state] for state in alive}))
    model.add_clauses([list(reached.values())])


def _literals(model: "Model", states: Sequence[State]) -> dict[State, int]:
    return dict(zip(states, model.new(len(states)), strict=True))


def _moves(
    values: Mapping[int, int], moves: Mapping[int, Mapping[int, int]]
) -> list[Sequence[int]]:
    """Only a move and its value are needed. The rest lets a solver reason backwards too."""
    clauses: list[Sequence[int]] = []
    sources, entries = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    targets: dict[int, set[int]] = {literal: set() for literal in values.values()}
    for state, onward in moves.items():
        clauses.append((-state, *set(onward.values())))
        if len(onward) < len(values):
            clauses.append((-state, *(values[value] for value in onward)))
        for value, after in onward.items():
            if len(onward) > 1:
                clauses.append((-state, -values[value], after))
            sources[after].add(state)
            entries[after].add(values[value])
            targets[values[value]].add(after)
    clauses += [(-after, *states) for after, states in sources.items()]
    clauses += [(-after, *ways) for after, ways in entries.items() if len(ways) < len(values)]
    clauses += [(-literal, *afters) for literal, afters in targets.items()]
    return clauses
