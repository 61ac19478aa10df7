"""What all of a model's solutions agree on."""

from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.modelling.variables import Integers
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.engines.sat import ModelSolver


def backbone(model: Model, one: Answer, run: Run) -> dict[Name, bool]:
    """The facts that are true in every solution, and the Booleans that are true in none.

    Each round asks for a solution that differs from `one` in something that is still agreed on.
    """
    agreed = {
        f: False for b in model.answer_families if not isinstance(b, Integers) for f in b.stems
    }
    agreed |= dict.fromkeys(one, True)
    with run.building():
        formula = Formula(model)
    with ModelSolver(formula, run) as solver:
        while agreed:
            run.check_time()
            spelt = ((model.spelling(fact) or (), value) for fact, value in agreed.items())
            formula.add_clauses([[-v if value else v for own, value in spelt for v in own]])
            if (true := solver.solve()) is None:
                break
            other = checked(broken_rule, model, model.answer(true), "sat")
            agreed = {fact: value for fact, value in agreed.items() if (fact in other) == value}
    return agreed
