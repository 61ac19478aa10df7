"""A puzzle's rules as plain data, from which solving, checking and explaining are derived."""

import copy
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Protocol

from unpuzzle.base.arguments import check_type, typed
from unpuzzle.base.display import html_table
from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.modelling.constraints import (
    NO_SEPARATE_LOOP,
    Clause,
    Connected,
    Constraint,
    Count,
    Route,
)
from unpuzzle.modelling.variables import Edges, Key, Node, Variables

#: The names of the answer variables that are true.
Answer = frozenset[Name]

_UNNAMED_RULE = "unnamed"
_WORD = re.compile(r"[A-Za-z][A-Za-z_]*")


class Graph(Protocol[Node]):
    """A networkx graph, or a mapping from each node to its neighbours."""

    def __iter__(self) -> Iterator[Node]: ...

    def __getitem__(self, node: Node, /) -> Iterable[Node]: ...


class Model:
    """Boolean variables, and constraints on them that each belong to a named rule.

    A constraint may carry a clue: any hashable value that stands for the thing on the page that
    it comes from. Conflicts and hints are given as clues.
    """

    kind: ClassVar[str] = "model"

    def __init__(self, puzzle: Any = None) -> None:
        #: The puzzle that it states, if any.
        self.puzzle = puzzle
        self.name: str = puzzle.name if puzzle else "model"
        self.families: dict[str, Variables[Any]] = {}
        self.constraints: list[Constraint] = []
        #: The literals of which as few as possible should be true.
        self.objective: Sequence[int] | None = None
        #: How many variables there are.
        self.size = 0
        #: Puts a clue into words.
        self.describe: Callable[[Any], str] = str
        #: Adds clauses that follow from the rules, and help a solver with a hard puzzle.
        self.lemmas: Callable[[Model, Cnf], None] | None = None
        self._rule = _UNNAMED_RULE

    @typed
    def variables(self, word: str, keys: Iterable[Key], answer: bool = True) -> Variables[Key]:
        """A new variable for each key. With `answer=False` they only help to state a rule."""
        self._adopt(family := Variables[Key](), word, keys, answer)
        return family

    def __getitem__(self, word: str) -> Any:
        if word not in self.families:
            raise unknown_choice("variable", word, self.families)
        return self.families[word]

    @property
    def false(self) -> int:
        """A literal that is never true, to stand for what lies off the grid."""
        if "never" not in self.families:
            self.constraints.append(Clause([-self.variables("never", [0], answer=False)[0]], ""))
        return self.families["never"][0]

    @contextmanager
    def rule(self, name: str) -> Iterator[None]:
        """The constraints that are added in the block belong to this rule."""
        outer, self._rule = self._rule, name
        try:
            yield
        finally:
            self._rule = outer

    def clause(self, *literals: int, clue: Hashable = None) -> None:
        """At least one of the literals is true."""
        self.constraints.append(Clause(self._own(literals), self._rule, clue))

    def implies(self, conditions: int | Iterable[int], result: int, clue: Hashable = None) -> None:
        """If every condition is true, so is the result."""
        listed = self._own([conditions] if isinstance(conditions, int) else conditions)
        self.clause(*(-condition for condition in listed), result, clue=clue)

    def count(
        self, literals: Iterable[int], allowed: int | Iterable[int], clue: Hashable = None
    ) -> None:
        """The number of true literals is this, or one of these."""
        listed = self._own(literals)
        wanted = list(allowed) if isinstance(allowed, Iterable) else [allowed]
        if not all(isinstance(number, int) for number in wanted):
            raise UsageError(f"a count is a whole number or several, unlike {allowed!r}")
        possible = sorted({number for number in wanted if 0 <= number <= len(listed)})
        self.constraints.append(Count(listed, possible, self._rule, clue))

    def at_most(self, literals: Iterable[int], most: int, clue: Hashable = None) -> None:
        check_type("most", most, int)
        self.count(listed := self._own(literals), range(min(most, len(listed)) + 1), clue)

    def at_least(self, literals: Iterable[int], least: int, clue: Hashable = None) -> None:
        check_type("least", least, int)
        self.count(listed := self._own(literals), range(max(least, 0), len(listed) + 1), clue)

    @typed
    def one_path(
        self,
        graph: Graph[Node],
        start: Node,
        end: Node,
        visits: Variables[Any] | None = None,
        word: str = "joined",
    ) -> Edges[Node]:
        """New variables for the graph's edges, of which the true ones lead from start to end."""
        return self._route(graph, (start, end), visits, word)

    @typed
    def one_loop(
        self, graph: Graph[Node], visits: Variables[Any] | None = None, word: str = "joined"
    ) -> Edges[Node]:
        """New variables for the graph's edges, of which the true ones are one closed loop."""
        return self._route(graph, (), visits, word)

    @typed
    def connected(self, graph: Graph[Node], nodes: Mapping[Node, int]) -> None:
        """The nodes whose literals are true hang together. Those without one are left out."""
        self._own(nodes.values())
        around = _undirected(graph)
        _check_in(around, nodes)
        within = {node: list(filter(nodes.__contains__, around[node])) for node in nodes}
        self.constraints.append(Connected(dict(nodes), within, self._rule))

    def minimise(self, literals: Iterable[int]) -> None:
        """Only the answers with the fewest of these literals true are solutions."""
        self.objective = self._own(literals)

    @property
    def rules(self) -> list[str]:
        names = []
        for constraint in self.constraints:
            is_whole = isinstance(constraint, Route) and constraint.in_one_piece
            names += [constraint.rule] + [NO_SEPARATE_LOOP] * is_whole
        return list(filter(None, dict.fromkeys(names)))

    @typed
    def drop(self, rule: str) -> None:
        """Take out a rule. "no separate loop" goes with its path or loop, and can go alone."""
        if rule not in self.rules:
            raise unknown_choice("rule", rule, self.rules)
        self.constraints = [
            c._replace(in_one_piece=False)
            if isinstance(c, Route) and rule == NO_SEPARATE_LOOP
            else c
            for c in self.constraints
            if c.rule != rule or (isinstance(c, Route) and rule == NO_SEPARATE_LOOP)
        ]
        self.lemmas = None  # They may have followed from that rule.

    @property
    def clues(self) -> list[Any]:
        return list(dict.fromkeys(c.clue for c in self.constraints if c.clue is not None))

    @property
    def wholes(self) -> list[Route | Connected]:
        """The constraints that something be in one piece."""
        spanning = [c for c in self.constraints if isinstance(c, (Route, Connected))]
        return [c for c in spanning if isinstance(c, Connected) or c.in_one_piece]

    def names(self, answer_only: bool = True) -> dict[Name, int]:
        families = (f for f in self.families.values() if f.is_answer or not answer_only)
        return dict(pair for family in families for pair in family.named())

    def answer_variables(self) -> list[int]:
        return [v for family in self.families.values() if family.is_answer for v in family.values()]

    def copy(self) -> "Model":
        twin = copy.copy(self)
        twin.families, twin.constraints = dict(self.families), list(self.constraints)
        return twin

    @property
    def dimensions(self) -> str:
        return getattr(self.puzzle, "dimensions", plural(self.size, "variable"))

    def __repr__(self) -> str:
        size = f"{plural(self.size, 'variable')}, {plural(len(self.constraints), 'constraint')}"
        return f"<Model {quoted(self.name)}: {size}, {plural(len(self.rules), 'rule')}>"

    def _repr_html_(self) -> str:
        uses = Counter(constraint.rule for constraint in self.constraints)
        rules = [(rule, uses[rule] or "part of the path or loop") for rule in self.rules]
        families = [(word, len(family)) for word, family in self.families.items()]
        return html_table(["rule", "constraints"], rules) + html_table(
            ["variable", "how many"], families
        )

    def _adopt(self, family: Variables[Key], word: str, keys: Iterable[Key], answer: bool) -> None:
        if word in self.families or not _WORD.fullmatch(word):
            raise UsageError(f"{quoted(word)} is in use, or is not a word of letters and _")
        family.word, family.is_answer = word, answer
        family.update((key, v) for v, key in enumerate(dict.fromkeys(keys), self.size + 1))
        self.families[word] = family
        self.size += len(family)

    def _route(
        self, graph: Graph[Node], ends: Sequence[Node], visits: Variables[Node] | None, word: str
    ) -> Edges[Node]:
        edges, around = Edges[Node](), _undirected(graph)
        _check_in(around, ends)
        if visits is not None and visits.keys() != around.keys():
            raise UsageError("`visits` needs a variable for each node of the graph, and no more")
        place = {node: index for index, node in enumerate(around)}
        pairs = ((a, b) for a in around for b in around[a] if place[a] < place[b])
        self._adopt(edges, word, pairs, answer=True)
        edges.visits = visits or self.variables(f"{word}_visits", around, answer=False)
        edges.at = around
        for (a, b), variable in edges.items():
            around[a][b] = around[b][a] = variable
        self.constraints.append(Route(edges, ends, self._rule))
        return edges

    def _own(self, literals: Iterable[int]) -> Sequence[int]:
        try:
            listed, size = tuple(literals), self.size
        except TypeError as error:
            raise UsageError(f"a list of variables is needed, unlike {literals!r}") from error
        for literal in listed:
            if type(literal) is not int or not (literal and -size <= literal <= size):
                raise UsageError(
                    f"{literal!r} is neither a variable of this model nor its negation"
                )
        return listed


def _undirected(graph: Graph[Node]) -> dict[Node, dict[Node, Any]]:
    around = {node: dict.fromkeys(graph[node]) for node in graph}
    for node, others in list(around.items()):
        others.pop(node, None)
        for other in others:
            if node not in around.get(other, ()):
                around.setdefault(other, {})[node] = None
    return around


def _check_in(graph: Mapping[Node, Any], nodes: Iterable[Node]) -> None:
    for node in nodes:
        if node not in graph:
            raise UsageError(f"{node!r} is not a node of the graph")
