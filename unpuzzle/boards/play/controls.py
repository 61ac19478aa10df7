"""How a finger changes each answer layer, worked out from its variables and from what it paints.

| Its variables | Gesture |
|---|---|
| Integers | "number": choose a cell, and type |
| Booleans on the sides of cells | "stroke": drag from one end to the other |
| Other Booleans | "tap": go through the facts at that spot, and drag to spread the result |
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from unpuzzle.boards.answers.lines import Lines
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import GRID, TEXT, point
from unpuzzle.boards.lattice import Spot, middle_of
from unpuzzle.boards.layers import AnswerLayer, Known
from unpuzzle.boards.play.tracing import Json, Painted, Tracing
from unpuzzle.drawing.scene import Label
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.variables import Family, Integers

_HIGHEST = 999


def key_of(fact: Name) -> str:
    return ",".join(map(str, fact))


def keyed(known: Known) -> dict[str, bool]:
    return {key_of(fact): value for fact, value in known.items()}


class Control:
    """`fixed` is what the clues settle, which a player cannot change."""

    def __init__(
        self,
        layer: AnswerLayer,
        family: Family[Any, Any],
        board: Board,
        fixed: Known,
        tracing: Tracing,
    ) -> None:
        self._layer, self._family, self._board = layer, family, board
        self._fixed, self._tracing = fixed, tracing

    def to_json(self) -> Json:
        own = self._numbers() if isinstance(self._family, Integers) else self._switches()
        return {"word": self._layer.word, **own}

    def _painted(self, known: Known) -> Painted:
        return self._tracing.lifted(partial(self._layer.paint, self._board, known))

    def _switches(self) -> Json:
        at: dict[Spot, list[Name]] = {}
        for fact in self._family.stems:
            if fact not in self._fixed:
                at.setdefault(self._layer.spot(self._board, fact), []).append(fact)
        is_stroke = self._layer.arity >= Lines.arity and all(sum(spot) % 2 for spot in at)
        targets = [self._target(spot, facts, is_stroke) for spot, facts in at.items()]
        return {"gesture": "stroke" if is_stroke else "tap", "targets": targets}

    def _target(self, spot: Spot, facts: Sequence[Name], is_stroke: bool) -> Json:
        """It has a look for each of its facts, and for `none` of them if that is not one again."""
        look = partial(self._tracing.look, spot=spot)
        looks = [look(self._painted({fact: True})) for fact in facts]
        cross: Painted = [(TEXT, Label(point(spot), "×", 0.35, GRID))] * is_stroke
        none = look(self._painted(dict.fromkeys(facts, False)) or cross)
        target: Json = {"spot": spot, "facts": list(map(key_of, facts)), "looks": looks}
        if len(facts) == 1 or none not in looks:
            target["none"] = none
        return target | ({"ends": self._ends(facts[0])} if is_stroke else {})

    def _ends(self, fact: Any) -> list[Spot]:
        if isinstance(self._layer, Lines):
            return self._layer.ends(fact)
        return [middle_of(fact[1:3]), middle_of(fact[3:5])]

    def _numbers(self) -> Json:
        integers = [variable.integer for variable in self._family.values()]
        low = min((integer.low for integer in integers), default=1)
        high = min(max((integer.high for integer in integers), default=1), low + _HIGHEST)
        spots = {stem: self._layer.spot(self._board, (*stem, low)) for stem in self._family.stems}
        given = {fact[:-1] for fact in self._fixed}
        free = {stem: spot for stem, spot in spots.items() if stem not in given}
        return {
            "gesture": "number",
            "low": low,
            "targets": [
                {"spot": spot, "stem": key_of(stem), "is_given": stem in given}
                for stem, spot in spots.items()
            ],
            "looks": [
                self._tracing.look(self._painted({(*stem, number): True}), spot)
                for stem, spot in list(free.items())[:1]
                for number in range(low, high + 1)
            ],
            "seams": list(self._seams(low)),
        }

    def _seams(self, low: int) -> Iterator[Json]:
        """What it paints between two neighbours whose numbers differ, such as a border."""
        word, stems = self._layer.word, set(self._family.stems)
        for down, right in (0, 1), (1, 0):
            for r, c in self._board.cells[:_HIGHEST]:
                pair = (word, r, c, low), (word, r + down, c + right, low + 1)
                if stems.issuperset(fact[:-1] for fact in pair):
                    alone = [shape for fact in pair for shape in self._painted({fact: True})]
                    both = self._painted(dict.fromkeys(pair, True))
                    if seam := [shape for shape in both if shape not in alone]:
                        look = self._tracing.look(seam, middle_of((r, c)))
                        yield {"way": [down, right], "look": look}
                        break
                    if r:  # A printed wall may have stood in the way, but not along a whole row.
                        break
