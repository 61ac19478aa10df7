import io
import itertools
import math
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance

import unpuzzle
from benchmarks.pictures import camera, styles
from benchmarks.pictures.samples import is_the_same, sample
from tests.support import EXAMPLE, at_hand, program
from unpuzzle.models.traintracks.photo import reader, settle
from unpuzzle.models.traintracks.photo.draft import Doubt
from unpuzzle.vision import ocr, pixels

PUZZLE = unpuzzle.parse("traintracks", EXAMPLE)


def read(image, format="PNG", **saving):
    return reader.read(camera.saved(image, format, **saving), "picture")


def plain(puzzle=PUZZLE):
    """Its grid starts 1 cell from the left and the top, and a cell is 56 pixels."""
    return styles.own(puzzle, Random(0))


def covered(image, *places):
    for x, y in places:
        box = [56 * edge for edge in (x + 1.1, y + 1.1, x + 1.9, y + 1.9)]
        ImageDraw.Draw(image).rectangle(box, image.getpixel((0, 0)))
    return image


def shifted(image):
    width, height = image.size
    quad = (-50, -20, -15, height + 45, width + 55, height + 15, width + 10, -45)
    return image.transform(image.size, Image.QUAD, quad, Image.BICUBIC, fillcolor="grey")


SPOILERS = {
    "as it is": lambda image: image,
    "turned left": lambda image: image.rotate(20, Image.BICUBIC, expand=True, fillcolor="grey"),
    "turned right": lambda image: image.rotate(-20, Image.BICUBIC, expand=True),
    "on its side": lambda image: image.rotate(90, expand=True),
    "upside down": lambda image: image.rotate(180),
    "shrunk": lambda image: image.reduce(2),
    "enlarged": lambda image: image.resize((3000, 3070), Image.BICUBIC),
    "dimmed": lambda image: ImageEnhance.Brightness(image).enhance(0.3),
    "warped": shifted,
    "photographed again": lambda image: camera.photographed(image, Random(1), 700, fill=0.65),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_the_newspaper_is_read_exactly(spoil):
    path = at_hand("traintracks/pictures/newspaper.png")
    assert read(spoil(Image.open(path).convert("RGB")), "JPEG") == PUZZLE


@pytest.mark.parametrize("style", styles.STYLES)
def test_each_style_is_read_from_a_photo(style):
    if style.startswith("sgt"):
        for name in "sgt-tracks", "gs", "xvfb-run":
            program(name)
    puzzle, content = sample(style, 0, (7, 6))
    assert is_the_same(reader.read(content, "photo"), puzzle)


@pytest.mark.parametrize("size", [(4, 4), (15, 15), (15, 4)], ids=str)
def test_sizes_and_counts_of_two_digits(size):
    puzzle, content = sample("rails", 3, size)
    assert max(size) < 10 or max(puzzle.cols + puzzle.rows) >= 10
    assert is_the_same(reader.read(content, "photo"), puzzle)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "HEIF"])
def test_the_overlay_stands_as_exif_says(format, tmp_path):
    puzzle = read(plain(), format, orientation=6)
    unpuzzle.save_picture(result := unpuzzle.solve(puzzle), tmp_path / "out.png")
    change = abs(np.array(Image.open(tmp_path / "out.png"), int) - plain()).max(axis=2)
    drawn = {
        (r, c)
        for r, c in puzzle.cells
        if change[56 * r + 70 :, 56 * c + 70 :][:28, :28].mean() > 15
    }
    assert puzzle == PUZZLE
    assert drawn | puzzle.given.keys() == result.solution.pieces.keys()


@pytest.mark.parametrize("mode", ["L", "P", "LA", "I;16", "transparent"])
def test_other_kinds_of_pixel(mode):
    tones = np.array(plain().convert("L"))
    if mode == "transparent":
        image = Image.fromarray(np.dstack([tones * 0] * 3 + [255 - tones]))
    elif mode == "I;16":
        image = Image.fromarray(tones.astype(np.uint16) * 256)
    else:
        image = plain().convert(mode)
    assert read(image) == PUZZLE


def test_a_border_row_that_is_crossed_out_still_counts():
    crossed = replace(PUZZLE, empty=frozenset((row, 0) for row in range(8) if row != 3))
    assert read(plain(crossed)) == PUZZLE


def test_the_next_puzzle_keeps_its_counts():
    (other,) = unpuzzle.generate("traintracks", size=(8, 8), seed=1)
    page = Image.new("RGB", (560, 800), plain().getpixel((0, 0)))
    page.paste(plain())
    page.paste(plain(other).crop((0, 0, 560, 60)), (0, 552))
    assert read(page) == PUZZLE


def test_a_second_puzzle_in_view_gets_a_note():
    (other,) = unpuzzle.generate("traintracks", size=(6, 6), seed=1)
    page = Image.new("RGB", (1200, 600), plain().getpixel((0, 0)))
    page.paste(plain())
    page.paste(plain(other), (640, 0))
    assert (puzzle := read(page)) == PUZZLE
    assert "more than one puzzle" in puzzle.notes[0]


def test_a_gif_is_known_by_its_content(solve, tmp_path):
    plain().save(tmp_path / "photo", "GIF")
    assert unpuzzle.parse("traintracks", solve("read", "photo").out) == PUZZLE


@pytest.mark.parametrize("name", ["dark-surround", "filled-track", "outlined-counts"])
def test_likenesses_of_real_screenshots(name):
    puzzle = unpuzzle.load("traintracks", at_hand(f"traintracks/pictures/{name}.png"))
    assert (puzzle.cols, puzzle.rows) == ((1, 4, 4, 3, 5, 2), (4, 3, 3, 2, 5, 2))
    assert unpuzzle.solve(puzzle).solution.rows[:3] == [".┏━━┓.", "━┛..┃.", "..┏━┛."]


def test_a_very_wide_track():
    look = styles.Look(lambda draw, line: draw.line(line, "#753", 62, "curve"), "DejaVuSans")
    assert read(styles.drawn(PUZZLE, look, Random(0))) == PUZZLE


@pytest.mark.parametrize("shape", ["ellipse", "rectangle"])
def test_white_counts_on_filled_shapes(shape):
    draw = ImageDraw.Draw(image := plain())
    places = [(n + 1.5, 0.5) for n in range(8)] + [(9.5, n + 1.5) for n in range(8)]
    for (x, y), count in zip(places, PUZZLE.cols + PUZZLE.rows, strict=True):
        getattr(draw, shape)([56 * x - 23, 56 * y - 23, 56 * x + 23, 56 * y + 23], "#26c")
        draw.text((56 * x, 56 * y), str(count), "white", styles.font("DejaVuSans", 28), "mm")
    assert read(image) == PUZZLE


def test_the_sums_fill_in_a_covered_count_and_say_so():
    puzzle = read(covered(plain(), (8, 2)))
    assert puzzle == PUZZLE
    assert puzzle.photo.notes == ("the count of row 3 is illegible, and the rules make it 2",)


def test_ends_may_be_letters_alone():
    puzzle = replace(PUZZLE, given={(0, 3): "EW", (5, 4): "NE"}, ends=PUZZLE.ends[::-1])
    assert read(plain(puzzle)) == puzzle


def test_a_puzzle_with_several_solutions_comes_with_a_warning():
    puzzle = replace(PUZZLE, given={(3, 0): "EW", (7, 3): "NS"})
    assert not unpuzzle.solve(puzzle, unique=True).facts["unique"]
    assert "several solutions" in read(plain(puzzle)).photo.notes[0]


def test_a_clear_misprint_is_refused_with_a_guess_that_reads_back():
    misprint = replace(PUZZLE, given={**PUZZLE.given, (7, 7): "NW"})
    with pytest.raises(Doubt, match="no solution") as refusal:
        read(plain(misprint))
    assert unpuzzle.parse("traintracks", str(refusal.value.draft)) == misprint


def test_too_much_doubt_is_refused_with_its_places():
    with pytest.raises(Doubt, match="look at the count of column 2, the count of column 6"):
        read(covered(plain(), (1, -1), (5, -1), (6, -1), (8, 0), (8, 4), (8, 6)))


def test_a_page_of_grids_and_text_is_refused_after_a_bounded_search(monkeypatch):
    page = camera.on_a_page(plain().crop((50, 50, 510, 510)), Random(1))
    counts, recognise = [], ocr.likelihoods
    monkeypatch.setattr(ocr, "likelihoods", lambda m, t: counts.append(len(m)) or recognise(m, t))
    with pytest.raises(unpuzzle.InputError):
        read(page)
    assert 0 < sum(counts) < 400


def test_readings_come_cheapest_first_and_each_once():
    costs = [[0, 1.5, 4], [0], [0, 0.25], [0, 1, 2.125]]
    guesses = [settle.Guess(("row", 0), [(cost, None) for cost in each]) for each in costs]
    listed = [cost for cost, _ in settle._cheapest_first(guesses)]
    assert listed == sorted(map(math.fsum, itertools.product(*costs)))


def test_the_commands_read_solve_and_keep_the_photo(solve, tmp_path):
    (photo := tmp_path / "photo.png").write_bytes(content := camera.saved(plain(), "PNG"))
    assert unpuzzle.parse("traintracks", solve("read", photo).out) == PUZZLE
    assert unpuzzle.parse("traintracks", solve("read", photo, "--json").out) == PUZZLE
    (answer,) = solve("traintracks", photo, "--json", "--save").objects
    assert (answer["status"], answer["read"]["cols"]) == ("solved", list(PUZZLE.cols))
    assert "photo is read as\n  1 4 1 3" in solve("hint", "traintracks", photo).err
    assert "only traintracks and boggle" in solve("pegs", photo).err
    assert solve("traintracks", photo, "--picture", photo).code == 2
    assert photo.read_bytes() == content


def noise():
    pixels = np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8)
    return camera.saved(Image.fromarray(pixels), "JPEG")


def oversized():
    Image.new("1", (8200, 8200)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


REFUSED = {
    "blank": (lambda: camera.saved(Image.new("RGB", (300, 300), "white"), "PNG"), "no grid"),
    "one pixel": (lambda: camera.saved(Image.new("RGB", (1, 1)), "PNG"), "no grid"),
    "a sliver": (lambda: camera.saved(Image.new("RGB", (9000, 2)), "PNG"), "no grid"),
    "noise": (noise, "no grid"),
    "no counts": (lambda: camera.saved(plain().crop((50, 50, 510, 510)), "PNG"), "no counts"),
    "cut short": (lambda: camera.saved(plain(), "JPEG")[:3000], "damaged"),
    "cut short, HEIC": (lambda: camera.saved(plain(), "HEIF")[:1500], "damaged"),
    "text": (EXAMPLE.encode, "not a PNG"),
    "empty": (bytes, "not a PNG"),
    "oversized": (oversized, "64 megapixels"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_holds_no_puzzle_is_refused(solve, tmp_path, content, cause):
    (tmp_path / "photo.jpg").write_bytes(content())
    finished = solve("traintracks", "photo.jpg")
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err


def test_without_the_extra_it_says_what_to_install(solve, tmp_path, monkeypatch):
    (tmp_path / "photo").write_bytes(camera.saved(plain(), "PNG"))
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "pip install 'unpuzzle[photo]'" in solve("read", "photo").err


def test_a_fifty_megapixel_phones_picture_is_within_the_limit():
    Image.new("L", (8192, 6144), "white").save(stream := io.BytesIO(), "JPEG")
    assert pixels.decode(stream.getvalue(), 2000).shape == (1500, 2000, 3)
