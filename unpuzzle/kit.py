"""What a package needs to add its own kind of puzzle."""

from unpuzzle.base.errors import GaveUp, InputError
from unpuzzle.core.engine import Engine
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.options import Option
from unpuzzle.core.parts.exchange import CnfCodec, Encoding
from unpuzzle.core.run import Run
from unpuzzle.drawing.style import Style
from unpuzzle.encoders.cardinality import at_most_one, exactly
from unpuzzle.grids.kind import grid_kind
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.modelling.grids import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Cell, Grid
from unpuzzle.modelling.model import Answer, Model
from unpuzzle.solvers.sat import SatSolver
from unpuzzle.text.documents import Document, Syntax

__all__ = [
    "DIRECTIONS",
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "Answer",
    "Cell",
    "Cnf",
    "CnfCodec",
    "Document",
    "Encoding",
    "Engine",
    "GaveUp",
    "Grid",
    "InputError",
    "Kind",
    "Lazy",
    "Model",
    "Name",
    "Option",
    "Run",
    "SatSolver",
    "Style",
    "Syntax",
    "at_most_one",
    "exactly",
    "grid_kind",
]
