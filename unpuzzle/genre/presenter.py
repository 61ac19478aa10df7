"""A genre's facts and advice in the words and the shapes of its layers."""

from collections.abc import Iterable
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import drawn, picture
from unpuzzle.boards.lattice import Cell, Spot
from unpuzzle.boards.layers import Layers, is_cell
from unpuzzle.core.lazy import Lazy
from unpuzzle.drawing.scene import Scene
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.steps.presenter import Presenter, View

_ADDED_TO = Lazy("unpuzzle.genre.photo.overlay:added_to")


class OnBoard(Presenter):
    """A variable that someone has added, and that no layer owns, is called by its name."""

    draws = True

    def __init__(self, layers: Layers, model: Model) -> None:
        super().__init__(model)
        self.layers, self.board = layers, model.puzzle

    def where(self, fact: Name) -> str:
        layer = self.layers.owner(fact)
        return layer.where(self.board, fact) if layer else super().where(fact)

    def say(self, fact: Name, value: bool) -> str:
        layer = self.layers.owner(fact)
        return layer.say(self.board, fact, value) if layer else super().say(fact, value)

    def printed(self) -> Iterable[Name]:
        return [fact for layer in self.layers.answers for fact in layer.printed(self.board)]

    def drawing(self, view: View, style: Style) -> str:
        return drawn.draw(self.layers, self.board, view.known, style, self.marked(view))

    def scene(self, view: View) -> Scene:
        return picture.scene(
            self.layers, self.board, view.known, self.marked(view), self.area(view)
        )

    def picture(self, view: View, format: str) -> bytes:
        if format == "png" and (photo := self.board.photo):
            return bytes(_ADDED_TO(photo, self.layers, self.board, self.scene(view)))
        return super().picture(view, format)

    def marked(self, view: View) -> list[Spot]:
        """The clues that it cites and the facts that it points at, or else all that it is about."""
        layers, board = self.layers, self.board
        spots = [s for thing in view.things for c in layers.clues for s in c.spots(board, thing)]
        spots += [layer.spot(board, fact) for fact in view.facts if (layer := layers.owner(fact))]
        return spots or [spot for thing in view.things for spot in layers.spots(board, thing)]

    def area(self, view: View) -> list[Cell]:
        return [cell for thing in view.things for cell in _cells_of(self.board, thing)]


def _cells_of(board: Board, thing: Any) -> Iterable[Cell]:
    cells = [thing] if is_cell(thing) else thing if isinstance(thing, tuple) else ()
    if len(cells) == 2 and cells[0] in ("row", "column"):
        return board.line(thing)
    return cells if all(is_cell(cell) and cell in board for cell in cells) else ()
