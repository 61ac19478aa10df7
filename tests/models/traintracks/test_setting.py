"""What a setter asks of the generator."""

from collections import Counter

import pytest

import unpuzzle
from tests.support import EXAMPLE
from unpuzzle.models.traintracks.advice import generate

TRACK = unpuzzle.solve(unpuzzle.parse("traintracks", EXAMPLE)).solution
BOXES = "\n".join(TRACK.rows)


def made(count=1, **options):
    return list(unpuzzle.generate("traintracks", count, seed=1, **options))


def test_no_track_repeats_in_a_run_or_between_runs_with_one_seed():
    runs = (made(25, size=5, difficulty=grade) for grade in ("easy", "medium"))
    tracks = [str(unpuzzle.solve(puzzle).solution) for run in runs for puzzle in run]
    assert len(set(tracks)) == 50
    with pytest.raises(unpuzzle.GaveUp, match="different ones"):
        made(9, size=2, difficulty="easy")


def test_lengths_vary_unless_one_is_asked_for():
    lengths = Counter(sum(puzzle.cols) for puzzle in made(60, difficulty="easy"))
    assert (min(lengths) <= 25, max(lengths) >= 42, max(lengths.values()) <= 9) == (True,) * 3
    for length in 9, 30, 58:
        assert {sum(puzzle.cols) for puzzle in made(3, length=length, difficulty="easy")} == {
            length
        }


def test_there_is_a_count_of_each_size_and_grade_up_to_expert():
    puzzles = made(2, size="8x8,10x9", difficulty="easy,expert")
    assert [(p.width, unpuzzle.grade(p).data["grade"]) for p in puzzles] == [
        (width, grade) for width in (8, 10) for grade in ("easy", "expert") for _ in range(2)
    ]


def test_the_ends_may_be_on_any_sides():
    assert {(a.side, b.side) for a, b in (p.ends for p in made(4, ends="top,right"))} == {
        ("N", "E")
    }
    assert len({tuple(end.side for end in p.ends) for p in made(30, size=6, ends="any")}) > 8


@pytest.mark.parametrize(
    "drawing",
    [
        BOXES,
        BOXES.translate(str.maketrans("━┃┏┓┗┛", "-|++++")),
        "\n".join(" ".join(row) for row in TRACK.rows),
        "\n".join(",".join(row).replace(".", "") for row in TRACK.rows),
        "\n".join("".join(c + " ━"[c in "━┏┗"] for c in row)[:-1] for row in TRACK.rows),
    ],
    ids=["boxes", "ascii", "spaced", "csv", "joined"],
)
def test_a_drawn_track_gets_clues_for_the_grade(drawing):
    (puzzle,) = made(track=drawing, difficulty="easy")
    assert unpuzzle.solve(puzzle, all=True).solutions == (TRACK,)
    assert unpuzzle.grade(puzzle).data["grade"] == "easy"
    assert len(puzzle.given) <= 5


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        (["--track=-+.\n.|.", "--difficulty", "hard"], 1, "counts alone make it easy"),
        (["--track=━┓.\n..┃"], 2, "breaks off"),
        (["--track=━┓.\n.┃"], 2, "write . for each cell"),
        (["--track=━━━━\n.┏┓.\n.┗┛."], 2, "separate loop"),
        (["--track", BOXES, "--size", "8"], 2, "already has its size"),
        (["--length", "65"], 1, "from 2 to 64 pieces"),
        (["--ends", "up,down"], 2, "left, right, top and bottom"),
        (["--difficulty", "easy,hrad"], 2, "Did you mean hard"),
    ],
)
def test_what_cannot_be_had_is_named(flags, code, message, solve):
    finished = solve("generate", "traintracks", *flags)
    assert (finished.code, finished.out) == (code, "")
    assert message in finished.err


@pytest.mark.parametrize(
    ("wishes", "remedy"),
    [
        ({"size": 3, "difficulty": "expert"}, "came out easier.*lower difficulty, or a larger"),
        ({"size": 30, "length": 5, "difficulty": "hard"}, "came out easier.*length nearer 405"),
        ({"size": 4, "length": 15, "ends": "left,left", "difficulty": "expert"}, "length nearer"),
        ({"size": 12, "length": 144}, "could be laid.*length nearer 65"),
    ],
)
def test_a_hopeless_order_ends_with_the_wish_to_loosen(wishes, remedy, monkeypatch):
    monkeypatch.setattr(generate, "_WORK", 10_000)
    with pytest.raises(unpuzzle.GaveUp, match=remedy):
        made(**wishes)


def test_a_short_track_is_laid_on_a_large_grid():
    assert {sum(puzzle.cols) for puzzle in made(2, size=60, length=5, difficulty="easy")} == {5}
