"""All that is in a file is part of the puzzle or is mentioned, and what is printed reads back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unpuzzle
from tests.models.pegs import brute_force as pegs
from tests.models.traintracks import brute_force as tracks
from tests.support import EXAMPLE

#: For each kind: the cells that a slip may put in, and valid files whose cells are set apart by ¦.
FILES = {
    "traintracks": (
        [".", "x", "+", "-", "|", "NE", "7", "?", "A", "q"],
        [
            "  ¦1¦ ¦4¦ ¦2¦ ¦0¦\n¦A¦ ¦-¦ ¦.¦ ¦.¦ ¦.¦ ¦2¦\n  ¦.¦ ¦.¦ ¦SW¦ ¦.¦ ¦2¦\n"
            "  ¦.¦ ¦.¦ ¦.¦ ¦.¦ ¦2¦\n  ¦.¦ ¦|¦ ¦.¦ ¦.¦ ¦1¦",
            ",¦1¦,¦2¦,¦0¦,\n¦A¦,¦-¦,¦.¦,¦.¦,¦2¦\n,¦.¦,¦|¦,¦.¦,¦1¦",
            "¦4¦¦2¦-¦1¦¦4¦¦2¦¦0¦-¦2¦¦2¦¦2¦¦1¦-¦3¦¦3¦¦SW¦",
            "4:¦1¦¦4¦¦2¦¦0¦¦2¦¦2¦¦2¦¦1¦:¦EW¦¦3¦¦0¦s:¦SW¦¦2¦¦2¦:¦NS¦¦0¦¦1¦e",
        ],
    ),
    "pegs": (
        ["x", ".", "#", "-", "1", "q", "---"],
        [
            "¦#¦¦.¦¦x¦¦#¦\n¦x¦¦x¦¦x¦¦x¦\n¦x¦¦x¦¦x¦¦x¦\n¦#¦¦x¦¦x¦¦#¦",
            "¦x¦,¦x¦,¦.¦\n¦x¦,¦.¦,¦x¦\ngoal:\n¦.¦,¦.¦,¦.¦\n¦.¦,¦x¦,¦.¦",
            "  a b c\n1 ¦x¦ ¦x¦ ¦.¦\n2 ¦x¦ ¦.¦ ¦x¦",
            "lattice: triangle\n  ¦.¦\n ¦x¦ ¦x¦\n¦x¦ ¦x¦ ¦x¦",
            "[[¦1¦, ¦1¦, ¦0¦], [¦0¦, ¦1¦, ¦1¦]]",
        ],
    ),
    "boggle": (
        ["a", "z", "qu", "#", "1", "word"],
        [
            "¦c¦ ¦a¦ ¦t¦\n¦d¦ ¦o¦ ¦g¦\n¦s¦ ¦e¦ ¦n¦",
            "¦c¦¦a¦¦t¦¦s¦\n¦d¦¦o¦¦g¦¦e¦\n¦s¦¦e¦¦n¦¦d¦",
            "¦c¦,¦a¦,¦t¦\n¦d¦,¦o¦,¦g¦",
            "2 3\n¦c¦ ¦a¦ ¦t¦\n¦d¦ ¦o¦ ¦g¦",
            "¦c¦¦a¦¦t¦/¦d¦¦o¦¦g¦",
            "board = [['¦c¦', '¦a¦'], ['¦d¦', '¦o¦']]",
        ],
    ),
}
EMPTY_HOLES = {".", "-"}


def slips(template, cells):
    """The file with one cell changed, or with one more before or after it."""
    parts = template.split("¦")
    for index in range(1, len(parts), 2):
        before, old, after = "".join(parts[:index]), parts[index], "".join(parts[index + 1 :])
        between = parts[2] if parts[2].strip("\n ,'") == "" and "\n" not in parts[2] else ""
        for new in cells:
            differs = new != old and {old, new} != EMPTY_HOLES
            changes = [new] * differs + [new + between + old, old + between + new]
            yield from (before + change + after for change in changes)


@pytest.mark.parametrize(
    ("kind", "template"), [(kind, file) for kind, (_, files) in FILES.items() for file in files]
)
def test_a_changed_cell_changes_the_puzzle_or_the_user_is_told(kind, template):
    clean = unpuzzle.parse(kind, template.replace("¦", ""))
    assert not clean.notes
    for text in slips(template, FILES[kind][0]):
        try:
            puzzle = unpuzzle.parse(kind, text)
        except unpuzzle.InputError:
            continue
        # These say the same again: a place with no hole at the edge, or an end's letter.
        says_the_same = text.count("#") + text.count("A") > template.count("#") + template.count(
            "A"
        )
        is_dot_or_rule = text.endswith((".", "---")) or "-." in text
        assert puzzle != clean or puzzle.notes or says_the_same or is_dot_or_rule, text
        assert puzzle.name in ("puzzle", text) or puzzle.notes, text


@settings(max_examples=60)
@given(pegs.puzzles(), st.booleans())
def test_a_printed_peg_board_or_hint_reads_back(puzzle, plain):
    result = unpuzzle.solve(puzzle, "dfs")
    for text in (
        result.draw(ascii=plain, boards=True),
        result.draw(width=10),
        str(unpuzzle.hint(puzzle)),
    ):
        if text != "It is won.":
            assert unpuzzle.parse("pegs", text) == puzzle


@settings(max_examples=60)
@given(tracks.puzzles(), st.booleans(), st.sampled_from([10, 100]))
def test_a_printed_train_tracks_result_reads_back(puzzle, plain, width):
    text = unpuzzle.solve(puzzle, "dfs", unique=True).draw(ascii=plain, width=width)
    assert unpuzzle.parse("traintracks", text) == puzzle


@pytest.mark.parametrize("board", ["arm/bes/nim", "qu i t/l e #", "armbesnim/", "a/r/m/s"])
@pytest.mark.parametrize("word", [None, "arm"])
def test_a_printed_boggle_result_reads_back(board, word):
    puzzle = unpuzzle.parse("boggle", board)
    result = unpuzzle.solve(unpuzzle.parse("boggle", board, word=word))
    assert unpuzzle.parse("boggle", str(result)) == puzzle
    assert unpuzzle.parse("boggle", unpuzzle.convert(puzzle, "grid")) == puzzle


def test_our_own_pddl_reads_back():
    for name in "english", "french", "triangle":
        puzzle = unpuzzle.parse("pegs", name)
        assert unpuzzle.parse("pegs", unpuzzle.export(puzzle, "pddl")) == puzzle


@pytest.mark.parametrize(
    ("kind", "text", "note"),
    [
        (
            "traintracks",
            '{"cols": [1], "rows": [1], "given": [[0, 0, "EW"]], "emtpy": []}',
            "'emtpy'",
        ),
        ("traintracks", f"One line\nAnother line\n{EXAMPLE}", "line 2, 'Another line'"),
        ("pegs", "#xo#\noooo\noooo", "'o' is read as the peg"),
        ("pegs", ".\nxx\nxxx\nxxxx\nxxxxx", "lattice: triangle"),
        (
            "pegs",
            "..xxx..\n..xxx..\nxxxxxxx\nxxx.xxx\nxxxxxxx\n..xxx..\n..xxx..",
            "# stood in the corners",
        ),
        ("boggle", "\n".join(["catsgortsdaxzzzz"] * 16), "--from run"),
    ],
)
def test_a_note_reaches_python_json_and_the_terminal(kind, text, note, solve):
    assert note in " ".join(unpuzzle.parse(kind, text).notes)
    for verb in [], ["grade"]:
        finished = solve(*verb, kind, text, "--json", "--time-limit", 0.5)
        assert note in finished.err
        assert note in " ".join(finished.objects[0]["notes"])


@pytest.mark.parametrize(
    ("kind", "text", "form", "expected"),
    [
        ("traintracks", "25-144352-433252-34ew", "top-down", {"given": [[2, 3, "EW"]]}),
        ("boggle", "catsgortsdax", "grid", {"rows": [[*"catsgortsdax"]]}),
        ("boggle", "arms", "run", {"rows": [[*"ar"], [*"ms"]]}),
        ("pegs", "xx.\nx.x\n\nxx.\n.xx", "grid", {"start": ["xx.", "x.x", "xx.", ".xx"]}),
    ],
)
def test_from_names_the_form(kind, text, form, expected, solve):
    (puzzle,) = solve("convert", kind, text, "--from", form, "--to", "json").objects
    assert puzzle.items() >= expected.items()
    assert "--from names" in solve(kind, text, "--from", "json").err


@pytest.mark.parametrize(
    "write",
    [
        lambda r, c, n: f"{n + 1}",
        lambda r, c, n: f"{n}",
        lambda r, c, n: chr(ord("A") + n),
        lambda r, c, n: f"({r}, {c})",
        lambda r, c, n: f"{c + 1},{r + 1}",
        lambda r, c, n: f"{r + 1}{c + 1}",
        lambda r, c, n: f"{'abcde'[c]}{5 - r}",
    ],
)
@pytest.mark.parametrize("layout", ["{0}-{2}, ", "{0} {2}\n", "{3}. {0} -> {2}\n", "{0} {1} {2}\n"])
def test_the_notation_under_which_the_moves_are_jumps_is_taken(write, layout):
    puzzle = unpuzzle.parse("pegs", "triangle")
    plan, number = unpuzzle.solve(puzzle, "dfs").solution, sorted(puzzle.holes).index
    moves = [
        layout.format(*(write(*hole, number(hole)) for hole in jump.holes), step)
        for step, jump in enumerate(plan.jumps, 1)
    ]
    judgement = unpuzzle.check(puzzle, "".join(moves))
    assert (judgement.correct, "the holes are read" in judgement.notes[0]) == (True, True)
    assert "leave 2 pegs" in unpuzzle.check(puzzle, "".join(moves[:-1])).message


def test_a_no_says_when_another_reading_makes_it_yes():
    result = unpuzzle.solve(unpuzzle.parse("pegs", "..x"))
    assert "another game if '.' is the peg" in result.notes[0]
    stairs = unpuzzle.parse("pegs", ".\nxx\nxxx\nxxxx\nxxxxx")
    assert "has a solution if the line `lattice: triangle`" in unpuzzle.solve(stairs).reason
    assert "has a solution if" in unpuzzle.hint(stairs).reason
    plan = unpuzzle.solve(unpuzzle.parse("pegs", "triangle")).to_json()["jumps"]
    assert "but it is right if" in unpuzzle.check(stairs, json.dumps(plan)).message


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("megabytes", [2, 70])
def test_a_line_too_long_for_any_puzzle_is_refused_unparsed(kind, megabytes, tmp_path):
    (tmp_path / "line").write_bytes(b"x" * megabytes * 2**20 * (1 + 2 * (kind == "boggle")))
    with pytest.raises(unpuzzle.InputError, match="limit"):
        unpuzzle.load(kind, tmp_path / "line")


def test_a_very_tall_board_is_read_in_memory_that_grows_with_it():
    assert unpuzzle.parse("boggle", "ab\n" * 200_000).shape.height == 200_000
