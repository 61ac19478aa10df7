"""Unpuzzle states a puzzle declaratively and hands it to an off-the-shelf solver."""

from unpuzzle.api.advising import explain, grade, hint, walkthrough
from unpuzzle.api.exchange import CnfModel, decode, export, to_cnf, to_cpsat, to_model
from unpuzzle.api.proving import prove
from unpuzzle.api.reading import from_graph, load, load_all, parse
from unpuzzle.api.solving import check, solve
from unpuzzle.api.writing import convert, save_booklet, save_picture
from unpuzzle.base.errors import (
    GaveUp,
    Impossible,
    InputError,
    OutputError,
    SolverError,
    StoreError,
    UnpuzzleError,
    UsageError,
)
from unpuzzle.batch.generating import generate
from unpuzzle.batch.parallel import solve_all
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Judgement, Status
from unpuzzle.core.result import Result
from unpuzzle.lab.comparison import Comparison, compare
from unpuzzle.lab.reports import save_report
from unpuzzle.modelling.model import Model
from unpuzzle.store.history import History
from unpuzzle.web.server import serve

__all__ = [
    "Advice",
    "CnfModel",
    "Comparison",
    "GaveUp",
    "History",
    "Impossible",
    "InputError",
    "Judgement",
    "Model",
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
    "explain",
    "export",
    "from_graph",
    "generate",
    "grade",
    "hint",
    "load",
    "load_all",
    "parse",
    "prove",
    "save_booklet",
    "save_picture",
    "save_report",
    "serve",
    "solve",
    "solve_all",
    "to_cnf",
    "to_cpsat",
    "to_model",
    "walkthrough",
]
