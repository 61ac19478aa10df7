"""A genre's puzzles and answers as text and as pictures."""

from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import drawn, picture
from unpuzzle.core.result import Result
from unpuzzle.drawing.scene import Printed, Scene
from unpuzzle.drawing.style import Style
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.cnf import Name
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
