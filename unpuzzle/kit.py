"""What a file or a package needs to add its own genre, constraint or kind of puzzle."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unpuzzle.base.errors import GaveUp, InputError
    from unpuzzle.boards.answers.digits import Digits
    from unpuzzle.boards.answers.lines import Fences, Lines
    from unpuzzle.boards.answers.marks import Marks, Shading
    from unpuzzle.boards.board import Board
    from unpuzzle.boards.clues.boxes import Boxes
    from unpuzzle.boards.clues.cells import CellClues
    from unpuzzle.boards.clues.numbers import Numbers
    from unpuzzle.boards.clues.rooms import RoomNumbers, Rooms
    from unpuzzle.boards.clues.runs import RunLengths
    from unpuzzle.boards.clues.settings import Diagonals, Setting
    from unpuzzle.boards.clues.sums import Sums
    from unpuzzle.boards.clues.symbols import Symbols
    from unpuzzle.boards.lattice import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Cell
    from unpuzzle.boards.text.spellings import SMALL_NUMBERS
    from unpuzzle.core.engine import Engine
    from unpuzzle.core.kind import Kind
    from unpuzzle.core.lazy import Lazy
    from unpuzzle.core.options import Option
    from unpuzzle.core.parts.exchange import CnfCodec, Encoding
    from unpuzzle.core.run import Run
    from unpuzzle.drawing.style import Style
    from unpuzzle.encoders.cardinality import at_most_one, exactly
    from unpuzzle.genre.kind import genre
    from unpuzzle.genre.plain import grid_kind
    from unpuzzle.genre.stated import puzzle
    from unpuzzle.modelling.cnf import Cnf, Name
    from unpuzzle.modelling.constraints.base import Constraint
    from unpuzzle.modelling.expressions import all_of, any_of
    from unpuzzle.modelling.model import Model
    from unpuzzle.modelling.values import Answer, Values
    from unpuzzle.modelling.variables import Booleans, Edges, Integers
    from unpuzzle.solvers.sat import SatSolver
    from unpuzzle.text.documents import Document, Syntax

    #: What the rules of a `grid_kind` are given.
    Grid = Board

__all__ = [
    "DIRECTIONS",
    "DOWN",
    "LEFT",
    "RIGHT",
    "SMALL_NUMBERS",
    "UP",
    "Answer",
    "Board",
    "Booleans",
    "Boxes",
    "Cell",
    "CellClues",
    "Cnf",
    "CnfCodec",
    "Constraint",
    "Diagonals",
    "Digits",
    "Document",
    "Edges",
    "Encoding",
    "Engine",
    "Fences",
    "GaveUp",
    "Grid",
    "InputError",
    "Integers",
    "Kind",
    "Lazy",
    "Lines",
    "Marks",
    "Model",
    "Name",
    "Numbers",
    "Option",
    "RoomNumbers",
    "Rooms",
    "Run",
    "RunLengths",
    "SatSolver",
    "Setting",
    "Shading",
    "Style",
    "Sums",
    "Symbols",
    "Syntax",
    "Values",
    "all_of",
    "any_of",
    "at_most_one",
    "exactly",
    "genre",
    "grid_kind",
    "puzzle",
]

#: Where those names live. Each loads when it is first used, so a genre pays only for its layers.
_HOMES = {
    "base.errors": "GaveUp InputError",
    "boards.answers.digits": "Digits",
    "boards.answers.lines": "Fences Lines",
    "boards.answers.marks": "Marks Shading",
    "boards.board": "Board",
    "boards.clues.boxes": "Boxes",
    "boards.clues.cells": "CellClues",
    "boards.clues.numbers": "Numbers",
    "boards.clues.rooms": "RoomNumbers Rooms",
    "boards.clues.runs": "RunLengths",
    "boards.clues.settings": "Diagonals Setting",
    "boards.clues.sums": "Sums",
    "boards.clues.symbols": "Symbols",
    "boards.lattice": "DIRECTIONS DOWN LEFT RIGHT UP Cell",
    "boards.text.spellings": "SMALL_NUMBERS",
    "core.engine": "Engine",
    "core.kind": "Kind",
    "core.lazy": "Lazy",
    "core.options": "Option",
    "core.parts.exchange": "CnfCodec Encoding",
    "core.run": "Run",
    "drawing.style": "Style",
    "encoders.cardinality": "at_most_one exactly",
    "genre.kind": "genre",
    "genre.plain": "grid_kind",
    "genre.stated": "puzzle",
    "modelling.cnf": "Cnf Name",
    "modelling.constraints.base": "Constraint",
    "modelling.expressions": "all_of any_of",
    "modelling.model": "Model",
    "modelling.values": "Answer Values",
    "modelling.variables": "Booleans Edges Integers",
    "solvers.sat": "SatSolver",
    "text.documents": "Document Syntax",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker would otherwise take any misspelt name.

    def __getattr__(name: str) -> object:
        usual = "Board" if name == "Grid" else name
        for home, names in _HOMES.items():
            if usual in names.split():
                globals()[name] = found = getattr(import_module(f"unpuzzle.{home}"), usual)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
