"""From a kind's one statement of its rules, its engines and its CNF."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from typing import Generic

from unpuzzle.core.engine import Engine
from unpuzzle.core.options import Option
from unpuzzle.core.outcome import Outcome
from unpuzzle.core.parts.exchange import CnfCodec, Encoding
from unpuzzle.core.puzzle import P, S
from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning import questions, search

_ENCODING = "How separate pieces are ruled out."
OPTIONS = [
    *questions.OPTIONS,
    Option("encoding", "export", _ENCODING, str, None, ["lfsr", "elimination"]),
]
STRENGTHS = "where", "why", "what"
GRADES = "easy", "medium", "hard", "expert"
_PROGRESS = "Your own marks: a drawing, a token for each cell, or facts in JSON."
HINT_OPTIONS = [
    Option("progress", "hint", _PROGRESS, str, "F", reads_file=True),
    Option("strength", "hint", "Say only where to look, or why too.", str, None, STRENGTHS),
]


@dataclass(frozen=True)
class Formulation(Generic[P, S]):
    model: Callable[[P], Model]
    #: Reads a solution from the facts of an answer.
    solution: Callable[[P, Answer], S]
    size: Callable[[P], int]
    #: What a solution is called.
    noun: str = "answer"
    #: Lines that explain the answer variables to a reader of the CNF.
    legend: Sequence[str] = ()
    #: The engine that starts when none is named.
    first: str = "cpsat"
    #: Engines that are worth a turn on some hard puzzles.
    shortcuts: Mapping[str, search.Shortcut[S]] = field(default_factory=dict)

    @property
    def engines(self) -> dict[str, Engine]:
        cpsat, sat, dfs = (partial(self._alone, name) for name in ("cpsat", "sat", "dfs"))
        engines = {
            "cpsat": Engine("CP-SAT, with a circuit for a path or a loop", cpsat, needs="ortools"),
            "sat": Engine("CNF, with stray pieces cut as they appear", sat, uses_sat=True),
            "dfs": Engine("propagation and backtracking, the baseline", dfs, language="Python"),
        }
        return {self.first: engines[self.first]} | engines

    @property
    def codec(self) -> CnfCodec[P, S]:
        return CnfCodec(self.encode, self._decode)

    def portfolio(self, puzzle: P, run: Run, limit: int, first: str | None = None) -> Iterator[S]:
        plan = search.starting_with(first or self.first, self.shortcuts)
        return self._solutions(plan, puzzle, run, limit)

    def _alone(self, engine: str, puzzle: P, run: Run, limit: int) -> Iterator[S]:
        return self._solutions(search.alone(engine), puzzle, run, limit)

    def _solutions(self, plan: search.Plan, puzzle: P, run: Run, limit: int) -> Iterator[S]:
        with run.building():
            model = self.model(puzzle)

        def read(true: Set[int]) -> S:
            return self.solution(puzzle, model.answer(true))

        yield from search.solutions(model, plan, run, limit, read, self.shortcuts)

    def solve(
        self,
        puzzle: P,
        search: Callable[[P, Run, int], Iterator[S]],
        run: Run,
        unique: bool = False,
        all: bool = False,
    ) -> Outcome[S]:
        size = self.size(puzzle)
        return questions.ask(partial(search, puzzle, run), run, size, self.noun, unique, all)

    def encode(self, puzzle: P, encoding: str | None = None) -> Encoding:
        from unpuzzle.reasoning.exporting import encode

        return encode(self.model(puzzle), encoding, self.legend)

    def _decode(self, puzzle: P, true: Set[Name]) -> S:
        from unpuzzle.reasoning.exporting import answer_in

        return self.solution(puzzle, answer_in(self.model(puzzle), true))
