"""Steps as one hint, in its three strengths and with the JSON that a genre's has."""

from collections.abc import Sequence

from unpuzzle.boards.lattice import Cell
from unpuzzle.core.advice import Advice
from unpuzzle.core.puzzle import as_entries
from unpuzzle.models.traintracks.advice.steps import Step
from unpuzzle.models.traintracks.model import COUNTS_HOLD, GIVENS_STAY
from unpuzzle.models.traintracks.puzzle import Clue
from unpuzzle.reasoning.formulation import STRENGTHS


def facts_of(chain: Sequence[Step]) -> dict[Cell, str]:
    return {cell: fact for step in chain for cell, fact in step.facts.items()}


def clues_of(chain: Sequence[Step]) -> list[Clue]:
    return list(dict.fromkeys(clue for step in chain for clue in step.clues))


def worded(chain: Sequence[Step], strength: str) -> Advice:
    """Each step has a line. A weaker hint keeps the rest to itself, in its JSON too."""
    deductions, clues = [each for step in chain for each in step.deductions], clues_of(chain)
    places = "; then at ".join(dict.fromkeys(each.place for each in deductions))
    whys = (" ".join(f"{each.why}." for each in step.deductions) for step in chain)
    whats = (" ".join(f"{each.why}, so {each.so}." for each in step.deductions) for step in chain)
    strengths = [f"Look at {places}.", "\n".join(whys), "\n".join(whats)]
    del strengths[STRENGTHS.index(strength) + 1 :]

    cited = [(d.rule, d.place) for d in deductions if not (d.line and d.line.name == d.place)]
    cited += [(GIVENS_STAY if clue.what == "cell" else COUNTS_HOLD, str(clue)) for clue in clues]
    data = {
        "rule": chain[-1].rule,
        "facts": as_entries(facts_of(chain)) if strength == STRENGTHS[-1] else [],
        "clues": [clue.to_json() for clue in clues],
        "constraints": [{"rule": rule, "place": place} for rule, place in dict.fromkeys(cited)],
        "strengths": strengths,
    }
    return Advice(strengths[-1], data)
