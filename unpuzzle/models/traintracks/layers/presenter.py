"""The facts of a Train Tracks model, in the words and the shapes of its layers."""

from unpuzzle.boards.lattice import Cell, Spot
from unpuzzle.drawing.scene import Scene
from unpuzzle.genre.presenter import OnBoard
from unpuzzle.modelling.model import Model
from unpuzzle.models.traintracks.layers.board import LAYERS, board_of, place_of
from unpuzzle.models.traintracks.puzzle import Clue
from unpuzzle.reasoning.steps.presenter import View


class OnRails(OnBoard):
    def __init__(self, model: Model) -> None:
        super().__init__(LAYERS, model)
        self.board = board_of(model.puzzle)

    def marked(self, view: View) -> list[Spot]:
        places = [place_of(thing) if isinstance(thing, Clue) else thing for thing in view.things]
        return super().marked(view._replace(things=places))

    def scene(self, view: View) -> Scene:
        """An end at the top or on the right pushes the counts from where their rings would be."""
        is_pushed = any(end.side in "NE" for end in self.board.ends)
        return super().scene(_with_lines_for_counts(view) if is_pushed else view)

    def area(self, view: View) -> list[Cell]:
        return super().area(_with_lines_for_counts(view))


def _with_lines_for_counts(view: View) -> View:
    things = [t[:2] if isinstance(t, Clue) and t.what != "cell" else t for t in view.things]
    return view._replace(things=things)
