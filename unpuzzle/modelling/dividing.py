"""The words of a model for regions and shapes."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from unpuzzle.base.clock import timed
from unpuzzle.base.errors import UsageError
from unpuzzle.modelling.arithmetic import Arithmetic, Literal
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.expressions import BoolVar, Number
from unpuzzle.modelling.graphs import Graph, Node, Undirected, check_nodes, components
from unpuzzle.modelling.numbers import Integer
from unpuzzle.modelling.variables import Booleans, Key

if TYPE_CHECKING:
    from unpuzzle.modelling.constraints.regions import Division

#: A condition for each node, or for each edge as a pair of nodes.
Conditions = Mapping[Any, Literal]


class Dividing(Arithmetic):
    def regions(
        self,
        graph: Graph[Node],
        nodes: Conditions | None = None,
        edges: Conditions | None = None,
        anchors: Iterable[Node] | None = None,
        sizes: Mapping[Node, Number | None] | None = None,
        clue: Hashable = None,
        within: Mapping[Node, Iterable[Node]] | None = None,
    ) -> dict[Node, dict[Node, BoolVar]]:
        """The true nodes, or else all nodes, fall into connected regions.

        With `edges`, an edge is true exactly when its ends share a region. With `anchors`, each
        region holds one of them, and keeps to that one's entry in `within`. A node's entry in
        `sizes` is the size of its region, and has the node as its clue. It returns, for each anchor
        and each node in its reach, whether they share a region.
        """
        from unpuzzle.modelling.constraints.pieces import Piece
        from unpuzzle.modelling.constraints.regions import Anchored, Sized

        division = self._division(graph, nodes, edges, clue)
        told = {node: size for node, size in (sizes or {}).items() if size is not None}
        check_nodes(division.graph, told)
        owned: dict[Any, dict[Any, int]] = {}
        if anchors is not None:
            check_nodes(division.graph, listed := dict.fromkeys(anchors))
            fixed = {a: size for a in listed if isinstance(size := told.get(a), int)}
            for anchor in timed(listed, 4):
                most = fixed.get(anchor, len(division.graph))
                room = {*within[anchor]} if within and anchor in within else division.graph
                reach = division.within_reach(anchor, most, listed.keys(), room)
                owned[anchor] = dict(zip(reach, self.new(len(reach)), strict=True))
            self.post(Anchored(division, owned, fixed), clue)
            for anchor, size in fixed.items():
                del told[anchor]
                shown = None if division.links else division.inside
                piece = Piece(division.graph, owned[anchor], [anchor], size, shown)
                self.post(piece, anchor if clue is None else clue)
        if told or anchors is None:
            self.post(Sized(division, {node: self.integer(n) for node, n in told.items()}), clue)
        return {a: {n: BoolVar(v, self._owner) for n, v in owned[a].items()} for a in owned}

    def areas(
        self,
        graph: Graph[Node],
        numbers: Mapping[Node, Number],
        given: Mapping[Node, int | None] | None = None,
        clue: Hashable = None,
    ) -> None:
        """Neighbours with equal numbers share a region, and their number is its size.

        A node's entry in `given` is its number. The node is its clue, or the first of equal
        neighbours is.
        """
        from unpuzzle.modelling.constraints.areas import Areas
        from unpuzzle.modelling.constraints.pieces import Extent

        integers = {node: self.integer(number) for node, number in numbers.items()}
        around = Undirected.of(graph).among(integers)
        told = {node: size for node, size in (given or {}).items() if size is not None}
        check_nodes(around, told)
        having = self._having(integers, {1, 2, 3, *told.values()})
        alike = {a: [b for b in around[a] if told.get(b) == size] for a, size in told.items()}
        for roots in components(told, alike, set(told)):
            size = told[roots[0]]
            self.post(Extent(around, having[size], roots, size), roots[0] if clue is None else clue)
        self.post(Areas(around, integers, having, told.keys()), clue)

    def _having(
        self, integers: Mapping[Any, Integer], values: Iterable[int]
    ) -> dict[int, dict[Any, int]]:
        """For each value, the literal that gives it to each integer that can have it."""
        from unpuzzle.modelling.constraints.areas import Spelt

        having: dict[int, dict[Any, int]] = {value: {} for value in sorted(values)}
        for node, x in integers.items():
            possible = [value for value in having if x.low <= value <= x.high]
            if x.is_binary:
                literals = dict(zip(possible, self.new(len(possible)), strict=True))
                self.always(Spelt(x, literals))
            else:
                literals = {value: x.literals[value - x.low] for value in possible}
            for value, literal in literals.items():
                having[value][node] = literal
        return having

    def placements(
        self,
        word: str,
        shapes: Mapping[Key, Iterable[Hashable]] | Iterable[Key],
        cover: Mapping[Any, Literal] | Iterable[Hashable],
        answer: bool = True,
        clue: Hashable = None,
        about: Hashable = None,
    ) -> Booleans[Key]:
        """A variable for each shape, which is a tuple of places or is mapped to some.

        Each place to `cover` lies in exactly one chosen shape. If a place is mapped to a condition,
        it is covered only when that is true. A shape that reaches any other place is left out.
        """
        from unpuzzle.modelling.constraints.placements import Placements

        places: Any = shapes if isinstance(shapes, Mapping) else {shape: shape for shape in shapes}
        wanted = cover if isinstance(cover, Mapping) else dict.fromkeys(cover, True)
        covered = self._each(wanted)
        fitting = {key: set(held) for key, held in timed(places.items(), 64)}
        fitting = {key: held for key, held in fitting.items() if held <= covered.keys()}
        chosen = self.variables(word, fitting, answer)
        holding: dict[Any, list[int]] = {place: [] for place in covered}
        for literal, held in timed(zip(chosen.indices, fitting.values(), strict=True), 64):
            for place in held:
                holding[place].append(literal)
        self.post(
            Placements(list(zip(covered.values(), holding.values(), strict=True))), clue, about
        )
        return chosen

    def outlined(self, borders: Conditions, shapes: Iterable[Collection[Node]]) -> list[BoolVar]:
        """For each shape, whether borders run all round it, and none within it.

        `borders` has a condition for each two neighbours.
        """
        from unpuzzle.modelling.constraints.outlined import Outlined

        links: dict[Any, list[tuple[Any, int]]] = {}
        for (a, b), border in self._distinct(borders).items():
            links.setdefault(a, []).append((b, border))
            links.setdefault(b, []).append((a, border))
        outlines = [
            [*{-line if b in shape else line for a in shape for b, line in links.get(a, ())}]
            for shape in timed(map(set, shapes), 16)
        ]
        literals = self.new(len(outlines))
        self.always(Outlined(dict(zip(literals, outlines, strict=True))))
        return [BoolVar(literal, self._owner) for literal in literals]

    def shape(
        self,
        places: Conditions,
        shapes: Mapping[Key, Iterable[Collection[Hashable]]],
        clue: Hashable = None,
        about: Hashable = None,
    ) -> dict[Key, BoolVar]:
        """The true places are those of one of the shapes, which are listed by their kinds.

        It returns, for each kind, whether the true places are a shape of that kind.
        """
        from unpuzzle.modelling.constraints.shaped import Shaped

        literals = self._each(places)
        kinds = dict(zip(shapes, self.new(len(shapes)), strict=True))
        fitting: dict[frozenset[Any], list[int]] = {}
        for kind, literal in kinds.items():
            for shape in timed(map(frozenset, shapes[kind])):
                if shape <= literals.keys():
                    fitting.setdefault(shape, []).append(literal)
        self.post(Shaped(literals, fitting, list(kinds.values())), clue, about)
        return {kind: BoolVar(literal, self._owner) for kind, literal in kinds.items()}

    def meet(self, nodes: Conditions, pairs: Iterable[tuple[Any, Any]]) -> BoolVar:
        """Whether both nodes of any of the pairs are true."""
        from unpuzzle.modelling.constraints.meeting import Meeting

        (literal,) = self.new(1)
        self.always(Meeting(literal, [self.literals((nodes[a], nodes[b])) for a, b in pairs]))
        return BoolVar(literal, self._owner)

    def _division(
        self, graph: Any, nodes: Conditions | None, edges: Conditions | None, clue: Hashable
    ) -> "Division":
        """Nodes and edges that have no condition are left out. A true edge needs both its ends."""
        from unpuzzle.modelling.constraints.regions import Division

        around = Undirected.of(graph)
        inside = dict.fromkeys(around, self.truth) if nodes is None else self._each(nodes)
        around = around.among(inside)
        if edges is None:
            return Division(around, inside, None)
        links: dict[Any, dict[Any, int]] = {node: {} for node in inside}
        for (a, b), literal in self._distinct(edges).items():
            check_nodes(around, (a, b))
            links[a][b] = links[b][a] = literal
        if nodes is not None:
            self.post(Clauses([(-e, inside[a]) for a in links for e in links[a].values()]), clue)
        return Division(Undirected((node, list(links[node])) for node in links), inside, links)

    def _each(self, conditions: Conditions) -> dict[Any, int]:
        if not isinstance(conditions, Mapping):
            raise UsageError("a mapping from each node or edge to its condition is needed")
        return dict(zip(conditions, self.literals(conditions.values()), strict=True))

    def _distinct(self, edges: Conditions) -> dict[tuple[Any, Any], int]:
        pairs: dict[tuple[Any, Any], int] = {}
        for edge, literal in self._each(edges).items():
            if not isinstance(edge, tuple) or len(edge) != 2 or edge[0] == edge[1]:
                raise UsageError(f"an edge is a pair of two nodes, unlike {edge!r}")
            if edge[::-1] not in pairs:
                pairs[edge] = literal
            elif pairs[edge[::-1]] != literal:
                raise UsageError(f"the edge {edge!r} has another condition when it is reversed")
        return pairs
