"""What layers paint, as SVG elements `[depth, tag, attributes, text]`. A cell is 100 units."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import BORDER, Canvas, point
from unpuzzle.boards.forms.picture import paint_clues
from unpuzzle.boards.lattice import Spot
from unpuzzle.boards.layers import Known, Layers
from unpuzzle.drawing.scene import Label, Lines, Shape, element_of, moved

Json = dict[str, Any]
Painted = list[tuple[int, Shape]]


class Tracing(Canvas):
    """A board's clues, over which a mark can be painted and then lifted off again."""

    def __init__(self, layers: Layers, board: Board) -> None:
        super().__init__(board, layers.form_for(board).first)
        self._layers, self._board = layers, board
        paint_clues(layers, board, self)
        self._looks: dict[str, int] = {}

    def lifted(self, paint: Callable[[Canvas], None]) -> Painted:
        kept = self._shapes, self._dark, self._labelled
        self._shapes, self._dark, self._labelled = [], {*self._dark}, {*self._labelled}
        paint(self)
        painted = self._shapes
        self._shapes, self._dark, self._labelled = kept
        return painted

    def showing(self, known: Known) -> Painted:
        def paint(canvas: Canvas) -> None:
            for layer, facts in self._layers.each_answer(known):
                layer.paint(self._board, facts, canvas)

        return self.lifted(paint)

    def look(self, painted: Painted, spot: Spot = (0, 0)) -> int:
        """The number of these shapes in `looks`, where they stand round the origin."""
        x, y = point(spot)
        shapes = elements((depth, moved(shape, -x, -y)) for depth, shape in painted)
        return self._looks.setdefault(json.dumps(shapes), len(self._looks))

    @property
    def looks(self) -> list[Any]:
        return list(map(json.loads, self._looks))

    def picture(self) -> Json:
        """Each label says which spot it belongs to, so that it can be greyed out."""
        left, top = self._left - BORDER, self._top - BORDER
        box = left, top, self._right + BORDER - left, self._bottom + BORDER - top
        shapes = []
        for depth, shape in self._shapes:
            for element in elements([(depth, self._legible(shape))]):
                if isinstance(shape, Label):
                    element[2]["data-at"] = "{},{}".format(*self._spot_of(shape))
                shapes.append(element)
        return {
            "width": self._board.width,
            "height": self._board.height,
            "first": self._first,
            "box": [round(100 * each) for each in box],
            "shapes": shapes,
        }

    def _spot_of(self, label: Label) -> Spot:
        """A corner, or else a cell. All that stands in a margin counts as next to the grid."""
        x, y = label.centre
        if x % 1 == y % 1 == 0:
            return int(2 * y), int(2 * x)
        row, column = min(y // 1, self._board.height), min(x // 1, self._board.width)
        return 2 * int(max(row, -1)) + 1, 2 * int(max(column, -1)) + 1


def elements(painted: Iterable[tuple[int, Shape]]) -> list[list[Any]]:
    return [
        [depth, *element_of(shape)]
        for depth, shape in painted
        if not isinstance(shape, Lines) or shape.paths
    ]
