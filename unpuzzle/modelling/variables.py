"""Families of Boolean variables. A variable is a number from 1, and `-x` means "not x"."""

from collections.abc import Collection, Hashable, Iterator
from itertools import chain
from typing import Any, TypeVar

from unpuzzle.modelling.cnf import Name

Key = TypeVar("Key", bound=Hashable)
Node = TypeVar("Node", bound=Hashable)


class Variables(dict[Key, int]):
    """A variable for each key. `track[2, 5]` is named ("track", 2, 5)."""

    word: str
    #: Whether they are part of a solution. The others only help to state a rule.
    is_answer: bool

    def named(self) -> Iterator[tuple[Name, int]]:
        """Keys that are not made of whole numbers are named by their order."""
        names: list[Any] = [(self.word, *key) for key in _flattened(self)]
        return zip(names, self.values(), strict=True)


def _flattened(keys: Collection[Any]) -> list[tuple[int, ...]]:
    flat = [key if isinstance(key, tuple) else (key,) for key in keys]
    while (types := set(map(type, chain.from_iterable(flat)))) - {int}:
        if types == {tuple}:
            flat = [sum(key, ()) for key in flat]
        elif any(issubclass(each, tuple) for each in types):
            flat = [sum((p if isinstance(p, tuple) else (p,) for p in key), ()) for key in flat]
        else:
            break
    is_usable = types <= {int} and len(set(flat)) == len(flat)
    return flat if is_usable else [(index,) for index in range(len(flat))]


class Edges(Variables[tuple[Node, Node]]):
    """A variable for each edge of a graph, whose ends may be given in either order."""

    #: Whether the path or the loop passes through a node.
    visits: Variables[Node]
    #: For each node, the variable of its edge to each neighbour.
    at: dict[Node, dict[Node, int]]

    def __missing__(self, edge: tuple[Node, Node]) -> int:
        if edge not in self:
            raise KeyError(edge)
        return self.at[edge[0]][edge[1]]

    def __contains__(self, edge: Any) -> bool:
        return edge[1] in self.at.get(edge[0], ())

    def get(self, edge: Any, default: Any = None) -> Any:
        return self[edge] if edge in self else default  # noqa: SIM401
