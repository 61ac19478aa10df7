"""A model as a formula that stands alone, and the answer in a solver's values."""

from collections.abc import Sequence, Set

from unpuzzle.base.errors import GaveUp, UsageError
from unpuzzle.base.phrases import listed, printable
from unpuzzle.core.parts.exchange import Encoding
from unpuzzle.core.run import Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.modelling.variables import Integers
from unpuzzle.reasoning.search import at_its_best

_SECONDS_FOR_THE_BEST = 60


def encode(model: Model, encoding: str | None, legend: Sequence[str]) -> Encoding:
    """DIMACS has no objective, so the best is found first and stated as a bound."""
    try:
        formula = Formula(best := at_its_best(model, Run(_SECONDS_FOR_THE_BEST)))
    except GaveUp as error:
        raise UsageError(
            f"DIMACS has no objective, and the best could not be stated as a bound, since {error}; "
            "export it as minizinc or cpsat"
        ) from None
    formula.complete(encoding)
    formula.cnf.names = model.names()
    integers = [family for family in model.answer_families if isinstance(family, Integers)]
    notes = [
        *legend,
        *(f"In {family.word}(...), the last number is the value." for family in integers),
        *(
            f"{family.word}_base2(...,i) is bit i of the excess over the lowest value."
            for family in integers
            if family.has_binary
        ),
        "Projected on the named variables, the models are exactly the solutions.",
        f"The rules are: {ascii(printable('; '.join(best.rules)))[1:-1]}.",
    ]
    if formula.encodings:
        ways = listed(sorted(formula.encodings))
        notes.append(f"Separate pieces are ruled out by the {ways} encoding.")
    return Encoding(formula.cnf, notes)


def answer_in(model: Model, true: Set[Name]) -> Answer:
    """From the names of the true variables, among which an integer in binary has only its bits."""
    names = model.names()
    facts = model.answer({names[name] for name in true if name in names})
    return Answer(facts.union(name for name in true if name not in names))
