"""A player's marks, apart from the puzzle."""

import json
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unpuzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE

SMALL = "42-1420-2221-33SW"
PIECES = {glyph: set(sides) for sides, glyph in brute_force.GLYPH.items()}
MARKS = ["empty", "track", *"NSEW", "NS", "NE", "NW", "SE", "SW", "EW", "NSE"]


def parse(text=EXAMPLE):
    return unpuzzle.parse("traintracks", text)


def holds(rows, row, col, mark):
    sides = PIECES.get(rows[row][col], set())
    return not sides if mark == "empty" else bool(sides) and (mark == "track" or {*mark} <= sides)


@settings(max_examples=300)
@given(brute_force.puzzles(), st.data(), st.booleans())
def test_mistakes_and_hints_agree_with_brute_force(puzzle, data, next_piece):
    solutions, marks = brute_force.solutions(puzzle), []
    for cell in sorted(data.draw(st.sets(st.sampled_from(puzzle.cells), max_size=4))):
        plausible = [m for m in MARKS if any(holds(rows, *cell, m) for rows in solutions)]
        marks.append([*cell, data.draw(st.sampled_from(plausible * 6 + MARKS))])

    def keeping(some):
        return [rows for rows in solutions if all(holds(rows, *mark) for mark in some)]

    advice = list(unpuzzle.walkthrough(puzzle, progress=marks, next_piece=next_piece))
    blamed = advice[0].data.get("mistakes")
    if fitting := keeping(marks):
        assert blamed is None
        facts = [fact for each in advice for fact in each.data["facts"]]
        assert keeping(marks + facts) == fitting
        assert (advice[-1].status == "solved") == (len(fitting) == 1)
    elif not solutions:
        assert blamed == []
    elif never := [mark for mark in marks if not keeping([mark])]:
        assert blamed == never
    else:
        assert keeping([mark for mark in marks if mark not in blamed])
        assert not any(map(keeping, combinations(marks, len(marks) - len(blamed) + 1)))


def test_half_a_piece_keeps_its_direction():
    puzzle = parse("64-32132484-77421114-16NW.41SE")
    assert "mistakes" not in unpuzzle.hint(puzzle, progress=[[2, 6, "track"], [3, 6, "track"]]).data
    hint = unpuzzle.hint(puzzle, progress=[[2, 6, "S"], [3, 6, "N"]])
    assert hint.data["mistakes"] == [[2, 6, "S"], [3, 6, "N"]]


@pytest.mark.parametrize(
    "text",
    [
        "━┓x.\n.╹┓.\n.+..\n.┃..",
        "- SW x .\n. N SW .\n. + . .\n. | . .\n",
        "  1 4 2 0\nA . ┓ x . 2\n  . ╵ . . 2\n  . + . . 2\n  . . . . 1\n    B",
        "1,4,2,0,\n,SW,x,,2\n,N,,,2\n,+,,,2\n,,,,1",
        '[[0, 1, "WS"], [0, 2, "empty"], [1, 1, "N"], [2, 1, "track"]]',
        '["━┓x.", ".╹┓.", ".+..", ".┃.."]',
    ],
)
def test_every_way_to_write_it_gives_one_hint(text, solve, tmp_path):
    marks = [(0, 1, "SW"), (0, 2, "empty"), (1, 1, "N"), (2, 1, "track")]
    expected = unpuzzle.hint(parse(SMALL), progress=marks)
    (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    assert solve("hint", "traintracks", SMALL, "--progress", "mine.txt").out == f"{expected}\n"
    assert unpuzzle.hint(parse(SMALL), progress=text.splitlines()) == expected


@pytest.mark.parametrize("flags", [[], ["--ascii"]])
def test_a_hints_grid_reads_back_as_progress(flags, solve):
    grid = "....\n.╺..\n....\n...."
    for _ in range(20):
        out = solve("hint", "traintracks", SMALL, "--progress", grid, *flags).out
        grid, _, reason = out.partition("\n\n")
        if not reason:
            break
    assert out == "The track is complete.\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("...\n...\n...\n...", "row 1 of the progress has 3 cells, not 4"),
        ("....\n....", "has 2 rows, not 4"),
        ("....\n.o..\n....\n....", "'o' is not a piece"),
        ("1 4 1 1\n. . . .\n. . . .\n. . . .\n. . . .", "line 1: it is of another puzzle"),
        (". . . . 2\n. . . . 2\n. . . . 1\n. . . . 2", "line 3: it is of another puzzle"),
        ('[[4, 0, "N"]]', "outside the 4x4 grid"),
        ('[[0, 0, "up"]]', "'up' is no mark"),
        ("4x4:5eCfAb,1,S3,2,1,S2,2,2,1", "the counts differ"),
        ("mine.txt", "no such file"),
    ],
)
def test_bad_progress_names_its_cause(text, cause, solve):
    finished = solve("hint", "traintracks", SMALL, "--progress", text)
    assert (finished.code, cause in finished.err) == (2, True), finished.err


def test_half_a_piece_is_no_clue_and_no_solution():
    with pytest.raises(unpuzzle.InputError, match="--progress"):
        parse("1 1\n- ╸ 2")
    with pytest.raises(unpuzzle.InputError, match="not a piece"):
        unpuzzle.check(parse(SMALL), "━┓..\n.╹┓.\n.┏┛.\n.┃..")


def test_the_next_piece_folds_the_hints_before_it():
    singly = list(unpuzzle.walkthrough(parse()))
    folded = unpuzzle.hint(parse(), next_piece=True)
    chain = [hint.to_json() for hint in singly[: len(folded.data["steps"])]]
    lays = [any(len(fact) == 2 for *_, fact in step["facts"]) for step in chain]
    assert (folded.data["steps"], lays) == (chain, [False] * (len(chain) - 1) + [True])
    assert folded.reason.splitlines() == [step["reason"] for step in chain]
    assert len(chain) > 1


def saved_game(*moves):
    fields = [("GAME", "Train Tracks"), ("CPARAMS", "4x4"), ("DESC", "5eCfAb,1,S4,2,0,S2,2,2,1")]
    fields += [("MOVE", move) for move in moves]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)


def test_a_save_files_moves_are_its_progress(solve):
    game = saved_game("TD1,0", "NS3,0;NS3,1", "nS3,1", "TS0,2", "TR2,3", "NU0,2")
    marks = {(0, 1): "SW", (1, 1): "NE", (2, 1): "S", (2, 2): "N", (3, 2): "E", (3, 3): "W"}
    marks |= {(0, 3): "empty", (2, 0): "track"}
    assert (parse(game), parse(game).progress) == (parse(SMALL), marks)
    for arguments in [game], [SMALL, "--progress", game]:
        (hint,) = solve("hint", "traintracks", *arguments, "--json").objects
        assert hint["mistakes"] == [[2, 0, "track"], [3, 2, "E"], [3, 3, "W"]]
        assert "crosses on the sides of cells are left out: 1" in hint["notes"]
    with pytest.raises(unpuzzle.InputError, match="no move of this game"):
        parse(saved_game("TS9,0"))


def test_a_hint_is_drawn(solve, tmp_path):
    marks = json.dumps([[3, 3, "track"]])
    finished = solve("hint", "traintracks", SMALL, "--progress", marks, "--picture", "h.svg")
    (rings,) = ElementTree.parse(tmp_path / "h.svg").findall("{*}path[@stroke='#b5402a']")
    assert (finished.code, rings.get("d")[:8]) == (1, "M494 450")
    assert "no pictures" in solve("hint", "pegs", "cross", "--picture", "h.svg").err
