"""Train Tracks on the genres' page, with its own hints and its own checker."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import compress, product
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import STROKES
from unpuzzle.boards.lattice import middle_of
from unpuzzle.boards.layers import ClueLayer, Known, cell_of
from unpuzzle.boards.play.controls import key_of, keyed
from unpuzzle.boards.play.editors import Editor, Tokens
from unpuzzle.boards.play.tracing import Json, Tracing
from unpuzzle.core.run import Run
from unpuzzle.drawing.scene import INK, PEN
from unpuzzle.genre.definition import Genre
from unpuzzle.genre.playing.player import BoardPlayer, pointed
from unpuzzle.genre.recipe import Recipe
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.models.traintracks.advice.hints import hints
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.layers.answers import across
from unpuzzle.models.traintracks.layers.board import LAYERS, board_of, known_of, puzzle_of
from unpuzzle.models.traintracks.layers.clues import Ends
from unpuzzle.models.traintracks.layers.presenter import OnRails
from unpuzzle.models.traintracks.layers.shapes import pencilled, railway
from unpuzzle.models.traintracks.model import rules, track_of
from unpuzzle.models.traintracks.puzzle import (
    GLYPHS,
    SIDES,
    Clue,
    End,
    Puzzle,
    Track,
    beyond,
    piece_of,
)
from unpuzzle.reasoning.mistakes import Mistakes, judged
from unpuzzle.reasoning.steps.presenter import View

_RULES = (
    "Lay one track from A to B, which neither branches nor crosses itself. "
    "Each number counts the pieces in its row or column."
)
#: In the order of a joint's bits.
_ARMS = "NSWE"


class _EndEditor(Editor):
    """An end is set in the margin, beside the cell that it leads to."""

    def _ends(self) -> dict[Any, End]:
        return {middle_of(beyond(*end)): end for end in self.layer.places(self.board)}

    def to_json(self) -> Json:
        return {"gesture": "cycle", "places": list(self._ends()), "tokens": ["A"]}

    def tokens(self) -> Tokens:
        return {middle_of(beyond(*end)): letter for end, letter in self.board.ends.items()}

    def clues(self, tokens: Tokens) -> Any:
        return {end: tokens[spot] for spot, end in self._ends().items() if tokens.get(spot)}


class TrackPlayer(BoardPlayer):
    def __init__(self) -> None:
        """Its rules are in `_model`, so the genre holds only the layers and the words."""
        genre = Genre(
            Puzzle.kind, "", "", LAYERS, lambda: None, _RULES, setting=Recipe(size=(8, 8))
        )
        super().__init__(genre)

    def _board(self, puzzle: Puzzle) -> Board:
        return board_of(puzzle)

    def _puzzle(self, board: Board) -> Puzzle:
        return puzzle_of(board)

    def _model(self, puzzle: Puzzle) -> Model:
        return rules(puzzle)

    def _editor(self, layer: ClueLayer, board: Board) -> Editor:
        return (_EndEditor if isinstance(layer, Ends) else super()._editor)(layer, board)

    def _check(self, puzzle: Puzzle, answer: Answer) -> tuple[str | None, Any]:
        track = track_of(puzzle, answer)
        if any(piece not in GLYPHS for piece in track.pieces.values()):
            return "the track has a loose end or a branch", None
        return broken_rule(puzzle, track), track.rows

    def _fixed(self, puzzle: Puzzle, model: Model) -> Known:
        ends = {("track", *end.cell): True for end in puzzle.ends}
        return {**ends, **super()._fixed(puzzle, model)}

    def _marks(self, puzzle: Puzzle, model: Model, marks: Mapping[str, bool]) -> Known:
        """A cell that rails reach holds track, unless the player says otherwise."""
        known = super()._marks(puzzle, model, marks)
        laid = (f for f, value in {**known, **self._fixed(puzzle, model)}.items() if value)
        cells = (cell for fact in laid if fact[0] == "joined" for cell in (fact[1:3], fact[3:]))
        return {**{("track", *cell): True for cell in cells}, **known}

    def _controls(self, board: Board, model: Model, fixed: Known, tracing: Tracing) -> list[Json]:
        """Rails are drawn a cell at a time, as a joint of the sides that they cross."""
        rails, cells = super()._controls(board, model, fixed, tracing)
        exits = {across(*end) for end in board.ends}

        @cache
        def look(piece: str) -> int:
            shapes = [*railway({(0, 0): piece}, INK), pencilled({(0, 0): piece}, PEN)]
            return tracing.look([(STROKES, shape) for shape in shapes], middle_of((0, 0)))

        @cache
        def looks(given: frozenset[str]) -> list[int]:
            chosen = product((False, True), repeat=len(_ARMS))
            return [look(piece_of(given.union(compress(_ARMS, arms)))) for arms in chosen]

        def joints(cell: Any) -> list[int]:
            sides = ((side, across(cell, side)) for side in SIDES)
            return looks(frozenset(s for s, fact in sides if fixed.get(fact) or fact in exits))

        free = (cell for cell in board.cells if board.marks.get(cell) not in GLYPHS)
        rails["joints"] = {key_of(middle_of(cell)): joints(cell) for cell in free}
        rails["targets"] = [target | {"looks": [look("")]} for target in rails["targets"]]
        cells["targets"] = [target | {"is_none_first": True} for target in cells["targets"]]
        return [rails, cells]

    def sheet(self, puzzle: Puzzle) -> Json:
        return super().sheet(puzzle) | {"stride": "Next piece"}

    def review(self, puzzle: Puzzle, marks: Mapping[str, bool]) -> Json:
        """A right track from A to B solves it, whatever else is left on the board."""
        model, review = rules(puzzle), super().review(puzzle, marks)
        known = {**self._marks(puzzle, model, marks), **self._fixed(puzzle, model)}
        held = {(r, c) for r, c, mark in _progress(puzzle, known) if mark != "empty"}
        route = _route(puzzle, known)
        if (strays := held - route.pieces.keys()) and not broken_rule(puzzle, route):
            return {
                "finished": review["finished"],
                "solution": route.rows,
                "strays": sorted(map(middle_of, strays)),
                "tidied": keyed(known_of(puzzle, route.pieces)),
            }
        exceeded = [
            line.clue
            for line in puzzle.lines
            if line.pieces is not None and len(held.intersection(line.cells)) > line.pieces
        ]
        broken = OnRails(model).marked(View({}, exceeded))
        return review | {"broken": broken} if broken else review

    def strides(self, puzzle: Puzzle, marks: Mapping[str, bool], run: Run) -> Iterator[Json]:
        return self.steps(puzzle, marks, run, next_piece=True)

    def steps(
        self, puzzle: Puzzle, marks: Mapping[str, bool], run: Run, next_piece: bool = False
    ) -> Iterator[Json]:
        model = rules(puzzle)
        known = {**self._marks(puzzle, model, marks), **self._fixed(puzzle, model)}
        if isinstance(verdict := judged(model, known, run), Mistakes) or verdict is None:
            yield from super().steps(puzzle, marks, run)
            return
        presenter = OnRails(model)
        for hint in hints(puzzle, run, [json.dumps(_progress(puzzle, known))], next_piece):
            told = {(r, c): mark for r, c, mark in hint.data["facts"]}
            clues = [
                Clue(what, tuple(at) if what == "cell" else at, value)
                for what, at, value in hint.data.get("clues", ())
            ]
            changed = list(map(middle_of, told))
            yield {
                "strengths": hint.data.get("strengths", [hint.reason]),
                "facts": keyed(known_of(puzzle, told)),
                "changed": changed,
                **(
                    pointed(presenter, View({}, clues))
                    if clues
                    else {"marked": changed, "area": []}
                ),
            }


def _route(puzzle: Puzzle, known: Known) -> Track:
    """The whole pieces that lead on from A."""
    laid = track_of(puzzle, set(filter(known.get, known)))
    whole = replace(laid, pieces={c: piece for c, piece in laid.pieces.items() if piece in GLYPHS})
    return replace(whole, pieces={c: whole.pieces[c] for c in whole.follow(*puzzle.ends[0])})


def _progress(puzzle: Puzzle, known: Known) -> list[tuple[int, int, str]]:
    """As the hints take it: a mark for each cell."""
    marks = {cell_of(f): "track" if known[f] else "empty" for f in known if f[0] == "track"}
    marks |= track_of(puzzle, set(filter(known.get, known))).pieces
    return [(*cell, mark) for cell, mark in marks.items()]
