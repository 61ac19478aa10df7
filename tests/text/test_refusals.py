"""A refusal ends with something that works, and what cannot be read gets no verdict."""

import re

import pytest

import unpuzzle

SMALL = "42-1420-2221-33SW"


def refusal(kind, text, **options):
    with pytest.raises(unpuzzle.InputError) as caught:
        unpuzzle.parse(kind, text, **options)
    return caught.value.cause


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("traintracks", '{"columnCounts": [1, 2], "rowCounts": [2, 1]}'),
        ("traintracks", '{"cols": [1], "rows": [1], "pieces": [[0, 0, "EW"]]}'),
        ("traintracks", '{"cols": [1], "rows": [1], "given": [{"row": 0, "col": 0}]}'),
        ("traintracks", '{"cols": [1, 2],'),
        ("pegs", '{"board": [[1, 1, 0]]}'),
        ("pegs", "[[true, true, false]]"),
        ("boggle", '{"rows": "arm/bes"}'),
    ],
)
def test_json_of_another_shape_is_shown_one_that_is_read(kind, text):
    _, example = refusal(kind, text).split("a puzzle in JSON looks like ")
    assert unpuzzle.convert(unpuzzle.parse(kind, example), "json").strip() == example


@pytest.mark.parametrize(("peg", "empty"), ["●○", "x.", "o.", "XO", "10", "●·"])
@pytest.mark.parametrize("is_full", [False, True])
def test_a_mark_on_the_goal_is_to_be_written_in_the_boards_own_symbols(peg, empty, is_full):
    board = f"{peg}{peg}◉\n{peg}{peg}{peg if is_full else empty}"
    cause = refusal("pegs", board)
    if "--peg" in cause:
        puzzle = unpuzzle.parse("pegs", board, peg=cause[-2], finish="c1")
    else:
        assert "--finish" in cause
        (symbol,) = re.findall("'(.)' for an empty hole", cause)
        puzzle = unpuzzle.parse("pegs", board.replace("◉", symbol), finish="c1")
    assert puzzle.holes - puzzle.start == ({(0, 2)} if is_full else {(0, 2), (1, 2)})


def test_peg_is_offered_where_it_helps():
    assert refusal("pegs", "■■□").endswith("--peg '■'")
    assert unpuzzle.parse("pegs", "■■□", peg="■") == unpuzzle.parse("pegs", "xx.")


def test_a_peg_row_that_is_taken_for_a_title_is_mentioned():
    assert "is read as the title" in unpuzzle.parse("pegs", "x,x,empty\nx,x,.").notes[0]


@pytest.mark.parametrize(
    "comment", ["http://example.org/a", "english", "o * o", "---", "title: x", "[1, 2", "4x1:PPHP"]
)
def test_nothing_in_a_pddl_comment_is_read(comment):
    puzzle = unpuzzle.parse("pegs", "xx.")
    _, *lines = unpuzzle.export(puzzle, "pddl").splitlines()
    text = "".join(f";; {comment}\n;;\n\n{line} ; {comment}\n;{comment}\n" for line in lines)
    found = unpuzzle.parse("pegs", f";; A collection\n{text}")
    assert (found, found.notes) == (puzzle, ())


def test_a_table_may_start_its_rows_with_semicolons():
    assert unpuzzle.parse("pegs", ";x;x\n;x;.") == unpuzzle.parse("pegs", "xx\nx.")


LETTERS, RUZZLE = "h o t w\nn a l e\np i r s\nd u g y\n", "ho2ltw/na3wle/pirs3l/dugy"


@pytest.mark.parametrize("between", ["", "\n", "\nBonuses:\n"])
@pytest.mark.parametrize(
    "bonuses",
    [
        ". DL . .\n. TW . .\n. . . TL\n. . . .",
        "- 2L - -\n- 3W - -\n- - - 3L\n- - - -",
        "_dl__\n_tw__\n___tl\n____",
        ",DL,,\n,TW,,\n,,,TL\n,,,",
    ],
)
def test_a_grid_of_bonuses_belongs_to_the_letters_above_it(between, bonuses):
    text, expected = LETTERS + between + bonuses, unpuzzle.parse("boggle", RUZZLE)
    assert unpuzzle.parse("boggle", text) == expected
    assert list(unpuzzle.load_all("boggle", f"{text}\n\n{text}")) == [expected] * 2


@pytest.mark.parametrize(
    "bonuses",
    [
        "- D - -\n- 3 - -\n- - - T\n- - - -",
        "odoo\noToo\nooot\noooo",
        ". DL .\n. . .\n. . .\n. . .",
        ". DL . .\n. . . .\n. . . .",
        ". DL . .\n" + ". . . .\n" * 5,
    ],
)
def test_unclear_bonuses_are_refused_with_a_way_to_write_them(bonuses):
    assert "write 2l, 3l, 2w or 3w" in refusal("boggle", f"{LETTERS}\n{bonuses}")


def test_tiles_among_blocked_cells_are_no_bonuses():
    assert unpuzzle.parse("boggle", "arm\nbes\n#t#\n##d").tiles == "armbes#t###d"


@pytest.mark.parametrize(
    ("kind", "puzzle", "answer", "cause"),
    [
        ("traintracks", SMALL, "++..\n.++.\n.++.\n.+..", "'+' marks the track's cells"),
        ("traintracks", SMALL, "-x..\n.x┓.\n.xx.\n.|..", "'x' marks the track's cells"),
        ("traintracks", SMALL, "OO..\n.OO.\n.OO.\n.O..", "'O' marks the track's cells"),
        ("traintracks", SMALL, "right, down, right", "draw each row"),
        ("traintracks", SMALL, '{"solution": [[1, 0]]}', "--json` does"),
        ("pegs", "english", "12 99", "like d2-d4"),
        ("pegs", "english", "move 1 move 2", "like d2-d4"),
        ("pegs", "english", "xxx\nx.x", "like d2-d4"),
        ("pegs", "english", "d2-d4\nthen the next one left\nc3-e3", "line 2: 'then the next"),
        ("boggle", "arm/bes/nim", "0 1 2\n3 4 5", "no words can be read"),
        ("boggle", "arm/bes/nim", "a-r-m", "no words can be read"),
        ("boggle", "кот/рсн", "êîò òîê", "save it as UTF-8"),
    ],
)
def test_an_answer_that_cannot_be_read_gets_no_verdict(kind, puzzle, answer, cause, solve):
    finished = solve("check", kind, puzzle, "-", stdin=answer)
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err


@pytest.mark.parametrize(
    ("kind", "puzzle", "answer"),
    [
        ("traintracks", SMALL, "-+xx\nx++x\nx+xx\nx|xx"),
        ("pegs", "english", "My first try\nd2-d4\nd2-d4\nstuck here"),
        ("pegs", "english", "5-17\n12-10\n12-10"),
        ("boggle", "arm/bes/nim", "arm-1 | sir: 1"),
    ],
)
def test_a_wrong_answer_that_can_be_read_is_judged(kind, puzzle, answer, solve):
    assert solve("check", kind, puzzle, "-", stdin=answer).code == 1


def broken(table):
    """The table again for each cell, with a line break typed into that cell."""
    for cell in re.finditer("(?m)(?:^|(?<=,))[^,\n]*", table):
        for text in f'"{cell[0]}\n"', f'"\n{cell[0]}"', f'"{cell[0]}\n\n"':
            yield table[: cell.start()] + text + table[cell.end() :]


@pytest.mark.parametrize(
    ("kind", "table"),
    [
        ("traintracks", ",1,2,0,\nA,-,.,,2\n,.,|,.,1"),
        ("pegs", "x,x,.\n,x,x\nx,x,x"),
        ("boggle", "a,r,m\nb,qu,s\nn,i,m"),
    ],
)
def test_a_line_break_in_a_cell_leaves_a_puzzle_as_it_is(kind, table):
    assert {unpuzzle.parse(kind, text) for text in broken(table)} == {unpuzzle.parse(kind, table)}


def test_a_line_break_in_a_cell_loses_no_row_of_progress_or_of_a_solution():
    puzzle, marks = unpuzzle.parse("traintracks", SMALL), "-,┓,x,x\n.,.,┓,.\n.,+,.,x\n.,|,.,."
    clean = unpuzzle.hint(puzzle, progress=marks).to_json()
    for text in broken(marks):
        assert unpuzzle.hint(puzzle, progress=text).to_json() == clean
    assert all(unpuzzle.check(puzzle, t) for t in broken("-,┓,.,.\n.,┗,┓,.\n.,┏,┛,.\n.,|,.,."))


def test_a_line_break_in_a_cell_adds_no_word_and_loses_no_value(solve, tmp_path):
    (tmp_path / "w").write_text('word,meaning\narm,"a limb, or a\nbin"\nmire,a bog\n')
    (tmp_path / "v").write_text('"a\n",7\nr,1\n')
    flags = "--words", "w", "--game", "ruzzle", "--values", "v", "--json"
    assert solve("boggle", "arm/bes/nim", *flags).objects[0]["points"] == {"arm": 11}


def test_a_stray_quote_joins_no_lines():
    assert unpuzzle.parse("boggle", '"Sunday morning\narm\nbes').tiles == "armbes"


def test_a_row_of_progress_with_words_in_it_is_named():
    marks = '-,┓,x,x\n.,.,"┓\nnot sure here",.\n.,+,.,x\n.,|,.,.'
    with pytest.raises(unpuzzle.InputError, match=r"line 2: .* is not a row of the progress"):
        unpuzzle.hint(unpuzzle.parse("traintracks", SMALL), progress=marks)


@pytest.mark.parametrize("above", ["sep=,", "My list,\n,"])
def test_the_heading_under_a_title_is_no_word(above):
    table = f"{above}\nword,meaning\nrow,a line\nrod,a stick\ndot,a spot\ntow,to pull"
    puzzle = unpuzzle.parse("boggle", "wo/dr", words=table.split("\n"))
    assert unpuzzle.solve(puzzle).solution.words == ["rod", "row"]
