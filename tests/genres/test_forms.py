"""The typed forms that people already have."""

import pytest

import unpuzzle
from tests.support import FIXTURES

LINE = (FIXTURES / "genres/sudoku-lines.txt").read_text().splitlines()[1]
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GROUPED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS]
BANDS = ["\n".join(GROUPED[start : start + 3]) for start in (0, 3, 6)]
RULE = "+---+---+---+"


def read(kind, text):
    return list(unpuzzle.load_all(kind, text + "\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"0000183b305c {LINE.replace('.', '0')}  1.2",
        f"id,solution,puzzle\n7,{'123456789' * 9},{LINE}",
        " ".join(ROWS),
        ",".join(LINE),
        "\n-----------\n".join(BANDS),
        "\n\n".join(BANDS).replace("|", " "),
        f"{RULE}\n|" + f"|\n{RULE}\n|".join(b.replace("\n", "|\n|") for b in BANDS) + f"|\n{RULE}",
        "\n".join(f"| {' | '.join(row.replace('.', ' '))} |" for row in ROWS),
        "\n".join(ROWS).replace(".", "x"),
        "Easy\n" + "\n".join(",".join(f"{c}.0" if c != "." else "" for c in r) + "," for r in ROWS),
    ],
)
def test_each_is_the_same_sudoku(text):
    assert read("sudoku", text) == read("sudoku", "/".join(ROWS))


def test_blank_lines_part_whole_sudokus():
    assert len(read("sudoku", "\n\n".join(["\n".join(ROWS)] * 2))) == 2


def test_bars_give_the_shape_of_the_boxes():
    (tall,) = read("sudoku", "12|..|..\n" + "..|..|..\n" * 5)
    assert tall.boxes[0] == ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1))


@pytest.mark.parametrize(
    ("start", "blank", "numbers"),
    [("19AG", "0", [1, 9, 10, 16]), ("09af", ".", [1, 10, 11, 16]), ("ABCP", ".", [1, 2, 3, 16])],
)
def test_letters_are_numbers_by_the_custom_that_fits(start, blank, numbers):
    (puzzle,) = read("sudoku", start.ljust(256, blank))
    assert list(puzzle.numbers.values()) == numbers
    assert "are read as the numbers 1 to 16" in puzzle.notes[0]


def test_a_spreadsheets_margins_are_cells_only_if_they_may_be():
    assert read("nurikabe", "Monday,,,\n,,,\n,2,.,\n,.,.,\n,,,") == read("nurikabe", "2./..")
    (puzzle,) = read("nurikabe", "2,,\n,,1\n,,")
    assert (puzzle.dimensions, len(puzzle.notes)) == ("3×3", 1)


def test_titles_name_their_puzzles():
    names = [p.name for p in read("nurikabe", "Puzzle 1\n2..\n...\nPuzzle 2\n3..\n...")]
    assert names == ["Puzzle 1", "Puzzle 2"]
    assert unpuzzle.load("nonogram", FIXTURES / "genres/picture.non").name == "Test"


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("sudoku", f"{LINE} {LINE}", "two puzzles"),
        ("sudoku", "1|...\n..|..\n..|..\n..|..", "equal boxes"),
        ("nurikabe", "3 3\n2..\n...", "has 3 rows, and 2 follow"),
        ("nurikabe", "2..\nOops here\n...", "row 2"),
        ("starbattle", "Star 2\nAAB\nABB\nCCC", "row"),
        pytest.param("sudoku", "1 . .\n" * 1000, "larger than the limit", id="tall"),
        pytest.param("sudoku", f"1{',' * 200}\n" * 200, "limit is 100x100", id="wide"),
        ("sudoku", "#REF!,1,,\n,,,\n,,,\n,,,", "#REF!"),
        ("nonogram", "width 2\nheight 2\nrows\n1\n1\ncolumns\n2", "the width is 2"),
        ("nonogram", "color a #f00\nrows\n1a\ncolumns\n1a", "in colours"),
    ],
)
def test_what_is_in_doubt_is_refused(kind, text, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        read(kind, text)


@pytest.mark.parametrize(
    ("kind", "puzzle", "solution"),
    [
        ("sudoku", "1.../..3./.4../...2", "13|24\n42|31\n--+--\n24|13\n31|42"),
        (
            "sudoku",
            "1.../..3./.4../...2",
            "sep=,\nMine,,,,\n1,3,2,4,\n4,2,3,1,\n2,4,1,3,\n3,1,4,2,",
        ),
        ("slitherlink", "33", "+-+-+\n|3 3|\n+-+-+"),
    ],
)
def test_a_solution_may_be_written_so_too(kind, puzzle, solution):
    assert unpuzzle.check(unpuzzle.parse(kind, puzzle), solution)
