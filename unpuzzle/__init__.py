"""Unpuzzle states a puzzle declaratively and hands it to an off-the-shelf solver."""

from unpuzzle.api.exchange import CnfModel, decode, export, to_cnf, to_cpsat
from unpuzzle.api.reading import from_graph, load, load_all, parse
from unpuzzle.api.solving import check, solve
from unpuzzle.api.writing import convert, save_picture
from unpuzzle.core.errors import InputError, OutputError, SolverError, UnpuzzleError, UsageError
from unpuzzle.core.result import Judgement, Result, Status
from unpuzzle.lab.trials import Comparison, compare

__all__ = [
    "CnfModel",
    "Comparison",
    "InputError",
    "Judgement",
    "OutputError",
    "Result",
    "SolverError",
    "Status",
    "UnpuzzleError",
    "UsageError",
    "check",
    "compare",
    "convert",
    "decode",
    "export",
    "from_graph",
    "load",
    "load_all",
    "parse",
    "save_picture",
    "solve",
    "to_cnf",
    "to_cpsat",
]
