"""Pictures of games in progress."""

import subprocess
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import unpuzzle
from benchmarks.pictures import styles
from benchmarks.pictures.samples import is_the_same, sample
from tests.support import at_hand, program
from tests.vision.test_reading import PUZZLE, plain, read
from unpuzzle.models.traintracks.photo import reader

WRONG_TURN = {(5, 5): "SW", (6, 3): "SE", (6, 4): "EW", (6, 5): "NW"}
MISTAKES = [[5, 5, "SW"], [6, 5, "NW"]]


@pytest.mark.parametrize("name", ["pen", "pencil", "wrong-turn"])
def test_the_reference_pictures(name):
    puzzle = unpuzzle.load("traintracks", at_hand(f"traintracks/pictures/progress-{name}.jpg"))
    assert puzzle == PUZZLE
    assert ([*puzzle.progress.values()].count("empty"), puzzle.progress[3, 1]) == (21, "NW")
    assert unpuzzle.hint(puzzle).data.get("mistakes") == (MISTAKES if "wrong" in name else None)


@pytest.mark.parametrize("style", [s for s in styles.PLAYED if s != styles.HELD_OUT])
def test_a_wobbly_hand_is_told_from_print(style):
    true, content = sample(style, 0, (7, 6), played=True)
    puzzle = reader.read(content, "photo")
    assert is_the_same(puzzle, true)
    assert puzzle.progress == true.progress


@pytest.mark.parametrize("flags", [[], ["--next-piece"]])
def test_the_hint_is_drawn_onto_the_photo(flags, solve, tmp_path):
    played = replace(PUZZLE, progress={(3, 1): "NW"} if flags else WRONG_TURN)
    styles.rails(played, Random(3)).convert("L").save(tmp_path / "photo.png")
    arguments = "hint", "traintracks", "photo.png", "--picture", "hint.png", "--json", *flags
    (hint,) = solve(*arguments).objects
    drawn = np.array(Image.open(tmp_path / "hint.png"), int)
    is_red = (drawn[..., 0] - drawn[..., 2] > 60).astype(np.float32)
    mesh = reader.find_puzzle(np.array(Image.open(tmp_path / "photo.png").convert("RGB"))).mesh
    redness = mesh.flatten(is_red, 20, margin=0).reshape(8, 20, 8, 20).mean(axis=(1, 3))
    assert hint.get("mistakes") == (None if flags else MISTAKES)
    named = hint.get("mistakes") or hint["facts"]
    assert np.argwhere(redness > 0.055).tolist() == [mark[:2] for mark in named]


def test_a_photo_may_be_the_progress_of_a_typed_puzzle(tmp_path):
    styles.rails(replace(PUZZLE, progress=WRONG_TURN), Random(3)).save(tmp_path / "photo.png")
    assert unpuzzle.hint(PUZZLE, progress=tmp_path / "photo.png").data["mistakes"] == MISTAKES


def test_a_wrong_turn_that_looks_like_print_is_still_found():
    puzzle = read(
        plain(
            replace(PUZZLE, given={**PUZZLE.given, **WRONG_TURN}),
        ).convert("L")
    )
    assert unpuzzle.solve(puzzle).solution == unpuzzle.solve(PUZZLE).solution
    assert unpuzzle.hint(puzzle).data["mistakes"] == MISTAKES
    assert "looks like the print" in puzzle.notes[0]


def test_a_mark_that_means_nothing_is_named():
    ImageDraw.Draw(image := plain()).ellipse((180, 180, 212, 212), outline="blue", width=3)
    puzzle = read(image)
    assert (puzzle, puzzle.progress) == (PUZZLE, {})
    assert puzzle.notes[0].endswith("could not be read, at row 3, column 3")


def test_tathams_game_shows_what_its_save_file_holds(tmp_path):
    moves = ["TU1,3", "TU1,2", "TU1,1", "TR1,0", "NS0,0", "NS7,7", "TR3,6", "TR4,6", "TU5,6"]
    fields = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")]
    fields += [("GAME", "Train Tracks"), ("PARAMS", "8x8"), ("CPARAMS", "8x8")]
    fields += [("DESC", unpuzzle.convert(PUZZLE, "tatham")[4:]), ("NSTATES", "10")]
    fields += [("STATEPOS", "10"), *(("MOVE", move) for move in moves)]
    (game := tmp_path / "game").write_text("".join(f"{k:8}:{len(v)}:{v}\n" for k, v in fields))
    command = [program("xvfb-run"), "-a", program("sgt-tracks"), "--screenshot", "out.png", game]
    subprocess.run(command, cwd=tmp_path, check=True)
    saved, seen = unpuzzle.load("traintracks", game), read(Image.open(tmp_path / "out.png"))
    assert seen == saved == PUZZLE
    assert seen.progress == {cell: mark for cell, mark in saved.progress.items() if mark[1:]}
