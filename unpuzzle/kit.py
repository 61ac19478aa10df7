"""What a package needs to add its own kind of puzzle."""

from unpuzzle.base.errors import GaveUp, InputError
from unpuzzle.core.kind import CnfCodec, Encoding, Engine, Kind, Lazy, Option
from unpuzzle.core.run import Run
from unpuzzle.drawing.style import Style
from unpuzzle.encoders.cardinality import at_most_one, exactly
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.solvers.sat import SatSolver
from unpuzzle.text.documents import Document, Syntax

__all__ = [
    "Cnf",
    "CnfCodec",
    "Document",
    "Encoding",
    "Engine",
    "GaveUp",
    "InputError",
    "Kind",
    "Lazy",
    "Name",
    "Option",
    "Run",
    "SatSolver",
    "Style",
    "Syntax",
    "at_most_one",
    "exactly",
]
