import pytest

import unpuzzle
from tests.support import EXAMPLE, SAMPLES
from unpuzzle.core.errors import OutputError
from unpuzzle.core.files import replacing, write_text
from unpuzzle.core.text import MAX_BYTES

CLEAN = (SAMPLES / "traintracks" / "puzzle.txt").read_text(encoding="utf-8")
ASCII = CLEAN.replace("━", "-").replace("┃", "|").replace("┗", "NE")
PUZZLE = unpuzzle.parse("traintracks", EXAMPLE)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        f"```text\n{CLEAN}```".replace("┗", "\x1b[33m┗\x1b[0m").replace("5", "５").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        f"Café crème\n{ASCII}".replace(" ", "\u00a0").encode("cp1252"),
        CLEAN.replace("\n", "  \n\n").encode(),
        "".join(f"\t{line}\n" for line in CLEAN.splitlines()).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content, tmp_path):
    (tmp_path / "p.txt").write_bytes(content)
    assert unpuzzle.load("traintracks", tmp_path / "p.txt") == PUZZLE


def test_a_file_may_mix_forms_and_name_its_puzzles(tmp_path):
    as_json = unpuzzle.convert(PUZZLE, "json")
    write_text(
        tmp_path / "p.txt", f"First\n{CLEAN}---\ntitle: No. #2\n{EXAMPLE}\n{EXAMPLE}\n{as_json}"
    )
    puzzles = list(unpuzzle.load_all("traintracks", tmp_path))
    assert puzzles == [PUZZLE] * 4
    assert [puzzle.name for puzzle in puzzles] == ["First", "No. #2", "p #3", EXAMPLE]


def test_binary_and_oversized_files_are_refused(tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    with pytest.raises(unpuzzle.InputError, match="not a text file"):
        unpuzzle.load("traintracks", tmp_path / "binary")
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(unpuzzle.InputError, match="256 MB"):
        unpuzzle.load("traintracks", tmp_path / "huge")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def fail_half_way():
        with replacing(tmp_path / "kept") as stream:
            stream.write(b"new")
            raise OSError(28, "No space left on device")

    write_text(tmp_path / "kept", "old")
    with pytest.raises(OutputError, match="No space"):
        fail_half_way()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
