from typing import Any

from unpuzzle import kit


def white_cells(board: kit.Board) -> list[kit.Cell]:
    black = board.black
    return [cell for cell in board.cells if cell not in black]


@kit.genre(
    "Akari: light every white cell, with no light shining on another.",
    clues=kit.BlackCells(),
    answer=kit.Marks("light", "○", "o", white_cells),
    aliases=["lightup", "bijutsukan"],
    link=["akari", "lightup"],
    recipe=kit.Lazy("unpuzzle.models.recipes.akari:recipe"),
    example="https://puzz.link/p?akari/5/5/7cw5.",
)
def akari(board: kit.Board, model: kit.Model, light: kit.Booleans[kit.Cell]) -> None:
    """Put lights in some white cells. A light shines along its row and its column, as far as a
    black cell. Every white cell is lit, and no light shines on another. A number tells how many
    lights share a side with its cell.
    """
    in_view: dict[kit.Cell, list[Any]] = {cell: [] for cell in light}
    with model.rule("no light shines on another"):
        for stretch in board.stretches(between=board.black):
            lights = light[stretch]
            if len(stretch) > 1:
                model.exclusive(lights, about=stretch)
            for cell in stretch:
                in_view[cell] += lights
    with model.rule("every white cell is lit"):
        for cell, lights in in_view.items():
            model.clause(*dict.fromkeys(lights), about=cell)
    with model.rule("a number counts the lights next to it"):
        for cell, number in board.black.items():
            if number is not None:
                model.count([light[c] for c in board.graph[cell] if c in light], number, clue=cell)
