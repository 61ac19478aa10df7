"""A book that can go to a printer, and a folder of models."""

import csv
import re

import pytest
from pypdf import PdfReader

import unpuzzle
from tests.support import EXAMPLE


@pytest.fixture(scope="module")
def thirty(tmp_path_factory):
    puzzles = unpuzzle.generate("traintracks", 10, difficulty="hard,easy,medium", seed=1)
    file = tmp_path_factory.mktemp("book") / "tracks.txt"
    file.write_text("\n".join(unpuzzle.convert(puzzle, "json") for puzzle in puzzles))
    return file


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("6x9", (432, 648))])
def test_thirty_puzzles_and_two_other_kinds_fit_in_twenty_pages(paper, points, thirty, solve):
    others = "pegs", "english", "triangle", "boggle", "hotw/nale/pirs/dugy", "arm/bes/nim"
    flags = "--paper", paper, "--per-page", 4, "--title", "Rainy $Days$", "-o", "book.pdf"
    assert solve("booklet", "traintracks", thirty, *others, *flags).code == 0
    pages = PdfReader("book.pdf").pages
    texts = [page.extract_text() for page in pages]
    assert len(pages) <= 20
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == points
    assert texts[0].startswith("Rainy $Days$")
    assert list(dict.fromkeys(text.splitlines()[0] for text in texts[1:])) == [
        "How to play",
        "Train Tracks: Easy",
        "Train Tracks: Easy · Train Tracks: Medium",
        "Train Tracks: Medium",
        "Train Tracks: Hard",
        "Train Tracks: Hard · Peg solitaire",
        "Boggle",
        "Solutions",
    ]
    assert [text.splitlines()[1] for text in texts[1:]] == [
        str(n + 1) for n in range(1, len(pages))
    ]
    assert ("seed" in "".join(texts), "Excellent: 234" in "".join(texts)) == (False, True)
    for page in pages:
        fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        assert all("/FontFile2" in f["/DescendantFonts"][0]["/FontDescriptor"] for f in fonts)
        assert not re.search(rb" (rg|RG)\s", page.get_contents().get_data())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["traintracks", EXAMPLE, "missing.txt"], 2, "no such file"),
        (["traintracks", EXAMPLE.replace("NE", "NW")], 1, "no solution to print"),
        (["traintracks", EXAMPLE, "pegs"], 2, "name a puzzle after pegs"),
        (["tracks", EXAMPLE], 2, "Did you mean traintracks"),
        (["pegs", "cross", "--title", "謎"], 2, "choose another title"),
    ],
)
def test_a_book_with_a_fault_is_not_written(arguments, code, message, solve, tmp_path):
    finished = solve("booklet", *arguments, "-o", "book.pdf")
    assert (finished.code, message in finished.err) == (code, True)
    assert not (tmp_path / "book.pdf").exists()


def test_a_setter_is_told_of_a_puzzle_that_is_not_unique(solve):
    finished = solve("booklet", "traintracks", "? ?\nA . . ?\n. . B ?", "-o", "book.pdf")
    assert "several solutions" in finished.err


def test_many_models_go_into_a_folder_with_an_index(solve, tmp_path):
    assert "-o FOLDER/" in solve("export", "pegs", "cross", "triangle", "-o", "one.cnf").err
    finished = solve("export", "pegs", "cross", "nonsense.txt", "cross", "triangle", "-o", "out/")
    assert finished.code == 2
    rows = list(csv.DictReader((tmp_path / "out/index.csv").read_text().splitlines()))
    assert [row["file"] for row in rows] == ["cross.cnf", "cross-2.cnf", "triangle.cnf"]
    for row in rows:
        text = (tmp_path / "out" / row["file"]).read_text()
        assert text == solve("export", "pegs", row["name"]).out
        assert f"p cnf {row['variables']} {row['clauses']}\n" in text
