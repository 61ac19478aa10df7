"""What several constraints force together, found by supposing the opposite until it goes wrong."""

from collections.abc import Hashable, Sequence, Set

from unpuzzle.core.run import Run
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.reasoning.steps.propagation import Propagator, Reason, Supposition


def citation(part: Constraint) -> Hashable:
    """Parts are one to a reader if they have the same rule and the same place."""
    place = part.about if part.clue is None else part.clue
    return (part.rule, id(part.cited_as or part) if place is None else place) if part.rule else None


class Supposer:
    def __init__(
        self, state: Propagator, doubts: Sequence[int], strikes: Set[int], run: Run
    ) -> None:
        """`doubts` are the literals worth supposing: those that a solution makes false."""
        self._state, self._doubts, self._strikes, self._run = state, list(doubts), strikes, run
        self._citations = list(map(citation, state.parts))
        #: How much followed from each supposition that did not go wrong.
        self.reach: dict[int, int] = {}

    def refute(self, literal: int, harmless: set[int] | None = None) -> Reason | None:
        """The reason for its opposite, if it leads to a contradiction."""
        state, start = self._state, len(self._state.trail)
        state.assume(literal, None)
        broken, supposed = state.propagate(), state.trail[start:]
        reason = broken and self._traced(broken, supposed)
        if reason is None and harmless is not None:
            harmless.update(supposed)
            self.reach[literal] = len(supposed)
        state.undo_to(start)
        return reason

    def _traced(self, broken: Reason, supposed: list[int]) -> Reason:
        needed, parts, chain = {-each for each in broken.clause}, {*broken.parts}, []
        for literal in reversed(supposed[1:]):
            if literal in needed and (reason := self._state.reasons[literal]):
                chain.append(literal)
                parts.update(reason.parts)
                needed.update(-other for other in reason.clause if other != literal)
        clause = [-supposed[0], *(-premise for premise in needed.difference(supposed))]
        effort = len({self._citations[part] for part in parts} - {None})
        effort = max(effort, 2 if -supposed[0] in self._strikes else 1)  # It takes pencil marks.
        story = Supposition(supposed[0], chain[::-1], broken.parts[0])
        return Reason(tuple(sorted(parts)), clause, effort, story)

    def sweep(self, enough: float = 0) -> list[tuple[int, int]]:
        """The effort and the literal of each that goes wrong, the easiest last.

        It stops at one whose effort is small `enough`, and the next sweep starts there.
        """
        true, found = self._state.true, []
        self._doubts = [each for each in self._doubts if each not in true and -each not in true]
        # What follows from a supposition that came to rest cannot go wrong either.
        harmless: set[int] = set()
        for place, literal in enumerate(self._doubts):
            if literal not in harmless:
                self._run.check_time()
                if reason := self.refute(literal, harmless):
                    if reason.effort <= enough:
                        self._doubts = self._doubts[place:] + self._doubts[:place]
                        return [(reason.effort, literal)]
                    found.append((reason.effort, literal))
        return sorted(found, key=lambda each: (each[0], abs(each[1])), reverse=True)
