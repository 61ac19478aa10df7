import io
import itertools
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import unpuzzle
from tests.support import COMMAND, EXAMPLE, SAMPLES
from unpuzzle.base.errors import OutputError
from unpuzzle.base.files import replacing, write_text
from unpuzzle.text import lines as text
from unpuzzle.text.lines import MAX_BYTES, decoded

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


@given(
    st.lists(st.text("aeinrstäöüßé,.x ", min_size=2, max_size=6), min_size=1, max_size=5),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
@example(["ab/cd", "ab/c#", "éRr/Ire"], "utf-8")
def test_a_tiny_file_is_never_taken_for_another_encoding(rows, encoding):
    assert decoded("\n".join(rows).encode(encoding)) == "\n".join(rows)


def test_a_puzzle_in_a_pipe_is_answered_before_the_next_arrives():
    command = [*COMMAND, "traintracks", "-", "--engine", "dfs", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(f"{EXAMPLE}\n".encode())
            process.stdin.flush()
            assert b'"solved"' in process.stdout.readline()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_file_is_cut_only_between_lines(encoding, monkeypatch):
    monkeypatch.setattr(text, "_BLOCK_BYTES", 64)
    monkeypatch.setattr(text, "_STEP_BYTES", 8)
    lines = [f"line {number} é" for number in range(300)]
    stream = io.BytesIO("\r\n".join(lines).encode(encoding))
    assert list(text.decoded_lines(stream, MAX_BYTES)) == lines


class Pipe(io.BufferedIOBase):
    def __init__(self, parts):
        self.parts = iter(parts)

    def read1(self, size):
        return next(self.parts, b"")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("size", [1, 3, 7])
def test_a_pipe_reads_as_its_file_does_however_it_is_cut(encoding, size):
    lines = ["title: plain", "", "a ñ o", "é · ß", "end"]
    content = "\r\n".join(lines).encode(encoding)
    pipe = Pipe(content[at : at + size] for at in range(0, len(content), size))
    assert list(text.decoded_lines(pipe, MAX_BYTES)) == lines


def test_a_pipe_that_changes_its_encoding_is_refused():
    with pytest.raises(unpuzzle.InputError, match="in one encoding; save it"):
        list(text.decoded_lines(Pipe(["é\n".encode(), "é\n".encode("cp1252")]), MAX_BYTES))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_an_endless_pipe_is_read_as_it_comes_up_to_the_limit(encoding):
    lines = text.decoded_lines(Pipe(itertools.repeat("äb/cd\n".encode(encoding) * 99)), 10**6)
    assert next(lines) == "äb/cd"
    with pytest.raises(unpuzzle.InputError, match="larger than the limit"):
        list(lines)


WORDS = {
    "кот окно лето река море город книга вода земля дерево дорога человек": "cp1251 koi8-r cp866",
    "kış ışık kaşık güneş kardeş ağaç çocuk öğretmen kapı sarı yeşil değil": "cp1254",
    "książka żółty miłość dziękuję często właśnie pięć część człowiek będzie": "cp1250 iso8859-2",
    "θάλασσα ήλιος νερό σπίτι δρόμος βιβλίο παιδί άνθρωπος καλός μεγάλος": "cp1253",
    "été tête prêt père mère très pâte être garçon français déjà": "cp1252 mac-roman",
    "größe mädchen straße über schön bär fuß können müssen": "cp1252",
}


@pytest.mark.parametrize(
    ("words", "encoding"), [(words, each) for words in WORDS for each in WORDS[words].split()]
)
def test_a_word_list_in_an_older_encoding_is_read(words, encoding):
    assert decoded(words.replace(" ", "\r\n").encode(encoding)).split() == words.split()
