"""A genre's puzzles, answers and advice as text and as pictures."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import drawn, picture
from unpuzzle.core.advice import Advice
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run
from unpuzzle.drawing.scene import Printed, Scene
from unpuzzle.drawing.style import Style
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.values import Answer


def _known(genre: Genre, board: Board, answer: Answer | None) -> dict[Name, bool]:
    if answer is None:
        return {}
    layers = genre.layers_of(board).answers
    false = {fact: False for layer in layers for fact in layer.drawn_when_false(board)}
    return false | dict.fromkeys(sorted(answer), True)


def draw(genre: Genre, board: Board, answer: Answer | None, style: Style) -> str:
    return drawn.draw(genre.layers_of(board), board, _known(genre, board, answer), style)


def draw_result(genre: Genre, result: Result[Board, Answer], style: Style) -> str:
    first, *others = (draw(genre, result.puzzle, a, style) for a in result.solutions or [None])
    return "\n\n".join([first, *(f"solution {n}:\n{text}" for n, text in enumerate(others, 2))])


def scene(genre: Genre, board: Board, answer: Answer | None) -> Scene:
    return picture.scene(genre.layers_of(board), board, _known(genre, board, answer))


def in_print(genre: Genre, board: Board, answer: Answer) -> Printed:
    return Printed(
        genre.rules_in_words(board), scene(genre, board, None), scene(genre, board, answer)
    )


def hints(genre: Genre, board: Board, run: Run) -> Iterator[Advice]:
    from unpuzzle.reasoning.advice import hints

    layers = genre.layers_of(board)

    def say(fact: Name, value: bool) -> str:
        layer = layers.owner(fact)
        return (
            layer.say(board, fact, value) if layer else f"{written(fact)} is {str(value).lower()}"
        )

    printed = {fact for layer in layers.answers for fact in layer.printed(board)}
    return hints(genre.model(board), run, say, partial(_marked, genre, board), printed)


def explain(genre: Genre, board: Board, run: Run) -> Advice:
    from unpuzzle.reasoning.advice import explain

    return explain(genre.model(board), run, partial(_marked, genre, board))


def _marked(
    genre: Genre, board: Board, known: Mapping[Name, bool], clues: Sequence[Any], style: Style
) -> str:
    layers = genre.layers_of(board)
    starred = (spot for clue in clues for spot in layers.spots(board, clue))
    return drawn.draw(layers, board, known, style, starred)
