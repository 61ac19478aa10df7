"""A genre's answers to the page, all as plain JSON. Marks are keyed as in "shaded,2,5"."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from unpuzzle.base.errors import GaveUp, InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import typed
from unpuzzle.boards.lattice import check_size, middle_of
from unpuzzle.boards.layers import ClueLayer, Known, Layers
from unpuzzle.boards.play.controls import Control, key_of, keyed
from unpuzzle.boards.play.editors import Editor, editor_of, spots_in
from unpuzzle.boards.play.tracing import Json, Tracing, elements
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.genre.definition import Genre
from unpuzzle.genre.playing.judging import Position
from unpuzzle.genre.presenter import OnBoard
from unpuzzle.genre.progress import read_progress
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.modelling.variables import Edges, Integers
from unpuzzle.reasoning import advice, search
from unpuzzle.reasoning.backbone import backbone
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.clues import minimal_conflict
from unpuzzle.reasoning.steps.presenter import View, presenter_of
from unpuzzle.text.documents import Document

#: The longest side that a page offers.
_LONGEST = 30


class BoardPlayer:
    """A kind whose puzzles are not boards overrides the methods that turn one into the other."""

    def __init__(self, genre: Genre) -> None:
        self._genre = genre

    def _board(self, puzzle: Any) -> Board:
        return puzzle  # type: ignore[no-any-return]

    def _puzzle(self, board: Board) -> Any:
        """As it reads back, so that whatever a reader refuses is refused here."""
        layers = self._genre.layers
        data = typed.to_json(layers, board)
        return typed.read(layers, self._genre.bare(board.name), Document(data=data))

    def _model(self, puzzle: Any) -> Model:
        return self._genre.model(puzzle)

    def _layers(self, board: Board) -> Layers:
        return self._genre.layers_of(board)

    def _editor(self, layer: ClueLayer, board: Board) -> Editor:
        return editor_of(layer, board)

    def _check(self, puzzle: Any, answer: Answer) -> tuple[str | None, Any]:
        """The rule that an answer breaks, and the answer as the kind reads one."""
        return self._genre.check(puzzle, answer), {"answer": sorted(answer)}

    def _fixed(self, puzzle: Any, model: Model) -> Known:
        """What the clues show already, and the cells that a clue of their own keeps clear."""
        presenter = _presenter(model)
        printed = set(presenter.printed())
        fixed = {f: True for f in printed if isinstance(model.families.get(f[0]), Integers)}
        names = {variable: name for name, variable in model.names().items()}
        for each in model.constraints:
            for clause in each.clauses if isinstance(each, Clauses) and not each.unless else ():
                fact = names.get(abs(clause[0])) if len(clause) == 1 else None
                if fact and (fact in printed or (clause[0] < 0 and fact[1:] == each.clue)):
                    fixed[fact] = clause[0] > 0
        return fixed

    def _marks(self, puzzle: Any, model: Model, marks: Mapping[str, bool]) -> Known:
        return read_progress(model, [[*_fact(key), value] for key, value in marks.items()])

    def _controls(self, board: Board, model: Model, fixed: Known, tracing: Tracing) -> list[Json]:
        return [
            Control(layer, model[layer.word], board, fixed, tracing).to_json()
            for layer in self._layers(board).answers
        ]

    def sizes(self) -> Json:
        def fits(width: int, height: int) -> bool:
            with suppress(InputError):
                return bool(self._genre.layers.blank(self._genre.bare("", height, width)))
            return False

        sides = [side for side in range(2, _LONGEST + 1) if fits(side, side)]
        return {"sides": sides, "is_square": not fits(4, 6), "usual": self._genre.recipe.size}

    def sheet(self, puzzle: Any) -> Json:
        board, model = self._board(puzzle), self._model(puzzle)
        tracing, fixed = Tracing(self._layers(board), board), self._fixed(puzzle, model)
        return tracing.picture() | {
            "rules": self._genre.prose or self._genre.rules_in_words(puzzle),
            "fixed": keyed(fixed),
            "controls": self._controls(board, model, fixed, tracing),
            "looks": tracing.looks,
        }

    def picture(self, puzzle: Any, run: Run) -> Json:
        board, model = self._board(puzzle), self._model(puzzle)
        tracing, layers = Tracing(self._layers(board), board), self._layers(board)
        known = {fact: False for layer in layers.answers for fact in layer.drawn_when_false(board)}
        for answer in _solutions(model, run, 1):
            known |= dict.fromkeys(answer, True)
        spots = {f: layer.spot(board, f) for f in sorted(known) if (layer := layers.owner(f))}
        upper = {fact: known[fact] for fact, spot in spots.items() if spot[0] <= board.height}
        picture = tracing.picture()
        return picture | {"shapes": picture["shapes"] + elements(tracing.showing(upper))}

    def review(self, puzzle: Any, marks: Mapping[str, bool]) -> Json:
        model = self._model(puzzle)
        position = Position(model, self._fixed(puzzle, model), self._marks(puzzle, model, marks))
        presenter, finished = _presenter(model), position.finished()
        spots = {clue: presenter.marked(View({}, [clue])) for clue in model.clues}
        unfinished = {spot for clue in spots.keys() - set(finished) for spot in spots[clue]}
        review: Json = {"finished": sorted({s for c in finished for s in spots[c]} - unfinished)}
        fault, written = self._check(puzzle, Answer(position.answer))
        if fault is None:
            return review | {"solution": written}
        if position.is_full:
            return review | {"fault": fault, **pointed(presenter, position.fault())}
        return review

    def steps(self, puzzle: Any, marks: Mapping[str, bool], run: Run) -> Iterator[Json]:
        model = self._model(puzzle)
        known = {**self._marks(puzzle, model, marks), **self._fixed(puzzle, model)}
        presenter = _presenter(model)
        stems = (f for each in model.answer_families if isinstance(each, Edges) for f in each.stems)
        by_words = {presenter.say(fact, True): fact for fact in stems}
        for hint in advice.hints(model, run, known):
            view: View = hint.view or View({})
            told = {tuple(fact): value for *fact, value in hint.data.get("facts", ())}
            # To rule out one of a cell's two slashes is to draw the other.
            same = (by_words.get(presenter.say(*each)) for each in told.items())
            facts = keyed(told | {fact: True for fact in same if fact})
            # What it points at would give the last strength away in the first.
            cited = pointed(presenter, view._replace(facts=()))
            yield {
                "is_wrong": bool(hint.data.keys() & {"mistakes", "conflict"}),
                "strengths": hint.data.get("strengths", [_on_the_page(hint)]),
                "facts": facts,
                "mistakes": [key_of(fact) for *fact, _ in hint.data.get("mistakes", ())],
                "changed": presenter.marked(View({}, (), view.facts)),
                **(cited if any(cited.values()) else pointed(presenter, view)),
            }

    def reveal(self, puzzle: Any, run: Run) -> Json | None:
        board = self._board(puzzle)
        false = (fact for a in self._layers(board).answers for fact in a.drawn_when_false(board))
        for answer in _solutions(self._model(puzzle), run, 1):
            return keyed(dict.fromkeys(false, False) | dict.fromkeys(sorted(answer), True))
        return None

    def draft_of(self, puzzle: Any) -> Json:
        return self._drafted(self._board(puzzle))

    def _drafted(self, board: Board) -> Json:
        tokens = {a.key: self._editor(a, board).tokens() for a in self._genre.layers.clues}
        clues = {key: {key_of(at): text for at, text in own.items()} for key, own in tokens.items()}
        return {"width": board.width, "height": board.height, "clues": clues}

    def drawn(self, draft: Json) -> tuple[Json, Any]:
        """A layer that the draft lacks is blank. So is one that is `unread`, for the `fault`."""
        check_size(draft["height"], draft["width"])
        layers = self._genre.layers
        board = self._genre.bare("My puzzle", draft["height"], draft["width"])
        for layer in layers.clues:
            board = board.having(layer.key, self._editor(layer, board).blank())
        clues, editors, faults = self._drafted(board)["clues"], [], {}
        for layer in layers.clues:
            editor = self._editor(layer, board)
            tokens = clues[layer.key] = draft["clues"].get(layer.key, clues[layer.key])
            if layer.headings:
                editors.append({"key": layer.key, **editor.to_json()})
                try:
                    board = board.having(layer.key, editor.clues(spots_in(tokens)))
                except InputError as error:
                    faults[layer.key] = error.cause
        shown = Tracing(self._layers(board), board).picture() | {"editors": editors}
        shown |= {
            "clues": clues,
            "unread": list(faults),
            "fault": next(iter(faults.values()), None),
        }
        try:
            return shown, None if faults else self._puzzle(replace(board, remarks=()))
        except InputError as error:
            return shown | {"fault": error.cause}, None

    def verdict(self, puzzle: Any, run: Run) -> Json:
        board, model = self._board(puzzle), self._model(puzzle)
        found = _solutions(model, run, 2)
        if not found:
            conflict, minimal = minimal_conflict(model, run)
            reason = _on_the_page(advice.conflict_shown(model, conflict, minimal))
            return {
                "solutions": 0,
                "reason": reason,
                **pointed(_presenter(model), View({}, conflict)),
            }
        layers = self._layers(board)
        forced = {fact: False for a in layers.answers for fact in a.drawn_when_false(board)}
        forced |= dict.fromkeys(found[0], True)
        if found[1:]:
            try:
                forced = backbone(search.at_its_best(model, run), found[0], run)
            except GaveUp:
                return {"solutions": 2, "forced": None}
        shapes = elements(Tracing(layers, board).showing(dict(sorted(forced.items()))))
        return {"solutions": len(found), "forced": shapes}


def _solutions(model: Model, run: Run, limit: int) -> list[Answer]:
    model = search.at_its_best(model, run)
    found = search.solutions(model, search.starting_with("sat"), run, limit, model.answer)
    return [checked(broken_rule, model, answer, "sat") for answer in found]


def _on_the_page(said: Advice) -> str:
    return said.reason.replace("marked *", "marked in red")


def _presenter(model: Model) -> OnBoard:
    presenter = presenter_of(model)
    assert isinstance(presenter, OnBoard)
    return presenter


def pointed(presenter: OnBoard, view: View) -> Json:
    area = dict.fromkeys(map(middle_of, presenter.area(view)))
    return {"marked": list(dict.fromkeys(presenter.marked(view))), "area": list(area)}


def _fact(key: str) -> Name:
    word, *numbers = key.split(",")
    try:
        return word, *map(int, numbers)
    except ValueError:
        raise InputError(f'{quoted(key)} is no mark; one looks like "shaded,0,3"') from None
