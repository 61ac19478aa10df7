"""The `dfs` engine: propagate, guess, and backtrack. It learns nothing from a dead end."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from unpuzzle.core.run import Run
from unpuzzle.modelling.constraints import (
    Clause,
    Connected,
    Constraint,
    Count,
    Route,
    components,
)
from unpuzzle.modelling.model import Model


class _Tally:
    """A count in progress. `allowed` has a bit for each number of true literals that will do."""

    def __init__(self, literals: Sequence[int], allowed: Iterable[int]) -> None:
        self.literals = literals
        self.allowed = sum(1 << number for number in allowed)
        self.held, self.open = 0, len(literals)


def _tallies(constraint: Constraint) -> Iterator[_Tally]:
    """All that is local in a constraint, as counts."""
    if isinstance(constraint, Clause):
        yield _Tally(constraint.literals, range(1, len(constraint.literals) + 1))
    elif isinstance(constraint, Count):
        yield _Tally(constraint.literals, constraint.allowed)
    elif isinstance(constraint, Route):
        visits = constraint.edges.visits
        for wanted in [[visits[end]] for end in constraint.ends] or [list(visits.values())]:
            yield _Tally(wanted, range(1, len(wanted) + 1))
        for node, around in constraint.edges.at.items():
            edges, degree = list(around.values()), constraint.degree(node)
            yield _Tally(edges, {0, degree})
            yield _Tally([*edges, *[-visits[node]] * degree], [degree])
            yield from (_Tally([-edge, visits[node]], [1, 2]) for edge in edges)


class Search:
    def __init__(self, model: Model, run: Run) -> None:
        self._run = run
        self._tallies = [tally for c in model.constraints for tally in _tallies(c)]
        self._wholes = model.wholes
        self._holding: dict[int, list[_Tally]] = {v: [] for v in range(-model.size, model.size + 1)}
        for tally in self._tallies:
            for literal in tally.literals:
                self._holding[literal].append(tally)
        self._order = list(dict.fromkeys([*model.answer_variables(), *range(1, model.size + 1)]))
        self._answers = len(model.answer_variables())
        #: The literals that are true, in the order in which they became so.
        self._trail: dict[int, None] = {}

    def solutions(self, assume: Iterable[int] = ()) -> Iterator[set[int]]:
        run, trail = self._run, self._trail
        #: For each guess whose opposite is still to be tried: its place, and the trail before it.
        guesses: list[tuple[int, int]] = []
        run.count(steps=0)
        for literal in assume:
            self._set(literal)
        is_alive, place = self._propagate(list(self._tallies)), 0
        while True:
            if is_alive:
                place = self._next_open(place)
            if is_alive and place == len(self._order):
                yield {literal for literal in trail if literal > 0}
                # Other values of the auxiliary variables would give the same answer.
                guesses, is_alive = [guess for guess in guesses if guess[0] < self._answers], False
            if is_alive:
                guesses.append((place, len(trail)))
                literal = self._order[place]
            elif guesses:
                place, length = guesses.pop()
                self._undo_to(length)
                literal = -self._order[place]
            else:
                return
            run.stats["steps"] += 1
            run.check_time()
            is_alive = self._propagate(self._set(literal))

    def _next_open(self, place: int) -> int:
        order, trail = self._order, self._trail
        while place < len(order) and (order[place] in trail or -order[place] in trail):
            place += 1
        return place

    def _set(self, literal: int) -> list[_Tally]:
        """Make a literal true, and give the tallies that this changes."""
        self._trail[literal] = None
        for tally in self._holding[literal]:
            tally.held += 1
        for tally in (changed := self._holding[literal] + self._holding[-literal]):
            tally.open -= 1
        return changed

    def _undo_to(self, length: int) -> None:
        while len(self._trail) > length:
            literal, _ = self._trail.popitem()
            for tally in self._holding[literal]:
                tally.held -= 1
            for tally in self._holding[literal] + self._holding[-literal]:
                tally.open += 1

    def _propagate(self, changed: list[_Tally]) -> bool:
        """Set whatever the counts force, and say whether a solution is still possible."""
        trail = self._trail
        while changed:
            tally = changed.pop()
            # A bit for each number of open literals that could still become true.
            ways = tally.allowed >> tally.held & (2 << tally.open) - 1
            if not ways:
                return False
            if tally.open and ways in (1, 1 << tally.open):
                for literal in tally.literals:
                    if literal not in trail and -literal not in trail:
                        changed += self._set(-literal if ways == 1 else literal)
        return all(map(self._can_be_one_piece, self._wholes))

    def _can_be_one_piece(self, constraint: Route | Connected) -> bool:
        """Whether the nodes in use can reach each other by what is not ruled out."""
        trail = self._trail
        nodes: Mapping[Any, int]
        graph: Mapping[Any, Iterable[Any]]
        if isinstance(constraint, Route):
            nodes, at = constraint.edges.visits, constraint.edges.at
            graph = {a: [b for b, edge in at[a].items() if -edge not in trail] for a in at}
        else:
            nodes, graph = constraint.nodes, constraint.graph
        possible = {node for node, used in nodes.items() if -used not in trail}
        return len(components((n for n in nodes if nodes[n] in trail), graph, possible)) < 2


def solutions(model: Model, run: Run, limit: int) -> Iterator[set[int]]:
    with run.building():
        search = Search(model, run)
    return islice(search.solutions(), limit)
