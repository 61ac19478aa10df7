"""New puzzles, slips and hints of the genres with rooms and regions."""

from random import Random

import pytest

import unpuzzle
from tests.reasoning.soundness import each_step_is_forced_by_its_reason
from unpuzzle.boards import dividing
from unpuzzle.boards.lattice import Lattice
from unpuzzle.modelling.graphs import components

ROOMS = "heyawake", "starbattle", "norinori", "ripple", "countryroad", "lits"
REGIONS = "shikaku", "galaxies", "nurikabe", "fillomino"


@pytest.mark.parametrize("genre", [*ROOMS, *REGIONS])
def test_a_new_puzzle_is_unique_and_of_its_grade(genre):
    size = "6x6" if genre in ("starbattle", "lits") else "6x5"
    grade = "easy" if genre in REGIONS else "medium"
    (puzzle,) = unpuzzle.generate(genre, size=size, difficulty=grade, seed=1)
    assert unpuzzle.solve(puzzle, "cpsat", unique=True).facts["unique"]
    assert unpuzzle.grade(puzzle).data["grade"] == grade
    assert unpuzzle.parse(genre, unpuzzle.convert(puzzle, "url")) == puzzle
    assert each_step_is_forced_by_its_reason(unpuzzle.to_model(puzzle), every=3)


def test_a_star_battle_is_square():
    with pytest.raises(unpuzzle.UnpuzzleError, match="ask for a square"):
        list(unpuzzle.generate("starbattle", size="6x5"))


@pytest.mark.parametrize("seed", range(3))
def test_pieces_are_whole_and_fill_the_grid(seed):
    grid, chance, marks = Lattice(5, 7), Random(seed), [(0, 0), (1, 3), (3, 1), (4, 6)]
    rectangles = dividing.tiled(grid, chance, lambda height, width: 1)
    pairs = dividing.holding(grid, chance, marks, 2)
    for pieces in rectangles, pairs, dividing.grown(grid, chance, [3, 4]):
        assert sorted(cell for piece in pieces for cell in piece) == grid.cells
        assert all(len(components(piece, grid.graph, set(piece))) == 1 for piece in pieces)
    assert all(map(dividing.is_rectangle, rectangles))
    assert [len({*marks} & {*piece}) for piece in pairs] == [2, 2]


def test_a_mistyped_letter_is_among_the_corrections(solve):
    (result,) = solve("lits", "CAAAB/CCCBB/CBBBB/CCDBB/CDDDB", "--json").objects
    changes = [each["change"] for each in result["corrections"]]
    assert "put row 2, column 4 into the room at row 1, column 2" in changes


@pytest.mark.parametrize(
    ("genre", "text", "words"),
    [
        ("nurikabe", "...../.3.3./.....", "may not join those of the"),
        ("nurikabe", "...../.3.../2...4/.....", "has no other way to grow"),
        ("nurikabe", "...../.3.../2...4/.....", "has all its cells"),
        ("nurikabe", "1....", "none can reach"),
        ("fillomino", "..5./2.22/.3.4/....", "has no other way to grow"),
        ("galaxies", "..v./o.../.o+./>...", "The region of the dot at"),
        ("lits", "CAAAA/CCCBA/CBBBB/CCDBB/CDDDB", "all that still fit in the room"),
    ],
)
def test_hints_give_a_players_reasons(genre, text, words):
    assert any(words in hint.reason for hint in unpuzzle.walkthrough(unpuzzle.parse(genre, text)))
