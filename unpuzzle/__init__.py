"""Unpuzzle states a puzzle declaratively and hands it to an off-the-shelf solver."""

from unpuzzle.api.exchange import CnfModel, decode, export, to_cnf, to_cpsat
from unpuzzle.api.proving import prove
from unpuzzle.api.reading import from_graph, load, load_all, parse
from unpuzzle.api.solving import check, solve
from unpuzzle.api.writing import convert, save_picture
from unpuzzle.batch.parallel import solve_all
from unpuzzle.core.errors import (
    InputError,
    OutputError,
    SolverError,
    StoreError,
    UnpuzzleError,
    UsageError,
)
from unpuzzle.core.result import Judgement, Result, Status
from unpuzzle.lab.comparison import Comparison, compare
from unpuzzle.lab.reports import save_report
from unpuzzle.store.history import History

__all__ = [
    "CnfModel",
    "Comparison",
    "History",
    "InputError",
    "Judgement",
    "OutputError",
    "Result",
    "SolverError",
    "Status",
    "StoreError",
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
    "prove",
    "save_picture",
    "save_report",
    "solve",
    "solve_all",
    "to_cnf",
    "to_cpsat",
]
