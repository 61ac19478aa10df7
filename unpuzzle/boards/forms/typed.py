"""A board as tokens under headings, which is how a person types one, and the same as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.padding import Line
from unpuzzle.boards.text.sections import MAIN, Sections
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import unused_keys


def _headings(layers: Layers) -> list[str]:
    return [heading for layer in layers.clues for heading in layer.headings]


def has_clues(layers: Layers, data: Mapping[str, Any]) -> bool:
    return not data.keys().isdisjoint([MAIN, *_headings(layers)])


def read(layers: Layers, bare: Board, document: Document) -> Board:
    if document.data is None:
        return read_lines(layers, bare, document.enumerated())
    remarks = unused_keys(document.data, " ".join([MAIN, *_headings(layers)]))
    sections = Sections.of_json(document.data, _headings(layers))
    return _board(layers, replace(bare, remarks=(*remarks,)), sections)


def read_lines(layers: Layers, bare: Board, lines: Sequence[Line]) -> Board:
    grids, slashes_part = sum(layer.is_a_grid for layer in layers.clues), not layers.form.uses_slash
    return _board(layers, bare, Sections.of_text(lines, _headings(layers), grids, slashes_part))


def _board(layers: Layers, board: Board, sections: Sections) -> Board:
    for layer in layers.clues:
        clues = layer.read(sections, board)
        height, width = sections.size or (0, 0)
        board = replace(board.having(layer.key, clues), height=height, width=width)
    sections.check_all_claimed(_headings(layers))
    if sections.size is None:
        raise InputError("the grid has no cells")
    return replace(board, remarks=(*board.remarks, *sections.notes))


def _sections(layers: Layers, board: Board) -> Mapping[str, Any]:
    """The first grid goes under `MAIN`."""
    main = next((layer for layer in layers.clues if layer.is_a_grid), None)
    written = (
        (MAIN if layer is main and heading == main.key else heading, value)
        for layer in layers.clues
        for heading, value in layer.write(board).items()
    )
    return dict(written)


def to_json(layers: Layers, board: Board) -> dict[str, Any]:
    return {"id": board.name, **_sections(layers, board)}


def to_text(layers: Layers, board: Board) -> str:
    """Single values come first, then the grid that needs no heading, and then the rest."""
    values, tables = list[str](), list[str]()
    has_main = any(layer.is_a_grid for layer in layers.clues)
    for heading, value in _sections(layers, board).items():
        if not isinstance(value, list):
            values.append(f"{heading}: {value}")
        elif not any(isinstance(row, list) for row in value):
            values.append(f"{heading}: {' '.join(map(str, value))}")
        elif has_main and len(value[0]) == 1 and any(len(str(row[0])) > 1 for row in value):
            raise UsageError(
                "one column of long tokens would read back as several; convert to json"
            )
        elif heading == MAIN and has_main:
            tables.insert(0, _table(value))
        else:
            tables.append(f"{heading}:\n{_table(value)}")
    return "\n".join([f"title: {board.name}", *values, "\n\n".join(tables)]).rstrip()


def _table(rows: list[list[Any]]) -> str:
    texts = [list(map(str, row)) for row in rows]
    is_grid = len(set(map(len, texts))) == 1
    pitch = max(len(text) for row in texts for text in row) * is_grid
    return "\n".join(" ".join(text.ljust(pitch) for text in row).rstrip() for row in texts)
