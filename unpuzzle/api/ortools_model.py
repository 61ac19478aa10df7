"""A model as an OR-Tools `CpModel`, for those who want to go on in OR-Tools' own terms."""

from collections.abc import Callable, Set
from typing import Any

from ortools.sat.python import cp_model

from unpuzzle.base.errors import SolverError
from unpuzzle.encoders.cpsat import Proto
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Edges, Integers
from unpuzzle.solvers.cpsat import load


class _EitherWay(dict[tuple[Any, Any], cp_model.IntVar]):
    def __missing__(self, edge: tuple[Any, Any]) -> cp_model.IntVar:
        if edge[::-1] not in self:
            raise KeyError(edge)
        return self[edge[1], edge[0]]


class OrToolsModel(cp_model.CpModel):
    """Each family of variables is an attribute, such as `track[cell]`."""

    def __init__(self, model: Model, read: Callable[[Set[Name]], Any]) -> None:
        super().__init__()
        load(self.proto, str(proto := Proto(model, named=True)))
        self.puzzle = model.puzzle
        self._answer_names = model.names()
        self._read = read
        for word, family in model.families.items():
            if isinstance(family, Integers):
                wholes = (proto.whole(variable.integer)[0] - 1 for variable in family.values())
                theirs = map(self.get_int_var_from_proto_index, wholes)
            else:
                theirs = map(self.get_bool_var_from_proto_index, (v - 1 for v in family.indices))
            variables = dict(zip(family, theirs, strict=True))
            setattr(self, word, _EitherWay(variables) if isinstance(family, Edges) else variables)

    def decode(self, solver: cp_model.CpSolver) -> Any:
        """The checked solution in a solver's values."""
        if not (values := list(solver.response_proto.solution)):
            raise SolverError("the solver found no solution to decode")
        return self._read({name for name, v in self._answer_names.items() if values[v - 1]})
