"""The board as a networkx graph, and as the flat arrays that the searches walk."""

from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from unpuzzle.encoders.dawg import Array
from unpuzzle.models.boggle.puzzle import BLOCKED, Grid, Puzzle, Shape

if TYPE_CHECKING:
    import networkx as nx


class Adjacency(NamedTuple):
    """The tiles that follow tile t are `neighbours[starts[t] : starts[t + 1]]`."""

    starts: Array
    neighbours: Array

    def of(self, tile: int) -> list[int]:
        following: list[int] = self.neighbours[self.starts[tile] : self.starts[tile + 1]].tolist()
        return following


def graph_of(shape: Shape) -> "nx.Graph[Any]":
    import networkx as nx

    graph: nx.Graph[Any]
    if isinstance(shape, Grid):
        graph = nx.grid_2d_graph(shape.height, shape.width, periodic=shape.wrap)
        corners = [
            (r, c, (r + 1, c + side)) for r, c in graph for side in (-1, 1) if shape.diagonals
        ]
        for row, col, (down, across) in corners:
            other = (down % shape.height, across % shape.width) if shape.wrap else (down, across)
            if other in graph and other != (row, col):
                graph.add_edge((row, col), other)
        return graph
    symmetric = all((second, first) in shape.arcs for first, second in shape.arcs)
    graph = nx.Graph() if symmetric else nx.DiGraph()
    graph.add_nodes_from(shape.nodes)
    graph.add_edges_from((shape.nodes[a], shape.nodes[b]) for a, b in sorted(shape.arcs))
    return graph


@lru_cache(maxsize=8)
def adjacency_of(shape: Shape) -> Adjacency:
    if isinstance(shape, Grid):
        return grid_adjacency(shape)
    return graph_adjacency(graph_of(shape))


def graph_adjacency(graph: "nx.Graph[Any]") -> Adjacency:
    numbers = {node: number for number, node in enumerate(graph)}
    rows = [sorted(map(numbers.__getitem__, others)) for _, others in graph.adjacency()]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.uint32)
    return Adjacency(starts, np.fromiter(chain.from_iterable(rows), dtype=np.uint32))


def grid_adjacency(grid: Grid) -> Adjacency:
    """What `graph_adjacency(graph_of(grid))` gives. networkx is slower to import than this."""
    cells = grid.height * grid.width
    numbers = np.arange(cells, dtype=np.uint32).reshape(grid.height, grid.width)
    framed = np.pad(numbers, 1, "wrap") if grid.wrap else np.pad(numbers, 1, constant_values=cells)
    shifts = [(r, c) for r in range(3) for c in range(3) if grid.diagonals or 1 in (r, c)]
    around = np.stack([framed[r:, c:][: grid.height, : grid.width].ravel() for r, c in shifts], 1)
    if grid.wrap:
        around.sort(axis=1)
    kept = (around != cells) & (around != numbers.reshape(-1, 1))
    kept[:, 1:] &= around[:, 1:] != around[:, :-1]  # A narrow grid wraps onto the same cell twice.
    starts = np.zeros(cells + 1, dtype=np.uint32)
    np.cumsum(kept.sum(axis=1, dtype=np.uint8), dtype=np.uint32, out=starts[1:])
    return Adjacency(starts, around[kept])


def export(puzzle: Puzzle) -> str:
    """GraphML, with each node's `tile`, and on a grid its `row` and `column`."""
    import networkx as nx

    graph = graph_of(puzzle.shape)
    for place, tile in zip(list(graph), puzzle.tiles, strict=True):
        graph.nodes[place]["tile"] = tile
        if isinstance(puzzle.shape, Grid):
            graph.nodes[place].update(row=place[0], column=place[1])
        if tile == BLOCKED:
            graph.remove_node(place)
    graph.graph["name"] = puzzle.name
    lines = nx.generate_graphml(graph)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])
